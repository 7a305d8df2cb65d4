package rollout

import (
	"cmp"
	"time"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/membership"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
	"github.com/functiontaloscluster/function-talos-cluster/internal/state"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// maxConfigBytes keeps a task within a Secret's megabyte.
const maxConfigBytes = 384 << 10

// configure pushes their first config to new nodes.
type configure struct{ defaults }

func (configure) Traits() Traits { return Traits{Kind: task.Configure} }

func (configure) Propose(v View, _ membership.Nodes) Proposal {
	if anyActive(v.State, func(step record.Step) bool { return step.Kind == task.Configure }) {
		return Proposal{}
	}
	nodes := v.batch(func(n *membership.Node) bool {
		awaitsPush := !n.HasConfig() && n.Shape.Delivery == v1alpha1.Push && n.RecordObserved && !n.NeedsInstall
		known := v.config(n) != nil && v.machine(n).Endpoint.IsValid()
		// A worker's API is silent until a control plane signs its certificate.
		canAnswer := n.IsControlPlane() || v.Record.Bootstrapped
		return awaitsPush && known && canAnswer && !ConfigBlockedBy(v.Plan, n).Blocks()
	})
	if len(nodes) == 0 {
		return Proposal{}
	}
	if v.Cluster.IsAdopting() && nodes[0].IsControlPlane() {
		// Each joins the running etcd as soon as it has its config.
		nodes = nodes[:1]
	}
	step := v.withConfigs(v.newStep(task.Configure, 10*time.Minute, v.fitInOneTask(nodes)...))
	// The task must not change when its own intent is recorded, so it lists only the control planes that have their config.
	step.Task.ControlPlanes = v.taskNodes(v.ControlPlanes().Filter((*membership.Node).HasConfig))
	step.Task = v.withOldNodes(step.Task)
	return v.proposeBatch(step)
}

// fitInOneTask returns as many of the first nodes as have room for their configs, and at least one.
func (v View) fitInOneTask(nodes membership.Nodes) membership.Nodes {
	size, counted := 0, sets.New[string]()
	for i, n := range nodes {
		config := v.config(n)
		if counted.Has(config.Applied.Revision) {
			continue
		}
		counted.Insert(config.Applied.Revision)
		if size += len(config.Data); size > maxConfigBytes && i > 0 {
			return nodes[:i]
		}
	}
	return nodes
}

// ConfigBlockedBy says why a new node may not get a config yet, whether it is pushed or in the user data.
func ConfigBlockedBy(plan membership.Plan, n *membership.Node) Wait {
	if isRestoring(plan.State) {
		return Wait{Reason: NeedUnmet, Subject: "the restore step"}
	}
	if wait := cmp.Or(schematicBlockedBy(plan, n.Pool), joinBlockedBy(plan, n)); wait.Blocks() {
		return wait
	}
	if n.IsControlPlane() {
		// etcd takes no member while one is down or on its way out.
		return waitFor(ControlPlaneChanging, plan.ControlPlanes().First(func(other *membership.Node) bool {
			leaving := other.Removal.Started || (other.IsToBeRemoved() && other.Intent.Force)
			beingUpdated := other.HasActiveStep && other.HasJoined()
			return other.HasConfig() && (other.ServerMissing() || leaving || beingUpdated)
		}))
	}
	onOtherNetwork := n.Pool.Site.Root() != plan.Cluster.ControlPlane().Site.Root()
	lacksKubeSpan := func(cp *membership.Node) bool { return cp.HasConfig() && !cp.IsToBeRemoved() && !cp.Applied.KubeSpan }
	if onOtherNetwork && plan.ControlPlanes().Any(lacksKubeSpan) {
		return Wait{Reason: KubeSpanOff}
	}
	return Wait{}
}

func (configure) Started(s state.State, step record.Step) []state.Event {
	return reach(s, step.Targets, record.Configuring)
}

func (configure) NodeResults(s state.State, _ record.Step, result Result) []state.Event {
	applied := forEach(s, result.Fine, func(t record.Target) state.ConfigApplied {
		return state.ConfigApplied{Node: t.Node, Applied: t.Applied}
	})
	return append(applied, reach(s, result.Fine, record.Configured)...)
}

func (configure) Finished(_ state.State, _ record.Step, result Result) Ending {
	return batchEnding(result)
}

func (configure) StillNeeded(v View, step record.Step) bool {
	return v.anyTarget(failedTargets(step), func(n *membership.Node) bool { return !n.HasConfig() && !n.IsToBeRemoved() })
}
