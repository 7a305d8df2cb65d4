package membership

import (
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
	"github.com/functiontaloscluster/function-talos-cluster/internal/state"
)

// A limit bounds how many nodes some pools can have at once.
type limit struct {
	// name is for the record.
	name      string
	path      *field.Path
	room      int
	appliesTo func(*cluster.Pool) bool

	// countsAddresses is set for a range. A node keeps its address for as long as it is listed, even without a server.
	countsAddresses bool

	// subject is what "has room for" the nodes in a message, and remedy the way to more room.
	subject, remedy string

	// free is what the nodes that exist, or are being removed, leave of the room.
	free int
}

func everyPool(*cluster.Pool) bool { return true }

func limitsOf(c *cluster.Cluster) []*limit {
	var out []*limit
	for _, pods := range c.PodCIDRs {
		out = append(out, &limit{
			name: "pods " + pods.String(), path: cluster.SpecPath("kubernetes", "podCIDRs"), room: cluster.NodesInPodRange(pods),
			appliesTo: everyPool, subject: pods.String(), remedy: "use fewer nodes, or for a new cluster a larger range",
		})
	}
	for _, s := range c.Sites {
		if s.MaxServers > 0 {
			out = append(out, &limit{
				name: "servers " + s.Name, path: s.Path, room: s.MaxServers,
				appliesTo: func(p *cluster.Pool) bool { return p.Site == s }, subject: "its network", remedy: "move some to another site",
			})
		}
		if s.NodeRange.IsValid() && !s.Dedicated {
			out = append(out, &limit{
				name: "addresses " + s.Name, path: s.Path.Child("network", "cidr"), room: newAllocator(s).free(), countsAddresses: true,
				appliesTo: func(p *cluster.Pool) bool { return p.Site == s && !p.CloudAssignsAddresses() },
				subject:   fmt.Sprintf("its range for nodes (%s)", s.NodeRange), remedy: "use fewer nodes, or a site with a larger range",
			})
		}
	}
	return out
}

// wanted counts the nodes that the spec asks for. needsSpare is true if any of them could ever be replaced.
func (l *limit) wanted(c *cluster.Cluster) (nodes int, needsSpare bool) {
	for _, pool := range c.Pools {
		if l.appliesTo(pool) {
			nodes, needsSpare = nodes+pool.Count, needsSpare || (pool.Count > 0 && !pool.Site.Dedicated)
		}
	}
	return nodes, needsSpare
}

// used counts the nodes that take up room, and those of them that have a server and are not removed.
func (l *limit) used(nodes []*state.Node) (all, running int) {
	for _, n := range nodes {
		if !l.appliesTo(n.Pool) || (n.HasOnlyDisksLeft() && !l.countsAddresses) {
			continue
		}
		if all++; n.RecordObserved && n.Phase < record.Gone {
			running++
		}
	}
	return all, running
}

// checkLimits refuses pools that do not fit, together with the one node more that a
// replacement takes. A cluster that is full already only gets a warning.
func (p *planner) checkLimits(s state.State) {
	if p.cluster.Oversized {
		return
	}
	var full []string
	p.limits = limitsOf(p.cluster)
	for _, l := range p.limits {
		wanted, needsSpare := l.wanted(p.cluster)
		used, running := l.used(s.Nodes)
		l.free = l.room - used
		switch {
		case wanted > l.room:
			p.found.Refuse(field.Forbidden(l.path, fmt.Sprintf("%s has room for %d nodes, not %d; %s", l.subject, l.room, wanted, l.remedy)))
		case wanted < l.room || !needsSpare:
		case running >= wanted || slices.Contains(s.Previous.Full, l.name):
			full = append(full, l.name)
			p.found.Warn("%s: %s has room for no more than its %d nodes, so a node can be replaced only by force; %s", l.path, l.subject, l.room, l.remedy)
		default:
			p.found.Refuse(field.Forbidden(l.path, fmt.Sprintf("%s has room for %d nodes, and one must stay free because a replacement joins before the old node goes; %s", l.subject, l.room, l.remedy)))
		}
	}
	p.events = append(p.events, state.LimitsChecked{Full: full})

	// Nodes that are waiting to go count too. One more is allowed while nodes can go,
	// or a cluster at its limit could replace none.
	maxNodes := &limit{appliesTo: everyPool}
	used, _ := maxNodes.used(s.Nodes)
	maxNodes.free = p.cluster.MaxNodes - used
	if !p.cluster.Spec.Rollout.Paused {
		maxNodes.free++
	}
	p.limits = append(p.limits, maxNodes)
}

// reserve takes room for up to so many new nodes of a pool. The others wait until nodes have gone.
func (p *planner) reserve(pool *cluster.Pool, nodes int) int {
	for _, l := range p.limits {
		if l.appliesTo(pool) {
			nodes = max(0, min(nodes, l.free))
		}
	}
	for _, l := range p.limits {
		if l.appliesTo(pool) {
			l.free -= nodes
		}
	}
	return nodes
}
