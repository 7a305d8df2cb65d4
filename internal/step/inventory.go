package step

import (
	"context"
	"encoding/json"
	"slices"

	kerrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	corev1 "k8s.io/client-go/applyconfigurations/core/v1"

	"github.com/functiontaloscluster/function-talos-cluster/internal/step/failure"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// The ConfigMap in kube-system that lists what sync has applied.
const (
	inventoryName = "function-talos-cluster-inventory"
	inventoryKey  = "objects"
)

// extendInventory records objects before they are applied, so that none is ever forgotten. It returns the others that it lists.
func (a *applier) extendInventory(ctx context.Context, name string, listed []ref) (stale []ref, _ error) {
	before, err := a.readInventory(ctx, name)
	if err != nil {
		return nil, err
	}
	stale = slices.DeleteFunc(slices.Clone(before), func(r ref) bool { return slices.Contains(listed, r) })
	if all := slices.Concat(listed, stale); !slices.Equal(all, before) {
		return stale, a.writeInventory(ctx, name, all)
	}
	return stale, nil
}

func (a *applier) applyAndPrune(ctx context.Context, objects, manifests []*unstructured.Unstructured) error {
	listed := refsOf(objects)
	stale, err := a.extendInventory(ctx, inventoryName, listed)
	if err != nil {
		return err
	}
	// Prune last, because a stale object may be in use until its replacement exists.
	if err := a.applyAll(ctx, objects, fieldManager); err != nil || len(stale) == 0 || a.task.NoPrune {
		return err
	}
	talos := refsOf(manifests)
	for _, r := range slices.Backward(stale) {
		if r.Kind == "Namespace" || slices.Contains(talos, r) {
			continue
		}
		err := a.prune(ctx, r)
		if gone := kerrors.IsNotFound(err) || meta.IsNoMatchError(err); err != nil && !gone {
			return refusal("delete", r, err)
		}
	}
	return a.writeInventory(ctx, inventoryName, listed)
}

// prune deletes an object, unless someone else has recreated it under the same name.
func (a *applier) prune(ctx context.Context, r ref) error {
	o, err := a.get(ctx, r)
	if err != nil || o == nil {
		return err
	}
	// An object with nothing but a name has no manager at all.
	if len(o.GetManagedFields()) > 0 && !isManagedBy(o, fieldManager) {
		return nil
	}
	return a.delete(ctx, r, o)
}

// delete deletes the very object that was read.
func (a *applier) delete(ctx context.Context, r ref, o *unstructured.Unstructured) error {
	client, err := a.resource(r)
	if err != nil {
		return err
	}
	a.log.Printf("deleting %s", r)
	return client.Delete(ctx, r.Name, metav1.DeleteOptions{Preconditions: metav1.NewUIDPreconditions(string(o.GetUID())), PropagationPolicy: new(metav1.DeletePropagationBackground)})
}

func (a *applier) readInventory(ctx context.Context, name string) ([]ref, error) {
	stored, err := a.api.CoreV1().ConfigMaps(metav1.NamespaceSystem).Get(ctx, name, metav1.GetOptions{})
	if kerrors.IsNotFound(err) {
		return nil, nil
	}
	if err != nil {
		return nil, failure.New(task.ClusterDown, "cannot get ConfigMap kube-system/%s: %w", name, err)
	}
	var refs []ref
	if err := json.Unmarshal([]byte(stored.Data[inventoryKey]), &refs); err != nil {
		return nil, failure.New(task.ObjectRejected, "cannot read ConfigMap kube-system/%s; delete it to start afresh: %w", name, err)
	}
	return refs, nil
}

func (a *applier) writeInventory(ctx context.Context, name string, refs []ref) error {
	data, err := json.Marshal(refs)
	if err == nil {
		inventory := corev1.ConfigMap(name, metav1.NamespaceSystem).WithData(map[string]string{inventoryKey: string(data)})
		_, err = a.api.CoreV1().ConfigMaps(metav1.NamespaceSystem).Apply(ctx, inventory, metav1.ApplyOptions{FieldManager: fieldManager, Force: true})
	}
	return refusal("apply", ref{Kind: "ConfigMap", Namespace: metav1.NamespaceSystem, Name: name}, err)
}
