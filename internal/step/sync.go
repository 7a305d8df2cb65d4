package step

import (
	"cmp"
	"context"
	"encoding/base64"

	"github.com/siderolabs/talos/pkg/machinery/constants"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/functiontaloscluster/function-talos-cluster/internal/step/failure"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// syncStep applies the administrators' bindings, manifests, objects and taints to the workload cluster.
var syncStep = clusterStep{do: (*run).sync}

func (r *run) sync(ctx context.Context) error {
	if err := r.await(ctx, r.grace, r.bindAdmins); err != nil || r.task.OnlyAdmins {
		return err
	}
	objects := make([]*unstructured.Unstructured, len(r.task.Objects))
	for i, raw := range r.task.Objects {
		objects[i] = &unstructured.Unstructured{}
		// The cause would quote the object, which may be a Secret.
		if objects[i].UnmarshalJSON(raw) != nil || objects[i].GetName() == "" {
			return failure.New(task.BadTask, "cannot read object %d of the task: it needs an apiVersion, a kind and a name", i)
		}
		encodeStringData(objects[i])
	}
	var manifests []*unstructured.Unstructured
	if err := r.await(ctx, r.grace, func(ctx context.Context) (err error) {
		manifests, err = r.manifests(ctx)
		return err
	}); err != nil {
		return err
	}

	if mtu := r.task.FlannelMTU; mtu > 0 {
		if err := fitFlannel(manifests, mtu); err != nil {
			return err
		}
	}
	// A refused object does not block the others. It is retried, because its namespace or CRD may come later.
	a := &applier{run: r, done: map[*unstructured.Unstructured]bool{}}
	return r.await(ctx, r.grace, func(ctx context.Context) error {
		if err := a.connect(ctx); err != nil {
			return err
		}
		return cmp.Or(
			a.applyAll(ctx, manifests, constants.KubernetesFieldManagerName),
			a.applyAndPrune(ctx, objects, manifests),
			r.syncTaints(ctx, a.api),
		)
	})
}

// encodeStringData moves a Secret's stringData into data. No field manager owns a key that
// was applied as stringData, so it would stay after the task has stopped listing it.
func encodeStringData(o *unstructured.Unstructured) {
	values, found, _ := unstructured.NestedStringMap(o.Object, "stringData")
	if !found || o.GetAPIVersion() != "v1" || o.GetKind() != "Secret" {
		return
	}
	for key, value := range values {
		if unstructured.SetNestedField(o.Object, base64.StdEncoding.EncodeToString([]byte(value)), "data", key) != nil {
			return
		}
	}
	delete(o.Object, "stringData")
}
