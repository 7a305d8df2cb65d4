package teardown

import (
	"slices"
	"strings"

	"github.com/crossplane/crossplane-runtime/v2/pkg/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/naming"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/observed"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
)

// A fate is what a lookup shows of the cluster that owns a TalosTeardown.
type fate int

const (
	unknown fate = iota

	// alive includes a deletion that the garbage collector has not begun, which could still become an orphaning.
	alive

	// spared means that the cluster may run on without its composite.
	spared

	// collected means that it is being deleted in the foreground, which no stale cache can show by mistake.
	collected

	// missing means that the lookup has not found it.
	missing
)

// IdentityOf is that of a TalosTeardown's cluster, without its Kind. Tenants cannot write these labels, as they can the task.
func IdentityOf(teardown object.Value) naming.Identity {
	return naming.Identity{Name: teardown.Label(v1alpha1.LabelCluster), Namespace: teardown.Text("metadata", "namespace"), ID: teardown.Label(v1alpha1.LabelID)}
}

// controllerOf returns the owner reference of an object's controller, if it has one.
func controllerOf(v object.Value) object.Value {
	for _, owner := range v.List("metadata", "ownerReferences") {
		if owner.Bool("controller") {
			return owner
		}
	}
	return object.Value{}
}

func isCluster(owner object.Value) bool {
	return owner.Text("apiVersion") == v1alpha1.APIVersion && slices.Contains([]string{v1alpha1.KindCluster, v1alpha1.KindComposite}, owner.Text("kind"))
}

func fateOf(owner object.Value, namespace string, lookups *observed.Lookups) fate {
	if owner.Text("kind") == v1alpha1.KindComposite {
		namespace = ""
	}
	cluster, answered := lookups.Composite(provider.KindOf(owner), namespace, owner.Text("name"))
	switch {
	case !answered:
		return unknown
	case cluster.Text("metadata", "uid") != owner.Text("uid"):
		return missing
	case IsSpared(cluster), isDeletedWith(cluster, metav1.FinalizerOrphanDependents):
		return spared
	case isDeletedWith(cluster, metav1.FinalizerDeleteDependents):
		return collected
	}
	return alive
}

// IsSpared reports whether a composite itself shows that its deletion is to run no Job.
// It may be deleted before the function has been called to drop its TalosTeardown.
func IsSpared(cluster object.Value) bool {
	return cluster.Bool("spec", "release") || isAdopting(cluster) || isPaused(cluster)
}

func isAdopting(cluster object.Value) bool {
	adopt := cluster.Get("spec", "adopt")
	return adopt.Exists() && (!cluster.Is(v1alpha1.ConditionAdopted) || strings.EqualFold(strings.TrimSpace(adopt.Text("stage")), v1alpha1.StageUndo))
}

func isPaused(v object.Value) bool {
	return v.Annotation(meta.AnnotationKeyReconciliationPaused) == "true"
}

func isDeletedWith(v object.Value, finalizer string) bool {
	return v.Deleting() && slices.ContainsFunc(v.List("metadata", "finalizers"), func(f object.Value) bool { return f.Text() == finalizer })
}
