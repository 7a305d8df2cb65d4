//go:build e2e

package harness

import (
	"context"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	kerrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/util/workqueue"

	"github.com/functiontaloscluster/function-talos-cluster/test/standin"
)

const (
	managedFinalizer = "finalizer.managedresource.crossplane.io"
	externalName     = "crossplane.io/external-name"
)

// An external is what managed resources stand for. Every standin.Cloud is one.
type external interface {
	Kinds() []schema.GroupVersionKind
	Apply(mr *Object, objects standin.Objects) (standin.Status, error)
	Delete(mr *Object, objects standin.Objects) error
}

type key struct {
	kind            schema.GroupKind
	namespace, name string
}

// control reconciles each object of some kinds, one at a time: when it changes,
// and then ever more seldom until reconcile reports progress.
func (w *World) control(t testing.TB, kinds []schema.GroupVersionKind, reconcile reconciler) {
	w.controlWith(t, 1, kinds, reconcile)
}

type reconciler func(context.Context, *Object) (progress bool, err error)

// controlWith reconciles several objects at a time.
func (w *World) controlWith(t testing.TB, workers int, kinds []schema.GroupVersionKind, reconcile reconciler) {
	queue := workqueue.NewTypedRateLimitingQueue(workqueue.NewTypedItemExponentialFailureRateLimiter[key](250*time.Millisecond, 15*time.Second))
	context.AfterFunc(t.Context(), queue.ShutDown)
	for _, kind := range kinds {
		w.onWrite(kind.GroupKind(), func(write Write) {
			queue.Add(key{kind.GroupKind(), write.Object.GetNamespace(), write.Object.GetName()})
		})
	}
	once := func(k key) {
		defer queue.Done(k)
		o, err := w.latest(t.Context(), k)
		if err != nil && ignoreNotFound(err) == nil {
			queue.Forget(k)
			return
		}
		progress := false
		if err == nil {
			progress, err = reconcile(t.Context(), o)
		}
		if err != nil && t.Context().Err() == nil && !kerrors.IsConflict(err) {
			t.Errorf("cannot reconcile %s %s/%s: %v", k.kind.Kind, k.namespace, k.name, err)
		}
		if progress {
			queue.Forget(k)
		}
		queue.AddRateLimited(k)
	}
	for range workers {
		w.background(func() {
			for k, stop := queue.Get(); !stop; k, stop = queue.Get() {
				once(k)
			}
		})
	}
}

// A provider does for an external what crossplane-runtime's managed reconciler would.
type provider struct {
	store    *store
	external external
}

func (w *World) startProvider(t testing.TB, e external) {
	w.control(t, withoutHTTP(e.Kinds()), provider{w.store, e}.reconcile)
}

func (p provider) reconcile(ctx context.Context, mr *Object) (bool, error) {
	switch {
	case mr.GetAnnotations()["crossplane.io/paused"] == "true":
		return p.report(ctx, mr, nil, condition("Synced", false, "ReconcilePaused", ""))
	case mr.GetDeletionTimestamp() != nil:
		return p.delete(ctx, mr)
	case !slices.Contains(mr.GetFinalizers(), managedFinalizer):
		return true, p.store.setFinalizer(ctx, mr, managedFinalizer, true)
	}

	var status standin.Status
	err := p.connect(mr)
	if err == nil {
		status, err = p.external.Apply(mr.DeepCopy(), p.store)
	}
	if status.ExternalName != "" && status.ExternalName != mr.GetAnnotations()[externalName] {
		if err := p.setExternalName(ctx, mr, status.ExternalName); err != nil {
			return false, err
		}
	}
	return p.report(ctx, mr, status.Fields, status.Conditions(err)...)
}

func (p provider) setExternalName(ctx context.Context, mr *Object, name string) error {
	return p.store.patch(ctx, mr, []operation{{"add", "/metadata/annotations/" + strings.ReplaceAll(externalName, "/", "~1"), name}})
}

func (p provider) delete(ctx context.Context, mr *Object) (bool, error) {
	if !slices.Contains(mr.GetFinalizers(), managedFinalizer) {
		return false, nil
	}
	if allows(mr, "Delete") {
		err := p.connect(mr)
		if err == nil {
			err = p.external.Delete(mr.DeepCopy(), p.store)
		}
		if err != nil {
			return p.report(ctx, mr, nil, condition("Synced", false, "ReconcileError", err.Error()), condition("Ready", false, "Deleting", ""))
		}
	}
	return true, p.store.setFinalizer(ctx, mr, managedFinalizer, false)
}

func (p provider) connect(mr *Object) error {
	_, err := credentials(p.store, mr)
	return err
}

// report writes the status if it changed. It cannot conflict, because a stand-in
// may give an answer only once.
func (p provider) report(ctx context.Context, mr *Object, fields map[string]any, changes ...metav1.Condition) (bool, error) {
	before, _, _ := unstructured.NestedMap(mr.Object, "status")
	after := map[string]any{}
	conditions := Conditions(mr)
	for _, c := range changes {
		c.ObservedGeneration = mr.GetGeneration()
		meta.SetStatusCondition(&conditions, c)
	}
	for _, layer := range []map[string]any{before, fields, {"conditions": conditions}} {
		if layer == nil {
			continue
		}
		if err := convert(layer, &after); err != nil {
			return false, err
		}
	}
	if reflect.DeepEqual(before, after) {
		return false, nil
	}
	return true, p.store.patch(ctx, mr, []operation{{"add", "/status", after}}, "status")
}

func condition(kind string, ok bool, reason, message string) metav1.Condition {
	status := metav1.ConditionFalse
	if ok {
		status = metav1.ConditionTrue
	}
	return metav1.Condition{Type: kind, Status: status, Reason: reason, Message: message}
}

// allows reports whether a resource's management policies have an action.
func allows(mr *Object, action string) bool {
	policies, _, _ := unstructured.NestedStringSlice(mr.Object, "spec", "managementPolicies")
	return slices.Contains(policies, "*") || slices.Contains(policies, action)
}
