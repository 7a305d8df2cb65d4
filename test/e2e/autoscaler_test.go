//go:build e2e

package e2e

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/apimachinery/pkg/util/wait"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
	"github.com/functiontaloscluster/function-talos-cluster/test/e2e/harness"
)

const autoscaledCluster = `
spec:
  controlPlane: {count: 1, zones: [fsn1]}
  sites: [{name: eu, provider: hcloud, credentialsRef: {name: hcloud}, images: [{id: "312345678"}]}]
  addons: {cloudController: {enabled: true}}
  pools:
  - {name: general, count: 1, machineType: cx33, zones: [fsn1]}
  - {name: burst, autoscaling: {max: 3}, machineType: cx33, zones: [fsn1]}
`

func TestAutoscaling(t *testing.T) {
	w := harness.Start(t, harness.HetznerOnly, harness.NoBreaker)
	xr := harness.Example(t, "hcloud.yaml", autoscaledCluster)
	s := beginStory(t, w, "team-a", xr)
	s.nodes = []string{"control-plane-1", "general-1"}
	s.stage(t, "Create", func(*testing.T) {})
	a := s.Autoscaler(t)
	if len(a.Groups()) != 1 {
		t.Fatalf("the autoscaler must find the empty pool, and has %+v", a.Groups())
	}
	group := a.Groups()[0].Name
	t.Run("Rights", func(t *testing.T) { checkAutoscalersRights(t, s, a, group) })

	s.stage(t, "DuringARollout", func(t *testing.T) {
		// The budget holds the rollout in the drain of general-1, until the autoscaler has made all its writes.
		release := s.blockDrain(t, "general-1")
		s.talos = "v1.13.10"
		s.SetImage(s.talos)
		stop := s.applyAgainAndAgain(t, harness.Example(t, "hcloud.yaml", autoscaledCluster, "spec: {talos: {version: "+s.talos+"}}"))
		defer stop()
		harness.Await(t, "the update of general-1", func() bool { return slices.Contains(s.jobs(task.Update), "update general-1") })

		for i := range 3 {
			a.Updates = i == 1
			retry(t, func() error { return a.IncreaseSize(a.Groups()[0], 1) })
		}
		var nodes map[string]corev1.Node
		harness.Await(t, "three Machines with the provider IDs of three Nodes", func() bool {
			nodes = s.workloadNodes(t)
			ids := []string{nodes["burst-1"].Spec.ProviderID, nodes["burst-2"].Spec.ProviderID, nodes["burst-3"].Spec.ProviderID}
			return slices.Equal(a.Groups()[0].Instances, slices.Sorted(slices.Values(ids)))
		})
		checkTemplate(t, a.Groups()[0], nodes["burst-1"])

		// Left to itself, the function would take the newest first.
		for _, name := range []string{"burst-1", "burst-2"} {
			a.Updates = name == "burst-2"
			retry(t, func() error { return a.DeleteNode(nodes[name]) })
		}
		harness.Await(t, "the chosen Machines to go", func() bool { return len(a.Groups()[0].Instances) == 1 })
		s.expect(t, "The rollout must have run all the while.", true, strings.Contains(s.Status().Step, "update "+nodes["general-1"].Name))
		release()
		harness.Await(t, "the chosen nodes to go", func() bool { return len(s.Talos.Nodes()) == 3 })
		stop()

		s.replace(nil, "burst-3")
		s.AwaitSettled(t)
		s.expect(t, "The chosen nodes go through remove, and no other.", []string{"remove burst-1", "remove burst-2"}, slices.Sorted(slices.Values(s.jobs(task.Remove))))
		s.expect(t, "Only the autoscaler changes the replicas, so none of its writes is lost.", []int64{0, 1, 2, 3, 2, 1}, s.replicasSoFar())
	})

	s.stage(t, "DeletedMachineSet", func(t *testing.T) {
		w.Kubectl(t, "delete", "talosmachinesets", group, "--namespace", s.Namespace)
		harness.Await(t, "the MachineSet to return, and to own its Machine", func() bool {
			_, _, err := a.GroupOf(s.workloadNodes(t)["burst-3"])
			return err == nil && slices.ContainsFunc(s.Writes()[s.writes:], func(w harness.Write) bool { return w.Verb == "create" && w.Object.GetName() == group })
		})
		s.expect(t, "A settled cluster must not be written to.", []harness.Write{}, s.WritesDuring(3*time.Second))
		s.expect(t, "It returns at its size.", []int64{0, 1, 2, 3, 2, 1}, s.replicasSoFar())
		s.expect(t, "No node may go.", []string{}, s.jobs(task.Remove))
	})
}

