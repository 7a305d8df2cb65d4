package rollout

import (
	"cmp"
	"time"

	"github.com/functiontaloscluster/function-talos-cluster/internal/membership"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
	"github.com/functiontaloscluster/function-talos-cluster/internal/state"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// bootstrap founds etcd, once in a cluster's life. Until then no later exclusive operation runs.
type bootstrap struct{ defaults }

func (bootstrap) Traits() Traits { return Traits{Kind: task.Bootstrap} }

func (bootstrap) Propose(v View, _ membership.Nodes) Proposal {
	if v.Record.Bootstrapped {
		return Proposal{}
	}
	// A new cluster that is to be restored gets its etcd from the backup, or none. An adopted one has its own.
	if v.CurrentRestore().Stage != "" || v.Record.Adoption.Adopted {
		return Proposal{Hold: true}
	}
	// The step probes every control plane for an etcd that exists already.
	unready := v.ControlPlanes().First(func(n *membership.Node) bool {
		reachable := v.machine(n).Up && v.machine(n).Endpoint.IsValid()
		return !reachable || !n.HasConfig() || n.IsToBeRemoved() || n.HasActiveStep
	})
	// One that was removed cannot be probed, and may hold etcd until its server is gone.
	removed := v.Removed.First((*membership.Node).IsControlPlane)
	if wait := cmp.Or(waitFor(ControlPlaneNotReady, unready), waitFor(ServerNotDeleted, removed)); wait.Blocks() || len(v.ControlPlanes()) == 0 {
		return Proposal{Hold: true, Waiting: wait}
	}
	node := cmp.Or(v.Node(v.Record.BootstrapNode), v.ControlPlanes()[0])
	return Proposal{Hold: true, Steps: v.ifDue(v.newStep(task.Bootstrap, 15*time.Minute, node))}
}

func (bootstrap) Started(s state.State, step record.Step) []state.Event {
	return forEach(s, step.Targets, func(t record.Target) state.BootstrapNodeChosen { return state.BootstrapNodeChosen{Node: t.Node} })
}

func (bootstrap) Finished(_ state.State, _ record.Step, result Result) Ending {
	if !result.succeeded() {
		return result.ending()
	}
	return result.ending(state.Bootstrapped{})
}

func (bootstrap) StillNeeded(v View, _ record.Step) bool { return !v.Record.Bootstrapped }
