package cluster

import (
	"net/netip"
	"strconv"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/digest"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
)

// A Node is one machine.
type Node struct {
	// Name is the name of the server, the host and the Kubernetes Node.
	Name string
	Pool *Pool

	// Number is never reused within a pool, except that a dedicated server's is
	// Robot's.
	Number int64

	// Address is the private one. It is the zero value until a leased one is known.
	Address netip.Addr

	// Shape is what the server was, or will be, created with.
	Shape record.Shape

	// Server and its Path are set for a dedicated server that the spec lists.
	Server *v1alpha1.Server
	Path   *field.Path

	// Slot is the lowest number that no other node of the pool held when this one
	// was planned. It is kept, and suits groups of a limited size.
	Slot int

	Phase record.Phase

	// Leaving means that a remove step may have begun. If the spec then wants the node
	// after all, a keep step finds out whether it is HalfRemoved, and so must go anyway.
	Leaving, HalfRemoved bool

	// Unproven means that an update has changed it, and no check has found it healthy since.
	Unproven bool

	// Lost means that its server was deleted or created anew behind our back.
	Lost bool

	// Unusable means that its server's creation failed half-way, and that it never joined.
	Unusable bool

	// Stale names the fields of the spec, beyond its Shape, that cannot reach its server.
	Stale []string

	// Retired means that spec.rollout.retire lists it, and Force with force.
	Retired, Force bool

	// Old means that it is to be replaced, and Doomed that it is to go now.
	Old, Doomed bool

	// Fresh means that no server has been created, so that Shape follows the spec.
	Fresh bool

	// Busy means that a step for it is decided or running.
	Busy bool

	// Recorded means that the observed roster lists it, and Buried as removed.
	Recorded, Buried bool

	// Seen means that its node record is observed. Stored is that record.
	Seen   bool
	Stored record.Node

	// ServerID is the cloud's id of the server that the progress belongs to.
	ServerID string

	// Applied is what the node is known to run.
	Applied record.Applied

	// Dirty means that it may run something else, and needs an update in any case.
	Dirty bool

	// recreated means that a new server has booted its user data, and passes for it.
	recreated bool

	// overdue means that it is Unusable, and that its back-off has passed.
	overdue bool

	dropped    bool
	pool, site string
}

// Described reports whether the spec still says what the node's resources are.
func (n *Node) Described() bool {
	return n.Pool.Path != nil && (n.Server != nil || !n.Pool.Site.Dedicated)
}

// beyondKeeping reports whether a removal that has begun is finished whatever the spec
// says. A node that never joined has nothing that is worth a keep step.
func (n *Node) beyondKeeping() bool { return n.HalfRemoved || (n.Leaving && n.Phase < record.Joined) }

// InstallDisk is a digest of the disk that the spec allows to be written, if any.
func (n *Node) InstallDisk() string {
	if n.Server == nil || n.Server.Install == nil || !n.Server.Install.Wipe {
		return ""
	}
	disk := n.Server.Install.Disk
	return digest.Hash(8, string(disk.Serial), disk.WWID, disk.Model)
}

// Installs reports whether Talos is yet to be written to a dedicated server. That
// happens once for each disk, even if the server leaves and comes back, unless it is
// given a new name. It never happens to a node that has taken a config.
func (c *Cluster) Installs(n *Node) bool {
	disk := n.InstallDisk()
	return disk != "" && n.Phase < record.Configured && !n.Doomed && (c.Record.Installed[n.Number] != disk || c.reinstalls(n))
}

// Key is <pool>-<number>, the end of the composition names of the node's resources.
func (n *Node) Key() string { return n.Pool.Name + "-" + strconv.FormatInt(n.Number, 10) }

// ServerResource is the composition name of a cloud node's server.
func (n *Node) ServerResource() string { return "server-" + n.Key() }
