package scale

import (
	"cmp"
	"maps"
	"slices"

	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/membership"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
)

// The autoscaler knows only the bounds of each zone. They add up to the pool's, and always
// include what a zone has now, so that adding a zone or an uneven pool costs no node.

// upperBounds shares out the room that the pool has left, to the smallest zones first.
func upperBounds(pool *cluster.Pool, groups record.Groups) map[string]int {
	bounds, zones := replicasOf(groups), slices.Sorted(slices.Values(pool.Spec.Zones))
	for range pool.Count - groups.Replicas() {
		bounds[slices.MinFunc(zones, func(a, b string) int { return cmp.Compare(bounds[a], bounds[b]) })]++
	}
	return bounds
}

// lowerBounds shares out the nodes that the pool can spare above its fewest. First come those that have not joined, so that the
// autoscaler can give up a sold-out one. Then come those in dropped zones, and then those of the largest.
func lowerBounds(pool *cluster.Pool, groups record.Groups, joined map[string]int, fewest int) map[string]int {
	bounds, zones, spare := replicasOf(groups), slices.Sorted(maps.Keys(groups)), max(0, groups.Replicas()-fewest)
	lowerTo := func(zone string, least int) {
		given := min(spare, max(0, bounds[zone]-least))
		bounds[zone], spare = bounds[zone]-given, spare-given
	}
	for _, zone := range zones {
		lowerTo(zone, joined[zone])
	}
	for _, zone := range zones {
		if !slices.Contains(pool.Spec.Zones, zone) {
			lowerTo(zone, 0)
		}
	}
	slices.Reverse(zones)
	for range spare {
		bounds[slices.MaxFunc(zones, func(a, b string) int { return cmp.Compare(bounds[a], bounds[b]) })]--
	}
	return bounds
}

// zoneBounds returns those of each zone of a pool.
func zoneBounds(plan membership.Plan, pool *cluster.Pool) (least, most map[string]int) {
	groups, fewest, joined := plan.Groups(pool), plan.FewestNodes(pool), map[string]int{}
	// A paused cluster can spare no node, or the autoscaler would drain one that must stay.
	if plan.Cluster.Spec.Rollout.Paused {
		fewest = groups.Replicas()
	}
	for _, n := range plan.InPool(pool) {
		if n.HasJoined() && !n.IsToBeRemoved() {
			joined[n.Shape.Zone]++
		}
	}
	return lowerBounds(pool, groups, joined, fewest), upperBounds(pool, groups)
}

func replicasOf(groups record.Groups) map[string]int {
	replicas := make(map[string]int, len(groups))
	for zone, g := range groups {
		replicas[zone] = g.Replicas
	}
	return replicas
}
