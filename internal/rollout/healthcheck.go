package rollout

import (
	"cmp"
	"slices"
	"strconv"
	"time"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/functiontaloscluster/function-talos-cluster/internal/digest"
	"github.com/functiontaloscluster/function-talos-cluster/internal/membership"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
	"github.com/functiontaloscluster/function-talos-cluster/internal/state"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

const (
	// recheckInterval is the time between checks while something is unhealthy.
	recheckInterval = 2 * time.Minute

	// checkDelay is how long a check may be overdue, behind other steps, before what the last one found is too old to tell.
	checkDelay = 30 * time.Minute
)

// healthCheck examines the joined nodes: before a rollout, after it, and at intervals.
type healthCheck struct{ defaults }

func (healthCheck) Traits() Traits { return Traits{Kind: task.Check, ReadOnly: true} }

func (healthCheck) Propose(v View, _ membership.Nodes) Proposal {
	nodes := v.Nodes.Filter(func(n *membership.Node) bool { return n.HasJoined() && !n.ServerMissing() && !n.Removal.Started })
	health, stateDigest := v.health(), v.digestRollout(nodes)
	interval := v.Cluster.CheckInterval
	if v.somethingIsUnhealthy() {
		interval = min(interval, recheckInterval)
	}
	switch sameRound := health.StateDigest == stateDigest; {
	case sameRound && health.Cursor != "":
		nodes = nodes.Filter(func(n *membership.Node) bool { return n.Name > health.Cursor })
	case sameRound && !record.Elapsed(health.At, v.Jobs.now, interval):
		return Proposal{}
	}
	if len(nodes) == 0 {
		return Proposal{Events: []state.Event{state.HealthRoundFinished{}}}
	}
	slices.SortFunc(nodes, func(a, b *membership.Node) int { return cmp.Compare(a.Name, b.Name) })
	step := v.checkStep(nodes[:min(len(nodes), task.MaxNodes)])
	step.Step.StateDigest, step.Step.More = stateDigest, len(nodes) > task.MaxNodes
	return Proposal{Steps: []NewStep{step}}
}

func (v View) somethingIsUnhealthy() bool {
	return len(v.health().Unhealthy) > 0 || v.health().CheckFailed()
}

// digestRollout changes when a rollout becomes due and when it ends, and not in between.
func (v View) digestRollout(nodes membership.Nodes) string {
	revisions, hasWork := sets.New[string](), false
	for _, n := range nodes {
		if config := v.config(n); config != nil {
			revisions.Insert(config.Applied.Revision)
		}
		hasWork = hasWork || n.IsToBeRemoved() || v.isOutdated(n)
	}
	return digest.Hash(8, append(sets.List(revisions), strconv.FormatBool(hasWork))...)
}

func (v View) checkStep(nodes membership.Nodes) NewStep {
	step := v.newStep(task.Check, 5*time.Minute, nodes...)
	for _, n := range v.taskNodes(v.ControlPlanes().Filter(func(n *membership.Node) bool { return !n.MayHaveConfig() })) {
		// The task must not change when the server appears.
		step.Task.Newcomers = append(step.Task.Newcomers, task.Node{Name: n.Name, ControlPlane: true, Address: n.Address})
	}
	for i, n := range nodes {
		// A node that is known to differ from its record is not compared with it.
		if n.AppliedIsKnown() {
			step.Task.Nodes[i].State = taskState(n.Applied)
		}
	}
	return step
}

// checkResults is what any check means for the node records.
func checkResults(s state.State, result Result) []state.Event {
	drifted := forEach(s, result.Drifted, func(t record.Target) state.DriftFound { return state.DriftFound{Node: t.Node} })
	return append(drifted, reach(s, result.Fine, record.Joined)...)
}

func (healthCheck) NodeResults(s state.State, _ record.Step, result Result) []state.Event {
	return checkResults(s, result)
}

func (healthCheck) Finished(s state.State, step record.Step, result Result) Ending {
	clusterCode, cursor := task.Done, ""
	switch covered := len(result.Fine) + len(result.Failed); {
	case covered == 0:
		clusterCode = result.Code
	case covered < len(step.Targets) || step.More:
		cursor = step.Targets[covered-1].Node
	}
	events := []state.Event{state.HealthChecked{StateDigest: step.StateDigest, Cursor: cursor, At: result.At, ClusterCode: clusterCode}}
	for _, t := range result.Failed {
		events = append(events, state.NodeUnhealthy{Node: t.Node})
	}
	events = slices.Concat(events, findings(s, result), repairClocks(s, result, clusterCode))
	ending := result.ending(append(events, state.EtcdMeasured{Members: result.Report.Etcd})...)
	// The Job of a failed check stays for its log, for as long as a node is unhealthy.
	ending.KeepEarlierFailure = !ending.Failed
	return ending
}

func (healthCheck) WhileFailed(_ state.State, _ record.Step, jobDeleted bool) []state.Event {
	if jobDeleted {
		return []state.Event{state.HealthCheckRequested{}}
	}
	return nil
}

func (healthCheck) StillNeeded(v View, _ record.Step) bool { return v.somethingIsUnhealthy() }

// CheckIsOverdue reports whether the last check is too old to tell anything of the nodes' health.
func (v View) CheckIsOverdue() bool {
	at := v.health().At
	return !at.IsZero() && record.Elapsed(at, v.Jobs.now, v.Cluster.CheckInterval+checkDelay)
}
