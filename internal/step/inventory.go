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

// applyAndPrune records an object before it applies it, so that none is ever forgotten.
func (a *applier) applyAndPrune(ctx context.Context, objects, manifests []*unstructured.Unstructured) error {
	before, err := a.readInventory(ctx)
	if err != nil {
		return err
	}
	listed := refsOf(objects)
	stale := slices.DeleteFunc(slices.Clone(before), func(r ref) bool { return slices.Contains(listed, r) })
	if all := slices.Concat(listed, stale); !slices.Equal(all, before) {
		if err := a.writeInventory(ctx, all); err != nil {
			return err
		}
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
	return a.writeInventory(ctx, listed)
}

// prune deletes an object, unless someone else has recreated it under the same name.
func (a *applier) prune(ctx context.Context, r ref) error {
	client, err := a.resource(r)
	if err != nil {
		return err
	}
	o, err := client.Get(ctx, r.Name, metav1.GetOptions{})
	if err != nil {
		return err
	}
	// An object with nothing but a name has no manager at all.
	managers := o.GetManagedFields()
	appliedByUs := slices.ContainsFunc(managers, func(m metav1.ManagedFieldsEntry) bool { return m.Manager == fieldManager })
	if len(managers) > 0 && !appliedByUs {
		return nil
	}
	a.log.Printf("deleting %s", r)
	return client.Delete(ctx, r.Name, metav1.DeleteOptions{Preconditions: metav1.NewUIDPreconditions(string(o.GetUID())), PropagationPolicy: new(metav1.DeletePropagationBackground)})
}

func (a *applier) readInventory(ctx context.Context) ([]ref, error) {
	stored, err := a.api.CoreV1().ConfigMaps(metav1.NamespaceSystem).Get(ctx, inventoryName, metav1.GetOptions{})
	if kerrors.IsNotFound(err) {
		return nil, nil
	}
	if err != nil {
		return nil, failure.New(task.ClusterDown, "cannot get ConfigMap kube-system/%s: %w", inventoryName, err)
	}
	var refs []ref
	if err := json.Unmarshal([]byte(stored.Data[inventoryKey]), &refs); err != nil {
		return nil, failure.New(task.ObjectRejected, "cannot read ConfigMap kube-system/%s; delete it to start afresh: %w", inventoryName, err)
	}
	return refs, nil
}

func (a *applier) writeInventory(ctx context.Context, refs []ref) error {
	data, err := json.Marshal(refs)
	if err == nil {
		inventory := corev1.ConfigMap(inventoryName, metav1.NamespaceSystem).WithData(map[string]string{inventoryKey: string(data)})
		_, err = a.api.CoreV1().ConfigMaps(metav1.NamespaceSystem).Apply(ctx, inventory, metav1.ApplyOptions{FieldManager: fieldManager, Force: true})
	}
	return refusal("apply", ref{Kind: "ConfigMap", Namespace: metav1.NamespaceSystem, Name: inventoryName}, err)
}
