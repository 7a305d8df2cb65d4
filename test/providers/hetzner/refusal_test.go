package hetzner_test

import (
	"fmt"
	"slices"
	"testing"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
	"github.com/functiontaloscluster/function-talos-cluster/internal/state"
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
			_, found := model(t, example(t, name, tc.args), was, nil)
			errs := found.Errors
			for i := range tc.want {
				tc.want[i] = "spec." + tc.want[i]
			}
			equal(t, fmt.Sprint(tc.reason, errs), tc.want, paths(errs))
		})
	}
}

func ranges(n int) string {
	return repeat(n, func(i int) string { return fmt.Sprintf("198.18.%d.%d/32", i/256, i%256) })
}

func TestCloudRefusals(t *testing.T) {
	rule := func(ports, cidrs int) change {
		return change{pool: fmt.Sprintf(`{firewallRules: [{name: a, ports: [%s], cidrs: [%s]}]}`, repeat(ports, func(i int) string { return fmt.Sprint(i + 1) }), ranges(cidrs))}
	}
	refuses(t, cloudOnly, record.Cluster{}, map[string]refusal{
		"Disk":         {"the type decides it", change{pool: `{disk: {sizeGB: 80}}`}, []string{"pools[0].disk"}},
		"Architecture": {"so does it this", change{pool: `{architecture: arm64}`}, []string{"pools[0].architecture"}},
		"Images": {
			"Hetzner has ids and labels",
			change{site: `{images: [{name: a}, {architecture: arm64, family: a}, {zone: fsn1, id: "${x}"}, {zone: hel1, id: "9007199254740993"}]}`},
			[]string{"sites[0].images[0].name", "sites[0].images[1].family", "sites[0].images[2].id", "sites[0].images[3].id"},
		},
		"LookupToken": {"a lookup needs one", change{site: `{images: [{selector: a=b}, {architecture: arm64, id: 1}]}`}, []string{"sites[0].credentialsRef"}},
		"VIPToken":    {"as does the VIP", change{spec: `{api: {vip: {enabled: true}}}`}, []string{"sites[0].credentialsRef"}},
		"AddonToken":  {"and the addons", change{spec: bothAddons}, []string{"sites[0].credentialsRef"}},
		"Labels": {
			"they must fit",
			change{site: `{cloudLabels: {a: "${b}", hetzner.cloud/a: b}}`, pool: `{cloudLabels: {talos.fn.crossplane.io/pool: control-plane}}`},
			[]string{"pools[0].cloudLabels[talos.fn.crossplane.io/pool]", "sites[0].cloudLabels[a]", "sites[0].cloudLabels[hetzner.cloud/a]"},
		},
		"TwoZones":     {"a network is in one zone", change{pool: `{zones: [ash]}`}, []string{"pools[0].zones[0]"}},
		"NoLocation":   {"a typing error", change{pool: `{zones: [fsn]}`}, []string{"pools[0].zones[0]"}},
		"NewLocation":  {"is told from a new location", change{pool: `{zones: [ams1]}`, site: `{hcloud: {networkZone: eu-central}}`}, nil},
		"Words":        {"no text reaches Terraform", change{site: `{hcloud: {networkZone: "${a}", loadBalancer: {type: "%{b}", location: "${c}"}}}`}, []string{"sites[0].hcloud.loadBalancer.location", "sites[0].hcloud.loadBalancer.type", "sites[0].hcloud.networkZone"}},
		"NoBalancer":   {"an option is never ignored", change{spec: `{api: {loadBalancer: {enabled: false}}}`, site: `{hcloud: {loadBalancer: {type: lb21}}}`}, []string{"sites[0].hcloud.loadBalancer"}},
		"SmallRange":   {"a network is a /24 at least", change{site: `{network: {cidr: 10.0.0.0/25}}`}, []string{"sites[0].network.cidr"}},
		"BadRange":     {"other fields are still checked", change{site: `{network: {cidr: x, natGateway: 10.0.0.2}}`, pool: `{zones: [], disk: {type: a}}`}, []string{"pools[0].disk", "pools[0].zones", "sites[0].network.cidr"}},
		"NetworkName":  {"a network is named by its id", change{site: `{network: {existing: mine, cidr: 10.0.0.0/16}}`}, []string{"sites[0].network.existing"}},
		"WholeRange":   {"it contains the site's", change{site: `{network: {existing: 1, cidr: 10.0.0.0/16}, hcloud: {existingRange: 10.1.0.0/16}}`}, []string{"sites[0].hcloud.existingRange"}},
		"NoWayOut":     {"IPv6 alone reaches no registry", change{pool: `{publicIP: {ipv4: false, ipv6: true}}`}, []string{"pools[0].publicIP.ipv4"}},
		"EmptyRoute":   {"a new network has no route already", change{site: `{network: {routes: [{destination: 0.0.0.0/0}]}}`, pool: noPublicIP}, []string{"pools[0].publicIP.ipv4"}},
		"FarGateway":   {"a gateway is in the network", change{site: `{network: {natGateway: 10.9.0.2}}`}, []string{"sites[0].network.natGateway"}},
		"TakenGateway": {"and not at a reserved address", change{site: `{network: {natGateway: 10.0.0.1, routes: [{destination: 172.16.0.0/24, gateway: 10.0.0.126}]}}`}, []string{"sites[0].network.natGateway", "sites[0].network.routes[0].gateway"}},
		"Destinations": {"a route leads elsewhere", change{site: `{network: {cidr: 10.0.0.0/16, natGateway: 10.0.0.2, routes: [{destination: 0.0.0.0/0}, {destination: 10.0.3.0/24}]}}`}, []string{"sites[0].network.routes[0].destination", "sites[0].network.routes[1].destination"}},
		"FloatingIP":   {"it needs IPv4", change{spec: `{api: {vip: {enabled: true, public: true}}}`, site: `{credentialsRef: {name: a}, network: {natGateway: 10.0.0.2, reachable: true}}`, controlPlane: noPublicIP}, []string{"api.vip.public"}},
		"PrivateRules": {"no firewall filters a private node", change{site: `{network: {natGateway: 10.0.0.2}}`, pool: `{publicIP: {ipv4: false}, firewallRules: [{name: a, ports: [1], cidrs: [0.0.0.0/0]}]}`}, []string{"pools[0].firewallRules"}},
		"FullNetwork":  {"99 servers fit", change{pool: `{count: 94}`}, nil},
		"OverfullNet":  {"100 leave no room for a replacement", change{pool: `{count: 95}`}, []string{"sites[0]"}},
		"FullFirewall": {"50 rules fit, one of which is for the Talos API", rule(49, 10), nil},
		"ManyRules":    {"51 do not", rule(50, 1), []string{"pools[0].firewallRules"}},
		"ManyRanges":   {"nor 501", rule(3, 167), []string{"pools[0].firewallRules"}},
		"PrimaryIPs": {"each is an id, once, for a family and zone of the pool", change{pool: `{count: 0, hcloud: {primaryIPs: [{ipv4: 198.51.100.1}, {ipv6: 2}, {ipv4: 3}, {ipv4: 3, zone: hel1}, {}]}}`}, []string{
			"pools[0].hcloud.primaryIPs[0].ipv4", "pools[0].hcloud.primaryIPs[1].ipv6", "pools[0].hcloud.primaryIPs[2].ipv4",
			"pools[0].hcloud.primaryIPs[3].ipv4", "pools[0].hcloud.primaryIPs[3].zone", "pools[0].hcloud.primaryIPs[4]",
		}},
		"FewPrimaryIPs": {"each node needs one", change{pool: `{hcloud: {primaryIPs: [{ipv4: 1}]}}`}, []string{"pools[0].hcloud.primaryIPs"}},
	})
}

