package state

import (
	"net/netip"
	"strconv"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/digest"
	"github.com/functiontaloscluster/function-talos-cluster/internal/naming"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
)

// Presence says whether a node has its server.
type Presence int

// The values of Presence.
const (
	// NotCreated means that the cloud has not created the server yet.
	NotCreated Presence = iota
	Present

	// Missing means that the server was deleted, or created anew, behind the function's back.
	Missing

	// Recreated is Missing, where a new server has booted the same user data and passes for the node.
	Recreated

	// Preexisting is for a dedicated server, which the function neither creates nor deletes.
	Preexisting
)

// Removal says how far a node's removal has come.
type Removal struct {
	// Started means that a remove step may have begun. If the spec then wants the node after
	// all, a keep step finds out whether the removal is Irreversible.
	Started, Irreversible bool

	// Unneeded means that the autoscaler has chosen the node. It goes whatever the spec says.
	// UnneededRecorded means that the observed cluster record says so.
	Unneeded, UnneededRecorded bool

	// WithoutStep means that the node was removed before any config was sent to it.
	WithoutStep bool

	// Recorded means that the observed cluster record lists the node as removed. Only then may its server go.
	Recorded bool
}

// A Node is what is known of one machine. What is to become of it is a membership.Intent.
type Node struct {
	// Name is the name of the server, the host and the Kubernetes Node.
	Name string
	Pool *cluster.Pool

	// Number is never reused within a pool, except that a dedicated server's is Robot's.
	Number int64

	// Address is the private one. Where the cloud assigns it, it is the zero value until it is observed.
	Address netip.Addr

	// Shape is what the server was, or will be, created with.
	Shape record.Shape

	// Server and its Path are set for a dedicated server that the spec lists.
	Server *v1alpha1.Server
	Path   *field.Path

	// Slot is the lowest number that no other node of the pool held when this one
	// was planned. It is kept, and suits groups of a limited size.
	Slot int

	// ServerID is the cloud's id of the server that the progress belongs to.
	ServerID string

	Phase    record.Phase
	Presence Presence
	Removal  Removal

	// CreationFailed means that the server was left half-created, and that the node never joined.
	CreationFailed bool

	// Applied is what the node is known to run.
	Applied record.Applied

	// Unverified means that an update began and has not been seen to finish, so the node may run something else.
	Unverified bool

	// UncheckedSinceUpdate means that an update has changed the node, and no check has found it healthy since.
	UncheckedSinceUpdate bool

	// Rebooted is record.PoolNode's.
	Rebooted int

	// DisksStranded is record.PoolNode's.
	DisksStranded bool

	// HasActiveStep means that a step which changes the node is decided or running.
	HasActiveStep bool

	// InClusterRecord means that the observed cluster record lists the node.
	InClusterRecord bool

	// RecordObserved means that its node record is observed. Stored is that record.
	RecordObserved bool
	Stored         record.Node
}

// IsControlPlane is false for a worker.
func (n *Node) IsControlPlane() bool { return n.Pool.ControlPlane }

// MayHaveConfig reports whether a config may have reached the node.
func (n *Node) MayHaveConfig() bool { return n.Phase >= record.Configuring }

// HasConfig reports whether the node is known to have taken a config.
func (n *Node) HasConfig() bool { return n.Phase >= record.Configured }

// HasJoined reports whether the node has ever been seen healthy in the cluster.
func (n *Node) HasJoined() bool { return n.Phase >= record.Joined }

// IsRemoved reports whether the node has left the cluster. Its server may still exist.
func (n *Node) IsRemoved() bool { return n.Phase >= record.Gone || n.Removal.WithoutStep }

// AppliedIsKnown is false during an update, and once a check has found the node to differ from its record.
func (n *Node) AppliedIsKnown() bool { return !n.Unverified && n.Applied.Revision != "" }

// NotCreated reports whether the node still waits for the cloud to create its server.
func (n *Node) NotCreated() bool { return n.Presence == NotCreated }

// ServerMissing reports whether the server that held the node's config is gone.
func (n *Node) ServerMissing() bool { return n.Presence == Missing || n.Presence == Recreated }

// ShapeFollowsSpec reports whether no cloud server fixes the node's Shape.
func (n *Node) ShapeFollowsSpec() bool { return n.Presence == NotCreated || n.Presence == Preexisting }

// InSpec reports whether the spec still says what the node's resources are.
func (n *Node) InSpec() bool {
	return n.Pool.InSpec() && (n.Server != nil || n.Presence != Preexisting)
}

// SharesConfig reports whether the node has the same machine config as the others of its pool
// and zone, but see HasOwnConfig. It then takes its name and address from the platform.
func (n *Node) SharesConfig() bool { return !n.IsControlPlane() && n.Presence != Preexisting }

// InstallDisk is a digest of the disk that the spec allows to be written, if any.
func (n *Node) InstallDisk() string {
	if n.Server == nil || n.Server.Install == nil || !n.Server.Install.Wipe {
		return ""
	}
	disk := n.Server.Install.Disk
	return digest.Hash(8, string(disk.Serial), disk.WWID, disk.Model)
}

// Key is <pool>-<number>, the end of the composition names of the node's resources.
func (n *Node) Key() string { return n.Pool.Name + "-" + strconv.FormatInt(n.Number, 10) }

// ServerResource is the composition name of a cloud node's server.
func (n *Node) ServerResource() string { return naming.ServerResource(n.Pool.Name, n.Number) }

// IsTargetOf reports whether a step's target is this node on this very server.
func (n *Node) IsTargetOf(t record.Target) bool {
	return n.Name == t.Node && (t.ServerID == "" || t.ServerID == n.ServerID)
}

// Record is the node record that is to be stored.
func (n *Node) Record() record.Node {
	return record.Node{
		Format: record.NodeFormat, Pool: n.Pool.Name, Site: n.Pool.Site.Name, Number: n.Number, Address: n.Address, Slot: n.Slot,
		Shape: n.Shape, ServerID: n.ServerID, Phase: min(n.Phase, record.Joined), Applied: n.Applied, Unverified: n.Unverified, Rebuilt: n.Stored.Rebuilt,
	}
}

// RecordIsCurrent reports whether the observed node record has all of the node's progress.
// A node whose server is gone has no record to wait for.
func (n *Node) RecordIsCurrent() bool {
	if !n.RecordObserved || n.ServerMissing() {
		return true
	}
	stored := n.Stored
	if n.Applied.Immutables == "" {
		// The result of a step that an earlier release started has none, and it is filled in later.
		stored.Applied.Immutables = ""
	}
	sameProgress := stored.Phase == min(n.Phase, record.Joined) && stored.Applied == n.Applied && stored.Unverified == n.Unverified
	return sameProgress && stored.ServerID == n.ServerID
}
