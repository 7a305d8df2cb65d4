package compose

import (
	"cmp"
	"slices"
	"strings"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
)

const needRecord = "the cluster record"

// An offer is a resource that should exist, once what it needs does.
type offer struct {
	provider.Resource

	site          *cluster.Site
	objectName    string
	clusterScoped bool
	annotations   map[string]string
	labels        map[string]string

	// Needs are both of these: waits must be ready first, and outlasts stay as long.
	waits, outlasts []string

	// exists must be observed first, ready or not.
	exists []string

	// transient counts bytes that a settled cluster does not have, or if negative will have.
	transient int

	// held means that it is kept as it is observed.
	held bool

	// waitingFor is set by the gate.
	waitingFor string
}

func (o *offer) annotate(key, value string) {
	if o.annotations == nil {
		o.annotations = map[string]string{}
	}
	o.annotations[key] = value
}

func (o *offer) kind() provider.Kind {
	apiVersion, _ := o.Object["apiVersion"].(string)
	kind, _ := o.Object["kind"].(string)
	return provider.Kind{APIVersion: apiVersion, Kind: kind}
}

// The gate is the one place that decides what a response has. A resource is left
// out until what it needs is ready. Once it exists it is never left out for that
// reason, but held as it is observed, so that no stand-in value is ever applied.
type gate struct {
	*call

	offers []*offer
	byName map[string]*offer
	twice  []string

	// detaching are the resources that are deleted once their provider has detached them.
	detaching []object.Value

	// deferred names the resources whose change or deletion waits for the end of a pause.
	deferred []string

	// met are the needs that are no resource, and lacking those of them that only a
	// person can meet.
	met     map[string]bool
	lacking map[string]string
}

func newGate(r *call, lacking map[string]string) *gate {
	g := &gate{call: r, byName: make(map[string]*offer, len(r.objects)), met: map[string]bool{}, lacking: lacking}
	for _, s := range r.c.Sites {
		need := provider.CredentialsOf(s)
		g.meet(need, lacking[need] == "")
	}
	return g
}

func (g *gate) meet(need string, met bool) { g.met[need] = met }

func (g *gate) lack(need, what string) { g.lacking[need] = what }

func (g *gate) offer(resource provider.Resource) *offer {
	o := &offer{Resource: resource}
	if o.Pool == nil && o.Node != nil {
		o.Pool = o.Node.Pool
	}
	if g.byName[o.Name] != nil {
		g.twice = append(g.twice, o.Name)
	}
	g.offers, g.byName[o.Name] = append(g.offers, o), o
	return o
}

func (g *gate) objectName(o *offer) string {
	if o.Component == v1alpha1.ComponentServer && o.Node != nil {
		return o.Node.Name
	}
	return cmp.Or(o.objectName, g.id.ObjectName(o.Name))
}

// ready reports whether a resource exists and works, or another need is met.
func (g *gate) ready(need string) bool {
	if o := g.byName[need]; o != nil {
		v := g.objects[need]
		return o.Ready && v.Exists() && !v.Deleting()
	}
	return g.met[need]
}

// unmet returns the first need that is not ready.
func (g *gate) unmet(needs []string) string {
	for _, need := range needs {
		if !g.ready(need) {
			return cmp.Or(g.lacking[need], need)
		}
	}
	return ""
}

// blocked says what keeps a resource from being created or changed.
func (g *gate) blocked(o *offer) string {
	if why := cmp.Or(g.unmet(o.Needs), g.unmet(o.waits)); why != "" {
		return why
	}
	if i := slices.IndexFunc(o.exists, func(name string) bool { return !g.has(name) }); i >= 0 {
		return o.exists[i]
	}
	// Nothing is made from keys, a range, a name or an address that could still be forgotten.
	if !g.has(pkiResource) {
		return pkiResource
	}
	if o.site != nil && g.was.Sites[o.site.Name].CIDR != o.site.CIDR {
		return needRecord
	}
	switch n := o.Node; {
	case n == nil:
	case n.Lost:
		return "the removal of " + n.Name
	case !n.Recorded && !n.Seen:
		return needRecord
	}
	return ""
}

// pass returns what the response has, but for the PKI Secret.
func (g *gate) pass() []*offer {
	out := make([]*offer, 0, len(g.offers))
	for _, o := range g.offers {
		o.waitingFor = g.blocked(o)
		switch {
		case g.replaces(o):
		case o.waitingFor == "" && g.defers(o):
			o.held, out = true, append(out, o)
		case o.waitingFor == "" || g.preview:
			out = append(out, o)
		case g.has(o.Name):
			o.held, out = true, append(out, o)
		}
	}
	return append(out, g.leftovers(out)...)
}

// replaces reports whether a half-created resource is left out now, so that Crossplane
// deletes it and a later call creates it again. The planner replaces servers.
func (g *gate) replaces(o *offer) bool {
	if g.ready(o.Name) || o.Component == v1alpha1.ComponentServer {
		return false
	}
	v := g.objects[o.Name]
	if v.Deleting() || (!o.Unusable && !provider.Tainted(v)) || !provider.Allows(v, "Delete") {
		g.backoff.Continue(o.Name)
		return false
	}
	for _, other := range g.objects {
		if slices.Contains(strings.Fields(other.Annotation(v1alpha1.AnnotationNeeds)), o.Name) {
			return false
		}
	}
	return g.backoff.Due(o.Name) && !g.c.Spec.Rollout.Paused && g.has(pkiResource)
}

// needs is what must stay as long as a resource does.
func (g *gate) needs(o *offer) string {
	var names []string
	for _, name := range slices.Concat(o.Needs, o.outlasts) {
		if g.byName[name] != nil && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return strings.Join(names, " ")
}
