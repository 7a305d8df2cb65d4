package rollout

import (
	"slices"
	"time"

	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
	"github.com/functiontaloscluster/function-talos-cluster/internal/state"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// A Result is what an ended step says of each of its targets. A target that is in none of the lists was not reached.
type Result struct {
	Code task.Code

	// At is when the result is recorded.
	At time.Time

	// Fine are the targets that the step has succeeded on. Drifted are those of them that a check
	// found healthy, but with other software or another config than their record has.
	Fine, Drifted []record.Target

	// Failed are the targets that a step of many nodes has failed on.
	Failed []record.Target

	// Reports are by node. They are only for a check whose report has arrived.
	Reports map[string]task.NodeReport

	// Report is the zero value if the step's report was lost.
	Report task.Report
}

// resultOf reads an exit code, which names at most the first node that is not in order.
func resultOf(step record.Step, code task.Code) Result {
	result, targets := Result{Code: code}, step.Targets
	if i, ok := code.Culprit(step.Kind); ok && i < len(targets) {
		result.Fine, result.Failed = targets[:i], targets[i:i+1]
	} else if i, ok := code.Drifted(); ok && i < len(targets) && step.Kind == task.Check {
		result.Fine, result.Drifted = targets[:i+1], targets[i:i+1]
	} else if code == task.Done {
		result.Fine = targets
	}
	return result
}

// succeeded counts drift as a success: the check has done its work, and an update follows.
func (r Result) succeeded() bool {
	return r.Code == task.Done || (len(r.Drifted) > 0 && len(r.Failed) == 0)
}

// ending is the usual one: the earlier failures of each node that is fine are forgotten.
func (r Result) ending(more ...state.Event) Ending {
	var events []state.Event
	for _, t := range r.Fine {
		events = append(events, state.NodeSucceeded{Target: t})
	}
	return Ending{Events: append(events, more...), Failed: !r.succeeded()}
}

// failedTargets are those that a failed step still owes a result.
func failedTargets(step record.Step) []record.Target {
	result := resultOf(step, step.Code)
	if len(result.Failed) > 0 {
		return result.Failed
	}
	return step.Targets[len(result.Fine):]
}

// onSameServer leaves out the targets whose node is gone or has another server now. A result counts for none of those.
func onSameServer(s state.State, targets []record.Target) []record.Target {
	return slices.DeleteFunc(slices.Clone(targets), func(t record.Target) bool { return s.Target(t) == nil })
}

// forEach makes an event for each target that is still on the same server.
func forEach[E state.Event](s state.State, targets []record.Target, event func(record.Target) E) []state.Event {
	var events []state.Event
	for _, t := range onSameServer(s, targets) {
		events = append(events, event(t))
	}
	return events
}

// reach raises the phase of each target that is still on the same server.
func reach(s state.State, targets []record.Target, phase record.Phase) []state.Event {
	return forEach(s, targets, func(t record.Target) state.PhaseReached { return state.PhaseReached{Node: t.Node, Phase: phase} })
}

// blockedByOutage reports whether a step changed nothing, because its node or others of the pool were down.
func blockedByOutage(code task.Code) bool { return code == task.Unreachable || code == task.PeersDown }
