package membership

import (
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
	"github.com/functiontaloscluster/function-talos-cluster/internal/state"
)

// demand says what the spec asks of each pool. It makes the pools that an edit shrinks wait
// for those that the same edit grows.
func demand(plan Plan) map[string]record.Demand {
	now, joined, hasSurplus := countDemand(plan)
	before, shrunk := plan.Previous.Progress.Demand, map[string]bool{}
	var grown []string
	for _, name := range slices.Sorted(maps.Keys(now)) {
		was, known := before[name]
		if !known {
			was.Count = joined[name]
		}
		shrunk[name] = now[name].Count < was.Count || now[name].Unlisted > was.Unlisted
		if now[name].Missing > was.Missing {
			grown = append(grown, name)
		}
	}

	for name, d := range now {
		if !hasSurplus[name] {
			continue
		}
		d.Awaits = slices.Clone(before[name].Awaits)
		// An edit that corrects the awaited pool, by renaming it for example, hands the wait on.
		awaitedShrunk := slices.ContainsFunc(d.Awaits, func(other string) bool { return now[other].Count < before[other].Count })
		if shrunk[name] || awaitedShrunk {
			d.Awaits = sets.List(sets.New(append(d.Awaits, grown...)...))
		}
		d.Awaits = slices.DeleteFunc(d.Awaits, func(other string) bool { return now[other].Missing == 0 })
		now[name] = d
	}
	return now
}

// countDemand returns, by pool: the demand without Awaits, the number of joined nodes, and whether one of those is to go.
func countDemand(plan Plan) (pools map[string]record.Demand, joined map[string]int, hasSurplus map[string]bool) {
	pools, joined, hasSurplus = map[string]record.Demand{}, map[string]int{}, map[string]bool{}
	for _, p := range plan.Cluster.Pools {
		pools[p.Name] = record.Demand{Count: plan.Size(p), Missing: plan.Size(p)}
	}
	for _, n := range plan.Nodes {
		name, d := n.Pool.Name, pools[n.Pool.Name]
		switch {
		case !n.HasJoined():
			continue
		case !n.IsToBeRemoved():
			d.Missing = max(0, d.Missing-1)
		case n.Presence == state.Preexisting && !n.InSpec():
			d.Unlisted++
		}
		joined[name]++
		pools[name], hasSurplus[name] = d, hasSurplus[name] || n.IsToBeRemoved()
	}
	return pools, joined, hasSurplus
}

// AwaitedPool names a pool whose new nodes must join before a node of this pool may go, if any.
func (p Plan) AwaitedPool(pool *cluster.Pool) string {
	for _, name := range p.Record.Progress.Demand[pool.Name].Awaits {
		// A new node that has failed, or is lost, has a replacement coming.
		joining := p.Nodes.Any(func(n *Node) bool { return n.Pool.Name == name && (!n.HasJoined() || n.ServerMissing()) })
		// Where a new node needs the room or the very server of an old one, they change places one by one.
		if joining || p.IsDeletingNodes() {
			return name
		}
	}
	return ""
}
