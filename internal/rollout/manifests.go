package rollout

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"time"

	"github.com/functiontaloscluster/function-talos-cluster/internal/digest"
	"github.com/functiontaloscluster/function-talos-cluster/internal/membership"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
	"github.com/functiontaloscluster/function-talos-cluster/internal/state"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// maxManifestSteps run at once, so that a few manifests that fail slowly delay no other.
const maxManifestSteps = 4

// Manifests are the sets of objects that get sync steps of their own.
type Manifests struct {
	Wanted []Manifest

	// InUse names those that something in the workload cluster depends on.
	InUse []string
}

// A Manifest is one that the spec asks for.
type Manifest struct {
	// Step and Task apply it. They have only the name while its content is not known.
	Step record.ManifestStep
	Task task.Manifest
	Refs []task.ObjectRef

	// WaitsFor names what it lacks, if anything: its content, or a dependency.
	WaitsFor string
}

// IsKnown reports whether its content is.
func (m Manifest) IsKnown() bool { return m.Step.Digest != "" }

// syncManifests gives each manifest its own steps, beside all others. So one that fails or waits stops nothing but what depends on it.
type syncManifests struct{ defaults }

func (syncManifests) Traits() Traits { return Traits{Kind: task.Sync, Manifest: true} }

func (syncManifests) Propose(v View, _ membership.Nodes) Proposal {
	var (
		active          []record.ManifestStep
		failedDeletions []string
	)
	for _, step := range v.Record.Progress.Steps {
		switch {
		case !step.HasManifest():
		case !step.HasFailed():
			active = append(active, step.Manifest)
		case step.Manifest.Action != record.ApplyManifest:
			failedDeletions = append(failedDeletions, step.Manifest.Name)
		}
	}
	var steps []NewStep
	for _, work := range v.ManifestWork() {
		// A step that deletes runs alone, because an object may be on its way from one manifest to another.
		conflicts := func(other record.ManifestStep) bool {
			return other.Name == work.Name || other.Action != record.ApplyManifest || work.Action != record.ApplyManifest
		}
		// Its task names the objects of all manifests, and stays in the response after a failure.
		noRoom := work.Action != record.ApplyManifest && len(failedDeletions) >= maxManifestSteps && !slices.Contains(failedDeletions, work.Name)
		if work.Wait.Blocks() || noRoom || len(active) >= maxManifestSteps || slices.ContainsFunc(active, conflicts) {
			continue
		}
		if step := v.manifestStep(work); v.isDue(step) {
			steps, active = append(steps, step), append(active, step.Step.Manifest)
		}
	}
	return Proposal{Steps: steps}
}

// ManifestWork is something that is left to do for a manifest.
type ManifestWork struct {
	Name   string
	Action record.ManifestAction
	Wait   Wait

	// wanted is the zero value for a removal.
	wanted Manifest
}

// ManifestWork lists what is to be applied, and then what is to be deleted.
func (v View) ManifestWork() []ManifestWork {
	var applies, deletions []ManifestWork
	recorded := v.Record.Progress.Manifests
	for _, m := range v.Manifests.Wanted {
		switch had := recorded[m.Step.Name]; {
		case !m.IsKnown() || !had.Has(m.Step.Digest):
			applies = append(applies, ManifestWork{Name: m.Step.Name, Action: record.ApplyManifest, Wait: v.applyBlockedBy(m, had), wanted: m})
		case had.Unpruned:
			deletions = append(deletions, ManifestWork{Name: m.Step.Name, Action: record.PruneManifest, Wait: v.deletionBlockedBy(), wanted: m})
		}
	}
	for _, name := range slices.Sorted(maps.Keys(recorded)) {
		if !slices.ContainsFunc(v.Manifests.Wanted, func(m Manifest) bool { return m.Step.Name == name }) {
			deletions = append(deletions, ManifestWork{Name: name, Action: record.RemoveManifest, Wait: v.removalBlockedBy(name)})
		}
	}
	return append(applies, deletions...)
}

