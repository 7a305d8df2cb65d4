package membership

import (
	"slices"

	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
)

// New nodes come before old ones go, also where the new ones are an autoscaled pool's.

// FewestNodes is the size below which the autoscaler may not take a pool.
func (p Plan) FewestNodes(pool *cluster.Pool) int { return fewestNodes(pool, p.Record.Progress.Demand) }

// fewestNodes is the pool's min. While another pool waits for its new nodes, it is the size that it has started
// with: the autoscaler would give up those that are sold out, and the old nodes would go with none in their place.
func fewestNodes(pool *cluster.Pool, demand map[string]record.Demand) int {
	for _, other := range demand {
		if slices.Contains(other.Awaits, pool.Name) {
			return max(pool.Autoscaling.Min, min(handoverSize(pool), demand[pool.Name].Count))
		}
	}
	return pool.Autoscaling.Min
}

// handoverSize is what an autoscaled pool starts with if it takes over from all the workers that there are.
func handoverSize(pool *cluster.Pool) int {
	if pool.Spec.Count != nil {
		return pool.Autoscaling.Start
	}
	return min(max(pool.Autoscaling.Start, 1), pool.Count)
}

// startingSize keeps the last worker from going before a new pool has shown that it can have a node.
func (p *planner) startingSize(pool *cluster.Pool) int {
	workers := p.existing.Nodes.Filter(func(n *Node) bool { return !n.IsControlPlane() && n.HasJoined() })
	someStay := workers.Any(func(n *Node) bool { return n.Pool.Count > 0 })
	someCome := slices.ContainsFunc(p.cluster.Pools, func(other *cluster.Pool) bool {
		return !other.ControlPlane && other.Count > 0 && (other.Autoscaling == nil || other.Autoscaling.Start > 0)
	})
	if len(workers) == 0 || someStay || someCome {
		return pool.Autoscaling.Start
	}
	return handoverSize(pool)
}
