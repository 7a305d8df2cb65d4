package membership

import (
	"cmp"
	"maps"
	"slices"

	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
)

// A group is a record.Group while it is being sized.
type group struct {
	record.Group

	zone string

	// inSpec is false for a zone that the pool no longer lists.
	inSpec bool

	// nodes lacks those that the autoscaler has chosen.
	nodes Nodes

	hasFreshMark bool
}

// sizeGroups takes in what the autoscaler has written for a pool whose nodes have their own intents.
func (p *planner) sizeGroups(pool *cluster.Pool, nodes Nodes) record.Groups {
	groups := p.groupsOf(pool, nodes)
	isNew := len(p.previous.Groups[pool.Name]) == 0
	for _, g := range groups {
		if p.observed.Autoscaler == nil {
			continue
		}
		if set, ok := p.observed.Autoscaler.MachineSet(pool, g.zone); ok {
			isNew = false
			set.Replicas = min(max(set.Replicas, 0), max(pool.Count, g.Size))
			g.read(set, p.now)
		}
		p.removeMarked(g)
	}
	for _, g := range groups {
		g.endWait(p.now)
	}
	coverNodesInService(groups)

	least := fewestNodes(pool, p.previous.Demand)
	switch {
	case p.observed.AtMaximum:
		least = pool.Count
	case isNew && !p.observed.AsFound:
		least = max(least, p.startingSize(pool))
	}
	keepWithin(groups, least, pool.Count)

	sized := make(record.Groups, len(groups))
	for _, g := range groups {
		if g.inSpec || g.Size+len(g.nodes) > 0 {
			sized[g.zone] = g.Group
		}
	}
	return sized
}

// groupsOf has a group for each zone of the spec, of the record and of the nodes, by name.
// One that the record lacks starts with the nodes that it has, so that nothing missing ever means fewer.
func (p *planner) groupsOf(pool *cluster.Pool, nodes Nodes) []*group {
	recorded, byZone := p.previous.Groups[pool.Name], map[string]*group{}
	in := func(zone string) *group {
		if byZone[zone] == nil {
			byZone[zone] = &group{Group: recorded[zone], zone: zone, inSpec: slices.Contains(pool.Spec.Zones, zone)}
		}
		return byZone[zone]
	}
	for _, zone := range slices.AppendSeq(slices.Clone(pool.Spec.Zones), maps.Keys(recorded)) {
		in(zone)
	}
	for _, n := range nodes {
		if !n.IsUnneeded() {
			g := in(n.Shape.Zone)
			g.nodes = append(g.nodes, n)
		}
	}
	groups := slices.SortedFunc(maps.Values(byZone), func(a, b *group) int { return cmp.Compare(a.zone, b.zone) })
	for _, g := range groups {
		if _, known := recorded[g.zone]; !known {
			replacements := min(g.count(isAwaitingReplacement), g.count(func(n *Node) bool { return n.Intent.Action == Keep && !n.HasJoined() }))
			g.grow(g.count(func(n *Node) bool { return n.Intent.Reason != RemovalUnderWay }) - replacements)
		}
	}
	return groups
}

func isAwaitingReplacement(n *Node) bool { return n.Intent.Action == Replace }

func (g *group) count(match func(*Node) bool) int { return g.nodes.Count(match) }

func (g *group) grow(by int) { g.Size, g.Replicas = g.Size+by, g.Replicas+by }

func (g *group) shrink() {
	g.Size--
	g.Replicas = min(g.Replicas, g.Size)
}

// coverNodesInService gives a place to each node that nobody has chosen to go, such as a replacement whose old node is to
// stay after all. The replacement of a node in a dropped zone gets none until that node leaves, and then takes over its place.
func coverNodesInService(groups []*group) {
	var vacated []*group
	replaced := 0
	for _, g := range groups {
		if g.inSpec {
			continue
		}
		held := min(g.Size, g.count(func(n *Node) bool { return !n.IsToBeRemoved() && !n.Removal.Started }))
		replaced += max(0, held-g.count(func(n *Node) bool { return n.Intent.Action == Keep }))
		vacated = append(vacated, slices.Repeat([]*group{g}, g.Size-held)...)
	}
	for _, g := range groups {
		// A server that the record does not list shows that the record, and perhaps the MachineSet, are stale.
		inService := g.count(func(n *Node) bool { return n.Intent.Action == Keep && (n.HasJoined() || !n.InClusterRecord) })
		for range inService - g.Size {
			switch {
			case g.inSpec && len(vacated) > 0:
				g.grow(1)
				vacated[0].shrink()
				vacated = vacated[1:]
			case g.inSpec && replaced > 0:
				replaced--
			default:
				g.grow(1)
			}
		}
	}
}

// keepWithin adds places to the smallest zones, or takes away those that are missed least.
func keepWithin(groups []*group, least, most int) {
	size := 0
	for _, g := range groups {
		size += g.Size
	}
	inSpec := slices.DeleteFunc(slices.Clone(groups), func(g *group) bool { return !g.inSpec })
	for ; size < least && len(inSpec) > 0; size++ {
		slices.MinFunc(inSpec, func(a, b *group) int { return cmp.Compare(a.Size, b.Size) }).grow(1)
	}
	if size <= most {
		return
	}
	working := make(map[*group]int, len(groups))
	for _, g := range groups {
		working[g] = g.count(func(n *Node) bool { return n.HasJoined() && !n.FailedCheck && !n.IsToBeRemoved() })
	}
	for ; size > most; size-- {
		slices.MinFunc(groups, func(a, b *group) int {
			return cmp.Or(
				trueFirst(a.Size > 0, b.Size > 0),
				trueFirst(a.Size > len(a.nodes), b.Size > len(b.nodes)),
				trueFirst(a.Size > working[a], b.Size > working[b]),
				trueFirst(!a.inSpec, !b.inSpec),
				cmp.Compare(b.Size, a.Size))
		}).shrink()
	}
}
