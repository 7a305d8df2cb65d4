package scaleway_test

import (
	"net/netip"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider/scaleway"
	"github.com/functiontaloscluster/function-talos-cluster/test/schema"
)

var addresses = cmpopts.EquateComparable(netip.Addr{})

// everything turns on each option that the example leaves off.
var everything = change{
	spec: `
api: {vip: {enabled: true}}
firewallRules:
- {name: ping, protocol: ICMP, cidrs: [0.0.0.0/0]}
- {name: ports, protocol: UDP, ports: [53, 30000-32767], cidrs: [192.0.2.0/24, "2001:db8::/32"]}
- {name: db, direction: Egress, ports: [5432], cidrs: [192.0.2.0/24]}
`,
	site:         `{images: [{name: talos}, {name: talos, architecture: arm64}], cloudLabels: {team: "${a} %{b} $${c}"}, network: {routes: [{destination: 192.168.0.0/24}]}, scaleway: {publicGateway: {enabled: true}}}`,
	controlPlane: `{zones: [fr-par-1, fr-par-2], disk: {type: l_ssd}, scaleway: {placement: None}}`,
	pool:         `{machineType: COPARM1-4C-16G, scaleway: {iops: 15000, placement: Optional}}`,
}

var variants = map[string]change{
	"Example":    {},
	"Everything": everything,
	"Existing":   {site: existing, spec: `{api: {loadBalancer: {public: false}}}`},
}

func TestStandInsPassTheSchemas(t *testing.T) {
	crds := schema.Load(t)
	for name, c := range variants {
		t.Run(name, func(t *testing.T) {
			in := input(t, c)
			all := composed(in, "")
			for i, r := range all {
				if err := crds.Validate(value(t, r.Object).Map()); err != nil {
					t.Errorf("%s: %v", r.Name, err)
				}
				if r.Ready {
					t.Errorf("%s is ready before it is observed", r.Name)
				}
				if slices.ContainsFunc(all[:i], func(other provider.Resource) bool { return other.Name == r.Name }) {
					t.Errorf("%s is composed twice", r.Name)
				}
			}
		})
	}
}

func TestObjectsOfAWorker(t *testing.T) {
	var got []string
	for _, r := range composed(input(t, change{site: `{network: {ipFamilies: [IPv4]}}`, pool: `{count: 1}`}), "") {
		if r.Node != nil && !r.Node.Pool.ControlPlane {
			got = append(got, r.Name)
		}
	}
	if diff := cmp.Diff([]string{"ipv4-general-1", "server-general-1"}, got); diff != "" {
		t.Errorf("-want, +got:\n%s", diff)
	}
}

func TestLeasesWaitForEveryBooking(t *testing.T) {
	in := input(t, change{site: gateway})
	bookings := composed(in, "reserved-")
	last := bookings[len(bookings)-1].Name
	for _, name := range []string{"server-general-1", "gatewaynetwork-par"} {
		if needs := one(t, in, name).Needs; !slices.Contains(needs, last) {
			t.Errorf("%s needs %v, and not %s", name, needs, last)
		}
	}
	for _, r := range slices.Backward(bookings) {
		if one(t, in, last).Ready {
			t.Errorf("%s is ready before %s is", last, r.Name)
		}
		in.Observed[r.Name] = available(t, `{id: fr-par/x}`)
	}
	if !one(t, in, last).Ready {
		t.Errorf("%s is not ready with all booked", last)
	}
}

func TestAnObservedAddressStaysBooked(t *testing.T) {
	in := input(t)
	in.Plan.Nodes[0].Address = netip.MustParseAddr("172.16.0.77")
	if needs := one(t, in, "nic-control-plane-1").Needs; !slices.Contains(needs, one(t, in, "reserved-par-172-16-0-77").Name) {
		t.Errorf("the interface needs %v", needs)
	}
}

