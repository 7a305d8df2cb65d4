package step

import (
	"context"

	kerrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	corev1 "k8s.io/client-go/applyconfigurations/core/v1"

	"github.com/functiontaloscluster/function-talos-cluster/internal/step/failure"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// restoreMarkName is a ConfigMap in kube-system with a key for the token of each restore. It keeps a record
// that has never known one of them, or has forgotten it, from running it again. Backups carry it along.
const restoreMarkName = "function-talos-cluster-restore"

func (s *apiServer) hasRestoreMark(ctx context.Context, token string) (bool, error) {
	mark, err := s.CoreV1().ConfigMaps(metav1.NamespaceSystem).Get(ctx, restoreMarkName, metav1.GetOptions{})
	if kerrors.IsNotFound(err) {
		return false, nil
	}
	if err != nil {
		return false, failure.New(task.ClusterDown, "cannot get ConfigMap kube-system/%s: %w", restoreMarkName, err)
	}
	return mark.Data[token] != "", nil
}

// writeRestoreMark has a field manager for each token, so that the earlier ones stay.
func (s *apiServer) writeRestoreMark(ctx context.Context, token string) error {
	mark := corev1.ConfigMap(restoreMarkName, metav1.NamespaceSystem).WithData(map[string]string{token: "restored"})
	_, err := s.CoreV1().ConfigMaps(metav1.NamespaceSystem).Apply(ctx, mark, metav1.ApplyOptions{FieldManager: fieldManager + "-" + token, Force: true})
	return refusal("apply", ref{Kind: "ConfigMap", Namespace: metav1.NamespaceSystem, Name: restoreMarkName}, err)
}
