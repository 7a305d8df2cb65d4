// Package stagetest runs the first stages of a call, for the tests of the later ones.
package stagetest

import (
	"testing"
	"time"

	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/membership"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
	"github.com/functiontaloscluster/function-talos-cluster/internal/spec"
	"github.com/functiontaloscluster/function-talos-cluster/internal/state"
)

// Now is the time of every call.
var Now = time.Date(2027, time.January, 1, 0, 0, 0, 0, time.UTC)

// A Cluster is a spec, and what is stored and observed of it.
type Cluster struct {
	XR        object.Value
	Providers provider.Set
	Previous  record.Cluster
	Observed  []state.ObservedNode
}

// Restore runs the stages up to state.Restore.
func (c Cluster) Restore(t testing.TB) (state.State, cluster.Findings) {
	t.Helper()
	in, errs := spec.Load(c.XR, object.Value{})
	if len(errs) > 0 {
		t.Fatalf("cannot load the spec: %v", errs)
	}
	model, found := cluster.Build(in, c.Previous, c.Providers.Clouds())
	s, errs := state.Restore(model, c.Previous, c.Observed)
	found.Refuse(errs...)
	return s, found
}

// Plan goes on to plan the nodes, and has the providers validate them. No step has run.
func (c Cluster) Plan(t testing.TB) (membership.Plan, cluster.Findings) {
	t.Helper()
	s, found := c.Restore(t)
	plan, planned := membership.Decide(s, membership.Observed{}, Now)
	found.Add(planned, c.Providers.Validate(plan))
	return plan, found
}
