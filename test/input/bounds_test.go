package input_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/test/world"
)

func TestBoundsHoldByEveryRoute(t *testing.T) {
	const (
		offices = `allowedCIDRs: [198.51.100.0/25, 198.51.100.128/25, "2001:db8::/32"]`
		site    = `name: eu, provider: hcloud, images: [{id: 1}]`
		pinned  = "@sha256:613e1592b2da41ae5e265e8789429f22e121aab91cb4deb6bc3c0b6262961245"
		kubelet = `patches: [{inline: {machine: {kubelet: {image: "ghcr.io/siderolabs/kubelet:v1.34.10` + pinned + `"}}}}]`
		scaled  = `{addons: {cloudController: {enabled: true}}, sites: [{` + site + `, credentialsRef: {name: hcloud}}], pools: [{name: web, count: 1, autoscaling: {max: 8}}]}`
	)
	rule := func(fields string) string { return `firewallRules: [{name: open, cidrs: [0.0.0.0/0], ` + fields + `}]` }
	component := func(name string) string {
		return `{controlPlane: {patches: [{inline: {cluster: {` + name + `: {image: "example.org/old:v1.34.10"}}}}]}}`
	}
	componentPatch := []string{"spec.controlPlane.patches[0]"}
	cases := map[string]struct {
		policy, input, spec, says string
		want                      []string
	}{
		"VersionsWithin":    {policy: `talosVersions: ">=1.13.4 <1.14", kubernetesVersions: "1.33.x || 1.34.x"`},
		"AsPeopleTypeThem":  {policy: `talosVersions: " V1.13\r\n", kubernetesVersions: ">= v1.33, < v1.35"`, spec: `{talos: {version: 1.13.9}}`},
		"Hyphen":            {policy: `talosVersions: "1.12 - 1.13"`},
		"OldTalos":          {policy: `talosVersions: ">=1.13.4"`, spec: `{talos: {version: v1.13.3}}`, want: []string{"spec.talos.version"}, says: "(talosVersions) allows only >=1.13.4"},
		"NewKubernetes":     {policy: `kubernetesVersions: "<1.35"`, spec: `{kubernetes: {version: v1.35.0}}`, want: []string{"spec.kubernetes.version"}, says: "kubernetesVersions"},
		"NewClusterIsNoHop": {policy: `kubernetesVersions: ">=1.34"`, spec: `{kubernetes: {version: v1.33.4}}`, want: []string{"spec.kubernetes.version"}},
		"PreRelease":        {policy: `talosVersions: "<1.14"`, spec: `{talos: {version: v1.14.0-rc.1}}`, want: []string{"spec.talos.version"}},
		"OnlyAPreRelease":   {policy: `talosVersions: "1.14.0-rc.1"`, spec: `{talos: {version: v1.13.9}}`, want: []string{"spec.talos.version"}},
		"PlatformsVersion":  {policy: `talosVersions: "1.12"`, want: []string{"input.defaults.talos.version"}},
		"NewerImage":        {policy: `talosVersions: "<1.14"`, spec: `{sites: [{name: eu, provider: hcloud, images: [{id: 1, talosVersion: v1.14}]}]}`, want: []string{"spec.sites[0].images[0]"}},
		"NoConstraint":      {policy: `talosVersions: latest, kubernetesVersions: " "`, want: []string{"input.policy.kubernetesVersions", "input.policy.talosVersions"}},
		"DashWithoutBlanks": {policy: `talosVersions: "1.13-1.14"`, want: []string{"input.policy.talosVersions"}},
		"AllowsNothing":     {policy: `kubernetesVersions: "1.33, 1.34"`, want: []string{"input.policy.kubernetesVersions"}, says: "||"},
		"Unquoted":          {policy: `kubernetesVersions: 1.30`, want: []string{"input.policy.kubernetesVersions"}, says: "quotes"},

		"Installer": {
			policy: `talosVersions: "1.13"`, spec: webPool(`patches: [{inline: {machine: {install: {image: "example.org/old:v1.13.9"}}}}]`),
			want: []string{"spec.pools[0].patches[0]"}, says: "(talosVersions) limits talos.version",
		},
		"KubeletDigest":     {policy: `kubernetesVersions: "1.34"`, spec: webPool(kubelet), want: []string{"spec.pools[0].patches[0]"}, says: "machine.kubelet.image"},
		"KubeletUnderALock": {policy: `locked: [kubernetes.version]`, spec: webPool(kubelet), want: []string{"spec.pools[0].patches[0]"}, says: "locks kubernetes.version"},
		"KubeletUnbounded":  {policy: `talosVersions: "1.13"`, spec: webPool(kubelet)},
		"PlatformsKubelet":  {policy: `kubernetesVersions: "1.34"`, input: `defaults: {` + kubelet + `}`},
		"APIServer":         {policy: `kubernetesVersions: "1.34"`, spec: component("apiServer"), want: componentPatch},
		"ControllerManager": {policy: `kubernetesVersions: "1.34"`, spec: component("controllerManager"), want: componentPatch},
		"Scheduler":         {policy: `kubernetesVersions: "1.34"`, spec: component("scheduler"), want: componentPatch},
		"Proxy":             {policy: `kubernetesVersions: "1.34"`, spec: component("proxy"), want: componentPatch},

		"EnoughControlPlanes": {policy: `minControlPlanes: 3`},
		"OneControlPlane":     {policy: `minControlPlanes: 2`, spec: `{controlPlane: {count: 1}}`, want: []string{"spec.controlPlane.count"}, says: "at least 3"},
		"NoControlPlanes":     {policy: `minControlPlanes: 0`, want: []string{"input.policy.minControlPlanes"}},
		"TooManyToHave":       {policy: `minControlPlanes: 11`, want: []string{"input.policy.minControlPlanes"}},
		"MoreThanMaxNodes":    {policy: `minControlPlanes: 5, maxNodes: 4`, spec: `{pools: []}`, want: []string{"input.policy.minControlPlanes"}},

		"MaxAtTheLimit": {policy: `maxNodes: 11`, spec: scaled},
		"MaxCounts":     {policy: `maxNodes: 10`, spec: scaled, want: []string{"spec.pools"}, says: "autoscaling.max"},

		"Omitted":           {policy: offices},
		"AcrossTwoRanges":   {policy: offices, spec: `{api: {allowedCIDRs: [198.51.100.0/24, "2001:db8:1::/48", 192.0.2.1/32]}}`},
		"WiderAPI":          {policy: offices, spec: `{api: {allowedCIDRs: [198.51.100.0/24, 198.51.100.0/23]}}`, want: []string{"spec.api.allowedCIDRs[1]"}, says: "allowedCIDRs) allows only"},
		"OtherFamily":       {policy: `allowedCIDRs: [0.0.0.0/0]`, spec: `{api: {allowedCIDRs: ["::/0"]}}`, want: []string{"spec.api.allowedCIDRs[0]"}},
		"WiderTalos":        {policy: offices, spec: `{talos: {allowedCIDRs: [203.0.113.0/24]}}`, want: []string{"spec.talos.allowedCIDRs[0]"}},
		"WiderDefault":      {policy: offices, input: `defaults: {api: {allowedCIDRs: [203.0.113.0/24]}}`, want: []string{"input.defaults.api.allowedCIDRs[0]"}},
		"OnlyManagement":    {policy: `allowedCIDRs: []`, spec: `{api: {allowedCIDRs: [198.51.100.0/24]}}`, want: []string{"spec.api.allowedCIDRs[0]"}, says: "only 192.0.2.0/28"},
		"UnfilteredAddress": {policy: offices, spec: `{api: {loadBalancer: {public: true}}}`, want: []string{"spec.api.loadBalancer.public"}},
		"RuleOfTheCluster":  {policy: offices, spec: `{` + rule(`ports: [6443]`) + `}`, want: []string{"spec.firewallRules[0]"}, says: "port 6443 to 0.0.0.0/0"},
		"RuleOfASite":       {policy: offices, spec: `{sites: [{` + site + `, ` + rule(`protocol: tcp, ports: [80, 6000-7000]`) + `}]}`, want: []string{"spec.sites[0].firewallRules[0]"}},
		"RuleOfAPool":       {policy: offices, spec: webPool(rule(`ports: [1024-65535]`)), want: []string{"spec.pools[0].firewallRules[0]"}, says: "port 50000"},
		"NarrowRule":        {policy: offices, spec: `{firewallRules: [{name: all, ports: [1-65535], cidrs: [198.51.100.7/32]}]}`},
		"OtherPorts":        {policy: offices, spec: webPool(rule(`ports: [443, 6443]`))},
		"UDP":               {policy: offices, spec: `{` + rule(`protocol: UDP, ports: [6443, 50000]`) + `}`},
		"Egress":            {policy: offices, spec: `{` + rule(`direction: Egress, ports: [6443, 50000]`) + `}`},
		"MisspeltRange":     {policy: `allowedCIDRs: [198.51.100.0]`, spec: `{api: {allowedCIDRs: [198.51.100.0/24]}}`, want: []string{"input.policy.allowedCIDRs[0]"}},
		"TooManyRanges":     {policy: `allowedCIDRs: [` + strings.Repeat("198.51.100.0/24, ", 257) + `]`, want: []string{"input.policy.allowedCIDRs"}},

		"LockedCount":          {policy: `locked: [pools.count]`, input: `poolDefaults: {count: 2}`, spec: strings.Replace(scaled, "count: 1, ", "", 1), want: []string{"spec.pools[0].autoscaling"}},
		"LockedAutoscaling":    {policy: `locked: [pools.autoscaling]`, input: `poolDefaults: {autoscaling: {max: 2}}`, spec: webPool(``), want: []string{"spec.pools[0].count"}, says: "locks pools.autoscaling"},
		"AutoscalingLockedOff": {policy: `locked: [pools.autoscaling]`, spec: webPool(``)},
		"AutoscaledThoughOff":  {policy: `locked: [pools.autoscaling]`, spec: scaled, want: []string{"spec.pools[0].autoscaling"}},
		"LockedMax":            {policy: `locked: [pools.autoscaling.max]`, input: `poolDefaults: {autoscaling: {max: 2}}`, spec: webPool(``), want: []string{"spec.pools[0].count"}},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			got := claim(t, `{policy: {`+tc.policy+`}, `+tc.input+`}`, tc.spec)
			if tc.want == nil {
				got.accepted(t)
				return
			}
			checkRefusal(t, "The policy refuses it.", got, tc.want, tc.says)
		})
	}
}

