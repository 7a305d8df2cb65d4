package hetzner_test

import (
	"encoding/json"
	"maps"
	"net/netip"
	"slices"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/digest"
	"github.com/functiontaloscluster/function-talos-cluster/internal/membership"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider/hetzner"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
	"github.com/functiontaloscluster/function-talos-cluster/internal/state"
	"github.com/functiontaloscluster/function-talos-cluster/test/standin"
	fake "github.com/functiontaloscluster/function-talos-cluster/test/standin/hetzner"
)

// A rig puts the providers' resources through the stand-in, with no more of the
// function around them than a gate. A node's phase is whatever the test says.
type rig struct {
	t     *testing.T
	cloud *fake.Cloud

	xr          object.Value
	credentials map[string]string
	phase       record.Phase

	cluster   *cluster.Cluster
	plan      membership.Plan
	record    record.Cluster
	warnings  []string
	resources map[string]provider.Resource
	objects   map[string]*unstructured.Unstructured
	records   map[string]record.Node

	// refusals are all that the stand-in ever gave.
	refusals []string
}

func newRig(t *testing.T, name string, changes ...change) *rig {
	t.Helper()
	return &rig{
		t: t, cloud: fake.New(), xr: example(t, name, changes...), cluster: &cluster.Cluster{},
		credentials: map[string]string{"token": fake.Token, "user": fake.RobotUser, "password": fake.RobotPassword},
		objects:     map[string]*unstructured.Unstructured{}, records: map[string]record.Node{},
	}
}

// Get implements standin.Objects.
func (r *rig) Get(kind schema.GroupKind, namespace, name string) *unstructured.Unstructured {
	for _, o := range r.objects {
		if o.GroupVersionKind().GroupKind() == kind && o.GetNamespace() == namespace && o.GetName() == name {
			return o
		}
	}
	return nil
}

func (r *rig) observed(name string) object.Value {
	if o := r.objects[name]; o != nil {
		return value(r.t, o.Object)
	}
	return object.Value{}
}

func (r *rig) input(site string) provider.Input {
	in := provider.Input{Cluster: r.cluster, Plan: r.plan, DigestKey: digest.Key("key"), Site: r.cluster.Site(site), Observed: map[string]object.Value{}, Credentials: map[string]map[string]string{}}
	for name := range r.objects {
		in.Observed[name] = r.observed(name)
	}
	for _, s := range r.cluster.Sites {
		in.Credentials[s.Name] = r.credentials
	}
	return in
}

func (r *rig) facts(site string) provider.Facts {
	in := r.input(site)
	return providerOf(in.Site).Facts(in)
}

// compose plans the cluster, and has the providers compose it.
func (r *rig) compose() *rig {
	r.t.Helper()
	var seen []state.ObservedNode
	for name, record := range r.records {
		if o := r.objects[name]; o != nil {
			server := hetzner.Cloud{}.Inspect(r.observed(name))
			seen = append(seen, state.ObservedNode{Name: o.GetName(), Record: record, ID: server.ID, Address: server.Address})
		}
	}
	plan, found := model(r.t, r.xr, r.record, seen)
	if len(found.Errors) > 0 {
		r.t.Fatalf("the spec is refused: %v", found.Errors)
	}
	c := plan.Cluster
	r.plan, r.record, r.warnings = plan, plan.ClusterRecord(), found.Warnings
	for _, n := range plan.Nodes {
		r.plan = r.plan.Apply(state.PhaseReached{Node: n.Name, Phase: r.phase})
	}
	r.cluster, r.resources = c, map[string]provider.Resource{}
	for _, s := range c.Sites {
		if p := providerOf(s); p != nil {
			for _, res := range p.Compose(r.input(s.Name)) {
				if _, twice := r.resources[res.Name]; twice {
					r.t.Fatalf("%s is composed twice", res.Name)
				}
				r.resources[res.Name] = res
			}
		}
	}
	return r
}

func (r *rig) waits(res provider.Resource) bool { return r.waitsFor(res.Needs) }

func (r *rig) waitsFor(needs []string) bool {
	return slices.ContainsFunc(needs, func(need string) bool { return !r.resources[need].Ready && !strings.HasPrefix(need, "credentials of") })
}

