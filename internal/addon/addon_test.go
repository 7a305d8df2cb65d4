package addon

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
)

const (
	ciliumRelease = "release-cilium.kube-system"
	talosRelease  = "release-talos-cloud-controller-manager.kube-system"
	driverRelease = "release-driver.kube-system"
	webRelease    = "release-web.web"

	withCilium     = `addons: {cni: {type: Cilium}}`
	withController = `addons: {cloudController: {enabled: true}}`
	withCSI        = `addons: {csi: {enabled: true}}`
	withWeb        = `addons: {charts: [{name: web, repository: " https://charts.example.org/ ", version: v1.2.3}]}`
)

func input(t *testing.T, edits ...string) Input {
	t.Helper()
	in := Input{Cluster: build(t, edits...), MTU: 1450}
	in.APIServerVersion = in.Cluster.Kubernetes
	if errs := Check(in.Cluster, providers).Errors; len(errs) > 0 {
		t.Fatal(errs)
	}
	if in.Cluster.Spec.Addons.CSI.Enabled {
		in.Clouds = map[string]provider.Addons{"hcloud": {
			Needs: []string{"token"},
			CSI: &provider.Chart{
				Name: "driver", Repository: "https://example.org", Chart: "driver", Version: "1.0.0", Namespace: "kube-system",
				Values: map[string]any{"nodeSelector": map[string]string{"cloud": "here"}, "list": []string{"a"}},
			},
		}}
	}
	return in
}

func compose(t *testing.T, in Input, observed map[string]object.Value) (Result, map[string]provider.Resource) {
	t.Helper()
	out, err := Compose(in, observed)
	if err != nil {
		t.Fatal(err)
	}
	byName := map[string]provider.Resource{}
	for _, r := range out.Resources {
		byName[r.Name] = r
	}
	return out, byName
}

func forProvider(t *testing.T, in Input, name string) object.Value {
	t.Helper()
	_, resources := compose(t, in, nil)
	return value(t, resources[name].Object).Get("spec", "forProvider")
}

func TestNeeds(t *testing.T) {
	type want struct {
		CNI   string
		Needs map[string][]string
	}
	cases := map[string]struct {
		reason string
		args   []string
		want   want
	}{
		"None": {reason: "provider-helm need not be installed.", want: want{Needs: map[string][]string{}}},
		"OwnNetwork": {
			reason: "A user's chart may be the pod network, and so waits for no sync.", args: []string{withWeb, `addons: {cni: {type: None}}`},
			want: want{Needs: map[string][]string{"helm": {"kubeconfig"}, webRelease: {NeedBootstrap, "helm"}}},
		},
		"All": {
			reason: "Cilium comes first, and only a cloud's chart waits for credentials.", args: []string{withCilium, withController, withCSI, withWeb},
			want: want{CNI: ciliumRelease, Needs: map[string][]string{
				"helm":        {"kubeconfig"},
				ciliumRelease: {NeedBootstrap, "helm"},
				talosRelease:  {NeedBootstrap, "helm", ciliumRelease},
				driverRelease: {NeedBootstrap, "helm", "token", NeedSync, ciliumRelease},
				webRelease:    {NeedBootstrap, "helm", ciliumRelease},
			}},
		},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			out, _ := compose(t, input(t, tc.args...), nil)
			got := want{CNI: out.CNI, Needs: map[string][]string{}}
			for _, r := range out.Resources {
				got.Needs[r.Name] = r.Needs
			}
			if diff := cmp.Diff(tc.want, got); diff != "" {
				t.Errorf("%s\nCompose(...): -want, +got:\n%s", tc.reason, diff)
			}
		})
	}
}

