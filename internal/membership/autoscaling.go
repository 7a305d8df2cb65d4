package membership

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
	"github.com/functiontaloscluster/function-talos-cluster/internal/state"
)

// markWait is how long one of the two writes of a scale-down waits for the other.
// They follow each other at once, so this only has to outlast the lag of Crossplane's cache.
const markWait = 3 * time.Minute

// An Autoscaler tells what cluster-autoscaler has written.
type Autoscaler interface {
	// MachineSet returns that of a pool in a zone, if it is observed.
	MachineSet(pool *cluster.Pool, zone string) (MachineSet, bool)

	// Mark is empty unless the node's Machine is marked for deletion. An earlier mark sorts first.
	Mark(n *state.Node) string
}

// A MachineSet is one as it is observed. Each change of its replicas raises its generation by one.
type MachineSet struct {
	UID        string
	Generation int64
	Replicas   int
}

// A group is a record.Group while it is being sized.
type group struct {
	record.Group

	zone string

	// inSpec is false for a zone that the pool no longer lists.
	inSpec bool

	// nodes lacks those that the autoscaler has chosen.
	nodes Nodes
}

// sizeGroups takes in what the autoscaler has written for a pool whose nodes have their own intents.
func (p *planner) sizeGroups(pool *cluster.Pool, nodes Nodes) record.Groups {
	groups := p.groupsOf(pool, nodes)
	isNew := len(p.previousGroups[pool.Name]) == 0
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
		g.coverNodesInService(groups)
	}

	least := pool.Autoscaling.Min
	switch {
	case p.observed.AtMaximum:
		least = pool.Count
	case isNew && !p.observed.AsFound:
		least = pool.Autoscaling.Start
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
	recorded, byZone := p.previousGroups[pool.Name], map[string]*group{}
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

// read takes the replicas of a MachineSet that is newer than any before. Higher ones count at once, and lower ones wait for a mark.
func (g *group) read(set MachineSet, now time.Time) {
	writes := 1
	if set.UID == g.UID {
		writes = int(set.Generation - g.Generation)
	}
	if writes <= 0 {
		return
	}
	// Writes between two calls may have lowered the replicas and raised them again. Then only the last is sure to be no removal.
	if set.Replicas >= g.Replicas {
		writes--
	}
	if writes > 0 {
		g.Unmatched, g.WaitingSince = g.Unmatched+writes, now.UTC().Truncate(time.Second)
	}
	g.UID, g.Generation, g.Replicas, g.Size = set.UID, set.Generation, set.Replicas, max(g.Size, set.Replicas)
}

// removeMarked lets a node go once both of the autoscaler's writes are seen, in whichever order.
// A mark alone is not enough, because the autoscaler takes it off again if it cannot lower the replicas.
func (p *planner) removeMarked(g *group) {
	if !g.awaitsMark() {
		return
	}
	mark := func(n *Node) string { return p.observed.Autoscaler.Mark(n.Node) }
	marked := g.nodes.Filter(func(n *Node) bool { return mark(n) != "" })
	slices.SortStableFunc(marked, func(a, b *Node) int { return cmp.Compare(mark(a), mark(b)) })
	chosen := min(len(marked), g.Size-g.Replicas)
	g.Size, g.Unmatched = g.Size-chosen, max(0, g.Unmatched-chosen)

	// If the replicas went down and up again unseen, a marked node goes and leaves its place to
	// a new one. But the mark may as well be that of a scale-down whose second write is yet to be seen.
	switch now := p.now.UTC().Truncate(time.Second); {
	case chosen > 0 || len(marked) == 0:
		g.MarkSeen = false
	case !g.MarkSeen:
		g.MarkSeen, g.WaitingSince = true, now
	case record.Elapsed(g.WaitingSince, now, markWait):
		chosen = min(len(marked), g.Unmatched)
	}
	for _, n := range marked[:chosen] {
		n.Intent.Action, n.Intent.Reason = Remove, Unneeded
		p.events = append(p.events, state.ChosenByAutoscaler{Node: n.Name})
	}
	g.nodes = g.nodes.Filter(func(n *Node) bool { return !n.IsUnneeded() })
}

func (g *group) awaitsMark() bool { return g.Size > g.Replicas || g.Unmatched > 0 }

// endWait settles replicas that were lowered with no node chosen, which is how the autoscaler gives up on
// nodes that never came. Those go. Any that has joined stays, and the replicas count it again.
func (g *group) endWait(now time.Time) {
	if g.awaitsMark() && !record.Elapsed(g.WaitingSince, now, markWait) {
		return
	}
	joined := g.count(func(n *Node) bool { return n.HasJoined() && !n.IsToBeRemoved() })
	g.Size = max(g.Replicas, min(g.Size, joined))
	g.Replicas, g.Unmatched, g.WaitingSince, g.MarkSeen = g.Size, 0, time.Time{}, false
}

// coverNodesInService gives a place to each node that nobody has chosen to go, such as a replacement whose
// old node is to stay after all. The replacement of a node in a dropped zone takes over that node's place.
func (g *group) coverNodesInService(all []*group) {
	// A server that the record does not list shows that the record, and perhaps the MachineSet, are stale.
	inService := g.count(func(n *Node) bool { return n.Intent.Action == Keep && (n.HasJoined() || !n.InClusterRecord) })
	for g.Size < inService {
		g.grow(1)
		if i := slices.IndexFunc(all, func(other *group) bool { return other.placesToMove() > 0 }); i >= 0 {
			all[i].shrink()
		}
	}
}

// placesToMove counts the places in a dropped zone whose nodes are replaced in another.
func (g *group) placesToMove() int {
	if g.inSpec {
		return 0
	}
	return max(0, g.Size-g.count(func(n *Node) bool { return n.Intent.Action == Keep }))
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
