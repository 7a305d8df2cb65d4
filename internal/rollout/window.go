package rollout

import (
	"github.com/functiontaloscluster/function-talos-cluster/internal/membership"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// windowIsOpen is also true of a new cluster, which has nothing to disturb.
func (v View) windowIsOpen() bool { return !v.Record.Ready || v.Cluster.Windows.Allow(v.Jobs.now) }

// needsWindow reports whether a step would disturb a node that works. Mending one, and finishing what has begun, does not wait.
func (v View) needsWindow(kind task.Kind, n *membership.Node) bool {
	// One failed check may be the management cluster's fault.
	clusterIsDown := v.health().StaysDown || v.etcdIsFull() || v.recoveryFailed()
	outOfService := !n.HasJoined() || v.IsUnhealthy(n) || n.IsUnneeded() || (n.IsControlPlane() && clusterIsDown)
	if kind == task.Remove {
		return !outOfService && !n.Intent.Force && !n.Removal.Started
	}
	last, failed := v.failedOn(kind, n)
	mayBeHalfDone := failed && (last.Code == task.Transient || last.Code == task.NotRecovered)
	return !outOfService && !mayBeHalfDone
}

// inWindow holds disruptive work until a window opens.
func inWindow(s situation, d Disruption) Wait {
	if s.windowOpen || !s.needsWindow(d.Kind, d.Node) {
		return Wait{}
	}
	return Wait{Reason: WindowClosed}
}

// missedWindow reports whether the window closed after a step was decided, and before its Job was created.
func (v View) missedWindow(step record.Step) bool {
	return !v.Jobs.Of(step).Exists && !v.windowIsOpen() && v.anyTarget(step.Targets, func(n *membership.Node) bool { return v.needsWindow(step.Kind, n) })
}
