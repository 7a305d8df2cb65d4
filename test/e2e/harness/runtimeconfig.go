//go:build e2e

package harness

import (
	"path/filepath"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/functiontaloscluster/function-talos-cluster/test/kube"
)

// runtimeConfig is the pod that package/install asks for a provider, which has at least its container.
func runtimeConfig(t testing.TB, provider string) corev1.PodSpec {
	t.Helper()
	for _, o := range Parse(t, read(t, filepath.Join(kube.Root(), "package", "install", provider+".yaml"))) {
		if o.GetKind() == "DeploymentRuntimeConfig" {
			var config struct {
				DeploymentTemplate appsv1.Deployment `json:"deploymentTemplate"`
			}
			must(t, "read the runtime config of "+provider, convert(o.Object["spec"], &config))
			return config.DeploymentTemplate.Spec.Template.Spec
		}
	}
	return corev1.PodSpec{Containers: make([]corev1.Container, 1)}
}
