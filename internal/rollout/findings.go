package rollout

import (
	"cmp"
	"slices"

	"github.com/functiontaloscluster/function-talos-cluster/internal/membership"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
	"github.com/functiontaloscluster/function-talos-cluster/internal/state"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// withReport extends the result of a check to the nodes after the first that is not in order. The exit
// code stays the verdict: a report that disagrees with it on any node that both cover is ignored.
func (r Result) withReport(step record.Step, report task.Report) Result {
	if step.Kind != task.Check {
		return r
	}
	extended := Result{Code: r.Code, Reports: map[string]task.NodeReport{}}
	for i, t := range step.Targets {
		// The next check goes on from the first node that this one has left out.
		if i >= len(report.Nodes) || report.Nodes[i].Name != t.Node {
			break
		}
		switch node := report.Nodes[i]; node.Outcome {
		case task.Unhealthy:
			extended.Failed = append(extended.Failed, t)
		case task.Drifted:
			extended.Fine, extended.Drifted = append(extended.Fine, t), append(extended.Drifted, t)
		case task.Healthy:
			extended.Fine = append(extended.Fine, t)
		default:
			return r
		}
		extended.Reports[t.Node] = report.Nodes[i]
	}
	covered := len(r.Fine) + len(r.Failed)
	if covered == 0 || len(extended.Reports) < covered {
		return r
	}
	for _, t := range step.Targets[:covered] {
		if slices.Contains(r.Failed, t) != slices.Contains(extended.Failed, t) || slices.Contains(r.Drifted, t) != slices.Contains(extended.Drifted, t) {
			return r
		}
	}
	// A check whose exit code tells only of drift has failed all the same if a later node is unhealthy.
	if len(extended.Failed) > 0 {
		extended.Code = task.NodeFailed(slices.Index(step.Targets, extended.Failed[0]))
	}
	return extended
}

// findings records what a check has found on each node, where that is not what the node's record says.
// They come after the events that clear a node's earlier failures.
func findings(s state.State, result Result) []state.Event {
	var events []state.Event
	for _, t := range onSameServer(s, slices.Concat(result.Failed, result.Fine)) {
		n, report := s.Target(t), result.Reports[t.Node]
		finding := record.Finding{Talos: report.Talos, Kubelet: report.Kubelet}
		switch {
		case slices.Contains(result.Failed, t):
			// Without a report this is empty, and replaces what an earlier check has found.
			finding.Reason = report.Reason
		case finding == record.Finding{}, n.AppliedIsKnown() && finding.Talos == n.Applied.Talos && finding.Kubelet == n.Applied.Kubelet:
			continue
		}
		events = append(events, state.NodeExamined{Node: t.Node, Finding: finding})
	}
	return events
}

// Cause says what went wrong in a failed step, if its report tells.
func (v View) Cause(step record.Step) string {
	return cmp.Or(step.Cause, causeIn(v.Jobs.Of(step).Report))
}

func causeIn(report task.Report) string {
	// The report's own cause is about the first node that is not in order, which may only have drifted.
	if i := slices.IndexFunc(report.Nodes, func(n task.NodeReport) bool { return n.Outcome == task.Unhealthy }); i >= 0 {
		return report.Nodes[i].Reason
	}
	return report.Cause
}

// Finding is what is known of a node's health and versions. A field is empty if nothing is.
func (v View) Finding(n *membership.Node) record.Finding {
	finding := v.health().Findings[n.Name]
	if n.HasJoined() && n.AppliedIsKnown() {
		finding.Talos, finding.Kubelet = cmp.Or(finding.Talos, n.Applied.Talos), cmp.Or(finding.Kubelet, n.Applied.Kubelet)
	}
	if finding.Reason == "" && n.Unverified {
		if last, failed := v.failedOn(task.Update, n); failed && last.Code == task.NotRecovered {
			finding.Reason = v.Cause(last)
		}
	}
	return finding
}

// CheckCause says why the last health check has failed without blaming a node, if its report tells.
func (v View) CheckCause() string {
	last, _ := v.lastFailure(retryID{kind: task.Check})
	return v.Cause(last)
}
