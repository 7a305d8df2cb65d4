//go:build e2e

package e2e

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
	"github.com/functiontaloscluster/function-talos-cluster/test/e2e/harness"
	"github.com/functiontaloscluster/function-talos-cluster/test/faketalos"
)

// storyPace has a grace that outlasts a stall of a loaded machine.
var storyPace = harness.Pace{Poll: 150 * time.Millisecond, Grace: 30 * time.Second}

// A story takes one cluster through stages. Nodes go by their short names, such as general-1.
type story struct {
	*harness.Cluster

	w *harness.World

	// What the cluster must have at the end of a stage.
	talos, kubernetes string
	nodes             []string

	// How many writes and steps there were, and how often each machine had booted, before the stage.
	writes, steps int
	boots         map[string]int
}

func beginStory(t *testing.T, w *harness.World, namespace string, xr *harness.Object) *story {
	t.Helper()
	w.SetPace(namespace, storyPace)
	return &story{
		Cluster: w.Create(t, namespace, xr), w: w,
		talos: harness.Field(xr, "spec.talos.version"), kubernetes: harness.Field(xr, "spec.kubernetes.version"),
	}
}

// stage runs a subtest that must leave the cluster settled and whole. A failure ends the story.
func (s *story) stage(t *testing.T, name string, play func(*testing.T)) {
	t.Helper()
	if !t.Run(name, func(t *testing.T) {
		s.writes, s.steps, s.boots = len(s.Writes()), len(s.Steps()), map[string]int{}
		for _, n := range s.Talos.Nodes() {
			s.boots[n.Name] = n.Boots
		}
		play(t)
		s.AwaitSettled(t)
		s.verifyNodes(t)
		s.verifyReady(t)
		s.verifyLogs(t)
		s.expect(t, "No step may do harm.", []faketalos.Violation{}, s.Talos.Violations())
		t.Logf("steps: %s", strings.Join(s.jobs(), ", "))
	}) {
		t.FailNow()
	}
}

func (*story) expect(t *testing.T, reason string, want, got any) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
		t.Errorf("%s\n-want, +got:\n%s", reason, diff)
	}
}

// change makes an edit that gives the cluster work, and waits until that is done.
func (s *story) change(t *testing.T, patch string) {
	t.Helper()
	since := len(s.Writes())
	s.Edit(t, patch)
	harness.Await(t, "the edit to unsettle the cluster", func() bool {
		return slices.ContainsFunc(s.Writes()[since:], func(w harness.Write) bool {
			conditions := harness.Conditions(w.Object)
			return meta.IsStatusConditionFalse(conditions, v1alpha1.ConditionUpToDate) || meta.IsStatusConditionFalse(conditions, v1alpha1.ConditionHealthy)
		})
	})
	s.AwaitSettled(t)
}

func (s *story) short(name string) string {
	return regexp.MustCompile("^"+s.Name+"-[0-9a-f]{6}-").ReplaceAllString(name, "")
}

// machine is the fake node with a short name, or else zero.
func (s *story) machine(short string) faketalos.Status {
	for _, n := range s.Talos.Nodes() {
		if s.short(n.Hostname) == short {
			return n
		}
	}
	return faketalos.Status{}
}

func (s *story) replace(gone []string, come ...string) {
	s.nodes = append(slices.DeleteFunc(s.nodes, func(name string) bool { return slices.Contains(gone, name) }), come...)
}

func (s *story) condition(kind string) metav1.Condition {
	if c := meta.FindStatusCondition(harness.Conditions(s.Object()), kind); c != nil {
		return *c
	}
	return metav1.Condition{}
}

// jobs lists the stage's steps of some kinds, or of all, in order and with their node if they have just one.
func (s *story) jobs(kinds ...task.Kind) []string {
	var all []string
	for _, w := range s.Writes()[s.writes:] {
		labels := w.Object.GetLabels()
		kind := labels[v1alpha1.LabelStep]
		if w.Verb == "create" && w.Object.GetKind() == "Job" && (len(kinds) == 0 || slices.Contains(kinds, task.Kind(kind))) {
			all = append(all, strings.TrimSpace(kind+" "+s.short(labels[v1alpha1.LabelNode])))
		}
	}
	return all
}

