package rollout

import (
	"slices"
	"time"

	"github.com/functiontaloscluster/function-talos-cluster/internal/membership"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
	"github.com/functiontaloscluster/function-talos-cluster/internal/state"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// update brings joined nodes to their config and versions, with a drain and a reboot where that is needed.
type update struct{}

func (update) Traits() Traits { return Traits{Kind: task.Update, PerNode: true} }

// Disruptions leaves a node that is unavailable to urgentUpdate.
func (update) Disruptions(v View) []Disruption {
	return disruptions(v.Nodes.Filter(func(n *membership.Node) bool {
		return n.HasJoined() && !n.Unverified && v.isOutdated(n) && !v.isUnavailable(n)
	}), task.Update, Planned)
}

func (update) Propose(v View, allowed membership.Nodes) Proposal {
	return v.wave(task.Update, allowed, v.updateStep)
}

// urgentUpdate updates the nodes that a failed update, or a config that has since been corrected, may have left unhealthy.
type urgentUpdate struct{ update }

func (urgentUpdate) Disruptions(v View) []Disruption {
	// A control plane's config may be why etcd does not start, the pod network cannot be installed or the cluster is down.
	controlPlanesSuspect := v.hasFailed(task.Bootstrap) || v.recoveryFailed() || v.lacksCNI() || v.health().CheckFailed()
	return disruptions(v.Nodes.Filter(func(n *membership.Node) bool {
		if n.HasActiveStep || !v.isOutdated(n) {
			return false
		}
		suspect := n.Unverified || n.FailedCheck || v.Record.Progress.JoinFailures[n.Name] > 0
		if n.IsControlPlane() {
			return suspect || controlPlanesSuspect
		}
		return suspect && v.Record.Bootstrapped && !n.Removal.Started
	}), task.Update, Immediate)
}

// lacksCNI reports whether no Node can be ready, because the pod network is not installed yet.
func (v View) lacksCNI() bool { return v.Record.Bootstrapped && v.CNIWaitsFor != "" }

func (urgentUpdate) Propose(v View, allowed membership.Nodes) Proposal {
	return Proposal{Steps: v.firstDue(allowed, func(n *membership.Node) NewStep {
		step := v.updateStep(n, membership.Nodes{n})
		step.Task.NoCNI = step.Task.NoCNI || v.lacksCNI()
		return step
	})}
}

func (v View) updateStep(n *membership.Node, wave membership.Nodes) NewStep {
	step := v.withConfigs(v.newStep(task.Update, 25*time.Minute+n.Pool.DrainTimeout, n))
	step.Step.Repair = n.FailedCheck && !n.UncheckedSinceUpdate
	step.Task.Disruption = v.disruptionLimits(n, wave)
	// The step may take the node back from the versions that the function has installed, tried to, or is about to.
	ours := newestMinors(n.Applied, v.config(n).Applied, v.Record.Progress.Attempted[n.Name])
	step.Task.Nodes[0].Ours = task.State{Talos: ours.Talos, Kubelet: ours.Kubelet, APIServer: ours.ControlPlaneVersion}
	return step
}

func (update) Started(s state.State, step record.Step) []state.Event {
	started := forEach(s, step.Targets, func(t record.Target) state.UpdateStarted { return state.UpdateStarted{Node: t.Node} })
	return append(started, attemptedVersions(s, step)...)
}

func (update) NodeResults(s state.State, _ record.Step, result Result) []state.Event {
	return forEach(s, result.Fine, func(t record.Target) state.UpdateFinished {
		return state.UpdateFinished{Node: t.Node, Applied: t.Applied}
	})
}

func (update) Finished(s state.State, step record.Step, result Result) Ending {
	events := needsCheck(s, step, result.Code)
	for _, t := range result.Fine {
		events = append(events, state.VersionsConfirmed{Node: t.Node})
	}
	if blockedByOutage(result.Code) && !step.Repair {
		// Before any other pool is changed, a check must tell which nodes are down.
		events = append(events, state.HealthCheckRequested{})
	}
	return result.ending(events...)
}

func (update) WhileFailed(s state.State, step record.Step, jobDeleted bool) []state.Event {
	if jobDeleted {
		return nil
	}
	return append(attemptedVersions(s, step), needsCheck(s, step, step.Code)...)
}

// needsCheck marks a node that an update may have harmed. A failed update is not to blame
// for a node that was unhealthy before, or that it never reached.
func needsCheck(s state.State, step record.Step, code task.Code) []state.Event {
	if code != task.Done && (step.Repair || blockedByOutage(code)) {
		return nil
	}
	return forEach(s, step.Targets, func(t record.Target) state.UpdateNeedsCheck { return state.UpdateNeedsCheck{Node: t.Node} })
}

func (update) StillNeeded(v View, step record.Step) bool {
	return v.anyTarget(step.Targets, func(n *membership.Node) bool {
		if n.IsToBeRemoved() {
			return v.isOutdated(n)
		}
		return n.Unverified
	})
}

// Overtaken lets a running update finish. A later one undoes it.
func (update) Overtaken(v View, step record.Step, running bool) bool {
	return v.missedWindow(step) || !running && slices.ContainsFunc(step.Targets, func(t record.Target) bool {
		n := v.Target(t)
		if n == nil {
			return false
		}
		configChanged := v.config(n) != nil && v.config(n).Applied != t.Applied
		return v.paused() || configChanged
	})
}
