package gcp_test

import (
	"maps"
	"math/rand/v2"
	"net/netip"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/membership"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider/gcp"
	"github.com/functiontaloscluster/function-talos-cluster/test/schema"
	"github.com/functiontaloscluster/function-talos-cluster/test/standin"
	fake "github.com/functiontaloscluster/function-talos-cluster/test/standin/gcp"
)

// A bench applies a cluster's resources to the stand-in, each as early as its Needs
// allow and in random order. Unlike a provider it never retries, so a need that is
// not declared fails the test.
type bench struct {
	t        *testing.T
	cloud    *fake.Cloud
	cluster  *cluster.Cluster
	plan     membership.Plan
	applied  map[string]*unstructured.Unstructured
	observed map[string]object.Value
	random   *rand.Rand
}

func build(t *testing.T, seed uint64, edits ...edit) *bench {
	t.Helper()
	plan := input(t, edits...).Plan
	b := &bench{
		t: t, cloud: fake.New(), cluster: plan.Cluster, plan: plan, random: rand.New(rand.NewPCG(seed, 0)),
		applied: map[string]*unstructured.Unstructured{}, observed: map[string]object.Value{},
	}
	for b.step() {
	}
	for _, r := range b.resources() {
		if !r.Ready {
			t.Fatalf("%s, which needs %v, is not ready: %s", r.Name, r.Needs, r.Problem)
		}
	}
	return b
}

func (b *bench) resources() []provider.Resource {
	var all []provider.Resource
	for _, s := range b.cluster.Sites {
		all = append(all, gcp.Provider{}.Compose(provider.Input{Cluster: b.cluster, Plan: b.plan, Site: s, Observed: b.observed})...)
	}
	return all
}

// step applies one resource that differs from what was applied, if there is one.
func (b *bench) step() bool {
	all, ready := b.resources(), map[string]bool{}
	for _, r := range all {
		ready[r.Name] = r.Ready
	}
	for _, i := range b.random.Perm(len(all)) {
		r := all[i]
		if slices.ContainsFunc(r.Needs, func(need string) bool { return !ready[need] }) {
			continue
		}
		mr := &unstructured.Unstructured{Object: value(b.t, r.Object).Map()}
		if was := b.applied[r.Name]; was != nil && cmp.Equal(was.Object["spec"], mr.Object["spec"]) {
			continue
		}
		mr.SetName(b.cluster.ObjectName(r.Name))
		status, err := b.cloud.Apply(mr, nil)
		if err != nil {
			b.t.Fatalf("%s: %v", r.Name, err)
		}
		mr.Object["status"] = object.Merge(status.Fields, parse(b.t, `conditions: [{type: Ready, status: "True", reason: Available, lastTransitionTime: "2026-01-01T00:00:00Z"}]`))
		b.applied[r.Name], b.observed[r.Name] = mr, value(b.t, mr.Object)
		return true
	}
	return false
}

// destroy deletes everything at once, with retries, and honours only DeletedAfterThis.
func (b *bench) destroy() {
	left := b.resources()
	for range len(left) * len(left) {
		if len(left) == 0 {
			return
		}
		i := b.random.IntN(len(left))
		r := left[i]
		used := slices.ContainsFunc(left, func(o provider.Resource) bool { return slices.Contains(o.DeletedAfterThis, r.Name) })
		borrowed := len(specOf(b.t, r).List("managementPolicies")) == 1
		if !used && (borrowed || b.cloud.Delete(b.applied[r.Name], nil) == nil) {
			left = slices.Delete(left, i, i+1)
		}
	}
}

func TestCreateAndDelete(t *testing.T) {
	for name, edits := range variants {
		t.Run(name, func(t *testing.T) {
			for seed := range uint64(3) {
				b := build(t, seed, edits...)
				if got, want := len(b.applied), len(b.resources()); got != want {
					t.Errorf("%d resources have %d names", want, got)
				}
				for _, n := range b.plan.Nodes {
					if !b.cloud.Egress(n.Name) {
						t.Errorf("%s has no way out", n.Name)
					}
				}
				b.destroy()
				if left := b.cloud.Inventory(); left != nil {
					t.Errorf("seed %d leaves %v", seed, left)
				}
			}
		})
	}
}

