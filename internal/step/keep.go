package step

import (
	"context"

	corev1 "k8s.io/api/core/v1"

	"github.com/functiontaloscluster/function-talos-cluster/internal/step/deadline"
	"github.com/functiontaloscluster/function-talos-cluster/internal/step/failure"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// keepStep returns a node to service after its removal was started and then cancelled. It
// changes nothing but the cordon, and reports a removal that has gone too far to be undone.
var keepStep = clusterStep{do: (*run).keep, proxyToControlPlanes: true}

func (r *run) keep(ctx context.Context) error {
	target := r.task.Nodes[0]
	var node *corev1.Node
	member := true
	if err := r.await(ctx, r.grace, func(ctx context.Context) (err error) {
		if node, err = r.node(ctx, target.Name); err != nil || !target.ControlPlane {
			return err
		}
		list, err := r.members(ctx, r.task.ControlPlanes)
		member = list.find(target) != nil
		return err
	}); err != nil {
		return err
	}

	switch {
	case !member:
		return failure.New(task.HalfRemoved, "%s has left etcd", target.Name)
	case node == nil || cordonedWith(node, annotationLeaving):
		// The remove step may have stopped the machine. It sets this annotation before it does.
		if err := r.await(ctx, r.grace, func(ctx context.Context) error { return r.stillRuns(ctx, target) }); err != nil {
			return r.explainSilence(ctx, err)
		}
	}
	return r.uncordon(target.Name)
}

func (r *run) stillRuns(ctx context.Context, n task.Node) error {
	v, err := r.readStatus(ctx, n)
	if err == nil && v.stopping() {
		return v.notReady()
	}
	return err
}

// explainSilence concludes that a silent node was shut down only if the control planes answer.
// Otherwise the step itself may be cut off from the cluster.
func (r *run) explainSilence(ctx context.Context, silence error) error {
	if deadline.Err(ctx) != nil {
		return silence
	}
	if err := r.serving(ctx); err != nil {
		return err
	}
	return failure.WithCode(task.HalfRemoved, silence)
}
