//go:build e2e

package e2e

import (
	"bytes"
	"crypto/sha256"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/siderolabs/talos/pkg/machinery/constants"
	authenticationv1 "k8s.io/api/authentication/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/tools/clientcmd"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/test/e2e/harness"
	"github.com/functiontaloscluster/function-talos-cluster/test/faketalos"
)

const shopAccount = "system:serviceaccount:default:shop"

// A move is an old cluster, with what it had before the function knew of it.
type move struct {
	*story

	old       *harness.OldCluster
	watch     *watch
	stopWatch func()

	// kubeconfig is the file that the user has, and api is made from it.
	kubeconfig string
	api        kubernetes.Interface

	token   string
	objects map[string]*harness.Object
	inCloud []string
	configs map[string][]byte
}

func beginMove(t *testing.T, w *harness.World, name string, network int64) *move {
	t.Helper()
	w.SetPace(name, storyPace)
	old := w.StartOldCluster(t, name, network)
	m := &move{
		story: &story{Cluster: old.Cluster, w: w, talos: harness.OldTalos, kubernetes: harness.OldKubernetes},
		old:   old, kubeconfig: old.Kubeconfig, api: clientOf(t, old.Kubeconfig), inCloud: old.InCloud(), configs: map[string][]byte{},
	}
	w.Kubectl(t, "--kubeconfig", m.kubeconfig, "create", "-f", filepath.Join("testdata", "old", "workload.yaml"))
	m.token, m.objects = issueToken(t, m.api), m.readObjects(t)
	for _, n := range old.Nodes {
		m.configs[n.Name] = m.Talos.Node(n.Name).Config
		// The fake nodes record it as a harm if one is shut down with its pod.
		m.placePod(t, n.Name)
	}
	m.watch, m.stopWatch = startWatch(t, m.Talos, m.api)
	m.wantOldWhole(t)
	return m
}

func clientOf(t *testing.T, kubeconfig string) kubernetes.Interface {
	t.Helper()
	config, err := clientcmd.BuildConfigFromFlags("", kubeconfig)
	if err != nil {
		t.Fatalf("cannot load %s: %v", kubeconfig, err)
	}
	config.QPS = -1
	return kubernetes.NewForConfigOrDie(config)
}

func (m *move) placePod(t *testing.T, node string) {
	t.Helper()
	pod := &corev1.Pod{
		ObjectMeta: metav1.ObjectMeta{Name: "on-" + node},
		Spec:       corev1.PodSpec{NodeName: node, Containers: []corev1.Container{{Name: "app", Image: "app"}}},
	}
	if _, err := m.api.CoreV1().Pods(metav1.NamespaceDefault).Create(t.Context(), pod, metav1.CreateOptions{}); err != nil {
		t.Fatalf("cannot create a pod: %v", err)
	}
}

// switchTo gives the user, and so the probe, another kubeconfig. The last one must have been probed.
func (m *move) switchTo(t *testing.T, kubeconfig string) {
	t.Helper()
	m.awaitProbe(t)
	m.kubeconfig, m.api = kubeconfig, clientOf(t, kubeconfig)
	m.watch.switchTo(m.api)
	m.awaitProbe(t)
}

func (m *move) awaitProbe(t *testing.T) {
	t.Helper()
	before := m.watch.answered()
	m.await(t, "the probe to get an answer", func() bool { return m.watch.answered() > before })
}

// await gives up as soon as the watch has failed the test.
func (*move) await(t *testing.T, what string, done func() bool) {
	t.Helper()
	harness.Await(t, what, func() bool { return t.Failed() || done() })
	if t.Failed() {
		t.FailNow()
	}
}

// awaitReason follows the condition Adopted, whose message must have these words.
func (m *move) awaitReason(t *testing.T, reason string, words ...string) {
	t.Helper()
	var c metav1.Condition
	m.await(t, "Adopted to have the reason "+reason, func() bool {
		c = m.condition(v1alpha1.ConditionAdopted)
		return c.Reason == reason
	})
	t.Logf("%s: %s", c.Reason, c.Message)
	m.expect(t, "Only a finished adoption is true.", reason == "Finished", c.Status == metav1.ConditionTrue)
	for _, word := range words {
		if !strings.Contains(c.Message, word) {
			t.Errorf("the message of %s must have %q, got %q", reason, word, c.Message)
		}
	}
}

func (m *move) setStage(t *testing.T, stage string) {
	t.Helper()
	m.Edit(t, "spec: {adopt: {stage: "+stage+"}}")
}

// oldNames are those of the old control planes, or of the old workers.
func (m *move) oldNames(controlPlane bool) []string {
	var names []string
	for _, n := range m.old.Nodes {
		if n.ControlPlane == controlPlane {
			names = append(names, n.Name)
		}
	}
	return names
}

// newNames are those of the function's nodes in a pool, or in all.
func (m *move) newNames(pool string) []string {
	var names []string
	for _, n := range m.Status().Nodes {
		if pool == "" || n.Pool == pool {
			names = append(names, n.Name)
		}
	}
	return names
}

