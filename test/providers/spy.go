package providers

import (
	"maps"
	"slices"
	"strings"

	"github.com/functiontaloscluster/function-talos-cluster/internal/membership"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider/all"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider/gcp"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider/hetzner"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider/providertest"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider/scaleway"
)

// Each spy is a provider that tells a World what it is given and what it composes. They embed
// the concrete types, so as to keep the optional interfaces.
type (
	cloudSpy struct {
		hetzner.Cloud
		w *World
	}
	robotSpy struct {
		hetzner.Robot
		w *World
	}
	scalewaySpy struct {
		scaleway.Provider
		w *World
	}
	gcpSpy struct {
		gcp.Provider
		w *World
	}
)

func (s cloudSpy) Compose(in provider.Input) []provider.Resource    { return s.w.spyOn(s.Cloud, in) }
func (s robotSpy) Compose(in provider.Input) []provider.Resource    { return s.w.spyOn(s.Robot, in) }
func (s scalewaySpy) Compose(in provider.Input) []provider.Resource { return s.w.spyOn(s.Provider, in) }
func (s gcpSpy) Compose(in provider.Input) []provider.Resource      { return s.w.spyOn(s.Provider, in) }

func (w *World) spyOn(p provider.Provider, in provider.Input) []provider.Resource {
	if in.Cluster != w.input.Cluster {
		w.Resources = Resources{}
	} else if !slices.Equal(in.Plan.Nodes.Names(), w.input.Plan.Nodes.Names()) {
		// This is the check of an edit with the autoscaled pools at their maximum, of which nothing is applied.
		return p.Compose(in)
	}
	w.input = in
	composed := p.Compose(in)
	for _, r := range composed {
		if _, twice := w.Resources[r.Name]; twice {
			w.t.Fatalf("%s is composed twice", r.Name)
		}
		w.Resources[r.Name] = r
	}
	return composed
}

// Resources are by composition name.
type Resources map[string]provider.Resource

// Waiting reports whether one of some needs is not ready.
func (rs Resources) Waiting(needs []string) bool {
	return slices.ContainsFunc(needs, func(need string) bool { return !rs[need].Ready && !strings.HasPrefix(need, "credentials of") })
}

// Unready lists the names of those that are not ready.
func (rs Resources) Unready() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(rs)), func(name string) bool { return rs[name].Ready })
}

// Plan is that of the last call.
func (w *World) Plan() membership.Plan { return w.input.Plan }

// SiteInput is a copy of what a site's provider was given in the last call.
func (w *World) SiteInput(site string) provider.Input {
	in := w.input
	in.Site, in.Observed = in.Cluster.Site(site), maps.Clone(in.Observed)
	return in
}

// Facts are a site's, in the last call.
func (w *World) Facts(site string) provider.Facts {
	in := w.SiteInput(site)
	return w.Composer.Providers.Named(in.Site.Provider).Facts(in)
}

// ComposeWith returns what the providers would have composed in the last call, had each resource been observed as edit gives it.
func (w *World) ComposeWith(edit func(name string, observed object.Value) object.Value) Resources {
	in, out := w.input, Resources{}
	in.Observed = make(map[string]object.Value, len(w.input.Observed))
	for name, v := range w.input.Observed {
		in.Observed[name] = edit(name, v)
	}
	infra, _ := all.Providers().Compose(in)
	for _, composed := range infra.Resources {
		for _, r := range composed {
			out[r.Name] = r
		}
	}
	return out
}

// One returns the first resource of the last call whose name starts with a prefix.
func (w *World) One(prefix string) provider.Resource {
	w.t.Helper()
	for _, name := range slices.Sorted(maps.Keys(w.Resources)) {
		if strings.HasPrefix(name, prefix) {
			return w.Resources[name]
		}
	}
	w.t.Fatalf("nothing is composed whose name starts with %s", prefix)
	return provider.Resource{}
}

// Desired has the objects that the providers composed in the last call.
func (w *World) Desired() map[string]map[string]any {
	out := map[string]map[string]any{}
	for name, r := range w.Resources {
		out[name] = providertest.Value(w.t, r.Object).Map()
	}
	return out
}

// Node returns a node of the last call by its key, such as general-1.
func (w *World) Node(key string) *membership.Node {
	w.t.Helper()
	n := w.Plan().Nodes.First(func(n *membership.Node) bool { return n.Key() == key })
	if n == nil {
		w.t.Fatalf("there is no node %s", key)
	}
	return n
}

// Machine returns what a node's provider says of it.
func (w *World) Machine(key string) provider.Machine {
	w.t.Helper()
	n := w.Node(key)
	return w.Facts(n.Pool.Site.Name).Machines[n.Name]
}