func TestOwnChart(t *testing.T) {
	in := input(t, withWeb)
	_, resources := compose(t, in, nil)
	want := parse(t, `
helm:
  apiVersion: helm.m.crossplane.io/v1beta1
  kind: ProviderConfig
  spec: {credentials: {source: Secret, secretRef: {namespace: team, name: demo-kubeconfig, key: kubeconfig}}}
release:
  apiVersion: helm.m.crossplane.io/v1beta1
  kind: Release
  metadata: {annotations: {crossplane.io/external-name: web}}
  spec:
    managementPolicies: [Observe, Create, Update]
    providerConfigRef: {kind: ProviderConfig, name: `+in.Cluster.ID+`-helm}
    rollbackLimit: 5
    forProvider:
      namespace: web
      ssaForceConflicts: true
      chart: {repository: "https://charts.example.org", name: web, version: v1.2.3}`)
	got := value(t, map[string]any{"helm": resources["helm"].Object, "release": resources[webRelease].Object}).Map()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("Compose(...): -want, +got:\n%s", diff)
	}
}

func TestValues(t *testing.T) {
	type args struct {
		edits         []string
		release, path string
	}
	const dualStack = `kubernetes: {podCIDRs: ["fd00:1::/56", 10.244.0.0/16], serviceCIDRs: [10.96.0.0/12, "fd00:2::/112"]}`
	const overrides = `addons: {csi: {values: {nodeSelector: {a: all, b: all}, list: [b], gone: null}, providers: {hcloud: {version: v2.0.0, values: {nodeSelector: {b: one}}}}}}`
	cases := map[string]struct {
		reason string
		args   args
		want   string
	}{
		"MTU":          {reason: "One network has no tunnel below Cilium's.", args: args{[]string{withCilium, withDedicated}, ciliumRelease, "values.MTU"}, want: `1450`},
		"MeshMTU":      {reason: "Cilium's tunnel runs inside KubeSpan's.", args: args{[]string{withCilium, twoClouds}, ciliumRelease, "values.MTU"}, want: `1370`},
		"IPv4":         {reason: "Nodes have no IPv6 pod range.", args: args{[]string{withCilium}, ciliumRelease, "values.ipv6.enabled"}, want: `false`},
		"DualStack":    {reason: "Nodes have both ranges.", args: args{[]string{withCilium, dualStack}, ciliumRelease, "values.ipv6.enabled"}, want: `true`},
		"Operators":    {reason: "One takes over from the other.", args: args{[]string{withCilium}, ciliumRelease, "values.operator.replicas"}, want: `2`},
		"OneOperator":  {reason: "A second may have no node.", args: args{[]string{withCilium, `controlPlane: {count: 1}`}, ciliumRelease, "values.operator.replicas"}, want: `1`},
		"Masquerade":   {reason: "Legacy host routing keeps DNS working.", args: args{[]string{withCilium, `addons: {cni: {values: {bpf: {masquerade: true}}}}`}, ciliumRelease, "values.bpf"}, want: `{masquerade: true, hostLegacyRouting: true}`},
		"Approver":     {reason: "The cloud's controller initialises the nodes.", args: args{[]string{withController, withDedicated}, talosRelease, "values.enabledControllers"}, want: `[node-csr-approval]`},
		"Initialiser":  {reason: "No cloud's controller knows every node.", args: args{[]string{withController, twoNetworks}, talosRelease, "values.enabledControllers"}, want: `[cloud-node, node-csr-approval]`},
		"NotForTalos":  {reason: "The top level is the cloud's.", args: args{[]string{withController, `addons: {cloudController: {version: 9.9.9}}`}, talosRelease, "chart.version"}, want: talosControllerVersion},
		"ForTalos":     {reason: "It has a key of its own.", args: args{[]string{withController, `addons: {cloudController: {providers: {talos: {version: 0.6.0}}}}`}, talosRelease, "chart.version"}, want: `0.6.0`},
		"Merged":       {reason: "Objects merge, lists are replaced, and null is left for Helm.", args: args{[]string{withCSI, overrides}, driverRelease, "values"}, want: `{nodeSelector: {cloud: here, a: all, b: one}, list: [b], gone: null}`},
		"VersionWithV": {reason: "provider-helm compares it with the chart's, which has none.", args: args{[]string{withCSI, overrides}, driverRelease, "chart.version"}, want: `2.0.0`},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			got := forProvider(t, input(t, tc.args.edits...), tc.args.release).Get(strings.Split(tc.args.path, ".")...).Any()
			if diff := cmp.Diff(parse(t, "v: "+tc.want)["v"], got); diff != "" {
				t.Errorf("%s\n%s: -want, +got:\n%s", tc.reason, tc.args.path, diff)
			}
		})
	}
}

