package world

import (
	"maps"
	"slices"
	"strconv"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
)

// The names are spelt out, as cluster-autoscaler derives them from CAPI_GROUP.
const (
	scaleGroup    = "autoscaling.talos.fn.crossplane.io"
	deleteMachine = scaleGroup + "/delete-machine"
	minSize       = scaleGroup + "/cluster-api-autoscaler-node-group-min-size"
	maxSize       = scaleGroup + "/cluster-api-autoscaler-node-group-max-size"
)

// An Autoscaler makes the writes of cluster-autoscaler's clusterapi provider, within the bounds that it would keep to.
type Autoscaler struct {
	w *World

	// Chosen has the nodes whose Machine it has ever marked.
	Chosen map[string]bool

	// Kubeconfig is what its pod read when it started.
	Kubeconfig []byte
	pod        object.Value
}

// A NodeGroup is what the autoscaler reads of a MachineSet.
type NodeGroup struct {
	Name               string
	Replicas, Min, Max int

	// Machines are those that it selects and owns, by the name of their node. Failed are those of them with a failure message.
	Machines, Failed []string
}

// Groups lists the node groups, by name.
func (a *Autoscaler) Groups() []NodeGroup {
	var groups []NodeGroup
	for _, set := range a.ofKind("MachineSet") {
		g := NodeGroup{Name: set.Name(), Replicas: int(set.Int("spec", "replicas")), Min: a.number(set, minSize), Max: a.number(set, maxSize)}
		for _, machine := range a.ofKind("Machine") {
			if !belongsTo(machine, set) {
				continue
			}
			if g.Machines = append(g.Machines, machine.Name()); machine.Get("status", "failureMessage").Exists() {
				g.Failed = append(g.Failed, machine.Name())
			}
		}
		groups = append(groups, g)
	}
	return groups
}

// Group returns the node group of a pool in a zone. It has no name if there is none.
func (a *Autoscaler) Group(pool, zone string) NodeGroup {
	name := a.w.Object("machines-" + pool + "-" + zone).Name()
	return a.find(func(g NodeGroup) bool { return g.Name == name })
}

// GroupOf returns the node group that has a node's Machine. It has no name if there is none.
func (a *Autoscaler) GroupOf(node string) NodeGroup {
	return a.find(func(g NodeGroup) bool { return slices.Contains(g.Machines, node) })
}

func (a *Autoscaler) find(match func(NodeGroup) bool) NodeGroup {
	groups := a.Groups()
	if i := slices.IndexFunc(groups, match); i >= 0 {
		return groups[i]
	}
	return NodeGroup{}
}

func belongsTo(machine, set object.Value) bool {
	selector := set.Get("spec", "selector", "matchLabels")
	selected := !slices.ContainsFunc(selector.Keys(), func(key string) bool { return machine.Label(key) != selector.Text(key) })
	owned := slices.ContainsFunc(machine.List("metadata", "ownerReferences"), func(owner object.Value) bool {
		return owner.Text("kind") == "MachineSet" && owner.Text("name") == set.Name()
	})
	return selected && owned && machine.Text("spec", "clusterName") == set.Text("spec", "clusterName")
}

func (a *Autoscaler) number(set object.Value, annotation string) int {
	n, err := strconv.Atoi(set.Annotation(annotation))
	if err != nil || n < 0 {
		a.w.t.Fatalf("the MachineSet %s has %s: %q", set.Name(), annotation, set.Annotation(annotation))
	}
	return n
}

func (a *Autoscaler) ofKind(kind string) []object.Value {
	keys := slices.DeleteFunc(slices.Collect(maps.Keys(a.w.objects)), func(k key) bool { return k.kind.Group != scaleGroup || k.kind.Kind != kind })
	slices.SortFunc(keys, compareKeys)
	out := make([]object.Value, len(keys))
	for i, k := range keys {
		out[i] = a.w.objects[k]
	}
	return out
}

func (a *Autoscaler) get(kind, name string) object.Value {
	k := key{namespace: a.w.Namespace(), name: name}
	k.kind.Group, k.kind.Kind = scaleGroup, kind
	return a.w.objects[k]
}

// Resize changes a group's replicas, and reports false if that would leave its bounds.
func (a *Autoscaler) Resize(group string, by int) bool {
	set := a.get("MachineSet", group)
	replicas := int(set.Int("spec", "replicas")) + by
	if !set.Exists() || replicas < a.number(set, minSize) || replicas > a.number(set, maxSize) {
		return false
	}
	a.SetReplicas(group, replicas)
	return true
}

// SetReplicas writes a group's scale subresource, which keeps to no bounds.
func (a *Autoscaler) SetReplicas(group string, replicas int) {
	set := a.get("MachineSet", group)
	a.w.writeVersioned(set, set.With(structpb.NewNumberValue(float64(replicas)), "spec", "replicas"))
}

// Mark is the first write of a scale-down.
func (a *Autoscaler) Mark(node string) {
	a.Chosen[node] = true
	machine := a.get("Machine", node)
	a.w.writeVersioned(machine, machine.With(text(a.w.Now.String()), "metadata", "annotations", deleteMachine))
}

// Unmark is what it does if it then cannot lower the replicas.
func (a *Autoscaler) Unmark(node string) {
	if machine := a.get("Machine", node); machine.Exists() {
		a.w.writeVersioned(machine, machine.With(nil, "metadata", "annotations", deleteMachine))
	}
}

// Remove makes both writes of a scale-down, and reports false if the node has no group, or that is at its minimum.
func (a *Autoscaler) Remove(node string) bool {
	g := a.GroupOf(node)
	if g.Name == "" || g.Replicas <= g.Min {
		return false
	}
	a.Mark(node)
	return a.Resize(g.Name, -1)
}
