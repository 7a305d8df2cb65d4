package network_test

import (
	"fmt"
	"strings"

	"pgregory.net/rapid"
)

// input has a management cluster that comes from one range over the internet, and
// from another over private networks.
const input = `managementCIDRs: [192.0.2.0/28, 192.168.7.0/28]`

const header = `apiVersion: talos.fn.crossplane.io/v1alpha1
kind: TalosCluster
metadata: {name: random, namespace: team-a}
spec:
  `

var (
	sites = map[string]string{
		"hcloud":   `provider: hcloud, credentialsRef: {name: hcloud}, images: [{id: "312345678"}]`,
		"scaleway": `provider: scaleway, credentialsRef: {name: scaleway}, images: [{zone: fr-par-1, id: 11111111-1111-1111-1111-111111111111}]`,
		"gcp":      `provider: gcp, gcp: {project: example-project}, images: [{family: talos}]`,
	}
	machines = map[string]string{
		"hcloud":   `machineType: cx23, zones: [fsn1, nbg1]`,
		"scaleway": `machineType: PRO2-XS, zones: [fr-par-1]`,
		"gcp":      `machineType: e2-standard-2, zones: [europe-west1-b, europe-west1-c]`,
	}
)

// A draft is a valid cluster in the making. Its first site has the control planes.
type draft struct {
	t *rapid.T

	dualStack, robot   bool
	spec, sites, pools []string
}

// chance does not lean to one end, as rapid's numbers do.
func (d *draft) chance(oneIn uint) bool {
	n := uint(0)
	for range 6 {
		if n *= 2; rapid.Bool().Draw(d.t, "bit") {
			n++
		}
	}
	return n%oneIn == 0
}

func (d *draft) maybe(oneIn uint, text string) string {
	if d.chance(oneIn) {
		return text
	}
	return ""
}

func (d *draft) rules() string {
	rules := d.maybe(4, `{name: web, ports: [8443], cidrs: [0.0.0.0/0]},`) + d.maybe(6, `{name: mail, direction: Egress, ports: [587], cidrs: [0.0.0.0/0]}`)
	return "firewallRules: [" + rules + "]"
}

func (d *draft) machines(site, provider string, count int, private bool) string {
	text := fmt.Sprintf("site: %s, count: %d, %s", site, count, machines[provider])
	// Only Google's firewall covers a node without a public address.
	if !private || provider == "gcp" {
		text += ", " + d.rules()
	}
	if private {
		text += ", publicIP: {ipv4: false, ipv6: false}"
	}
	return text
}

func (d *draft) site(i int, private bool) {
	provider := "hcloud"
	if !d.chance(3) {
		provider = map[bool]string{true: "scaleway", false: "gcp"}[d.chance(2) && !private]
	}
	// The control planes' site is not always the first by name.
	name := fmt.Sprint(d.maybe(2, "z"), "s", i)
	reachable := d.chance(4) || (private && d.chance(2))
	network := fmt.Sprintf("reachable: %t", reachable)
	if d.dualStack || d.chance(4) {
		network += ", ipFamilies: [IPv4, IPv6]"
	}
	if reachable {
		network += ", routes: [{destination: 192.168.7.0/28}]"
	}
	if provider == "hcloud" && private {
		network += fmt.Sprintf(", cidr: 10.%d.0.0/16, natGateway: 10.%[1]d.0.2", 10+i)
	}
	d.sites = append(d.sites, fmt.Sprintf("{name: %s, %s, network: {%s}, %s}", name, sites[provider], network, d.rules()))
	if i == 0 {
		d.controlPlane(name, provider, private && reachable && d.chance(2))
	}
	if i > 0 || !d.chance(4) {
		push := ""
		if !private || reachable {
			push = d.maybe(3, ", configDelivery: Push")
		}
		d.pools = append(d.pools, fmt.Sprintf("{name: p%d, %s%s}", i, d.machines(name, provider, 1+len(d.maybe(3, "2")), private), push))
	}
	if provider == "hcloud" && !d.robot && d.chance(2) {
		d.robot = true
		families := map[bool]string{true: "IPv4, IPv6", false: "IPv4"}[d.dualStack]
		d.sites = append(d.sites, fmt.Sprintf("{name: metal, provider: robot, credentialsRef: {name: robot}, network: {ipFamilies: [%s]}, robot: {vSwitch: {site: %s, vlan: 4050}}}", families, name))
		d.pools = append(d.pools, fmt.Sprintf("{name: metal, site: metal, robot: {firewall: true}, servers: [{number: 1234567}, {number: 1234568%s}], %s}", d.maybe(2, ", install: {wipe: true}"), d.rules()))
	}
}

func (d *draft) controlPlane(site, provider string, private bool) {
	balancer, vip := !d.chance(3), provider != "gcp" && d.chance(2)
	d.spec = append(d.spec,
		"controlPlane: {"+d.machines(site, provider, 3-2*len(d.maybe(4, "1")), private)+"}",
		fmt.Sprintf("api: {allowedCIDRs: [203.0.113.0/24], loadBalancer: {enabled: %t, public: %t}, vip: {enabled: %t, public: %t}}",
			balancer, balancer && d.chance(2) && provider != "hcloud", vip, vip && provider == "hcloud" && !private && d.chance(2)))
}

var clusters = rapid.Custom(func(t *rapid.T) string {
	d := &draft{t: t}
	d.dualStack = d.chance(4)
	count := 1 + len(d.maybe(2, "2")) + len(d.maybe(3, "3"))
	// KubeSpan cannot join private nodes of two networks.
	private := false
	for i := range count {
		here := !private && d.chance(3)
		d.site(i, here)
		private = private || here
	}
	ranges, cni := "", "Flannel"
	if d.dualStack {
		ranges = `, podCIDRs: [10.244.0.0/16, "fd00:1::/56"], serviceCIDRs: [10.96.0.0/12, "fd00:2::/112"]`
	}
	if d.dualStack || d.chance(3) {
		cni = "Cilium"
	}
	return header + strings.Join(append(d.spec,
		"talos: {version: "+map[bool]string{true: "v1.12.6", false: "v1.13.9"}[d.chance(4)]+", allowedCIDRs: []}",
		"kubernetes: {version: v1.34.10"+ranges+"}",
		fmt.Sprintf("addons: {cni: {type: %s}, cloudController: {enabled: %t}, csi: {enabled: %t}}", cni, d.chance(3), d.chance(3)),
		"sites:\n  - "+strings.Join(d.sites, "\n  - "),
		"pools: [\n    "+strings.Join(d.pools, ",\n    ")+"]",
	), "\n  ")
})
