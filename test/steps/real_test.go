package steps

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	"sigs.k8s.io/yaml"

	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
	"github.com/functiontaloscluster/function-talos-cluster/test/kube"
)

func objects(docs ...string) []json.RawMessage {
	var all []json.RawMessage
	for _, doc := range docs {
		all = append(all, must(yaml.YAMLToJSON([]byte(doc))))
	}
	return all
}

// The parts share one API server and one cluster, because starting them is what takes the time.
func TestRealAPIServer(t *testing.T) {
	t.Parallel()
	taint := `{machine: {kubelet: {extraConfig: {registerWithTaints: [{key: team, value: a, effect: NoSchedule}]}}, nodeLabels: {team: a}}}`
	c := newCluster(t, layout{controlPlanes: 1, workers: 2, patches: []string{taint}, backend: kube.Start(t).Config})
	for _, part := range []struct {
		name string
		test func(*testing.T, *cluster)
	}{
		{"Manifests", syncsManifests},
		{"Flannel", syncsFlannel},
		{"Objects", syncsObjects},
		{"Refusals", syncsPastRefusals},
		{"LabelsAndTaints", syncsNodes},
		{"SyncKilled", syncSurvivesKills},
		{"ProviderID", takesTheProviderID},
		{"Budget", drainsWithinBudget},
		{"Report", reportsWithAServiceAccount},
	} {
		t.Run(part.name, func(t *testing.T) {
			c.t = t
			part.test(t, c)
		})
	}
}

func (c *cluster) sync(docs ...string) task.Task {
	t := c.task(task.Sync)
	t.Objects = objects(docs...)
	return t
}

func secret(name, value string) string {
	return fmt.Sprintf(`{apiVersion: v1, kind: Secret, metadata: {name: %s, namespace: addons}, stringData: {token: %q}}`, name, value)
}

const addons = `{apiVersion: v1, kind: Namespace, metadata: {name: addons}}`

func (c *cluster) secrets() map[string]string {
	found := map[string]string{}
	for _, s := range must(c.kube.CoreV1().Secrets("addons").List(c.t.Context(), metav1.ListOptions{})).Items {
		found[s.Name] = string(s.Data["token"])
	}
	return found
}

func syncsManifests(t *testing.T, c *cluster) {
	proxy := func() *appsv1.DaemonSet {
		return must(c.kube.AppsV1().DaemonSets("kube-system").Get(t.Context(), "kube-proxy", metav1.GetOptions{}))
	}
	// The object comes before the namespace and the kind that it needs.
	inline := strings.Join([]string{
		`{apiVersion: example.test/v1, kind: Widget, metadata: {name: w, namespace: inline}, size: 1000000}`,
		`{apiVersion: v1, kind: Namespace, metadata: {name: inline}}`,
		`{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: widgets.example.test}, spec: {group: example.test, scope: Namespaced,
		  names: {plural: widgets, kind: Widget}, versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, properties: {size: {type: integer}}}}}]}}`,
	}, "\n---\n")
	c.wantConfig("cp1", newKube, fmt.Sprintf(`{cluster: {inlineManifests: [{name: widgets, contents: %q}]}}`, strings.ReplaceAll(inline, "\t", "")))
	c.mustRun(c.task(task.Update, "cp1"))
	same(t, "Talos never updates a manifest.", "registry.k8s.io/kube-proxy:v"+oldKube, proxy().Spec.Template.Spec.Containers[0].Image)

	c.mustRun(c.sync())
	same(t, "Sync does.", "registry.k8s.io/kube-proxy:v"+newKube, proxy().Spec.Template.Spec.Containers[0].Image)
	same(t, "talosctl still knows the object as Talos's.", "talos-bootstrap-manifests-inventory", proxy().Annotations["config.k8s.io/owning-inventory"])
	var widget struct{ Size int }
	if err := json.Unmarshal(must(c.kube.CoreV1().RESTClient().Get().AbsPath("/apis/example.test/v1/namespaces/inline/widgets/w").DoRaw(t.Context())), &widget); err != nil {
		t.Fatal(err)
	}
	same(t, "An inline manifest is applied once its kind is there.", 1000000, widget.Size)

	before := proxy().ResourceVersion
	c.mustRun(c.sync())
	same(t, "A second sync changes nothing.", before, proxy().ResourceVersion)
}

