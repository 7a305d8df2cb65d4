package gcp_test

import (
	"net/netip"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider/gcp"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider/providertest"
	"github.com/functiontaloscluster/function-talos-cluster/test/providers"
	"github.com/functiontaloscluster/function-talos-cluster/test/standin"
)

// up runs the steps too: a private worker's instance is created only once there is a cluster to join.
func up(t *testing.T, edits ...edit) *providers.World {
	t.Helper()
	return providers.New(t, "gcp", edits...).WithSteps().Up()
}

func TestLife(t *testing.T) {
	for name, edits := range variants {
		t.Run(name, func(t *testing.T) {
			w := providers.New(t, "gcp", edits...).WithSteps()
			w.Round()
			w.CheckSchemas()
			w.Up().CheckSchemas()

			writes := w.Ready().Writes
			w.Poll()
			providertest.Equal(t, "the writes that a settled cluster causes", 0, w.Settle().Writes-writes)
			for _, n := range w.Plan().Nodes {
				if !w.GCP.Egress(n.Name) {
					t.Errorf("%s has no way out", n.Name)
				}
				want := provider.Server{Address: n.Address, Shape: n.Shape}
				want.Shape.Delivery = ""
				if diff := cmp.Diff(want, gcp.Provider{}.Inspect(w.Server(n.Name).With(nil, "status")), cmpopts.EquateComparable(netip.Addr{})); diff != "" {
					t.Errorf("An erased record must not outdate %s.\n-want, +got:\n%s", n.Name, diff)
				}
			}
			w.TearDown()
			providertest.Equal(t, "what deletion leaves", nil, w.GCP.Inventory())

			w = providers.New(t, "gcp", edits...).WithSteps()
			w.Backwards = true
			w.Up().TearDown()
			providertest.Equal(t, "what deletion leaves, in the other order", nil, w.GCP.Inventory())
		})
	}
}

// place resolves an end of a flow: an address, or a node or api with /public or /ipv6 after it.
func place(w *providers.World, text string) (addr netip.Addr, network string) {
	machines := w.GCP.Machines()
	network = machines[0].Network
	if addr, err := netip.ParseAddr(text); err == nil {
		if !addr.IsPrivate() {
			network = ""
		}
		return addr, network
	}
	name, side, _ := strings.Cut(text, "/")
	if name == "api" {
		endpoint := w.Facts("ew1").API.LoadBalancer
		if side == "" {
			return endpoint.Private, network
		}
		return endpoint.Public[0], network
	}
	m := machines[slices.IndexFunc(machines, func(m standin.Machine) bool { return m.Name == w.Plan().Cluster.ID+"-"+name })]
	return map[string]netip.Addr{"": m.PrivateIP, "public": m.PublicIPv4, "ipv6": m.PublicIPv6}[side], m.Network
}

func TestTraffic(t *testing.T) {
	const (
		admin, stranger     = "203.0.113.5", "198.51.100.5"
		cp1, cp2, cp3, node = "control-plane-1", "control-plane-2", "control-plane-3", "general-1"
	)
	type flow struct {
		from, to, protocol string
		port               int
		want               []string
	}
	controlPlanes := []string{cp1, cp2, cp3}
	cases := map[string]struct {
		reason string
		args   []edit
		flows  []flow
	}{
		"Example": {reason: "The nodes reach each other, an administrator the APIs, and a stranger nothing.", flows: []flow{
			{cp1, cp2, "tcp", 2380, []string{cp2}},
			{cp1, node, "tcp", 10250, []string{node}},
			{node, cp1, "udp", 4789, []string{cp1}},
			{cp1 + "/ipv6", cp2 + "/ipv6", "udp", 8472, []string{cp2}},
			{node, "api", "tcp", 6443, controlPlanes},
			{cp2, "api", "tcp", 6443, []string{cp2}},
			{admin, "api/public", "tcp", 6443, controlPlanes},
			{admin, cp1 + "/public", "tcp", 50000, []string{cp1}},
			{admin, cp1 + "/public", "tcp", 2379, nil},
			{stranger, "api/public", "tcp", 6443, nil},
			{stranger, cp1 + "/public", "tcp", 50000, nil},
			{stranger, cp1 + "/public", "udp", 51820, nil},
			{"2001:db8:1::5", cp1 + "/ipv6", "tcp", 6443, nil},
		}},
		"Pushed": {reason: "Only then do steps dial a worker.", args: variants["PushForAll"], flows: []flow{
			{admin, node + "/public", "tcp", 50000, []string{node}},
			{admin, node + "/public", "tcp", 6443, nil},
		}},
		"Rules": {reason: "A pool's rules are its own, and egress rules leave the cluster working.", args: append(slices.Clone(variants["Rules"]), edit{Pool: `publicIP: {ipv4: true}`}), flows: []flow{
			{stranger, node + "/public", "tcp", 31000, []string{node}},
			{stranger, cp1 + "/public", "tcp", 31000, nil},
			{"2001:db8:1::5", cp1 + "/ipv6", "tcp", 6443, []string{cp1}},
			{node, "api", "tcp", 6443, controlPlanes},
			{node, cp1, "tcp", 50001, []string{cp1}},
			{cp1, node + "/public", "tcp", 31000, []string{node}},
			{node, "general-2/public", "tcp", 31000, nil},
		}},
		"Neighbours": {
			reason: "The network's own permissive rule does not open etcd.",
			args:   append(slices.Clone(variants["ExistingSubnetwork"]), edit{Spec: `api: {allowedCIDRs: [10.128.0.0/16]}`, Site: `network: {reachable: true}`}),
			flows: []flow{
				{"10.64.0.7", cp1, "tcp", 2379, nil},
				{"10.64.0.7", "api", "tcp", 6443, nil},
				{"10.128.0.7", "api", "tcp", 6443, controlPlanes},
				{"10.128.0.7", cp1, "tcp", 50000, []string{cp1}},
				{cp1 + "/ipv6", cp2 + "/ipv6", "udp", 8472, []string{cp2}},
				{cp1 + "/ipv6", cp2 + "/ipv6", "tcp", 10250, nil},
			},
		},
		"KubeSpan": {reason: "WireGuard gets through, from behind NAT too.", args: []edit{providertest.GCPInTwoRegions}, flows: []flow{
			{node, "far-1/public", "udp", 51820, []string{"far-1"}},
			{"far-1", cp1 + "/public", "udp", 51820, []string{cp1}},
			{"far-1", cp1, "tcp", 6443, nil},
		}},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			w := up(t, tc.args...)
			for _, f := range tc.flows {
				from, network := place(w, f.from)
				to, _ := place(w, f.to)
				var got []string
				for _, name := range w.GCP.Deliver(network, standin.Packet{From: from, To: to, Protocol: f.protocol, Port: f.port}) {
					got = append(got, strings.TrimPrefix(name, w.Plan().Cluster.ID+"-"))
				}
				if !slices.Equal(f.want, got) {
					t.Errorf("%s\n%v reaches %v", tc.reason, f, got)
				}
			}
			for _, lb := range w.GCP.Balancers() {
				if len(lb.Healthy) != len(controlPlanes) {
					t.Errorf("the probes of %v reach only %v", lb.Addresses, lb.Healthy)
				}
			}
		})
	}
}
