package rollout

import (
	"cmp"
	"slices"

	"github.com/functiontaloscluster/function-talos-cluster/internal/membership"
	"github.com/functiontaloscluster/function-talos-cluster/internal/state"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// batch picks the new nodes for one step, from those that are up. An exit code names only the first
// node that has failed, so those that have failed before go last, and hold up no other.
func (v View) batch(match func(*membership.Node) bool) membership.Nodes {
	nodes := v.Nodes.Filter(func(n *membership.Node) bool {
		isNew := !n.HasJoined() && !n.IsToBeRemoved() && !n.HasActiveStep
		return isNew && v.machine(n).Up && n.Address.IsValid() && match(n)
	})
	failures := v.Record.Progress.JoinFailures
	slices.SortStableFunc(nodes, func(a, b *membership.Node) int { return cmp.Compare(failures[a.Name], failures[b.Name]) })
	return nodes[:min(len(nodes), task.MaxNodes)]
}

// proposeBatch skips the back-off if the last try has blamed one node, and this one starts with a node that has never failed.
func (v View) proposeBatch(step NewStep) Proposal {
	last, _ := v.lastFailure(retryIDOf(step.Step))
	_, blamedOneNode := last.Code.Culprit(last.Kind)
	if blamedOneNode && v.Record.Progress.JoinFailures[step.Step.Targets[0].Node] == 0 {
		return Proposal{Steps: []NewStep{step}}
	}
	return Proposal{Steps: v.ifDue(step)}
}

// batchEnding counts a failure for each node that has had one.
func batchEnding(result Result, more ...state.Event) Ending {
	var failures []state.Event
	for _, t := range result.Failed {
		failures = append(failures, state.JoinFailed{Node: t.Node})
	}
	return result.ending(append(failures, more...)...)
}
