package cases

import (
	"bytes"
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/test/schema"
	"github.com/functiontaloscluster/function-talos-cluster/test/world"
)

const (
	withController = "{addons: {cloudController: {enabled: true}}, controlPlane: {count: 1}, sites: [{name: eu, provider: hcloud, credentialsRef: {name: hcloud}, images: [{id: '312345678'}]}]}"
	fixedPool      = "pools: [{name: general, count: 1, machineType: cx33, zones: [fsn1]}]"
	scaledPool     = "pools: [{name: general, count: 1, autoscaling: {max: 3}, machineType: cx33, zones: [fsn1]}]"
)

func withPool(t *testing.T, pool string) *world.World {
	t.Helper()
	t.Parallel()
	return world.Running(t, "hcloud", withController, pool)
}

func autoscalerPod(w *world.World) object.Value {
	return w.Object("autoscaler").Get("spec", "template")
}

func autoscalerKubeconfig(w *world.World) []byte {
	return w.Object("autoscaler-kubeconfig").Data("kubeconfig")
}

func jsonOf(v object.Value) string {
	data, _ := json.Marshal(v.Any())
	return string(data)
}

func syncedForAutoscaler(w *world.World) string {
	var text strings.Builder
	for _, o := range w.Talos.Objects {
		if bytes.Contains(o, []byte("talos-cluster:autoscaler")) {
			text.Write(o)
		}
	}
	return text.String()
}

func TestTheAutoscalerComesAndGoesWithItsPools(t *testing.T) {
	w := withPool(t, fixedPool)
	same(t, "what a cluster without autoscaling has of it", 0, len(w.Objects(v1alpha1.ComponentAutoscaler))+len(syncedForAutoscaler(w)))

	w.Edit(scaledPool).Until(func() bool {
		if !w.Object("autoscaler-role").Exists() && (w.Object("autoscaler-binding").Exists() || len(w.Objects(v1alpha1.ComponentScale)) > 0) {
			t.Fatal("the Role must come first: the API server refuses a binding without it, and it proves Crossplane's rights")
		}
		return false
	})
	composed := w.Ready().Objects(v1alpha1.ComponentAutoscaler)
	same(t, "its resources", []string{"autoscaler", "autoscaler-account", "autoscaler-binding", "autoscaler-kubeconfig", "autoscaler-role"}, slices.Sorted(maps.Keys(composed)))
	contains(t, "its rights", syncedForAutoscaler(w), `"talos-cluster:autoscaler:0"`)
	schemas := schema.Load(t)
	for _, name := range []string{"autoscaler", "autoscaler-role", "machines-general-fsn1", "machine-general-1"} {
		if err := schemas.Validate(w.Response.GetDesired().GetResources()[name].GetResource().AsMap()); err != nil {
			t.Error(err)
		}
	}
	before := w.Writes
	same(t, "writes once it has settled", before, w.Wait(time.Minute).Ready().Writes)

	w.Edit(fixedPool).Ready()
	same(t, "what is left of it", 0, len(w.Objects(v1alpha1.ComponentAutoscaler))+len(syncedForAutoscaler(w)))
}

func TestTheAutoscalersKubeconfigFollowsTheCluster(t *testing.T) {
	cases := map[string]struct {
		change func(*world.World)
		check  func(t *testing.T, w *world.World, old []byte)
	}{
		"Renewal": {change: func(w *world.World) { w.Wait(250 * 24 * time.Hour) }},
		"Generation": {func(w *world.World) { w.Edit("access: {generation: 4}") }, func(t *testing.T, w *world.World, old []byte) {
			t.Helper()
			same(t, "whether the old and the new one have rights", []bool{false, true}, []bool{w.Talos.AutoscalerWorks(old), w.Talos.AutoscalerWorks(autoscalerKubeconfig(w))})
		}},
		"Rotation": {func(w *world.World) { w.Edit(rotate) }, func(t *testing.T, w *world.World, old []byte) {
			t.Helper()
			same(t, "whether the old one is accepted", false, w.Talos.Accepts(old))
		}},
		"Endpoint": {func(w *world.World) { w.Edit("api: {hostname: api.example.org}") }, func(t *testing.T, w *world.World, _ []byte) {
			t.Helper()
			contains(t, "the kubeconfig", string(autoscalerKubeconfig(w)), "https://api.example.org:6443")
		}},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			w := withPool(t, scaledPool)
			old := autoscalerKubeconfig(w)
			same(t, "the pod's kubeconfig", old, w.Autoscaler.Kubeconfig)
			tc.change(w)
			w.Until(func() bool {
				if !w.Talos.AutoscalerWorks(w.Autoscaler.Kubeconfig) {
					t.Fatalf("the pod's kubeconfig has stopped working: %s", w.Summary())
				}
				return false
			}).Ready()
			same(t, "whether the kubeconfig is new", false, bytes.Equal(old, autoscalerKubeconfig(w)))
			same(t, "the pod's kubeconfig", autoscalerKubeconfig(w), w.Autoscaler.Kubeconfig)
			if tc.check != nil {
				tc.check(t, w, old)
			}
		})
	}
}

