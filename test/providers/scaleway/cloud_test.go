package scaleway_test

import (
	"maps"
	"net/netip"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider/providertest"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider/scaleway"
	"github.com/functiontaloscluster/function-talos-cluster/test/providers"
	"github.com/functiontaloscluster/function-talos-cluster/test/standin"
)

func up(t *testing.T, changes ...change) *providers.World {
	t.Helper()
	return providers.New(t, "scaleway", changes...).Up()
}

func machine(t *testing.T, w *providers.World, key string) standin.Machine {
	t.Helper()
	for _, m := range w.Scaleway.Machines() {
		if strings.HasSuffix(m.Name, key) {
			return m
		}
	}
	t.Fatalf("there is no machine %s", key)
	return standin.Machine{}
}

func TestLife(t *testing.T) {
	cases := maps.Clone(variants)
	cases["ThreePlacementGroups"] = change{Pool: `{count: 45}`}
	cases["FullNetwork"] = change{Site: `{network: {cidr: 172.16.0.0/27}, scaleway: {publicGateway: {enabled: true}}}`, Pool: `{count: 14}`}
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			w := providers.New(t, "scaleway", c)
			w.Round()
			w.CheckSchemas()
			providertest.Equal(t, "the resources that are not ready before they are observed", len(w.Resources), len(w.Resources.Unready()))
			w.Up().CheckSchemas()

			facts := w.Facts("par")
			for _, n := range w.Plan().Nodes {
				m, got := machine(t, w, n.Name), facts.Machines[n.Name]
				if n.Pool.ControlPlane {
					got.PrivateIP = n.Address
				}
				if diff := cmp.Diff(provider.Machine{ID: m.ID, ProviderID: "scaleway://instance/" + m.ID, PrivateIP: m.PrivateIP, PublicIPv4: m.PublicIPv4, PublicIPv6: m.PublicIPv6}, got, addresses); diff != "" {
					t.Errorf("%s: -cloud, +facts:\n%s", n.Name, diff)
				}
				if !w.Scaleway.Egress(n.Name) {
					t.Errorf("%s has no way out", n.Name)
				}
				shape := scaleway.Provider{}.Inspect(w.Server(n.Name).With(nil, "status")).Shape
				shape.Delivery = n.Shape.Delivery
				providertest.Equal(t, "the shape that "+n.Name+" shows without its record", n.Shape, shape)
			}
			checkAPINeedsNoNode(t, w)
			tearDown(t, w)
		})
	}
	for name, c := range variants {
		t.Run(name+"Backwards", func(t *testing.T) {
			w := providers.New(t, "scaleway", c)
			w.Backwards = true
			tearDown(t, w.Up())
		})
	}
}

func tearDown(t *testing.T, w *providers.World) {
	t.Helper()
	w.TearDown()
	providertest.Equal(t, "what deletion leaves", nil, w.Scaleway.Inventory())
}

func checkAPINeedsNoNode(t *testing.T, w *providers.World) {
	t.Helper()
	needs := w.Facts("par").API.Needs
	if len(needs) == 0 {
		t.Fatal("the API needs nothing")
	}
	for i := 0; i < len(needs); i++ {
		r, composed := w.Resources[needs[i]]
		if !composed || r.Node != nil {
			t.Errorf("the API waits for %s, which is not composed or goes with a node", needs[i])
		}
		needs = append(needs, r.Needs...)
	}
}

