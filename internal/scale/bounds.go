package scale

import (
	"cmp"
	"maps"
	"slices"

	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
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

// lowerBounds shares out the nodes that the pool can spare: those in dropped zones first, and then those of the largest.
// A paused cluster can spare none, or the autoscaler would drain nodes that must stay.
func lowerBounds(pool *cluster.Pool, groups record.Groups, paused bool) map[string]int {
	bounds := replicasOf(groups)
	if paused {
		return bounds
	}
	zones, spare := slices.Sorted(maps.Keys(groups)), groups.Replicas()-pool.Autoscaling.Min
	for _, zone := range zones {
		if spare > 0 && !slices.Contains(pool.Spec.Zones, zone) {
			given := min(spare, bounds[zone])
			bounds[zone], spare = bounds[zone]-given, spare-given
		}
	}
	slices.Reverse(zones)
	for range spare {
		bounds[slices.MaxFunc(zones, func(a, b string) int { return cmp.Compare(bounds[a], bounds[b]) })]--
	}
	return bounds
}

func replicasOf(groups record.Groups) map[string]int {
	replicas := make(map[string]int, len(groups))
	for zone, g := range groups {
		replicas[zone] = g.Replicas
	}
	return replicas
}
