// Package rollout decides which steps run next, and says why a node waits. It is pure.
//
// A step is in the cluster record's step log from the moment it is decided until its result
// is in the records. Only a step in the log has any effect, so a Job that runs again changes nothing.
package rollout

import (
	"slices"

	"github.com/functiontaloscluster/function-talos-cluster/internal/membership"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
	"github.com/functiontaloscluster/function-talos-cluster/internal/state"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// exclusive operations run one at a time, or one wave of workers at a time. The first that
// has something to do goes. What mends the cluster comes before anything that a failure would stop.
var exclusive = []Operation{
	restore{},
	urgentDefragment{},
	keep{},
	keepOld{},
	urgentRemoval{},
	urgentOldRemoval{},
	givenUpRemoval{},
	urgentUpdate{},
	inspect{},
	bootstrap{},
	syncObjects{},
	healthCheck{},
	repair{},
	forControlPlanes{removal{}},
	forControlPlanes{update{}},
	removal{},
	update{},
	defragment{},
	reboot{},
	oldRemoval{},
	disown{},
}

// concurrent operations make images, bring new nodes in, apply manifests and take backups, beside each other and beside an exclusive one.
var concurrent = []Operation{
	image{},
	install{},
	configure{},
	joinCheck{},
	syncManifests{},
	backup{},
}

// An Operation is one reason to run a kind of step, and what the step's result means. It only
// describes changes, as events. Embed defaults, and write Traits, Propose and whatever else differs.
type Operation interface {
	Traits() Traits

	// Disruptions lists the nodes that it would take out of service or wipe. The guards judge each.
	Disruptions(v View) []Disruption

	// Propose says which steps to start now. allowed has the nodes of those Disruptions that no guard blocks.
	Propose(v View, allowed membership.Nodes) Proposal

	// Started records what must be assumed once the step may have begun. It is repeated on every call while the step runs.
	Started(s state.State, step record.Step) []state.Event

	// NodeResults changes the node records when the Job has ended. It is repeated until those
	// records are observed, so it must give the same outcome each time.
	NodeResults(s state.State, step record.Step, result Result) []state.Event

	// Finished changes the cluster record, once, in the write that takes the step off the log.
	Finished(s state.State, step record.Step, result Result) Ending

	// WhileFailed is called on each later call for a failed step, for the last time when its Job has been deleted.
	WhileFailed(s state.State, step record.Step, jobDeleted bool) []state.Event

	// StillNeeded reports whether a failed step is still to be tried again. Otherwise its Job is deleted.
	StillNeeded(v View, step record.Step) bool

	// Overtaken reports whether the spec no longer asks for a step that has not ended. Its Job is
	// then suspended. running means that its container has started.
	Overtaken(v View, step record.Step, running bool) bool
}

// Traits say which logged steps are an operation's, and how they are treated.
type Traits struct {
	// Kind, Joining and Old are those of its record.Step, and Manifest says that it has one.
	Kind                   task.Kind
	Joining, Old, Manifest bool

	// PerNode means that each step has one node, and that each node has its own back-off.
	PerNode bool

	// ReadOnly steps keep no other step away from their nodes.
	ReadOnly bool
}

// A Proposal is what an operation wants now.
type Proposal struct {
	Steps []NewStep

	// Hold keeps the later exclusive operations from starting, even if there are no Steps.
	Hold bool

	// Waiting says why there are no Steps, where that is no failure.
	Waiting Wait

	// Events are applied whether or not there are Steps.
	Events []state.Event
}

// A NewStep is a step with its task. The task lacks the cluster's keys.
type NewStep struct {
	Step record.Step
	Task task.Task
}

// An Ending is what a finished step means for the cluster record.
type Ending struct {
	Events []state.Event

	// Failed keeps the step in the log, and its Job for people to read, until it is tried again.
	Failed bool

	// KeepEarlierFailure leaves the last failed try in the log, though this one has succeeded.
	KeepEarlierFailure bool
}

// defaults is an operation that proposes nothing, and whose steps change no node.
type defaults struct{}

func (defaults) Traits() Traits                                             { return Traits{} }
func (defaults) Disruptions(View) []Disruption                              { return nil }
func (defaults) Propose(View, membership.Nodes) Proposal                    { return Proposal{} }
func (defaults) Started(state.State, record.Step) []state.Event             { return nil }
func (defaults) NodeResults(state.State, record.Step, Result) []state.Event { return nil }
func (defaults) WhileFailed(state.State, record.Step, bool) []state.Event   { return nil }
func (defaults) StillNeeded(View, record.Step) bool                         { return false }
func (defaults) Overtaken(View, record.Step, bool) bool                     { return false }

func (defaults) Finished(_ state.State, _ record.Step, result Result) Ending { return result.ending() }

// forControlPlanes lets an operation go ahead of its turn when one of its nodes is a control plane.
type forControlPlanes struct{ Operation }

func (o forControlPlanes) Propose(v View, allowed membership.Nodes) Proposal {
	if !allowed.Any((*membership.Node).IsControlPlane) {
		return Proposal{}
	}
	return o.Operation.Propose(v, allowed)
}

// operationOf finds the operation of a logged step. A step that this release does not know counts as exclusive.
func operationOf(step record.Step) (op Operation, isExclusive bool) {
	owns := func(op Operation) bool {
		t := op.Traits()
		return t.Kind == step.Kind && t.Joining == step.Joining && t.Old == step.Old && t.Manifest == step.HasManifest()
	}
	if i := slices.IndexFunc(concurrent, owns); i >= 0 {
		return concurrent[i], false
	}
	if i := slices.IndexFunc(exclusive, owns); i >= 0 {
		return exclusive[i], true
	}
	return defaults{}, true
}
