package status

import (
	"cmp"
	"slices"
	"strings"

	xpv2 "github.com/crossplane/crossplane/apis/v2/core/v2"
	corev1 "k8s.io/api/core/v1"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/membership"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
	"github.com/functiontaloscluster/function-talos-cluster/internal/resource"
	"github.com/functiontaloscluster/function-talos-cluster/internal/rollout"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

func holds(conditionType xpv2.ConditionType, reason xpv2.ConditionReason) xpv2.Condition {
	return xpv2.Condition{Type: conditionType, Status: corev1.ConditionTrue, Reason: reason}
}

func fails(conditionType xpv2.ConditionType, reason xpv2.ConditionReason, message string) xpv2.Condition {
	return xpv2.Condition{Type: conditionType, Status: corev1.ConditionFalse, Reason: reason, Message: message}
}

func (r reporter) bootstrapped() xpv2.Condition {
	const name = v1alpha1.ConditionBootstrapped
	if r.Record.Bootstrapped {
		return holds(name, "Bootstrapped")
	}
	if failures := r.failures(func(k task.Kind) bool { return k != task.Install }); failures != "" {
		return fails(name, "StepFailed", failures)
	}
	if r.Record.Adoption.Adopted {
		return fails(name, "Waiting", "Waiting for an inspection of the running cluster to pass"+seeAdopted)
	}
	if r.CurrentRestore().Stage != "" {
		return fails(name, "Restoring", "Waiting for spec.etcd.restore; see the condition "+v1alpha1.ConditionRestored)
	}
	if running := r.runningSteps(); running != "" {
		return fails(name, "Bootstrapping", "Waiting for step "+running)
	}
	return fails(name, "Waiting", "Waiting for "+cmp.Or(DescribeWait(r.Decision.Waiting), "the control planes"))
}

// changedNodes sorts the nodes that have changes into those that a rollout gets to by itself, and those that wait to be retired.
func (r reporter) changedNodes() (rolling, manual membership.Nodes) {
	for i, n := range r.Nodes {
		switch changes := r.changes[i]; {
		case len(changes) == 0:
		case len(changes) == 1 && changes[0].Kind == rollout.Replace && !n.IsBeingReplaced():
			manual = append(manual, n)
		default:
			rolling = append(rolling, n)
		}
	}
	return rolling, manual
}

func (r reporter) upToDate() xpv2.Condition {
	const name = v1alpha1.ConditionUpToDate
	rolling, manual := r.changedNodes()
	addons := r.unready(func(res resource.Resolved) bool { return res.Component == v1alpha1.ComponentAddon })
	pausedManifests, pendingManifests := r.pendingManifests()
	deferred, addonProblems := slices.Concat(r.Resources.Deferred, pausedManifests), slices.Concat(r.AddonProblems, addons.problems)
	pendingAddons, waiting := unique(slices.Concat(addons.inProgress, addons.waitingFor, r.heldReleases(), pendingManifests)), DescribeWait(r.Decision.Waiting)
	switch failures := r.failures(func(k task.Kind) bool { return k != task.Check && k != task.Backup && k != task.Restore }); {
	case failures != "":
		return fails(name, "StepFailed", failures)
	case r.EtcdIsBeingReplaced():
		return fails(name, "Restoring", "Waiting for spec.etcd.restore; see the condition "+v1alpha1.ConditionRestored)
	case r.Cluster.Spec.Rollout.Paused && len(rolling)+len(deferred) > 0:
		return fails(name, "Paused", pauseMessage(rolling.Names(), deferred))
	case len(rolling) > 0 && r.runningSteps() == "" && r.healthMessage() != "":
		return fails(name, "RolloutStopped", r.healthMessage())
	case len(rolling) > 0 && r.Decision.Waiting.Reason == rollout.WindowClosed:
		return fails(name, "WaitingForWindow", "Waiting for "+waiting+" before changing "+list(rolling.Names()))
	case len(rolling) > 0 && waiting != "":
		return fails(name, "RollingOut", "Waiting for "+waiting+" before changing "+list(rolling.Names()))
	case len(rolling) > 0:
		return fails(name, "RollingOut", "Changing "+list(rolling.Names()))
	case r.Cluster.IsUndoingAdoption() || len(r.OldNodes(r.IsToGo)) > 0:
		return fails(name, "RollingOut", "Waiting for spec.adopt"+seeAdopted)
	case len(r.PoolsWithoutRoom()) > 0:
		return fails(name, "RollingOut", "Waiting for old nodes to go, to have room for new ones in "+list(r.PoolsWithoutRoom()))
	case len(manual) > 0:
		return fails(name, "ReplacementNeeded", replacementMessage(manual))
	case len(addonProblems) > 0:
		return fails(name, "AddonFailed", list(addonProblems))
	case r.autoscalerProblem() != "":
		return fails(name, "AutoscalerFailed", r.autoscalerProblem())
	case !r.Record.Bootstrapped:
		return fails(name, "Waiting", "Waiting for bootstrap")
	case r.Access.AdminsPending:
		return fails(name, "Syncing", "Waiting for the sync step to bind the administrators, and to unbind those of an earlier spec.access")
	case r.Decision.SyncDue || len(pendingAddons) > 0:
		return fails(name, "Syncing", "Waiting for "+cmp.Or(list(pendingAddons), waiting, "the sync step"))
	case len(r.Resources.MissingInputs()) > 0:
		return fails(name, "MissingSecret", "Changes wait for "+list(r.Resources.MissingInputs()))
	case len(r.unbuiltImages()) > 0:
		return fails(name, "BuildingImage", "Waiting for "+list(r.unbuiltImages()))
	case r.autoscalerIsAwaited():
		return fails(name, "Waiting", "Waiting for "+r.describeAutoscalerWait())
	}
	return holds(name, "UpToDate")
}

// unbuiltImages are those without which no new server could be created.
func (r reporter) unbuiltImages() []string {
	var names []string
	for _, image := range r.Cluster.BuiltImages() {
		if !r.BuiltImage(image.ID()).Exists {
			names = append(names, provider.BuildOf(image))
		}
	}
	return names
}

func pauseMessage(nodes, resources []string) string {
	var parts []string
	if len(resources) > 0 {
		parts = append(parts, "to change or delete "+list(slices.Sorted(slices.Values(resources))))
	}
	if len(nodes) > 0 {
		parts = append(parts, "to change "+list(nodes)+"; status.nodes[].pending says how")
	}
	return "Clear spec.rollout.paused " + strings.Join(parts, ", and ")
}

func replacementMessage(nodes membership.Nodes) string {
	message := "Only a new server can have what the spec asks of " + list(nodes.Names()) + "; list them in spec.rollout.retire"
	// The policy replaces a node for its shape, and for nothing else.
	if nodes.Any(func(n *membership.Node) bool { return len(n.Pool.Differences(n.Shape)) > 0 }) {
		message += ", or set their rollout.replacePolicy to Auto"
	}
	return message
}

// Stopped is the condition of a call that has changed nothing, because of an error.
func Stopped(reason xpv2.ConditionReason, message string) xpv2.Condition {
	return fails(v1alpha1.ConditionUpToDate, reason, message)
}

// Waiting is the condition of a call that has held everything as it is.
func Waiting(what string) xpv2.Condition {
	return fails(v1alpha1.ConditionInfrastructureReady, "Waiting", "Waiting for "+what)
}
