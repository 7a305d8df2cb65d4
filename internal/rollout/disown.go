package rollout

import (
	"time"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/membership"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
	"github.com/functiontaloscluster/function-talos-cluster/internal/state"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// disown ends an adoption. It makes Talos forget the old control planes' manifests, which talosctl upgrade-k8s would otherwise prune.
type disown struct{ defaults }

func (disown) Traits() Traits { return Traits{Kind: task.Disown} }

func (v View) disownIsDue() bool {
	c := v.Cluster
	return c.IsAdopting() && !v.Record.Adoption.Finished && c.Adoption.Stage == v1alpha1.StageControlPlanes && len(v.OldNodes(v.IsToGo)) == 0
}

func (disown) Propose(v View, _ membership.Nodes) Proposal {
	// The inspection has found no node that the list leaves out.
	if !v.disownIsDue() || v.paused() || v.Record.Adoption.Inspections.Allows == "" {
		return Proposal{}
	}
	return Proposal{Steps: v.ifDue(v.newStep(task.Disown, 5*time.Minute))}
}

func (disown) Finished(_ state.State, _ record.Step, result Result) Ending {
	if !result.succeeded() {
		return result.ending()
	}
	return result.ending(state.AdoptionFinished{})
}

func (disown) StillNeeded(v View, _ record.Step) bool { return v.disownIsDue() }

func (disown) Overtaken(v View, _ record.Step, running bool) bool {
	return !running && (v.paused() || !v.disownIsDue())
}
