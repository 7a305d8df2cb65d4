package rollout

import (
	"time"

	"github.com/functiontaloscluster/function-talos-cluster/internal/membership"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
	"github.com/functiontaloscluster/function-talos-cluster/internal/state"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// keep returns a node to service whose removal has begun, and has since been reverted or paused.
type keep struct{ defaults }

func (keep) Traits() Traits { return Traits{Kind: task.Keep, PerNode: true} }

// MayStay reports whether a node whose removal has begun is to be returned to service, if it still can be.
func (v View) MayStay(n *membership.Node) bool {
	reversible := n.Removal.Started && !n.Removal.Irreversible && !n.ServerMissing() && n.HasJoined()
	return reversible && (!n.IsToBeRemoved() || v.paused())
}

func (keep) Propose(v View, _ membership.Nodes) Proposal {
	nodes := v.Nodes.Filter(func(n *membership.Node) bool { return v.MayStay(n) && !n.HasActiveStep })
	return Proposal{Steps: v.firstDue(nodes, func(n *membership.Node) NewStep { return v.newStep(task.Keep, 10*time.Minute, n) })}
}

// Finished says nothing of the node's health, and so asks for a check.
func (keep) Finished(s state.State, step record.Step, result Result) Ending {
	if result.Code != task.Done && result.Code != task.HalfRemoved {
		return Ending{Failed: true}
	}
	events := forEach(s, step.Targets, func(t record.Target) state.Event {
		if result.Code == task.HalfRemoved {
			return state.RemovalIrreversible{Node: t.Node}
		}
		return state.RemovalUndone{Node: t.Node}
	})
	return Ending{Events: append(events, state.HealthCheckRequested{})}
}

func (keep) StillNeeded(v View, step record.Step) bool { return v.anyTarget(step.Targets, v.MayStay) }
