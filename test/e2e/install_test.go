//go:build e2e

package e2e

import (
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/functiontaloscluster/function-talos-cluster/test/e2e/harness"
	"github.com/functiontaloscluster/function-talos-cluster/test/kube"
)

// A dry run checks the manifests against Crossplane's CRDs, and pulls no package.
func TestInstallManifests(t *testing.T) {
	w := harness.Start(t)
	dryRun := []string{"apply", "--server-side", "--force-conflicts", "--dry-run=server", "-f"}
	w.Kubectl(t, append(dryRun, filepath.Join(kube.Root(), "package", "install"))...)
	w.Kubectl(t, append(dryRun, filepath.Join(kube.Root(), "package", "input"))...)

	guide, err := os.ReadFile(filepath.Join(kube.Root(), "docs", "install.md"))
	if err != nil {
		t.Fatal(err)
	}
	blocks := regexp.MustCompile("(?s)```yaml\n(.*?)```").FindAllStringSubmatch(string(guide), -1)
	if len(blocks) == 0 {
		t.Fatal("cannot find a manifest in docs/install.md")
	}
	for _, block := range blocks {
		if _, err := w.TryKubectl(t, block[1], append(dryRun, "-")...); err != nil {
			t.Errorf("docs/install.md has a manifest that is refused: %v", err)
		}
	}
}
