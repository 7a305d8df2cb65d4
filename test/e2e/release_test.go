//go:build e2e

package e2e

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/api/meta"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/test/e2e/harness"
	"github.com/functiontaloscluster/function-talos-cluster/test/kube"
)

// TestRelease follows docs/leaving.md with the real talosctl, as someone who deletes first and saves the keys afterwards.
func TestRelease(t *testing.T) {
	kube.Program(t, "talosctl")
	w, dir := harness.Start(t, harness.HetznerOnly, harness.NoBreaker), t.TempDir()
	w.SetPace("team-a", storyPace)
	manifest := harness.Example(t, "hcloud.yaml", "spec: {deletionProtection: false, controlPlane: {count: 1}, pools: [{name: general, count: 1, machineType: cx33, zones: [fsn1]}]}")
	c := w.Create(t, "team-a", manifest.DeepCopy())
	c.AwaitSettled(t)
	before, steps := w.Inventory(), len(c.Steps())
	leaving := readPage(t, "leaving.md", "--timeout 1h", "--timeout 5m")

	// With the function down, no Usage comes in time.
	w.Function.Kill()
	w.Kubectl(t, "patch", c.Kind, c.Name, "--namespace", c.Namespace, "--type", "merge", "--patch", `{"spec":{"release":true}}`)
	w.Apply(t, "---\n{apiVersion: "+v1alpha1.APIVersion+", kind: "+v1alpha1.KindClaim+", metadata: {name: shop, namespace: team-a}, spec: {release: true}}")
	var composite string
	harness.Await(t, "the claim's composite", func() bool {
		composite = strings.TrimSpace(w.Kubectl(t, "get", "xtalosclusters", "-o", "name"))
		return composite != ""
	})
	const claim = "talosclusterclaim/shop"
	for _, o := range []string{c.Kind + "/" + c.Name, claim, composite} {
		if _, err := w.TryKubectl(t, "", "delete", o, "--namespace", c.Namespace, "--wait=false"); err == nil || !strings.Contains(err.Error(), "Released is not true yet") {
			t.Fatalf("deleting %s right after the edit must be refused, got %v", o, err)
		}
	}
	w.Function.Start(t)

	deletion := leaving.blocks(t, "sh", "Delete the object", 2)
	w.Shell(t, dir, leaving.blocks(t, "sh", "Release", 1)[0]+deletion[0])
	harness.Await(t, "only the handover and two machine configs to be left, without the XR as an owner", func() bool {
		left := c.Resources("")
		for _, o := range left {
			if len(o.GetOwnerReferences()) != 1 || o.GetOwnerReferences()[0].UID != o.GetUID() {
				return false
			}
		}
		return len(left) == 3
	})
	wantSame(t, "The clouds must keep everything.", before, w.Inventory())
	wantSame(t, "No step may run.", steps, len(c.Steps()))

	w.Shell(t, dir, leaving.blocks(t, "sh", "Save the keys and configs", 1)[0])
	out, err := w.TryShell(t, filepath.Join(dir, "demo"), strings.Join(leaving.blocks(t, "sh", "Manage it with talosctl", 3), ""))
	if err != nil || strings.Count(out, " Ready ") != 2 {
		t.Errorf("talosctl must work, and the API must show two nodes, got %v:\n%s", err, out)
	}

	w.Kubectl(t, "wait", claim, "--namespace", c.Namespace, "--for", "condition=Released", "--timeout", "5m")
	w.Kubectl(t, "delete", claim, "--namespace", c.Namespace)
	harness.Await(t, "the released claim's composite to be gone", func() bool { return !strings.Contains(w.Kubectl(t, "get", "xtalosclusters", "-o", "name"), composite) })

	later := w.Create(t, "team-a", manifest)
	awaitComplaint(t, later, "released cluster of the same name")
	wantSame(t, "A later cluster must make no keys.", 0, len(later.Resources(v1alpha1.ComponentPKI)))
	w.Kubectl(t, "delete", later.Kind, later.Name, "--namespace", later.Namespace)
	w.Shell(t, dir, deletion[1])
	harness.Await(t, "the Secrets to be gone", func() bool { return len(c.Resources("")) == 0 })
}

// takeReleaseBack is for a world with the real Terraform, whose state an import during the release would spoil.
func takeReleaseBack(t *testing.T, w *harness.World, c *harness.Cluster) {
	t.Helper()
	c.Edit(t, "spec: {release: true, deletionProtection: false}")
	c.Await(t, v1alpha1.ConditionReleased)
	harness.Await(t, "the provider to see the released servers", func() bool {
		return !slices.ContainsFunc(c.Resources(v1alpha1.ComponentServer), func(o *harness.Object) bool {
			synced := meta.FindStatusCondition(harness.Conditions(o), "Synced")
			return synced == nil || synced.ObservedGeneration < o.GetGeneration()
		})
	})
	c.Edit(t, "spec: {release: false}")
	c.AwaitSettled(t)
	wantSame(t, "Terraform must plan no change after a release is taken back.", 0, len(w.Upjet.Poll(t, c.Namespace)))
}
