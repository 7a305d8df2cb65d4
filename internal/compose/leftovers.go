package compose

import (
	"slices"
	"strings"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
)

// leftovers holds those observed resources that the spec no longer asks for, but
// that cannot go yet. Crossplane deletes the rest.
func (g *gate) leftovers(passed []*offer) []*offer {
	names := g.unclaimed()
	if len(names) == 0 {
		return nil
	}
	nodes, pools, servers := map[string]*cluster.Node{}, map[string]bool{}, map[string]*cluster.Node{}
	for _, n := range slices.Concat(g.c.Nodes, g.c.Departed) {
		// A removed node stays until its removal is observed in the record.
		if !n.Buried {
			nodes[n.Name], servers[n.ServerResource()] = n, n
			pools[n.Pool.Name] = pools[n.Pool.Name] || !n.Described()
		}
	}
	// Whatever anything stands on goes a call later, so things go in the reverse of the order they came in.
	needed := map[string]bool{}
	for _, o := range passed {
		if o.held {
			names = append(names, o.Name)
		}
	}
	for _, name := range names {
		for need := range strings.FieldsSeq(g.objects[name].Annotation(v1alpha1.AnnotationNeeds)) {
			needed[need] = true
		}
	}
	var out []*offer
	for _, name := range names {
		if g.byName[name] != nil {
			continue
		}
		v := g.objects[name]
		o := &offer{Resource: provider.Resource{Name: name, Component: v.Label(v1alpha1.LabelComponent), Ready: isReady(v)}, held: true}
		if o.Node = nodes[v.Label(v1alpha1.LabelNode)]; servers[name] != nil {
			o.Node, o.Component = servers[name], v1alpha1.ComponentServer
		}
		if v.Text("kind") == "Job" && g.ledger.Withdrawn(name) {
			g.objects[name] = v.With(structpb.NewBoolValue(true), "spec", "suspend")
		}
		// What Crossplane has let go of is not taken back, lest a stale look create it anew.
		if g.found[name] && o.Node == nil {
			if g.recovering && !v.Deleting() {
				out = append(out, o)
			}
			continue
		}
		if g.stays(o, v, pools) || g.pauseKeeps(o, v) || needed[name] || g.uninstall(o, v) || g.detach(o, v) {
			out = append(out, o)
		}
	}
	return out
}

// unclaimed lists our observed resources that nothing offers.
func (g *gate) unclaimed() []string {
	var names []string
	for name, v := range g.objects {
		if g.byName[name] != nil || name == pkiResource {
			continue
		}
		if _, _, isServer := g.server(name, v); isServer || g.ours(v) {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

func (g *gate) stays(o *offer, v object.Value, pools map[string]bool) bool {
	switch n := o.Node; {
	case !g.has(pkiResource):
		return true
	case o.Component == v1alpha1.ComponentStep:
		return g.ledger.Keeps(stepOf(o.Name))
	case n != nil:
		return o.Component == v1alpha1.ComponentServer || !n.Described() || n.Lost || slices.Contains(g.c.Departed, n) ||
			// While a value is missing, it cannot be told what the node still needs.
			slices.ContainsFunc(g.offers, func(other *offer) bool { return other.Node == n && other.waitingFor != "" })
	case o.Component == v1alpha1.ComponentAPI:
		return g.frontPending(g.c.Nodes) || g.kubeconfigPending()
	}
	return v.Label(v1alpha1.LabelNode) == "" && pools[v.Label(v1alpha1.LabelPool)]
}

// uninstall lets a Helm release take its chart along. It has no right to delete
// until then, so that deleting the cluster never waits on the workload API.
func (g *gate) uninstall(o *offer, v object.Value) bool {
	if o.Component != v1alpha1.ComponentAddon || provider.Allows(v, "Delete") {
		return false
	}
	all, _ := structpb.NewValue([]any{"Observe", "Create", "Update", "Delete"}) // strings always convert
	g.objects[o.Name] = v.With(all, "spec", "managementPolicies")
	return true
}

// detach holds a resource until its provider has taken it out of use.
func (g *gate) detach(o *offer, v object.Value) bool {
	for _, p := range g.Providers {
		if d, ok := p.(provider.Detacher); ok && !v.Deleting() {
			if detached, done := d.Detach(v); !done {
				g.objects[o.Name], g.detaching = detached, append(g.detaching, detached)
				return true
			}
		}
	}
	return false
}

func isReady(v object.Value) bool {
	return v.Is("Ready") || v.Is("Complete") || (!isManaged(v) && v.Text("kind") != "Job")
}