func TestLongRuleIsSplit(t *testing.T) {
	r := newRig(t, cloudOnly, change{spec: `{api: {allowedCIDRs: [` + ranges(150) + `]}}`}).up()
	equal(t, "the last range gets in", 1, r.reached("198.18.0.149", r.machine("control-plane-1").PublicIPv4, 6443))
}

func TestRobotRefusals(t *testing.T) {
	const private = `{publicIP: {ipv4: false}, servers: [{number: 1}]}`
	refuses(t, withRobot, record.Cluster{}, map[string]refusal{
		"NoBlock": {"the vSwitch is required", change{robot: `{robot: null, network: {cidr: ""}}`}, []string{"sites[1].robot.vSwitch.site", "sites[1].robot.vSwitch.vlan"}},
		"VLAN":    {"Robot has few", change{robot: `{robot: {vSwitch: {vlan: 4092}}}`}, []string{"sites[1].robot.vSwitch.vlan"}},
		"Abroad":  {"and only in Europe", change{controlPlane: `{zones: [ash]}`}, []string{"sites[1].robot.vSwitch.site"}},
		"NoLogin": {"nothing works without one", change{robot: `{credentialsRef: null}`}, []string{"sites[1].credentialsRef"}},
		"Outside": {"the range is a part of the network", change{robot: `{network: {cidr: 10.1.0.0/24}}`}, []string{"sites[1].network.cidr"}},
		"Overlap": {"that no subnet has", change{robot: `{network: {cidr: 10.0.0.128/25}}`}, []string{"sites[1].network.cidr"}},
		"Gateway": {"and no gateway is in", change{site: `{network: {natGateway: 10.0.88.9}}`}, []string{"sites[1].network.cidr"}},
		"CloudFields": {"an option is never ignored", change{
			robot: `{images: [{id: 1}], cloudLabels: {a: b}, providerConfigRef: {name: a}, network: {natGateway: 10.0.0.9, routes: [{destination: 172.16.0.0/24, gateway: 10.0.0.9}]}}`,
			pool:  `{cloudLabels: {a: b}}`,
		}, []string{"pools[0].cloudLabels", "sites[1].cloudLabels", "sites[1].images", "sites[1].network.natGateway", "sites[1].network.routes[0].gateway", "sites[1].providerConfigRef"}},
		"VSwitchID":  {"no text reaches a URL", change{robot: `{network: {existing: ../server/1}}`}, []string{"sites[1].network.existing"}},
		"Links":      {"a link has a Linux name", change{pool: `{robot: {link: "a b"}}`, server: `{link: abcdefghijklmnop}`}, []string{"pools[0].robot.link", "pools[0].servers[0].link"}},
		"NoMask":     {"the mask is not guessed", change{server: `{addresses: {ipv4: 198.51.100.77, ipv6: "2001:db8::/56"}}`}, []string{"pools[0].servers[0].addresses.ipv4", "pools[0].servers[0].addresses.ipv6"}},
		"FarGateway": {"the gateway is on the link", change{server: `{addresses: {gateway: 192.0.2.1}}`}, []string{"pools[0].servers[0].addresses.gateway"}},
		"Unwanted":   {"an address that would not be used", change{pool: `{publicIP: {ipv6: false}}`}, []string{"pools[0].servers[0].addresses.ipv6"}},
		"OtherDisks": {"are wiped only by an install", change{server: `{install: {wipeOtherDisks: true}}`}, []string{"pools[0].servers[0].install.wipeOtherDisks"}},
		"OnlyIPv6":   {"has no way out and no safe way in", change{pool: private}, []string{"pools[0].publicIP.ipv4", "pools[0].publicIP.ipv4", "talos.allowedCIDRs"}},
		"NoRescue":   {"the rescue system is public", change{site: `{network: {natGateway: 10.0.0.2, reachable: true}}`, pool: private, server: `{install: {wipe: true}}`}, []string{"pools[0].servers[0].install.wipe"}},
		"NoSources":  {"so is maintenance mode", change{spec: `{talos: {allowedCIDRs: ["2001:db8::/32"]}}`}, []string{"talos.allowedCIDRs"}},
		"TenRules":   {"fit", change{spec: `{talos: {allowedCIDRs: [` + ranges(4) + `]}}`}, nil},
		"Eleven":     {"do not", change{spec: `{talos: {allowedCIDRs: [` + ranges(5) + `]}}`}, []string{"pools[0].firewallRules"}},
		"NoFirewall": {"takes no rules", change{pool: `{robot: {firewall: false}, firewallRules: [{name: a, ports: [1], cidrs: [0.0.0.0/0]}]}`}, []string{"pools[0].firewallRules"}},
		"Overfull":   {"a vSwitch holds 100", change{pool: `{servers: [` + repeat(101, func(i int) string { return fmt.Sprintf("{number: %d}", i+1) }) + `]}`}, []string{"sites[1]"}},
	})
}

func TestFixedAtCreation(t *testing.T) {
	refuses(t, withRobot, newRig(t, withRobot).compose().record, map[string]refusal{
		"VLAN":     {"the members would lose their network", change{robot: `{robot: {vSwitch: {vlan: 4051}}}`}, []string{"sites[1].robot.vSwitch.vlan"}},
		"Zone":     {"a subnet cannot move", change{controlPlane: `{zones: [ash]}`}, []string{"controlPlane.zones[0]"}},
		"Balancer": {"nor a load balancer", change{site: `{hcloud: {loadBalancer: {location: hel1}}}`}, []string{"sites[0].hcloud.loadBalancer.location"}},
	})
}

func TestGatewayStaysForPrivateNodes(t *testing.T) {
	r := newRig(t, cloudOnly, change{site: `{network: {natGateway: 10.0.0.2}}`, pool: noPublicIP}).up()
	n := r.node("general-1")
	_, found := model(t, example(t, cloudOnly), r.record, []state.ObservedNode{{Name: n.Name, Record: n.Record(), ID: n.ServerID}})
	errs := found.Errors
	equal(t, "the pool is public now, but its node is not", []string{"spec.sites[0].network.natGateway"}, paths(errs))
}