func syncsFlannel(t *testing.T, c *cluster) {
	sync := func(mtu int) (backend string, generation int64) {
		todo := c.sync()
		todo.FlannelMTU = mtu
		c.mustRun(todo)
		var netConf struct{ Backend json.RawMessage }
		configMap := must(c.kube.CoreV1().ConfigMaps(metav1.NamespaceSystem).Get(t.Context(), "kube-flannel-cfg", metav1.GetOptions{}))
		if err := json.Unmarshal([]byte(configMap.Data["net-conf.json"]), &netConf); err != nil {
			t.Fatal(err)
		}
		return string(netConf.Backend), must(c.kube.AppsV1().DaemonSets(metav1.NamespaceSystem).Get(t.Context(), "kube-flannel", metav1.GetOptions{})).Generation
	}
	plain, first := sync(0)
	backend, second := sync(1320)
	same(t, "The MTU is added to what Talos wrote.", `{"MTU":1320,"Port":4789,"Type":"vxlan"}`, backend)
	same(t, "The pods restart to read it.", first+1, second)
	backend, third := sync(0)
	same(t, "It goes with the mesh.", plain, backend)
	same(t, "The pods restart again.", second+1, third)
}

func syncsObjects(t *testing.T, c *cluster) {
	secrets := c.kube.CoreV1().Secrets("addons")
	c.mustRun(c.sync(addons, secret("cloud", password), secret("old", "1"), secret("taken", "1")))
	same(t, "The objects are applied in order.", map[string]string{"cloud": password, "old": "1", "taken": "1"}, c.secrets())

	if err := secrets.Delete(t.Context(), "taken", metav1.DeleteOptions{}); err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"taken", "theirs"} {
		must(secrets.Create(t.Context(), &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Name: name}, StringData: map[string]string{"token": "theirs"}}, metav1.CreateOptions{}))
	}
	paused := c.sync(secret("cloud", "rotated"))
	paused.NoPrune = true
	c.mustRun(paused)
	same(t, "A pause prunes nothing.", map[string]string{"cloud": "rotated", "old": "1", "taken": "theirs", "theirs": "theirs"}, c.secrets())
	c.mustRun(c.sync(secret("cloud", "rotated")))
	same(t, "A credential is rotated, and only what sync made is pruned.", map[string]string{"cloud": "rotated", "taken": "theirs", "theirs": "theirs"}, c.secrets())
	same(t, "A Namespace is never pruned.", corev1.NamespaceActive, must(c.kube.CoreV1().Namespaces().Get(t.Context(), "addons", metav1.GetOptions{})).Status.Phase)

	c.mustRun(c.sync(`{apiVersion: v1, kind: Secret, metadata: {name: cloud, namespace: addons}, stringData: {renamed: rotated}}`))
	same(t, "A key that is no longer listed goes.", map[string][]byte{"renamed": []byte("rotated")}, must(secrets.Get(t.Context(), "cloud", metav1.GetOptions{})).Data)

	c.mustRun(c.sync(`{apiVersion: v1, kind: ConfigMap, metadata: {name: spelled}, data: {a: b}}`))
	c.mustRun(c.sync(`{apiVersion: v1, kind: ConfigMap, metadata: {name: spelled, namespace: default}, data: {a: b}}`))
	same(t, "Spelling out the namespace does not make it another object.", "b", must(c.kube.CoreV1().ConfigMaps("default").Get(t.Context(), "spelled", metav1.GetOptions{})).Data["a"])
	if err := secrets.DeleteCollection(t.Context(), metav1.DeleteOptions{}, metav1.ListOptions{}); err != nil {
		t.Fatal(err)
	}
}

