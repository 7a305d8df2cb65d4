package rollout

import (
	"cmp"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
	"github.com/functiontaloscluster/function-talos-cluster/internal/state"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// A Job is what is observed of a step.
type Job struct {
	// Step is the Job's copy of its entry in the step log.
	Step record.Step

	// HasTask says that its Secret is observed, and Exists that the Job itself is.
	HasTask, Exists bool

	// Running means that it has a pod whose container has started.
	Running bool

	Finished bool
	Code     task.Code

	// Report is the zero value unless the step has ended, and its own report is observed.
	Report task.Report
}

// Jobs is what is observed of a cluster's steps.
type Jobs struct {
	// byName is by the Job's composition name.
	byName map[string]Job

	// recorded names the steps of the observed step log.
	recorded sets.Set[string]

	// notWritten are those of them of which nothing else is observed. They are decided anew.
	notWritten []record.Step

	now time.Time
}

// Reconcile brings a state up to date with the Jobs, which are by composition name. It comes before the nodes are planned.
func Reconcile(s state.State, observed map[string]Job, now time.Time) (state.State, Jobs) {
	jobs := Jobs{byName: observed, recorded: sets.New[string](), now: now.UTC().Truncate(time.Second)}
	steps, serial := slices.Clone(s.Record.Progress.Steps), s.Record.Progress.Serial
	for _, step := range steps {
		jobs.recorded.Insert(step.Name)
	}
	// A write from a stale view can take the entry of a Job away. The Job then puts it back.
	for name, job := range observed {
		resultIsNew := !job.Finished || job.Step.Serial > serial
		if job.Exists && !jobs.recorded.Has(name) && resultIsNew {
			steps, s = append(steps, job.Step), s.Apply(state.SerialUsed{Serial: job.Step.Serial})
		}
	}
	slices.SortFunc(steps, func(a, b record.Step) int {
		return cmp.Or(cmp.Compare(a.Serial, b.Serial), cmp.Compare(a.Name, b.Name))
	})

	s = s.Apply(state.StepLogCleared{})
	for _, step := range steps {
		job := observed[step.Name]
		if !step.HasFailed() && !job.Exists && !job.HasTask {
			jobs.notWritten = append(jobs.notWritten, step)
			continue
		}
		s = reconcileStep(s, step, job, jobs.now)
	}
	return s.Apply(chooseKubeletVersion(s)), jobs
}

func reconcileStep(s state.State, step record.Step, job Job, now time.Time) state.State {
	op, _ := operationOf(step)
	switch {
	case step.HasFailed() && job.Finished:
		return s.Apply(op.WhileFailed(s, step, false)...).Apply(state.StepLogged{Step: step})
	case step.HasFailed() && !job.Exists:
		// Deleting a failed Job asks for another try.
		return s.Apply(op.WhileFailed(s, step, true)...)
	case !job.Finished:
		step.Failed, step.Code, step.Cause = time.Time{}, task.Done, ""
		return s.Apply(op.Started(s, step)...).Apply(logged(op, step))
	}

	result := resultOf(step, job.Code).withReport(step, job.Report)
	result.At, result.Report = now, job.Report
	s = s.Apply(op.Started(s, step)...)
	s = s.Apply(op.NodeResults(s, step, result)...)
	// A removal changes only the cluster record, and so has no node record to wait for.
	if step.Kind != task.Remove && !targetsRecorded(s, step) {
		return s.Apply(logged(op, step))
	}
	if interrupted := step.Withdrawn && job.Code == task.Transient; interrupted {
		return s
	}
	// The next try overwrites the report, so the log keeps the cause. Steps that run per node
	// are too many for that, and each try of theirs reports under a key of its own.
	if !op.Traits().PerNode {
		step.Cause = causeIn(job.Report)
	}
	return s.Apply(finish(s, step, op.Finished(s, step, result), result)...)
}

// logged enters a step that is decided or running in the log.
func logged(op Operation, step record.Step) state.Event {
	return state.StepLogged{Step: step, ReservesTargets: !op.Traits().ReadOnly}
}

// finish replaces the last failed try at a step with this one, or with nothing.
func finish(s state.State, step record.Step, ending Ending, result Result) []state.Event {
	events := ending.Events
	for _, earlier := range s.Record.Progress.Steps {
		if earlier.HasFailed() && retryIDOf(earlier) == retryIDOf(step) && !ending.KeepEarlierFailure {
			events = append(events, state.StepDropped{Name: earlier.Name})
		}
	}
	if ending.Failed {
		step.Failed, step.Code = result.At, result.Code
		events = append(events, state.StepLogged{Step: step})
	}
	return events
}

// targetsRecorded reports whether the observed node records have all that is known of a step's nodes.
func targetsRecorded(s state.State, step record.Step) bool {
	return !slices.ContainsFunc(step.Targets, func(t record.Target) bool {
		n := s.Target(t)
		return n != nil && n.Phase < record.Gone && !n.RecordIsCurrent()
	})
}

// Of returns what is observed of a step.
func (j Jobs) Of(step record.Step) Job { return j.byName[step.Name] }

// MayStart reports whether a step's Job may be created: its entry in the log, its marks on the node records and its task are all observed.
func (j Jobs) MayStart(s state.State, step record.Step) bool {
	return j.recorded.Has(step.Name) && j.Of(step).HasTask && targetsRecorded(s, step)
}

// AwaitsWrite reports whether a step can move on as soon as this call's writes are
// observed: its intent before its Job starts, or its result after it has ended.
func (j Jobs) AwaitsWrite(s state.State) bool {
	return anyActive(s, func(step record.Step) bool {
		job := j.Of(step)
		return job.Finished || (!job.Exists && !j.MayStart(s, step))
	})
}

// Kept names the steps whose Job and Secret must stay. That lasts until a log without them is observed.
func (j Jobs) Kept(s state.State) sets.Set[string] {
	kept := j.recorded.Clone()
	for _, step := range s.Record.Progress.Steps {
		kept.Insert(step.Name)
	}
	return kept
}

// anyActive reports whether a step that is decided or running matches.
func anyActive(s state.State, match func(record.Step) bool) bool {
	return slices.ContainsFunc(s.Record.Progress.Steps, func(step record.Step) bool { return !step.HasFailed() && match(step) })
}