func TestTheAutoscalersImageFollowsTheAPIServers(t *testing.T) {
	w := withPool(t, scaledPool)
	image := func() string { return autoscalerPod(w).First("spec", "containers").Text("image") }
	const repository = "registry.k8s.io/autoscaling/cluster-autoscaler"
	w.Edit("{kubernetes: {version: 1.35.2}, rollout: {paused: true}}").Settle()
	same(t, "the image before the upgrade", repository+":v1.34.5", image())
	w.Edit("rollout: {paused: false}").Ready()
	same(t, "the image after it", repository+":v1.35.2", image())
}

func TestTheInputShapesTheAutoscaler(t *testing.T) {
	cases := map[string]struct {
		input                string
		pod, synced, refusal string
	}{
		"Mirror":     {input: "autoscaler: {image: 'mirror.example.org:5000/autoscaler'}", pod: `"mirror.example.org:5000/autoscaler:v1.34.5"`},
		"Pinned":     {input: "autoscaler: {image: 'example.org/autoscaler:own'}", pod: `"example.org/autoscaler:own"`},
		"Resources":  {input: "autoscaler: {resources: {limits: {memory: 1Gi}}}", pod: `"resources":{"limits":{"memory":"1Gi"}}`},
		"AsTheSteps": {input: "steps: {imagePullSecrets: [{name: pull}], nodeSelector: {a: b}}", pod: `"imagePullSecrets":[{"name":"pull"}],"nodeSelector":{"a":"b"}`},
		"Text":       {input: "autoscaler: {extraArgs: ['--user-agent=$(CAPI_GROUP)']}", pod: `"--user-agent=$$(CAPI_GROUP)"]`},
		"Priorities": {input: "autoscaler: {extraArgs: ['--expander=priority,least-waste']}", synced: `"resources":["configmaps"],"verbs":["list","watch"]`},
		"TwoWords":   {input: "autoscaler: {extraArgs: ['--v 4']}", refusal: "input.autoscaler.extraArgs[0]"},
		"OwnFlag":    {input: "autoscaler: {extraArgs: ['--node_group_auto_discovery=clusterapi:']}", refusal: "the function decides"},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			w := withPool(t, scaledPool)
			w.Input = world.Parse(t, "apiVersion: talos.fn.crossplane.io/v1beta1\nkind: Input\n"+tc.input)[0]
			if tc.refusal != "" {
				w.Reconcile()
				contains(t, "the refusal", w.Refusal(), tc.refusal)
				return
			}
			contains(t, "the pod", jsonOf(autoscalerPod(w.Ready())), tc.pod)
			contains(t, "its rights", syncedForAutoscaler(w), tc.synced)
		})
	}
}

func TestNoVolumeDriverKeepsANodeFromTheAutoscaler(t *testing.T) {
	for _, example := range []string{"hcloud", "scaleway", "gcp"} {
		t.Run(example, func(t *testing.T) {
			t.Parallel()
			w := world.Example(t, example).EnableCloudController().Edit("addons: {csi: {enabled: true}}")
			w.EditPool("general", "autoscaling: {max: 3}").Ready()
			var installed strings.Builder
			for _, o := range w.Talos.Objects {
				installed.Write(o)
			}
			for _, release := range w.Objects(v1alpha1.ComponentAddon) {
				installed.WriteString(jsonOf(release.Get("spec", "forProvider", "values", "controller", "podAnnotations")))
			}
			same(t, "controllers that may be evicted", 1, strings.Count(installed.String(), `"cluster-autoscaler.kubernetes.io/safe-to-evict":"true"`))
		})
	}
}

func TestAnAutoscalerThatDoesNotRunIsShownAndHoldsNothingBack(t *testing.T) {
	t.Parallel()
	w := world.Example(t, "hcloud").Edit(withController).Edit(scaledPool)
	w.PodsFail = true
	upToDate := func() world.Condition { return w.Condition(v1alpha1.ConditionUpToDate) }
	same(t, "Ready", true, w.Settle().Condition("Ready").Ok)
	contains(t, "the condition at first", upToDate().Message, "Waiting for the pod of Deployment "+id+"autoscaler")

	w.Wait(11 * time.Minute).Settle()
	same(t, "the reason later", "AutoscalerFailed", upToDate().Reason)
	contains(t, "the warnings", warningsOf(w), "no available pod")
	w.Edit(rotate).Settle()
	same(t, "the keys after a rotation", w.Object("pki-1").Name(), w.Status().Secrets.PKI)

	w.PodsFail = false
	same(t, "whether the warning stays", false, strings.Contains(warningsOf(w.Ready()), "no available pod"))
}

func TestAnInstallationWithoutTheAutoscalersKindsGoesOn(t *testing.T) {
	w := withPool(t, fixedPool)
	api := withAPIServer(t, w, v1alpha1.AutoscalingGroup)
	w.Edit(scaledPool).Edit("controlPlane: {count: 3}").Until(func() bool {
		if len(w.Objects(v1alpha1.ComponentScale)) > 0 || w.Object("autoscaler-role").Exists() {
			t.Fatal("Crossplane fails on a kind that is not served, and on a Role with rights that it lacks")
		}
		return false
	})
	wantInfrastructure(t, w, "MissingAutoscalingKinds", "package/install/autoscaler.yaml")
	same(t, "the nodes that have joined", "4/4", w.Status().ReadyNodes)

	// A real Crossplane has gone on missing their schemas.
	api.lacks, api.staleSchemas = "", v1alpha1.AutoscalingAPIVersion
	w.Ready().Reconcile()
	same(t, "the replicas", 1, w.AutoscaledSize("general"))
	same(t, "what a settled cluster asks for", 0, api.asked)
}
