package spec

import "testing"

func TestLocks(t *testing.T) {
	const (
		direct    = "the platform's policy locks this field"
		talosPort = `firewallRules: [{name: a, ports: [49000-51000]}]`
	)
	because := func(lock, effect string) string { return "the platform's policy locks " + lock + ", and " + effect }
	type args struct{ locked, input, spec string }
	cases := map[string]struct {
		reason string
		args   args
		want   refusals
	}{
		"EachItem": {
			reason: "A path crosses lists, and may start with spec. The platform's own value is not refused.",
			args:   args{"spec.pools.disk", "poolDefaults: {disk: {type: a}}", "pools: [{name: a}, {name: b, disk: {sizeGB: 1}}]"}, want: refusals{"spec.pools[1].disk": direct},
		},
		"OneLabel": {
			reason: "A label's key keeps its dots, and other labels stay open.",
			args:   args{locked: "pools.nodeLabels.example.org/a", spec: "pools: [{nodeLabels: {example.org/a: x, b: x}}]"}, want: refusals{"spec.pools[0].nodeLabels.example.org/a": direct},
		},
		"NoSuchField": {
			reason: "A lock that matches nothing would protect nothing. Text and Helm values have no fields.",
			args:   args{locked: `pool, talos.version.major, addons.cni.values.ipam, "", addons.csi.providers.gcp.values`},
			want: refusals{
				"input.policy.locked[0]": "the spec has no such field", "input.policy.locked[1]": "the spec has no such field",
				"input.policy.locked[2]": "the spec has no such field", "input.policy.locked[3]": "the spec has no such field",
			},
		},
		"Bypass": {
			reason: "A field that overrides the locked one is locked too.",
			args:   args{locked: "talos", spec: "pools: [{schematic: a}]"}, want: refusals{"spec.pools[0].schematic": because("talos", "this overrides it")},
		},
		"NarrowBypass": {reason: "A lock on all of sites leaves the cluster's rules open.", args: args{locked: "sites", spec: talosPort}},
		"AnyCloud": {
			reason: "An addon's version covers that of each cloud, but not of the Talos controller.",
			args:   args{locked: "addons.cloudController.version", spec: "addons: {cloudController: {providers: {gcp: {version: a}, talos: {version: a}}}}"},
			want:   refusals{"spec.addons.cloudController.providers.gcp.version": because("addons.cloudController.version", "this overrides it")},
		},
		"ConditionalBypass": {
			reason: "Only rules that open the locked port are refused.",
			args:   args{locked: "talos.allowedCIDRs", spec: "pools: [{firewallRules: [{ports: [443]}, {ports: [50000], protocol: udp}]}, {" + talosPort + "}]"},
			want:   refusals{"spec.pools[1].firewallRules": because("talos.allowedCIDRs", "this opens port 50000")},
		},
		"TwoLocks": {
			reason: "The lock that refuses every value is named, because another port would not help.",
			args:   args{locked: "talos.allowedCIDRs, firewallRules", spec: "pools: [{" + talosPort + "}]"},
			want:   refusals{"spec.pools[0].firewallRules": because("firewallRules", "this applies to the same nodes")},
		},
		"RenamedItem": {
			reason: "A cluster cannot escape a lock by replacing the platform's item.",
			args:   args{"sites.provider", "defaults: {sites: [{name: a, provider: gcp}]}", "sites: [{name: b}]"},
			want:   refusals{"spec.sites": because("sites.provider", "this list leaves out a"), "spec.sites[0]": because("sites.provider", "sets it only for its own entries")},
		},
		"RenamedPool": {
			reason: "A pool may be replaced if poolDefaults sets the locked field.",
			args:   args{"pools.machineType", "poolDefaults: {machineType: a}, defaults: {pools: [{name: a, machineType: b}]}", "pools: [{name: b}]"},
		},
		"PlatformChart": {
			reason: "The platform's items in an additive list need no lock.",
			args:   args{input: "defaults: {addons: {charts: [{name: a}]}}", spec: "addons: {charts: [{name: a, enabled: false}]}"},
			want:   refusals{"spec.addons.charts[0].name": "the platform has an entry of this name (input.defaults.addons.charts[0])"},
		},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			_, errs := documents{"policy: {locked: [" + tc.args.locked + "]}, " + tc.args.input, tc.args.spec}.load(t)
			checkErrors(t, tc.reason, tc.want, errs)
		})
	}
}
