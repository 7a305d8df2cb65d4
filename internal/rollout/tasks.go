package rollout

import (
	"cmp"
	"slices"
	"time"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

func (p *planner) decision(kind task.Kind, timeout time.Duration, targets ...*cluster.Node) Decision {
	d := Decision{
		Step: record.Step{Kind: kind},
		Task: task.Task{Timeout: timeout, Bootstrapped: p.c.Record.Bootstrapped, NoCNI: p.c.CNI == v1alpha1.None},
	}
	for _, n := range targets {
		d.Step.Targets = append(d.Step.Targets, record.Target{Node: n.Name, ServerID: n.ServerID})
		d.Task.Nodes = append(d.Task.Nodes, p.node(n))
	}
	from := record.Configuring
	if kind == task.Configure {
		// The task must not change when its own intent is recorded.
		from = record.Configured
	}
	p.controlPlane(func(n *cluster.Node) bool {
		if n.Phase >= from {
			d.Task.ControlPlanes = append(d.Task.ControlPlanes, p.node(n))
		}
		return false
	})
	return d
}

func (p *planner) node(n *cluster.Node) task.Node {
	node := task.Node{Name: n.Name, ControlPlane: n.Pool.ControlPlane, ServerID: n.ServerID, Configured: n.Phase >= record.Configured}
	if n.Address.IsValid() {
		node.Address = n.Address.String()
	}
	// A worker's port is open for its first config only.
	direct := n.Pool.ControlPlane || (!node.Configured && n.Shape.Delivery == v1alpha1.Push)
	if endpoint := p.Machines[n].Endpoint; direct && endpoint.IsValid() && !n.Lost {
		node.Endpoint = endpoint.String()
	}
	return node
}

func state(a record.Applied) task.State {
	s := task.State{Revision: a.Revision, Talos: a.Talos, Schematic: cmp.Or(a.Schematic, task.EmptySchematic), Kubelet: a.Kubelet, APIServer: a.ControlPlaneVersion}
	if a.Schematic == record.CustomSchematic {
		s.Schematic = ""
	}
	return s
}

// establish makes a step bring its targets to the configs that they should have.
func (p *planner) establish(d Decision, nodes ...*cluster.Node) Decision {
	d.Task.Configs = map[string][]byte{}
	for i, n := range nodes {
		config := p.Machines[n].Config
		d.Step.Targets[i].Applied = config.Applied
		d.Task.Nodes[i].State = state(config.Applied)
		d.Task.Nodes[i].State.Installer = config.Installer
		d.Task.Configs[config.Applied.Revision] = config.Data
	}
	return d
}

func (p *planner) installStep(n *cluster.Node, how task.Installation) Decision {
	d := p.decision(task.Install, 40*time.Minute, n)
	d.Step.Disk, d.Task.Installation, d.Task.ControlPlanes = n.InstallDisk(), how, nil
	return d
}

func (p *planner) configureStep(nodes []*cluster.Node) Decision {
	return p.establish(p.decision(task.Configure, 10*time.Minute, nodes...), nodes...)
}

func (p *planner) bootstrapStep(founder *cluster.Node) Decision {
	return p.decision(task.Bootstrap, 15*time.Minute, founder)
}

func (p *planner) checkStep(nodes []*cluster.Node) Decision {
	d := p.decision(task.Check, 5*time.Minute, nodes...)
	for i, n := range nodes {
		// What is known to be off needs no telling.
		if !n.Dirty && n.Applied.Revision != "" {
			d.Task.Nodes[i].State = state(n.Applied)
		}
	}
	return d
}

func (p *planner) updateStep(n *cluster.Node, wave []*cluster.Node) Decision {
	d := p.establish(p.decision(task.Update, 25*time.Minute+n.Pool.DrainTimeout, n), n)
	d.Step.Repair = p.c.FailedCheck(n) && !n.Unproven
	d.Task.Nodes[0].Ours = p.ours(n, d.Step.Targets[0].Applied)
	d.Task.Disruption = p.disruption(n, wave)
	return d
}

func (p *planner) removeStep(n *cluster.Node, wave []*cluster.Node) Decision {
	d := p.decision(task.Remove, 10*time.Minute+n.Pool.DrainTimeout, n)
	d.Task.Disruption = p.disruption(n, wave)
	d.Task.Removal = task.Removal{
		Force: n.Force || n.Lost,
		// A server that is created anew before its node has joined boots the same user
		// data, and would look alive.
		IfDead: n.Lost && !n.Force && (n.Phase >= record.Joined || !n.Seen),
		Reset:  n.Pool.Site.Dedicated,
		// Deleting a cloud server makes sure that it is dead. A dedicated one would come back with its config.
		MayBeDead: p.c.FailedCheck(n) && !n.Retired && !n.Pool.Site.Dedicated,
	}
	d.Step.Force = n.Force
	return d
}

func (p *planner) keepStep(n *cluster.Node) Decision { return p.decision(task.Keep, 10*time.Minute, n) }

// disruption counts the whole wave as down, because its steps cannot see each other begin.
func (p *planner) disruption(n *cluster.Node, wave []*cluster.Node) task.Disruption {
	d := task.Disruption{DrainTimeout: n.Pool.DrainTimeout, MaxUnavailable: n.Pool.MaxUnavailable - len(wave) + 1}
	for _, peer := range p.c.Nodes {
		if !n.Pool.ControlPlane && peer.Pool == n.Pool && peer.Phase >= record.Joined && !slices.Contains(wave, peer) {
			d.Peers = append(d.Peers, peer.Name)
		}
	}
	return d
}
