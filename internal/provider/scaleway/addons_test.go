package scaleway_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider/providertest"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider/scaleway"
)

func addons(in provider.Input) provider.Addons { return scaleway.Provider{}.Facts(in).Addons() }

func objectOf(t *testing.T, a provider.Addons, kind string) object.Value {
	t.Helper()
	for _, o := range a.Objects {
		if o.GetObjectKind().GroupVersionKind().Kind == kind {
			return providertest.AddonObject(t, o)
		}
	}
	return object.Value{}
}

func TestAddons(t *testing.T) {
	const (
		all      = "cloud-node-lifecycle-controller,service-lb-controller"
		kubeSpan = `sites: [{name: par, provider: scaleway, credentialsRef: {name: scaleway}, images: [{name: talos}]}, {name: eu, provider: hcloud}]
controlPlane: {site: par}
pools: []
`
	)
	type want struct {
		Tag, Controllers     string
		Secret, DefaultClass bool
		CSIOn                string
	}
	cases := map[string]struct {
		reason string
		args   string
		want   want
	}{
		"None":          {reason: "No key leaves the management cluster unasked."},
		"OneNetwork":    {reason: "The cloud's controller deletes Nodes and serves Services, in the release for this Kubernetes.", args: providertest.BothAddons, want: want{"v0.34.3", all, true, true, "scaleway"}},
		"Newest":        {reason: "The release follows Kubernetes.", args: "kubernetes: {version: 1.36.3}\naddons: {cloudController: {enabled: true}}", want: want{Tag: "v0.36.2", Controllers: all, Secret: true}},
		"Version":       {reason: "The spec's version is the tag, which has a v.", args: `addons: {cloudController: {enabled: true, version: 0.34.1}}`, want: want{Tag: "v0.34.1", Controllers: all, Secret: true}},
		"KubeSpan":      {reason: "With KubeSpan it neither initialises nor deletes a Node.", args: kubeSpan + providertest.BothAddons, want: want{"v0.34.3", "service-lb-controller", true, true, "scaleway"}},
		"BesideHetzner": {reason: "Services and the default class are the control planes' cloud's.", args: besideHetzner + providertest.BothAddons, want: want{Secret: true, CSIOn: "scaleway"}},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			a := addons(fixture.Input(t, change{Spec: tc.args}))
			got := want{Secret: objectOf(t, a, "Secret").Exists()}
			container := objectOf(t, a, "Deployment").First("spec", "template", "spec", "containers")
			_, got.Tag, _ = strings.Cut(container.Text("image"), ":")
			for _, arg := range container.List("args") {
				if list, ok := strings.CutPrefix(arg.Text(), "--controllers="); ok {
					got.Controllers = list
				}
			}
			if a.CSI != nil {
				values := providertest.Value(t, a.CSI.Values)
				got.CSIOn, got.DefaultClass = values.Text("node", "nodeSelector", provider.LabelProvider), values.First("storageClasses").Bool("default")
			}
			if diff := cmp.Diff(tc.want, got); diff != "" {
				t.Errorf("%s\n-want, +got:\n%s", tc.reason, diff)
			}
		})
	}
}

func TestTheAddonsTolerateTheTaintsOfTheirNodes(t *testing.T) {
	const planes, workers = "example.org/planes", "example.org/workers"
	for _, effect := range []string{"NoSchedule", "NoExecute"} {
		a := addons(fixture.Input(t, change{
			Spec:         providertest.BothAddons,
			ControlPlane: `taints: [{key: ` + planes + `, effect: ` + effect + `}]`,
			Pool:         `taints: [{key: ` + workers + `, value: x, effect: ` + effect + `}]`,
		}))
		csi := providertest.Value(t, a.CSI.Values)
		for name, tc := range map[string]struct {
			pod  object.Value
			keys []string
		}{
			"the cloud controller":    {objectOf(t, a, "Deployment").Get("spec", "template", "spec"), []string{planes}},
			"the driver's controller": {csi.Get("controller"), []string{planes, workers}},
			"the driver's node part":  {csi.Get("node"), []string{planes, workers}},
		} {
			for _, key := range tc.keys {
				if !slices.ContainsFunc(tc.pod.List("tolerations"), func(v object.Value) bool {
					return v.Text("operator") == "Exists" && slices.Contains([]string{"", key}, v.Text("key")) && slices.Contains([]string{"", effect}, v.Text("effect"))
				}) {
					t.Errorf("%s does not tolerate %s:%s", name, key, effect)
				}
			}
		}
	}
}

func TestARotatedKeyReachesThePods(t *testing.T) {
	in := fixture.Input(t, change{Spec: providertest.BothAddons})
	in.Observed["network-par"] = providertest.Available(t, `{id: fr-par/`+uuid+`}`)
	before := addons(in)
	if strings.Contains(fmt.Sprint(before.CSI.Values, before.Objects[1:]), in.Credentials["par"]["secret_key"]) {
		t.Error("the key is outside the Secret")
	}
	in.Credentials["par"]["secret_key"] = "rotated"
	after := addons(in)

	secret := objectOf(t, after, "Secret")
	if key, network := string(secret.Data("SCW_SECRET_KEY")), string(secret.Data("PN_ID")); key != "rotated" || network != uuid {
		t.Errorf("the Secret has the key %q and the network %q", key, network)
	}
	if cmp.Equal(objectOf(t, before, "Deployment").Map("spec", "template"), objectOf(t, after, "Deployment").Map("spec", "template")) {
		t.Error("the controller does not restart")
	}
	if cmp.Equal(before.CSI.Values["controller"], after.CSI.Values["controller"]) {
		t.Error("the driver does not restart")
	}
}
