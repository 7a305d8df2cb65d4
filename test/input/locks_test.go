package input_test

import (
	"net/netip"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
	"github.com/functiontaloscluster/function-talos-cluster/internal/spec"
	"github.com/functiontaloscluster/function-talos-cluster/test/world"
)

// claim is the example claim and Input, without its locks, with YAML merged into each.
func claim(t *testing.T, input, spec string) outcome {
	t.Helper()
	base := world.Parse(t, world.File(t, "input"))[0].With(nil, "policy")
	merged := build(t, object.Merge(base.Map(), world.Parse(t, input)[0].Map()))
	return preview(t, request{example: "claim", spec: spec}.xr(t), merged, world.Parse(t, world.File(t, "credentials")))
}

func load(t *testing.T, input, own string) *spec.Request {
	t.Helper()
	req, errs := spec.Load(world.Parse(t, `{metadata: {name: a}, spec: `+own+`}`)[0], world.Parse(t, input)[0])
	if len(errs) > 0 {
		t.Fatal(errs)
	}
	return req
}

func webPool(fields string) string { return `{pools: [{name: web, count: 1, ` + fields + `}]}` }

func TestLocksHoldByEveryRoute(t *testing.T) {
	const (
		schematic = "613e1592b2da41ae5e265e8789429f22e121aab91cb4deb6bc3c0b6262961245"
		https     = `firewallRules: [{name: web, ports: [443], cidrs: [0.0.0.0/0]}]`
		high      = `firewallRules: [{name: high, ports: [5000-60000], cidrs: [0.0.0.0/0]}]`
		site      = `name: eu, provider: hcloud, images: [{id: 1}]`
		ownConfig = `defaults: {sites: [{` + site + `, providerConfigRef: {name: tenants}}]}`
		bigPool   = `defaults: {pools: [{name: base, count: 1, taints: [{key: a, effect: NoSchedule}]}]}`
		labelled  = `defaults: {sites: [{` + site + `, cloudLabels: {payer: shop}}]}`
		sysctl    = `patches: [{inline: {machine: {sysctls: {a: b}}}}]`
		encrypt   = `patches: [{inline: {apiVersion: v1alpha1, kind: VolumeConfig, name: STATE, $patch: delete}}]`
		label     = `patches: [{inline: {machine: {nodeLabels: {example.org/tier: gold}}}}]`
	)
	cases := map[string]struct {
		lock, input, spec string
		want              []string
	}{
		"RulesOfAPool":         {lock: "firewallRules", spec: webPool(https), want: []string{"spec.pools[0].firewallRules"}},
		"RulesOfControlPlanes": {lock: "firewallRules", spec: `{controlPlane: {` + https + `}}`, want: []string{"spec.controlPlane.firewallRules"}},
		"RulesOfASite":         {lock: "firewallRules", spec: `{sites: [{` + site + `, ` + https + `}]}`, want: []string{"spec.sites[0].firewallRules"}},
		"PartOfARule":          {lock: "firewallRules.cidrs", spec: webPool(https), want: []string{"spec.pools[0].firewallRules[0].cidrs"}},
		"RulesFromAbove":       {lock: "controlPlane", spec: `{` + https + `}`, want: []string{"spec.firewallRules"}},
		"PatchesFromAbove":     {lock: "pools.patches", spec: `{` + sysctl + `}`, want: []string{"spec.patches"}},
		"SitesLeaveRulesOpen":  {lock: "sites", spec: `{` + https + `}`},
		"TalosPort":            {lock: "talos.allowedCIDRs", spec: webPool(high), want: []string{"spec.pools[0].firewallRules"}},
		"OtherPort":            {lock: "talos.allowedCIDRs", spec: webPool(https)},
		"KubernetesPort":       {lock: "api", spec: `{` + high + `}`, want: []string{"spec.firewallRules"}},
		"WorkersHaveNoAPI":     {lock: "api", spec: webPool(high)},
		"Override":             {lock: "talos", spec: webPool(`schematic: ` + schematic), want: []string{"spec.pools[0].schematic"}},
		"ExtensionsForAnID":    {lock: "talos.schematic", spec: `{talos: {extensions: [zfs]}}`, want: []string{"spec.talos.extensions"}},
		"ArgumentsForAnID":     {lock: "pools.schematic", spec: webPool(`kernelArgs: [quiet]`), want: []string{"spec.pools[0].kernelArgs"}},
		"PoolsExtensions":      {lock: "talos.extensions", spec: webPool(`extensions: [zfs]`), want: []string{"spec.pools[0].extensions"}},
		"IDForArguments":       {lock: "talos.kernelArgs", spec: webPool(`schematic: ` + schematic), want: []string{"spec.pools[0].schematic"}},
		"ArgumentsFromAbove":   {lock: "controlPlane", spec: `{talos: {kernelArgs: [quiet]}}`, want: []string{"spec.talos.kernelArgs"}},
		"BuiltImage": {
			lock: "sites.images", input: `defaults: {sites: [{` + site + `, credentialsRef: {name: hcloud}}]}`, spec: webPool(`machineType: cax11`), want: []string{"spec.pools[0].machineType"},
		},
		"OnlyBuiltImages": {lock: "sites", input: `defaults: {sites: [{name: eu, provider: hcloud, credentialsRef: {name: hcloud}}]}`, spec: webPool(`machineType: cax11`)},
		"PatchedCommandLine": {
			lock: "talos.kernelArgs", spec: webPool(`patches: [{inline: {machine: {install: {grubUseUKICmdline: false}}}}]`), want: []string{"spec.pools[0].patches[0]"},
		},
		"OtherList":             {lock: "talos.kernelArgs", spec: webPool(`extensions: [zfs]`)},
		"Default":               {lock: "pools.diskEncryption", spec: `{talos: {diskEncryption: false}}`, want: []string{"spec.talos.diskEncryption"}},
		"DefaultThatIsNotTaken": {lock: "pools.diskEncryption", input: `poolDefaults: {diskEncryption: true}`, spec: `{talos: {diskEncryption: false}}`},
		"SitesLabel":            {lock: "sites", input: labelled, spec: webPool(`cloudLabels: {payer: other}`), want: []string{"spec.pools[0].cloudLabels"}},
		"OwnLabel":              {lock: "sites", input: labelled, spec: webPool(`cloudLabels: {app: other}`)},
		"ProvidersValues": {
			lock: "addons.csi.values", input: `defaults: {sites: [{` + site + `, credentialsRef: {name: hcloud}}]}`,
			spec: `{addons: {csi: {enabled: true, providers: {hcloud: {values: {a: b}}}}}}`, want: []string{"spec.addons.csi.providers.hcloud.values"},
		},
		"RenamedSite":  {lock: "sites.providerConfigRef", input: ownConfig, spec: `{sites: [{name: mine, provider: hcloud, images: [{id: 1}]}]}`, want: []string{"spec.sites", "spec.sites[0]"}},
		"DroppedPool":  {lock: "pools.taints", input: bigPool, spec: `{pools: []}`, want: []string{"spec.pools"}},
		"AddedPool":    {lock: "pools.taints", input: bigPool, spec: `{pools: [{name: base, count: 0}, {name: web, count: 1}]}`, want: []string{"spec.pools[1]"}},
		"PoolDefaults": {lock: "pools.machineType", input: `defaults: {pools: [{name: base, count: 1, machineType: cx43}]}`, spec: webPool(``)},

		"IssuersDefault":     {lock: "kubernetes.serviceAccountIssuer", spec: `{api: {internalHostname: a.example.org}}`, want: []string{"spec.api.internalHostname"}},
		"IssuerOfTheInput":   {lock: "kubernetes.serviceAccountIssuer", input: `defaults: {kubernetes: {serviceAccountIssuer: a}}`, spec: `{api: {internalHostname: a.example.org}}`},
		"PatchedIssuer":      {lock: "kubernetes.serviceAccountIssuer", spec: `{patches: [{inline: {cluster: {apiServer: {extraArgs: {service-account-issuer: a}}}}}]}`, want: []string{"spec.patches[0]"}},
		"ExternalController": {lock: "addons.cloudController.enabled", spec: `{addons: {cloudController: {external: true}}}`, want: []string{"spec.addons.cloudController.external"}},
		"NoExternalOne":      {lock: "addons.cloudController.enabled", spec: `{addons: {cloudController: {external: false}}}`},
		"PatchedCloudProvider": {
			lock: "addons.cloudController.external", spec: `{patches: [{inline: {cluster: {externalCloudProvider: {enabled: true}}}}]}`, want: []string{"spec.patches[0]"},
		},

		"PatchedEncryption": {lock: "talos.diskEncryption", spec: webPool(encrypt), want: []string{"spec.pools[0].patches[0]"}},
		"PatchedLabel":      {lock: "pools.nodeLabels.example.org/tier", input: `poolDefaults: {` + sysctl + `}`, spec: webPool(label), want: []string{"spec.pools[0].patches[0]"}},
		"PatchedOtherLabel": {lock: "pools.nodeLabels.example.org/rack", spec: webPool(label)},
		"PlatformsPatch":    {lock: "pools.nodeLabels", input: `poolDefaults: {` + label + `}`, spec: webPool(sysctl)},
		"PatchedTaints": {
			lock: "pools.taints", spec: webPool(`patches: [{inline: {machine: {kubelet: {extraArgs: {register-with-taints: "a:NoSchedule"}}}}}]`), want: []string{"spec.pools[0].patches[0]"},
		},
		"PatchedInstaller": {
			lock: "talos.schematic", spec: webPool(`patches: [{inline: {machine: {install: {image: "example.org/installer:v1.13.9"}}}}]`), want: []string{"spec.pools[0].patches[0]"},
		},
		"PatchedExtensions": {
			lock: "talos.extensions", spec: webPool(`patches: [{inline: {machine: {install: {image: "example.org/installer:v1.13.9"}}}}]`), want: []string{"spec.pools[0].patches[0]"},
		},
		"PatchedManifests": {
			lock: "addons", spec: `{controlPlane: {patches: [{inline: {cluster: {extraManifests: ["https://example.org/a.yaml"]}}}]}}`, want: []string{"spec.controlPlane.patches[0]"},
		},
		"AddonAsAChart": {
			lock: "addons.csi", spec: `{addons: {charts: [{name: disks, chart: hcloud-csi, repository: "https://charts.hetzner.cloud", version: 2.0.0}]}}`, want: []string{"spec.addons.charts[0]"},
		},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			got := claim(t, `{policy: {locked: [`+tc.lock+`]}, `+tc.input+`}`, tc.spec)
			if tc.want == nil {
				got.accepted(t)
				return
			}
			checkRefusal(t, "The lock covers this too.", got, tc.want, "locks "+tc.lock+",")
		})
	}
}

