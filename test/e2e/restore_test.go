//go:build e2e

package e2e

import (
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	kerrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/test/e2e/harness"
	"github.com/functiontaloscluster/function-talos-cluster/test/kube"
)

// backUpAndRestore runs the commands of docs/operating.md, with the loss of every
// object of the clusters between the backup and the restore.
func backUpAndRestore(t *testing.T, w *harness.World, clusters []*harness.Cluster) {
	t.Helper()
	backup, restore := manualsCommands(t)
	dirs, before := map[*harness.Cluster]string{}, map[*harness.Cluster]witness{}
	for _, c := range clusters {
		dirs[c], before[c] = t.TempDir(), witnessOf(w, c)
		w.Shell(t, dirs[c], adapted(backup, c))
	}

	w.Crossplane.Kill()
	loseEverything(t, w, clusters)
	// No controller runs this Deployment: the test stops and starts Crossplane for it.
	w.Kubectl(t, "create", "deployment", "crossplane", "--namespace", "crossplane-system", "--image", "registry.invalid/crossplane")
	for _, c := range clusters {
		w.Shell(t, dirs[c], adapted(restore, c))
	}
	w.Kubectl(t, "wait", "deployment", "crossplane", "--namespace", "crossplane-system", "--for", "jsonpath={.spec.replicas}=1")
	w.Crossplane.Start(t)

	inParallel(t, "Restored", clusters, func(t *testing.T, c *harness.Cluster) {
		victim{Cluster: c, w: w}.awaitAdoption(t)
		// A restored claim can be ready before it has the function's conditions.
		c.Await(t, v1alpha1.ConditionUpToDate, v1alpha1.ConditionHealthy)
		c.AwaitSettled(t)
		c.Await(t, v1alpha1.ConditionInfrastructureReady)
		harness.Await(t, "what is not backed up to be made again", func() bool { return len(lastingResources(c)) >= len(before[c].UIDs) })
		before[c].verify(t, w, c, "A restored cluster takes over its servers as they are.", restored(slices.Collect(maps.Keys(before[c].UIDs))...))

		// Whoever else owned a field would keep the function from ever removing it.
		for _, o := range lastingResources(c) {
			for _, entry := range o.GetManagedFields() {
				if strings.HasPrefix(entry.Manager, "kubectl") && strings.Contains(string(entry.FieldsV1.Raw), v1alpha1.LabelID) {
					t.Errorf("%s must not keep fields of %s", entry.Manager, kindAndName(o))
				}
			}
		}
	})
}

func manualsCommands(t *testing.T) (backup, restore string) {
	t.Helper()
	page, err := os.ReadFile(filepath.Join(kube.Root(), "docs", "operating.md"))
	if err != nil {
		t.Fatal(err)
	}
	_, section, _ := strings.Cut(string(page), "\n## Moving the management cluster\n")
	section, _, _ = strings.Cut(section, "\n## ")
	blocks := regexp.MustCompile("(?s)```sh\n(.*?)```").FindAllStringSubmatch(section, -1)
	if len(blocks) != 2 {
		t.Fatalf("cannot find a backup and a restore in docs/operating.md: it has %d scripts", len(blocks))
	}
	return blocks[0][1], blocks[1][1]
}

// adapted has the changes that a reader would make.
func adapted(script string, c *harness.Cluster) string {
	return strings.NewReplacer("team-a", c.Namespace, "demo", c.Name, "taloscluster ", strings.ToLower(c.Kind)+" ").Replace(script)
}

// loseEverything leaves the management cluster as a new one would be, and the clouds as they are.
func loseEverything(t *testing.T, w *harness.World, clusters []*harness.Cluster) {
	t.Helper()
	objects := func() []*harness.Object {
		all := w.List(func(o *harness.Object) bool { return o.GroupVersionKind().Group == v1alpha1.Group })
		for _, c := range clusters {
			all = append(all, c.Resources("")...)
		}
		return all
	}
	patch := func(o *harness.Object, metadata string) {
		_, err := w.Resource(o).Patch(t.Context(), o.GetName(), types.MergePatchType, []byte(`{"metadata": `+metadata+`}`), metav1.PatchOptions{})
		if err != nil && !kerrors.IsNotFound(err) {
			t.Fatal(err)
		}
	}
	// A paused resource's provider deletes nothing.
	for _, o := range objects() {
		patch(o, `{"annotations": {"crossplane.io/paused": "true"}, "labels": {"crossplane.io/in-use": null}}`)
	}
	harness.Await(t, "every object to be gone", func() bool {
		left := objects()
		for _, o := range left {
			if err := w.Resource(o).Delete(t.Context(), o.GetName(), metav1.DeleteOptions{PropagationPolicy: new(metav1.DeletePropagationBackground)}); err != nil && !kerrors.IsNotFound(err) {
				t.Fatal(err)
			}
			patch(o, `{"finalizers": null}`)
		}
		return len(left) == 0
	})
}
