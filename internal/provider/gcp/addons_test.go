package gcp_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider/gcp"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider/providertest"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
)

// addons asks the provider's first site, as the function does.
func addons(t *testing.T, edits ...edit) provider.Addons {
	t.Helper()
	in := fixture.Input(t, edits...)
	if first := in.Cluster.Sites[0]; first.Provider == "gcp" {
		in.Site = first
	}
	return gcp.Provider{}.Facts(in).Addons()
}

func pod(t *testing.T, a provider.Addons, name string) object.Value {
	t.Helper()
	for _, o := range a.Objects {
		if v := providertest.AddonObject(t, o); v.Name() == name && v.Text("apiVersion") == "apps/v1" {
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
			reason: "On one network it initialises the nodes.", args: []edit{{Spec: `addons: {cloudController: {enabled: true}}`}},
			want: want{Controllers: "cloud-node-controller,cloud-node-lifecycle-controller,service-lb-controller", Grants: all[:2]},
		},
		"KubeSpan": {
			reason: "It leaves nodes alone, and runs at the control planes' site though that is not the first.", args: []edit{providertest.GCPInTwoRegions, {Spec: providertest.BothAddons}},
			want: want{Controllers: "service-lb-controller", CSIOn: controlPlane, Grants: all},
		},
		"WorkersOnly": {
			reason: "The driver stays on Google's nodes.", args: []edit{atHetzner, {Spec: providertest.BothAddons}},
			want: want{CSIOn: provider.LabelProvider + " talos.fn.crossplane.io/site", Grants: []string{"ew1.worker.disks", "ew1.worker.attach"}},
		},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			a, plan := addons(t, tc.args...), fixture.Input(t, tc.args...).Plan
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
				for _, r := range fixture.Composed(provider.Input{Cluster: c, Plan: plan, Site: s}, "grant-") {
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
			image := pod(t, addons(t, edit{Spec: providertest.BothAddons}, edit{Spec: tc.args}), "gcp-cloud-controller-manager").First("containers").Text("image")
			if !strings.HasSuffix(image, ":"+tc.want) {
				t.Errorf("%s\nThe image is %s, not %s", tc.reason, image, tc.want)
			}
		})
	}
}

func TestTheControllerRunsOnArm(t *testing.T) {
	arm := edit{Spec: providertest.BothAddons, Site: `images: [{family: talos}, {family: talos-arm64, architecture: arm64}]`, ControlPlane: `machineType: t2a-standard-2`}
	for kubernetes, want := range map[string]string{"v1.32.5": "v34.2.0", "v1.33.5": "v34.2.0", "v1.35.2": "v35.0.0"} {
		a := addons(t, arm, edit{Spec: `kubernetes: {version: ` + kubernetes + `}`})
		if image := pod(t, a, "gcp-cloud-controller-manager").First("containers").Text("image"); !strings.HasSuffix(image, ":"+want) {
			t.Errorf("with Kubernetes %s the image is %s, not %s", kubernetes, image, want)
		}
	}
	for version, refused := range map[string]bool{"33.1.1": true, "v34.1.0": true, "v34.2.0": false} {
		_, found := fixture.Plan(t, record.Cluster{}, arm, edit{Spec: `addons: {cloudController: {version: ` + version + `}}`})
		errs := found.Errors
		if got := len(errs) == 1 && errs[0].Field == "spec.addons.cloudController.version"; got != refused {
			t.Errorf("version %s gives the errors %v", version, errs)
		}
	}
}

func TestTheControlPlanesCloudHasTheDefaultStorageClass(t *testing.T) {
	cases := map[string]struct {
		args edit
		want []string
	}{
		"OneSite":               {want: []string{"gcp-pd-balanced"}},
		"ControlPlanesAtGoogle": {args: providertest.GCPBesideHetzner, want: []string{"gcp-pd-balanced"}},
		"WorkersAtGoogle":       {args: atHetzner},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			var got []string
			for _, o := range addons(t, tc.args, edit{Spec: providertest.BothAddons}).Objects {
				if v := providertest.AddonObject(t, o); v.Annotation("storageclass.kubernetes.io/is-default-class") == "true" {
					got = append(got, v.Name())
				}
			}
			if diff := cmp.Diff(tc.want, got); diff != "" {
				t.Errorf("-want, +got:\n%s", diff)
			}
		})
	}
}