func syncsPastRefusals(t *testing.T, c *cluster) {
	const invalid = "cannot apply Secret addons/bad: the API server answers 422 Unprocessable Entity"
	cases := map[string]struct{ args, says, cause string }{
		"Invalid":     {`{apiVersion: v1, kind: Secret, metadata: {name: bad, namespace: addons, labels: {a: "` + password + ` !"}}}`, "Secret addons/bad: Invalid, metadata.labels", invalid},
		"WrongType":   {`{apiVersion: v1, kind: Secret, metadata: {name: bad, namespace: addons}, stringData: {a: [` + password + `]}}`, "wrong type", "cannot apply Secret addons/bad: a field is unknown or has the wrong type"},
		"NoKind":      {`{apiVersion: nowhere.test/v1, kind: Gadget, metadata: {name: bad}}`, "Gadget bad", "cannot apply Gadget bad: the cluster does not serve its kind"},
		"NoNamespace": {`{apiVersion: v1, kind: Secret, metadata: {name: bad, namespace: nowhere}}`, "Secret nowhere/bad", "cannot apply Secret nowhere/bad: its namespace or its kind does not exist"},
		"SecretKey":   {`{apiVersion: v1, kind: Secret, metadata: {name: bad, namespace: addons}, stringData: {"` + planted + ` !": a}}`, "Invalid, data[", invalid},
	}
	for name, tc := range cases {
		got, log := c.play(c.sync(tc.args, secret("cloud", name)), scenario{impatient: true})
		same(t, name+": a refusal is lasting.", task.ObjectRejected, got.Code)
		same(t, name+": the report names the object, and nothing in it.", tc.cause, c.cause())
		same(t, name+": it holds back no other object.", map[string]string{"cloud": name}, c.secrets())
		if !strings.Contains(log, tc.says) {
			t.Errorf("%s: the log does not say %q", name, tc.says)
		}
	}
	c.mustRun(c.sync())
	same(t, "What was never applied does not hold up the pruning.", nil, c.secrets())
}

func taintsOf(node *corev1.Node) []string {
	var all []string
	for _, taint := range node.Spec.Taints {
		all = append(all, taint.ToString())
	}
	slices.Sort(all)
	return all
}

func syncsNodes(t *testing.T, c *cluster) {
	sync := func(taints ...task.Taint) []string {
		c.get("w1").Taints = taints
		todo := c.sync()
		todo.Nodes = append(todo.Nodes, task.Node{Name: "absent", Taints: taints})
		got, _ := c.play(todo, scenario{})
		same(t, "A Node that is not there yet is no failure.", task.Done, got.Code)
		return slices.DeleteFunc(got.Writes, func(w string) bool { return !strings.Contains(w, "/nodes/") })
	}
	c.until("w1 has lost the taint of a new Node", func() bool { return len(c.object("w1").Spec.Taints) == 1 })
	c.patchNode("w1", `{"spec":{"taints":[{"key":"team","value":"a","effect":"NoSchedule"},{"key":"theirs","effect":"NoSchedule"}]}}`)

	taint := task.Taint{Key: "team", Value: "a", Effect: "NoSchedule"}
	sync(taint)
	same(t, "A taint that is there is not added again.", []string{"team=a:NoSchedule", "theirs:NoSchedule"}, taintsOf(c.object("w1")))
	same(t, "A second sync writes to no Node.", nil, sync(taint))

	sync(task.Taint{Key: "team", Value: "b", Effect: "NoExecute"})
	same(t, "What the kubelet registered with was adopted, and now goes.", []string{"team=b:NoExecute", "theirs:NoSchedule"}, taintsOf(c.object("w1")))
	c.get("w1").DeferEviction = true
	sync(task.Taint{Key: "team", Value: "c", Effect: "NoExecute"}, task.Taint{Key: "new", Effect: "NoExecute"})
	same(t, "Until it is the node's turn, no taint evicts anything new.", []string{"team=b:NoExecute", "theirs:NoSchedule"}, taintsOf(c.object("w1")))
	c.get("w1").DeferEviction = false
	sync()
	same(t, "What others set stays.", []string{"theirs:NoSchedule"}, taintsOf(c.object("w1")))
	same(t, "No record is left.", map[string]string{"talos.dev/owned-labels": `["team"]`}, c.object("w1").Annotations)

	c.get("w1").Taints = []task.Taint{{Key: "not valid!", Effect: "NoSchedule"}}
	got, _ := c.play(c.sync(), scenario{impatient: true})
	same(t, "A refused taint is lasting.", task.ObjectRejected, got.Code)
	c.get("w1").Taints = nil
}

func syncSurvivesKills(t *testing.T, c *cluster) {
	s := &sweep{}
	want := func(name string) task.Task {
		c.get("w1").Taints = []task.Taint{{Key: name, Effect: "NoSchedule"}}
		return c.sync(secret(name, "1"))
	}
	s.each(t, 10, func(t *testing.T) {
		c.t = t
		c.mustRun(want("old"))
		s.kill(c, want("new"))
		// The spec changes again before the Job is retried.
		c.mustRun(want("last"))
		same(t, "No object is forgotten.", map[string]string{"last": "1"}, c.secrets())
		same(t, "No taint is forgotten.", []string{"last:NoSchedule", "theirs:NoSchedule"}, taintsOf(c.object("w1")))
	})
}

