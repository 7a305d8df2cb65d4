package status

import (
	"cmp"
	"strings"

	xpv2 "github.com/crossplane/crossplane/apis/v2/core/v2"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// The phases of an old node.
const (
	OldNodeUntouched = "Untouched"
	OldNodeRemoving  = "Removing"
	OldNodeRemoved   = "Removed"
)

const seeAdopted = "; see the condition " + v1alpha1.ConditionAdopted

func (r reporter) adoption() v1alpha1.AdoptionStatus {
	if r.Cluster.Adoption == nil {
		return v1alpha1.AdoptionStatus{}
	}
	s := v1alpha1.AdoptionStatus{Misfits: r.Misfits()}
	for _, n := range r.Cluster.Adoption.Nodes {
		phase := OldNodeUntouched
		if r.IsRemoved(n) {
			phase = OldNodeRemoved
		} else if r.Record.Adoption.Removals[n.Name] != "" {
			phase = OldNodeRemoving
		}
		s.Nodes = append(s.Nodes, v1alpha1.OldNodeStatus{Name: n.Name, Phase: phase})
	}
	return s
}

// adoptionConditions has the one that says what the user does next, if the cluster was adopted.
func (r reporter) adoptionConditions() []xpv2.Condition {
	const name = v1alpha1.ConditionAdopted
	switch c := r.Cluster; {
	case !r.Record.Adoption.Adopted:
		return nil
	case c.Adoption == nil:
		return []xpv2.Condition{holds(name, "Finished")}
	case !c.IsAdopting():
		return []xpv2.Condition{holds(name, "Finished").WithMessage(
			"Every old node is shut down, and Undo works for as long as their servers exist. Next, delete those servers but not their network, and then remove spec.adopt")}
	case c.IsUndoingAdoption():
		return []xpv2.Condition{r.undoing()}
	}
	return []xpv2.Condition{r.adopting()}
}

func (r reporter) adopting() xpv2.Condition {
	const name = v1alpha1.ConditionAdopted
	stage, toGo := r.Cluster.Adoption.Stage, r.OldNodes(r.IsToGo)
	failure := r.failures(func(k task.Kind) bool { return k == task.Remove || k == task.Keep || k == task.Disown })
	switch wait := DescribeWait(r.NewNodesWait()); {
	case r.describeMisfits() != "":
		return fails(name, "DoesNotFit", r.describeMisfits())
	case failure != "":
		return fails(name, "StepFailed", failure)
	case r.DueInspection() != "":
		return fails(name, "Inspecting", "Waiting for "+cmp.Or(DescribeWait(r.Decision.Waiting), "the inspect step")+". The inspection changes nothing")
	case stage == v1alpha1.StageJoin && wait != "":
		return fails(name, "Joining", "Waiting for "+wait)
	case stage == v1alpha1.StageJoin:
		return fails(name, "Joined", "The new nodes have joined. Next, move any data off the old nodes' own disks, and set spec.adopt.stage to Workers")
	case len(toGo) > 0 && !toGo[0].ControlPlane:
		return fails(name, "RemovingWorkers", r.describeOldRemovals(toGo))
	case stage == v1alpha1.StageWorkers && wait != "":
		return fails(name, "Joining", "Waiting for "+wait)
	case stage == v1alpha1.StageWorkers:
		return fails(name, "WorkersRemoved", "The old workers are shut down. Next, point every kubeconfig, talosconfig and DNS record of the API at the new control planes (status.secrets, status.api.addresses), and then set spec.adopt.stage to ControlPlanes")
	}
	return fails(name, "RemovingControlPlanes", r.describeOldRemovals(toGo))
}

func (r reporter) describeOldRemovals(nodes cluster.OldNodes) string {
	action := "finishing"
	if len(nodes) > 0 {
		action = "removing " + list(nodes.Names())
	}
	if wait := DescribeWait(r.OldNodesWait()); wait != "" {
		return "Waiting for " + wait + " before " + action
	}
	return "Now " + action
}

func (r reporter) undoing() xpv2.Condition {
	const name = v1alpha1.ConditionAdopted
	stopped := r.OldNodes(func(n cluster.OldNode) bool { return r.IsRemoved(n) && !n.GivenUp })
	failure := r.failures(func(k task.Kind) bool { return k == task.Remove || k == task.Keep })
	switch {
	case len(r.State.Nodes) == 0:
		return fails(name, "Undone", "No new node is left in the cluster. Next, set spec.deletionProtection to false, and delete this object. That leaves the old nodes and their network alone")
	case len(stopped) > 0 && r.DueInspection() != "":
		return fails(name, "Undoing", strings.TrimSpace("Next, start the servers of "+list(stopped.Names())+" again. No new node is removed until they are back. "+r.describeMisfits()))
	case r.describeMisfits() != "":
		return fails(name, "DoesNotFit", r.describeMisfits())
	case failure != "":
		return fails(name, "StepFailed", failure)
	case r.Decision.Waiting.Blocks() && r.runningSteps() == "":
		return fails(name, "Undoing", "Waiting for "+DescribeWait(r.Decision.Waiting))
	}
	return fails(name, "Undoing", "Removing the new nodes. Point every kubeconfig and DNS record of the API back at the old control planes")
}

// describeMisfits is empty unless the inspection that is due has failed.
func (r reporter) describeMisfits() string {
	if misfits := r.Misfits(); len(misfits) > 0 {
		return "The running cluster does not fit, and is inspected again every few minutes:\n" + strings.Join(misfits, "\n")
	}
	return r.failures(func(k task.Kind) bool { return k == task.Inspect })
}

// oldNodeAdvice comes before Advice for a step on an old node, which no pool replaces.
var oldNodeAdvice = map[task.Code]string{
	task.Unreachable: "the old node does not answer; check that its firewall admits the management cluster, or list a dead node in spec.rollout.retire with force",
	task.HoldsData:   "a volume can be used on no other node; move its data, or add a pool in its zone, or to do without it, list the node in spec.rollout.retire with force",
	task.PeersDown:   "a new worker is down; repair it, or list it in spec.rollout.retire with force",
}

// undoAdvice does the same for the removal of a new node.
var undoAdvice = map[task.Code]string{
	task.HoldsData: "a volume can be used on no old node; move its data back, or to lose it with the server, list the node in spec.rollout.retire with force",
	task.PeersDown: "an old worker is down; repair it, or list it in spec.rollout.retire with force",
}

func (r reporter) adviceOn(step record.Step) string {
	if text, ok := oldNodeAdvice[step.Code]; ok && step.Old {
		return text
	}
	if text, ok := undoAdvice[step.Code]; ok && r.Cluster.IsUndoingAdoption() {
		return text
	}
	return Advice(step.Kind, step.Code)
}
