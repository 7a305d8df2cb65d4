package rollout

import (
	"cmp"
	"fmt"
	"time"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/digest"
	"github.com/functiontaloscluster/function-talos-cluster/internal/membership"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
	"github.com/functiontaloscluster/function-talos-cluster/internal/state"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// inspect compares the cluster that is being adopted with the spec: before new nodes come or change, and before any node goes.
type inspect struct{ defaults }

func (inspect) Traits() Traits { return Traits{Kind: task.Inspect, ReadOnly: true} }

// digestFit covers what decides whether new nodes fit the running cluster.
func (v View) digestFit() string {
	c := v.Cluster
	return v.DigestKey.Hash(12, v.ConfigSources, fmt.Sprint(c.Adoption.Nodes, c.Talos, c.Kubernetes, c.Immutables, c.Spec.Kubernetes, c.Spec.Addons.CloudController.External, v.nodeCount()))
}

// digestStage covers what decides whether nodes may go. What was found before or during a pause may be long past.
func (v View) digestStage() string {
	parts := []string{v.Cluster.Adoption.Stage, fmt.Sprint(v.Cluster.Adoption.Nodes, v.paused())}
	if !v.Cluster.IsUndoingAdoption() {
		parts = append(append(parts, v.digestFit()), v.Nodes.Names()...)
	}
	return digest.Hash(12, parts...)
}

func (v View) nodeCount() int {
	count := 0
	for _, p := range v.Cluster.Pools {
		count += p.Count
	}
	return count
}

// reviewInspections forgets those that were for another spec. The first that holds stands in for the bootstrap: etcd exists.
func (v View) reviewInspections() []state.Event {
	if !v.Cluster.IsAdopting() {
		return nil
	}
	found := v.Record.Adoption.Inspections
	// After an undo, nothing that was found before it holds.
	if found.Fits != v.digestFit() || v.Cluster.IsUndoingAdoption() {
		found.Fits = ""
	}
	if found.Allows != v.digestStage() {
		found.Allows = ""
	}
	events := []state.Event{state.Inspected{Inspections: found}}
	if found.Fits != "" {
		events = append(events, state.Bootstrapped{})
	}
	return events
}

// DueInspection says what the next inspection is for, and is empty if none is needed.
func (v View) DueInspection() task.Purpose {
	found := v.Record.Adoption.Inspections
	switch {
	case !v.Cluster.IsAdopting():
	case v.Cluster.IsUndoingAdoption():
		if found.Allows == "" && v.Nodes.Any((*membership.Node).HasJoined) {
			return task.BeforeUndo
		}
	case found.Fits == "":
		return task.BeforeJoin
	case found.Allows == "" && v.Cluster.Adoption.Stage != v1alpha1.StageJoin && !v.NewNodesWait().Blocks():
		return task.BeforeRemoval
	}
	return ""
}

func (inspect) Propose(v View, _ membership.Nodes) Proposal {
	purpose := v.DueInspection()
	// Half-way through its removal, an old node would be taken for a misfit.
	if purpose == "" || len(v.OldNodes(v.isBeingRemoved)) > 0 {
		return Proposal{}
	}
	step := v.newStep(task.Inspect, 5*time.Minute)
	step.Step.Purpose, step.Step.StateDigest = purpose, v.digestInspection(purpose)
	want := task.Inspection{Before: purpose, NewNodes: v.Nodes.Filter((*membership.Node).MayHaveConfig).Names()}
	if purpose != task.BeforeUndo {
		n := v.ControlPlanes().First(func(n *membership.Node) bool { return v.config(n) != nil && !n.IsToBeRemoved() })
		if n == nil {
			return Proposal{Waiting: Wait{Reason: NeedUnmet, Subject: "the config of a new control plane"}}
		}
		site := n.Pool.Site
		want.Config, want.State, want.NodeCount = v.config(n).Data, taskState(v.config(n).Applied), v.nodeCount()
		want.NodeRange = cmp.Or(site.CIDR, site.NodeRange).String()
		want.RemovedNodes = v.OldNodes(v.IsRemoved).Names()
	}
	step.Task.Adoption.Inspection = want
	return Proposal{Steps: v.ifDue(step)}
}

func (v View) digestInspection(purpose task.Purpose) string {
	if purpose == task.BeforeJoin {
		return v.digestFit()
	}
	return v.digestStage()
}

func (inspect) Finished(s state.State, step record.Step, result Result) Ending {
	found := s.Record.Adoption.Inspections
	found.Misfits = result.Report.Misfits
	var events []state.Event
	switch {
	case !result.succeeded():
	case step.Purpose == task.BeforeJoin:
		found.Fits = step.StateDigest
	case step.Purpose == task.BeforeUndo && s.Cluster.IsUndoingAdoption():
		events = oldNodesReturned(s.Cluster.Adoption.Nodes)
		fallthrough
	default:
		found.Allows = step.StateDigest
	}
	return result.ending(append(events, state.Inspected{Inspections: found})...)
}

func oldNodesReturned(nodes []cluster.OldNode) []state.Event {
	var events []state.Event
	for _, n := range nodes {
		if !n.GivenUp {
			events = append(events, state.OldRemovalReached{Node: n.Name})
		}
	}
	return events
}

func (inspect) StillNeeded(v View, step record.Step) bool {
	return step.Purpose == v.DueInspection() && step.StateDigest == v.digestInspection(step.Purpose)
}

// Misfits are what the inspection that is due has found on its last try.
func (v View) Misfits() []string {
	if !v.hasFailed(task.Inspect) {
		return nil
	}
	return v.Record.Adoption.Inspections.Misfits
}