func TestBackendLeavesOutALeavingControlPlane(t *testing.T) {
	in := create(t).in
	in.Plan.Nodes[1].Removal.Started = true
	got := value(t, one(t, in, "lb-public-backend").Object).Map("spec", "forProvider")["serverIps"]
	if diff := cmp.Diff([]any{"172.16.3.242", "172.16.3.244"}, got); diff != "" {
		t.Errorf("-want, +got:\n%s", diff)
	}
}

func TestTheAPIWaitsForNoServer(t *testing.T) {
	in := input(t, everything)
	needs := scaleway.Provider{}.Facts(in).API.Needs
	if len(needs) == 0 {
		t.Fatal("the API needs nothing")
	}
	for i := 0; i < len(needs); i++ {
		r := one(t, in, needs[i])
		if r.Node != nil {
			t.Errorf("the API waits for %s", r.Name)
		}
		needs = append(needs, r.Needs...)
	}
}

func TestServerReadiness(t *testing.T) {
	const public = `state: started, publicIps: [{address: "2001:db8::1"}, {address: 198.51.100.1}]`
	machine := provider.Machine{ID: "fr-par-1/a", PublicIPv4: netip.MustParseAddr("198.51.100.1"), PublicIPv6: netip.MustParseAddr("2001:db8::1")}
	leased := machine
	leased.PrivateIP = netip.MustParseAddr("172.16.0.5")
	type want struct {
		Ready   bool
		Machine provider.Machine
		Address netip.Addr
	}
	cases := map[string]struct {
		reason string
		args   string
		want   want
	}{
		"Whole":         {reason: "Addresses come in any order.", args: `{id: fr-par-1/a, privateIps: [{address: "fd00::1"}, {address: 172.16.0.5}], ` + public + `}`, want: want{true, leased, leased.PrivateIP}},
		"NoLease":       {reason: "A worker's private address must be observed.", args: `{id: fr-par-1/a, ` + public + `}`, want: want{Machine: machine}},
		"SecondNetwork": {reason: "An address on another network is never taken for the node's.", args: `{id: fr-par-1/a, privateIps: [{address: 172.16.0.5}, {address: 192.168.0.5}], ` + public + `}`, want: want{Ready: true, Machine: leased}},
		"Garbage":       {reason: "What cannot be read is not observed.", args: `{id: 7, privateIps: [x, {address: y}], publicIps: {}}`},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			in, server := input(t), available(t, tc.args)
			in.Observed["server-general-1"] = server
			r := one(t, in, "server-general-1")
			got := want{r.Ready, scaleway.Provider{}.Facts(in).Machines[r.Node.Name], scaleway.Provider{}.Inspect(server).Address}
			if diff := cmp.Diff(tc.want, got, addresses); diff != "" {
				t.Errorf("%s\n-want, +got:\n%s", tc.reason, diff)
			}
		})
	}
}

func TestInspectGivesTheShapeBack(t *testing.T) {
	for name, c := range variants {
		for _, r := range composed(input(t, c), "server-") {
			want := r.Node.Shape
			want.Delivery = ""
			if diff := cmp.Diff(want, scaleway.Provider{}.Inspect(value(t, r.Object)).Shape); diff != "" {
				t.Errorf("%s, %s: -want, +got:\n%s", name, r.Name, diff)
			}
		}
	}
}

func TestAnExistingNetworkOfAnotherRange(t *testing.T) {
	in := input(t, change{site: existing})
	in.Observed["network-par"] = available(t, `{id: fr-par/x, ipv4Subnet: [{subnet: 172.20.0.0/24}]}`)
	if r := one(t, in, "network-par"); r.Ready || !strings.Contains(r.Problem, "172.20.0.0/24") {
		t.Errorf("ready: %v, problem: %q", r.Ready, r.Problem)
	}
}

func TestASiteWithoutPoolsComposesNothing(t *testing.T) {
	if got := composed(input(t, change{spec: strings.Replace(besideHetzner, "pools: [", "pools: [] # ", 1)}), ""); len(got) > 0 {
		t.Errorf("%s is composed, with no region to be in", got[0].Name)
	}
}