func TestWhoGetsThrough(t *testing.T) {
	w := up(t, everything)
	api, plane, worker := w.Facts("par").API, machine(t, w, "control-plane-1"), machine(t, w, "general-1")
	admin, listed, stranger := netip.MustParseAddr("203.0.113.9"), netip.MustParseAddr("192.0.2.9"), netip.MustParseAddr("198.51.100.9")
	cases := map[string]struct {
		reason string
		args   standin.Packet
		want   int
	}{
		"API":          {"An allowed range reaches every control plane.", standin.Packet{From: admin, To: api.LoadBalancer.Public[0], Protocol: "tcp", Port: 6443}, 3},
		"APIStranger":  {"The ACL ends in a denial.", standin.Packet{From: stranger, To: api.LoadBalancer.Public[0], Protocol: "tcp", Port: 6443}, 0},
		"APIOverIPv6":  {"For both families.", standin.Packet{From: netip.MustParseAddr("2001:db8::9"), To: api.LoadBalancer.Public[1], Protocol: "tcp", Port: 6443}, 0},
		"APIFromNode":  {"Nodes use the private address.", standin.Packet{From: worker.PrivateIP, To: api.LoadBalancer.Private, Protocol: "tcp", Port: 6443}, 3},
		"VIP":          {"Or the VIP.", standin.Packet{From: worker.PrivateIP, To: api.VIP.Private, Protocol: "tcp", Port: 6443}, 3},
		"Trustd":       {"The private network is open.", standin.Packet{From: worker.PrivateIP, To: plane.PrivateIP, Protocol: "tcp", Port: 50001}, 1},
		"Talos":        {"Steps reach a control plane.", standin.Packet{From: admin, To: plane.PublicIPv4, Protocol: "tcp", Port: 50000}, 1},
		"TalosOthers":  {"Nobody else does.", standin.Packet{From: stranger, To: plane.PublicIPv4, Protocol: "tcp", Port: 50000}, 0},
		"Etcd":         {"It is never public.", standin.Packet{From: admin, To: plane.PublicIPv4, Protocol: "tcp", Port: 2379}, 0},
		"Kubelet":      {"Nor is the kubelet.", standin.Packet{From: admin, To: worker.PublicIPv4, Protocol: "tcp", Port: 10250}, 0},
		"Rule":         {"A rule's range of ports is open.", standin.Packet{From: listed, To: worker.PublicIPv4, Protocol: "udp", Port: 31000}, 1},
		"RuleOverIPv6": {"For both families.", standin.Packet{From: netip.MustParseAddr("2001:db8::9"), To: worker.PublicIPv6, Protocol: "udp", Port: 53}, 1},
		"RuleProtocol": {"Only for its protocol.", standin.Packet{From: listed, To: worker.PublicIPv4, Protocol: "tcp", Port: 31000}, 0},
		"Egress":       {"With an Egress rule, what none allows stays in.", standin.Packet{From: worker.PublicIPv6, To: plane.PublicIPv6, Protocol: "udp", Port: 31000}, 0},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			if got := w.Scaleway.Deliver(worker.Network, tc.args); len(got) != tc.want {
				t.Errorf("%s\nwant %d machines, got %v", tc.reason, tc.want, got)
			}
		})
	}
}

func TestEditsAreMadeInPlace(t *testing.T) {
	ipv4 := change{Site: `network: {ipFamilies: [IPv4]}`, ControlPlane: `publicIP: {ipv6: false}`, Pool: `publicIP: {ipv6: false}`}
	w := up(t, ipv4)
	before := w.Scaleway.Machines()
	w.Change(ipv4, change{
		Spec: `api: {allowedCIDRs: [192.0.2.0/24], vip: {enabled: true}}`,
		Site: `{network: {ipFamilies: [IPv4, IPv6]}, cloudLabels: {team: "${a}"}, scaleway: {loadBalancerType: LB-GP-M, publicGateway: {enabled: true}}}`,
		Pool: `scaleway: {placement: Optional}`,
	}).Up()
	if diff := cmp.Diff(before, w.Scaleway.Machines(), addresses); diff != "" {
		t.Errorf("-before, +after:\n%s", diff)
	}
	if tags := provider.AtProvider(w.Object("server-general-1")).List("tags"); tags[len(tags)-1].Text() != "team=${a}" {
		t.Errorf("the cloud has the tag %q", tags[len(tags)-1].Text())
	}
}

func TestAPrivateLoadBalancerServesBeforeThePublicOneGoes(t *testing.T) {
	w := up(t).WithSteps().Up().Change(change{Spec: `{deletionProtection: false, api: {loadBalancer: {public: false}}}`})
	for range 30 {
		w.Round()
		if balancers := w.Scaleway.Balancers(); len(balancers) == 2 && len(balancers[0].Healthy) == 3 && len(balancers[1].Healthy) == 3 && balancers[1].Addresses[0].IsPrivate() {
			providertest.Equal(t, "what the cloud has refused", nil, w.Refusals)
			return
		}
	}
	t.Errorf("the two never serve together; the load balancers are %+v", w.Scaleway.Balancers())
}

func TestUserDataArrivesAsWritten(t *testing.T) {
	const config = "a: ${HOME} %{ if x } $${b} %%{c} $$ %\n"
	w, userData := up(t), scaleway.Provider{}.UserData()
	server := w.Object("server-general-1").With(nil, "spec", "initProvider", "additionalVolumeIds").
		With(structpb.NewStringValue(userData.Encode([]byte(config))), append([]string{"spec", "initProvider"}, userData.Path...)...)
	w.Destroy(server.Name())
	w.Put(server)
	w.Provide()
	providertest.Equal(t, "the user data of the server that is created anew", config, string(machine(t, w, "general-1").UserData))
}
