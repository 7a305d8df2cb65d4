package rollout

import (
	"time"

	"github.com/functiontaloscluster/function-talos-cluster/internal/membership"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// givenUpRemoval takes the control planes whose servers a restore has deleted out of the old etcd, if that is to go on after
// all: the restore was taken back, or the cluster regained its quorum. No new member could join beside a dead one.
type givenUpRemoval struct{ removal }

func (givenUpRemoval) Disruptions(View) []Disruption { return nil }

func (givenUpRemoval) Propose(v View, _ membership.Nodes) Proposal {
	if v.paused() || v.RestoreIsPending() || !v.Record.Bootstrapped {
		return Proposal{}
	}
	for _, name := range v.Record.Progress.GivenUp {
		if n := v.State.Node(name); n != nil && n.RecordObserved {
			continue
		}
		step, node := v.newStep(task.Remove, 10*time.Minute), task.Node{Name: name, ControlPlane: true}
		step.Step.Targets, step.Step.Force = []record.Target{{Node: name}}, true
		step.Task.Nodes, step.Task.ControlPlanes, step.Task.Removal.Force = []task.Node{node}, append(step.Task.ControlPlanes, node), true
		if steps := v.ifDue(step); steps != nil {
			return Proposal{Steps: steps}
		}
	}
	return Proposal{}
}
