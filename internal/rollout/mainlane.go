package rollout

import (
	"cmp"
	"slices"

	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// maxWave bounds the Jobs, and so the bytes, of one wave of workers.
const maxWave = 16

// mainLane starts the most urgent thing. What mends the cluster comes before
// anything that a failure would stop.
func (p *planner) mainLane() {
	switch {
	case p.evict(), p.repair():
	case !p.c.Record.Bootstrapped:
		p.bootstrap()
	case p.sync(), p.round():
	default:
		p.Waiting = cmp.Or(p.advance(), p.Waiting)
	}
}

// evict removes the nodes whose going cannot wait for a healthy cluster: the dead,
// the forced, the half removed and those that never joined.
func (p *planner) evict() bool {
	nodes := p.where(func(n *cluster.Node) bool {
		return n.Doomed && !n.Busy && n.Phase >= cluster.Configuring && (n.Lost || n.Force || n.Leaving || n.Phase < cluster.Joined)
	})
	// While a control plane is half removed, no second one is begun unless it is dead.
	half := p.controlPlane(func(n *cluster.Node) bool { return n.Leaving && !n.Lost && !n.Force })
	for _, n := range nodes {
		second := n.Pool.ControlPlane && half != nil && half != n && !n.Lost && !n.Force
		if !p.paused && !second && p.try(p.removeStep(n, []*cluster.Node{n})) {
			return true
		}
	}
	return false
}

// repair updates the nodes that a failed update, or a config that has since been
// corrected, may have left sick.
func (p *planner) repair() bool {
	_, noBootstrap := p.failure(string(task.Bootstrap))
	// No node joins without a pod network, and a control plane's config may be why it cannot be installed.
	noCNI := p.c.Record.Bootstrapped && p.CNIWait != ""
	for _, n := range p.where(p.outdated) {
		sick := n.Dirty || p.p.Misses[n.Name] > 0 || slices.Contains(p.p.Health.Unhealthy, n.Name) ||
			(n.Pool.ControlPlane && (noBootstrap || noCNI || p.p.Health.Fault != 0))
		if !sick || p.paused || n.Busy || (!n.Pool.ControlPlane && !p.c.Record.Bootstrapped) || !p.inTurn(n) {
			continue
		}
		d := p.updateStep(n, []*cluster.Node{n})
		if d.Task.NoCNI = d.Task.NoCNI || noCNI; p.try(d) {
			return true
		}
	}
	return false
}

// inTurn keeps a config that has just made one control plane sick from a second
// one that is only suspected.
func (p *planner) inTurn(n *cluster.Node) bool {
	if n.Dirty || !n.Pool.ControlPlane {
		return true
	}
	return p.controlPlane(func(o *cluster.Node) bool {
		last, ok := p.failure("update " + o.Name)
		code := task.Code(last.Code)
		return ok && !o.Doomed && code != task.QuorumAtRisk && code != task.ClusterDown
	}) == nil
}

func (p *planner) outdated(n *cluster.Node) bool {
	// A control plane cannot leave a cluster that is down, and its config may be why it is.
	needed := n.Pool.ControlPlane && !n.Lost && task.Code(p.p.Health.Fault) == task.ClusterDown
	if n.Phase < cluster.Configured || (n.Doomed && !needed) {
		return false
	}
	config := p.Machines[n].Config
	return config != nil && (n.Dirty || n.Applied != config.Applied)
}

func (p *planner) bootstrap() {
	c := p.c
	if n := p.controlPlane(func(n *cluster.Node) bool {
		return n.Phase < cluster.Configured || n.Doomed || n.Busy || !p.Machines[n].Up || !p.Machines[n].Endpoint.IsValid()
	}); n != nil {
		p.Waiting = "control plane " + n.Name
		return
	}
	// One that was removed cannot be probed, and may hold etcd until its server is gone.
	if i := slices.IndexFunc(c.Departed, func(n *cluster.Node) bool { return n.Pool.ControlPlane }); i >= 0 {
		p.Waiting = "the deletion of " + c.Departed[i].Name
		return
	}
	founder := cmp.Or(p.nodes[c.Record.Founder], p.controlPlane(func(*cluster.Node) bool { return true }))
	if founder != nil {
		p.try(p.bootstrapStep(founder))
	}
}

// advance takes the next step of a rollout, or says why not.
func (p *planner) advance() string {
	doomed := p.where(func(n *cluster.Node) bool {
		return n.Doomed && n.Phase >= cluster.Joined && !n.Lost && !n.Force && !n.Leaving
	})
	outdated := p.where(func(n *cluster.Node) bool { return n.Phase >= cluster.Joined && !n.Dirty && p.outdated(n) })
	switch {
	case len(doomed)+len(outdated) == 0:
		return ""
	case p.paused:
		return "spec.rollout.paused to be cleared"
	}
	if n := p.controlPlane(func(n *cluster.Node) bool {
		return (n.Phase >= cluster.Configuring && n.Phase < cluster.Joined) || n.Lost || n.Leaving || (n.Phase >= cluster.Joined && !p.Machines[n].Endpoint.IsValid())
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
	if n := p.controlPlane(func(n *cluster.Node) bool {
		return n.Phase >= cluster.Joined && !n.Doomed && p.Machines[n].Config == nil
	}); n != nil && len(doomed) == 0 {
		return "the config of control plane " + n.Name
	}
	isControlPlane := func(n *cluster.Node) bool { return n.Pool.ControlPlane }
	if len(outdated) > 0 && isControlPlane(outdated[0]) && !slices.ContainsFunc(doomed, isControlPlane) {
		doomed = nil
	}
	switch {
	case len(doomed) > 0:
		// A pool shrinks from the top, should the edit be taken back half-way.
		if first := doomed[0]; !first.Old {
			doomed = slices.DeleteFunc(doomed, func(n *cluster.Node) bool { return n.Pool != first.Pool })
			slices.Reverse(doomed)
		}
		p.wave(doomed, p.removeStep)
	case len(outdated) > 0 && !isControlPlane(outdated[0]) && p.SyncDue:
		return cmp.Or(p.ObjectsWait, "the sync step")
	case len(outdated) > 0:
		p.wave(outdated, p.updateStep)
	}
	return ""
}

// ownStop reports whether a doomed node's own failed step stops the rollout. Only
// its removal can clear that.
func (p *planner) ownStop(n *cluster.Node) bool {
	_, again := p.failure("remove " + n.Name)
	return n.Dirty || (again && len(p.p.Health.Unhealthy) == 0 && p.p.Health.Fault == 0)
}

// stopped reports whether something is wrong with the nodes that a rollout must not add to.
func (p *planner) stopped() bool {
	return len(p.p.Health.Unhealthy) > 0 || p.p.Health.Fault != 0 ||
		slices.ContainsFunc(p.c.Nodes, func(n *cluster.Node) bool {
			return n.Phase >= cluster.Joined && ((n.Dirty && !p.leftAhead(n)) || n.Lost || n.Leaving)
		}) ||
		slices.ContainsFunc(p.p.Steps, func(s cluster.Step) bool {
			if !failed(s) || !inMainLane(s) || task.Kind(s.Kind) == task.Sync {
				return false
			}
			// A worker that never joined holds nothing up.
			return len(s.Targets) == 0 || slices.ContainsFunc(s.Targets, func(t cluster.Target) bool {
				n := p.target(t)
				return n != nil && (n.Phase >= cluster.Joined || n.Pool.ControlPlane) && !p.leftAhead(n)
			})
		})
}

// wave takes the first nodes of the first pool, as many as may be down at once. A
// node that has failed is tried again before any other is begun.
func (p *planner) wave(nodes []*cluster.Node, step func(*cluster.Node, []*cluster.Node) Decision) {
	kind := step(nodes[0], nodes[:1]).Step.Kind
	if again := slices.DeleteFunc(slices.Clone(nodes), func(n *cluster.Node) bool {
		_, ok := p.failure(kind + " " + n.Name)
		return !ok
	}); len(again) > 0 {
		// Unless another is sick, and so may be what is in its way.
		nodes = slices.Concat(again, slices.DeleteFunc(nodes, func(n *cluster.Node) bool {
			return slices.Contains(again, n) || !slices.Contains(p.p.Health.Unhealthy, n.Name)
		}))
		for _, n := range nodes {
			if p.try(step(n, []*cluster.Node{n})) {
				return
			}
		}
		return
	}
	pool := nodes[0].Pool
	nodes = slices.DeleteFunc(nodes, func(n *cluster.Node) bool { return n.Pool != pool })
	nodes = nodes[:min(len(nodes), pool.MaxUnavailable, maxWave)]
	for _, n := range nodes {
		p.start(step(n, nodes))
	}
}