func drainsWithinBudget(t *testing.T, c *cluster) {
	labels := map[string]string{"app": "db"}
	budgets := c.kube.PolicyV1().PodDisruptionBudgets("default")
	budget := must(budgets.Create(t.Context(), &policyv1.PodDisruptionBudget{
		ObjectMeta: metav1.ObjectMeta{Name: "db"},
		Spec:       policyv1.PodDisruptionBudgetSpec{MinAvailable: new(intstr.FromInt32(1)), Selector: &metav1.LabelSelector{MatchLabels: labels}},
	}, metav1.CreateOptions{}))
	// No controller runs, so the test says what the budget allows.
	allow := func(n int32) {
		budget = must(budgets.Get(t.Context(), "db", metav1.GetOptions{}))
		budget.Status = policyv1.PodDisruptionBudgetStatus{ObservedGeneration: budget.Generation, DisruptionsAllowed: n, CurrentHealthy: 1 + n, DesiredHealthy: 1, ExpectedPods: 2}
		must(budgets.UpdateStatus(t.Context(), budget, metav1.UpdateOptions{}))
	}
	db := func(name, node string) {
		c.pod(name, node, func(p *corev1.Pod) { p.Labels = labels })
		pod := must(c.kube.CoreV1().Pods("default").Get(t.Context(), name, metav1.GetOptions{}))
		pod.Status = corev1.PodStatus{Phase: corev1.PodRunning, Conditions: []corev1.PodCondition{{Type: corev1.PodReady, Status: corev1.ConditionTrue}}}
		must(c.kube.CoreV1().Pods("default").UpdateStatus(t.Context(), pod, metav1.UpdateOptions{}))
	}
	db("db-1", "w1")
	db("db-2", "w2")
	agent := must(c.kube.AppsV1().DaemonSets("kube-system").Get(t.Context(), "kube-proxy", metav1.GetOptions{}))
	agent = must(c.kube.AppsV1().DaemonSets("default").Create(t.Context(), &appsv1.DaemonSet{ObjectMeta: metav1.ObjectMeta{Name: "agent"}, Spec: agent.Spec}, metav1.CreateOptions{}))
	c.pod("agent", "w1", func(p *corev1.Pod) {
		p.OwnerReferences = []metav1.OwnerReference{*metav1.NewControllerRef(agent, appsv1.SchemeGroupVersion.WithKind("DaemonSet"))}
	})
	c.pod("static", "w1", func(p *corev1.Pod) { p.Annotations = map[string]string{corev1.MirrorPodAnnotationKey: "1"} })
	allow(0)

	reboot := update("w1", patched(rebootPatch))
	got, log := c.play(edited(reboot, shortDrain)(c), scenario{})
	same(t, "The budget blocks the reboot.", result{Code: task.DrainBlocked, Writes: []string{"w1 ApplyConfiguration"}}, got)
	same(t, "The node is back in service.", updated{}, observeUpdate(c, reboot(c)))
	same(t, "The log names the budget.", true, strings.Contains(log, "disruption budget"))
	same(t, "So does the report.", "cannot evict pod default/db-1 (PodDisruptionBudget db) from w1", c.cause())

	allow(1)
	got, _ = c.play(reboot(c), scenario{})
	same(t, "With room in the budget it goes ahead.", result{Writes: []string{"w1 ApplyConfiguration", "w1 Reboot"}}, got)
	same(t, "A DaemonSet's pod and a static pod stay.", []string{"agent", "db-2", "static"}, c.pods())

	leave := remove("w2", gently)
	got, _ = c.play(edited(leave, shortDrain)(c), scenario{})
	same(t, "That eviction spent the budget.", result{Code: task.DrainBlocked}, got)
	same(t, "The node is back in service.", untouchedWorker, observeRemove(c, leave(c)))

	allow(1)
	got, _ = c.play(leave(c), scenario{})
	same(t, "With room in the budget it goes ahead.", result{Writes: []string{"w2 Shutdown"}}, got)
	wantRemoved(c, leave(c))
}
