package hetzner_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/functiontaloscluster/function-talos-cluster/test/world"
)

func start(t *testing.T, name string, changes ...change) *world.World {
	t.Helper()
	manifest, err := json.Marshal(example(t, name, changes...).Map())
	if err != nil {
		t.Fatal(err)
	}
	return world.New(t, string(manifest)).Ready()
}

func TestWholeFunction(t *testing.T) {
	for name, tc := range scenarios() {
		t.Run(name, func(t *testing.T) {
			w := start(t, tc.example, tc.change)
			w.Poll()
			equal(t, tc.reason+": a poll changes nothing", false, w.Turn())
		})
	}
}

func TestRobotComesAndGoes(t *testing.T) {
	const cloud = `{name: eu, provider: hcloud, images: [{id: 312345678}]}`
	w := start(t, cloudOnly, change{spec: `{pools: [], sites: [` + cloud + `], controlPlane: {site: eu}}`})
	inventory, node := w.Hetzner.Inventory(), w.Nodes("")[0]
	contains(t, "the cloud's MTU", string(w.Config(node)), "mtu: 1450")

	w.Edit(`{sites: [` + cloud + `, {name: metal, provider: robot, credentialsRef: {name: robot}, robot: {vSwitch: {site: eu, vlan: 4000}}}],
		pools: [{name: big, site: metal, robot: {firewall: true}, servers: [{number: 1234567}, {number: 1234568, install: {wipe: true}}]}]}`).Ready()
	contains(t, "a running node follows the vSwitch", string(w.Config(node)), "mtu: 1400")
	contains(t, "an address is looked up", string(w.Config(w.Nodes("big")[0])), "198.51.100.77/26")
	for _, rule := range w.Hetzner.Robot.Firewall(1234568).Input {
		equal(t, "SSH is open after the install", false, slices.Contains(strings.Split(rule.DstPort, ","), "22"))
	}

	w.EditPool("big", `{servers: []}`).Ready().Edit(`{pools: []}`).Ready().Edit(`{sites: [` + cloud + `]}`).Ready()
	equal(t, "nothing of Robot is left", inventory, w.Hetzner.Inventory())
	contains(t, "and the MTU is back", string(w.Config(node)), "mtu: 1450")
}

func TestLoadBalancerGivesWayToVIP(t *testing.T) {
	w := start(t, withVIP, change{spec: `{api: {loadBalancer: {enabled: true}, vip: {enabled: false, public: false}}}`})
	w.Edit(`{api: {loadBalancer: {enabled: false}, vip: {enabled: true, public: true}}}`).Ready()
	equal(t, "no load balancer is left", 0, len(w.Hetzner.Balancers()))
	contains(t, "the endpoint is the Floating IP", w.Status().Endpoint, w.Object("api-floating-ip").Text("status", "atProvider", "ipAddress"))
	contains(t, "workers use the alias", string(w.Config(w.Nodes("general")[0])), "10.0.0.125")
}
