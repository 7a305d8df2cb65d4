package membership

import (
	"cmp"
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/state"
)

// planCloudPool decides which of a pool's nodes go, and adds those that it lacks.
func (p *planner) planCloudPool(pool *cluster.Pool, nodes, removed Nodes) {
	if p.cluster.IsUndoingAdoption() {
		p.removeAll(nodes)
		return
	}
	for _, n := range nodes {
		n.Intent = p.ownIntent(n, nodes)
	}
	want := target{Pool: pool}
	if pool.Autoscaling != nil {
		want.groups = p.sizeGroups(pool, nodes)
		p.groups[pool.Name] = want.groups
	}
	scaleDown(want, nodes)
	releaseReplaced(want, nodes)

	var staying, inService Nodes
	outgoing, unneeded := 0, 0
	for _, n := range nodes {
		removedAtOnce := p.accept(n)
		// A node that is missing or unhealthy keeps its place until it has been removed, because the step may find that it must stay.
		keepsPlace := n.ServerMissing() || n.Intent.Reason == Unhealthy
		switch isOutgoing := n.IsBeingReplaced() || (n.IsToBeRemoved() && !keepsPlace); {
		case n.IsUnneeded():
			unneeded++
		case !isOutgoing:
			staying, inService = append(staying, n), append(inService, n)
		case !removedAtOnce && !n.Intent.Force:
			if outgoing++; !n.IsToBeRemoved() {
				inService = append(inService, n)
			}
		}
	}
	// A replacement comes before the node that it replaces goes, for up to maxUnavailable nodes at a time.
	// The nodes that the autoscaler has chosen hold up new ones only at the pool's maximum.
	mostAtOnce := min(want.toFill(), pool.Count-unneeded) + pool.MaxUnavailable
	missing := min(want.toFill()-len(staying), mostAtOnce-len(staying)-outgoing)
	if p.cluster.Spec.Rollout.Paused {
		missing = min(want.toFill()+unneeded, pool.Count) - len(nodes)
	}
	if isValid := !p.cluster.Oversized && len(pool.Spec.Zones) > 0 && pool.Site.Name != ""; isValid {
		p.addNodes(want, p.reserve(pool, missing), inService, staying, slices.Concat(nodes, removed))
	}
}

// removeAll leaves the cluster to the old nodes of an adoption.
func (p *planner) removeAll(nodes Nodes) {
	for _, n := range nodes {
		n.Intent = Intent{Action: Remove, Reason: ScaledDown, Force: p.retired[n.Name] || n.Presence == state.Recreated}
		p.accept(n)
	}
}

// ownIntent is what follows from the node itself, before the pool's count is considered.
func (p *planner) ownIntent(n *Node, pool Nodes) Intent {
	force, retired := p.retired[n.Name]
	// The old server of a recreated node is known to be gone, and the new one would never be seen dead.
	intent := Intent{Force: force || n.Presence == state.Recreated}
	switch {
	case n.Removal.Unneeded:
		intent.Action, intent.Reason = Remove, Unneeded
		return intent
	case retired:
		intent.Reason = Retired
	case needsNewServer(n):
		intent.Reason = ShapeChanged
	case n.ServerMissing():
		intent.Reason = ServerMissing
	case p.replacementDue[n.Name]:
		intent.Reason = CreationFailed
	case mustFinishRemoval(n):
		intent.Reason = RemovalUnderWay
	case n.Pool.RepairAfter > 0 && n.FailedCheck && p.previous.Repairs[n.Name].Replace:
		return Intent{Action: Remove, Reason: Unhealthy}
	default:
		return intent
	}

	// The last control plane can only hand over to another, even by force.
	isLastControlPlane := n.IsControlPlane() && !pool.Any(func(other *Node) bool { return other != n && other.HasConfig() })
	forced := intent.Force && !isLastControlPlane
	inService := n.HasJoined() && !n.ServerMissing() && !mustFinishRemoval(n)
	if intent.Action = Remove; inService && !forced {
		intent.Action = Replace
	}
	return intent
}

