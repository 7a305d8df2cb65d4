package cluster

import (
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
)

// A limit bounds how many nodes some pools can have at once.
type limit struct {
	// name is for the record.
	name  string
	path  *field.Path
	room  int
	pools func(*Pool) bool

	// holder is the subject of "has room for", and remedy the way to more room.
	holder, remedy string

	// free is what the nodes that exist, or are leaving, leave of the room.
	free int
}

func (c *Cluster) limits() []*limit {
	var out []*limit
	for i, pods := range c.PodCIDRs {
		out = append(out, &limit{
			name: "pods " + pods.String(), path: SpecPath("kubernetes", "podCIDRs"), room: 1 << (podBounds[i][1] + 1 - pods.Bits()),
			pools: func(*Pool) bool { return true }, holder: pods.String(), remedy: "use fewer nodes, or for a new cluster a larger range",
		})
	}
	for _, s := range c.Sites {
		if s.MaxServers > 0 {
			out = append(out, &limit{
				name: "servers " + s.Name, path: s.Path, room: s.MaxServers,
				pools: func(p *Pool) bool { return p.Site == s }, holder: "its network", remedy: "move some to another site",
			})
		}
		if s.NodeRange.IsValid() && !s.Dedicated {
			out = append(out, &limit{
				name: "addresses " + s.Name, path: s.Path.Child("network", "cidr"), room: s.addressCount(),
				pools:  func(p *Pool) bool { return p.Site == s && (!s.CloudAssignsAddresses || p.ControlPlane) },
				holder: fmt.Sprintf("its range for nodes (%s)", s.NodeRange), remedy: "use fewer nodes, or a site with a larger range",
			})
		}
	}
	return out
}

// checkLimits refuses pools that do not fit, together with the one node more that a
// replacement takes. A cluster that is full already is only warned.
func (p *planner) checkLimits() {
	c, wasFull := p.c, p.c.Record.Full
	c.Record.Full = nil
	if c.oversized {
		return
	}
	for _, l := range c.limits() {
		wanted, running, replaced := 0, 0, false
		for _, pool := range c.Pools {
			if l.pools(pool) {
				wanted, replaced = wanted+pool.Count, replaced || (pool.Count > 0 && !pool.Site.Dedicated)
			}
		}
		l.free = l.room
		for _, n := range c.Nodes {
			if l.pools(n.Pool) {
				l.free--
				if n.Seen && n.Phase < record.Gone {
					running++
				}
			}
		}
		switch {
		case wanted > l.room:
			p.add(field.Forbidden(l.path, fmt.Sprintf("%s has room for %d nodes, not %d; %s", l.holder, l.room, wanted, l.remedy)))
		case wanted < l.room || !replaced:
		case running >= wanted || slices.Contains(wasFull, l.name):
			c.Record.Full = append(c.Record.Full, l.name)
			c.Warn("%s: %s has room for no more than its %d nodes, so a node can be replaced only by force; %s", l.path, l.holder, l.room, l.remedy)
		default:
			p.add(field.Forbidden(l.path, fmt.Sprintf("%s has room for %d nodes, and one must stay free because a replacement joins before the old node goes; %s", l.holder, l.room, l.remedy)))
		}
		p.limits = append(p.limits, l)
	}

	// Nodes that are waiting to go count too. One more is allowed while nodes can go,
	// or a cluster at its limit could replace none.
	all := &limit{pools: func(*Pool) bool { return true }, free: c.maxNodes - len(c.Nodes)}
	if !c.Spec.Rollout.Paused {
		all.free++
	}
	p.limits = append(p.limits, all)
}

// reserve takes room for up to so many new nodes of a pool. The others wait until nodes have gone.
func (p *planner) reserve(pool *Pool, nodes int) int {
	for _, l := range p.limits {
		if l.pools(pool) {
			nodes = max(0, min(nodes, l.free))
		}
	}
	for _, l := range p.limits {
		if l.pools(pool) {
			l.free -= nodes
		}
	}
	return nodes
}
