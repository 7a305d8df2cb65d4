package release

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/crossplane/crossplane-runtime/v2/pkg/meta"
	xpv2 "github.com/crossplane/crossplane/apis/v2/core/v2"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
	"github.com/functiontaloscluster/function-talos-cluster/internal/resource"
)

// creationGrace is how long a release waits for a provider to report a creation that is under way.
const creationGrace = 15 * time.Minute

// absentConfig ends the name of a ProviderConfig that does not exist.
const absentConfig = "is-released"

// freezeManaged takes Delete away at once, and the other policies when nothing under way needs them.
// crossplane-runtime v2.0.0 supports each of the function's sets without its Delete (managed/policies.go).
func (f *freezer) freezeManaged(name string, v object.Value) resource.Resolved {
	had, left := policiesOf(v), provider.Policies()
	isObserveOnly, isBeingCreated := slices.Equal(had, left), f.isBeingCreated(v)
	switch {
	case isObserveOnly:
	case isBeingCreated:
		f.waitFor(Creating, v.Name())
	default:
		f.waitFor(PoliciesUnobserved, v.Name())
	}
	// A step may count on a change that the provider has yet to make, such as the move of a Floating IP.
	isNeeded := isBeingCreated || len(f.Waits[StepsRunning]) > 0
	if isNeeded && !f.Observed.Recovered.Has(name) {
		for _, action := range []xpv2.ManagementAction{xpv2.ManagementActionCreate, xpv2.ManagementActionUpdate, xpv2.ManagementActionLateInitialize} {
			if provider.Allows(v, action) {
				left = append(left, string(action))
			}
		}
	}

	v = withOriginalConfig(withPolicies(v, left))
	annotations := map[string]string{v1alpha1.AnnotationReleasedPolicies: cmp.Or(v.Annotation(v1alpha1.AnnotationReleasedPolicies), strings.Join(had, ","))}
	// With Observe alone, upjet v2.2.0 replaces Terraform's state with an import (terraform/workspace.go). That lacks what a cloud
	// does not read back, such as a Hetzner server's network, so the release could not be taken back. The provider must not get that far.
	switch config := v.Text("spec", "providerConfigRef", "name"); {
	case len(left) > 1:
	case f.protect:
		annotations[meta.AnnotationKeyReconciliationPaused] = "true"
	case config != "":
		// A pause would block the deletion too. A provider lets a resource without Delete go before it reads its ProviderConfig.
		annotations[v1alpha1.AnnotationReleasedConfig], v = config, withConfig(v, f.Observed.Owner.ObjectName(absentConfig))
	}
	if !f.protect && v.Annotation(meta.AnnotationKeyReconciliationPaused) == "true" {
		f.StillPaused = append(f.StillPaused, v.Name())
	}
	held := resource.Hold(name, v)
	held.Annotations = annotations
	return held
}

// isBeingCreated reports whether the cloud may be making something whose id the provider has yet to store.
// Without Create it never would, and nobody would know of that resource.
func (f *freezer) isBeingCreated(v object.Value) bool {
	isPending := v.Annotation(provider.AnnotationExternalName) == "" && !v.Is(provider.ConditionReady) && provider.Error(v) == "" && !v.Deleting()
	return isPending && provider.Allows(v, xpv2.ManagementActionCreate) && !record.Elapsed(f.begunAt(), f.Observed.Now, creationGrace)
}

func policiesOf(v object.Value) []string {
	var policies []string
	for _, p := range v.List("spec", "managementPolicies") {
		policies = append(policies, p.Text())
	}
	if len(policies) == 0 {
		return []string{string(xpv2.ManagementActionAll)}
	}
	return policies
}

func withPolicies(v object.Value, policies []string) object.Value {
	list := &structpb.ListValue{}
	for _, p := range policies {
		list.Values = append(list.Values, structpb.NewStringValue(p))
	}
	return v.With(structpb.NewListValue(list), "spec", "managementPolicies")
}

func withConfig(v object.Value, name string) object.Value {
	return v.With(structpb.NewStringValue(name), "spec", "providerConfigRef", "name")
}

func withOriginalConfig(v object.Value) object.Value {
	original := v.Annotation(v1alpha1.AnnotationReleasedConfig)
	if original == "" {
		return v
	}
	return withConfig(v, original).With(nil, "metadata", "annotations", v1alpha1.AnnotationReleasedConfig)
}

// thawed undoes freezeManaged. It returns any other object as it is.
func thawed(v object.Value) object.Value {
	original := v.Annotation(v1alpha1.AnnotationReleasedPolicies)
	if original == "" {
		return v
	}
	return withPolicies(withOriginalConfig(v), strings.Split(original, ",")).With(nil, "metadata", "annotations", v1alpha1.AnnotationReleasedPolicies)
}

// deletesInCloud reports whether deleting an object deletes an external resource. A cluster-scoped managed resource has a
// deletionPolicy too, which counts only beside the default policies.
func deletesInCloud(v object.Value) bool {
	orphans := v.Text("spec", "deletionPolicy") == "Orphan" && !slices.Contains(policiesOf(v), string(xpv2.ManagementActionDelete))
	return provider.IsManaged(v) && provider.Allows(v, xpv2.ManagementActionDelete) && !orphans
}
