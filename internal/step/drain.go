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

	"github.com/functiontaloscluster/function-talos-cluster/internal/step/failure"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// drainNode cordons the node and evicts its pods, within their disruption budgets.
func (r *run) drainNode(ctx context.Context, name string, limit time.Duration) error {
	if err := r.cordon(ctx, name); err != nil {
		return err
	}
	r.log.Printf("draining %s", name)
	return r.await(ctx, limit, func(ctx context.Context) error {
		api, err := r.kube.readyServer(ctx)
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

// evict tries once to evict each pod. kubectl's own retry loop would stay with one API server.
func (r *run) evict(ctx context.Context, api *apiServer, node *corev1.Node) error {
	helper := &drain.Helper{
		Ctx: ctx, Client: api.Interface, Out: io.Discard, ErrOut: io.Discard,
		Force: true, IgnoreAllDaemonSets: true, DeleteEmptyDirData: true, GracePeriodSeconds: -1,
	}
	list, errs := helper.GetPodsForDeletion(node.Name)
	if len(errs) > 0 {
		return failure.New(task.ClusterDown, "cannot list the pods on %s: %w", node.Name, utilerrors.NewAggregate(errs))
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
		if kubeletReports(node) {
			stopping = cmp.Or(stopping, errors.Errorf("pod %s/%s has not stopped", pod.Namespace, pod.Name))
		}
	}
	return failure.WithCode(task.DrainBlocked, cmp.Or(refused, stopping))
}
