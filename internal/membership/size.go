package membership

import (
	"cmp"
	"slices"

	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
)

// Groups has the size of each zone of an autoscaled pool. It is nil for any other pool.
func (p Plan) Groups(pool *cluster.Pool) record.Groups { return p.Record.Progress.Groups[pool.Name] }

// Size is how many nodes a pool is to have now: its count, or what the autoscaler has made of it.
func (p Plan) Size(pool *cluster.Pool) int { return target{pool, p.Groups(pool)}.toKeep() }

// A target says how many nodes a cloud pool is to have, and where.
type target struct {
	*cluster.Pool

	// groups is nil for a pool of a fixed size, whose nodes are only spread evenly.
	groups record.Groups
}

func (t target) toKeep() int {
	if t.Autoscaling == nil {
		return t.Count
	}
	return t.groups.Size()
}

// toFill is lower than toKeep while a place is known to go, but not which one.
func (t target) toFill() int {
	if t.Autoscaling == nil {
		return t.Count
	}
	return t.groups.Replicas()
}

// isOverfull reports whether a zone has more nodes than its group has places.
func (t target) isOverfull(zone string, nodes map[string]int) bool {
	return t.Autoscaling != nil && nodes[zone] > t.groups[zone].Size
}

// hasSurplus reports whether one of the nodes that are kept must go. kept counts them by zone.
func (t target) hasSurplus(kept map[string]int) bool {
	total, beyondPlaces, placesToMove := 0, 0, 0
	for zone, nodes := range kept {
		total, beyondPlaces = total+nodes, beyondPlaces+max(0, nodes-t.groups[zone].Size)
	}
	if t.Autoscaling == nil {
		return total > t.Count
	}
	for zone, g := range t.groups {
		if !slices.Contains(t.Spec.Zones, zone) {
			placesToMove += max(0, g.Size-kept[zone])
		}
	}
	return beyondPlaces > placesToMove
}

// nextZone is where a new node goes: to an empty place, or else beside a node that it replaces, or else to the
// zone with the fewest. inService counts the nodes that hold a place, and staying those that are not being replaced.
func (t target) nextZone(inService, staying map[string]int) string {
	lacks := func(zone string, nodes map[string]int) int { return max(0, t.groups[zone].Replicas-nodes[zone]) }
	return slices.MinFunc(t.Spec.Zones, func(a, b string) int {
		return cmp.Or(cmp.Compare(lacks(b, inService), lacks(a, inService)), cmp.Compare(lacks(b, staying), lacks(a, staying)), cmp.Compare(staying[a], staying[b]))
	})
}