func TestCiliumFollowsTheAPIServers(t *testing.T) {
	in := input(t, withCilium, `kubernetes: {version: v1.36.3}`)
	var got []string
	for minor := 30; minor <= 37; minor++ {
		in.APIServerVersion = cluster.Version{Major: 1, Minor: minor}
		v, _ := cluster.ParseVersion(forProvider(t, in, ciliumRelease).Text("chart", "version"))
		got = append(got, v.Series())
	}
	if diff := cmp.Diff([]string{"v1.18", "v1.18", "v1.19", "v1.19", "v1.19", "v1.19", "v1.20", "v1.20"}, got); diff != "" {
		t.Errorf("Cilium from Kubernetes 1.30 on: -want, +got:\n%s", diff)
	}
}

func TestReadiness(t *testing.T) {
	type want struct {
		Ready   bool
		Problem string
	}
	const ready = `conditions: [{type: Ready, status: "True"}]`
	cases := map[string]struct {
		reason, args string
		want         want
	}{
		"Created":  {reason: "It is not installed yet.", args: `{}`},
		"Deployed": {reason: "It is installed.", args: `status: {` + ready + `, atProvider: {state: deployed}}`, want: want{Ready: true}},
		"Failed":   {reason: "Its conditions do not say why.", args: `status: {` + ready + `, atProvider: {state: failed, releaseDescription: a hook failed}}`, want: want{Problem: "a hook failed"}},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			_, resources := compose(t, input(t, withWeb), map[string]object.Value{webRelease: value(t, parse(t, tc.args))})
			if diff := cmp.Diff(tc.want, want{resources[webRelease].Ready, resources[webRelease].Problem}); diff != "" {
				t.Errorf("%s\nCompose(...): -want, +got:\n%s", tc.reason, diff)
			}
		})
	}
}

func TestObjectsAreInOrder(t *testing.T) {
	named := func(name string) runtime.Object { return &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: name}} }
	in := input(t)
	in.Clouds = map[string]provider.Addons{
		"scaleway": {Needs: []string{"s"}, Objects: []runtime.Object{named("a")}},
		"gcp":      {Needs: []string{"g"}, Objects: []runtime.Object{named("c"), named("b")}},
	}
	out, _ := compose(t, in, nil)
	if diff := cmp.Diff(`[{"metadata":{"name":"c"}} {"metadata":{"name":"b"}} {"metadata":{"name":"a"}}] [g s] 0`, fmt.Sprintf("%s %s %d", out.Objects, out.Needs, len(out.Resources))); diff != "" {
		t.Errorf("objects, needs and resources: -want, +got:\n%s", diff)
	}
}

func TestTheNameOfACloudsRelease(t *testing.T) {
	const own = `addons: {charts: [{name: driver, namespace: kube-system, repository: "https://example.org", version: 3.0.0}]}`
	if _, err := Compose(input(t, own, withCSI), nil); err == nil || !strings.Contains(err.Error(), "spec.addons.charts[0].name") {
		t.Errorf("Compose(...) beside the built-in release: want the field refused, got %v", err)
	}
	if got := forProvider(t, input(t, own), driverRelease).Text("chart", "version"); got != "3.0.0" {
		t.Errorf("Compose(...) in place of the built-in release: want its resource at version 3.0.0, got %q", got)
	}
}

func TestTalosInitializesNodesForACloudThatCannot(t *testing.T) {
	in := input(t, withController)
	in.Clouds = map[string]provider.Addons{"scaleway": {TalosInitializesNodes: true}}
	got := forProvider(t, in, talosRelease).Get("values", "enabledControllers").Any()
	if diff := cmp.Diff([]any{"cloud-node", "node-csr-approval"}, got); diff != "" {
		t.Errorf("the Talos controller's controllers: -want, +got:\n%s", diff)
	}
}
