//go:build e2e

package e2e

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/siderolabs/talos/pkg/machinery/api/machine"
	talos "github.com/siderolabs/talos/pkg/machinery/client"
	talosconfig "github.com/siderolabs/talos/pkg/machinery/client/config"
	policyv1 "k8s.io/api/policy/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/status"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
	"github.com/functiontaloscluster/function-talos-cluster/test/e2e/harness"
	"github.com/functiontaloscluster/function-talos-cluster/test/faketalos"
)

func troubledLife(t *testing.T, w *harness.World) {
	count, patches := 2, "[]"
	pools := func() string {
		return fmt.Sprintf("pools: [{name: general, count: %d, machineType: cx33, zones: [fsn1], rollout: {drainTimeout: 15s}, patches: %s}]", count, patches)
	}
	s := beginStory(t, w, "troubled", harness.Example(t, "hcloud.yaml", "spec: {controlPlane: {count: 1, zones: [fsn1]}, "+pools()+"}"))
	s.nodes = []string{"control-plane-1", "general-1", "general-2"}

	s.stage(t, "Create", func(*testing.T) {})

	s.stage(t, "Paused", func(t *testing.T) {
		s.Edit(t, "spec: {rollout: {paused: true}, talos: {version: v1.13.10}, patches: [{inline: {machine: {sysctls: {vm.swappiness: '11'}}}}]}")
		// A rollout would begin with the first check, so the second shows that none has.
		harness.Await(t, "two checks", func() bool { return len(s.jobs(task.Check)) >= 2 })
		for _, n := range s.Status().Nodes {
			s.expect(t, "The status must show the plan for "+n.Name+".", "upgrade Talos to v1.13.10; update config", n.Pending)
		}
		s.awaitMessage(t, v1alpha1.ConditionUpToDate, "Paused", "spec.rollout.paused")
		s.expect(t, "Nothing but checks may run.", s.jobs(task.Check), s.jobs())
		s.expect(t, "No node may get the patch.", []string{}, s.holders("vm.swappiness"))
		s.expect(t, "No node may reboot.", map[string]int{}, s.reboots())

		s.talos = "v1.13.10"
		s.change(t, "spec: {rollout: {paused: false}}")
		s.expect(t, "The plan is carried out.", s.nodes, s.holders("vm.swappiness"))
		s.expect(t, "The upgrade and the patch cost one reboot together.", map[string]int{"control-plane-1": 1, "general-1": 1, "general-2": 1}, s.reboots())
	})

	s.stage(t, "Reports", func(t *testing.T) {
		for _, n := range s.Status().Nodes {
			s.expect(t, "The status must have the versions of "+n.Name+".", []string{s.talos, s.kubernetes}, []string{n.TalosVersion, n.KubeletVersion})
		}
		name := s.Resources(v1alpha1.ComponentReport)[0].GetName()
		var report task.Report
		if err := json.Unmarshal(s.Secret(name)[string(task.Check)], &report); err != nil {
			t.Fatalf("cannot read the last check's report: %v", err)
		}
		s.expect(t, "A check must report every node.", len(s.nodes), len(report.Nodes))

		var allowed []string
		for _, request := range []string{"patch secret/" + name, "get secret/" + name, "delete secret/" + name, "patch secret/" + s.Status().Secrets.PKI, "list secrets", "create pods"} {
			if _, err := w.TryKubectl(t, "", append([]string{"auth", "can-i", "-n", s.Namespace, "--as", "system:serviceaccount:" + s.Namespace + ":" + name}, strings.Fields(request)...)...); err == nil {
				allowed = append(allowed, request)
			}
		}
		s.expect(t, "A step may patch its reports, and do nothing else.", []string{"patch secret/" + name}, allowed)
	})

	s.stage(t, "BadConfig", func(t *testing.T) {
		// An update waits for its node until it runs out of time.
		short := storyPace
		short.Timeout = 30 * time.Second
		w.SetPace(s.Namespace, short)
		patches = "[{inline: {machine: {sysctls: {kernel.domainname: " + faketalos.BreakKubelet + "}}}}]"
		s.Edit(t, "spec: {"+pools()+"}")
		sick := s.machine("general-1").Hostname

		var row map[string]string
		harness.Await(t, "kubectl to show the update", func() bool {
			row = s.row(t)
			return row["STEP"] == "update "+sick
		})
		s.expect(t, "kubectl must show the versions and the ready nodes.", []string{s.talos, s.kubernetes, "2/3", "True"}, []string{row["TALOS"], row["KUBERNETES"], row["NODES"], row["READY"]})

		s.awaitMessage(t, v1alpha1.ConditionUpToDate, "StepFailed", sick, status.Advice(task.Update, task.NotRecovered))
		w.SetPace(s.Namespace, storyPace)
		s.awaitMessage(t, v1alpha1.ConditionHealthy, "Unhealthy", sick, "correct the spec")
		harness.Await(t, "the status to say why the node is unhealthy", func() bool {
			return slices.ContainsFunc(s.Status().Nodes, func(n v1alpha1.NodeStatus) bool { return n.Name == sick && n.Reason != "" })
		})
		s.expect(t, "The rollout must stop at the first node.", []string{"general-1"}, s.holders(faketalos.BreakKubelet))

		patches = "[{inline: {machine: {sysctls: {kernel.domainname: corrected}}}}]"
		s.change(t, "spec: {"+pools()+"}")
		s.expect(t, "The corrected spec must reach the whole pool.", []string{"general-1", "general-2"}, s.holders("corrected"))
		s.expect(t, "The sick node is mended first.", []string{"update general-1", "update general-2"}, slices.Compact(s.jobs(task.Update)))
	})

	s.stage(t, "Drift", func(t *testing.T) {
		config := s.machine("general-2").Config
		s.applyConfig(t, "general-2", bytes.Replace(config, []byte("machine:\n"), []byte("machine:\n    sysfs: {kernel.mm.ksm.run: '1'}\n"), 1))
		s.expect(t, "The node must take the edit.", []string{"general-2"}, s.holders("ksm.run"))
		harness.Await(t, "a repair", func() bool { return len(s.jobs(task.Update)) > 0 })
		s.AwaitSettled(t)
		s.expect(t, "Only the node that drifted is updated.", []string{"update general-2"}, s.jobs(task.Update))
	})

	s.stage(t, "DeadWorker", func(t *testing.T) {
		dead := s.machine("general-1").Name
		s.Talos.PowerOff(dead)
		s.change(t, "spec: {rollout: {retire: [{node: "+dead+", force: true}]}}")
		s.replace([]string{"general-1"}, "general-3")
		s.expect(t, "The dead node goes, and its successor is upgraded from the older image.", []string{"remove general-1", "update general-3"}, s.jobs(task.Update, task.Remove))
		s.Edit(t, "spec: {rollout: {retire: null}}")
	})

	s.stage(t, "DisruptionBudget", func(t *testing.T) {
		last := s.nodes[len(s.nodes)-1]
		s.runPod(t, "db", last)
		budgets := s.Workload(t).PolicyV1().PodDisruptionBudgets(metav1.NamespaceDefault)
		budget, err := budgets.Create(t.Context(), &policyv1.PodDisruptionBudget{
			ObjectMeta: metav1.ObjectMeta{Name: "db"},
			Spec:       policyv1.PodDisruptionBudgetSpec{MinAvailable: new(intstr.FromInt32(1)), Selector: &metav1.LabelSelector{MatchLabels: map[string]string{"app": "db"}}},
		}, metav1.CreateOptions{})
		if err != nil {
			t.Fatalf("cannot create a budget: %v", err)
		}
		// No controller runs in the workload cluster, so the test says what the budget allows.
		allow := func(n int32) {
			budget.Status = policyv1.PodDisruptionBudgetStatus{ObservedGeneration: budget.Generation, DisruptionsAllowed: n, CurrentHealthy: 1 + n, DesiredHealthy: 1, ExpectedPods: 1 + n}
			if budget, err = budgets.UpdateStatus(t.Context(), budget, metav1.UpdateOptions{}); err != nil {
				t.Fatalf("cannot set the budget's status: %v", err)
			}
		}
		allow(0)

		// A revert stops the step in the middle of its drain.
		cordoned := func() bool { return s.workloadNodes(t)[last].Spec.Unschedulable }
		count = 1
		s.Edit(t, "spec: {"+strings.Replace(pools(), "15s", "10m", 1)+"}")
		harness.Await(t, "the drain to begin", cordoned)
		count = 2
		s.change(t, "spec: {"+pools()+"}")
		s.expect(t, "The removal is taken back.", []string{"remove " + last, "keep " + last}, s.jobs(task.Remove, task.Keep))
		s.expect(t, "The node is in service again.", false, cordoned())

		count = 1
		s.Edit(t, "spec: {"+pools()+"}")
		s.awaitMessage(t, v1alpha1.ConditionUpToDate, "StepFailed", s.machine(last).Hostname, "PodDisruptionBudget")
		harness.Await(t, "the step's report to reach the condition", func() bool {
			return strings.Contains(s.condition(v1alpha1.ConditionUpToDate).Message, "cannot evict pod default/db")
		})
		s.expect(t, "The pod must stay.", []string{"db"}, s.pods(t))
		s.expect(t, "The machine must go on running.", true, s.machine(last).Ready)
		s.expect(t, "Every server must stay.", 3, len(s.Resources(v1alpha1.ComponentServer)))

		// The step is tried again unasked.
		allow(1)
		s.AwaitSettled(t)
		s.replace([]string{last})
		s.expect(t, "The pod is evicted in the end.", []string{}, s.pods(t))
	})

	s.Delete(t)
}

