package rollout

import (
	"cmp"
	"time"

	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/membership"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
	"github.com/functiontaloscluster/function-talos-cluster/internal/state"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// oldRemoval drains the old nodes of an adoption and shuts them down, one at a time. They keep their configs and their disks.
type oldRemoval struct{ defaults }

func (oldRemoval) Traits() Traits { return Traits{Kind: task.Remove, Old: true, PerNode: true} }

// IsToGo reports whether the spec asks for an old node's removal, and that has not finished.
func (v View) IsToGo(n cluster.OldNode) bool {
	halfRemoved := v.Record.Adoption.Removals[n.Name] == record.OldNodeHalfRemoved
	return !v.IsRemoved(n) && (n.GivenUp || halfRemoved || v.Cluster.Adoption.Removes(n))
}

func (v View) isBeingRemoved(n cluster.OldNode) bool {
	return v.Record.Adoption.Removals[n.Name] != "" && !v.IsRemoved(n)
}

// NewNodesWait says why the new nodes cannot take over yet, if they cannot.
func (v View) NewNodesWait() Wait {
	for _, n := range v.Nodes {
		switch {
		case !n.HasJoined():
			return Wait{Reason: NewNodesJoining, Subject: n.Pool.Name}
		case v.isUnavailable(n):
			return Wait{Reason: MaxUnavailable, Subject: n.Pool.Name}
		case n.IsToBeRemoved() || v.isOutdated(n):
			return Wait{Reason: NodeChanging, Subject: n.Name}
		}
	}
	if pools := v.PoolsWithoutRoom(); len(pools) > 0 {
		return Wait{Reason: NewNodesJoining, Subject: pools[0]}
	}
	if wantedSync(v) != v.Record.Progress.Synced || !AdminsAreBound(v.State) {
		return Wait{Reason: SyncPending}
	}
	return Wait{}
}

// OldNodesWait is the guard of a planned removal of an old node.
func (v View) OldNodesWait() Wait {
	switch {
	case v.paused():
		return Wait{Reason: Paused}
	case v.Cluster.Request.EditRefused:
		return Wait{Reason: EditRefused}
	case v.health().CheckFailed():
		return Wait{Reason: ClusterUnchecked}
	}
	if wait := cmp.Or(inspectionBlocks(v.Plan), v.NewNodesWait()); wait.Blocks() {
		return wait
	}
	switch {
	case v.Record.Adoption.Inspections.Allows == "":
		return Wait{Reason: InspectionPending}
	case !v.Cluster.Windows.Allow(v.Jobs.now):
		return Wait{Reason: WindowClosed}
	}
	return Wait{}
}

func (oldRemoval) Propose(v View, _ membership.Nodes) Proposal {
	nodes := v.OldNodes(v.IsToGo)
	if len(nodes) == 0 || v.Cluster.IsUndoingAdoption() || len(v.OldNodes(v.isBeingRemoved)) > 0 {
		return Proposal{}
	}
	if wait := v.OldNodesWait(); wait.Blocks() {
		return Proposal{Waiting: wait}
	}
	return Proposal{Steps: v.ifDue(v.oldRemoveStep(nodes[0]))}
}

// urgentOldRemoval removes the old nodes that the user has given up, and finishes a removal that has begun.
type urgentOldRemoval struct{ oldRemoval }

func (urgentOldRemoval) Propose(v View, _ membership.Nodes) Proposal {
	// Until an inspection has passed, it is not known that this is the right cluster.
	if v.paused() || !v.Record.Bootstrapped {
		return Proposal{}
	}
	for _, n := range v.OldNodes(v.IsToGo) {
		if isUrgent := v.isBeingRemoved(n) || (n.GivenUp && !v.Cluster.Request.EditRefused); !isUrgent {
			continue
		}
		if steps := v.ifDue(v.oldRemoveStep(n)); steps != nil {
			return Proposal{Steps: steps}
		}
	}
	return Proposal{}
}

func (v View) oldNodeStep(kind task.Kind, timeout time.Duration, n cluster.OldNode) NewStep {
	step := v.newStep(kind, timeout)
	step.Step.Old, step.Step.Targets, step.Task.Nodes = true, []record.Target{{Node: n.Name}}, []task.Node{oldTaskNode(n)}
	return step
}

func (v View) oldRemoveStep(n cluster.OldNode) NewStep {
	// Its pods go to any of the pools.
	limits := task.Disruption{MaxUnavailable: 1}
	for _, p := range v.Cluster.Pools {
		limits.DrainTimeout = max(limits.DrainTimeout, p.DrainTimeout)
	}
	if !n.ControlPlane {
		limits.Peers = v.Nodes.Filter(func(peer *membership.Node) bool { return !peer.IsControlPlane() && peer.HasJoined() }).Names()
	}
	step := v.oldNodeStep(task.Remove, 10*time.Minute+limits.DrainTimeout, n)
	step.Step.Force, step.Task.Disruption, step.Task.Removal = n.GivenUp, limits, task.Removal{Force: n.GivenUp, SpareData: !n.GivenUp}
	return step
}

func oldRemovalReached(step record.Step, removal record.OldRemoval) state.Event {
	return state.OldRemovalReached{Node: step.Targets[0].Node, Removal: removal}
}

func (oldRemoval) Started(s state.State, step record.Step) []state.Event {
	if s.Record.Adoption.Removals[step.Targets[0].Node] != "" {
		return nil
	}
	return []state.Event{oldRemovalReached(step, record.OldNodeLeaving)}
}

func (oldRemoval) Finished(s state.State, step record.Step, result Result) Ending {
	switch {
	case result.succeeded():
		return Ending{Events: []state.Event{oldRemovalReached(step, record.OldNodeRemoved)}}
	case failedBeforeChange(result.Code) && s.Record.Adoption.Removals[step.Targets[0].Node] == record.OldNodeLeaving:
		return Ending{Events: []state.Event{oldRemovalReached(step, "")}, Failed: true}
	}
	return Ending{Failed: true}
}

// anyOldTarget reports whether the node of a step is still listed, and matches.
func (v View) anyOldTarget(step record.Step, match func(cluster.OldNode) bool) bool {
	return len(v.OldNodes(func(n cluster.OldNode) bool { return n.Name == step.Targets[0].Node && match(n) })) > 0
}

func (oldRemoval) StillNeeded(v View, step record.Step) bool { return v.anyOldTarget(step, v.IsToGo) }

// Overtaken interrupts a removal even while it runs, as it does for the function's own nodes.
func (oldRemoval) Overtaken(v View, step record.Step, _ bool) bool {
	return v.paused() || !v.anyOldTarget(step, func(n cluster.OldNode) bool { return v.IsToGo(n) && (n.GivenUp || !step.Force) })
}

// keepOld returns an old node to service whose removal has begun, and has since been reverted or paused.
type keepOld struct{ defaults }

func (keepOld) Traits() Traits { return Traits{Kind: task.Keep, Old: true, PerNode: true} }

func (v View) oldNodeMayStay(n cluster.OldNode) bool {
	return v.Record.Adoption.Removals[n.Name] == record.OldNodeLeaving && (!v.IsToGo(n) || v.paused())
}

func (keepOld) Propose(v View, _ membership.Nodes) Proposal {
	for _, n := range v.OldNodes(v.oldNodeMayStay) {
		if steps := v.ifDue(v.oldNodeStep(task.Keep, 10*time.Minute, n)); steps != nil {
			return Proposal{Steps: steps}
		}
	}
	return Proposal{}
}

func (keepOld) Finished(_ state.State, step record.Step, result Result) Ending {
	switch result.Code {
	case task.Done:
		return Ending{Events: []state.Event{oldRemovalReached(step, "")}}
	case task.HalfRemoved:
		return Ending{Events: []state.Event{oldRemovalReached(step, record.OldNodeHalfRemoved)}}
	default:
		return Ending{Failed: true}
	}
}

func (keepOld) StillNeeded(v View, step record.Step) bool {
	return v.anyOldTarget(step, v.oldNodeMayStay)
}
