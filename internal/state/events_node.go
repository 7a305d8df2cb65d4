package state

import (
	"net/netip"
	"slices"

	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
)

// The events in this file change a node. Node is its name.

// NodesPlanned adds new nodes.
type NodesPlanned struct{ Nodes []Node }

func (e NodesPlanned) apply(s *State) {
	for _, n := range e.Nodes {
		s.Nodes = append(s.Nodes, &n)
	}
	s.sortNodes()
}

// NodesForgotten drops removed nodes of which nothing is left.
type NodesForgotten struct{ Nodes []string }

func (e NodesForgotten) apply(s *State) {
	s.Nodes = slices.DeleteFunc(s.Nodes, func(n *Node) bool { return slices.Contains(e.Nodes, n.Name) })
	s.sortNodes()
}

// AddressAssigned gives a node its private address.
type AddressAssigned struct {
	Node    string
	Address netip.Addr
}

func (e AddressAssigned) apply(s *State) { s.edit(e.Node).Address = e.Address }

// EncryptionChosen sets the disk encryption that the node's configs must have.
type EncryptionChosen struct {
	Node       string
	Encryption record.Encryption
}

func (e EncryptionChosen) apply(s *State) { s.edit(e.Node).Shape.Encryption = e.Encryption }

// ShapeChangeDeferred means that a server which the cloud refused cannot take the corrected
// spec yet. Its record keeps the shape that its resource still has.
type ShapeChangeDeferred struct{ Node string }

func (e ShapeChangeDeferred) apply(s *State) {
	n := s.edit(e.Node)
	n.Shape = n.Stored.Shape
}

// PhaseReached raises a node's phase. It never lowers it.
type PhaseReached struct {
	Node  string
	Phase record.Phase
}

func (e PhaseReached) apply(s *State) {
	if n := s.Node(e.Node); n != nil && n.Phase < e.Phase {
		s.edit(e.Node).Phase = e.Phase
	}
}

// ConfigApplied says what a node's first config is.
type ConfigApplied struct {
	Node    string
	Applied record.Applied
}

func (e ConfigApplied) apply(s *State) { s.edit(e.Node).Applied = e.Applied }

// ImmutablesLearned completes a node record that lacked the immutable settings of its config.
type ImmutablesLearned struct{ Node, Immutables string }

func (e ImmutablesLearned) apply(s *State) { s.edit(e.Node).Applied.Immutables = e.Immutables }

// UpdateStarted means that the node may run anything until UpdateFinished.
type UpdateStarted struct{ Node string }

func (e UpdateStarted) apply(s *State) { s.edit(e.Node).Unverified = true }

// UpdateFinished says what an updated node runs.
type UpdateFinished struct {
	Node    string
	Applied record.Applied
}

func (e UpdateFinished) apply(s *State) {
	n := s.edit(e.Node)
	n.Applied, n.Unverified = e.Applied, false
}

// UpdateNeedsCheck means that an update may have harmed the node, until a check finds it healthy.
type UpdateNeedsCheck struct{ Node string }

func (e UpdateNeedsCheck) apply(s *State) { s.edit(e.Node).UncheckedSinceUpdate = true }

// DriftFound means that the node does not run what its record says.
type DriftFound struct{ Node string }

func (e DriftFound) apply(s *State) { s.edit(e.Node).Applied.Revision = "" }

// RemovalStarted means that a remove step may have begun.
type RemovalStarted struct{ Node string }

func (e RemovalStarted) apply(s *State) { s.edit(e.Node).Removal.Started = true }

// RemovalBlocked means that a remove step gave up before it changed anything.
type RemovalBlocked struct{ Node string }

func (e RemovalBlocked) apply(s *State) { s.edit(e.Node).Removal.Started = false }

// RemovalUndone means that a keep step has returned the node to service.
type RemovalUndone struct{ Node string }

func (e RemovalUndone) apply(s *State) {
	n := s.edit(e.Node)
	n.Removal.Started, n.Removal.Irreversible = false, false
}

// RemovalIrreversible means that a keep step has found the removal too far gone.
type RemovalIrreversible struct{ Node string }

func (e RemovalIrreversible) apply(s *State) {
	n := s.edit(e.Node)
	n.Removal.Started, n.Removal.Irreversible = true, true
}

// RemovedWithoutStep removes a node that no config was sent to.
type RemovedWithoutStep struct{ Node string }

func (e RemovedWithoutStep) apply(s *State) { s.edit(e.Node).Removal.WithoutStep = true }

// RemovalNeedsStep undoes RemovedWithoutStep, because a config was on its way to the node after all.
type RemovalNeedsStep struct{ Node string }

func (e RemovalNeedsStep) apply(s *State) {
	n := s.edit(e.Node)
	n.Removal.WithoutStep, n.Removal.Recorded = false, false
}