// needsNewServer reports whether a node differs from its pool, and may be replaced for that without being asked.
func needsNewServer(n *Node) bool {
	// A node that has no server yet is not worth keeping in a zone that was taken away.
	mayReplace := n.Pool.InSpec() && (n.Pool.AutoReplace || n.NotCreated())
	shapeIsKnown := !n.ServerMissing() && !n.Stored.Rebuilt
	return mayReplace && shapeIsKnown && n.Pool.IsOutdated(n.Shape)
}

// scaleDown removes the nodes beyond the pool's size. It picks those that are missed least,
// and keeps the zones even.
func scaleDown(want target, nodes Nodes) {
	kept := nodes.Filter(func(n *Node) bool { return n.Intent.Action == Keep })
	perZone := countZones(kept)
	inDroppedZone := func(n *Node) bool { return !slices.Contains(want.Spec.Zones, n.Shape.Zone) }
	for want.hasSurplus(perZone) {
		next := slices.MinFunc(kept, func(a, b *Node) int {
			return cmp.Or(
				trueFirst(want.isOverfull(a.Shape.Zone, perZone), want.isOverfull(b.Shape.Zone, perZone)),
				trueFirst(!a.HasJoined(), !b.HasJoined()),
				trueFirst(a.FailedCheck, b.FailedCheck),
				trueFirst(inDroppedZone(a), inDroppedZone(b)),
				cmp.Compare(perZone[b.Shape.Zone], perZone[a.Shape.Zone]),
				cmp.Compare(b.Number, a.Number))
		})
		next.Intent.Action, next.Intent.Reason = Remove, ScaledDown
		perZone[next.Shape.Zone]--
		kept = slices.DeleteFunc(kept, func(n *Node) bool { return n == next })
	}
}

// releaseReplaced removes as many of the nodes that are being replaced as the pool has joined nodes to spare.
func releaseReplaced(want target, nodes Nodes) {
	replaced := nodes.Filter(isAwaitingReplacement)
	if len(replaced) == 0 {
		return
	}
	slices.SortStableFunc(replaced, func(a, b *Node) int {
		return cmp.Or(trueFirst(a.IsRetired(), b.IsRetired()), trueFirst(a.Removal.Started, b.Removal.Started), trueFirst(a.FailedCheck, b.FailedCheck))
	})
	joined := nodes.Filter(func(n *Node) bool { return n.HasJoined() && !n.IsToBeRemoved() })
	perZone := countZones(joined)
	for range min(len(replaced), len(joined)-want.toKeep()) {
		// In an autoscaled pool, the node goes whose zone has its replacement, or can have none.
		i := slices.IndexFunc(replaced, func(n *Node) bool { return want.isOverfull(n.Shape.Zone, perZone) })
		if i < 0 {
			i = max(0, slices.IndexFunc(replaced, func(n *Node) bool { return want.Autoscaling != nil && !slices.Contains(want.Spec.Zones, n.Shape.Zone) }))
		}
		replaced[i].Intent.Action = Remove
		perZone[replaced[i].Shape.Zone]--
		replaced = slices.Delete(replaced, i, i+1)
	}
}

// addNodes gives each new node the next number, the lowest free slot and a zone.
func (p *planner) addNodes(want target, count int, inService, staying, others Nodes) {
	if count == 0 {
		return
	}
	pool, inServicePerZone, stayingPerZone := want.Pool, countZones(inService), countZones(staying)
	usedSlots := sets.New[int]()
	for _, n := range others {
		if n.Pool == pool {
			usedSlots.Insert(n.Slot)
		}
	}
	number, slot := p.lastNumber[pool.Name], 0
	for range count {
		number++
		for usedSlots.Has(slot) {
			slot++
		}
		usedSlots.Insert(slot)
		shape := pool.Shape
		shape.Zone = want.nextZone(inServicePerZone, stayingPerZone)
		inServicePerZone[shape.Zone]++
		stayingPerZone[shape.Zone]++
		p.added = append(p.added, state.Node{Name: p.cluster.NodeName(pool.Name, number), Pool: pool, Number: number, Slot: slot, Shape: shape, Presence: state.NotCreated})
	}
}

func countZones(nodes Nodes) map[string]int {
	counts := map[string]int{}
	for _, n := range nodes {
		counts[n.Shape.Zone]++
	}
	return counts
}

// trueFirst orders booleans.
func trueFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return -1
	}
	return 1
}
