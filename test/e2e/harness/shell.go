//go:build e2e

package harness

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/functiontaloscluster/function-talos-cluster/test/kube"
)

// Shell runs a script in a folder, with the administrator's kubectl. Any command that fails fails the test.
func (w *World) Shell(t testing.TB, dir, script string) {
	t.Helper()
	cmd := exec.Command("bash", "-euo", "pipefail", "-c", script)
	cmd.Dir = dir
	cmd.Env = []string{
		"PATH=" + filepath.Dir(kube.Program(t, "kubectl")) + string(filepath.ListSeparator) + os.Getenv("PATH"),
		"KUBECONFIG=" + w.kubeconfig, "KUBECACHEDIR=" + filepath.Dir(w.kubeconfig), "HOME=" + dir,
	}
	_, err := kube.Output(cmd)
	must(t, "run\n"+script, err)
}
