package compose

import (
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/functiontaloscluster/function-talos-cluster/internal/membership"
	"github.com/functiontaloscluster/function-talos-cluster/internal/observed"
	"github.com/functiontaloscluster/function-talos-cluster/internal/resource"
	"github.com/functiontaloscluster/function-talos-cluster/internal/rollout"
	"github.com/functiontaloscluster/function-talos-cluster/internal/state"
	"github.com/functiontaloscluster/function-talos-cluster/internal/volume"
)

// checkAtMaximum makes the response with every autoscaled pool at its maximum, and throws it away. What
// goes wrong only with more nodes, such as the response's size, must refuse the edit and not stop a later scale-up.
func (c *Composer) checkAtMaximum(current state.State, obs observed.Snapshot, declare func(membership.Plan) (declarations, membership.Plan, error)) error {
	plan, found := membership.Decide(current, membership.Observed{HasResourcesLeft: obs.HasResourcesLeft, AtMaximum: true}, obs.Now)
	plan, volumesFound := volume.Decide(plan, obs, c.Providers)
	if found.Add(volumesFound, c.Providers.Validate(plan)); len(found.Errors) > 0 {
		return invalidSpecError{found.Errors}
	}
	declared, plan, err := declare(plan)
	if err != nil {
		return err
	}
	graph, plan, err := c.declareForSteps(declared, plan, rollout.Jobs{}, rollout.Decision{})
	if err != nil {
		return err
	}
	resolved, err := graph.Resolve(plan, resource.Holds{}, c.Providers)
	if err != nil {
		return invalidSpecError{field.ErrorList{field.Forbidden(field.NewPath("spec"), err.Error())}}
	}
	if _, errs := resolved.Build(declared.keys.Secret(plan.Cluster), plan.ClusterRecord()); len(errs) > 0 {
		return invalidSpecError{errs}
	}
	return nil
}
