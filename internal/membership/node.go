package membership

import (
	"slices"

	"github.com/functiontaloscluster/function-talos-cluster/internal/state"
)

// An Action is what is to become of a node.
type Action int

// The actions.
const (
	Keep Action = iota

	// Replace means that the node stays in service until its replacement has joined. It then turns to Remove.
	Replace

	// Remove means that the node is to go now.
	Remove
)

// A Reason says why a node is replaced or removed. Of several, it is the first in this list.
type Reason int

// The reasons.
const (
	NoReason Reason = iota

	// Unneeded means that the autoscaler has chosen the node.
	Unneeded

	// Retired means that spec.rollout.retire lists the node.
	Retired

	// ShapeChanged means that the pool asks for something that only a new server can have.
	ShapeChanged

	// ServerMissing means that the server was deleted behind the function's back.
	ServerMissing

	// CreationFailed means that the server was left half-created.
	CreationFailed

	// RemovalUnderWay means that an earlier removal has gone too far to be undone.
	RemovalUnderWay

	// Unhealthy means that the node has stayed unhealthy, and that repair replaces it.
	Unhealthy

	// ScaledDown means that the spec has a lower count or max, or has dropped the server or its pool.
	ScaledDown
)

// An Intent is what the spec asks for one node.
type Intent struct {
	Action Action
	Reason Reason

	// Force lets a removal go on when the node does not answer or cannot be drained.
	Force bool
}

// A Node is the facts about a node, with the intent for it.
type Node struct {
	*state.Node

	Intent Intent

	// FailedCheck means that the last health check of the node found it unhealthy.
	FailedCheck bool

	// NeedsInstall means that Talos is yet to be written to this dedicated server.
	NeedsInstall bool
}

// IsToBeRemoved reports whether the node is to go now.
func (n *Node) IsToBeRemoved() bool { return n.Intent.Action == Remove }

// IsRetired reports whether spec.rollout.retire lists the node.
func (n *Node) IsRetired() bool { return n.Intent.Reason == Retired }

// IsUnneeded reports whether the autoscaler has chosen the node, which it has then drained.
func (n *Node) IsUnneeded() bool { return n.Intent.Reason == Unneeded }

// IsBeingReplaced reports whether a new server is created to take the node's place, before the node goes.
func (n *Node) IsBeingReplaced() bool {
	return n.Intent.Reason == ShapeChanged || (n.IsRetired() && n.Presence != state.Preexisting)
}

// Nodes is a list that keeps the order of state.State: control planes first, then by pool and number.
type Nodes []*Node

// Filter returns the nodes that match, in a new list.
func (nodes Nodes) Filter(match func(*Node) bool) Nodes {
	var out Nodes
	for _, n := range nodes {
		if match(n) {
			out = append(out, n)
		}
	}
	return out
}

// Count counts the nodes that match.
func (nodes Nodes) Count(match func(*Node) bool) int {
	count := 0
	for _, n := range nodes {
		if match(n) {
			count++
		}
	}
	return count
}

// First returns the first node that matches, or nil.
func (nodes Nodes) First(match func(*Node) bool) *Node {
	if i := slices.IndexFunc(nodes, match); i >= 0 {
		return nodes[i]
	}
	return nil
}

// Any reports whether a node matches.
func (nodes Nodes) Any(match func(*Node) bool) bool { return slices.ContainsFunc(nodes, match) }

// Names lists the nodes' names.
func (nodes Nodes) Names() []string {
	var names []string
	for _, n := range nodes {
		names = append(names, n.Name)
	}
	return names
}