func TestTheWiderLockIsNamed(t *testing.T) {
	got := claim(t, `{policy: {locked: [talos.allowedCIDRs, firewallRules]}}`, webPool(`firewallRules: [{name: all, ports: [50000], cidrs: [0.0.0.0/0]}]`))
	checkRefusal(t, "Another port would be refused too.", got, []string{"spec.pools[0].firewallRules"}, "locks firewallRules")
}

func TestRobotFirewallCannotBeTurnedOffUnderALock(t *testing.T) {
	spec := func(on string) string {
		return `{pools: [{name: storage, site: dedicated, robot: {firewall: ` + on + `}, servers: [{number: 7}]}]}`
	}
	const input = `{policy: {locked: [firewallRules]}}`
	checkRefusal(t, "Off, it admits everyone.", request{example: "hcloud-robot", spec: spec("false"), input: input}.preview(t), []string{"spec.pools[0].robot.firewall"}, "locks firewallRules")
	request{example: "hcloud-robot", spec: spec("true"), input: input}.preview(t).accepted(t)
}

func TestLockedTalosSourcesFollowOnlyThePlatform(t *testing.T) {
	req := load(t, `{managementCIDRs: [192.0.2.0/28], policy: {locked: [talos.allowedCIDRs]}, defaults: {api: {allowedCIDRs: [203.0.113.0/24, 0.0.0.0/0]}}}`,
		`{api: {allowedCIDRs: [198.51.100.0/24]}}`)
	c, _ := cluster.Build(req, record.Cluster{}, nil)
	for name, tc := range map[string]struct {
		got  []netip.Prefix
		want []string
	}{
		"Talos":      {c.TalosSources, []string{"192.0.2.0/28", "203.0.113.0/24"}},
		"Kubernetes": {c.API.Sources, []string{"192.0.2.0/28", "198.51.100.0/24"}},
	} {
		if diff := cmp.Diff(tc.want, cluster.Strings(tc.got)); diff != "" {
			t.Errorf("the sources of the %s API (-want +got):\n%s", name, diff)
		}
	}
}

func checkMerged(t *testing.T, req *spec.Request, want string) {
	t.Helper()
	got, err := object.From(req.Spec)
	if diff := cmp.Diff(world.Parse(t, want)[0].Map(), got); diff != "" || err != nil {
		t.Errorf("the merged spec (-want +got):\n%s%v", diff, err)
	}
}

func TestReplacedListKeepsLockedValues(t *testing.T) {
	req := load(t, `{policy: {locked: [sites.network.existing, pools.machineType]}, poolDefaults: {machineType: small},
defaults: {sites: [{name: eu, provider: hcloud, network: {existing: "7", reachable: true}}], pools: [{name: db, count: 2, machineType: large}]}}`,
		`{sites: [{name: eu}], pools: [{name: web}, {name: db}]}`)
	checkMerged(t, req, `{sites: [{name: eu, network: {existing: "7"}}], pools: [{name: web, machineType: small}, {name: db, machineType: large}]}`)
}
