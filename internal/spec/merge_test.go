package spec

import "testing"

func TestMerge(t *testing.T) {
	cases := map[string]struct {
		reason string
		args   documents
		want   string
	}{
		"Objects": {
			reason: "The cluster wins field by field, with an explicit zero too. A null is the same as unset.",
			args:   documents{"defaults: {deletionProtection: true, controlPlane: {count: 3, machineType: a, nodeLabels: {a: b}}}", "deletionProtection: false, controlPlane: {count: 0, machineType: null, nodeLabels: {c: d}}"},
			want:   "deletionProtection: false, controlPlane: {count: 0, machineType: a, nodeLabels: {a: b, c: d}}",
		},
		"ReplacedList": {
			reason: "Most lists replace the platform's.",
			args:   documents{"defaults: {controlPlane: {zones: [a, b]}}", "controlPlane: {zones: [c]}"}, want: "controlPlane: {zones: [c]}",
		},
		"AdditiveLists": {
			reason: "Patches, firewall rules and charts are added to the platform's, so an empty list removes nothing.",
			args:   documents{"defaults: {patches: [{inline: a}], firewallRules: [{name: a}], addons: {charts: [{name: a}]}}", "patches: [{inline: b}], firewallRules: [], addons: {charts: [{name: b}]}"},
			want:   "patches: [{inline: a}, {inline: b}], firewallRules: [{name: a}], addons: {charts: [{name: a}, {name: b}]}",
		},
		"ExactCopy": {
			reason: "A copy of the platform's item counts once, where the cluster has it.",
			args:   documents{"defaults: {patches: [{inline: a}]}", "patches: [{inline: b}, {inline: a}]"}, want: "patches: [{inline: b}, {inline: a}]",
		},
		"PoolDefaults": {
			reason: "They apply to each pool that lists no servers.",
			args:   documents{"poolDefaults: {count: 1, patches: [{inline: a}]}", "pools: [{name: p, patches: [{inline: b}]}, {name: q, servers: [{number: 1}]}]"},
			want:   "pools: [{name: p, count: 1, patches: [{inline: a}, {inline: b}]}, {name: q, servers: [{number: 1}]}]",
		},
		"PlatformPool": {
			reason: "They apply to the platform's pools too. Within the Input, every list replaces.",
			args:   documents{input: "poolDefaults: {count: 1, patches: [{inline: a}]}, defaults: {pools: [{name: p, patches: [{inline: b}]}]}"},
			want:   "pools: [{name: p, count: 1, patches: [{inline: b}]}]",
		},
		"ReplacedItem": {
			reason: "An item keeps the patches of the platform's item with its name or number, and no other field.",
			args:   documents{"defaults: {pools: [{name: p, servers: [{number: 1, link: a, patches: [{inline: a}]}]}]}", "pools: [{name: p, servers: [{number: 2}, {number: 1, patches: [{inline: b}]}]}]"},
			want:   "pools: [{name: p, servers: [{number: 2}, {number: 1, patches: [{inline: a}, {inline: b}]}]}]",
		},
		"LockedFieldOfReplacedItem": {
			reason: "It keeps a locked field too, ahead of poolDefaults.",
			args:   documents{"policy: {locked: [pools.disk.type]}, poolDefaults: {disk: {type: a}}, defaults: {pools: [{name: q, disk: {type: b, sizeGB: 1}}]}", "pools: [{name: p}, {name: q}]"},
			want:   "pools: [{name: p, disk: {type: a}}, {name: q, disk: {type: b}}]",
		},
		"HelmValues": {
			reason: "They keep a null, and none of their lists is additive.",
			args:   documents{"defaults: {addons: {cni: {values: {patches: [a], kept: a, unset: a}}}}", "addons: {cni: {values: {patches: [b], unset: null}}}"},
			want:   "addons: {cni: {values: {patches: [b], kept: a, unset: null}}}",
		},
		"LockedTalosCIDRs": {
			reason: "They default to the platform's API ranges, not the cluster's, and never to the whole internet.",
			args:   documents{"policy: {locked: [talos.allowedCIDRs]}, defaults: {api: {allowedCIDRs: [192.0.2.0/24, 0.0.0.0/1]}}", "api: {allowedCIDRs: [198.51.100.0/24]}"},
			want:   "api: {allowedCIDRs: [198.51.100.0/24]}, talos: {allowedCIDRs: [192.0.2.0/24]}",
		},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) { checkSpec(t, tc.reason, tc.want, tc.args.mustLoad(t)) })
	}
}
