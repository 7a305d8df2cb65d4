package step

import (
	"cmp"
	"context"

	"github.com/cosi-project/runtime/pkg/safe"
	"github.com/siderolabs/talos/pkg/machinery/constants"
	"github.com/siderolabs/talos/pkg/machinery/resources/config"
	"github.com/siderolabs/talos/pkg/machinery/resources/k8s"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/functiontaloscluster/function-talos-cluster/internal/step/failure"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// manifests returns what Talos renders from a control plane's config. Talos creates
// those that are missing, and never updates one.
func (r *run) manifests(ctx context.Context) ([]*unstructured.Unstructured, error) {
	m, err := r.manifestSource(ctx)
	if err != nil {
		return nil, failure.WithCode(task.ClusterDown, err)
	}
	ctx, cancel := m.call(ctx)
	defer cancel()
	list, err := safe.StateListAll[*k8s.Manifest](ctx, m.client.COSI)
	if err != nil {
		return nil, failure.WithCode(task.ClusterDown, m.cannot("list the manifests of", err))
	}
	var objects []*unstructured.Unstructured
	for manifest := range list.All() {
		for _, item := range manifest.TypedSpec().Items {
			o := &unstructured.Unstructured{Object: item.Object}
			// The apply uses Talos's field manager, so it would remove this annotation if it were left out.
			_ = unstructured.SetNestedField(o.Object, constants.KubernetesBootstrapManifestsInventoryName, "metadata", "annotations", task.AnnotationTalosInventory)
			objects = append(objects, o)
		}
	}
	if len(objects) == 0 {
		return nil, failure.New(task.ClusterDown, "%s has not rendered its manifests yet", m.Name)
	}
	sortForApply(objects)
	return objects, nil
}

// manifestSource prefers a control plane that runs its desired config. Another
// would revert the manifests to those of an older config. An old control plane is never asked.
func (r *run) manifestSource(ctx context.Context) (*machine, error) {
	type candidate struct {
		machine  *machine
		revision string
		err      error
	}
	var (
		fallback *machine
		firstErr error
	)
	for _, c := range each(withoutOld(r.task.ControlPlanes), func(n task.Node) (c candidate) {
		if c.machine, c.err = r.reach(ctx, n); c.err == nil {
			ctx, cancel := c.machine.call(ctx)
			defer cancel()
			c.revision, c.err = c.machine.revisionOf(ctx, config.ActiveID)
		}
		return c
	}) {
		switch {
		case c.err != nil:
			firstErr = cmp.Or(firstErr, c.err)
		case c.revision == c.machine.State.Revision:
			return c.machine, nil
		default:
			fallback = cmp.Or(fallback, c.machine)
		}
	}
	if fallback == nil {
		return nil, cmp.Or(firstErr, errNoControlPlane)
	}
	return fallback, nil
}