func TestSchemas(t *testing.T) {
	crds := schema.Load(t)
	for name, edits := range variants {
		t.Run(name, func(t *testing.T) {
			b := build(t, 0, edits...)
			var objects []map[string]any
			for _, key := range slices.Sorted(maps.Keys(b.applied)) {
				objects = append(objects, b.applied[key].Object)
			}
			b.observed = nil
			for _, r := range b.resources() {
				objects = append(objects, value(t, r.Object).Map())
			}
			for _, o := range objects {
				if err := crds.Validate(o); err != nil {
					t.Error(err)
				}
			}
		})
	}
}

// place resolves an end of a flow: an address, or a node or api with /public or /ipv6 after it.
func (b *bench) place(text string) (addr netip.Addr, network string) {
	machines := b.cloud.Machines()
	network = machines[0].Network
	if addr, err := netip.ParseAddr(text); err == nil {
		if !addr.IsPrivate() {
			network = ""
		}
		return addr, network
	}
	name, side, _ := strings.Cut(text, "/")
	if name == "api" {
		front := gcp.Provider{}.Facts(provider.Input{Cluster: b.cluster, Plan: b.plan, Site: b.cluster.ControlPlane().Site, Observed: b.observed}).API.LoadBalancer
		if side == "" {
			return front.Private, network
		}
		return front.Public[0], network
	}
	m := machines[slices.IndexFunc(machines, func(m standin.Machine) bool { return m.Name == b.cluster.ID+"-"+name })]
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
		"Rules": {reason: "A pool's rules are its own, and egress rules leave the cluster working.", args: append(slices.Clone(variants["Rules"]), edit{pool: `publicIP: {ipv4: true}`}), flows: []flow{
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
			args:   append(slices.Clone(variants["ExistingSubnetwork"]), edit{spec: `api: {allowedCIDRs: [10.128.0.0/16]}`, site: `network: {reachable: true}`}),
			flows: []flow{
				{"10.64.0.7", cp1, "tcp", 2379, nil},
				{"10.64.0.7", "api", "tcp", 6443, nil},
				{"10.128.0.7", "api", "tcp", 6443, controlPlanes},
				{"10.128.0.7", cp1, "tcp", 50000, []string{cp1}},
				{cp1 + "/ipv6", cp2 + "/ipv6", "udp", 8472, []string{cp2}},
				{cp1 + "/ipv6", cp2 + "/ipv6", "tcp", 10250, nil},
			},
		},
		"Mesh": {reason: "WireGuard gets through, from behind NAT too.", args: []edit{twoRegions}, flows: []flow{
			{node, "far-1/public", "udp", 51820, []string{"far-1"}},
			{"far-1", cp1 + "/public", "udp", 51820, []string{cp1}},
			{"far-1", cp1, "tcp", 6443, nil},
		}},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			b := build(t, 0, tc.args...)
			for _, f := range tc.flows {
				from, network := b.place(f.from)
				to, _ := b.place(f.to)
				var got []string
				for _, name := range b.cloud.Deliver(network, standin.Packet{From: from, To: to, Protocol: f.protocol, Port: f.port}) {
					got = append(got, strings.TrimPrefix(name, b.cluster.ID+"-"))
				}
				if !slices.Equal(f.want, got) {
					t.Errorf("%s\n%v reaches %v", tc.reason, f, got)
				}
			}
			for _, lb := range b.cloud.Balancers() {
				if len(lb.Healthy) != len(controlPlanes) {
					t.Errorf("the probes of %v reach only %v", lb.Addresses, lb.Healthy)
				}
			}
		})
	}
}
