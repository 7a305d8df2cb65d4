package provider

import (
	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/membership"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
)

// A Set is the providers of a release. Their order does not matter.
type Set []Provider

// Named returns the provider of a name, or nil.
func (set Set) Named(name string) Provider {
	for _, p := range set {
		if p.Traits().Name == name {
			return p
		}
	}
	return nil
}

// Names lists the values that sites[].provider may have.
func (set Set) Names() []string {
	names := make([]string, len(set))
	for i, p := range set {
		names[i] = p.Traits().Name
	}
	return names
}

// Clouds is what the model must know of the providers.
func (set Set) Clouds() []cluster.Cloud {
	clouds := make([]cluster.Cloud, len(set))
	for i, p := range set {
		_, installs := p.(Installer)
		t := p.Traits()
		clouds[i] = cluster.Cloud{Name: t.Name, Dedicated: installs, JoinsNetworkOf: t.JoinsNetworkOf, RangeOrder: t.RangeOrder, Disks: t.Disks, Defaults: p.Defaults}
	}
	return clouds
}

// Validate has each site's provider check it.
func (set Set) Validate(plan membership.Plan) cluster.Findings {
	var found cluster.Findings
	for _, s := range plan.Cluster.Sites {
		// An unknown provider has an error already.
		if p := set.Named(s.Provider); p != nil {
			found.Add(p.Validate(plan, s))
		}
	}
	return found
}

// Detach has the provider of a resource that is about to be deleted take it out of use. See Detacher.
func (set Set) Detach(mr object.Value) (detached object.Value, done bool) {
	for _, p := range set {
		if d, ok := p.(Detacher); ok {
			if detached, done := d.Detach(mr); !done {
				return detached, false
			}
		}
	}
	return mr, true
}
