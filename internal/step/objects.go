package step

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/crossplane/function-sdk-go/errors"
	kerrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	corev1 "k8s.io/client-go/applyconfigurations/core/v1"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/restmapper"

	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// The ConfigMap in kube-system that lists what sync has applied.
const (
	inventoryName = "function-talos-cluster-inventory"
	inventoryKey  = "objects"
)

// A ref names an object in any version.
type ref struct {
	Group     string `json:"group,omitempty"`
	Kind      string `json:"kind"`
	Namespace string `json:"namespace,omitempty"`
	Name      string `json:"name"`
}

func refOf(o *unstructured.Unstructured) ref {
	r := ref{Group: o.GroupVersionKind().Group, Kind: o.GetKind(), Namespace: o.GetNamespace(), Name: o.GetName()}
	if r.Namespace == metav1.NamespaceDefault {
		r.Namespace = ""
	}
	return r
}

func refsOf(objects []*unstructured.Unstructured) []ref {
	refs := make([]ref, len(objects))
	for i, o := range objects {
		refs[i] = refOf(o)
	}
	return refs
}

func (r ref) String() string { return r.Kind + " " + strings.TrimPrefix(r.Namespace+"/"+r.Name, "/") }

// An applier writes objects to the workload cluster, each once over all its tries.
type applier struct {
	*run
	api    *apiServer
	mapper meta.RESTMapper
	done   map[*unstructured.Unstructured]bool
}

// connect reads the kinds anew, because the last try may have added some.
func (a *applier) connect(ctx context.Context) (err error) {
	if a.api, err = a.kube.any(ctx); err != nil {
		return err
	}
	groups, err := restmapper.GetAPIGroupResources(a.api.Discovery())
	a.mapper = restmapper.NewDiscoveryRESTMapper(groups)
	return as(task.ClusterDown, errors.Wrap(err, "cannot list the cluster's kinds"))
}

func (a *applier) resource(r ref, versions ...string) (dynamic.ResourceInterface, error) {
	mapping, err := a.mapper.RESTMapping(schema.GroupKind{Group: r.Group, Kind: r.Kind}, versions...)
	if err != nil {
		return nil, err
	}
	if mapping.Scope.Name() == meta.RESTScopeNameRoot {
		return a.api.dynamic.Resource(mapping.Resource), nil
	}
	return a.api.dynamic.Resource(mapping.Resource).Namespace(cmp.Or(r.Namespace, metav1.NamespaceDefault)), nil
}

func (a *applier) applyAll(ctx context.Context, objects []*unstructured.Unstructured, manager string) error {
	var first error
	for _, o := range objects {
		if a.done[o] {
			continue
		}
		client, err := a.resource(refOf(o), o.GroupVersionKind().Version)
		if err == nil {
			_, err = client.Apply(ctx, o.GetName(), o, metav1.ApplyOptions{FieldManager: manager, Force: true})
		}
		if a.done[o] = err == nil; a.done[o] {
			a.log.Printf("applied %s", refOf(o))
		}
		first = cmp.Or(first, refusal("apply", refOf(o), err))
	}
	return first
}

// refusal gives the reason and the fields, and never the server's message, which quotes values.
func refusal(verb string, r ref, err error) error {
	var answer kerrors.APIStatus
	switch {
	case err == nil:
		return nil
	case meta.IsNoMatchError(err):
		return fail(task.ObjectRejected, "cannot %s %s: %w", verb, r, err)
	case !errors.As(err, &answer):
		return fail(task.ClusterDown, "cannot %s %s: %w", verb, r, err)
	}
	status := answer.Status()
	why := cmp.Or(string(status.Reason), http.StatusText(int(status.Code)))
	if status.Details != nil {
		for _, cause := range status.Details.Causes {
			if cause.Field != "" {
				why += fmt.Sprintf(", %s (%s)", cause.Field, cause.Type)
			}
		}
	}
	code := task.ObjectRejected
	switch {
	case strings.Contains(status.Message, "failed to create typed patch object"):
		why = "a field is unknown or has the wrong type"
	case kerrors.IsNotFound(err):
		why = "its namespace or its kind does not exist"
	case status.Code > http.StatusInternalServerError || kerrors.IsTooManyRequests(err) || kerrors.IsServerTimeout(err):
		code = task.ClusterDown
	}
	return fail(code, "cannot %s %s: %s", verb, r, why)
}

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
	// What is stale may be in use until its successor is there.
	if err := a.applyAll(ctx, objects, fieldManager); err != nil || len(stale) == 0 || a.task.NoPrune {
		return err
	}
	talos := refsOf(manifests)
	for _, r := range slices.Backward(stale) {
		if r.Kind == "Namespace" || slices.Contains(talos, r) {
			continue
		}
		if err := a.prune(ctx, r); err != nil && !kerrors.IsNotFound(err) && !meta.IsNoMatchError(err) {
			return refusal("delete", r, err)
		}
	}
	return a.writeInventory(ctx, listed)
}

// prune spares an object that somebody else has made anew under the same name.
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
	if managers := o.GetManagedFields(); len(managers) > 0 && !slices.ContainsFunc(managers, func(m metav1.ManagedFieldsEntry) bool { return m.Manager == fieldManager }) {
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
		return nil, fail(task.ClusterDown, "cannot get ConfigMap kube-system/%s: %w", inventoryName, err)
	}
	var refs []ref
	if err := json.Unmarshal([]byte(stored.Data[inventoryKey]), &refs); err != nil {
		return nil, fail(task.ObjectRejected, "cannot read ConfigMap kube-system/%s; delete it to start afresh: %w", inventoryName, err)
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
