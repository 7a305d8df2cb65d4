//go:build e2e

package harness

import (
	"context"
	"testing"

	"github.com/crossplane/function-sdk-go/errors"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/kubernetes"
)

var deploymentKind = appsv1.SchemeGroupVersion.WithKind("Deployment")

// startDeployments calls a Deployment available once the API server would admit its pod. None is run.
func (w *World) startDeployments(t testing.TB) {
	t.Helper()
	client, err := kubernetes.NewForConfig(w.API.Config)
	must(t, "make a client", err)
	w.control(t, []schema.GroupVersionKind{deploymentKind}, func(ctx context.Context, o *Object) (bool, error) {
		var d appsv1.Deployment
		if err := convert(o, &d); err != nil || d.Status.ObservedGeneration == d.Generation {
			return false, err
		}
		pod := &corev1.Pod{ObjectMeta: d.Spec.Template.ObjectMeta, Spec: d.Spec.Template.Spec}
		pod.Name = d.Name
		if _, err := client.CoreV1().Pods(d.Namespace).Create(ctx, pod, metav1.CreateOptions{DryRun: []string{metav1.DryRunAll}}); err != nil {
			return false, errors.Wrap(err, "cannot create its pod")
		}
		status := appsv1.DeploymentStatus{ObservedGeneration: d.Generation, Replicas: 1, UpdatedReplicas: 1, ReadyReplicas: 1, AvailableReplicas: 1}
		status.Conditions = []appsv1.DeploymentCondition{{Type: appsv1.DeploymentAvailable, Status: corev1.ConditionTrue}}
		return true, w.patch(ctx, o, []operation{{"add", "/status", status}}, "status")
	})
}
