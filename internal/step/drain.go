package step

import (
	"cmp"
	"context"
	"io"
	"time"

	"github.com/crossplane/function-sdk-go/errors"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	kerrors "k8s.io/apimachinery/pkg/api/errors"
	utilerrors "k8s.io/apimachinery/pkg/util/errors"
	"k8s.io/kubectl/pkg/drain"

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
)

// marked ignores a mark whose cordon somebody has lifted.
func marked(node *corev1.Node, annotation string) bool {
	return node != nil && node.Spec.Unschedulable && node.Annotations[annotation] != ""
}

func (r *run) editNode(ctx context.Context, name string, edit func(*corev1.Node, *nodePatch) bool) error {
	return r.await(ctx, r.grace, func(ctx context.Context) error {
		api, err := r.kube.any(ctx)
		if err != nil {
			return err
		}
		return api.editNode(ctx, name, edit)
	})
}

func (r *run) cordon(ctx context.Context, name string) error {
	return r.editNode(ctx, name, func(node *corev1.Node, patch *nodePatch) bool {
		patch.Spec.Unschedulable = new(true)
		patch.Metadata.Annotations = map[string]*string{annotationCordoned: new(string(r.task.Kind)), annotationLeaving: nil}
		return !node.Spec.Unschedulable
	})
}

// uncordon has the overtime, because a step that ran out of time must still undo its cordon.
func (r *run) uncordon(name string) error {
	lifted := false
	err := r.editNode(r.overtime, name, func(node *corev1.Node, patch *nodePatch) bool {
		if lifted = marked(node, annotationCordoned); lifted {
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

// giveUp returns the node to service. DrainBlocked promises that it did, so if it
// cannot, the Job is asked to run again.
func (r *run) giveUp(name string, cause error) error {
	err := r.uncordon(name)
	if err == nil {
		return cause
	}
	code := codeOf(cause)
	if code == task.DrainBlocked {
		code = task.Transient
	}
	return fail(code, "%w; %s may be left cordoned: %w", cause, name, err)
}

// drain cordons the node and evicts its pods, within their disruption budgets.
func (r *run) drain(ctx context.Context, name string, limit time.Duration) error {
	if err := r.cordon(ctx, name); err != nil {
		return err
	}
	r.log.Printf("draining %s", name)
	return r.await(ctx, limit, func(ctx context.Context) error {
		api, err := r.kube.any(ctx)
		if err != nil {
			return err
		}
		node, err := api.getNode(ctx, name)
		if node == nil {
			return err
		}
		return r.evict(ctx, api, node)
	})
}

// evict makes one round. The library's own loop would stay with one API server.
func (r *run) evict(ctx context.Context, api *apiServer, node *corev1.Node) error {
	helper := &drain.Helper{
		Ctx: ctx, Client: api.Interface, Out: io.Discard, ErrOut: io.Discard,
		Force: true, IgnoreAllDaemonSets: true, DeleteEmptyDirData: true, GracePeriodSeconds: -1,
	}
	list, errs := helper.GetPodsForDeletion(node.Name)
	if len(errs) > 0 {
		return fail(task.ClusterDown, "cannot list the pods on %s: %w", node.Name, utilerrors.NewAggregate(errs))
	}
	var refused, stopping error
	for _, pod := range list.Pods() {
		if pod.DeletionTimestamp == nil {
			err := helper.EvictPod(pod, policyv1.SchemeGroupVersion)
			if kerrors.IsNotFound(err) {
				continue
			}
			if err != nil {
				refused = cmp.Or(refused, errors.Wrapf(err, "cannot evict pod %s/%s", pod.Namespace, pod.Name))
				continue
			}
			r.log.Printf("evicted pod %s/%s", pod.Namespace, pod.Name)
		}
		// Only a kubelet can confirm that a pod has stopped.
		if reporting(node) {
			stopping = cmp.Or(stopping, errors.Errorf("pod %s/%s has not stopped", pod.Namespace, pod.Name))
		}
	}
	return as(task.DrainBlocked, cmp.Or(refused, stopping))
}
