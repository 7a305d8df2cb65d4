package compose

import (
	"maps"
	"slices"
	"strings"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
)

const (
	usageAPIVersion  = "protection.crossplane.io/v1beta1"
	protectionReason = "spec.deletionProtection is on; to delete the cluster with its servers and keys, set that to false, wait a moment, and delete again"
)

// usages orders deletions, and blocks those that deletionProtection forbids. They
// must exist beforehand: the function is not called when the cluster is deleted.
func (r *call) usages() {
	for _, by := range slices.Clone(r.gate.offers) {
		for _, name := range by.Uses {
			of := r.gate.byName[name]
			if of == nil {
				continue
			}
			o := r.usage("usage-"+by.Name+"-"+name, "Usage", map[string]any{"of": r.reference(of), "by": r.reference(by), "replayDeletion": true})
			o.Node, o.site, o.outlasts = by.Node, by.site, []string{name}
			o.exists, by.outlasts = []string{name, by.Name}, append(by.outlasts, o.Name)
		}
	}
	if !r.c.DeletionProtection {
		return
	}
	protect := func(name, kind string, of map[string]any) *offer {
		return r.usage(protectionPrefix+name, kind, map[string]any{"of": of, "reason": protectionReason})
	}
	own := reference(kindOf(r.xr), r.xr.Name())
	if claim := r.xr.Get("spec", "claimRef"); r.xr.Text("metadata", "namespace") == "" && claim.Exists() {
		protect("cluster", "ClusterUsage", own).clusterScoped = true
		protect("claim", "Usage", reference(kindOf(claim), r.id.Name))
	} else {
		protect("cluster", "Usage", own)
	}
	// The policies in package/install refuse more than a Usage can, for as long as this one exists.
	protect(pkiResource, "Usage", reference(secretKind, r.id.PKIName())).labels = map[string]string{v1alpha1.LabelProtection: "true"}
	for _, n := range r.c.ControlPlane().Nodes {
		// A control plane that the spec removes is no accident.
		if server := r.gate.byName[n.ServerResource()]; server != nil && !n.Leaving && !n.Lost {
			o := protect(server.Name, "Usage", r.reference(server))
			o.exists, o.outlasts = []string{server.Name}, []string{server.Name}
		}
	}
}

func (r *call) usage(name, kind string, spec map[string]any) *offer {
	return r.gate.offer(provider.Resource{
		Name: name, Component: v1alpha1.ComponentUsage, Ready: r.objects[name].Is("Ready"),
		Object: map[string]any{"apiVersion": usageAPIVersion, "kind": kind, "spec": spec},
	})
}

func (r *call) reference(o *offer) map[string]any { return reference(o.kind(), r.gate.objectName(o)) }

func reference(kind provider.Kind, name string) map[string]any {
	return map[string]any{"apiVersion": kind.APIVersion, "kind": kind.Kind, "resourceRef": map[string]any{"name": name}}
}

// protectionPrefix starts the composition names of the Usages of deletionProtection.
const protectionPrefix = "protect-"

// unprotects reports whether the spec turns deletionProtection off while its Usages still exist.
func (r *call) unprotects(spec *v1alpha1.Spec) bool {
	off := spec.DeletionProtection != nil && !*spec.DeletionProtection
	return off && slices.ContainsFunc(slices.Collect(maps.Keys(r.objects)), r.isProtection)
}

func (r *call) isProtection(name string) bool {
	return strings.HasPrefix(name, protectionPrefix) && r.ours(r.objects[name]) && !r.found[name]
}

// unprotect takes the place of a Fatal result, which would keep the Usages, and with them
// a cluster whose spec is refused from being deleted. It holds everything else as it is.
func (out response) unprotect(r *call, refusal string) *fnv1.RunFunctionResponse {
	maps.DeleteFunc(r.objects, func(name string, _ object.Value) bool { return r.isProtection(name) })
	out.await(r, "deletionProtection to end")
	out.Conditions = append(out.Conditions, bothNames(condition(v1alpha1.ConditionUpToDate, false, "Stopped", refusal))...)
	return out.RunFunctionResponse
}

func fatalMessage(rsp *fnv1.RunFunctionResponse) string {
	for _, result := range rsp.GetResults() {
		if result.GetSeverity() == fnv1.Severity_SEVERITY_FATAL {
			return result.GetMessage()
		}
	}
	return ""
}
