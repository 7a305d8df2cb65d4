//go:build e2e

package e2e

import (
	"strings"
	"testing"
	"time"

	kerrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"

	"github.com/functiontaloscluster/function-talos-cluster/test/e2e/harness"
)

func TestAccessIsTakenBack(t *testing.T) {
	w := harness.Start(t, harness.HetznerOnly, harness.NoBreaker)
	w.SetPace("team-a", harness.Pace{Poll: 250 * time.Millisecond})
	// With Cilium no node joins unless provider-helm can use the kubeconfig.
	c := w.Create(t, "team-a", harness.Example(t, "hcloud.yaml",
		"spec: {controlPlane: {count: 1}, pools: [{name: general, count: 1, machineType: cx33, zones: [fsn1]}], addons: {cni: {type: Cilium}}}"))
	c.AwaitSettled(t)
	listNodes := func(client kubernetes.Interface) error {
		_, err := client.CoreV1().Nodes().List(t.Context(), metav1.ListOptions{})
		return err
	}
	// edit returns what the kubeconfig from before the edit gets after it.
	edit := func(patch string, wantBoots int) error {
		old := c.Workload(t)
		if err := listNodes(old); err != nil {
			t.Fatalf("the kubeconfig must work before %s: %v", patch, err)
		}
		c.Edit(t, patch)
		c.AwaitSettled(t)
		if err := listNodes(c.Workload(t)); err != nil {
			t.Fatalf("the kubeconfig must work after %s: %v", patch, err)
		}
		for _, n := range c.Talos.Nodes() {
			if n.Boots != wantBoots {
				t.Errorf("after %s, %s has booted %d times, want %d", patch, n.Name, n.Boots, wantBoots)
			}
		}
		return listNodes(old)
	}

	if err := edit("spec: {access: {generation: 1}}", 1); !kerrors.IsForbidden(err) {
		t.Errorf("RBAC must refuse the revoked kubeconfig, got %v", err)
	}
	if err := edit("spec: {pki: {generation: 1}}", 2); err == nil || kerrors.IsForbidden(err) {
		t.Errorf("a kubeconfig from before the rotation must not get through TLS, got %v", err)
	}
	if _, err := w.TryKubectl(t, "", "delete", "secret", c.Status().Secrets.PKI, "--namespace", c.Namespace, "--dry-run=server"); err == nil || !strings.Contains(err.Error(), "deletionProtection") {
		t.Errorf("the Secret with the new keys must be protected, got %v", err)
	}
}
