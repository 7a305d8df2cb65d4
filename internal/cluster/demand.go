package cluster

import (
	"maps"
	"slices"

	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
)

// recordDemand makes the pools that an edit shrinks wait for those that the same edit grows.
func (c *Cluster) recordDemand() {
	demand, joined, surplus := map[string]record.Demand{}, map[string]int{}, map[string]bool{}
	for _, p := range c.Pools {
		demand[p.Name] = record.Demand{Count: p.Count, Missing: p.Count}
	}
	for _, n := range c.Nodes {
		name, d := n.Pool.Name, demand[n.Pool.Name]
		switch {
		case n.Phase < record.Joined:
			continue
		case !n.Doomed:
			d.Missing = max(0, d.Missing-1)
		case n.Pool.Site.Dedicated && !n.Described():
			d.Unlisted++
		}
		joined[name]++
		demand[name], surplus[name] = d, surplus[name] || n.Doomed
	}

	before, shrunk := c.Record.Progress.Demand, map[string]bool{}
	var grown []string
	for _, name := range slices.Sorted(maps.Keys(demand)) {
		was, known := before[name]
		if !known {
			was.Count = joined[name]
		}
		shrunk[name] = demand[name].Count < was.Count || demand[name].Unlisted > was.Unlisted
		if demand[name].Missing > was.Missing {
			grown = append(grown, name)
		}
	}

	for name, d := range demand {
		if !surplus[name] {
			continue
		}
		d.Awaits = slices.Clone(before[name].Awaits)
		// An edit that corrects the successor, by renaming it for example, hands the wait on.
		if shrunk[name] || slices.ContainsFunc(d.Awaits, func(other string) bool { return demand[other].Count < before[other].Count }) {
			d.Awaits = slices.Compact(slices.Sorted(slices.Values(append(d.Awaits, grown...))))
		}
		d.Awaits = slices.DeleteFunc(d.Awaits, func(other string) bool { return demand[other].Missing == 0 })
		demand[name] = d
	}
	c.Record.Progress.Demand = demand
}

// Successor names a pool whose new nodes must join before a node of this pool may go, if any.
func (c *Cluster) Successor(p *Pool) string {
	for _, name := range c.Record.Progress.Demand[p.Name].Awaits {
		// Where a new node needs the room or the very server of an old one, they change places one by one.
		if len(c.Departed) > 0 || slices.ContainsFunc(c.Nodes, func(n *Node) bool { return n.Pool.Name == name && n.Phase < record.Joined && !n.Doomed }) {
			return name
		}
	}
	return ""
}

// Unplanned lists the pools that wait for other nodes to go before they can have their count.
func (c *Cluster) Unplanned() []string {
	var names []string
	for _, p := range c.Pools {
		if !p.Site.Dedicated && len(p.Nodes) < p.Count {
			names = append(names, p.Name)
		}
	}
	return names
}
