package scaleway_test

import (
	"net/netip"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider/providertest"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider/scaleway"
	"github.com/functiontaloscluster/function-talos-cluster/internal/state"
)

var addresses = cmpopts.EquateComparable(netip.Addr{})

func TestObjectsOfAWorker(t *testing.T) {
	var got []string
	for _, r := range fixture.Composed(fixture.Input(t, change{Site: `{network: {ipFamilies: [IPv4]}}`, Pool: `{count: 1}`}), "") {
		if r.Node != nil && !r.Node.Pool.ControlPlane {
			got = append(got, r.Name)
		}
	}
	if diff := cmp.Diff([]string{"ipv4-general-1", "server-general-1"}, got); diff != "" {
		t.Errorf("-want, +got:\n%s", diff)
	}
}

func TestLeasesWaitForEveryBooking(t *testing.T) {
	in := fixture.Input(t, change{Site: gateway})
	bookings := fixture.Composed(in, "reserved-")
	last := bookings[len(bookings)-1].Name
	for _, name := range []string{"server-general-1", "gatewaynetwork-par"} {
		if needs := fixture.One(t, in, name).Needs; !slices.Contains(needs, last) {
			t.Errorf("%s needs %v, and not %s", name, needs, last)
		}
	}
	for _, r := range slices.Backward(bookings) {
		if fixture.One(t, in, last).Ready {
			t.Errorf("%s is ready before %s is", last, r.Name)
		}
		in.Observed[r.Name] = providertest.Available(t, `{id: fr-par/x}`)
	}
	if !fixture.One(t, in, last).Ready {
		t.Errorf("%s is not ready with all booked", last)
	}
}

func TestAnObservedAddressStaysBooked(t *testing.T) {
	in := fixture.Input(t)
	in.Plan = in.Plan.Apply(state.AddressAssigned{Node: in.Plan.Nodes[0].Name, Address: netip.MustParseAddr("172.16.0.77")})
	if needs := fixture.One(t, in, "nic-control-plane-1").Needs; !slices.Contains(needs, fixture.One(t, in, "reserved-par-172-16-0-77").Name) {
		t.Errorf("the interface needs %v", needs)
	}
}

func TestBackendServers(t *testing.T) {
	const denies, serves = `status: {atProvider: {acl: [{action: [{type: deny}]}]}}`, `spec: {forProvider: {serverIps: [172.16.3.242]}}`
	type args struct {
		frontend, backend string
		secondIsLeaving   bool
	}
	cases := map[string]struct {
		reason string
		args   args
		want   []any
	}{
		"New":            {"It is empty until the frontend denies strangers.", args{}, []any{}},
		"Leaving":        {"A control plane that is being removed is left out.", args{frontend: denies, secondIsLeaving: true}, []any{"172.16.3.242", "172.16.3.244"}},
		"FrontendUnseen": {"One that serves is not emptied.", args{backend: serves}, []any{"172.16.3.242", "172.16.3.243", "172.16.3.244"}},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			in := fixture.Input(t)
			in.Observed["lb-public-frontend"] = providertest.Value(t, providertest.Parse(t, tc.args.frontend))
			in.Observed["lb-public-backend"] = providertest.Value(t, providertest.Parse(t, tc.args.backend))
			if tc.args.secondIsLeaving {
				in.Plan = in.Plan.Apply(state.RemovalStarted{Node: in.Plan.Nodes[1].Name})
			}
			got := providertest.Value(t, fixture.One(t, in, "lb-public-backend").Object).Get("spec", "forProvider", "serverIps").Any()
			providertest.Equal(t, tc.reason, any(tc.want), got)
		})
	}
}

func TestServerReadiness(t *testing.T) {
	const public = `state: started, publicIps: [{address: "2001:db8::1"}, {address: 198.51.100.1}]`
	machine := provider.Machine{ID: "fr-par-1/a", ProviderID: "scaleway://instance/fr-par-1/a", PublicIPv4: netip.MustParseAddr("198.51.100.1"), PublicIPv6: netip.MustParseAddr("2001:db8::1")}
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
			in, server := fixture.Input(t), providertest.Available(t, tc.args)
			in.Observed["server-general-1"] = server
			r := fixture.One(t, in, "server-general-1")
			got := want{r.Ready, scaleway.Provider{}.Facts(in).Machines[r.Node.Name], scaleway.Provider{}.Inspect(server).Address}
			if diff := cmp.Diff(tc.want, got, addresses); diff != "" {
				t.Errorf("%s\n-want, +got:\n%s", tc.reason, diff)
			}
		})
	}
}

func TestAnExistingNetworkOfAnotherRange(t *testing.T) {
	in := fixture.Input(t, change{Site: existing})
	in.Observed["network-par"] = providertest.Available(t, `{id: fr-par/x, ipv4Subnet: [{subnet: 172.20.0.0/24}]}`)
	if r := fixture.One(t, in, "network-par"); r.Ready || !strings.Contains(r.Problem, "172.20.0.0/24") {
		t.Errorf("ready: %v, problem: %q", r.Ready, r.Problem)
	}
}

func TestASiteWithoutPoolsComposesNothing(t *testing.T) {
	if got := fixture.Composed(fixture.Input(t, change{Spec: strings.Replace(besideHetzner, "pools: [", "pools: [] # ", 1)}), ""); len(got) > 0 {
		t.Errorf("%s is composed, with no region to be in", got[0].Name)
	}
}
