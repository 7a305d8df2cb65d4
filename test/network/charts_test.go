package network_test

import (
	"encoding/json"
	"slices"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/dynamic"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/test/kube"
	"github.com/functiontaloscluster/function-talos-cluster/test/world"
)

const hetznerController = "hcloud-cloud-controller-manager"

// A helm applies objects to a real API server as Helm 4 does: on the server's side.
type helm struct {
	t      *testing.T
	client dynamic.Interface
}

func newHelm(t *testing.T) helm {
	t.Helper()
	client, err := dynamic.NewForConfig(kube.Start(t).Config)
	if err != nil {
		t.Fatal(err)
	}
	return helm{t, client}
}

// deploy applies a Deployment with further fields in its spec.
func (h helm) deploy(name, manager string, force bool, spec map[string]any) error {
	u := &unstructured.Unstructured{Object: world.Parse(h.t, `{apiVersion: apps/v1, kind: Deployment, metadata: {name: `+name+`}, spec: {
		selector: {matchLabels: {a: b}}, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: a, image: a}]}}}}`)[0].Map()}
	for field, value := range spec {
		u.Object["spec"].(map[string]any)[field] = value
	}
	deployments := h.client.Resource(schema.GroupVersionResource{Group: "apps", Version: "v1", Resource: "deployments"})
	_, err := deployments.Namespace(metav1.NamespaceDefault).Apply(h.t.Context(), name, u, metav1.ApplyOptions{FieldManager: manager, Force: force})
	return err
}

func TestRealAPIServerLetsHelmUpgradeTheReleases(t *testing.T) {
	t.Parallel()
	h, w := newHelm(t), at(t, "hcloud").Edit(allAddons).Ready()

	// Charts before 1.31 ignore the value, and the API server then defaults rollingUpdate.
	strategy := map[string]any{"strategy": values(w, hetznerController).Map("strategy")}
	for name, before := range map[string]map[string]any{"defaulted": nil, "recreated": {"strategy": map[string]any{"type": "Recreate"}}} {
		if err := h.deploy(name, "helm", false, before); err != nil {
			t.Fatal(err)
		}
		if err := h.deploy(name, "helm", false, strategy); err != nil {
			t.Errorf("cannot upgrade Hetzner's controller (%s): %v", name, err)
		}
	}

	if err := h.deploy("edited", "helm", false, map[string]any{"replicas": 1}); err != nil {
		t.Fatal(err)
	}
	for name, release := range w.Objects(v1alpha1.ComponentAddon) {
		if release.Text("kind") != "Release" {
			continue
		}
		if err := h.deploy("edited", "kubectl-edit", true, map[string]any{"replicas": 2}); err != nil {
			t.Fatal(err)
		}
		if err := h.deploy("edited", "helm", release.Bool("spec", "forProvider", "ssaForceConflicts"), map[string]any{"replicas": 1}); err != nil {
			t.Errorf("cannot upgrade %s after a manual edit: %v", name, err)
		}
	}
}

// Hetzner's controller is on the host's network. Its new pod must either follow the old
// one, find another control plane, or listen on no port.
func TestHetznersControllerCanBeRolledOut(t *testing.T) {
	t.Parallel()
	for name, tc := range map[string]struct {
		edit    string
		listens bool
	}{
		"NewChart":         {"controlPlane: {count: 1}", true},
		"OldChartWithRoom": {"kubernetes: {version: 1.32.5}", true},
		"OldChartAlone":    {"{kubernetes: {version: 1.32.5}, controlPlane: {count: 1}}", false},
		"PinnedChartAlone": {"{addons: {cloudController: {version: v1.30.1}}, controlPlane: {count: 1}}", false},
	} {
		v := values(at(t, "hcloud").Edit(allAddons).Edit(tc.edit).Ready(), hetznerController)
		if listens := v.Get("monitoring", "enabled").Any() != false || v.Text("args", "secure-port") != "0"; listens != tc.listens {
			t.Errorf("%s: it listens: want %t, got %t", name, tc.listens, listens)
		}
		if surge := v.Get("strategy", "rollingUpdate", "maxSurge").Any(); surge != 0.0 {
			t.Errorf("%s: maxSurge: want 0, got %v", name, surge)
		}
	}
}

func tolerates(t *testing.T, list object.Value, taint corev1.Taint) bool {
	t.Helper()
	var tolerations []corev1.Toleration
	data, err := json.Marshal(list.Any())
	if err == nil {
		err = json.Unmarshal(data, &tolerations)
	}
	if err != nil {
		t.Fatal(err)
	}
	return slices.ContainsFunc(tolerations, func(o corev1.Toleration) bool {
		return (o.Key == "" || o.Key == taint.Key) && (o.Effect == "" || o.Effect == taint.Effect) && (o.Operator == corev1.TolerationOpExists || o.Value == taint.Value)
	})
}

func TestAddonsTolerateTheNodesThatTheyNeed(t *testing.T) {
	t.Parallel()
	const taints = "taints: [{key: example.org/a, value: b, effect: NoSchedule}, {key: example.org/c, effect: NoExecute}]"
	own := []corev1.Taint{{Key: "example.org/a", Value: "b", Effect: corev1.TaintEffectNoSchedule}, {Key: "example.org/c", Effect: corev1.TaintEffectNoExecute}}
	cordon := corev1.Taint{Key: corev1.TaintNodeUnschedulable, Effect: corev1.TaintEffectNoSchedule}

	alone := at(t, "hcloud").Edit(allAddons).Edit("{pools: [], controlPlane: {" + taints + "}}").Ready()
	guest := at(t, "scaleway").Edit(allAddons).Edit(list("sites", site("home", "scaleway"), site("eu", "hcloud"))+list("pools", pool("eu", "hcloud"))).EditPool("eu", taints).Ready()
	for name, tc := range map[string]struct {
		tolerations object.Value
		daemon      bool
	}{
		"the Talos controller":                {values(alone, "talos-cloud-controller-manager").Get("tolerations"), true},
		"Hetzner's controller":                {values(alone, hetznerController).Get("additionalTolerations"), false},
		"Hetzner's driver":                    {values(alone, "hcloud-csi").Get("controller", "tolerations"), false},
		"Hetzner's driver on tainted workers": {values(guest, "hcloud-csi").Get("controller", "tolerations"), false},
		"Cilium's operator":                   {values(alone, "cilium").Get("operator", "tolerations"), false},
	} {
		for _, taint := range own {
			if !tolerates(t, tc.tolerations, taint) {
				t.Errorf("%s does not tolerate %s", name, taint.ToString())
			}
		}
		if !tc.daemon && tolerates(t, tc.tolerations, cordon) {
			t.Errorf("%s would come back to a node that is being drained", name)
		}
	}
	// A list in the values replaces the chart's own.
	for _, key := range []string{"node-role.kubernetes.io/control-plane", "node.cloudprovider.kubernetes.io/uninitialized"} {
		if !tolerates(t, values(alone, "talos-cloud-controller-manager").Get("tolerations"), corev1.Taint{Key: key, Effect: corev1.TaintEffectNoSchedule}) {
			t.Errorf("the Talos controller does not tolerate %s", key)
		}
	}
}
