package rollout

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"time"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/digest"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// recheck is the time between checks while something is unhealthy.
const recheck = 2 * time.Minute

// synced says what a sync would establish now, and whether that is anything new.
func (p *planner) synced() (record.Synced, bool) {
	next := p.p.Synced
	if p.ObjectsWait == "" {
		parts := make([]string, len(p.Objects))
		for i, object := range p.Objects {
			parts[i] = string(object)
		}
		next.Objects = p.c.DigestKey.Hash(12, parts...)
		next.Unpruned = p.paused && (next.Unpruned || next.Objects != p.p.Synced.Objects)
	}
	if p.paused && next.Manifests != "" {
		return next, next != p.p.Synced
	}
	var tainted, revisions []string
	settled, components := true, ""
	taints := map[*cluster.Pool]string{}
	for _, n := range p.c.Nodes {
		if p.hasTaintsKept(n) && len(n.Pool.Spec.Taints) > 0 {
			if taints[n.Pool] == "" {
				taints[n.Pool] = fmt.Sprint(n.Pool.Spec.Taints)
			}
			if tainted = append(tainted, n.Name, taints[n.Pool]); p.defersEviction(n) {
				tainted = append(tainted, "deferred")
			}
		}
		if n.Pool.ControlPlane && n.Phase >= record.Configured && !n.Doomed {
			settled = settled && !p.outdated(n)
			revisions, components = append(revisions, n.Applied.Revision), n.Applied.ControlPlaneVersion
		}
	}
	next.Taints = digest.Hash(12, tainted...)
	// Talos renders its manifests from a control plane's config, and never updates them.
	if settled {
		if p.FlannelMTU > 0 {
			revisions = append(revisions, strconv.Itoa(p.FlannelMTU))
		}
		next.Manifests, next.ControlPlaneVersion = digest.Hash(12, revisions...), components
	}
	return next, next != p.p.Synced
}

func (p *planner) hasTaintsKept(n *cluster.Node) bool {
	return n.Phase >= record.Joined && n.Described()
}

// defersEviction makes a new NoExecute taint, which empties a node, follow the rollout of the
// config that has it. So it reaches no more than maxUnavailable nodes at a time.
func (p *planner) defersEviction(n *cluster.Node) bool {
	config := p.Machines[n].Config
	return slices.ContainsFunc(n.Pool.Spec.Taints, func(t v1alpha1.Taint) bool { return t.Effect == "NoExecute" }) &&
		(config == nil || n.Applied.Revision != config.Applied.Revision)
}

func (p *planner) sync() bool {
	versions := map[string]bool{}
	p.controlPlane(func(n *cluster.Node) bool {
		if n.Phase >= record.Configured && !n.Lost {
			versions[n.Applied.ControlPlaneVersion] = true
		}
		return false
	})
	// Half-way through an upgrade, kube-proxy could get ahead of an API server.
	if !p.SyncDue || len(versions) != 1 {
		return false
	}
	// Without all the objects, those that are left out would be deleted.
	if p.ObjectsWait != "" {
		p.Waiting = p.ObjectsWait
		return false
	}
	d := p.decision(task.Sync, 5*time.Minute)
	d.Step.Synced, _ = p.synced()
	d.Task.Objects, d.Task.NoPrune, d.Task.FlannelMTU = p.Objects, p.paused, p.FlannelMTU
	// The manifests must not come from a control plane that has drifted, nor from one
	// that is to go and gets no more updates.
	for i, member := range d.Task.ControlPlanes {
		if n := p.nodes[member.Name]; !n.Doomed {
			d.Task.ControlPlanes[i].State.Revision = n.Applied.Revision
		}
	}
	if !p.paused || p.p.Synced.Manifests == "" {
		for _, n := range p.where(p.hasTaintsKept) {
			node := task.Node{Name: n.Name, ControlPlane: n.Pool.ControlPlane, DeferEviction: p.defersEviction(n)}
			for _, t := range n.Pool.Spec.Taints {
				node.Taints = append(node.Taints, task.Taint(t))
			}
			d.Task.Nodes = append(d.Task.Nodes, node)
		}
	}
	// Other content than what failed does not wait for the back-off.
	if last, ok := p.failure(string(task.Sync)); ok && last.Synced != d.Step.Synced {
		p.start(d)
		return true
	}
	return p.try(d)
}

// round checks the joined nodes: before a rollout, after it, and at intervals.
func (p *planner) round() bool {
	h := &p.p.Health
	nodes := p.where(func(n *cluster.Node) bool { return n.Phase >= record.Joined && !n.Lost && !n.Leaving })
	revisions, work := map[string]bool{}, false
	for _, n := range nodes {
		if config := p.Machines[n].Config; config != nil {
			revisions[config.Applied.Revision] = true
		}
		work = work || n.Doomed || p.outdated(n)
	}
	key := digest.Hash(8, append(slices.Sorted(maps.Keys(revisions)), strconv.FormatBool(work))...)
	interval := p.c.CheckInterval
	if len(h.Unhealthy) > 0 || h.ClusterCode != 0 {
		interval = min(interval, recheck)
	}
	slices.SortFunc(nodes, func(a, b *cluster.Node) int { return cmp.Compare(a.Name, b.Name) })
	switch {
	case h.StateDigest == key && h.Cursor != "":
		nodes = slices.DeleteFunc(nodes, func(n *cluster.Node) bool { return n.Name <= h.Cursor })
	case h.StateDigest == key && !record.Elapsed(h.At, p.now, interval):
		return false
	}
	if len(nodes) == 0 {
		h.Cursor = ""
		return false
	}
	d := p.checkStep(nodes[:min(len(nodes), task.MaxNodes)])
	d.Step.StateDigest, d.Step.More = key, len(nodes) > task.MaxNodes
	p.start(d)
	return true
}
