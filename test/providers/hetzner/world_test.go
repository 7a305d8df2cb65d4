package hetzner_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/functiontaloscluster/function-talos-cluster/internal/provider/providertest"
	"github.com/functiontaloscluster/function-talos-cluster/test/providers"
	"github.com/functiontaloscluster/function-talos-cluster/test/world"
)

func start(t *testing.T, name string, changes ...change) *world.World {
	t.Helper()
	return providers.New(t, name, changes...).Ready()
}

func TestRobotComesAndGoes(t *testing.T) {
	const cloud = `{name: eu, provider: hcloud, images: [{id: 312345678}]}`
	w := start(t, cloudOnly, change{Spec: `{pools: [], sites: [` + cloud + `], controlPlane: {site: eu}}`})
	inventory, node := w.Hetzner.Inventory(), w.Nodes("")[0]
	providertest.Contains(t, "the cloud's MTU", string(w.Config(node)), "mtu: 1450")

	w.Edit(`{sites: [` + cloud + `, {name: metal, provider: robot, credentialsRef: {name: robot}, robot: {vSwitch: {site: eu, vlan: 4000}}}],
		pools: [{name: big, site: metal, robot: {firewall: true}, servers: [{number: 1234567}, {number: 1234568, install: {wipe: true}}]}]}`).Ready()
	providertest.Contains(t, "a running node follows the vSwitch", string(w.Config(node)), "mtu: 1400")
	providertest.Contains(t, "an address is looked up", string(w.Config(w.Nodes("big")[0])), "198.51.100.77/26")
	for _, rule := range w.Hetzner.Robot.Firewall(1234568).Input {
		providertest.Equal(t, "SSH is open after the install", false, slices.Contains(strings.Split(rule.DstPort, ","), "22"))
	}

	w.EditPool("big", `{servers: []}`).Ready().Edit(`{pools: []}`).Ready().Edit(`{sites: [` + cloud + `]}`).Ready()
	providertest.Equal(t, "nothing of Robot is left", inventory, w.Hetzner.Inventory())
	providertest.Contains(t, "and the MTU is back", string(w.Config(node)), "mtu: 1450")
}

func TestLoadBalancerGivesWayToVIP(t *testing.T) {
	w := start(t, withVIP, change{Spec: `{api: {loadBalancer: {enabled: true}, vip: {enabled: false, public: false}}}`})
	w.Edit(`{api: {loadBalancer: {enabled: false}, vip: {enabled: true, public: true}}}`).Ready()
	providertest.Equal(t, "no load balancer is left", 0, len(w.Hetzner.Balancers()))
	providertest.Contains(t, "the endpoint is the Floating IP", w.Status().Endpoint, w.Object("api-floating-ip").Text("status", "atProvider", "ipAddress"))
	providertest.Contains(t, "workers use the alias", string(w.Config(w.Nodes("general")[0])), "10.0.0.125")
}
