package scaleway_test

import (
	"maps"
	"net/netip"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	kinds "k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider/scaleway"
	"github.com/functiontaloscluster/function-talos-cluster/internal/state"
	"github.com/functiontaloscluster/function-talos-cluster/test/schema"
	"github.com/functiontaloscluster/function-talos-cluster/test/standin"
	"github.com/functiontaloscluster/function-talos-cluster/test/standin/hetzner"
	fake "github.com/functiontaloscluster/function-talos-cluster/test/standin/scaleway"
)

// A project applies what the provider composes to the stand-in, in no order but that
// of Needs. Any refusal by the cloud fails the test, so Needs must be complete.
type project struct {
	*testing.T
	*fake.Cloud

	// http plays provider-http.
	http *hetzner.Cloud

	in      provider.Input
	objects map[string]*unstructured.Unstructured
}

func create(t *testing.T, changes ...change) project {
	t.Helper()
	p := project{t, fake.New(), hetzner.New(), input(t, changes...), map[string]*unstructured.Unstructured{}}
	p.http.Serve(fake.APIPath, p.Cloud)
	p.settle()
	return p
}

func (p project) Get(kind kinds.GroupKind, namespace, name string) *unstructured.Unstructured {
	for _, u := range p.objects {
		if u.GroupVersionKind().GroupKind() == kind && u.GetNamespace() == namespace && u.GetName() == name {
			return u
		}
	}
	return nil
}

// edit changes the spec of a project whose nodes stay the same.
func (p project) edit(changes ...change) project {
	in := input(p.T, changes...)
	in.Observed = p.in.Observed
	for _, n := range in.Plan.Nodes {
		n.Presence = state.Present
	}
	p.in = in
	p.settle()
	return p
}

func (p project) settle() {
	p.Helper()
	var waiting []string
	for range 12 {
		all := composed(p.in, "")
		ready := map[string]bool{provider.CredentialsOf(p.in.Site): true}
		for _, r := range all {
			ready[r.Name] = r.Ready
		}
		waiting = nil
		for _, r := range slices.Backward(all) {
			if !slices.ContainsFunc(r.Needs, func(need string) bool { return !ready[need] }) {
				p.apply(r)
			}
			if !r.Ready {
				waiting = append(waiting, r.Name+" "+r.Problem)
			}
		}
		if len(waiting) == 0 {
			return
		}
	}
	p.Fatalf("still waiting for %q", waiting)
}

func (p project) apply(r provider.Resource) {
	p.Helper()
	u := &unstructured.Unstructured{Object: value(p.T, r.Object).Map()}
	if was := p.objects[r.Name]; was != nil {
		u.SetAnnotations(was.GetAnnotations())
	}
	u.SetName(p.in.Cluster.ObjectName(r.Name))
	u.SetNamespace(p.in.Cluster.Namespace)
	for _, cloud := range []standin.Cloud{p.Cloud, p.http} {
		if !slices.Contains(cloud.Kinds(), u.GroupVersionKind()) {
			continue
		}
		status, err := cloud.Apply(u, p)
		if err != nil {
			p.Fatalf("%s: %v", r.Name, err)
		}
		u.SetAnnotations(map[string]string{"crossplane.io/external-name": status.ExternalName})
		status.Fields["conditions"] = []any{map[string]any{"type": "Ready", "status": "True", "reason": "Available", "lastTransitionTime": "2026-01-01T00:00:00Z"}}
		u.Object["status"] = status.Fields
	}
	p.objects[r.Name], p.in.Observed[r.Name] = u, value(p.T, u.Object)
}

// destroy deletes everything at once, with retries, and honours only DeletedAfterThis.
func (p project) destroy() {
	p.Helper()
	all := composed(p.in, "")
	for range 6 {
		for _, name := range slices.Sorted(maps.Keys(p.objects)) {
			if slices.ContainsFunc(all, func(r provider.Resource) bool {
				return p.objects[r.Name] != nil && slices.Contains(r.DeletedAfterThis, name)
			}) {
				continue
			}
			policies, _, _ := unstructured.NestedStringSlice(p.objects[name].Object, "spec", "managementPolicies")
			if !slices.Contains(policies, "Delete") || p.Delete(p.objects[name], nil) == nil {
				delete(p.objects, name)
			}
		}
	}
	if left := p.Inventory(); len(left) > 0 || len(p.objects) > 0 {
		p.Errorf("deletion leaves %q in the cloud, and the resources %q", left, slices.Sorted(maps.Keys(p.objects)))
	}
}

