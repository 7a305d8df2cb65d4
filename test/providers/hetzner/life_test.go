package hetzner_test

import (
	"testing"

	"github.com/functiontaloscluster/function-talos-cluster/internal/membership"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider/hetzner"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider/providertest"
	"github.com/functiontaloscluster/function-talos-cluster/test/providers"
)

type scenario struct {
	reason, example string
	change          change
}

func scenarios() map[string]scenario {
	return map[string]scenario{
		"Smallest": {"x86 and Arm behind a load balancer", cloudOnly, change{}},
		"Robot":    {"a vSwitch, lookups and dual stack", withRobot, change{}},
		"VIP":      {"an alias and a Floating IP", withVIP, change{}},
		"Production": {"addons and a pool's rules", "production", change{
			// No step runs while the providers are brought up, so no image is built and no schematic confirmed.
			Spec: `{talos: {extensions: []}}`, Site: `{images: [{selector: os=talos}]}`,
			Pool: `{firewallRules: [{name: web, ports: [80, 443], cidrs: [0.0.0.0/0, "::/0"]}]}`,
		}},
		"RobotAddons": {"the controller has servers renamed", withRobot, change{
			Spec: `{addons: {cloudController: {enabled: true}, csi: {enabled: true}}}`,
		}},
		"Private": {"no public address at all", cloudOnly, change{
			Spec:         `{api: {loadBalancer: {public: false}}}`,
			Site:         `{network: {reachable: true, natGateway: 10.0.0.2, routes: [{destination: 172.16.0.0/24, gateway: 10.0.1.2}]}}`,
			ControlPlane: providertest.NoPublicIP, Pool: providertest.NoPublicIP,
		}},
		"Existing": {"a part of a network that is not ours", cloudOnly, change{
			Site: `{network: {existing: 4711, cidr: 10.0.8.0/22}, hcloud: {existingRange: 10.0.0.0/16, sshKeys: [admin, 815]}}`,
		}},
		"SmallestRange": {"a /24 has room for a vSwitch too", withRobot, change{
			Site: `{network: {cidr: 192.168.7.0/24}}`, SecondSite: `{network: {cidr: ""}}`, Pool: `{robot: {firewall: true}, servers: [{number: 1234567}]}`,
		}},
		"TwoSites": {"two sites share a project, which takes each key once", cloudOnly, change{
			Spec: `{
			sites: [{name: eu, provider: hcloud, images: [{id: 312345678}]}, {name: us, provider: hcloud, images: [{id: 312345678}]}],
			pools: [{name: far, site: us, count: 1, machineType: CCX13, zones: [ash]}], controlPlane: {site: eu}}`,
		}},
		"Options": {"everything that a pool and a site can ask for", cloudOnly, change{
			Site: `{cloudLabels: {example.org/team: a}, hcloud: {networkZone: eu-central, loadBalancer: {type: lb21, location: nbg1}}}`,
			Pool: `{hcloud: {placementGroup: false, keepDisk: true}, firewallRules: [
				{name: ping, protocol: ICMP, cidrs: [0.0.0.0/0]}, {name: out, direction: Egress, ports: [25, 8000-9000], cidrs: ["2001:db8::/32"]}]}`,
		}},
	}
}

func TestLife(t *testing.T) {
	for name, tc := range scenarios() {
		t.Run(name, func(t *testing.T) {
			t.Log(tc.reason)
			w := providers.New(t, tc.example, tc.change)
			w.Round()
			w.CheckSchemas()
			checkConfigsWaitForWhatIsNotObserved(t, w)
			settled := w.Up().Desired()
			providertest.Equal(t, "the next call is the same", settled, w.Provision().Desired())
			w.CheckSchemas()
			checkInspectRecoversTheShapes(t, w)
			checkErasedStatus(t, w)

			w.Ready().Poll()
			providertest.Equal(t, "a poll of the running cluster changes something", false, w.Turn())
			w.TearDown()
			providertest.Equal(t, "what deletion leaves", nil, w.Hetzner.Inventory())

			w = providers.New(t, tc.example, tc.change)
			w.Backwards = true
			w.Up().TearDown()
			providertest.Equal(t, "what deletion leaves, in the other order", nil, w.Hetzner.Inventory())
		})
	}
}

// checkConfigsWaitForWhatIsNotObserved provisions a new cluster. A node's config must be final as soon as it waits for nothing.
func checkConfigsWaitForWhatIsNotObserved(t *testing.T, w *providers.World) {
	t.Helper()
	type config struct {
		Documents string
		Labels    map[string]string
	}
	first := map[string]config{}
	for changed := true; changed; changed = w.Round() {
		for _, s := range w.Plan().Cluster.Sites {
			facts := w.Facts(s.Name)
			for _, n := range w.Plan().AtSite(s) {
				c := facts.Config(n)
				got := config{encoded(t, c.Documents), c.Labels}
				if want, ok := first[n.Name]; ok {
					providertest.Equal(t, "the config of "+n.Name+", once it waits for nothing", want, got)
				} else if !w.Resources.Waiting(c.Needs) {
					first[n.Name] = got
				}
			}
		}
	}
	providertest.Equal(t, "the nodes that have a config", len(w.Plan().Nodes), len(first))
}

func checkInspectRecoversTheShapes(t *testing.T, w *providers.World) {
	t.Helper()
	for _, n := range w.Plan().Nodes.Filter(func(n *membership.Node) bool { return !n.Pool.Site.Dedicated }) {
		got := hetzner.Cloud{}.Inspect(w.Server(n.Name))
		// The volumes are recovered from their own resources.
		got.Shape.Delivery, got.Shape.Volumes = n.Shape.Delivery, n.Shape.Volumes
		providertest.Equal(t, "the shape of "+n.Name, n.Shape, got.Shape)
		providertest.Equal(t, "the address of "+n.Name, n.Address.String(), got.Address.String())
	}
}

// A provider writes status again after a restore. Until it has, nothing may be
// applied that differs from what was.
func checkErasedStatus(t *testing.T, w *providers.World) {
	t.Helper()
	settled, inventory := w.Desired(), w.Hetzner.Inventory()
	erased := w.ComposeWith(func(_ string, v object.Value) object.Value { return v.With(nil, "status") })
	for name, r := range erased {
		if !erased.Waiting(r.Needs) {
			providertest.Equal(t, name+" without any status", settled[name], providertest.Value(t, r.Object).Map())
		}
	}
	for name := range settled {
		w.Put(w.Object(name).With(nil, "status"))
	}
	providertest.Equal(t, "nothing is bought twice", inventory, w.Up().Hetzner.Inventory())
}
