package addon

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestCheck(t *testing.T) {
	chart := func(fields string) string {
		return `addons: {charts: [{name: web, repository: "https://charts.example.org", version: 1.0.0}, {` + fields + `}]}`
	}
	from := func(repository string) []string {
		return []string{chart(`name: b, version: 1.0.0, repository: "` + repository + `"`)}
	}
	const source = `repository: "oci://example.org/charts", `
	repository := []string{"charts[1].repository"}
	half := `{text: ` + strings.Repeat("x", maxValuesBytes/2) + `}`
	cases := map[string]struct {
		reason string
		args   []string
		want   []string
	}{
		"None": {reason: "No addon is needed."},
		"All": {reason: "Each may have a version and values.", args: []string{withDedicated, `addons:
  cni: {type: cilium, version: " v1.19.6", values: {routingMode: tunnel}}
  cloudController: {enabled: true, version: 1.35.0, providers: {talos: {version: 0.5.4}, hcloud: {values: {a: 1}}}}
  csi: {enabled: true, values: {}}
  charts: [{name: a, repository: "oci://example.org:5000/charts/", chart: My_chart, namespace: b, version: v1.0.0-rc.1+x}]`}},
		"Flannel":           {reason: "It has no chart.", args: []string{`addons: {cni: {version: 1.0.0, values: {a: 1}}}`}, want: []string{"cni.version", "cni.values"}},
		"NoCNI":             {reason: "Nothing would read them.", args: []string{`addons: {cni: {type: None, values: {a: 1}}}`}, want: []string{"cni.values"}},
		"MisspeltCNI":       {reason: "The type is the one error.", args: []string{`addons: {cni: {type: Cillium, values: {a: 1}}}`}},
		"NativeRouting":     {reason: "No network has routes to pods.", args: []string{`addons: {cni: {type: Cilium, values: {routingMode: native}}}`}, want: []string{"cni.values.routingMode"}},
		"ValuesAsText":      {reason: "Other tools take a string.", args: []string{`addons: {cni: {type: Cilium, values: "a: 1"}}`}, want: []string{"cni.values"}},
		"VersionRange":      {reason: "It would never be up to date.", args: []string{`addons: {cni: {type: Cilium, version: 1.19.x}}`}, want: []string{"cni.version"}},
		"Disabled":          {reason: "Nothing would read them.", args: []string{`addons: {csi: {version: 1.0.0, providers: {hcloud: {version: 1.0.0}}}}`}, want: []string{"csi.version", "csi.providers[hcloud]"}},
		"SeveralClouds":     {reason: "One version fits only one.", args: []string{twoClouds, `addons: {csi: {enabled: true, version: 1.0.0, providers: {gcp: {version: 1.0.0}}}}`}, want: []string{"csi.version"}},
		"OneCloudTwice":     {reason: "There is still one driver.", args: []string{twoNetworks, `addons: {csi: {enabled: true, version: 1.0.0}}`}},
		"TwoVersions":       {reason: "One would be ignored.", args: []string{`addons: {csi: {enabled: true, version: 1.0.0, providers: {hcloud: {version: 2.0.0}}}}`}, want: []string{"csi.version"}},
		"ControllerOfGuest": {reason: "Only the control planes' cloud runs one.", args: []string{twoClouds, `addons: {cloudController: {enabled: true, providers: {gcp: {version: 1.0.0}}}}`}, want: []string{"cloudController.providers[gcp]"}},
		"ProviderKeys": {
			reason: "Unknown, absent or without a driver.", args: []string{withDedicated, `addons: {csi: {enabled: true, providers: {aws: {}, gcp: {}, robot: {}, talos: {}}}}`},
			want: []string{"csi.providers[aws]", "csi.providers[gcp]", "csi.providers[robot]", "csi.providers[talos]"},
		},
		"NoSites":      {reason: "Other errors are borne.", args: []string{`sites: []`, `addons: {cloudController: {enabled: true, providers: {gcp: {}}}}`}, want: []string{"cloudController.providers[gcp]"}},
		"EmptyChart":   {reason: "Every error at once.", args: []string{chart(``)}, want: []string{"charts[1].name", "charts[1].repository", "charts[1].version"}},
		"SameName":     {reason: "Even in another namespace.", args: []string{chart(source + `name: web, namespace: other, version: 2.0.0`)}, want: []string{"charts[1].name"}},
		"LongName":     {reason: "Helm has a limit.", args: []string{chart(source + `version: 1.0.0, name: ` + strings.Repeat("a", 54))}, want: []string{"charts[1].name"}},
		"BuiltInName":  {reason: "Two would fight over one release.", args: []string{chart(`repository: "https://helm.cilium.io", name: cilium, version: 1.0.0`), `addons: {cni: {type: Cilium}}`}, want: []string{"charts[1].name"}},
		"OwnCilium":    {reason: "The name is free without the addon.", args: []string{chart(`repository: "https://helm.cilium.io", name: cilium, version: 1.0.0`), `addons: {cni: {type: None}}`}},
		"Syntax":       {reason: "As typed for the helm command.", args: []string{chart(source + `name: b, chart: repo/b, namespace: B, version: latest`)}, want: []string{"charts[1].chart", "charts[1].namespace", "charts[1].version"}},
		"PlainHTTP":    {reason: "A chart runs as the cluster's admin.", args: from("http://example.org"), want: repository},
		"NoScheme":     {reason: "It could be either kind.", args: from("example.org/charts"), want: repository},
		"UpperScheme":  {reason: "Helm would not see that it is OCI.", args: from("OCI://example.org"), want: repository},
		"NoHost":       {reason: "It names nothing.", args: from("https:///charts"), want: repository},
		"Password":     {reason: "It would be in the Release.", args: from("https://user:hunter2@example.org"), want: repository},
		"Archive":      {reason: "It is no repository.", args: from("https://example.org/b-1.0.0.tgz"), want: repository},
		"ManyCharts":   {reason: "One error stands for all.", args: []string{`addons: {charts: [` + strings.Repeat("{},", maxCharts+1) + `]}`}, want: []string{"charts"}},
		"LargeValues":  {reason: "They count together.", args: []string{`addons: {cni: {type: Cilium, values: ` + half + `}, csi: {enabled: true, values: ` + half + `}}`}, want: []string{"spec.addons"}},
		"ValuesFitted": {reason: "Half of the limit passes.", args: []string{`addons: {cni: {type: Cilium, values: ` + half + `}}`}},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			var got []string
			for _, err := range Check(build(t, tc.args...), providers).Errors {
				got = append(got, strings.TrimPrefix(err.Field, "spec.addons."))
				if strings.Contains(err.Error(), "hunter2") {
					t.Errorf("the error repeats a password: %v", err)
				}
			}
			if diff := cmp.Diff(tc.want, got); diff != "" {
				t.Errorf("%s\nCheck(...): -want, +got:\n%s", tc.reason, diff)
			}
		})
	}
}

func TestCiliumWarnings(t *testing.T) {
	cases := map[string]struct{ reason, args, want string }{
		"Masquerade":     {reason: "Legacy host routing stays on beside it.", args: `{bpf: {masquerade: true}}`},
		"BPFHostRouting": {reason: "It bypasses the host's DNS.", args: `{bpf: {masquerade: true, hostLegacyRouting: false}}`, want: "forwardKubeDNSToHost"},
		"NoProxy":        {reason: "kube-proxy is off, and the chart takes a string too.", args: `{kubeProxyReplacement: "false"}`, want: "cluster.proxy.disabled"},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			c := build(t, `addons: {cni: {type: Cilium, values: `+tc.args+`}}`)
			found := Check(c, providers)
			errs := found.Errors
			if got := strings.Join(found.Warnings, "\n"); len(errs) > 0 || (got == "") != (tc.want == "") || !strings.Contains(got, tc.want) {
				t.Errorf("%s\nCheck(...): want a warning with %q, got %q and errors %v", tc.reason, tc.want, got, errs)
			}
		})
	}
}
