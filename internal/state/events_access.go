package state

import "github.com/functiontaloscluster/function-talos-cluster/internal/record"

// The events in this file are about who may use the cluster.

// KubeconfigsChosen says which generations of kubeconfig are to work.
type KubeconfigsChosen struct{ Kubeconfigs record.Kubeconfigs }

func (e KubeconfigsChosen) apply(s *State) { s.Record.Access.Kubeconfigs = e.Kubeconfigs }

// AdminsBound has a digest of the bindings that a sync step has put in the workload cluster.
type AdminsBound struct{ Digest string }

func (e AdminsBound) apply(s *State) { s.Record.Access.Bound = e.Digest }

// RotationAdvanced says how far the rotation of the authorities has come.
type RotationAdvanced struct{ Rotation record.Rotation }

func (e RotationAdvanced) apply(s *State) { s.Record.Access = s.Record.Access.WithRotation(e.Rotation) }
