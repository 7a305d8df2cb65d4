package membership

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/state"
)

// readRetirements reads spec.rollout.retire, and warns of the names that match no node.
func (p *planner) readRetirements(nodes []*state.Node) {
	path := cluster.SpecPath("rollout", "retire")
	p.retired = map[string]bool{}
	for i, r := range p.cluster.Spec.Rollout.Retire {
		name := strings.TrimSpace(r.Node)
		if _, duplicate := p.retired[name]; duplicate || name == "" {
			p.found.Refuse(field.Invalid(path.Index(i).Child("node"), r.Node, "use a name from status.nodes, once"))
		}
		p.retired[name] = r.Force
	}
	if len(p.retired) > v1alpha1.MaxNodes {
		p.found.Refuse(cluster.TooMany(path, len(p.retired), v1alpha1.MaxNodes, "nodes"))
		clear(p.retired)
	}
	unknown := sets.KeySet(p.retired)
	if len(unknown) == 0 {
		return
	}
	for _, n := range nodes {
		unknown.Delete(n.Name)
	}
	for _, pool := range p.cluster.Pools {
		for i := range pool.Spec.Servers {
			unknown.Delete(p.cluster.ServerName(pool, &pool.Spec.Servers[i]))
		}
	}
	if adoption := p.cluster.Adoption; adoption != nil {
		for _, n := range adoption.Nodes {
			unknown.Delete(n.Name)
		}
	}
	for _, name := range sets.List(unknown) {
		p.found.Warn("spec.rollout.retire lists %q, which is no node of this cluster; correct the name, or remove the entry if the node has gone", name)
	}
}

// checkReboots warns of the entries of spec.rollout.reboot that match nothing. Refusing them would refuse the spec once a rebooted node has gone.
func (p *planner) checkReboots(nodes []*state.Node) {
	for _, r := range p.cluster.Reboots {
		isPool := slices.ContainsFunc(p.cluster.Pools, func(pool *cluster.Pool) bool { return pool.Name == r.Pool })
		if !isPool && !slices.ContainsFunc(nodes, func(n *state.Node) bool { return n.Name == r.Node }) {
			p.found.Warn("spec.rollout.reboot lists %q, which is no node or pool of this cluster; correct the name, or remove the entry", r.Node+r.Pool)
		}
	}
}
