package status

import (
	"time"

	xpv2 "github.com/crossplane/crossplane/apis/v2/core/v2"
	corev1 "k8s.io/api/core/v1"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/membership"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

func (r reporter) healthy() xpv2.Condition {
	const name = v1alpha1.ConditionHealthy
	unknown, unhealthy, joining := r.whyHealthIsUnknown(), r.healthMessage(), r.Nodes.Filter(isJoining)
	switch failures := r.failures(func(k task.Kind) bool { return k == task.Check }); {
	case !r.Record.Bootstrapped:
		return fails(name, "Waiting", "Waiting for bootstrap")
	case r.Cluster.IsUndoingAdoption() && len(r.Nodes) == 0:
		return xpv2.Condition{Type: name, Status: corev1.ConditionUnknown, Reason: "NotChecked", Message: "The old nodes are not checked" + seeAdopted}
	case unknown != "" && !r.Record.Progress.Health.ClusterCode.BlamesCluster():
		return xpv2.Condition{Type: name, Status: corev1.ConditionUnknown, Reason: "NotChecked", Message: unknown}
	case unhealthy != "":
		return fails(name, "Unhealthy", unhealthy)
	case failures != "":
		return fails(name, "StepFailed", failures)
	case len(joining) > 0:
		return fails(name, "Joining", "Waiting for "+list(joining.Names())+" to join")
	}
	return holds(name, "Healthy")
}

// whyHealthIsUnknown says why the last check tells nothing of the nodes, or returns nothing.
func (r reporter) whyHealthIsUnknown() string {
	switch h := r.Record.Progress.Health; {
	case h.CheckFailed():
		return "The check failed: " + withCause(Advice(task.Check, h.ClusterCode), r.CheckCause())
	case r.CheckIsOverdue():
		return "No check has finished since " + h.At.Format(time.RFC3339) + "; see whether the Jobs of status.step get their pods"
	}
	return ""
}

// healthMessage says what is unhealthy and what to do, or returns nothing.
func (r reporter) healthMessage() string {
	missing := r.Nodes.Filter((*membership.Node).ServerMissing)
	unhealthy := r.Nodes.Filter(func(n *membership.Node) bool { return !n.ServerMissing() && r.IsUnhealthy(n) })
	switch {
	case r.Record.Progress.Health.CheckFailed():
		return r.whyHealthIsUnknown()
	case len(unhealthy) > 0:
		return r.describeUnhealthy(unhealthy)
	case len(missing) > 0:
		return "The server of " + list(missing.Names()) + " was deleted; the node is removed and replaced once it is seen to be dead"
	}
	return ""
}

func (r reporter) describeUnhealthy(nodes membership.Nodes) string {
	described, lacksReason := nodes.Names(), false
	for i, n := range nodes {
		if reason := r.Finding(n).Reason; reason != "" {
			described[i] += " (" + reason + ")"
		} else {
			lacksReason = true
		}
	}
	message := "Unhealthy: " + list(described) + ". "
	if lacksReason {
		message += "The failed Job's log says why. "
	}
	if wait := DescribeWait(r.RepairWaitsFor()); wait != "" {
		message += "Automatic repair waits for " + wait + ". "
	}
	return message + "Repair the node, correct the spec, or list it in spec.rollout.retire with force"
}
