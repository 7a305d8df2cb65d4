package resource

import (
	"slices"
	"strings"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/membership"
	"github.com/functiontaloscluster/function-talos-cluster/internal/naming"
	"github.com/functiontaloscluster/function-talos-cluster/internal/observed"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
)

const (
	usageAPIVersion  = "protection.crossplane.io/v1beta1"
	protectionReason = "spec.deletionProtection is on; to delete the cluster with its servers and keys, set that to false, wait a moment, and delete again"

	// protectionPrefix starts the composition names of the Usages of deletionProtection.
	protectionPrefix = "protect-"
)

// WithUsages adds the Usages that order deletions, and those that block what deletionProtection
// forbids. They must exist beforehand: the function is not called when the cluster is deleted.
func (g Graph) WithUsages(plan membership.Plan) Graph {
	var usages, users []*Resource
	for _, declared := range g.resources {
		if len(declared.DeletedAfterThis) == 0 {
			continue
		}
		by := *declared
		for _, name := range by.DeletedAfterThis {
			of := g.Resource(name)
			if of == nil {
				continue
			}
			u := g.usage("usage-"+by.Name+"-"+name, "Usage", map[string]any{"of": g.reference(of), "by": g.reference(&by), "replayDeletion": true})
			u.Node, u.Site, u.KeptWhileThisExists, u.ExistsBefore = by.Node, by.Site, []string{name}, []string{name, by.Name}
			usages, by.KeptWhileThisExists = append(usages, u), append(slices.Clip(by.KeptWhileThisExists), u.Name)
		}
		users = append(users, &by)
	}
	if plan.Cluster.DeletionProtection {
		usages = append(usages, g.protections(plan)...)
	}
	return g.Replacing(users...).With(usages...)
}

// clusterProtections are for the XR, its claim and the PKI Secret.
func (g Graph) clusterProtections(reason string) []*Resource {
	var out []*Resource
	protect := func(name, kind string, of map[string]any) *Resource {
		u := g.usage(protectionPrefix+name, kind, map[string]any{"of": of, "reason": reason})
		out = append(out, u)
		return u
	}
	xr, owner := g.observed.XR, g.observed.Owner
	if claim := xr.Get("spec", "claimRef"); xr.Text("metadata", "namespace") == "" && claim.Exists() {
		protect("cluster", "ClusterUsage", reference(provider.KindOf(xr), xr.Name())).ClusterScoped = true
		protect("claim", "Usage", reference(provider.KindOf(claim), owner.Name))
	} else {
		protect("cluster", "Usage", reference(provider.KindOf(xr), xr.Name()))
	}
	// The policies in package/install refuse more than a Usage can, for as long as this one exists.
	protect(naming.PKIResource, "Usage", reference(observed.SecretKind, owner.PKIName())).Labels = map[string]string{v1alpha1.LabelProtection: "true"}
	return out
}

func (g Graph) protections(plan membership.Plan) []*Resource {
	out := g.clusterProtections(protectionReason)
	protect := func(name, kind string, of map[string]any) *Resource {
		u := g.usage(protectionPrefix+name, kind, map[string]any{"of": of, "reason": protectionReason})
		out = append(out, u)
		return u
	}
	for _, r := range g.resources {
		if r.Component == v1alpha1.ComponentPKI {
			protect(r.Name, "Usage", g.reference(r)).KeptWhileThisExists = []string{r.Name}
		}
	}
	for _, n := range plan.ControlPlanes() {
		// A control plane that the spec removes is no accident.
		if server := g.Resource(n.ServerResource()); server != nil && !n.Removal.Started && !n.ServerMissing() {
			u := protect(server.Name, "Usage", g.reference(server))
			u.ExistsBefore, u.KeptWhileThisExists = []string{server.Name}, []string{server.Name}
		}
	}
	return out
}

func (g Graph) usage(name, kind string, spec map[string]any) *Resource {
	return &Resource{Resource: provider.Resource{
		Name: name, Component: v1alpha1.ComponentUsage, Ready: g.observed.Objects[name].Is("Ready"),
		Object: map[string]any{"apiVersion": usageAPIVersion, "kind": kind, "spec": spec},
	}}
}

func (g Graph) reference(r *Resource) map[string]any {
	return reference(r.Kind(), r.objectName(g.observed.Owner))
}

func reference(kind provider.Kind, name string) map[string]any {
	return map[string]any{"apiVersion": kind.APIVersion, "kind": kind.Kind, "resourceRef": map[string]any{"name": name}}
}

// ObservedProtections names the Usages of deletionProtection that Crossplane still composes.
func ObservedProtections(obs observed.Snapshot) []string {
	var names []string
	for name, v := range obs.Objects {
		if strings.HasPrefix(name, protectionPrefix) && obs.IsOurs(v) && !obs.Recovered.Has(name) {
			names = append(names, name)
		}
	}
	return names
}
