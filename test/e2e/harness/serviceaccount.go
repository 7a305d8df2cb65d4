//go:build e2e

package harness

import (
	"context"
	"net/url"
	"os"
	"path/filepath"
	"time"

	authenticationv1 "k8s.io/api/authentication/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/kubernetes"

	"github.com/functiontaloscluster/function-talos-cluster/test/kube"
)

const serviceAccountPath = "/var/run/secrets/kubernetes.io/serviceaccount"

// mountServiceAccount writes a pod's token and the API server's authority to dir, and returns the
// variables by which a step finds them. A pod that does not ask for a token gets nothing.
func mountServiceAccount(ctx context.Context, api *kube.Server, pod *corev1.Pod, dir string) ([]string, error) {
	if automount := pod.Spec.AutomountServiceAccountToken; pod.Spec.ServiceAccountName == "" || automount == nil || !*automount {
		return nil, nil
	}
	server, err := url.Parse(api.Config.Host)
	if err != nil {
		return nil, err
	}
	token, err := requestToken(ctx, api, pod)
	if err != nil {
		return nil, err
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, err
	}
	for name, data := range map[string][]byte{"token": []byte(token), "ca.crt": api.Authority.PEM, "namespace": []byte(pod.Namespace)} {
		if err := os.WriteFile(filepath.Join(dir, name), data, 0o400); err != nil {
			return nil, err
		}
	}
	return []string{"STEP_SERVICE_ACCOUNT_DIR=" + dir, "KUBERNETES_SERVICE_HOST=" + server.Hostname(), "KUBERNETES_SERVICE_PORT=" + server.Port()}, nil
}

// requestToken waits until the service account exists. The token is valid only as long as the pod exists.
func requestToken(ctx context.Context, api *kube.Server, pod *corev1.Pod) (token string, err error) {
	client, err := kubernetes.NewForConfig(api.Config)
	if err != nil {
		return "", err
	}
	request := &authenticationv1.TokenRequest{Spec: authenticationv1.TokenRequestSpec{
		BoundObjectRef: &authenticationv1.BoundObjectReference{APIVersion: "v1", Kind: podKind.Kind, Name: pod.Name, UID: pod.UID},
	}}
	err = wait.PollUntilContextCancel(ctx, 100*time.Millisecond, true, func(ctx context.Context) (bool, error) {
		granted, err := client.CoreV1().ServiceAccounts(pod.Namespace).CreateToken(ctx, pod.Spec.ServiceAccountName, request, metav1.CreateOptions{})
		if err == nil {
			token = granted.Status.Token
		}
		return err == nil, ignoreNotFound(err)
	})
	return token, err
}
