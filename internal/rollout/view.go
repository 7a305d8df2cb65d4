package rollout

import (
	"encoding/json"
	"net/netip"
	"slices"

	"github.com/functiontaloscluster/function-talos-cluster/internal/digest"
	"github.com/functiontaloscluster/function-talos-cluster/internal/membership"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
	"github.com/functiontaloscluster/function-talos-cluster/internal/state"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// A Config is the machine config that a node should have.
type Config struct {
	Data      []byte
	Applied   record.Applied
	Installer string

	// ImageProblem says why no new server could join from the image that the spec lists, if none could.
	ImageProblem string

	// HasDataVolumes reports whether it gives the node a volume for the data of workloads.
	HasDataVolumes func() bool
}

// A Machine is what is known of a node besides its records.
type Machine struct {
	// Up means that the server, and everything that it stands on, is ready.
	Up bool

	// Endpoint is the address that a step can dial, if any.
	Endpoint netip.Addr

	// Config is nil while the config that it should have is not known.
	Config *Config

	// Stale names the fields of the spec, beyond the node's Shape, whose edits cannot reach it.
	Stale []string

	// Installation is for a node that needs an install step. It lacks the SSH key, and is nil while the credentials are missing.
	Installation *task.Installation
}

// Workload is what the sync step is to put in the workload cluster.
type Workload struct {
	Objects []json.RawMessage

	// ObjectsWaitFor names what the objects lack, if anything.
	ObjectsWaitFor string

	Manifests Manifests

	// FlannelMTU is set where Flannel's own choice would be too large.
	FlannelMTU int

	// CNIWaitsFor names what the pod network lacks, without which no Node is ready.
	CNIWaitsFor string
}

// A View is all that the next steps are chosen from.
type View struct {
	membership.Plan
	Workload

	Jobs    Jobs
	Backups Backups
	Images  Images

	// RebootAll, if set, asks for one reboot of every node. It is the Key of that request in the record.
	RebootAll string

	// Machines are by node name.
	Machines map[string]Machine

	// DigestKey keeps the credentials in a task from being guessed from the step's name.
	DigestKey digest.Key

	// ConfigSources covers the keys and the control planes' patches, for a cluster that is being adopted.
	ConfigSources string

	// Next sets the rest.

	// wantSynced is what a sync step would establish, as of the start of the call.
	wantSynced record.Synced
	specDigest func() string
}

// With returns the view after some events.
func (v View) With(events ...state.Event) View {
	v.Plan = v.Apply(events...)
	return v
}

func (v View) paused() bool { return v.Cluster.Spec.Rollout.Paused }

func (v View) health() record.Health { return v.Record.Progress.Health }

func (v View) machine(n *membership.Node) Machine { return v.Machines[n.Name] }

func (v View) config(n *membership.Node) *Config { return v.Machines[n.Name].Config }

// syncDue reports whether the workload cluster lacks something.
func (v View) syncDue() bool { return v.wantSynced != v.Record.Progress.Synced }

// anyTarget reports whether one of some targets is still on the same server, and matches.
func (v View) anyTarget(targets []record.Target, match func(*membership.Node) bool) bool {
	return slices.ContainsFunc(targets, func(t record.Target) bool {
		n := v.Target(t)
		return n != nil && match(n)
	})
}

// isOutdated reports whether a node needs an update.
func (v View) isOutdated(n *membership.Node) bool {
	// A control plane cannot leave a cluster that is down, and its config may be why it is.
	neededForQuorum := n.IsControlPlane() && !n.ServerMissing() && v.health().ClusterCode == task.ClusterDown
	if !n.HasConfig() || (n.IsToBeRemoved() && !neededForQuorum) {
		return false
	}
	config := v.config(n)
	return config != nil && (n.Unverified || n.Applied != config.Applied)
}

// isUnavailable reports whether a node counts against its pool's maxUnavailable.
func (v View) isUnavailable(n *membership.Node) bool {
	if !n.HasJoined() {
		return false
	}
	midUpdate := n.Unverified && !v.isLeftAhead(n)
	return n.ServerMissing() || n.Removal.Started || n.FailedCheck || midUpdate
}

// IsUnhealthy reports whether the last step that looked at a node found it unhealthy, or its server is gone.
func (v View) IsUnhealthy(n *membership.Node) bool {
	if n.ServerMissing() || n.FailedCheck {
		return true
	}
	if !n.Unverified {
		return false
	}
	last, failed := v.failedOn(task.Update, n)
	return failed && last.Code == task.NotRecovered
}
