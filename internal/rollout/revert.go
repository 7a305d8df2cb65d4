package rollout

import (
	"slices"

	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// withdraw stops the steps that the spec no longer asks for. A Job's pod may start long
// after it was decided, and would then do what has since been reverted or paused.
func (p *planner) withdraw() {
	for i, s := range p.p.Steps {
		if !failed(s) && !p.jobs[s.Name].Finished && p.overtaken(s) {
			p.p.Steps[i].Withdrawn = true
		}
	}
}

// overtaken reports whether a step should not go on. One that destroys is interrupted, which
// every step survives. Any other finishes once it runs, and a later step undoes it.
func (p *planner) overtaken(s record.Step) bool {
	kind, running := s.Kind, p.jobs[s.Name].Running
	if kind == task.Sync {
		next, _ := p.synced()
		return !running && next != s.Synced
	}
	return slices.ContainsFunc(s.Targets, func(t record.Target) bool {
		n := p.target(t)
		switch {
		case n == nil:
			return false
		case kind == task.Remove:
			return p.paused || !n.Doomed || (s.Force && !n.Force)
		case kind == task.Install:
			return n.Doomed || n.InstallDisk() != s.Disk || (p.paused && !running)
		case kind == task.Update && !running:
			config := p.Machines[n].Config
			return p.paused || (config != nil && config.Applied != t.Applied)
		}
		return false
	})
}

// Withdrawn reports whether a step's Job is to be suspended.
func (l *Ledger) Withdrawn(name string) bool {
	return slices.ContainsFunc(l.p.Steps, func(s record.Step) bool { return s.Name == name && s.Withdrawn })
}

// mayStay reports whether a node whose removal was begun is to be returned to service, if it still can be.
func (l *Ledger) mayStay(n *cluster.Node) bool {
	return n.Leaving && !n.HalfRemoved && !n.Lost && n.Phase >= record.Joined && (!n.Doomed || l.c.Spec.Rollout.Paused)
}

// keep starts the step that takes a removal back.
func (p *planner) keep() bool {
	return slices.ContainsFunc(p.where(p.mayStay), func(n *cluster.Node) bool { return !n.Busy && p.try(p.keepStep(n)) })
}
