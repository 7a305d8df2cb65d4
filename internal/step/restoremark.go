package step

import (
	"context"

	kerrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	corev1 "k8s.io/client-go/applyconfigurations/core/v1"

	"github.com/functiontaloscluster/function-talos-cluster/internal/step/failure"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// The ConfigMap in kube-system that has the token of the last restore. It keeps
// a management cluster that has forgotten that restore from running it again.
const (
	restoreMarkName = "function-talos-cluster-restore"
	restoreMarkKey  = "token"
)

// readRestoreMark returns nothing for a cluster that was never restored.
func (s *apiServer) readRestoreMark(ctx context.Context) (string, error) {
	mark, err := s.CoreV1().ConfigMaps(metav1.NamespaceSystem).Get(ctx, restoreMarkName, metav1.GetOptions{})
	if kerrors.IsNotFound(err) {
		return "", nil
	}
	if err != nil {
		return "", failure.New(task.ClusterDown, "cannot get ConfigMap kube-system/%s: %w", restoreMarkName, err)
	}
	return mark.Data[restoreMarkKey], nil
}

func (s *apiServer) writeRestoreMark(ctx context.Context, token string) error {
	mark := corev1.ConfigMap(restoreMarkName, metav1.NamespaceSystem).WithData(map[string]string{restoreMarkKey: token})
	_, err := s.CoreV1().ConfigMaps(metav1.NamespaceSystem).Apply(ctx, mark, metav1.ApplyOptions{FieldManager: fieldManager, Force: true})
	return refusal("apply", ref{Kind: "ConfigMap", Namespace: metav1.NamespaceSystem, Name: restoreMarkName}, err)
}