func (p project) machine(key string) standin.Machine {
	p.Helper()
	for _, m := range p.Machines() {
		if strings.HasSuffix(m.Name, key) {
			return m
		}
	}
	p.Fatalf("there is no machine %s", key)
	return standin.Machine{}
}

func TestLife(t *testing.T) {
	crds := schema.Load(t)
	cases := maps.Clone(variants)
	cases["ThreePlacementGroups"] = change{pool: `{count: 45}`}
	cases["FullNetwork"] = change{site: `{network: {cidr: 172.16.0.0/27}, scaleway: {publicGateway: {enabled: true}}}`, pool: `{count: 14}`}
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			p := create(t, c)
			for name, u := range p.objects {
				if err := crds.Validate(u.Object); err != nil {
					t.Errorf("%s: %v", name, err)
				}
			}
			facts := scaleway.Provider{}.Facts(p.in)
			for _, n := range p.in.Plan.Nodes {
				m, got := p.machine(n.Name), facts.Machines[n.Name]
				if n.Pool.ControlPlane {
					got.PrivateIP = n.Address
				}
				if diff := cmp.Diff(provider.Machine{ID: m.ID, PrivateIP: m.PrivateIP, PublicIPv4: m.PublicIPv4, PublicIPv6: m.PublicIPv6}, got, addresses); diff != "" {
					t.Errorf("%s: -cloud, +facts:\n%s", n.Name, diff)
				}
				if !p.Egress(n.Name) {
					t.Errorf("%s has no way out", n.Name)
				}
			}

			p.destroy()
		})
	}
}

func TestWhoGetsThrough(t *testing.T) {
	p := create(t, everything)
	api, plane, worker := scaleway.Provider{}.Facts(p.in).API, p.machine("control-plane-1"), p.machine("general-1")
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
			if got := p.Deliver(worker.Network, tc.args); len(got) != tc.want {
				t.Errorf("%s\nwant %d machines, got %v", tc.reason, tc.want, got)
			}
		})
	}
}

func TestEditsAreMadeInPlace(t *testing.T) {
	ipv4 := change{site: `network: {ipFamilies: [IPv4]}`, controlPlane: `publicIP: {ipv6: false}`, pool: `publicIP: {ipv6: false}`}
	p := create(t, ipv4)
	before := p.Machines()
	p = p.edit(ipv4, change{
		spec: `api: {allowedCIDRs: [192.0.2.0/24], vip: {enabled: true}}`,
		site: `{network: {ipFamilies: [IPv4, IPv6]}, cloudLabels: {team: "${a}"}, scaleway: {loadBalancerType: LB-GP-M, publicGateway: {enabled: true}}}`,
		pool: `scaleway: {placement: Optional}`,
	})
	if diff := cmp.Diff(before, p.Machines(), addresses); diff != "" {
		t.Errorf("-before, +after:\n%s", diff)
	}
	if tags := provider.AtProvider(p.in.Observed["server-general-1"]).List("tags"); tags[len(tags)-1].Text() != "team=${a}" {
		t.Errorf("the cloud has the tag %q", tags[len(tags)-1].Text())
	}
}

func TestAPrivateLoadBalancerServesBeforeThePublicOneGoes(t *testing.T) {
	balancers := create(t).edit(change{spec: `api: {loadBalancer: {public: false}}`}).Balancers()
	if len(balancers) != 2 || len(balancers[0].Healthy) != 3 || len(balancers[1].Healthy) != 3 || !balancers[1].Addresses[0].IsPrivate() {
		t.Errorf("the load balancers are %+v", balancers)
	}
}

func TestUserDataArrivesAsWritten(t *testing.T) {
	const config = "a: ${HOME} %{ if x } $${b} %%{c} $$ %\n"
	p, userData := create(t), scaleway.Provider{}.UserData()
	r := one(t, p.in, "server-general-1")
	r.Object = value(t, r.Object).Map()
	if err := unstructured.SetNestedField(r.Object, userData.Encode([]byte(config)), append([]string{"spec", "initProvider"}, userData.Path...)...); err != nil {
		t.Fatal(err)
	}
	p.Destroy(r.Node.Name)
	p.apply(r)
	if diff := cmp.Diff(config, string(p.machine("general-1").UserData)); diff != "" {
		t.Errorf("-want, +got:\n%s", diff)
	}
}
