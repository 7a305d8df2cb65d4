package gcp_test

import (
	"context"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/rest"

	"github.com/functiontaloscluster/function-talos-cluster/internal/addon/workload"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider/gcp"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
	"github.com/functiontaloscluster/function-talos-cluster/test/kube"
)

// addons asks the provider's first site, as the function does.
func addons(t *testing.T, edits ...edit) provider.Addons {
	t.Helper()
	in := input(t, edits...)
	if first := in.Cluster.Sites[0]; first.Provider == "gcp" {
		in.Site = first
	}
	return gcp.Provider{}.Facts(in).Addons()
}

func pod(t *testing.T, a provider.Addons, name string) object.Value {
	t.Helper()
	for _, o := range a.Objects {
		if v := encodedObject(t, o); v.Name() == name && v.Text("apiVersion") == "apps/v1" {
			return v.Get("spec", "template", "spec")
		}
	}
	return object.Value{}
}

func TestAddons(t *testing.T) {
	type want struct {
		Controllers, CSIOn string
		Grants             []string
	}
	const controlPlane = "node-role.kubernetes.io/control-plane"
	all := []string{"ew1.controlplane.load-balancers", "ew1.controlplane.firewalls", "ew1.controlplane.disks", "ew1.controlplane.attach"}
	cases := map[string]struct {
		reason string
		args   []edit
		want   want
	}{
		"None": {reason: "Nothing is granted."},
		"Controller": {
			reason: "On one network it initialises the nodes.", args: []edit{{spec: `addons: {cloudController: {enabled: true}}`}},
			want: want{Controllers: "cloud-node-controller,cloud-node-lifecycle-controller,service-lb-controller", Grants: all[:2]},
		},
		"Mesh": {
			reason: "It leaves nodes alone, and runs at the control planes' site though that is not the first.", args: []edit{twoRegions, {spec: bothAddons}},
			want: want{Controllers: "service-lb-controller", CSIOn: controlPlane, Grants: all},
		},
		"WorkersOnly": {
			reason: "The driver stays on Google's nodes.", args: []edit{atHetzner, {spec: bothAddons}},
			want: want{CSIOn: provider.LabelProvider + " talos.fn.crossplane.io/site", Grants: []string{"ew1.worker.disks", "ew1.worker.attach"}},
		},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			a, plan := addons(t, tc.args...), input(t, tc.args...).Plan
			c := plan.Cluster
			got := want{CSIOn: strings.Join(slices.Sorted(slices.Values(pod(t, a, "gcp-csi-controller").Keys("nodeSelector"))), " ")}
			for _, arg := range pod(t, a, "gcp-cloud-controller-manager").First("containers").List("args") {
				if list, ok := strings.CutPrefix(arg.Text(), "--controllers="); ok {
					got.Controllers = list
				}
			}
			for _, s := range c.Sites {
				if s.Provider != "gcp" {
					continue
				}
				for _, r := range composed(provider.Input{Cluster: c, Plan: plan, Site: s}, "grant-") {
					got.Grants = append(got.Grants, strings.TrimPrefix(r.Name, "grant-"))
					if !slices.Contains(a.Needs, r.Name) {
						t.Errorf("the addons do not wait for %s", r.Name)
					}
				}
			}
			if diff := cmp.Diff(tc.want, got); diff != "" {
				t.Errorf("%s\n-want, +got:\n%s", tc.reason, diff)
			}
		})
	}
}

func TestControllerVersion(t *testing.T) {
	cases := map[string]struct{ reason, args, want string }{
		"Pinned":   {reason: "It follows the minor.", args: `kubernetes: {version: v1.35.2}`, want: "v35.0.0"},
		"Old":      {reason: "An older one would wait for routes.", args: `kubernetes: {version: v1.31.2}`, want: "v32.2.5"},
		"Given":    {reason: "The v is optional.", args: `addons: {cloudController: {version: 34.1.0}}`, want: "v34.1.0"},
		"Provider": {reason: "The provider's own wins.", args: `addons: {cloudController: {version: v1.0.0, providers: {gcp: {version: v34.0.0}}}}`, want: "v34.0.0"},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			image := pod(t, addons(t, edit{spec: bothAddons}, edit{spec: tc.args}), "gcp-cloud-controller-manager").First("containers").Text("image")
			if !strings.HasSuffix(image, ":"+tc.want) {
				t.Errorf("%s\nThe image is %s, not %s", tc.reason, image, tc.want)
			}
		})
	}
}

func TestTheControllerRunsOnArm(t *testing.T) {
	arm := edit{spec: bothAddons, site: `images: [{family: talos}, {family: talos-arm64, architecture: arm64}]`, controlPlane: `machineType: t2a-standard-2`}
	for kubernetes, want := range map[string]string{"v1.32.5": "v34.2.0", "v1.33.5": "v34.2.0", "v1.35.2": "v35.0.0"} {
		a := addons(t, arm, edit{spec: `kubernetes: {version: ` + kubernetes + `}`})
		if image := pod(t, a, "gcp-cloud-controller-manager").First("containers").Text("image"); !strings.HasSuffix(image, ":"+want) {
			t.Errorf("with Kubernetes %s the image is %s, not %s", kubernetes, image, want)
		}
	}
	for version, refused := range map[string]bool{"33.1.1": true, "v34.1.0": true, "v34.2.0": false} {
		_, found := model(t, record.Cluster{}, arm, edit{spec: `addons: {cloudController: {version: ` + version + `}}`})
		errs := found.Errors
		if got := len(errs) == 1 && errs[0].Field == "spec.addons.cloudController.version"; got != refused {
			t.Errorf("version %s gives the errors %v", version, errs)
		}
	}
}

// warnings fails a test on what the API server would only warn of.
type warnings struct{ t *testing.T }

func (w warnings) HandleWarningHeaderWithContext(_ context.Context, _ int, _, text string) {
	w.t.Errorf("the API server warns: %s", text)
}

// The objects of each layout are applied over those of the last, as after an edit.
func TestAPIServerAcceptsTheAddons(t *testing.T) {
	config := rest.CopyConfig(kube.Start(t, "--allow-privileged").Config)
	config.WarningHandlerWithContext = warnings{t}
	client, err := dynamic.NewForConfig(config)
	if err != nil {
		t.Fatal(err)
	}
	tainted := edit{pool: `taints: [{key: example.org/batch, effect: NoSchedule}]`}
	for _, edits := range [][]edit{nil, {twoRegions}, {atHetzner, tainted}} {
		objects := addons(t, append(edits, edit{spec: bothAddons})...).Objects
		if len(objects) == 0 {
			t.Fatal("there are no objects")
		}
		for _, o := range objects {
			u := &unstructured.Unstructured{Object: encodedObject(t, o).Map()}
			resource, _ := meta.UnsafeGuessKindToResource(u.GroupVersionKind())
			if _, err := client.Resource(resource).Namespace(u.GetNamespace()).Apply(t.Context(), u.GetName(), u, metav1.ApplyOptions{FieldManager: "test"}); err != nil {
				t.Errorf("cannot apply %s %s: %v", u.GetKind(), u.GetName(), err)
			}
		}
	}
}

// encodedObject is an addon's object as the sync step gets it.
func encodedObject(t *testing.T, o runtime.Object) object.Value {
	t.Helper()
	data, err := workload.Encode(o)
	if err != nil {
		t.Fatal(err)
	}
	return value(t, parse(t, string(data)))
}
