// Package resource decides which resources a response has. Crossplane deletes whatever a response
// leaves out, so there is one gate: a resource is left out until what it needs is ready, and once it
// exists it is never left out for that reason, but held as it is observed.
package resource

import (
	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/naming"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
)

// A Resource is one that should exist, once what it needs does. It is not changed after it is added to a Graph.
type Resource struct {
	provider.Resource

	// Site is set for a part of the infrastructure.
	Site *cluster.Site

	// ObjectName is set where metadata.name is not the default.
	ObjectName    string
	ClusterScoped bool

	// Labels and Annotations are added to those that every resource gets.
	Labels, Annotations map[string]string

	// FurtherOwners are owner references besides the one that Crossplane sets. Only a Machine and the Secrets of a released cluster have any.
	FurtherOwners []map[string]string

	// ReadyBefore must be ready before it is created or changed, and KeptWhileThisExists
	// stay as long as it does. Each of Needs counts as both.
	ReadyBefore, KeptWhileThisExists []string

	// ExistsBefore must be observed first, ready or not.
	ExistsBefore []string

	// TransientBytes counts what a settled cluster does not have, or if negative what it will have.
	TransientBytes int
}

// Of wraps resources that need nothing more. The site may be nil.
func Of(site *cluster.Site, declared []provider.Resource) []*Resource {
	all, out := make([]Resource, len(declared)), make([]*Resource, len(declared))
	for i, d := range declared {
		if d.Pool == nil && d.Node != nil {
			d.Pool = d.Node.Pool
		}
		all[i] = Resource{Resource: d, Site: site}
		out[i] = &all[i]
	}
	return out
}

// Secret declares a Secret. Those that people and Jobs must find get an ObjectName, though the
// function specification advises against choosing names.
func Secret(name, component string, data map[string]any) provider.Resource {
	return provider.Resource{Name: name, Component: component, Ready: true, Object: map[string]any{"apiVersion": "v1", "kind": "Secret", "type": "Opaque", "data": data}}
}

// ImmutableSecret declares a Secret that the API server lets nobody change.
func ImmutableSecret(name, component string, data map[string]any) provider.Resource {
	secret := Secret(name, component, data)
	secret.Object["immutable"] = true
	return secret
}

// Kind is that of the declared object.
func (r *Resource) Kind() provider.Kind {
	apiVersion, _ := r.Object["apiVersion"].(string)
	kind, _ := r.Object["kind"].(string)
	return provider.Kind{APIVersion: apiVersion, Kind: kind}
}

func (r *Resource) objectName(owner naming.Identity) string {
	if r.Component == v1alpha1.ComponentServer && r.Node != nil {
		return r.Node.Name
	}
	if r.ObjectName != "" {
		return r.ObjectName
	}
	return owner.ObjectName(r.Name)
}

// isDeclared is false for an observed resource that is only retained.
func (r *Resource) isDeclared() bool { return r.Object != nil }