// retry is the autoscaler's next loop, after a conflict or a cache that lags.
func retry(t *testing.T, call func() error) {
	t.Helper()
	harness.Await(t, "the autoscaler's call to succeed", func() bool {
		err := call()
		if err != nil {
			t.Log(err)
		}
		return err == nil
	})
}

// replicasSoFar lists each value that the MachineSet has had.
func (s *story) replicasSoFar() []int64 {
	var all []int64
	for _, w := range s.Writes() {
		if w.Object.GetKind() == v1alpha1.KindMachineSet {
			replicas, _, _ := unstructured.NestedInt64(w.Object.Object, "spec", "replicas")
			all = append(all, replicas)
		}
	}
	return slices.Compact(all)
}

// applyAgainAndAgain is a GitOps tool that changes an annotation each time, so that Crossplane reconciles without a rest.
func (s *story) applyAgainAndAgain(t *testing.T, xr *harness.Object) (stop func()) {
	t.Helper()
	ctx, cancel := context.WithCancel(t.Context())
	xr.SetNamespace(s.Namespace)
	var running sync.WaitGroup
	running.Go(func() {
		wait.UntilWithContext(ctx, func(ctx context.Context) {
			xr.SetAnnotations(map[string]string{"example.org/applied": time.Now().String()})
			if _, err := s.w.Resource(xr).Apply(ctx, xr.GetName(), xr, metav1.ApplyOptions{FieldManager: "kubectl", Force: true}); err != nil && ctx.Err() == nil {
				t.Errorf("cannot apply the cluster: %v", err)
			}
		}, time.Second)
	})
	return func() { cancel(); running.Wait() }
}

// blockDrain puts a pod on a node, with a budget that allows no eviction.
func (s *story) blockDrain(t *testing.T, node string) (release func()) {
	t.Helper()
	s.runPod(t, "db", node)
	budgets := s.Workload(t).PolicyV1().PodDisruptionBudgets(metav1.NamespaceDefault)
	if _, err := budgets.Create(t.Context(), &policyv1.PodDisruptionBudget{
		ObjectMeta: metav1.ObjectMeta{Name: "db"},
		Spec:       policyv1.PodDisruptionBudgetSpec{MinAvailable: new(intstr.FromInt32(1)), Selector: &metav1.LabelSelector{MatchLabels: map[string]string{"app": "db"}}},
	}, metav1.CreateOptions{}); err != nil {
		t.Fatalf("cannot create a budget: %v", err)
	}
	return func() {
		if err := budgets.Delete(t.Context(), "db", metav1.DeleteOptions{}); err != nil {
			t.Fatalf("cannot delete the budget: %v", err)
		}
	}
}

func checkTemplate(t *testing.T, g harness.NodeGroup, node corev1.Node) {
	t.Helper()
	for _, key := range slices.Sorted(maps.Keys(node.Labels)) {
		if label := fmt.Sprint(key, "=", node.Labels[key]); key != corev1.LabelHostname && !slices.Contains(strings.Split(g.Template["labels"], ","), label) {
			t.Errorf("%s has the label %s, and the template only %s", node.Name, label, g.Template["labels"])
		}
	}
}
