package membership

import (
	"strconv"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/functiontaloscluster/function-talos-cluster/internal/state"
)

func (p *planner) planDedicatedPool(nodes Nodes) {
	for _, n := range nodes {
		switch force, retired := p.retired[n.Name]; {
		case retired:
			n.Intent = Intent{Action: Remove, Reason: Retired, Force: force}
		case mustFinishRemoval(n):
			n.Intent = Intent{Action: Remove, Reason: RemovalUnderWay}
		case !n.InSpec():
			n.Intent = Intent{Action: Remove, Reason: ScaledDown}
		}
		p.accept(n)
	}
}

// addListedServers plans the dedicated servers that are no node yet. One that has moved
// to another pool first leaves the old one.
func (p *planner) addListedServers(existing Plan) {
	numbers, names := sets.New[int64](), sets.New[string]()
	for _, n := range existing.State.Nodes {
		if n.Presence == state.Preexisting {
			numbers.Insert(n.Number)
			names.Insert(n.Name)
		}
	}
	for _, pool := range p.cluster.Pools {
		if !pool.Site.Dedicated || p.cluster.Oversized {
			continue
		}
		for i := range pool.Spec.Servers {
			server := &pool.Spec.Servers[i]
			if numbers.Has(server.Number) {
				continue
			}
			name := p.cluster.ServerName(pool, server)
			if _, retired := p.retired[name]; retired || names.Has(name) || p.reserve(pool, 1) == 0 {
				continue
			}
			p.added = append(p.added, state.Node{
				Name: name, Pool: pool, Number: server.Number, ServerID: strconv.FormatInt(server.Number, 10), Shape: pool.Shape,
				Server: server, Path: pool.Path.Child("servers").Index(i), Presence: state.Preexisting,
			})
		}
	}
}
