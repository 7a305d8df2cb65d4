package rollout

import (
	"github.com/functiontaloscluster/function-talos-cluster/internal/membership"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
	"github.com/functiontaloscluster/function-talos-cluster/internal/state"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// joinCheck waits for configured nodes to become healthy, which makes them joined.
type joinCheck struct{ defaults }

func (joinCheck) Traits() Traits { return Traits{Kind: task.Check, Joining: true, ReadOnly: true} }

func (joinCheck) Propose(v View, _ membership.Nodes) Proposal {
	canJoin := v.Record.Bootstrapped && v.CNIWaitsFor == "" && !v.EtcdIsBeingReplaced()
	if !canJoin || anyActive(v.State, func(step record.Step) bool { return step.Joining }) {
		return Proposal{}
	}
	nodes := v.batch((*membership.Node).HasConfig)
	if len(nodes) == 0 {
		return Proposal{}
	}
	step := v.checkStep(nodes)
	step.Step.Joining = true
	for i := range step.Task.Nodes {
		step.Task.Nodes[i].Joining = true
	}
	return v.proposeBatch(step)
}

func (joinCheck) NodeResults(s state.State, _ record.Step, result Result) []state.Event {
	return checkResults(s, result)
}

func (joinCheck) Finished(s state.State, _ record.Step, result Result) Ending {
	events := findings(s, result)
	if len(result.Fine) > 0 && s.Record.Progress.Health.At.IsZero() {
		events = append(events, state.FirstNodesJoined{At: result.At})
	}
	return batchEnding(result, events...)
}

func (joinCheck) StillNeeded(v View, step record.Step) bool {
	return v.anyTarget(failedTargets(step), func(n *membership.Node) bool { return !n.HasJoined() && !n.IsToBeRemoved() })
}
