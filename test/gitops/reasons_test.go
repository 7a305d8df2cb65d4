package gitops

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/functiontaloscluster/function-talos-cluster/test/kube"
)

// A health check takes a reason that it does not list for progress. That is right only for these.
var passingReasons = []string{"Bootstrapping", "BuildingImage", "Joining", "Releasing", "Restoring", "Resuming", "RollingOut", "Rotating", "Syncing", "Waiting"}

// adoptionReasons are those of the condition Adopted. ClusterUpToDate tells the health checks of a stage that is under way.
var adoptionReasons = []string{"Inspecting", "Joined", "RemovingWorkers", "WorkersRemoved", "RemovingControlPlanes", "Undoing", "Undone"}

// backupReasons are left to the alerts.
var backupReasons = []string{"Overdue"}

var reasonOfFalseCondition = regexp.MustCompile(`(?:fails\([\w.]+, |prerequisite\.\w+: +)"(\w+)"`)

func TestHealthChecksKnowEveryReason(t *testing.T) {
	t.Parallel()
	read := func(path string) string {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		return string(text)
	}
	var source strings.Builder
	files, _ := filepath.Glob(filepath.Join(kube.Root(), "internal", "status", "*.go"))
	for _, file := range files {
		source.WriteString(read(file))
	}
	found := reasonOfFalseCondition.FindAllStringSubmatch(source.String(), -1)
	if len(found) == 0 {
		t.Fatal("cannot find any reason in internal/status")
	}
	argoCD, flux := read(filepath.Join(kube.Root(), "package", "gitops", "argocd-health.yaml")), read(filepath.Join(kube.Root(), "package", "gitops", "flux-health.yaml"))
	for _, match := range found {
		reason := match[1]
		listed := strings.Contains(argoCD, " "+reason+" = true") && strings.Contains(flux, "'"+reason+"'")
		if !listed && !slices.Contains(passingReasons, reason) && !slices.Contains(adoptionReasons, reason) && !slices.Contains(backupReasons, reason) {
			t.Errorf("the reason %s is new: add it to both health checks, or to passingReasons", reason)
		}
	}
}
