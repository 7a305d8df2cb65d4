package prerequisite

import (
	"slices"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/observed"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
	"github.com/functiontaloscluster/function-talos-cluster/internal/resource"
)

// checkAutoscaling asks for the autoscaler's kinds while the cluster wants a MachineSet and has none.
func checkAutoscaling(g resource.Graph, obs observed.Snapshot, lookups *observed.Lookups) Problems {
	wanted := false
	for _, r := range g.Resources() {
		if r.Component != v1alpha1.ComponentScale {
			continue
		}
		if wanted = true; obs.Has(r.Name) {
			return nil
		}
	}
	var problems Problems
	for _, name := range []string{v1alpha1.KindMachineSet, v1alpha1.KindMachine} {
		if kind := (provider.Kind{APIVersion: v1alpha1.AutoscalingAPIVersion, Kind: name}); wanted && lookups.LacksKind(kind) {
			problems = append(problems, Problem{Cause: AutoscalingMissing, Kind: kind})
		}
	}
	return problems
}

// LackAutoscaling reports whether the autoscaler's kinds, and so Crossplane's rights to them, are not installed.
func (problems Problems) LackAutoscaling() bool {
	return slices.ContainsFunc(problems, func(p Problem) bool { return p.Cause == AutoscalingMissing })
}