func (r *rig) round() {
	r.t.Helper()
	r.compose()
	for name, res := range r.resources {
		if r.waits(res) {
			continue
		}
		o := &unstructured.Unstructured{Object: value(r.t, res.Object).Map()}
		if was := r.objects[name]; was != nil {
			o.Object["metadata"] = was.Object["metadata"]
			if status, ok := was.Object["status"]; ok {
				o.Object["status"] = status
			}
		}
		o.SetNamespace(r.cluster.Namespace)
		o.SetName(r.cluster.ObjectName(name))
		if o.GetKind() == "Server" {
			o.SetName(res.Node.Name)
			r.records[name] = res.Node.Record()
		}
		r.objects[name] = o
	}
	for _, name := range slices.Sorted(maps.Keys(r.objects)) {
		if _, desired := r.resources[name]; desired {
			r.apply(r.objects[name])
		} else {
			r.remove(name)
		}
	}
}

func (r *rig) apply(o *unstructured.Unstructured) {
	if !slices.Contains(r.cloud.Kinds(), o.GroupVersionKind()) {
		return
	}
	got, err := r.cloud.Apply(o, r)
	status, condition := value(r.t, o.Object).Map("status"), fields{"type": "Ready", "status": "True"}
	if err != nil {
		r.refusals = append(r.refusals, o.GetName()+": "+err.Error())
		condition = fields{"type": "Synced", "status": "False"}
	}
	condition["reason"], condition["lastTransitionTime"] = "Test", "2026-01-01T00:00:00Z"
	maps.Copy(status, got.Fields)
	status["conditions"], o.Object["status"] = []any{condition}, status
	if got.ExternalName != "" {
		o.SetAnnotations(map[string]string{"crossplane.io/external-name": got.ExternalName})
	}
}

// remove honours DeletedAfterThis, and the management policies.
func (r *rig) remove(name string) {
	for user, res := range r.resources {
		if r.objects[user] != nil && slices.Contains(res.DeletedAfterThis, name) {
			return
		}
	}
	policies, _, _ := unstructured.NestedStringSlice(r.objects[name].Object, "spec", "managementPolicies")
	if slices.Contains(policies, "Delete") && r.cloud.Delete(r.objects[name], r) != nil {
		return
	}
	delete(r.objects, name)
}

func (r *rig) snapshot() string {
	data, err := json.Marshal(r.objects)
	if err != nil {
		r.t.Fatal(err)
	}
	return string(data)
}

// settle runs until nothing changes, ready or not.
func (r *rig) settle() *rig {
	r.t.Helper()
	for range 40 {
		before := r.snapshot()
		if r.round(); r.snapshot() == before {
			return r
		}
	}
	r.t.Fatal("it never settles")
	return r
}

// up settles, and wants everything ready with no refusal on the way.
func (r *rig) up() *rig {
	r.t.Helper()
	r.settle()
	if unready := r.unready(); len(unready)+len(r.refusals) > 0 {
		r.t.Fatalf("not ready: %v\nrefused: %v", unready, r.refusals)
	}
	return r
}

func (r *rig) unready() []string {
	var names []string
	for name, res := range r.resources {
		if !res.Ready {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

// tearDown deletes everything at once, as the garbage collector does.
func (r *rig) tearDown(backwards bool) {
	for range 10 {
		names := slices.Sorted(maps.Keys(r.objects))
		if backwards {
			slices.Reverse(names)
		}
		for _, name := range names {
			r.remove(name)
		}
	}
}

// named lists the composed resources whose names start with a prefix.
func (r *rig) named(prefix string) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(r.resources)), func(name string) bool { return !strings.HasPrefix(name, prefix) })
}

func (r *rig) one(prefix string) provider.Resource {
	r.t.Helper()
	names := r.named(prefix)
	if len(names) == 0 {
		r.t.Fatalf("nothing is composed whose name starts with %s", prefix)
	}
	return r.resources[names[0]]
}

func (r *rig) desired() map[string]fields {
	out := map[string]fields{}
	for name, res := range r.resources {
		out[name] = value(r.t, res.Object).Map()
	}
	return out
}

func (r *rig) node(key string) *membership.Node {
	r.t.Helper()
	i := slices.IndexFunc(r.plan.Nodes, func(n *membership.Node) bool { return n.Key() == key })
	if i < 0 {
		r.t.Fatalf("there is no node %s", key)
	}
	return r.plan.Nodes[i]
}

func (r *rig) machine(key string) provider.Machine {
	r.t.Helper()
	n := r.node(key)
	return r.facts(n.Pool.Site.Name).Machines[n.Name]
}

// reached counts the machines that a TCP connection from the internet arrives at.
func (r *rig) reached(from string, to netip.Addr, port int) int {
	return len(r.cloud.Deliver("", standin.Packet{From: netip.MustParseAddr(from), To: to, Protocol: "tcp", Port: port}))
}

// Senders: one that the examples allow, and one that they do not.
const (
	operator = "203.0.113.9"
	stranger = "192.0.2.99"
)