// failures lists the stage's steps that did not exit with zero.
func (s *story) failures() []string {
	var all []string
	for _, step := range s.Steps()[s.steps:] {
		if code, exited := step.Exited(); exited && code != 0 {
			all = append(all, fmt.Sprint(step.Kind, " ", code))
		}
	}
	return all
}

// reboots counts those of the stage, for the machines that have had any.
func (s *story) reboots() map[string]int {
	counts := map[string]int{}
	for _, n := range s.Talos.Nodes() {
		if before, ok := s.boots[n.Name]; ok && n.Boots != before {
			counts[s.short(n.Hostname)] = n.Boots - before
		}
	}
	return counts
}

// holders lists the nodes whose running config has a text.
func (s *story) holders(text string) []string {
	var all []string
	for _, n := range s.Talos.Nodes() {
		if bytes.Contains(n.Config, []byte(text)) {
			all = append(all, s.short(n.Hostname))
		}
	}
	slices.Sort(all)
	return all
}

func (s *story) workloadNodes(t *testing.T) map[string]corev1.Node {
	t.Helper()
	list, err := s.Workload(t).CoreV1().Nodes().List(t.Context(), metav1.ListOptions{})
	if err != nil {
		t.Fatalf("cannot list the Nodes with the kubeconfig: %v", err)
	}
	nodes := map[string]corev1.Node{}
	for _, n := range list.Items {
		nodes[s.short(n.Name)] = n
	}
	return nodes
}

// verifyNodes compares what Talos, etcd, Kubernetes and the status say of each node.
func (s *story) verifyNodes(t *testing.T) {
	t.Helper()
	type facts struct {
		Talos, Kubelet, APIServer, NodeVersion, Phase, Pending string
		Ready, HasItsConfig, Member, NodeReady, Cordoned       bool
	}
	want := map[string]*facts{}
	for _, name := range s.nodes {
		f := &facts{Talos: s.talos, Kubelet: s.kubernetes, NodeVersion: s.kubernetes, Phase: "Ready", Ready: true, HasItsConfig: true, NodeReady: true}
		if strings.HasPrefix(name, "control-plane-") {
			f.APIServer, f.Member = s.kubernetes, true
		}
		want[name] = f
	}
	// The status is settled before a cloud has deleted the server of a removed node.
	harness.Await(t, "the servers of removed nodes to go", func() bool { return len(s.Talos.Nodes()) <= len(s.nodes) })

	got := map[string]*facts{}
	of := func(name string) *facts {
		if name = s.short(name); got[name] == nil {
			got[name] = &facts{}
		}
		return got[name]
	}
	for _, n := range s.Talos.Nodes() {
		f := of(n.Hostname)
		f.Talos, f.Kubelet, f.APIServer, f.Ready = n.Image.Talos, n.Kubelet, n.APIServer, n.Ready
		f.HasItsConfig = n.Staged == nil && bytes.Equal(n.Config, s.configOf(n.Hostname))
	}
	for _, name := range s.Talos.Members() {
		of(name).Member = true
	}
	for name, n := range s.workloadNodes(t) {
		f := of(name)
		f.NodeVersion, f.Cordoned = n.Status.NodeInfo.KubeletVersion, n.Spec.Unschedulable
		f.NodeReady = slices.ContainsFunc(n.Status.Conditions, func(c corev1.NodeCondition) bool {
			return c.Type == corev1.NodeReady && c.Status == corev1.ConditionTrue
		})
	}
	status := s.Status()
	for _, n := range status.Nodes {
		of(n.Name).Phase, of(n.Name).Pending = n.Phase, n.Pending
	}
	s.expect(t, "Every node must be as the spec says, and there must be no other.", want, got)
	s.expect(t, "The status must sum the nodes up.",
		[]string{s.talos, s.kubernetes, fmt.Sprintf("%d/%[1]d", len(s.nodes))}, []string{status.TalosVersion, status.KubernetesVersion, status.ReadyNodes})
}

// configOf is the content of a node's own config Secret, or else of its pool's. The pools have one zone each.
func (s *story) configOf(node string) []byte {
	var pool string
	for _, n := range s.Status().Nodes {
		if n.Name == node {
			pool = n.Pool
		}
	}
	for _, o := range s.Resources(v1alpha1.ComponentMachineConfig) {
		if labels := o.GetLabels(); labels[v1alpha1.LabelNode] == node || labels[v1alpha1.LabelNode] == "" && labels[v1alpha1.LabelPool] == pool {
			return s.Secret(o.GetName())["config.yaml"]
		}
	}
	return nil
}

