package step

import (
	"cmp"
	"context"
	"io"
	"regexp"
	"slices"
	"time"

	"github.com/crossplane/function-sdk-go/errors"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	kerrors "k8s.io/apimachinery/pkg/api/errors"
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
		return failure.New(task.ClusterDown, "cannot list the pods on %s: %w", node.Name, errors.Join(errs...))
	}
	var (
		refused, stopping []string
		firstErr          error
	)
	pods := list.Pods()
	slices.SortFunc(pods, func(a, b corev1.Pod) int {
		return cmp.Or(cmp.Compare(a.Namespace, b.Namespace), cmp.Compare(a.Name, b.Name))
	})
	for _, pod := range pods {
		name := "pod " + pod.Namespace + "/" + pod.Name
		if pod.DeletionTimestamp == nil {
			err := helper.EvictPod(pod, policyv1.SchemeGroupVersion)
			if kerrors.IsNotFound(err) {
				continue
			}
			if err != nil {
				refused, firstErr = append(refused, name+" ("+evictionBlocker(err)+")"), cmp.Or(firstErr, err)
				continue
			}
			r.log.Printf("evicted %s", name)
		}
		// Only a kubelet can confirm that a pod has stopped.
		if kubeletReports(node) {
			stopping = append(stopping, name)
		}
	}
	switch {
	case len(refused) > 0:
		return failure.New(task.DrainBlocked, "cannot evict %s from %s%s", firstFew(refused), node.Name, failure.LogOnly(": %v", firstErr))
	case len(stopping) > 0:
		return failure.New(task.DrainBlocked, "evicted pods have not stopped on %s: %s", node.Name, firstFew(stopping))
	}
	return nil
}

// budgetName finds the name in "The disruption budget db needs 2 healthy pods and has 2 currently".
var budgetName = regexp.MustCompile(`^The disruption budget ([a-z0-9.-]+) `)

// evictionBlocker names the PodDisruptionBudget that refused an eviction, if the API server's answer does.
func evictionBlocker(err error) string {
	cause, _ := kerrors.StatusCause(err, policyv1.DisruptionBudgetCause)
	if match := budgetName.FindStringSubmatch(cause.Message); match != nil {
		return "PodDisruptionBudget " + match[1]
	}
	return failure.Cause(err)
}
