package network_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/dynamic"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
	"github.com/functiontaloscluster/function-talos-cluster/test/kube"
	"github.com/functiontaloscluster/function-talos-cluster/test/schema"
	"github.com/functiontaloscluster/function-talos-cluster/test/world"
)

const allAddons = `addons:
  cni: {type: Cilium}
  cloudController: {enabled: true}
  csi: {enabled: true}
  charts: [{name: web, repository: "oci://example.org/charts", version: 1.0.0}]`

func everywhereWithAddons(t *testing.T) *world.World {
	t.Helper()
	return at(t, "hcloud").Edit(allAddons).Edit(
		list("sites", site("home", "hcloud"), robotSite, site("par", "scaleway"), site("ew", "gcp")) +
			list("pools", pool("par", "scaleway"), pool("ew", "gcp"), `{name: metal, site: metal, robot: {firewall: true}, servers: [{number: 1234567}]}`))
}

func values(w *world.World, release string) object.Value {
	return w.Object("release-"+release+".kube-system").Get("spec", "forProvider", "values")
}

func TestAddonsOverFourProviders(t *testing.T) {
	t.Parallel()
	w := everywhereWithAddons(t)
	got := map[string]string{}
	for _, h := range up(t, w).hosts {
		m := h.config.Machine()
		installer := strings.Split(m.Install().Image(), "/")[1]
		got[m.NodeLabels()[provider.LabelProvider]] = fmt.Sprint(installer, " ", m.Kubelet().ExtraArgs()["provider-id"], " ", h.config.Cluster().ExternalCloudProvider().Enabled())
	}
	hetzner := values(w, "hcloud-cloud-controller-manager")
	got["initialiser"] = values(w, "talos-cloud-controller-manager").First("enabledControllers").Text()
	got["Hetzner's controllers"], got["routes"] = hetzner.Text("args", "controllers"), hetzner.Text("env", "HCLOUD_NETWORK_ROUTES_ENABLED", "value")
	got["Cilium"] = values(w, "cilium").Text("routingMode")
	for _, driver := range []string{"hcloud-csi", "scaleway-csi"} {
		got[driver] = values(w, driver).Text("node", "nodeSelector", provider.LabelProvider) + " " + values(w, driver).Text("controller", "nodeSelector", provider.LabelProvider)
	}
	for _, data := range w.Talos.Objects {
		if o := world.Parse(t, string(data))[0]; o.Text("apiVersion") == "apps/v1" {
			got["without a chart"] += o.Text("kind") + " at " + o.Text("spec", "template", "spec", "nodeSelector", provider.LabelProvider) + "; "
		}
	}
	// Talos's platform gives the provider id of a cloud server.
	want := map[string]string{
		"hcloud": "hcloud-installer [] true", "robot": "metal-installer [hrobot://1234567] true", "scaleway": "scaleway-installer [] true", "gcp": "gcp-installer [] true",
		"initialiser": "cloud-node", "Hetzner's controllers": "service-lb-controller", "routes": "false", "Cilium": "tunnel",
		"hcloud-csi": "hcloud hcloud", "scaleway-csi": "scaleway scaleway", "without a chart": "Deployment at gcp; DaemonSet at gcp; ",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("-want, +got:\n%s", diff)
	}
	crds := schema.Load(t)
	for name, v := range w.Objects(v1alpha1.ComponentAddon) {
		if err := crds.Validate(w.Response.GetDesired().GetResources()[name].GetResource().AsMap()); err != nil {
			t.Errorf("%s %s: %v", v.Text("kind"), name, err)
		}
	}
}

func TestRealAPIServerAcceptsWhatSyncApplies(t *testing.T) {
	t.Parallel()
	client, err := dynamic.NewForConfig(kube.Start(t).Config)
	if err != nil {
		t.Fatal(err)
	}
	worlds := map[string]*world.World{"four providers": everywhereWithAddons(t), "Scaleway": at(t, "scaleway").Edit(allAddons)}
	for _, name := range world.Examples(t) {
		if w := world.Example(t, name); slices.Contains(w.XR.Keys("spec"), "addons") {
			worlds[name] = w
		}
	}
	for name, w := range worlds {
		if len(w.Ready().Talos.Objects) == 0 {
			t.Errorf("%s: sync applies nothing", name)
		}
		for _, data := range w.Talos.Objects {
			u := &unstructured.Unstructured{}
			if err := u.UnmarshalJSON(data); err != nil {
				t.Fatal(err)
			}
			resource, _ := meta.UnsafeGuessKindToResource(u.GroupVersionKind())
			// A dry run keeps one cluster's immutable fields from meeting another's.
			options := metav1.ApplyOptions{FieldManager: "test", DryRun: []string{metav1.DryRunAll}}
			if _, err := client.Resource(resource).Namespace(u.GetNamespace()).Apply(t.Context(), u.GetName(), u, options); err != nil {
				t.Errorf("%s: cannot apply %s %s: %v", name, u.GetKind(), u.GetName(), err)
			}
		}
	}
}
