package rollout

import (
	"slices"
	"time"

	"github.com/functiontaloscluster/function-talos-cluster/internal/membership"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
	"github.com/functiontaloscluster/function-talos-cluster/internal/state"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// removal drains the nodes that the spec no longer wants, and takes them out of the cluster.
type removal struct{ defaults }

func (removal) Traits() Traits { return Traits{Kind: task.Remove, PerNode: true} }

func (removal) Disruptions(v View) []Disruption {
	return disruptions(v.Nodes.Filter(func(n *membership.Node) bool { return n.IsToBeRemoved() && !removalIsUrgent(n) }), task.Remove, Planned)
}

func (removal) Propose(v View, allowed membership.Nodes) Proposal {
	if len(allowed) == 0 {
		return Proposal{}
	}
	return v.wave(task.Remove, removalOrder(allowed), v.removeStep)
}

// removalOrder takes the first pool's unhealthy nodes, if it has any. Otherwise a pool shrinks
// from its highest number, which leaves no gap if the edit is taken back half-way.
func removalOrder(nodes membership.Nodes) membership.Nodes {
	firstPool := nodes.Filter(func(n *membership.Node) bool { return n.Pool == nodes[0].Pool })
	if unhealthy := firstPool.Filter(func(n *membership.Node) bool { return n.FailedCheck }); len(unhealthy) > 0 {
		return unhealthy
	}
	if nodes[0].IsBeingReplaced() {
		return nodes
	}
	slices.Reverse(firstPool)
	return firstPool
}

// urgentRemoval removes the nodes that cannot wait for a healthy cluster.
type urgentRemoval struct{ removal }

func removalIsUrgent(n *membership.Node) bool {
	outOfService := n.ServerMissing() || !n.HasJoined() || n.Intent.Reason == membership.Unhealthy || n.IsUnneeded()
	return outOfService || n.Intent.Force || n.Removal.Started
}

func (urgentRemoval) Disruptions(v View) []Disruption {
	return disruptions(v.Nodes.Filter(func(n *membership.Node) bool {
		needsStep := n.IsToBeRemoved() && n.MayHaveConfig()
		return needsStep && removalIsUrgent(n) && !n.HasActiveStep && !v.repairTakenBack(n)
	}), task.Remove, Immediate)
}

// repairTakenBack reports whether this very call has withdrawn the decision that the node's intent rests on.
func (v View) repairTakenBack(n *membership.Node) bool {
	return n.Intent.Reason == membership.Unhealthy && !v.repairOf(n).Replace
}

func (urgentRemoval) Propose(v View, allowed membership.Nodes) Proposal {
	return Proposal{Steps: v.firstDue(allowed, func(n *membership.Node) NewStep { return v.removeStep(n, membership.Nodes{n}) })}
}

func (v View) removeStep(n *membership.Node, wave membership.Nodes) NewStep {
	step := v.newStep(task.Remove, 10*time.Minute+n.Pool.DrainTimeout, n)
	step.Step.Force, step.Task.Disruption = n.Intent.Force, v.disruptionLimits(n, wave)
	outlivesNode := n.Presence == state.Preexisting
	// A server that is created anew before its node has joined boots the same user data, and would look alive.
	mayPassForAlive := !n.HasJoined() && n.RecordObserved
	step.Task.Removal = task.Removal{
		Force:  n.Intent.Force || n.ServerMissing(),
		IfDead: n.ServerMissing() && !n.Intent.Force && !mayPassForAlive,
		Reset:  outlivesNode,
		Repair: n.Intent.Reason == membership.Unhealthy,
		// Deleting a cloud server makes sure that it is dead. A dedicated one would come back with its config.
		MayBeDead: (n.FailedCheck || n.IsUnneeded()) && !n.IsRetired() && !outlivesNode,
	}
	if v.Cluster.IsUndoingAdoption() && n.HasJoined() {
		step.Task = v.handingBack(step.Task)
	}
	return step
}

func (removal) Started(s state.State, step record.Step) []state.Event {
	// A server that only seems to be missing may be restored, and is then a node like any other.
	targets := slices.DeleteFunc(onSameServer(s, step.Targets), func(t record.Target) bool { return s.Target(t).ServerMissing() && !step.Force })
	return forEach(s, targets, func(t record.Target) state.RemovalStarted { return state.RemovalStarted{Node: t.Node} })
}

func (removal) NodeResults(s state.State, _ record.Step, result Result) []state.Event {
	return reach(s, result.Fine, record.Gone)
}

func (removal) Finished(s state.State, step record.Step, result Result) Ending {
	if !failedBeforeChange(result.Code) {
		ending := result.ending()
		for _, t := range result.Fine {
			ending.Events = append(ending.Events, state.LeftEtcd{Node: t.Node})
		}
		return ending
	}
	events := forEach(s, step.Targets, func(t record.Target) state.RemovalBlocked { return state.RemovalBlocked{Node: t.Node} })
	switch {
	case result.Code == task.NotNeeded:
		events = append(events, forEach(s, step.Targets, func(t record.Target) state.RepairEnded { return state.RepairEnded{Node: t.Node} })...)
		return Ending{Events: append(events, state.HealthCheckRequested{})}
	case result.Code == task.HoldsData && !s.Cluster.IsUndoingAdoption():
		return Ending{Events: append(events, forEach(s, step.Targets, func(t record.Target) state.DataFound { return state.DataFound{Node: t.Node} })...)}
	default:
		return result.ending(events...)
	}
}

// failedBeforeChange reports whether a removal gave up before anything that cannot be
// undone, so that the spec may still take it back.
func failedBeforeChange(code task.Code) bool {
	return slices.Contains([]task.Code{task.DrainBlocked, task.QuorumAtRisk, task.PeersDown, task.StillAlive, task.NotNeeded, task.HoldsData}, code)
}

func (removal) StillNeeded(v View, step record.Step) bool {
	isGivenUp := func(t record.Target) bool { return slices.Contains(v.Record.Progress.GivenUp, t.Node) }
	return v.anyTarget(step.Targets, (*membership.Node).IsToBeRemoved) || slices.ContainsFunc(step.Targets, isGivenUp)
}

// Overtaken interrupts a removal even while it runs. The step survives that, and keep returns the node to service.
func (removal) Overtaken(v View, step record.Step, _ bool) bool {
	return v.anyTarget(step.Targets, func(n *membership.Node) bool {
		forceTakenBack := step.Force && !n.Intent.Force
		return v.paused() || !n.IsToBeRemoved() || forceTakenBack
	})
}