// awaitMessage waits for a condition to be false for a reason, and checks what it then says.
func (s *story) awaitMessage(t *testing.T, kind, reason string, parts ...string) {
	t.Helper()
	var c metav1.Condition
	harness.Await(t, kind+" to be false with the reason "+reason, func() bool {
		c = s.condition(kind)
		return c.Status == metav1.ConditionFalse && c.Reason == reason
	})
	for _, part := range parts {
		if !strings.Contains(c.Message, part) {
			t.Errorf("%s must say %q, got %q", kind, part, c.Message)
		}
	}
}

// row is the cluster's line of `kubectl get talosclusters`, by heading.
func (s *story) row(t *testing.T) map[string]string {
	t.Helper()
	head, line, _ := strings.Cut(s.w.Kubectl(t, "get", "talosclusters", "--namespace", s.Namespace), "\n")
	row := map[string]string{}
	for _, heading := range slices.Backward(strings.Fields(head)) {
		at := strings.LastIndex(head, heading)
		row[heading], head, line = strings.TrimSpace(line[at:]), head[:at], line[:at]
	}
	return row
}

// applyConfig does what `talosctl apply-config` does with the cluster's talosconfig.
func (s *story) applyConfig(t *testing.T, node string, data []byte) {
	t.Helper()
	config, err := talosconfig.FromBytes(s.Secret(s.Name + "-talosconfig")["talosconfig"])
	if err != nil {
		t.Fatalf("cannot load the talosconfig: %v", err)
	}
	client, err := talos.New(t.Context(), talos.WithConfig(config))
	if err != nil {
		t.Fatalf("cannot make a Talos client: %v", err)
	}
	defer client.Close()
	nodes := s.Status().Nodes
	address := nodes[slices.IndexFunc(nodes, func(n v1alpha1.NodeStatus) bool { return s.short(n.Name) == node })].PrivateIP
	if _, err := client.ApplyConfiguration(talos.WithNode(t.Context(), address), &machine.ApplyConfigurationRequest{Data: data, Mode: machine.ApplyConfigurationRequest_NO_REBOOT}); err != nil {
		t.Fatalf("cannot apply a config: %v", err)
	}
}
