package step

import (
	"cmp"
	"context"
	"encoding/base64"
	"encoding/json"

	"github.com/siderolabs/talos/pkg/machinery/constants"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/functiontaloscluster/function-talos-cluster/internal/step/failure"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// syncStep applies the administrators' bindings, manifests, objects and taints to the workload cluster.
var syncStep = clusterStep{do: (*run).sync}

func (r *run) sync(ctx context.Context) error {
	if r.task.Manifest != nil {
		return r.syncManifest(ctx, r.task.Manifest)
	}
	if err := r.await(ctx, r.grace, r.bindAdmins); err != nil || r.task.OnlyAdmins {
		return err
	}
	objects, err := decodeObjects(r.task.Objects)
	if err != nil {
		return err
	}
	if r.task.Adoption != nil {
		return r.syncBesideOldNodes(ctx, objects)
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
	a := &applier{run: r, done: map[*unstructured.Unstructured]bool{}}
	return a.retry(ctx, func(ctx context.Context) error {
		return cmp.Or(
			a.applyAll(ctx, manifests, constants.KubernetesFieldManagerName),
			a.applyAndPrune(ctx, objects, manifests),
			r.syncTaints(ctx, a.api),
		)
	})
}

func decodeObjects(encoded []json.RawMessage) ([]*unstructured.Unstructured, error) {
	objects := make([]*unstructured.Unstructured, len(encoded))
	for i, raw := range encoded {
		objects[i] = &unstructured.Unstructured{}
		// The cause would quote the object, which may be a Secret.
		if objects[i].UnmarshalJSON(raw) != nil || objects[i].GetName() == "" {
			return nil, failure.New(task.BadTask, "cannot read object %d of the task: it needs an apiVersion, a kind and a name", i)
		}
		encodeStringData(objects[i])
	}
	return objects, nil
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
