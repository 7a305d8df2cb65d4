package step

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/siderolabs/talos/pkg/machinery/constants"
	kerrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/functiontaloscluster/function-talos-cluster/internal/step/failure"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// manifestManager is the same for all manifests, so that an object can move from one to another.
const manifestManager = fieldManager + "-manifests"

// manifestInventory names the ConfigMap in kube-system that lists a manifest's objects.
func manifestInventory(m *task.Manifest) string { return fieldManager + "-manifest-" + m.Name }

// managerOf gives each manifest its own share of a Namespace, which several may label.
func managerOf(m *task.Manifest, r ref) string {
	if task.ObjectRef(r).IsNamespace() {
		return manifestInventory(m)
	}
	return manifestManager
}

// syncManifest applies or prunes one manifest, and touches nothing else.
func (r *run) syncManifest(ctx context.Context, m *task.Manifest) error {
	a := &applier{run: r, done: map[*unstructured.Unstructured]bool{}}
	if m.Prune {
		return a.retry(ctx, func(ctx context.Context) error { return a.pruneManifest(ctx, m) })
	}
	if len(m.Downloads) > 0 {
		return a.installGatewayAPI(ctx, m.Downloads)
	}
	objects, err := decodeObjects(m.Objects)
	if err != nil {
		return err
	}
	sortForApply(objects)
	return a.retry(ctx, func(ctx context.Context) error {
		if _, err := a.extendInventory(ctx, manifestInventory(m), refsOf(objects)); err != nil {
			return err
		}
		return a.each(objects, func(o *unstructured.Unstructured) error { return a.applyOwn(ctx, m, o) })
	})
}

// applyOwn applies an object, unless something else keeps it.
func (a *applier) applyOwn(ctx context.Context, m *task.Manifest, o *unstructured.Unstructured) error {
	r := refOf(o)
	live, err := a.get(ctx, r, o.GroupVersionKind().Version)
	if err != nil {
		return refusal("apply", r, err)
	}
	if keeper := keeperOf(live); keeper != "" && !task.ObjectRef(r).IsNamespace() {
		return failure.New(task.ObjectRejected, "cannot apply %s: it belongs to %s; remove it from the manifest", r.text(), keeper)
	}
	if live != nil && live.GetDeletionTimestamp() != nil {
		return failure.New(task.ObjectRejected, "cannot apply %s: it is being deleted, and waits for its finalizers", r.text())
	}
	// What was there before the manifest is changed, but never deleted.
	_, decided := o.GetAnnotations()[task.AnnotationPrune]
	if !decided && !task.ObjectRef(r).HoldsData() && (live == nil || wasCreatedByManifest(live)) {
		o = o.DeepCopy()
		annotations := map[string]string{task.AnnotationPrune: "true"}
		maps.Copy(annotations, o.GetAnnotations())
		o.SetAnnotations(annotations)
	}
	return a.applyEstablished(ctx, o, managerOf(m, r))
}

// applyEstablished fails for a CRD until its kind is served, so that whatever waits for the manifest finds it.
func (a *applier) applyEstablished(ctx context.Context, o *unstructured.Unstructured, manager string) error {
	applied, err := a.apply(ctx, o, manager)
	if err != nil || !task.ObjectRef(refOf(o)).IsCRD() {
		return err
	}
	conditions, _, _ := unstructured.NestedSlice(applied.Object, "status", "conditions")
	if !slices.ContainsFunc(conditions, func(c any) bool {
		fields, _ := c.(map[string]any)
		return fields["type"] == "Established" && fields["status"] == "True"
	}) {
		return failure.New(task.ObjectRejected, "%s is not established", refOf(o).text())
	}
	return nil
}

// keeperOf names what else keeps an object current, and would undo a manifest's changes. The object may be nil.
func keeperOf(live *unstructured.Unstructured) string {
	switch {
	case live == nil:
		return ""
	case isManagedBy(live, fieldManager):
		return "the function's own objects"
	case live.GetAnnotations()[task.AnnotationTalosInventory] == constants.KubernetesBootstrapManifestsInventoryName:
		return "Talos's manifests (annotation " + task.AnnotationTalosInventory + ")"
	case live.GetAnnotations()[task.AnnotationHelmRelease] != "":
		return "a Helm release (annotation " + task.AnnotationHelmRelease + ")"
	}
	return ""
}

