package compose

import (
	"github.com/functiontaloscluster/function-talos-cluster/internal/membership"
	"github.com/functiontaloscluster/function-talos-cluster/internal/observed"
	"github.com/functiontaloscluster/function-talos-cluster/internal/resource"
	"github.com/functiontaloscluster/function-talos-cluster/internal/rollout"
	"github.com/functiontaloscluster/function-talos-cluster/internal/state"
)

// checkAtMaximum makes the response with every autoscaled pool at its maximum, and throws it away. What
// goes wrong only with more nodes, such as the response's size, must refuse the edit and not stop a later scale-up.
func (c *Composer) checkAtMaximum(current state.State, obs observed.Snapshot, declare func(membership.Plan) (declarations, membership.Plan, error)) error {
	plan, found := c.planNodes(current, obs, membership.Observed{HasResourcesLeft: obs.HasResourcesLeft, AtMaximum: true})
	if len(found.Errors) > 0 {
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
	resolved, err := c.resolve(graph, plan, resource.Holds{})
	if err != nil {
		return err
	}
	if _, errs := resolved.Build(declared.keys.Secret(plan.Cluster), plan.ClusterRecord()); len(errs) > 0 {
		return invalidSpecError{errs}
	}
	return nil
}
