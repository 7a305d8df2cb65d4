package step

import (
	"context"

	corev1 "k8s.io/api/core/v1"

	"github.com/functiontaloscluster/function-talos-cluster/internal/step/failure"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// Annotations on a Node, which tell a step how far its last run got.
const (
	// annotationCordoned marks a cordon as a step's. Anyone else's is left alone.
	annotationCordoned = "talos.fn.crossplane.io/cordoned"

	// annotationLeaving marks a Node that is drained, and past the point of no return.
	annotationLeaving = "talos.fn.crossplane.io/leaving"

	// annotationInstalled has the id of the boot in which the Talos installer was last started.
	annotationInstalled = "talos.fn.crossplane.io/installed-in-boot"

	// annotationReboots has the latest rebootMarks, in JSON.
	annotationReboots = "talos.fn.crossplane.io/reboots"
)

// cordonedWith reports whether the Node has the annotation and is still cordoned. Someone may have uncordoned it by hand.
func cordonedWith(node *corev1.Node, annotation string) bool {
	return node != nil && node.Spec.Unschedulable && node.Annotations[annotation] != ""
}

func (r *run) cordon(ctx context.Context, name string) error {
	return r.editNode(ctx, name, func(node *corev1.Node, patch *nodePatch) bool {
		patch.Spec.Unschedulable = new(true)
		patch.Metadata.Annotations = map[string]*string{annotationCordoned: new(string(r.task.Kind)), annotationLeaving: nil}
		return !node.Spec.Unschedulable
	})
}

// uncordon uses cleanupCtx, because a step that ran out of time must still undo its cordon.
func (r *run) uncordon(name string) error {
	lifted := false
	err := r.editNode(r.cleanupCtx, name, func(node *corev1.Node, patch *nodePatch) bool {
		if lifted = cordonedWith(node, annotationCordoned); lifted {
			patch.Spec.Unschedulable = new(false)
		}
		patch.Metadata.Annotations = map[string]*string{annotationCordoned: nil, annotationLeaving: nil}
		return node.Annotations[annotationCordoned] != "" || node.Annotations[annotationLeaving] != ""
	})
	if err == nil && lifted {
		r.log.Printf("uncordoned %s", name)
	}
	return err
}

// uncordonAfter uncordons the node after a failure, and returns that failure. DrainBlocked promises
// that the node is back in service, so if the uncordon fails, the code becomes Transient and the Job retries.
func (r *run) uncordonAfter(name string, cause error) error {
	err := r.uncordon(name)
	if err == nil {
		return cause
	}
	code := failure.Code(cause)
	if code == task.DrainBlocked {
		code = task.Transient
	}
	return failure.New(code, "%w; %s may be left cordoned: %w", cause, name, err)
}
