package input_test

import (
	"strings"
	"testing"

	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
)

func TestPlatformsEntriesStay(t *testing.T) {
	cases := map[string]struct{ input, spec, want string }{
		"Cluster": {
			input: `{defaults: {patches: [{inline: a}], firewallRules: [{name: a}], addons: {charts: [{name: a}]}}}`,
			spec:  `{patches: [{inline: b}], firewallRules: [{name: b}], addons: {charts: [{name: b}]}}`,
			want:  `{patches: [{inline: a}, {inline: b}], firewallRules: [{name: a}, {name: b}], addons: {charts: [{name: a}, {name: b}]}}`,
		},
		"EmptyList": {
			input: `{defaults: {controlPlane: {patches: [{inline: a}]}}}`, spec: `{controlPlane: {patches: []}}`, want: `{controlPlane: {patches: [{inline: a}]}}`,
		},
		"PoolDefaults": {
			input: `{poolDefaults: {firewallRules: [{name: a}]}}`, spec: `{pools: [{name: p, firewallRules: [{name: b}]}, {name: q}]}`,
			want: `{pools: [{name: p, firewallRules: [{name: a}, {name: b}]}, {name: q, firewallRules: [{name: a}]}]}`,
		},
		"EntriesOfTheSameName": {
			input: `{defaults: {sites: [{name: s, provider: robot, firewallRules: [{name: a}]}], pools: [{name: p, servers: [{number: 1, link: eno1, patches: [{inline: a}]}]}]}}`,
			spec:  `{sites: [{name: t}, {name: s}], pools: [{name: p, servers: [{number: 2}, {number: 1, patches: [{inline: b}]}]}]}`,
			want:  `{sites: [{name: t}, {name: s, firewallRules: [{name: a}]}], pools: [{name: p, servers: [{number: 2}, {number: 1, patches: [{inline: a}, {inline: b}]}]}]}`,
		},
		"CopiesCountOnceAndKeepTheirPlace": {
			input: `{defaults: {patches: [{inline: a}], addons: {charts: [{name: a, version: 1.0.0}]}}}`,
			spec:  `{patches: [{inline: b}, {inline: a}], addons: {charts: [{name: a, version: 1.0.0}]}}`,
			want:  `{patches: [{inline: b}, {inline: a}], addons: {charts: [{name: a, version: 1.0.0}]}}`,
		},
		"PlatformsPoolOverridesPoolDefaults": {
			input: `{poolDefaults: {patches: [{inline: a}]}, defaults: {pools: [{name: p, patches: [{inline: b}]}]}}`, spec: `{}`,
			want: `{pools: [{name: p, patches: [{inline: b}]}]}`,
		},
		"HelmValuesAreNotAddedTo": {
			input: `{defaults: {addons: {cni: {values: {patches: [a], kept: a, unset: a}}}}}`, spec: `{addons: {cni: {values: {patches: [b], unset: null}}}}`,
			want: `{addons: {cni: {values: {patches: [b], kept: a, unset: null}}}}`,
		},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) { checkMerged(t, load(t, tc.input, tc.spec), tc.want) })
	}
}

