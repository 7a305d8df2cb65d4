package state

import "github.com/functiontaloscluster/function-talos-cluster/internal/record"

// SpecAccepted identifies the spec and the Input that a call has run from.
type SpecAccepted struct{ Accepted record.Accepted }

func (e SpecAccepted) apply(s *State) { s.Record.Accepted = e.Accepted }
