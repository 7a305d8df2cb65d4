package provider

import (
	"slices"

	"github.com/crossplane/crossplane-runtime/v2/pkg/meta"
	xpv2 "github.com/crossplane/crossplane/apis/v2/core/v2"

	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
)

// Annotations of a managed resource: its name or id in the cloud, and the time at which the cloud accepted its creation.
const (
	AnnotationExternalName    = meta.AnnotationKeyExternalName
	AnnotationCreateSucceeded = meta.AnnotationKeyExternalCreateSucceeded
)

// IsManaged reports whether an object is a managed resource.
func IsManaged(v object.Value) bool { return v.Get("spec", "forProvider").Exists() }

// Managed builds a managed resource of a site. Late initialisation is off: it
// would copy what is only meant for creation into forProvider. initProvider may be nil.
func Managed(s *cluster.Site, kind Kind, forProvider, initProvider map[string]any) map[string]any {
	ref := s.Spec.ProviderConfigRef
	spec := map[string]any{
		"managementPolicies": Policies(xpv2.ManagementActionCreate, xpv2.ManagementActionUpdate, xpv2.ManagementActionDelete),
		"providerConfigRef":  map[string]any{"kind": ref.Kind, "name": ref.Name},
		"forProvider":        forProvider,
	}
	if initProvider != nil {
		spec["initProvider"] = initProvider
	}
	return map[string]any{"apiVersion": kind.APIVersion, "kind": kind.Kind, "spec": spec}
}

// ExternalName is the metadata of a managed resource whose name in the cloud is known.
func ExternalName(name string) map[string]any {
	return map[string]any{"annotations": map[string]any{AnnotationExternalName: name}}
}

// Policies is the value of spec.managementPolicies that allows Observe, and these actions besides.
func Policies(actions ...xpv2.ManagementAction) []string {
	policies := append(make([]string, 0, 1+len(actions)), string(xpv2.ManagementActionObserve))
	for _, action := range actions {
		policies = append(policies, string(action))
	}
	return policies
}

// SetPolicies makes what Managed has built allow only Observe and these actions.
func SetPolicies(mr map[string]any, actions ...xpv2.ManagementAction) {
	if spec, ok := mr["spec"].(map[string]any); ok {
		spec["managementPolicies"] = Policies(actions...)
	}
}

// ObserveOnly makes what Managed has built a resource that is someone else's, and only observed.
func ObserveOnly(mr map[string]any) { SetPolicies(mr) }

// Allows reports whether a managed resource's policies have an action.
func Allows(mr object.Value, action xpv2.ManagementAction) bool {
	policies := mr.List("spec", "managementPolicies")
	return len(policies) == 0 || slices.ContainsFunc(policies, func(p object.Value) bool {
		return p.Text() == string(action) || p.Text() == string(xpv2.ManagementActionAll)
	})
}

// The types of the conditions that every managed resource has, as object.Value takes them.
const (
	ConditionReady  = string(xpv2.TypeReady)
	ConditionSynced = string(xpv2.TypeSynced)
)

// AtProvider returns what a provider reports of a managed resource.
func AtProvider(mr object.Value) object.Value { return mr.Get("status", "atProvider") }

// Available reports whether a managed resource is ready, whole, and not being deleted.
func Available(mr object.Value) bool { return mr.Is(ConditionReady) && !mr.Deleting() && !Tainted(mr) }
