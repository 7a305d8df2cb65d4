package plan

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/functiontaloscluster/function-talos-cluster/internal/forecast"
	"github.com/functiontaloscluster/function-talos-cluster/internal/membership"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/rollout"
	"github.com/functiontaloscluster/function-talos-cluster/internal/state"
	"github.com/functiontaloscluster/function-talos-cluster/internal/status"
)

// An edit is a forecast, with the cluster that it starts from.
type edit struct {
	forecast.Rollout

	before       forecast.Running
	oldXR, newXR object.Value
}

func (e edit) isPaused() bool { return e.First.Cluster.Spec.Rollout.Paused }

func isDedicated(n *membership.Node) bool { return n.Presence == state.Preexisting }

// nodes lists what happens to each node, in the order of actions, and what only shows as pending.
func (e edit) nodes() ([]Node, []Pending, error) {
	nodes := e.goingNodes()
	for _, n := range e.Coming {
		node := created(n)
		// A pause lets the cloud servers of the first call be created.
		node.Paused = e.isPaused() && (isDedicated(n) || e.First.Node(n.Name) == nil)
		nodes = append(nodes, node)
	}

	var pending []Pending
	configs, comesOrGoes := newConfigComparer(), sets.New(slices.Concat(e.Coming, e.Going).Names()...)
	for _, n := range e.First.Nodes {
		last := e.Last.Node(n.Name)
		if comesOrGoes.Has(n.Name) || last == nil {
			continue
		}
		changes := slices.Concat(e.First.Changes(n), e.Last.Changes(last))
		if i := slices.IndexFunc(changes, func(c rollout.Change) bool { return c.Kind == rollout.Replace }); i >= 0 {
			pending = append(pending, Pending{Node: n.Name, Fields: slices.Compact(slices.Sorted(slices.Values(changes[i].Fields)))})
		}
		node, err := e.stayingNode(n, changes, configs)
		if err != nil {
			return nil, nil, err
		}
		if node.Action != "" {
			nodes = append(nodes, node)
		}
	}
	slices.SortStableFunc(nodes, func(a, b Node) int {
		return cmp.Compare(slices.Index(actions, a.Action), slices.Index(actions, b.Action))
	})
	return nodes, pending, nil
}

func nodeOf(n *membership.Node) Node {
	return Node{Name: n.Name, Pool: n.Pool.Name, Zone: n.Shape.Zone}
}

func created(n *membership.Node) Node {
	node := nodeOf(n)
	node.Action = Create
	switch {
	case n.NeedsInstall:
		node.Details = []string{"install Talos on the dedicated server, which wipes its disk"}
	case isDedicated(n):
		node.Details = []string{"configure the dedicated server, which must run Talos already"}
	default:
		node.Details = []string{n.Shape.MachineType + " in " + n.Shape.Zone}
	}
	return node
}

// reasons say why a node goes.
var reasons = map[membership.Reason]string{
	membership.NoReason:        "it never got a config, and the spec no longer asks for it",
	membership.Unneeded:        "the autoscaler has chosen it",
	membership.Retired:         "spec.rollout.retire lists it",
	membership.ServerMissing:   "its server was deleted",
	membership.CreationFailed:  "its creation failed half-way",
	membership.RemovalUnderWay: "its removal has gone too far to be undone",
	membership.Unhealthy:       "it has stayed unhealthy",
	membership.ScaledDown:      "the spec no longer asks for it",
}

// goingNodes calls a node replaced if it goes for a reason of its own, and its pool gets a new node for it.
func (e edit) goingNodes() []Node {
	successors := map[string]int{}
	for _, n := range e.Coming {
		successors[n.Pool.Name]++
	}
	var nodes []Node
	for _, n := range e.Going {
		node := nodeOf(n)
		node.Action, node.Details, node.Paused = Remove, []string{reasons[n.Intent.Reason]}, e.isPaused()
		if n.Intent.Reason == membership.ShapeChanged {
			node.Details = []string{strings.Join(slices.Compact(slices.Sorted(slices.Values(n.Pool.Differences(n.Shape)))), ", ") + " changed"}
		}
		if n.Intent.Force {
			node.Details = append(node.Details, "by force, even if it cannot be drained")
		}
		if n.Intent.Reason != membership.ScaledDown && !n.IsUnneeded() && !isDedicated(n) && successors[n.Pool.Name] > 0 {
			node.Action = Replace
			successors[n.Pool.Name]--
		}
		nodes = append(nodes, node)
	}
	return nodes
}

