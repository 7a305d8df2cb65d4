package hetzner_test

import (
	"testing"

	"github.com/functiontaloscluster/function-talos-cluster/test/schema"
)

type scenario struct {
	reason, example string
	change          change
}

func scenarios() map[string]scenario {
	return map[string]scenario{
		"Smallest":   {"x86 and Arm behind a load balancer", cloudOnly, change{}},
		"Robot":      {"a vSwitch, lookups and dual stack", withRobot, change{}},
		"VIP":        {"an alias and a Floating IP", withVIP, change{}},
		"Production": {"addons and a pool's rules", "production", change{}},
		"RobotAddons": {"the controller has servers renamed", withRobot, change{
			spec: `{addons: {cloudController: {enabled: true}, csi: {enabled: true}}}`,
		}},
		"Private": {"no public address at all", cloudOnly, change{
			spec:         `{api: {loadBalancer: {public: false}}}`,
			site:         `{network: {reachable: true, natGateway: 10.0.0.2, routes: [{destination: 172.16.0.0/24, gateway: 10.0.1.2}]}}`,
			controlPlane: noPublicIP, pool: noPublicIP,
		}},
		"Existing": {"a part of a network that is not ours", cloudOnly, change{
			site: `{network: {existing: 4711, cidr: 10.0.8.0/22}, hcloud: {existingRange: 10.0.0.0/16, sshKeys: [admin, 815]}}`,
		}},
		"SmallestRange": {"a /24 has room for a vSwitch too", withRobot, change{
			site: `{network: {cidr: 192.168.7.0/24}}`, robot: `{network: {cidr: ""}}`, pool: `{robot: {firewall: true}, servers: [{number: 1234567}]}`,
		}},
		"TwoSites": {"two sites share a project, which takes each key once", cloudOnly, change{
			spec: `{
			sites: [{name: eu, provider: hcloud, images: [{id: 312345678}]}, {name: us, provider: hcloud, images: [{id: 312345678}]}],
			pools: [{name: far, site: us, count: 1, machineType: CCX13, zones: [ash]}], controlPlane: {site: eu}}`,
		}},
		"Options": {"everything that a pool and a site can ask for", cloudOnly, change{
			site: `{cloudLabels: {example.org/team: a}, hcloud: {networkZone: eu-central, loadBalancer: {type: lb21, location: nbg1}}}`,
			pool: `{hcloud: {placementGroup: false, keepDisk: true}, firewallRules: [
				{name: ping, protocol: ICMP, cidrs: [0.0.0.0/0]}, {name: out, direction: Egress, ports: [25, 8000-9000], cidrs: ["2001:db8::/32"]}]}`,
		}},
	}
}

func TestLife(t *testing.T) {
	for name, tc := range scenarios() {
		t.Run(name, func(t *testing.T) {
			for _, backwards := range []bool{false, true} {
				r := newRig(t, tc.example, tc.change).up()
				settled := r.desired()
				equal(t, tc.reason+": the next call is the same", settled, r.settle().desired())
				r.tearDown(backwards)
				equal(t, tc.reason+": no resource hangs", 0, len(r.objects))
				equal(t, tc.reason+": deletion leaves nothing", nil, r.cloud.Inventory())
			}
		})
	}
}

func TestSchemas(t *testing.T) {
	crds := schema.Load(t)
	for name, tc := range scenarios() {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, tc.example, tc.change)
			for resource, obj := range r.compose().desired() {
				if err := crds.Validate(obj); err != nil {
					t.Errorf("%s: %s in a preview: %v", tc.reason, resource, err)
				}
			}
			for resource, obj := range r.up().objects {
				if err := crds.Validate(obj.Object); err != nil {
					t.Errorf("%s: %s once settled: %v", tc.reason, resource, err)
				}
			}
		})
	}
}

// A provider writes status again after a restore. Until it has, nothing may be
// applied that differs from what was.
func TestErasedStatus(t *testing.T) {
	for name, tc := range scenarios() {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, tc.example, tc.change).up()
			settled, inventory := r.desired(), r.cloud.Inventory()
			for _, o := range r.objects {
				delete(o.Object, "status")
			}
			for resource, obj := range r.compose().desired() {
				if !r.waits(r.resources[resource]) {
					equal(t, tc.reason+": "+resource, settled[resource], obj)
				}
			}
			equal(t, tc.reason+": nothing is bought twice", inventory, r.up().cloud.Inventory())
		})
	}
}