func TestRobotFirewallCannotBeTurnedOffUnderABound(t *testing.T) {
	off := func(ranges string) outcome {
		const spec = `{pools: [{name: storage, site: dedicated, robot: {firewall: false}, servers: [{number: 7}]}]}`
		return request{example: "hcloud-robot", spec: spec, input: `{policy: {allowedCIDRs: [` + ranges + `]}}`}.preview(t)
	}
	checkRefusal(t, "Off, it admits everyone.", off("0.0.0.0/0"), []string{"spec.pools[0].robot.firewall"}, "allowedCIDRs")
	off(`0.0.0.0/0, "::/0"`).accepted(t)
}

func TestPoolSizeMeetsItsDefaults(t *testing.T) {
	const both = `count: 2, autoscaling: {min: 1, max: 5}`
	cases := map[string]struct{ reason, defaults, pool, want string }{
		"Silent":         {"It takes both.", both, ``, both},
		"Fixed":          {"A count alone is a fixed size, so 0 still empties the pool.", both, `count: 0`, `count: 0`},
		"OwnBound":       {"The bounds merge field by field.", both, `autoscaling: {max: 9}`, `count: 2, autoscaling: {min: 1, max: 9}`},
		"OwnStart":       {"An empty block asks for the default bounds.", both, `count: 3, autoscaling: {}`, `count: 3, autoscaling: {min: 1, max: 5}`},
		"FixedIsNoStart": {"A pool that scales from zero does not start at the size of fixed pools.", `count: 3`, `autoscaling: {max: 9}`, `autoscaling: {max: 9}`},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			got, err := object.From(load(t, `{poolDefaults: {`+tc.defaults+`}}`, `{pools: [{name: a, `+tc.pool+`}]}`).Spec.Pools[0])
			if diff := cmp.Diff(world.Parse(t, `{name: a, `+tc.want+`}`)[0].Map(), got); diff != "" || err != nil {
				t.Errorf("%s\n(-want +got):\n%s%v", tc.reason, diff, err)
			}
		})
	}
}
