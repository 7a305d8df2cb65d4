package hetzner_test

import (
	"fmt"
	"slices"
	"testing"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/functiontaloscluster/function-talos-cluster/internal/provider/providertest"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
)

func paths(errs field.ErrorList) []string {
	out := make([]string, len(errs))
	for i, err := range errs {
		out[i] = err.Field
	}
	slices.Sort(out)
	return out
}

type refusal struct {
	reason string
	args   change
	want   []string
}

func refuses(t *testing.T, name string, was record.Cluster, cases map[string]refusal) {
	t.Helper()
	for caseName, tc := range cases {
		t.Run(caseName, func(t *testing.T) {
			_, found := fixture(name).Plan(t, was, tc.args)
			errs := found.Errors
			for i := range tc.want {
				tc.want[i] = "spec." + tc.want[i]
			}
			providertest.Equal(t, fmt.Sprint(tc.reason, errs), tc.want, paths(errs))
		})
	}
}

func TestCloudRefusals(t *testing.T) {
	rule := func(ports, cidrs int) change {
		return change{Pool: fmt.Sprintf(`{firewallRules: [{name: a, ports: [%s], cidrs: [%s]}]}`, providertest.Repeat(ports, func(i int) string { return fmt.Sprint(i + 1) }), providertest.HostRanges(cidrs))}
	}
	refuses(t, cloudOnly, record.Cluster{}, map[string]refusal{
		"Disk":         {"the type decides it", change{Pool: `{disk: {sizeGB: 80}}`}, []string{"pools[0].disk"}},
		"Architecture": {"so does it this", change{Pool: `{architecture: arm64}`}, []string{"pools[0].architecture"}},
		"Images": {
			"Hetzner has ids and labels",
			change{Site: `{images: [{name: a}, {architecture: arm64, family: a}, {zone: fsn1, id: "${x}"}, {zone: hel1, id: "9007199254740993"}]}`},
			[]string{"sites[0].images[0].name", "sites[0].images[1].family", "sites[0].images[2].id", "sites[0].images[3].id"},
		},
		"LookupToken": {"a lookup needs one", change{Site: `{images: [{selector: a=b}, {architecture: arm64, id: 1}]}`}, []string{"sites[0].credentialsRef"}},
		"VIPToken":    {"as does the VIP", change{Spec: `{api: {vip: {enabled: true}}}`}, []string{"sites[0].credentialsRef"}},
		"AddonToken":  {"and the addons", change{Spec: providertest.BothAddons}, []string{"sites[0].credentialsRef"}},
		"Labels": {
			"they must fit",
			change{Site: `{cloudLabels: {a: "${b}", hetzner.cloud/a: b}}`, Pool: `{cloudLabels: {talos.fn.crossplane.io/pool: control-plane}}`},
			[]string{"pools[0].cloudLabels[talos.fn.crossplane.io/pool]", "sites[0].cloudLabels[a]", "sites[0].cloudLabels[hetzner.cloud/a]"},
		},
		"TwoZones":     {"a network is in one zone", change{Pool: `{zones: [ash]}`}, []string{"pools[0].zones[0]"}},
		"NoLocation":   {"a typing error", change{Pool: `{zones: [fsn]}`}, []string{"pools[0].zones[0]"}},
		"NewLocation":  {"is told from a new location", change{Pool: `{zones: [ams1]}`, Site: `{hcloud: {networkZone: eu-central}}`}, nil},
		"Words":        {"no text reaches Terraform", change{Site: `{hcloud: {networkZone: "${a}", loadBalancer: {type: "%{b}", location: "${c}"}}}`}, []string{"sites[0].hcloud.loadBalancer.location", "sites[0].hcloud.loadBalancer.type", "sites[0].hcloud.networkZone"}},
		"NoBalancer":   {"an option is never ignored", change{Spec: `{api: {loadBalancer: {enabled: false}}}`, Site: `{hcloud: {loadBalancer: {type: lb21}}}`}, []string{"sites[0].hcloud.loadBalancer"}},
		"SmallRange":   {"a network is a /24 at least", change{Site: `{network: {cidr: 10.0.0.0/25}}`}, []string{"sites[0].network.cidr"}},
		"BadRange":     {"other fields are still checked", change{Site: `{network: {cidr: x, natGateway: 10.0.0.2}}`, Pool: `{zones: [], disk: {type: a}}`}, []string{"pools[0].disk", "pools[0].zones", "sites[0].network.cidr"}},
		"NetworkName":  {"a network is named by its id", change{Site: `{network: {existing: mine, cidr: 10.0.0.0/16}}`}, []string{"sites[0].network.existing"}},
		"WholeRange":   {"it contains the site's", change{Site: `{network: {existing: 1, cidr: 10.0.0.0/16}, hcloud: {existingRange: 10.1.0.0/16}}`}, []string{"sites[0].hcloud.existingRange"}},
		"NoWayOut":     {"IPv6 alone reaches no registry", change{Pool: `{publicIP: {ipv4: false, ipv6: true}}`}, []string{"pools[0].publicIP.ipv4"}},
		"EmptyRoute":   {"a new network has no route already", change{Site: `{network: {routes: [{destination: 0.0.0.0/0}]}}`, Pool: providertest.NoPublicIP}, []string{"pools[0].publicIP.ipv4"}},
		"FarGateway":   {"a gateway is in the network", change{Site: `{network: {natGateway: 10.9.0.2}}`}, []string{"sites[0].network.natGateway"}},
		"TakenGateway": {"and not at a reserved address", change{Site: `{network: {natGateway: 10.0.0.1, routes: [{destination: 172.16.0.0/24, gateway: 10.0.0.126}]}}`}, []string{"sites[0].network.natGateway", "sites[0].network.routes[0].gateway"}},
		"Destinations": {"a route leads elsewhere", change{Site: `{network: {cidr: 10.0.0.0/16, natGateway: 10.0.0.2, routes: [{destination: 0.0.0.0/0}, {destination: 10.0.3.0/24}]}}`}, []string{"sites[0].network.routes[0].destination", "sites[0].network.routes[1].destination"}},
		"FloatingIP":   {"it needs IPv4", change{Spec: `{api: {vip: {enabled: true, public: true}}}`, Site: `{credentialsRef: {name: a}, network: {natGateway: 10.0.0.2, reachable: true}}`, ControlPlane: providertest.NoPublicIP}, []string{"api.vip.public"}},
		"PrivateRules": {"no firewall filters a private node", change{Site: `{network: {natGateway: 10.0.0.2}}`, Pool: `{publicIP: {ipv4: false}, firewallRules: [{name: a, ports: [1], cidrs: [0.0.0.0/0]}]}`}, []string{"pools[0].firewallRules"}},
		"FullNetwork":  {"99 servers fit", change{Pool: `{count: 94}`}, nil},
		"OverfullNet":  {"100 leave no room for a replacement", change{Pool: `{count: 95}`}, []string{"sites[0]"}},
		"FullFirewall": {"50 rules fit, one of which is for the Talos API", rule(49, 10), nil},
		"ManyRules":    {"51 do not", rule(50, 1), []string{"pools[0].firewallRules"}},
		"ManyRanges":   {"nor 501", rule(3, 167), []string{"pools[0].firewallRules"}},
		"PrimaryIPs": {"each is an id, once, for a family and zone of the pool", change{Pool: `{count: 0, hcloud: {primaryIPs: [{ipv4: 198.51.100.1}, {ipv6: 2}, {ipv4: 3}, {ipv4: 3, zone: hel1}, {}]}}`}, []string{
			"pools[0].hcloud.primaryIPs[0].ipv4", "pools[0].hcloud.primaryIPs[1].ipv6", "pools[0].hcloud.primaryIPs[2].ipv4",
			"pools[0].hcloud.primaryIPs[3].ipv4", "pools[0].hcloud.primaryIPs[3].zone", "pools[0].hcloud.primaryIPs[4]",
		}},
		"FewPrimaryIPs": {"each node needs one", change{Pool: `{hcloud: {primaryIPs: [{ipv4: 1}]}}`}, []string{"pools[0].hcloud.primaryIPs"}},
	})
}