func (v View) applyBlockedBy(m Manifest, had record.Manifest) Wait {
	present := cmp.Or(had.Digest, had.Tried)
	switch changes := present != m.Step.Digest && (present != "" || v.objectsMayMove()); {
	case !m.IsKnown():
		return Wait{Reason: NeedUnmet, Subject: m.WaitsFor}
	case v.paused() && changes:
		// Any new content may take a field away. A new manifest only adds, unless it takes over another's objects, and a revert only undoes.
		return Wait{Reason: Paused}
	case m.WaitsFor != "":
		return Wait{Reason: NeedUnmet, Subject: m.WaitsFor}
	}
	return v.apiBlockedBy()
}

// objectsMayMove reports whether a manifest may be about to let go of objects that it has.
func (v View) objectsMayMove() bool {
	for name, had := range v.Record.Progress.Manifests {
		i := slices.IndexFunc(v.Manifests.Wanted, func(m Manifest) bool { return m.Step.Name == name })
		if i < 0 || had.Unpruned || v.Manifests.Wanted[i].Step.Refs != had.Refs {
			return true
		}
	}
	return false
}

func (v View) removalBlockedBy(name string) Wait {
	wait := v.deletionBlockedBy()
	if !wait.Blocks() && slices.Contains(v.Manifests.InUse, name) {
		return Wait{Reason: DependentsRemain, Subject: name}
	}
	return wait
}

func (v View) deletionBlockedBy() Wait {
	unknown := slices.IndexFunc(v.Manifests.Wanted, func(m Manifest) bool { return !m.IsKnown() })
	switch {
	case v.paused():
		return Wait{Reason: Paused}
	case v.Cluster.Request.EditRefused:
		return Wait{Reason: EditRefused}
	case unknown >= 0:
		// An object may have moved there.
		return Wait{Reason: NeedUnmet, Subject: v.Manifests.Wanted[unknown].WaitsFor}
	}
	return v.apiBlockedBy()
}

func (v View) apiBlockedBy() Wait {
	if !v.Record.Bootstrapped || v.EtcdIsBeingReplaced() {
		return Wait{Reason: NeedUnmet, Subject: "etcd"}
	}
	if v.Cluster.IsAdopting() {
		return Wait{Reason: AdoptionUnfinished}
	}
	return Wait{}
}

func (v View) manifestStep(work ManifestWork) NewStep {
	step := v.newStep(task.Sync, 10*time.Minute)
	if work.Action == record.ApplyManifest {
		step.Step, step.Task.Manifest = record.Step{Kind: task.Sync, Manifest: work.wanted.Step}, &work.wanted.Task
		return step
	}
	prune := &task.Manifest{Name: work.Name, Prune: true, Listed: work.wanted.Refs}
	for _, other := range v.Manifests.Wanted {
		if other.Step.Name != work.Name {
			prune.Moved = append(prune.Moved, other.Refs...)
		}
	}
	spared, _ := json.Marshal(prune) // it has only strings
	step.Step, step.Task.Manifest = record.Step{Kind: task.Sync, Manifest: record.ManifestStep{Name: work.Name, Action: work.Action, Digest: digest.Hash(12, string(spared))}}, prune
	return step
}

func (syncManifests) Started(_ state.State, step record.Step) []state.Event {
	return []state.Event{state.ManifestBegun{Step: step.Manifest}}
}

func (syncManifests) Finished(_ state.State, step record.Step, result Result) Ending {
	if !result.succeeded() {
		return result.ending()
	}
	return result.ending(state.ManifestSynced{Step: step.Manifest})
}

func (syncManifests) StillNeeded(v View, step record.Step) bool {
	return slices.ContainsFunc(v.ManifestWork(), func(work ManifestWork) bool {
		sameContent := work.Action != record.ApplyManifest || work.wanted.Step == step.Manifest
		return work.Name == step.Manifest.Name && work.Action == step.Manifest.Action && sameContent
	})
}

// Overtaken lets a running apply finish, because the next one undoes it. A deletion is stopped at once.
func (syncManifests) Overtaken(v View, step record.Step, running bool) bool {
	if running && step.Manifest.Action == record.ApplyManifest {
		return false
	}
	return !slices.ContainsFunc(v.ManifestWork(), func(work ManifestWork) bool {
		return work.Name == step.Manifest.Name && !work.Wait.Blocks() && v.manifestStep(work).Step.Manifest == step.Manifest
	})
}
