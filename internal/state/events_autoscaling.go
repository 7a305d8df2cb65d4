package state

import "github.com/functiontaloscluster/function-talos-cluster/internal/record"

// GroupsSized has the sizes of the autoscaled pools, by pool.
type GroupsSized struct{ Pools map[string]record.Groups }

func (e GroupsSized) apply(s *State) { s.Record.Progress.Groups = e.Pools }

// ChosenByAutoscaler means that the autoscaler has drained a node and counts it as gone. No event undoes it.
type ChosenByAutoscaler struct{ Node string }

func (e ChosenByAutoscaler) apply(s *State) { s.edit(e.Node).Removal.Unneeded = true }