func TestErrorsNameTheDocumentThatHasTheValue(t *testing.T) {
	const (
		rule  = `{name: ssh, ports: [22], cidrs: [192.0.2.0/24]}`
		chart = `{name: policy, repository: "https://charts.example.org", version: 1.0.0}`
		patch = `{inline: {machine: {sysctls: {a: b}}}}`
	)
	cases := map[string]struct {
		input, spec, says string
		want              []string
	}{
		"Default":        {input: `{defaults: {talos: {version: latest}}}`, want: []string{"input.defaults.talos.version"}},
		"Overridden":     {input: `{defaults: {talos: {version: latest}}}`, spec: `{talos: {version: newest}}`, want: []string{"spec.talos.version"}},
		"PoolDefault":    {input: `{poolDefaults: {zones: [fsn1, FSN2]}}`, want: []string{"input.poolDefaults.zones[1]"}},
		"MapKey":         {input: `{poolDefaults: {nodeLabels: {example.org/a: "no good"}}}`, spec: webPool(`nodeLabels: {b: "no good"}`), want: []string{"input.poolDefaults.nodeLabels[example.org/a]", "spec.pools[0].nodeLabels[b]"}},
		"MissingInEntry": {input: `{defaults: {firewallRules: [{name: ssh, ports: [22]}]}}`, want: []string{"input.defaults.firewallRules[0].cidrs"}},
		"MissingOwn":     {input: `{kind: Input}`, spec: `{pools: [{name: web}]}`, want: []string{"spec.pools[0].count"}},
		"MissingLocked":  {input: `{policy: {locked: [pools.count]}}`, spec: `{pools: [{name: web}]}`, want: []string{"input.poolDefaults.count"}},
		"AddedRule":      {input: `{poolDefaults: {firewallRules: [` + rule + `]}}`, spec: webPool(`firewallRules: [{name: web, ports: [0], cidrs: [0.0.0.0/0]}]`), want: []string{"spec.pools[0].firewallRules[0].ports[0]"}},
		"AddedPatch":     {input: `{defaults: {patches: [` + patch + `]}}`, spec: inline(`{machine: {type: controlplane}}`), want: []string{"spec.patches[0]"}},
		"AddedWrongType": {input: `{defaults: {firewallRules: [` + rule + `]}}`, spec: `{firewallRules: [{name: web, ports: [80], cidrs: 0.0.0.0/0}]}`, want: []string{"spec.firewallRules[0].cidrs"}},
		"PlatformsPatch": {input: `{defaults: {patches: [{inline: {machine: {type: controlplane}}}]}}`, spec: `{patches: [` + patch + `]}`, want: []string{"input.defaults.patches[0]"}},
		"CarriedOver": {
			input: `{defaults: {pools: [{name: base, count: 1}, {name: web, firewallRules: [{name: ssh, ports: [0], cidrs: [192.0.2.0/24]}]}]}}`, spec: webPool(``),
			want: []string{"input.defaults.pools[1].firewallRules[0].ports[0]"},
		},
		"InTheMessage": {
			input: `{defaults: {kubernetes: {podCIDRs: [10.96.0.0/16]}}}`, spec: `{kubernetes: {serviceCIDRs: [10.96.0.0/20]}}`,
			want: []string{"spec.kubernetes.serviceCIDRs"}, says: "overlaps input.defaults.kubernetes.podCIDRs",
		},
		"PlatformsRuleName": {
			input: `{defaults: {firewallRules: [` + rule + `]}}`, spec: `{firewallRules: [{name: ssh, ports: [22], cidrs: [0.0.0.0/0]}]}`,
			want: []string{"spec.firewallRules[0].name"}, says: "input.defaults.firewallRules[0]",
		},
		"PlatformsChartTurnedOff": {
			input: `{defaults: {addons: {charts: [` + chart + `]}}}`, spec: `{addons: {charts: [{name: policy, enabled: false}]}}`,
			want: []string{"spec.addons.charts[0].name"}, says: "cannot change or turn off",
		},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) { checkRefusal(t, name, claim(t, tc.input, tc.spec), tc.want, tc.says) })
	}
}

func TestWarningsAndConditionsNameTheDocumentToo(t *testing.T) {
	got := claim(t, `{defaults: {patches: [{secretKeyRef: {name: theirs}}]}}`, `{patches: [{secretKeyRef: {name: mine}}]}`).accepted(t)
	var warnings, conditions string
	for _, warning := range object.Of(got.GetDesired().GetComposite().GetResource()).List("status", "warnings") {
		warnings += warning.Text()
	}
	for _, c := range got.GetConditions() {
		conditions += c.GetMessage()
	}
	for _, text := range []string{warnings, conditions} {
		if !strings.Contains(text, "theirs (input.defaults.patches[0])") || !strings.Contains(text, "mine (spec.patches[0])") {
			t.Errorf("a Secret is named by the wrong path: %s", text)
		}
	}
}
