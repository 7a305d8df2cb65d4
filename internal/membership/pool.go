package membership

import (
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
)

// ZonesInUse lists the zones of a pool's spec and of its nodes, sorted.
func (p Plan) ZonesInUse(pool *cluster.Pool) []string {
	zones := sets.New(pool.Spec.Zones...)
	for _, n := range p.InPool(pool) {
		zones.Insert(n.Shape.Zone)
	}
	return sets.List(zones)
}

// HasUserData reports whether a config may be in the user data of one of the pool's servers.
func (p Plan) HasUserData(pool *cluster.Pool) bool {
	return pool.Shape.Delivery == v1alpha1.UserData || p.InPool(pool).Any(func(n *Node) bool {
		deliveryUnknown := n.Stored.Rebuilt && !pool.ControlPlane
		return n.Shape.Delivery == v1alpha1.UserData || deliveryUnknown
	})
}

// FirewallRules lists a pool's rules: those of the spec, and those that its present nodes still need.
func (p Plan) FirewallRules(pool *cluster.Pool) []cluster.Rule {
	nodes := p.InPool(pool)
	return p.Cluster.FirewallRules(pool, cluster.PortsInUse{
		TalosAPI: nodes.Any(func(n *Node) bool { return n.Shape.Delivery == v1alpha1.Push && !n.HasConfig() }),
		KubeSpan: p.Nodes.Any(func(n *Node) bool { return n.Applied.KubeSpan }),
		NTS: pool.Site.Dedicated && nodes.Any(func(n *Node) bool {
			running, _ := cluster.ParseVersion(n.Applied.Talos)
			return cluster.UsesNTS(running)
		}),
	})
}

// PoolsWithoutRoom lists the pools that wait for other nodes to go before they can have their count.
func (p Plan) PoolsWithoutRoom() []string {
	var names []string
	for _, pool := range p.Cluster.Pools {
		if !pool.Site.Dedicated && len(p.InPool(pool)) < (target{pool, p.Groups(pool)}).toFill() {
			names = append(names, pool.Name)
		}
	}
	return names
}
