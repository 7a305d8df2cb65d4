//go:build e2e

package harness

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/functiontaloscluster/function-talos-cluster/test/kube"
)

// Shell runs a script in a folder, with the administrator's kubectl and with age. Any command that fails fails the test.
func (w *World) Shell(t testing.TB, dir, script string) {
	t.Helper()
	// age-keygen is beside the real file.
	age, err := filepath.EvalSymlinks(kube.Program(t, "age"))
	must(t, "find age", err)
	dirs := []string{filepath.Dir(kube.Program(t, "kubectl")), filepath.Dir(age), os.Getenv("PATH")}
	cmd := exec.Command("bash", "-euo", "pipefail", "-c", script)
	cmd.Dir = dir
	cmd.Env = []string{
		"PATH=" + strings.Join(dirs, string(filepath.ListSeparator)),
		"KUBECONFIG=" + w.kubeconfig, "KUBECACHEDIR=" + filepath.Dir(w.kubeconfig), "HOME=" + dir,
	}
	_, err = kube.Output(cmd)
	must(t, "run\n"+script, err)
}
