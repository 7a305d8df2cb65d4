package state

import "github.com/functiontaloscluster/function-talos-cluster/internal/record"

// The events in this file change record.Adoption, which describes the fields.

// OldRemovalReached says how far the removal of an old node has come. With the zero value, the node is in service again.
type OldRemovalReached struct {
	Node    string
	Removal record.OldRemoval
}

func (e OldRemovalReached) apply(s *State) {
	a := &s.Record.Adoption
	if e.Removal == "" {
		a.Removals = without(a.Removals, is(e.Node))
		return
	}
	a.Removals = with(a.Removals, e.Node, e.Removal)
}

// Inspected replaces what is known from inspections.
type Inspected struct{ Inspections record.Inspections }

func (e Inspected) apply(s *State) { s.Record.Adoption.Inspections = e.Inspections }

// AdoptionFinished means that nothing is left of the old cluster's nodes.
type AdoptionFinished struct{}

func (AdoptionFinished) apply(s *State) { s.Record.Adoption.Finished = true }
