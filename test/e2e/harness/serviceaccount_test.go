//go:build e2e

package harness

import (
	"net"
	"path/filepath"
	"strings"
	"testing"

	authenticationv1 "k8s.io/api/authentication/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"

	"github.com/functiontaloscluster/function-talos-cluster/test/kube"
)

func TestMountServiceAccount(t *testing.T) {
	api := kube.Start(t)
	core := kubernetes.NewForConfigOrDie(api.Config).CoreV1()
	_, err := core.ServiceAccounts(metav1.NamespaceDefault).Create(t.Context(), &corev1.ServiceAccount{ObjectMeta: metav1.ObjectMeta{Name: "steps"}}, metav1.CreateOptions{})
	must(t, "create a service account", err)

	cases := map[string]struct {
		reason string
		args   corev1.PodSpec
		want   string
	}{
		"Mounted":    {"The pod acts as its account.", corev1.PodSpec{ServiceAccountName: "steps", AutomountServiceAccountToken: new(true)}, "system:serviceaccount:default:steps"},
		"NotMounted": {"The pod has declined the token.", corev1.PodSpec{ServiceAccountName: "steps", AutomountServiceAccountToken: new(false)}, ""},
		"NoAccount":  {"The pod names no account.", corev1.PodSpec{AutomountServiceAccountToken: new(true)}, ""},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			tc.args.Containers = []corev1.Container{{Name: "step", Image: stepImage}}
			pod, err := core.Pods(metav1.NamespaceDefault).Create(t.Context(), &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Name: strings.ToLower(name)}, Spec: tc.args}, metav1.CreateOptions{})
			must(t, "create a pod", err)
			env, err := mountServiceAccount(t.Context(), api, pod, t.TempDir())
			must(t, "mount the service account", err)
			if got := userOf(t, env); got != tc.want {
				t.Errorf("%s\nwant the user %q, got %q", tc.reason, tc.want, got)
			}
		})
	}
}

// userOf asks the API server who a step with these variables is. It is empty if there are none.
func userOf(t *testing.T, env []string) string {
	t.Helper()
	if len(env) == 0 {
		return ""
	}
	variables := map[string]string{}
	for _, entry := range env {
		name, value, _ := strings.Cut(entry, "=")
		variables[name] = value
	}
	dir := variables["STEP_SERVICE_ACCOUNT_DIR"]
	client := kubernetes.NewForConfigOrDie(&rest.Config{
		Host:            "https://" + net.JoinHostPort(variables["KUBERNETES_SERVICE_HOST"], variables["KUBERNETES_SERVICE_PORT"]),
		BearerTokenFile: filepath.Join(dir, "token"),
		TLSClientConfig: rest.TLSClientConfig{CAFile: filepath.Join(dir, "ca.crt")},
	})
	review, err := client.AuthenticationV1().SelfSubjectReviews().Create(t.Context(), &authenticationv1.SelfSubjectReview{}, metav1.CreateOptions{})
	must(t, "ask who the step is", err)
	return review.Status.UserInfo.Username
}
