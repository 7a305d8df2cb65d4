//go:build e2e

package e2e

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
	"github.com/functiontaloscluster/function-talos-cluster/test/e2e/harness"
)

// A witness is all of a cluster that a mishap in the management cluster must leave as it is.
type witness struct {
	// These are by kind and name. Data holds digests, so that no key is printed.
	UIDs          map[string]types.UID
	Data          map[string]string
	ExternalNames map[string]string

	Machines  map[string]string
	Members   []string
	Inventory []string

	// Jobs are those that can change a machine.
	Jobs []string
}

func witnessOf(w *harness.World, c *harness.Cluster) witness {
	s := witness{
		UIDs: map[string]types.UID{}, Data: map[string]string{}, ExternalNames: map[string]string{}, Machines: map[string]string{},
		Members: c.Talos.Members(), Inventory: w.Inventory(),
	}
	for _, o := range lastingResources(c) {
		s.UIDs[kindAndName(o)] = o.GetUID()
		s.ExternalNames[kindAndName(o)] = o.GetAnnotations()["crossplane.io/external-name"]
		// Any check rewrites the reports.
		if o.GetKind() == "Secret" && o.GetLabels()[v1alpha1.LabelComponent] != v1alpha1.ComponentReport {
			s.Data[kindAndName(o)] = fmt.Sprintf("%x", sha256.Sum256(fmt.Append(nil, o.Object["data"])))
		}
	}
	for _, n := range c.Talos.Nodes() {
		s.Machines[n.Name] = fmt.Sprintf("on=%t boots=%d config=%x", n.On, n.Boots, sha256.Sum256(n.Config))
	}
	for _, step := range c.Steps() {
		if kind := task.Kind(step.Kind); kind != task.Check && kind != task.Sync {
			s.Jobs = append(s.Jobs, step.Job)
		}
	}
	return s
}

// verify wants the cluster as it was, and its kubeconfig to work.
func (want witness) verify(t *testing.T, w *harness.World, c *harness.Cluster, reason string, opts ...cmp.Option) {
	t.Helper()
	if diff := cmp.Diff(want, witnessOf(w, c), opts...); diff != "" {
		t.Errorf("%s\n-before, +after:\n%s", reason, diff)
	}
	if diff := cmp.Diff(len(want.Machines), countNodes(t, c)); diff != "" {
		t.Errorf("%s\nNodes: -want, +got:\n%s", reason, diff)
	}
}

// restored allows these objects to be new ones with the old content.
func restored(names ...string) cmp.Option {
	return cmpopts.IgnoreMapEntries(func(name string, _ types.UID) bool { return slices.Contains(names, name) })
}

func countNodes(t *testing.T, c *harness.Cluster) int {
	t.Helper()
	nodes, err := c.Workload(t).CoreV1().Nodes().List(t.Context(), metav1.ListOptions{})
	if err != nil {
		t.Fatalf("the kubeconfig must work: %v", err)
	}
	return len(nodes.Items)
}

func kindAndName(o *harness.Object) string { return o.GetKind() + "/" + o.GetName() }

// lastingResources are all but the steps'.
func lastingResources(c *harness.Cluster) []*harness.Object {
	return slices.DeleteFunc(c.Resources(""), func(o *harness.Object) bool {
		return o.GetLabels()[v1alpha1.LabelComponent] == v1alpha1.ComponentStep
	})
}

// compositeOf is the cluster itself, or what its claim is bound to. It can be nil.
func compositeOf(w *harness.World, c *harness.Cluster) *harness.Object {
	o := c.Object()
	if o == nil || c.Kind == v1alpha1.KindCluster {
		return o
	}
	kind := o.GroupVersionKind().GroupKind()
	kind.Kind = v1alpha1.KindComposite
	return w.Get(kind, "", harness.Field(o, "spec.resourceRef.name"))
}

// awaitComplaint waits until one false condition has all of these words.
func awaitComplaint(t *testing.T, c *harness.Cluster, words ...string) {
	t.Helper()
	harness.Await(t, fmt.Sprintf("%s %s to say %q", c.Kind, c.Name, words), func() bool { return complains(c.Object(), words...) })
}

func complains(o *harness.Object, words ...string) bool {
	return slices.ContainsFunc(harness.Conditions(o), func(c metav1.Condition) bool {
		return c.Status == metav1.ConditionFalse && !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(c.Message, word) })
	})
}

// inParallel runs a named part of a test on several clusters, and ends the test if one fails.
func inParallel(t *testing.T, name string, clusters []*harness.Cluster, run func(*testing.T, *harness.Cluster)) {
	t.Helper()
	ok := t.Run(name, func(t *testing.T) {
		for _, c := range clusters {
			t.Run(c.Namespace, func(t *testing.T) {
				t.Parallel()
				run(t, c)
			})
		}
	})
	if !ok {
		t.FailNow()
	}
}

// wantEmptyWorld is for when every cluster of the world has been deleted.
func wantEmptyWorld(t *testing.T, w *harness.World) {
	t.Helper()
	if left := w.Inventory(); len(left) > 0 {
		t.Errorf("deletion must leave nothing in the clouds, got %v", left)
	}
	harness.Await(t, "every composite to be gone", func() bool {
		return len(w.List(func(o *harness.Object) bool { return o.GroupVersionKind().Group == v1alpha1.Group })) == 0
	})
}