// wantNodes wants exactly these to run, and to be Nodes that are ready and schedulable. The control planes among them are etcd's members.
func (m *move) wantNodes(t *testing.T, reason string, names ...[]string) {
	t.Helper()
	type facts struct{ On, Member, Ready, Cordoned bool }
	want, got := map[string]facts{}, map[string]facts{}
	for _, name := range slices.Concat(names...) {
		want[name] = facts{On: true, Member: strings.Contains(name, "-control-"), Ready: true}
	}
	note := func(name string, set func(*facts)) {
		f := got[name]
		set(&f)
		got[name] = f
	}
	for _, n := range m.Talos.Nodes() {
		if n.On {
			note(n.Name, func(f *facts) { f.On = true })
		}
	}
	for _, name := range m.Talos.Members() {
		note(name, func(f *facts) { f.Member = true })
	}
	list, err := m.api.CoreV1().Nodes().List(t.Context(), metav1.ListOptions{})
	if err != nil {
		t.Fatalf("cannot list the Nodes: %v", err)
	}
	for _, n := range list.Items {
		note(n.Name, func(f *facts) {
			f.Cordoned = n.Spec.Unschedulable
			f.Ready = slices.ContainsFunc(n.Status.Conditions, func(c corev1.NodeCondition) bool {
				return c.Type == corev1.NodeReady && c.Status == corev1.ConditionTrue
			})
		})
	}
	m.expect(t, reason, want, got)
}

// readObjects gets the users' objects, and those of the old CNI and cloud controller.
func (m *move) readObjects(t *testing.T) map[string]*harness.Object {
	t.Helper()
	objects := map[string]*harness.Object{}
	for _, args := range [][]string{
		{"-f", filepath.Join("testdata", "old", "workload.yaml")},
		{"--namespace", metav1.NamespaceSystem, "configmap/cilium-config", "daemonset/cilium", "secret/hcloud", "daemonset/hcloud-cloud-controller-manager"},
	} {
		list, err := harness.Parse(t, m.w.Kubectl(t, append([]string{"--kubeconfig", m.kubeconfig, "get", "-o", "json"}, args...)...))[0].ToList()
		if err != nil {
			t.Fatalf("cannot read the objects: %v", err)
		}
		for _, o := range list.Items {
			objects[kindAndName(&o)] = &o
		}
	}
	m.expect(t, "Every object must be found.", 8, len(objects))
	return objects
}

// wantUntouched holds at every stage.
func (m *move) wantUntouched(t *testing.T) {
	t.Helper()
	m.expect(t, "The objects from before must not be written to.", m.objects, m.readObjects(t))
	m.expect(t, "The old network, subnets and servers must stay in the cloud.", m.inCloud, m.old.InCloud())
	m.expect(t, "No step may do harm.", []faketalos.Violation{}, m.Talos.Violations())

	daemonSets, err := m.api.AppsV1().DaemonSets("").List(t.Context(), metav1.ListOptions{})
	if err != nil {
		t.Fatalf("cannot list the DaemonSets: %v", err)
	}
	var names []string
	for _, d := range daemonSets.Items {
		names = append(names, d.Name)
	}
	m.expect(t, "Neither kube-proxy nor Flannel may start beside Cilium.", []string{"cilium", "hcloud-cloud-controller-manager"}, names)

	for name, config := range m.configs {
		if n := m.Talos.Node(name); n.On && (!bytes.Equal(config, n.Config) || n.Staged != nil) {
			t.Errorf("%s must keep its config %x, got %x", name, sha256.Sum256(config), sha256.Sum256(n.Config))
		}
	}
	for _, call := range m.watch.talosWrites() {
		method := path.Base(call.Method)
		isOld, leaves := m.configs[call.Node] != nil, slices.Contains([]string{"EtcdForfeitLeadership", "EtcdLeaveCluster", "EtcdRemoveMemberByID", "Shutdown"}, method)
		if method == "Bootstrap" || isOld && !leaves {
			t.Errorf("%s must not get the call %s", call.Node, call.Method)
		}
	}
}

// wantOldWhole wants the old cluster as it was, and nothing else in it.
func (m *move) wantOldWhole(t *testing.T) {
	t.Helper()
	m.wantNodes(t, "The old cluster must be whole.", m.oldNames(true), m.oldNames(false))
	m.wantUntouched(t)
	m.expect(t, "The token from before must be accepted.", shopAccount, reviewToken(t, m.api, m.token).User.Username)
	m.awaitProbe(t)
}

// talosOwnsCilium reports whether talosctl upgrade-k8s would prune the old CNI from a cluster whose configs lack it.
func (m *move) talosOwnsCilium(t *testing.T) bool {
	t.Helper()
	inventory := m.w.Kubectl(t, "--kubeconfig", m.kubeconfig, "get", "configmap", constants.KubernetesBootstrapManifestsInventoryName,
		"--namespace", constants.KubernetesInventoryNamespace, "--ignore-not-found", "-o", "jsonpath={.data}")
	return strings.Contains(inventory, "kube-system_cilium_apps_DaemonSet")
}

// issueToken asks for the default audience, as the kubelet does for a pod.
func issueToken(t *testing.T, api kubernetes.Interface) string {
	t.Helper()
	request := &authenticationv1.TokenRequest{Spec: authenticationv1.TokenRequestSpec{ExpirationSeconds: new(int64(24 * 3600))}}
	issued, err := api.CoreV1().ServiceAccounts(metav1.NamespaceDefault).CreateToken(t.Context(), "shop", request, metav1.CreateOptions{})
	if err != nil {
		t.Fatalf("cannot get a token: %v", err)
	}
	return issued.Status.Token
}

func reviewToken(t *testing.T, api kubernetes.Interface, token string) authenticationv1.TokenReviewStatus {
	t.Helper()
	review := &authenticationv1.TokenReview{Spec: authenticationv1.TokenReviewSpec{Token: token}}
	review, err := api.AuthenticationV1().TokenReviews().Create(t.Context(), review, metav1.CreateOptions{})
	if err != nil {
		t.Fatalf("cannot review a token: %v", err)
	}
	return review.Status
}
