package rollout

import (
	"cmp"
	"encoding/json"
	"slices"
	"strconv"
	"sync"

	"github.com/functiontaloscluster/function-talos-cluster/internal/naming"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
	"github.com/functiontaloscluster/function-talos-cluster/internal/state"
)

// A Decision is the next steps, and why there are no others.
type Decision struct {
	// Steps are new in the log.
	Steps []NewStep

	// Events record them, and whatever else was decided.
	Events []state.Event

	// Waiting says what the exclusive operations wait for, where that is no failure.
	Waiting Wait

	// SyncDue means that the workload cluster lacks something.
	SyncDue bool

	// ObjectsDelivered means that it has the addons' objects.
	ObjectsDelivered bool
}

// A scheduler gathers one Decision. Its View follows the events, so that each operation sees what those before it have started.
type scheduler struct {
	View
	Decision
}

// Next decides the next steps.
func Next(v View) Decision {
	v.wantSynced, v.specDigest = wantedSync(v), sync.OnceValue(v.digestSpec)
	s := &scheduler{View: v}
	s.SyncDue = v.syncDue()
	s.ObjectsDelivered = v.ObjectsWaitFor == "" && v.wantSynced.Objects == v.Record.Progress.Synced.Objects

	if p := v.Record.Progress; len(p.JoinFailures)+len(p.Health.Unhealthy)+len(p.Health.Findings)+len(p.Repairs) > 0 {
		s.emit(state.RemovedNodesCleared{})
	}
	s.emit(s.reviewInspections()...)
	s.emit(s.reviewReboots()...)
	s.emit(s.reviewRepairs()...)
	s.emit(s.reviewLog()...)
	if !anyActive(s.State, isExclusive) {
		s.runExclusive()
	}
	for _, op := range concurrent {
		s.run(op)
	}
	return s.Decision
}

func isExclusive(step record.Step) bool {
	_, exclusive := operationOf(step)
	return exclusive
}

func (s *scheduler) emit(events ...state.Event) {
	s.View, s.Events = s.With(events...), append(s.Events, events...)
}

// reviewLog drops the failed steps that are no longer needed, and withdraws the others that the spec no longer asks
// for. A Job's pod may start long after it was decided, and would then do what has since been reverted or paused.
func (s *scheduler) reviewLog() []state.Event {
	var events []state.Event
	for _, step := range s.Record.Progress.Steps {
		op, _ := operationOf(step)
		switch job := s.Jobs.Of(step); {
		case step.HasFailed() && !op.StillNeeded(s.View, step):
			events = append(events, state.StepDropped{Name: step.Name})
		case !step.HasFailed() && !job.Finished && op.Overtaken(s.View, step, job.Running):
			events = append(events, state.StepWithdrawn{Name: step.Name})
		}
	}
	return events
}

func (s *scheduler) runExclusive() {
	// A guard's reason matters only if nothing else goes ahead.
	var blocked Wait
	for _, op := range exclusive {
		proposal, guarded := s.run(op)
		s.Waiting, blocked = cmp.Or(proposal.Waiting, s.Waiting), cmp.Or(guarded, blocked)
		if proposal.Hold || len(proposal.Steps) > 0 {
			return
		}
	}
	s.Waiting = cmp.Or(blocked, s.Waiting)
}

// run starts what an operation proposes. It also returns why a guard has blocked one of its disruptions, if any has.
func (s *scheduler) run(op Operation) (Proposal, Wait) {
	allowed, blocked := admit(s.View, op.Disruptions(s.View))
	proposal := op.Propose(s.View, allowed)
	s.emit(proposal.Events...)
	for _, step := range proposal.Steps {
		s.start(op, step)
	}
	return proposal, blocked
}

// start names a step, and enters it in the log.
func (s *scheduler) start(op Operation, n NewStep) {
	n.Step.InputsDigest = s.digestInputs(n)
	if last, failed := s.lastFailure(retryIDOf(n.Step)); failed && last.InputsDigest == n.Step.InputsDigest {
		n.Step.Attempt = last.Attempt + 1
	}
	content, _ := json.Marshal(n.Task) // it has nothing that can fail
	parts := []string{string(content)}
	for _, t := range n.Step.Targets {
		// A control plane that a restore has given up is no node any more.
		if node := s.Node(t.Node); node != nil {
			parts = append(parts, node.Applied.Revision)
		}
	}
	nameWith := func(serial int) string {
		return naming.StepPrefix + string(n.Step.Kind) + "-" + s.DigestKey.Hash(10, append(parts, strconv.Itoa(serial))...)
	}
	n.Step.Serial = s.Record.Progress.Serial + 1
	// A step whose Secret is slow to appear keeps its name.
	if i := slices.IndexFunc(s.Jobs.notWritten, func(earlier record.Step) bool { return earlier.Name == nameWith(earlier.Serial) }); i >= 0 {
		n.Step.Serial = s.Jobs.notWritten[i].Serial
	}
	n.Step.Name = nameWith(n.Step.Serial)
	s.emit(append(op.Started(s.State, n.Step), state.SerialUsed{Serial: n.Step.Serial}, logged(op, n.Step))...)
	s.Steps = append(s.Steps, n)
}
