package resource

import (
	"slices"
	"strings"

	"google.golang.org/protobuf/types/known/structpb"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/membership"
	"github.com/functiontaloscluster/function-talos-cluster/internal/naming"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
)

// undeclared lists the cluster's observed resources that are not in the graph, except the PKI Secret.
func (g Graph) undeclared() []string {
	var names []string
	for name, v := range g.observed.Objects {
		if g.Resource(name) == nil && name != naming.PKIResource && (g.observed.IsOurs(v) || g.observed.IsServer(name)) {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

// owners finds the nodes and pools that undeclared resources belong to.
type owners struct {
	byName, byServer map[string]*membership.Node

	// poolsOutOfSpec have a node that the spec no longer describes.
	poolsOutOfSpec sets.Set[string]
}

func ownersIn(plan membership.Plan) owners {
	o := owners{byName: map[string]*membership.Node{}, byServer: map[string]*membership.Node{}, poolsOutOfSpec: sets.New[string]()}
	for _, n := range slices.Concat(plan.Nodes, plan.Removed) {
		// A removed node keeps its resources until its removal is observed in the record.
		if n.Removal.Recorded {
			continue
		}
		o.byName[n.Name], o.byServer[n.ServerResource()] = n, n
		if !n.InSpec() {
			o.poolsOutOfSpec.Insert(n.Pool.Name)
		}
	}
	return o
}

// retain holds those undeclared resources that cannot go yet. Crossplane deletes the rest.
func (r *resolver) retain() {
	names := r.undeclared()
	if len(names) == 0 {
		return
	}
	owners, needed := ownersIn(r.plan), r.stillNeeded(names)
	for _, name := range names {
		res := asObserved(name, r.observed.Objects[name])
		if res.Node = owners.byName[res.Observed.Label(v1alpha1.LabelNode)]; owners.byServer[name] != nil {
			res.Node, res.Component = owners.byServer[name], v1alpha1.ComponentServer
		}
		if r.holds.SuspendedJobs.Has(name) {
			res.Observed = suspended(res.Observed)
		}
		switch {
		case r.observed.Recovered.Has(name) && res.Node == nil:
			// What Crossplane has let go of is not taken back: a stale lookup would create it anew.
			res.Included = r.observed.Recovering && !res.Observed.Deleting()
		case r.isInUse(res, owners), r.holdsData(res), r.defersDeletion(res), needed.Has(name):
		default:
			res.Observed, res.Included = r.prepareDeletion(res)
		}
		if res.Included {
			r.Retained = append(r.Retained, res)
		}
	}
}

// asObserved holds a resource that nothing declares.
func asObserved(name string, v object.Value) Resolved {
	// Other objects than these have no conditions, and are ready when they exist.
	hasConditions := provider.IsManaged(v) || v.Text("kind") == "Job"
	ready := !hasConditions || v.Is("Ready") || v.Is("Complete")
	return Resolved{
		Resource: &Resource{Resource: provider.Resource{Name: name, Component: v.Label(v1alpha1.LabelComponent), Ready: ready}},
		Observed: v, Held: true, Included: true,
	}
}

// stillNeeded names what the undeclared and the held resources stand on. That is deleted a
// call after them, so that things go in the reverse of the order in which they came.
func (r *resolver) stillNeeded(undeclared []string) sets.Set[string] {
	needed := sets.New[string]()
	add := func(v object.Value) { needed.Insert(strings.Fields(v.Annotation(v1alpha1.AnnotationNeeds))...) }
	for _, name := range undeclared {
		add(r.observed.Objects[name])
	}
	for _, res := range r.Declared {
		if res.Held {
			add(res.Observed)
		}
	}
	return needed
}

// isInUse reports whether a step, a node or a client still relies on an undeclared resource.
func (r *resolver) isInUse(res Resolved, owners owners) bool {
	switch {
	case !r.observed.Has(naming.PKIResource):
		return true
	case res.Component == v1alpha1.ComponentStep:
		return r.holds.Steps.Has(res.Name)
	case r.holds.Releases.Has(res.Name):
		return true
	case res.Node != nil:
		return res.Component == v1alpha1.ComponentServer || !r.isFullyDeclared(res.Node)
	case res.Component == v1alpha1.ComponentAPI:
		return r.holds.OldEndpointInUse
	}
	return res.Observed.Label(v1alpha1.LabelNode) == "" && owners.poolsOutOfSpec.Has(res.Observed.Label(v1alpha1.LabelPool))
}

// isFullyDeclared reports whether the graph has all that a node needs, so that any other resource of it can go.
func (r *resolver) isFullyDeclared(n *membership.Node) bool {
	if !n.InSpec() || n.ServerMissing() || n.IsRemoved() {
		return false
	}
	// While a value is missing, it cannot be told what the node still needs.
	return !slices.ContainsFunc(r.Declared, func(res Resolved) bool { return res.WaitingFor != "" && res.Node != nil && res.Node.Name == n.Name })
}

// prepareDeletion returns the change that a resource needs before it is deleted, if it needs one.
func (r *resolver) prepareDeletion(res Resolved) (changed object.Value, needed bool) {
	v := res.Observed
	// A Helm release has no right to uninstall its chart until now, so that deleting the cluster never waits on the workload API.
	if res.Component == v1alpha1.ComponentAddon && !provider.Allows(v, "Delete") {
		all, _ := structpb.NewValue([]any{"Observe", "Create", "Update", "Delete"}) // strings always convert
		return v.With(all, "spec", "managementPolicies"), true
	}
	if v.Deleting() {
		return v, false
	}
	detached, done := r.providers.Detach(v)
	if !done {
		r.Detaching = append(r.Detaching, detached)
	}
	return detached, !done
}
