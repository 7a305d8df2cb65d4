package step

import (
	"context"

	corev1 "k8s.io/api/core/v1"

	"github.com/functiontaloscluster/function-talos-cluster/internal/step/deadline"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// keep returns a node to service whose removal was begun and then taken back. It
// changes nothing but the cordon, and reports a removal that has gone too far.
func (r *run) keep(ctx context.Context) error {
	target := r.task.Nodes[0]
	var node *corev1.Node
	member := true
	if err := r.await(ctx, r.grace, func(ctx context.Context) (err error) {
		if node, err = r.node(ctx, target.Name); err != nil || !target.ControlPlane {
			return err
		}
		ro, err := r.members(ctx, r.task.ControlPlanes)
		member = ro.find(target) != nil
		return err
	}); err != nil {
		return err
	}

	switch {
	case !member:
		return fail(task.HalfRemoved, "%s has left etcd", target.Name)
	case node == nil || marked(node, annotationLeaving):
		// The remove step may have stopped the machine. It never does before it has set this mark.
		if err := r.await(ctx, r.grace, func(ctx context.Context) error { return r.stillRuns(ctx, target) }); err != nil {
			return r.unlessCutOff(ctx, err)
		}
	}
	return r.uncordon(target.Name)
}

func (r *run) stillRuns(ctx context.Context, n task.Node) error {
	v, err := r.glance(ctx, n)
	if err == nil && v.stopping() {
		return v.unwell()
	}
	return err
}

// unlessCutOff takes a node's silence for its shutdown only while the control planes answer.
func (r *run) unlessCutOff(ctx context.Context, silence error) error {
	if deadline.Err(ctx) != nil {
		return silence
	}
	if err := r.serving(ctx); err != nil {
		return err
	}
	return as(task.HalfRemoved, silence)
}
