package scaleway_test

import (
	"path/filepath"
	"slices"
	"testing"

	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/render"
	"github.com/functiontaloscluster/function-talos-cluster/test/kube"
)

// keepsWorkspaces reports whether the provider, as package/install runs it, can write to
// a /tmp that its next pod takes over. Upjet keeps each resource's state in /tmp/<uid>.
func keepsWorkspaces(t *testing.T) bool {
	t.Helper()
	manifests, err := render.ReadFile(filepath.Join(kube.Root(), "package", "install", "provider-scaleway.yaml"))
	if err != nil {
		t.Fatal(err)
	}
	find := func(in []object.Value, want string, path ...string) object.Value {
		if i := slices.IndexFunc(in, func(v object.Value) bool { return want != "" && v.Text(path...) == want }); i >= 0 {
			return in[i]
		}
		return object.Value{}
	}
	config := find(manifests, "DeploymentRuntimeConfig", "kind")
	deployment := config.Get("spec", "deploymentTemplate", "spec")
	pod := deployment.Get("template", "spec")
	mount := find(find(pod.List("containers"), "package-runtime", "name").List("volumeMounts"), "/tmp", "mountPath")
	claim := find(pod.List("volumes"), mount.Text("name"), "name").Text("persistentVolumeClaim", "claimName")
	return find(manifests, "Provider", "kind").Text("spec", "runtimeConfigRef", "name") == config.Name() &&
		find(manifests, claim, "metadata", "name").Text("kind") == "PersistentVolumeClaim" &&
		pod.Int("securityContext", "fsGroup") != 0 && deployment.Text("strategy", "type") == "Recreate"
}

func TestAProviderRestartDuringADeletionLeavesNothing(t *testing.T) {
	w := up(t)
	if !keepsWorkspaces(t) {
		w.Scaleway.LoseWorkspaces()
	}
	tearDown(t, w)
}
