//go:build e2e

// Package e2e follows clusters through their lives under a real Crossplane.
package e2e

import (
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/functiontaloscluster/function-talos-cluster/test/e2e/harness"
)

func TestMain(m *testing.M) {
	harness.Main(m, "TestLife", "TestAdoption", "TestDisasterRecovery", "TestSurvive", "TestAutoscaling", "TestTerraform", "TestCreate", "TestTutorial", "TestChart", "TestMoveToChart")
}

func TestCreate(t *testing.T) {
	cases := map[string]struct {
		reason string
		args   string
		want   int
	}{
		"HCloud":   {reason: "Control planes and two pools join on Hetzner Cloud.", args: "hcloud.yaml", want: 7},
		"Robot":    {reason: "Dedicated servers join, one of them after its installation.", args: "hcloud-robot.yaml", want: 5},
		"Scaleway": {reason: "Control planes and a pool join on Scaleway.", args: "scaleway.yaml", want: 5},
		"GCP":      {reason: "Workers without public addresses join on GCP.", args: "gcp.yaml", want: 6},
		"Claim":    {reason: "A claim and the Input's defaults give a whole cluster.", args: "claim.yaml", want: 6},
	}
	w := harness.Start(t)
	t.Run("Each", func(t *testing.T) {
		for name, tc := range cases {
			t.Run(name, func(t *testing.T) {
				t.Parallel()
				c := w.Create(t, strings.ToLower(name), harness.Example(t, tc.args))
				c.AwaitSettled(t)

				nodes, err := c.Workload(t).CoreV1().Nodes().List(t.Context(), metav1.ListOptions{})
				if err != nil {
					t.Fatalf("the kubeconfig of a ready cluster must work: %v", err)
				}
				if diff := cmp.Diff(tc.want, len(nodes.Items)); diff != "" {
					t.Errorf("%s\nnodes: -want, +got:\n%s", tc.reason, diff)
				}
				// Crossplane calls the function about once a minute, so this spans a call.
				for _, write := range c.WritesDuring(70 * time.Second) {
					t.Errorf("a settled cluster must cause no writes, got %s\n%s", write, write.Diff())
				}
				c.Delete(t)
			})
		}
	})
	if left := w.Inventory(); len(left) > 0 {
		t.Errorf("deletion must leave nothing behind, got %v", left)
	}
}