// verifyReady goes through every stored version of the cluster.
func (s *story) verifyReady(t *testing.T) {
	t.Helper()
	var first *metav1.Condition
	for _, w := range s.Writes() {
		ready := meta.FindStatusCondition(harness.Conditions(w.Object), "Ready")
		switch {
		case w.Object.GetKind() != s.Kind || ready == nil:
		case ready.Status == metav1.ConditionTrue:
			if first == nil {
				first = ready
			}
		// Within a reconcile, Crossplane writes back the conditions in its cache, which can be from before.
		case first != nil && ready.LastTransitionTime.After(first.LastTransitionTime.Time):
			t.Errorf("Ready must stay true, got %+v", ready)
		}
	}
}

// verifyLogs looks for the keys, tokens and passwords in every form that a step holds them in.
func (s *story) verifyLogs(t *testing.T) {
	t.Helper()
	keys := []string{string(s.Secret("robot")["password"]), "PRIVATE KEY", base64.StdEncoding.EncodeToString([]byte("-----BEGIN P"))[:12]}
	for _, file := range [][]byte{s.Secret(s.Name + "-pki")["secrets.yaml"], s.Secret(s.Name + "-kubeconfig")["kubeconfig"], s.Secret(s.Name + "-talosconfig")["talosconfig"]} {
		found := regexp.MustCompile(`(?im)(?:key|key-data|token|secret): (\S{20,})$`).FindAllSubmatch(file, -1)
		if len(found) == 0 {
			t.Fatal("cannot find a key to look for in one of the cluster's Secrets")
		}
		for _, match := range found {
			keys = append(keys, string(match[1]))
			if pem, err := base64.StdEncoding.DecodeString(string(match[1])); err == nil && bytes.HasPrefix(pem, []byte("-----")) {
				keys = append(keys, strings.Split(string(pem), "\n")[1])
			}
		}
	}
	status, err := json.Marshal(s.Object().Object["status"])
	if err != nil {
		t.Fatal(err)
	}
	texts := map[string]string{"the status": string(status), "the function's log": s.w.Function.Log()}
	for _, step := range s.Steps() {
		texts["the log of "+step.Job] += step.Log()
	}
	for where, text := range texts {
		if slices.ContainsFunc(keys, func(key string) bool { return strings.Contains(text, key) }) {
			t.Errorf("%s must hold no key", where)
		}
	}
}

// runPod puts a running pod on a node. Its name is also its label app.
func (s *story) runPod(t *testing.T, name, node string) {
	t.Helper()
	pods := s.Workload(t).CoreV1().Pods(metav1.NamespaceDefault)
	pod, err := pods.Create(t.Context(), &corev1.Pod{
		ObjectMeta: metav1.ObjectMeta{Name: name, Labels: map[string]string{"app": name}},
		Spec:       corev1.PodSpec{NodeName: s.machine(node).Hostname, Containers: []corev1.Container{{Name: "app", Image: "app"}}},
	}, metav1.CreateOptions{})
	if err != nil {
		t.Fatalf("cannot create a pod: %v", err)
	}
	pod.Status = corev1.PodStatus{Phase: corev1.PodRunning, Conditions: []corev1.PodCondition{{Type: corev1.PodReady, Status: corev1.ConditionTrue}}}
	if _, err := pods.UpdateStatus(t.Context(), pod, metav1.UpdateOptions{}); err != nil {
		t.Fatalf("cannot start a pod: %v", err)
	}
}

// pods lists those that have not been evicted.
func (s *story) pods(t *testing.T) []string {
	t.Helper()
	list, err := s.Workload(t).CoreV1().Pods(metav1.NamespaceDefault).List(t.Context(), metav1.ListOptions{})
	if err != nil {
		t.Fatalf("cannot list the pods: %v", err)
	}
	var names []string
	for _, p := range list.Items {
		if p.DeletionTimestamp == nil {
			names = append(names, p.Name)
		}
	}
	return names
}
