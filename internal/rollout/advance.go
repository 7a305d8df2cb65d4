package rollout

import (
	"cmp"
	"slices"

	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// maxWave bounds the Jobs, and so the bytes, of one wave of workers.
const maxWave = 16

func isControlPlane(n *cluster.Node) bool { return n.Pool.ControlPlane }

// advance takes the next step of a rollout, or says why not.
func (p *planner) advance() (waiting string) {
	doomed := p.where(func(n *cluster.Node) bool {
		return n.Doomed && n.Phase >= record.Joined && !n.Lost && !n.Force && !n.Leaving
	})
	// A node that is down gets its update as a repair.
	outdated := p.where(func(n *cluster.Node) bool {
		return n.Phase >= record.Joined && !p.down(n) && !n.Dirty && p.outdated(n)
	})
	switch {
	case len(doomed)+len(outdated) == 0:
		return ""
	case p.paused:
		return "spec.rollout.paused to be cleared"
	}
	if n := p.controlPlane(func(n *cluster.Node) bool {
		return (n.Phase >= record.Configuring && n.Phase < record.Joined) || n.Lost || n.Leaving || (n.Phase >= record.Joined && !p.Machines[n].Endpoint.IsValid())
	}); n != nil {
		return "control plane " + n.Name
	}

	// A node that is asked to go may be the sick one, or make room for a cure. The
	// step's own gates decide. A replacement is a rollout like any other.
	stopped := p.stopped()
	_, syncFailed := p.failure(string(task.Sync))
	if stopped || syncFailed {
		doomed = slices.DeleteFunc(doomed, func(n *cluster.Node) bool { return n.Old && !n.Retired && !p.ownStop(n) })
		// Sync applies manifests from the control planes' config, so a correction must reach them.
		outdated = slices.DeleteFunc(outdated, func(n *cluster.Node) bool { return stopped || !n.Pool.ControlPlane })
	}
	room := p.room()
	doomed, waiting = p.removable(doomed, room)
	outdated = slices.DeleteFunc(outdated, func(n *cluster.Node) bool { return room[n.Pool] < 1 })

	if n := p.controlPlane(func(n *cluster.Node) bool {
		return n.Phase >= record.Joined && !n.Doomed && p.Machines[n].Config == nil
	}); n != nil && len(doomed) == 0 {
		return "the config of control plane " + n.Name
	}
	if len(outdated) > 0 && isControlPlane(outdated[0]) && !slices.ContainsFunc(doomed, isControlPlane) {
		doomed = nil
	}
	switch {
	case len(doomed) > 0:
		p.wave(p.removalOrder(doomed), room, p.removeStep)
	case len(outdated) > 0 && !isControlPlane(outdated[0]) && p.SyncDue:
		return cmp.Or(p.ObjectsWait, "the sync step")
	case len(outdated) > 0:
		p.wave(outdated, room, p.updateStep)
	default:
		return waiting
	}
	return ""
}

// removable leaves out the nodes that may not go yet, and says what one of them waits for.
func (p *planner) removable(doomed []*cluster.Node, room map[*cluster.Pool]int) (_ []*cluster.Node, waiting string) {
	unfinished := p.where(func(n *cluster.Node) bool { return n.Leaving && n.Phase >= record.Joined })
	doomed = slices.DeleteFunc(doomed, func(n *cluster.Node) bool {
		switch successor := p.c.Successor(n.Pool); {
		case successor != "" && !n.Retired:
			waiting = "the new nodes of pool " + successor + " to join"
		case p.c.FailedCheck(n):
			return false
		case len(unfinished) > 0:
			waiting = "the removal of " + unfinished[0].Name + " to be finished or undone"
		case room[n.Pool] > 0 || n.Dirty || n.Pool.ControlPlane:
			return false
		}
		return true
	})
	return doomed, waiting
}

// removalOrder puts a pool's unhealthy nodes first. Then it shrinks from the top, should the edit be taken back half-way.
func (p *planner) removalOrder(doomed []*cluster.Node) []*cluster.Node {
	pool := doomed[0].Pool
	if sick := p.where(func(n *cluster.Node) bool { return n.Pool == pool && p.c.FailedCheck(n) && slices.Contains(doomed, n) }); len(sick) > 0 {
		return sick
	}
	if !doomed[0].Old {
		doomed = slices.DeleteFunc(doomed, func(n *cluster.Node) bool { return n.Pool != pool })
		slices.Reverse(doomed)
	}
	return doomed
}

// down reports whether a node counts against its pool's maxUnavailable.
func (p *planner) down(n *cluster.Node) bool {
	return n.Phase >= record.Joined && (n.Lost || n.Leaving || p.c.FailedCheck(n) || (n.Dirty && !p.leftAhead(n)))
}

// room is how many more nodes of each pool may be taken out of service.
func (p *planner) room() map[*cluster.Pool]int {
	room := map[*cluster.Pool]int{}
	for _, n := range p.c.Nodes {
		if _, seen := room[n.Pool]; !seen {
			room[n.Pool] = n.Pool.MaxUnavailable
		}
		if p.down(n) {
			room[n.Pool]--
		}
	}
	return room
}

// ownStop reports whether a doomed node's own failed step stops the rollout. Only
// its removal can clear that.
func (p *planner) ownStop(n *cluster.Node) bool {
	_, again := p.failure("remove " + n.Name)
	return n.Dirty || (again && !slices.ContainsFunc(p.c.Nodes, p.stopsRollout) && p.p.Health.ClusterCode == 0)
}

// stopsRollout reports whether a node is a reason to change no other. A worker that is down
// for reasons of its own is none: it only counts against its pool's maxUnavailable.
func (p *planner) stopsRollout(n *cluster.Node) bool {
	return p.down(n) && (n.Pool.ControlPlane || (n.Unproven && !n.Lost && !n.Leaving))
}

// stopped reports whether something is wrong that a rollout must not add to.
func (p *planner) stopped() bool {
	return p.p.Health.ClusterCode != 0 || slices.ContainsFunc(p.c.Nodes, p.stopsRollout) || slices.ContainsFunc(p.p.Steps, func(s record.Step) bool {
		if !failed(s) || s.Kind != task.Remove {
			return false
		}
		return slices.ContainsFunc(s.Targets, func(t record.Target) bool {
			n := p.target(t)
			workerOutage := n != nil && (n.Phase < record.Joined || p.Unhealthy(n) || blockedByOutage(s.Code))
			return n != nil && (n.Pool.ControlPlane || !workerOutage)
		})
	})
}

// wave takes the first nodes of the first pool, as many as may be down at once. A
// node that has failed is tried again before any other is begun.
func (p *planner) wave(nodes []*cluster.Node, room map[*cluster.Pool]int, step func(*cluster.Node, []*cluster.Node) Decision) {
	kind := step(nodes[0], nodes[:1]).Step.Kind
	if again := slices.DeleteFunc(slices.Clone(nodes), func(n *cluster.Node) bool {
		_, ok := p.failure(string(kind) + " " + n.Name)
		return !ok
	}); len(again) > 0 {
		// Unless another is sick, and so may be what is in its way.
		nodes = slices.Concat(again, slices.DeleteFunc(nodes, func(n *cluster.Node) bool { return slices.Contains(again, n) || !p.c.FailedCheck(n) }))
		for _, n := range nodes {
			if p.try(step(n, []*cluster.Node{n})) {
				return
			}
		}
		return
	}
	pool := nodes[0].Pool
	nodes = slices.DeleteFunc(nodes, func(n *cluster.Node) bool { return n.Pool != pool })
	nodes = nodes[:min(len(nodes), max(room[pool], 1), maxWave)]
	for _, n := range nodes {
		p.start(step(n, nodes))
	}
}