// stayingNode has no action if nothing happens to the node.
func (e edit) stayingNode(n *membership.Node, changes []rollout.Change, configs *configComparer) (Node, error) {
	has := func(kind rollout.ChangeKind) bool {
		return slices.ContainsFunc(changes, func(c rollout.Change) bool { return c.Kind == kind })
	}
	node := nodeOf(n)
	node.Paused = e.isPaused()
	// A patch may pin the kubelet, whose upgrade then stays pending with nothing to apply.
	node.Updated = has(rollout.UpdateConfig) || has(rollout.RepairDrift)
	upgraded := false
	for _, change := range changes {
		isUpgrade := slices.Contains([]rollout.ChangeKind{rollout.UpgradeTalos, rollout.ChangeSchematic, rollout.UpgradeKubernetes}, change.Kind) && node.Updated
		if text := status.Pending(change); (isUpgrade || change.Kind == rollout.RepairDrift || change.Kind == rollout.UndoRemoval) && !slices.Contains(node.Details, text) {
			node.Details, upgraded = append(node.Details, text), upgraded || isUpgrade
		}
	}
	if old := e.before.Node(n.Name); old != nil && node.Updated {
		node.Details = append(node.Details, compareCustomizations(old.Pool.Customization, n.Pool.Customization)...)
	}
	if node.Updated && (has(rollout.UpgradeTalos) || has(rollout.ChangeSchematic)) {
		node.RebootsFor = append(node.RebootsFor, ForUpgrade)
	}
	if node.Updated {
		if err := e.addPaths(&node, configs); err != nil {
			return Node{}, err
		}
		e.addVolumeReboots(&node)
	}
	if details := e.secretPatchChanges(n); len(details) > 0 {
		node.Updated, node.Details = true, append(node.Details, details...)
	}
	if has(rollout.Reboot) {
		node.RebootsFor, node.Details = append(node.RebootsFor, ForRequest), append(node.Details, "spec.rollout.reboot asks for it")
	}
	if e.First.RotationDue {
		node.Updated, node.RebootsFor = true, append(node.RebootsFor, ForRotation)
		node.Details = append(node.Details, "three config updates and a reboot for the new certificate authorities")
	}

	switch {
	case upgraded:
		node.Action = Upgrade
	case len(node.RebootsFor) > 0:
		node.Action = Reboot
	case node.Updated || len(node.Details) > 0:
		node.Action = Update
	}
	return node, nil
}

// addPaths compares the node's config before the edit with the first and the last after it.
func (e edit) addPaths(node *Node, configs *configComparer) error {
	for _, call := range []forecast.Call{e.First, e.Last} {
		paths, err := configs.compare(e.before.Machines[node.Name].Config, call.Machines[node.Name].Config)
		if err != nil {
			return err
		}
		if len(node.Paths) == 0 {
			node.Paths = paths
		} else if !slices.Equal(node.Paths, paths) {
			node.Paths = slices.Compact(slices.Sorted(slices.Values(slices.Concat(node.Paths, paths))))
		}
	}
	if i := slices.IndexFunc(node.Paths, func(path string) bool { return needsReboot(path, e.First.Cluster.Talos) }); i >= 0 {
		node.RebootsFor, node.Details = append(node.RebootsFor, ForConfig), append(node.Details, node.Paths[i]+" takes effect only at boot")
	}
	if len(node.Paths)+len(node.Details) == 0 {
		node.Details = []string{"an update from an earlier edit"}
	}
	return nil
}

// secretPatchChanges words the patches from Secrets that a node gains or loses. A forecast takes those for empty.
func (e edit) secretPatchChanges(n *membership.Node) []string {
	old := e.before.Node(n.Name)
	if old == nil {
		return nil
	}
	had, has := forecast.SecretPatches(e.before.Cluster, old), forecast.SecretPatches(e.First.Cluster, n)
	var details []string
	for _, ref := range has {
		if !slices.Contains(had, ref) {
			details = append(details, fmt.Sprintf("gains the patch in key %s of Secret %s, which may need a reboot", ref.Key, ref.Name))
		}
	}
	for _, ref := range had {
		if !slices.Contains(has, ref) {
			details = append(details, fmt.Sprintf("loses the patch in key %s of Secret %s, which may need a reboot", ref.Key, ref.Name))
		}
	}
	if len(details) == 0 && !slices.Equal(had, has) {
		details = []string{"its patches from Secrets apply in another order"}
	}
	return details
}