func isManagedBy(o *unstructured.Unstructured, manager string) bool {
	return slices.ContainsFunc(o.GetManagedFields(), func(m metav1.ManagedFieldsEntry) bool { return m.Manager == manager })
}

// wasCreatedByManifest is false of a copy that someone has put in the object's place.
func wasCreatedByManifest(live *unstructured.Unstructured) bool {
	return live.GetAnnotations()[task.AnnotationPrune] == "true" && isManagedBy(live, manifestManager)
}

// get returns nil for an object that does not exist.
func (a *applier) get(ctx context.Context, r ref, versions ...string) (*unstructured.Unstructured, error) {
	client, err := a.resource(r, versions...)
	if err != nil {
		return nil, err
	}
	live, err := client.Get(ctx, r.Name, metav1.GetOptions{})
	if kerrors.IsNotFound(err) {
		return nil, nil
	}
	return live, err
}

// pruneManifest succeeds once the objects are gone, so that the chart that holds their finalizers goes after them.
func (a *applier) pruneManifest(ctx context.Context, m *task.Manifest) error {
	before, err := a.readInventory(ctx, manifestInventory(m))
	if err != nil {
		return err
	}
	listed, moved := a.scoped(m.Listed), a.scoped(m.Moved)
	var (
		kept     []ref
		firstErr error
	)
	for _, r := range slices.Backward(before) {
		switch scoped := a.scope(r); {
		case listed[scoped]:
			kept = slices.Insert(kept, 0, r)
		case task.ObjectRef(r).IsNamespace():
			firstErr = cmp.Or(firstErr, a.unlabel(ctx, m, r))
		case !moved[scoped] && !task.ObjectRef(r).HoldsData():
			firstErr = cmp.Or(firstErr, a.deleteOwn(ctx, r))
		}
	}
	if firstErr != nil {
		return firstErr
	}
	if len(kept) > 0 {
		return a.writeInventory(ctx, manifestInventory(m), kept)
	}
	err = a.api.CoreV1().ConfigMaps(metav1.NamespaceSystem).Delete(ctx, manifestInventory(m), metav1.DeleteOptions{})
	if kerrors.IsNotFound(err) {
		return nil
	}
	return refusal("delete", ref{Kind: "ConfigMap", Namespace: metav1.NamespaceSystem, Name: manifestInventory(m)}, err)
}

// scope drops the namespace that a file gives an object of a kind that has none.
func (a *applier) scope(r ref) ref {
	if mapping, err := a.mapper.RESTMapping(schema.GroupKind{Group: r.Group, Kind: r.Kind}); err == nil && mapping.Scope.Name() == meta.RESTScopeNameRoot {
		r.Namespace = ""
	}
	return r
}

func (a *applier) scoped(refs []task.ObjectRef) map[ref]bool {
	out := make(map[ref]bool, len(refs))
	for _, r := range refs {
		out[a.scope(ref(r))] = true
	}
	return out
}

// unlabel takes back what a manifest has set on a Namespace.
func (a *applier) unlabel(ctx context.Context, m *task.Manifest, r ref) error {
	live, err := a.get(ctx, r)
	if err != nil || live == nil || !isManagedBy(live, managerOf(m, r)) {
		return refusal("get", r, err)
	}
	bare := &unstructured.Unstructured{}
	bare.SetGroupVersionKind(live.GroupVersionKind())
	bare.SetName(r.Name)
	// With the UID, the apply cannot create the Namespace anew.
	bare.SetUID(live.GetUID())
	_, err = a.apply(ctx, bare, managerOf(m, r))
	return err
}

func (a *applier) deleteOwn(ctx context.Context, r ref) error {
	live, err := a.get(ctx, r)
	switch {
	case meta.IsNoMatchError(err):
		return nil
	case err != nil:
		return refusal("delete", r, err)
	case live == nil || !wasCreatedByManifest(live) || keeperOf(live) != "":
		return nil
	case live.GetDeletionTimestamp() == nil:
		if err := a.delete(ctx, r, live); err != nil && !kerrors.IsNotFound(err) {
			return refusal("delete", r, err)
		}
	}
	if len(live.GetFinalizers()) > 0 {
		return failure.New(task.ObjectRejected, "%s is being deleted, and waits for its finalizers", r.text())
	}
	return nil
}
