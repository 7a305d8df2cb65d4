package resource

import (
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
)

// composedKinds lists the namespaced kinds that a later call must look up if nothing is observed.
// A kind is listed before its first object is created.
func (r *resolver) composedKinds() []string {
	// Jobs come and go, so their kind is always listed.
	kinds := sets.New(provider.Kind{APIVersion: "batch/v1", Kind: "Job"})
	for _, res := range r.resources {
		// A TalosTeardown holds nothing that a restore needs, and a lookup of it would fail where the kind is not installed.
		if !res.ClusterScoped && res.Component != v1alpha1.ComponentTeardown {
			kinds.Insert(res.Kind())
		}
	}
	for _, res := range r.Retained {
		if res.Observed.Text("metadata", "namespace") != "" && res.Component != v1alpha1.ComponentTeardown {
			kinds.Insert(provider.KindOf(res.Observed))
		}
	}
	return slices.Sorted(slices.Values(cluster.Strings(kinds.UnsortedList())))
}

// deletingKinds lists the kinds of the managed resources that this or an earlier response has
// left out, and that may not be gone yet. Crossplane deletes a resource before it writes the record,
// so the kinds of a removed node's resources are listed early, and stay until the node is forgotten.
func (r *resolver) deletingKinds() []string {
	kinds, retained := sets.New[string](), sets.New[string]()
	for _, res := range r.Retained {
		retained.Insert(res.Name)
	}
	removed := sets.New(r.plan.Removed.Names()...)
	if len(removed) > 0 {
		kinds.Insert(r.observed.Record.Progress.Deleting...)
	}
	for name, v := range r.observed.Objects {
		i, declared := r.index[name]
		included := (declared && r.Declared[i].Included) || retained.Has(name)
		goes := !included || (len(removed) > 0 && removed.Has(v.Label(v1alpha1.LabelNode)))
		// So is a dropped Release's kind, because what it depends on waits for the end of its deletion.
		goes = goes || (!declared && v.Annotation(v1alpha1.AnnotationDependsOn) != "")
		if goes && provider.IsManaged(v) && r.observed.IsOurs(v) {
			kinds.Insert(provider.KindOf(v).String())
		}
	}
	for _, v := range r.observed.Deleting {
		kinds.Insert(provider.KindOf(v).String())
	}
	return slices.Sorted(maps.Keys(kinds))
}
