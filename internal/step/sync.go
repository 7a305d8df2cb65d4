package step

import (
	"cmp"
	"context"
	"encoding/base64"
	"slices"

	"github.com/cosi-project/runtime/pkg/safe"
	"github.com/siderolabs/talos/pkg/machinery/constants"
	"github.com/siderolabs/talos/pkg/machinery/resources/config"
	"github.com/siderolabs/talos/pkg/machinery/resources/k8s"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// annotationTalosInventory is how Talos and talosctl know their own objects.
const annotationTalosInventory = "config.k8s.io/owning-inventory"

func (r *run) sync(ctx context.Context) error {
	objects := make([]*unstructured.Unstructured, len(r.task.Objects))
	for i, raw := range r.task.Objects {
		objects[i] = &unstructured.Unstructured{}
		// The cause would quote the object, which may be a Secret.
		if objects[i].UnmarshalJSON(raw) != nil || objects[i].GetName() == "" {
			return fail(task.BadTask, "cannot read object %d of the task: it needs an apiVersion, a kind and a name", i)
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
	// One refused object holds back nothing else, and may only have come too early.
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

// encodeStringData moves a Secret's stringData into data. Nobody owns a key that
// came as stringData, so it would outlive its place in the task.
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

// manifests are what Talos renders from a control plane's config. It creates
// those that are missing, and never updates one.
func (r *run) manifests(ctx context.Context) ([]*unstructured.Unstructured, error) {
	m, err := r.manifestSource(ctx)
	if err != nil {
		return nil, as(task.ClusterDown, err)
	}
	ctx, cancel := m.call(ctx)
	defer cancel()
	list, err := safe.StateListAll[*k8s.Manifest](ctx, m.client.COSI)
	if err != nil {
		return nil, as(task.ClusterDown, m.cannot("list the manifests of", err))
	}
	var objects []*unstructured.Unstructured
	for manifest := range list.All() {
		for _, item := range manifest.TypedSpec().Items {
			o := &unstructured.Unstructured{Object: item.Object}
			// Applied under Talos's name without it, the object would lose it.
			_ = unstructured.SetNestedField(o.Object, constants.KubernetesBootstrapManifestsInventoryName, "metadata", "annotations", annotationTalosInventory)
			objects = append(objects, o)
		}
	}
	if len(objects) == 0 {
		return nil, fail(task.ClusterDown, "%s has not rendered its manifests yet", m.Name)
	}
	first := []string{"CustomResourceDefinition", "Namespace"}
	slices.SortStableFunc(objects, func(a, b *unstructured.Unstructured) int {
		return slices.Index(first, b.GetKind()) - slices.Index(first, a.GetKind())
	})
	return objects, nil
}

// manifestSource prefers a control plane that has its config, because another
// would take the manifests back to an older one.
func (r *run) manifestSource(ctx context.Context) (*machine, error) {
	type candidate struct {
		machine  *machine
		revision string
		err      error
	}
	var (
		fallback *machine
		silence  error
	)
	for _, c := range each(r.task.ControlPlanes, func(n task.Node) (c candidate) {
		if c.machine, c.err = r.reach(ctx, n); c.err == nil {
			ctx, cancel := c.machine.call(ctx)
			defer cancel()
			c.revision, c.err = c.machine.revisionOf(ctx, config.ActiveID)
		}
		return c
	}) {
		switch {
		case c.err != nil:
			silence = cmp.Or(silence, c.err)
		case c.revision == c.machine.State.Revision:
			return c.machine, nil
		default:
			fallback = cmp.Or(fallback, c.machine)
		}
	}
	if fallback == nil {
		return nil, cmp.Or(silence, errNoControlPlane)
	}
	return fallback, nil
}
