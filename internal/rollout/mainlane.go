package rollout

import (
	"cmp"
	"slices"

	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// mainLane starts the most urgent thing. What mends the cluster comes before
// anything that a failure would stop.
func (p *planner) mainLane() {
	switch {
	case p.keep(), p.evict(), p.repair():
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
		return n.Doomed && !n.Busy && n.Phase >= record.Configuring && (n.Lost || n.Force || n.Leaving || n.Phase < record.Joined)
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
		sick := n.Dirty || p.p.JoinFailures[n.Name] > 0 || p.c.FailedCheck(n) ||
			(n.Pool.ControlPlane && (noBootstrap || noCNI || p.p.Health.ClusterCode != 0))
		if !sick || p.paused || n.Busy || (n.Leaving && !n.Pool.ControlPlane) || p.upgradesBlind(n) || (!n.Pool.ControlPlane && !p.c.Record.Bootstrapped) || !p.inTurn(n) {
			continue
		}
		d := p.updateStep(n, []*cluster.Node{n})
		if d.Task.NoCNI = d.Task.NoCNI || noCNI; p.try(d) {
			return true
		}
	}
	return false
}

// upgradesBlind reports whether an update would start an upgrade while the cluster is down or
// cannot be checked. Correcting an update that has failed on this node is no such thing.
func (p *planner) upgradesBlind(n *cluster.Node) bool {
	was, want := n.Applied, p.Machines[n].Config.Applied
	if p.p.Health.ClusterCode == 0 || was.Talos == "" || n.Unproven {
		return false
	}
	// Once an API server has the new version, the spec may be unable to go back, and a corrected config must still get through.
	begun := p.controlPlane(func(o *cluster.Node) bool { return o.Applied.ControlPlaneVersion == p.c.Kubernetes.String() }) != nil
	kubernetes := was.Kubelet != want.Kubelet || was.ControlPlaneVersion != want.ControlPlaneVersion
	return was.Talos != want.Talos || was.Schematic != want.Schematic || (kubernetes && !begun)
}

// inTurn keeps a config that has just made one control plane sick from a second
// one that is only suspected.
func (p *planner) inTurn(n *cluster.Node) bool {
	if n.Dirty || !n.Pool.ControlPlane {
		return true
	}
	return p.controlPlane(func(o *cluster.Node) bool {
		last, ok := p.failure("update " + o.Name)
		code := last.Code
		return ok && !o.Doomed && code != task.QuorumAtRisk && code != task.ClusterDown
	}) == nil
}

func (p *planner) outdated(n *cluster.Node) bool {
	// A control plane cannot leave a cluster that is down, and its config may be why it is.
	needed := n.Pool.ControlPlane && !n.Lost && p.p.Health.ClusterCode == task.ClusterDown
	if n.Phase < record.Configured || (n.Doomed && !needed) {
		return false
	}
	config := p.Machines[n].Config
	return config != nil && (n.Dirty || n.Applied != config.Applied)
}

func (p *planner) bootstrap() {
	c := p.c
	if n := p.controlPlane(func(n *cluster.Node) bool {
		return n.Phase < record.Configured || n.Doomed || n.Busy || !p.Machines[n].Up || !p.Machines[n].Endpoint.IsValid()
	}); n != nil {
		p.Waiting = "control plane " + n.Name
		return
	}
	// One that was removed cannot be probed, and may hold etcd until its server is gone.
	if i := slices.IndexFunc(c.Departed, func(n *cluster.Node) bool { return n.Pool.ControlPlane }); i >= 0 {
		p.Waiting = "the deletion of " + c.Departed[i].Name
		return
	}
	founder := cmp.Or(p.nodes[c.Record.BootstrapNode], p.controlPlane(func(*cluster.Node) bool { return true }))
	if founder != nil {
		p.try(p.bootstrapStep(founder))
	}
}
