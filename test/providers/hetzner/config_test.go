package hetzner_test

import (
	"strings"
	"testing"

	"github.com/siderolabs/talos/pkg/machinery/config/config"
	"github.com/siderolabs/talos/pkg/machinery/config/validation"

	"github.com/functiontaloscluster/function-talos-cluster/internal/machineconfig"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider/providertest"
	"github.com/functiontaloscluster/function-talos-cluster/test/providers"
	fake "github.com/functiontaloscluster/function-talos-cluster/test/standin/hetzner"
)

// documents gives one map for each, without its apiVersion.
func documents(t *testing.T, text string) []fields {
	t.Helper()
	var out []fields
	for doc := range strings.SplitSeq(text, "---") {
		f := providertest.Parse(t, doc)
		delete(f, "apiVersion")
		out = append(out, f)
	}
	return out
}

func encoded(t *testing.T, docs []config.Document) string {
	t.Helper()
	for _, doc := range docs {
		if v, ok := doc.(config.Validator); ok {
			if _, err := v.Validate(nil, validation.WithStrict()); err != nil {
				t.Errorf("%s is invalid: %v", doc.Kind(), err)
			}
		}
	}
	data, err := machineconfig.Encode(docs)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestConfig(t *testing.T) {
	const (
		public = `{kind: LinkConfig, name: eth0, up: true, routes: [{destination: 169.254.169.254/32, gateway: 172.31.1.1, metric: 512}]}
--- {kind: DHCPv4Config, name: eth0, ignoreHostname: true}
--- `
		routes    = `{network: {natGateway: 10.0.0.2, routes: [{destination: 172.16.0.0/24}]}}`
		resolvers = `--- {kind: ResolverConfig, nameservers: [{address: 185.12.64.1}, {address: 185.12.64.2}]}`
	)
	type args struct {
		example string
		change  change
		node    string
	}
	cases := map[string]struct {
		reason string
		args   args
		want   string
	}{
		"BothLinks": {"the metadata route is on the public link, and NAT is not used", args{cloudOnly, change{Site: routes}, "general-1"}, public + `
{kind: LinkConfig, name: eth1, up: true, mtu: 1450, routes: [{destination: 172.16.0.0/24, gateway: 10.0.0.1, metric: 512}]}
--- {kind: DHCPv4Config, name: eth1, ignoreHostname: true}`},
		"PrivateOnly": {"the private link is the first, and has the default route", args{cloudOnly, change{Site: routes, Pool: providertest.NoPublicIP}, "general-1"}, `
{kind: LinkConfig, name: eth0, up: true, mtu: 1450, routes: [{gateway: 10.0.0.1, metric: 512}, {destination: 172.16.0.0/24, gateway: 10.0.0.1, metric: 512}]}
--- {kind: DHCPv4Config, name: eth0, ignoreHostname: true}`},
		"OnlyIPv6": {"the private link is the second, and the gateway is that of the whole network", args{cloudOnly, change{
			Site: `{network: {existing: 4711, cidr: 10.0.8.0/22, routes: [{destination: 0.0.0.0/0}]}, hcloud: {existingRange: 10.0.0.0/16}}`,
			Pool: `{publicIP: {ipv4: false, ipv6: true}}`,
		}, "general-1"}, `
{kind: LinkConfig, name: eth1, up: true, mtu: 1450, routes: [{gateway: 10.0.0.1, metric: 512}]}
--- {kind: DHCPv4Config, name: eth1, ignoreHostname: true}`},
		"BesideRobot": {"the MTU is the vSwitch's", args{withRobot, change{}, "control-plane-1"}, public + `
{kind: LinkConfig, name: eth1, up: true, mtu: 1400}
--- {kind: DHCPv4Config, name: eth1, ignoreHostname: true}
--- {kind: LinkConfig, name: lo, addresses: [{address: 198.18.150.129/32}]}`},
		"VIP": {"Talos moves the alias address", args{withVIP, change{Spec: `{api: {vip: {public: false}}}`}, "control-plane-1"}, public + `
{kind: LinkConfig, name: eth1, up: true, mtu: 1450}
--- {kind: DHCPv4Config, name: eth1, ignoreHostname: true}
--- {kind: HCloudVIPConfig, name: 10.0.0.125, link: eth1, apiToken: ` + fake.Token + `}`},
		"WorkerBesideVIP": {"a worker gets no token", args{withVIP, change{}, "general-1"}, public + `
{kind: LinkConfig, name: eth1, up: true, mtu: 1450}
--- {kind: DHCPv4Config, name: eth1, ignoreHostname: true}`},
		"LookedUp": {"a dedicated server is static, on whichever link has a cable", args{withRobot, change{}, installed}, `
{kind: LinkAliasConfig, name: uplink, selector: {match: 'link.link_state && !(link.driver in ["cdc_ether", "rndis_host"])'}}
--- {kind: LinkConfig, name: uplink, up: true, addresses: [{address: 198.51.100.78/26}, {address: "2001:db8:10:21::1/64"}], routes: [{gateway: 198.51.100.65}, {gateway: "fe80::1"}]}
--- {kind: VLANConfig, name: vlan4050, vlanID: 4050, parent: uplink, up: true, mtu: 1400, addresses: [{address: 10.0.88.12/25}],
  routes: [{destination: 10.0.0.0/16, gateway: 10.0.88.1, metric: 512}]}
` + resolvers},
		"DedicatedPrivate": {"without IPv4 it goes through the network's gateway", args{withRobot, change{
			Site: routes, SecondSite: `{network: {reachable: true}}`,
			Pool: `{publicIP: {ipv4: false, ipv6: false}, robot: {link: eno1, firewall: true}, servers: [{number: 1234567, link: enp195s0f0np0}]}`,
		}, given}, `
{kind: LinkConfig, name: enp195s0f0np0, up: true}
--- {kind: VLANConfig, name: vlan4050, vlanID: 4050, parent: enp195s0f0np0, up: true, mtu: 1400, addresses: [{address: 10.0.88.2/25}], routes: [
  {destination: 10.0.0.0/16, gateway: 10.0.88.1, metric: 512}, {gateway: 10.0.88.1, metric: 512}, {destination: 172.16.0.0/24, gateway: 10.0.88.1, metric: 512}]}
` + resolvers},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			w := providers.New(t, tc.args.example, tc.args.change).Up()
			n := w.Node(tc.args.node)
			providertest.Equal(t, tc.reason, documents(t, tc.want), documents(t, encoded(t, w.Facts(n.Pool.Site.Name).Config(n).Documents)))
		})
	}
}

func TestDedicatedIdentity(t *testing.T) {
	w := providers.New(t, withRobot).Up()
	got := w.Facts("dedicated").Config(w.Node(given))
	providertest.Equal(t, "its provider id and region", []string{"hrobot://1234567", "fsn1"}, []string{got.ProviderID, got.Region})
	providertest.Equal(t, "its labels", map[string]string{
		"nodeid": "1234567", "instance.hetzner.cloud/provided-by": "robot",
		"topology.kubernetes.io/zone": "fsn1-dc14", "node.kubernetes.io/instance-type": "AX42",
	}, got.Labels)
}