func TestRobotRefusals(t *testing.T) {
	const private = `{publicIP: {ipv4: false}, servers: [{number: 1}]}`
	refuses(t, withRobot, record.Cluster{}, map[string]refusal{
		"NoBlock": {"the vSwitch is required", change{SecondSite: `{robot: null, network: {cidr: ""}}`}, []string{"sites[1].robot.vSwitch.site", "sites[1].robot.vSwitch.vlan"}},
		"VLAN":    {"Robot has few", change{SecondSite: `{robot: {vSwitch: {vlan: 4092}}}`}, []string{"sites[1].robot.vSwitch.vlan"}},
		"Abroad":  {"and only in Europe", change{ControlPlane: `{zones: [ash]}`}, []string{"sites[1].robot.vSwitch.site"}},
		"NoLogin": {"nothing works without one", change{SecondSite: `{credentialsRef: null}`}, []string{"sites[1].credentialsRef"}},
		"Outside": {"the range is a part of the network", change{SecondSite: `{network: {cidr: 10.1.0.0/24}}`}, []string{"sites[1].network.cidr"}},
		"Overlap": {"that no subnet has", change{SecondSite: `{network: {cidr: 10.0.0.128/25}}`}, []string{"sites[1].network.cidr"}},
		"Gateway": {"and no gateway is in", change{Site: `{network: {natGateway: 10.0.88.9}}`}, []string{"sites[1].network.cidr"}},
		"CloudFields": {"an option is never ignored", change{
			SecondSite: `{images: [{id: 1}], cloudLabels: {a: b}, providerConfigRef: {name: a}, network: {natGateway: 10.0.0.9, routes: [{destination: 172.16.0.0/24, gateway: 10.0.0.9}]}}`,
			Pool:       `{cloudLabels: {a: b}}`,
		}, []string{"pools[0].cloudLabels", "sites[1].cloudLabels", "sites[1].images", "sites[1].network.natGateway", "sites[1].network.routes[0].gateway", "sites[1].providerConfigRef"}},
		"VSwitchID":  {"no text reaches a URL", change{SecondSite: `{network: {existing: ../server/1}}`}, []string{"sites[1].network.existing"}},
		"Links":      {"a link has a Linux name", change{Pool: `{robot: {link: "a b"}}`, Server: `{link: abcdefghijklmnop}`}, []string{"pools[0].robot.link", "pools[0].servers[0].link"}},
		"NoMask":     {"the mask is not guessed", change{Server: `{addresses: {ipv4: 198.51.100.77, ipv6: "2001:db8::/56"}}`}, []string{"pools[0].servers[0].addresses.ipv4", "pools[0].servers[0].addresses.ipv6"}},
		"FarGateway": {"the gateway is on the link", change{Server: `{addresses: {gateway: 192.0.2.1}}`}, []string{"pools[0].servers[0].addresses.gateway"}},
		"Unwanted":   {"an address that would not be used", change{Pool: `{publicIP: {ipv6: false}}`}, []string{"pools[0].servers[0].addresses.ipv6"}},
		"OtherDisks": {"are wiped only by an install", change{Server: `{install: {wipeOtherDisks: true}}`}, []string{"pools[0].servers[0].install.wipeOtherDisks"}},
		"OnlyIPv6":   {"has no way out and no safe way in", change{Pool: private}, []string{"pools[0].publicIP.ipv4", "pools[0].publicIP.ipv4", "talos.allowedCIDRs"}},
		"NoRescue":   {"the rescue system is public", change{Site: `{network: {natGateway: 10.0.0.2, reachable: true}}`, Pool: private, Server: `{install: {wipe: true}}`}, []string{"pools[0].servers[0].install.wipe"}},
		"NoSources":  {"so is maintenance mode", change{Spec: `{talos: {allowedCIDRs: ["2001:db8::/32"]}}`}, []string{"talos.allowedCIDRs"}},
		"TenRules":   {"fit", change{Spec: `{talos: {allowedCIDRs: [` + providertest.HostRanges(4) + `]}}`}, nil},
		"Eleven":     {"do not", change{Spec: `{talos: {allowedCIDRs: [` + providertest.HostRanges(5) + `]}}`}, []string{"pools[0].firewallRules"}},
		"NoFirewall": {"takes no rules", change{Pool: `{robot: {firewall: false}, firewallRules: [{name: a, ports: [1], cidrs: [0.0.0.0/0]}]}`}, []string{"pools[0].firewallRules"}},
		"Overfull":   {"a vSwitch holds 100", change{Pool: `{servers: [` + providertest.Repeat(101, func(i int) string { return fmt.Sprintf("{number: %d}", i+1) }) + `]}`}, []string{"sites[1]"}},
	})
}

func TestFixedAtCreation(t *testing.T) {
	refuses(t, withRobot, fixture(withRobot).Input(t).Plan.ClusterRecord(), map[string]refusal{
		"VLAN":     {"the members would lose their network", change{SecondSite: `{robot: {vSwitch: {vlan: 4051}}}`}, []string{"sites[1].robot.vSwitch.vlan"}},
		"Zone":     {"a subnet cannot move", change{ControlPlane: `{zones: [ash]}`}, []string{"controlPlane.zones[0]"}},
		"Balancer": {"nor a load balancer", change{Site: `{hcloud: {loadBalancer: {location: hel1}}}`}, []string{"sites[0].hcloud.loadBalancer.location"}},
	})
}

func TestGatewayStaysForPrivateNodes(t *testing.T) {
	f := fixture(cloudOnly)
	first := f.Input(t, change{Site: `{network: {natGateway: 10.0.0.2}}`, Pool: providertest.NoPublicIP})
	_, found := f.Replan(t, first.Plan, providertest.Created(f.One(t, first, "server-general-1").Node))
	providertest.Equal(t, "the pool is public now, but its node is not", []string{"spec.sites[0].network.natGateway"}, paths(found.Errors))
}
