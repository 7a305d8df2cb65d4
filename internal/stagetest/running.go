package stagetest

import (
	"cmp"
	"slices"
	"strings"
	"testing"

	"google.golang.org/protobuf/types/known/structpb"
	"sigs.k8s.io/yaml"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/membership"
	"github.com/functiontaloscluster/function-talos-cluster/internal/naming"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
	"github.com/functiontaloscluster/function-talos-cluster/internal/state"
)

// baseSpec has three control planes and a pool a of two workers.
const baseSpec = `
talos: {version: v1.13.9}
kubernetes: {version: v1.34.10}
api: {allowedCIDRs: [203.0.113.0/24]}
sites: [{name: eu, provider: hcloud}]
controlPlane: {count: 3, machineType: small, zones: [x]}
pools: [{name: a, count: 2, machineType: small, zones: [x]}]
`

// Identity is that of the cluster from New.
var Identity = naming.Identify(v1alpha1.KindCluster, "team", "demo")

// Applied is what the nodes of a Running cluster run. A control plane also has the ControlPlaneVersion.
var Applied = record.Applied{Revision: "first", Talos: "v1.13.9", Kubelet: "v1.34.10"}

// Name is that of a node of the cluster from New, by its key, such as a-1.
func Name(key string) string { return Identity.ID + "-" + key }

// Key undoes Name.
func Key(name string) string { return strings.TrimPrefix(name, Identity.ID+"-") }

// Object parses YAML.
func Object(t testing.TB, text string) object.Value {
	t.Helper()
	s := &structpb.Struct{}
	data, err := yaml.YAMLToJSON([]byte(cmp.Or(strings.TrimSpace(text), "{}")))
	if err == nil {
		err = s.UnmarshalJSON(data)
	}
	if err != nil {
		t.Fatalf("cannot parse %s: %v", text, err)
	}
	return object.Of(s)
}

// New is a cluster of which nothing exists yet, with YAML merged into its spec.
func New(t testing.TB, edits ...string) Cluster {
	t.Helper()
	c := Cluster{Providers: provider.Set{Cloud("hcloud")}, XR: Object(t, `{kind: TalosCluster, metadata: {namespace: team, name: demo}}`)}
	return c.Edit(t, append([]string{baseSpec}, edits...)...)
}

// Running is New once it is bootstrapped and every node has joined.
func Running(t testing.TB, edits ...string) Cluster {
	t.Helper()
	c := New(t, edits...)
	plan := c.MustPlan(t)
	events := []state.Event{state.Bootstrapped{}}
	for _, n := range plan.Nodes {
		events = append(events, state.PhaseReached{Node: n.Name, Phase: record.Joined}, state.ConfigApplied{Node: n.Name, Applied: AppliedOn(n)})
	}
	// The records have the servers' ids only once those were observed.
	return c.Storing(plan.State.Apply(events...)).After(t)
}

// AppliedOn is Applied for a node.
func AppliedOn(n *membership.Node) record.Applied {
	a := Applied
	if n.IsControlPlane() {
		a.ControlPlaneVersion = a.Kubelet
	}
	return a
}

// Edit merges YAML into the spec: objects field by field, lists whole.
func (c Cluster) Edit(t testing.TB, edits ...string) Cluster {
	t.Helper()
	fields := c.XR.Map("spec")
	for _, edit := range edits {
		fields = object.Merge(fields, Object(t, edit).Map())
	}
	merged, err := structpb.NewValue(fields)
	if err != nil {
		t.Fatalf("cannot build the spec: %v", err)
	}
	c.XR = c.XR.With(merged, "spec")
	return c
}

// MustPlan is Plan for a spec that must be accepted.
func (c Cluster) MustPlan(t testing.TB) membership.Plan {
	t.Helper()
	plan, found := c.Plan(t)
	if len(found.Errors) > 0 {
		t.Fatalf("the spec is refused: %v", found.Errors)
	}
	return plan
}

// After plans the cluster, applies events and stores the result.
func (c Cluster) After(t testing.TB, events ...state.Event) Cluster {
	t.Helper()
	return c.Storing(c.MustPlan(t).State.Apply(events...))
}

// Storing returns what the next call observes, if a state is stored and each of its nodes has a server.
func (c Cluster) Storing(s state.State) Cluster {
	c.Previous, c.Observed = s.ClusterRecord(), nil
	for _, n := range s.Nodes {
		if !n.ServerMissing() {
			c.Observed = append(c.Observed, state.ObservedNode{Name: n.Name, Record: n.Record(), ID: "id-" + n.Key(), Address: n.Address})
		}
	}
	return c
}

// WithoutServer deletes a node's server behind the function's back.
func (c Cluster) WithoutServer(key string) Cluster {
	c.Observed = slices.DeleteFunc(slices.Clone(c.Observed), func(o state.ObservedNode) bool { return o.Name == Name(key) })
	return c
}
