//go:build e2e

package e2e

import (
	"strings"
	"testing"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/test/e2e/harness"
)

// TestEnvironmentSelector runs without function-environment-configs. It covers the chart's step, and the field that its selector reads.
func TestEnvironmentSelector(t *testing.T) {
	a := newAdministrator(t)
	a.run(t, a.upgrade(""))
	const composition, withKey = "xtalosclusters." + v1alpha1.Group, "--reset-then-reuse-values --set input.environmentKey=talosCluster"
	pipeline := func(t *testing.T, path string) string {
		return a.Kubectl(t, "get", "composition", composition, "-o", "jsonpath={.spec.pipeline"+path+"}")
	}

	inOrder(t, "MissingFunction", func(t *testing.T) {
		a.wantRefusal(t, a.upgrade(withKey), "Install function-environment-configs first")
	})
	// Any Function that exists will do, since no cluster has to be composed.
	inOrder(t, "Upgrade", func(t *testing.T) {
		a.run(t, a.upgrade(withKey+" --set environmentFunction=function-talos-cluster")+"\n"+a.upgrade(withKey))
		wantSame(t, "The environment must be filled first.", "talos-cluster-environment talos-cluster", pipeline(t, "[*].step"))
		a.wantRefusal(t, a.upgrade("--set environmentFunction=function-talos-cluster"), "input.environmentKey")
	})
	inOrder(t, "ClaimNamesAnotherTeam", func(t *testing.T) {
		a.Kubectl(t, "create", "namespace", "team-b")
		const claim = `---
{apiVersion: ` + v1alpha1.APIVersion + `, kind: TalosClusterClaim, spec: {claimRef: {apiVersion: v1, kind: A, name: shop, namespace: team-a}},
 metadata: {name: shop, namespace: team-b, labels: {` + v1alpha1.LabelNamespace + `: team-a, crossplane.io/claim-namespace: team-a}}}`
		harness.Await(t, "the claim to be stored", func() bool {
			_, err := a.TryKubectl(t, claim, "create", "--validate=false", "-f", "-")
			return err == nil
		})
		var selected string
		selector := pipeline(t, "[0].input.spec.environmentConfigs[0].selector.matchLabels[0].valueFromFieldPath")
		harness.Await(t, "its composite", func() bool {
			selected = a.Kubectl(t, "get", "xtalosclusters", "-o", "jsonpath={.items[*]."+selector+"}")
			return selected != ""
		})
		wantSame(t, "The selector must give the claim's own namespace.", "team-b", strings.TrimSpace(selected))
	})
	inOrder(t, "EditedSelector", func(t *testing.T) {
		a.Kubectl(t, "patch", "composition", composition, "--type", "json", "--patch",
			`[{"op": "replace", "path": "/spec/pipeline/0/input/spec/environmentConfigs/0/selector/matchLabels/0/key", "value": "example.org/team"}]`)
		a.wantRefusal(t, a.upgrade(withKey), "is not as the chart writes it")
	})
}
