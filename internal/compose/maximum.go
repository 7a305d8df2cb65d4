package compose

import (
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/functiontaloscluster/function-talos-cluster/internal/machineconfig"
	"github.com/functiontaloscluster/function-talos-cluster/internal/membership"
	"github.com/functiontaloscluster/function-talos-cluster/internal/observed"
	"github.com/functiontaloscluster/function-talos-cluster/internal/pki"
	"github.com/functiontaloscluster/function-talos-cluster/internal/resource"
	"github.com/functiontaloscluster/function-talos-cluster/internal/rollout"
	"github.com/functiontaloscluster/function-talos-cluster/internal/state"
)

// checkAtMaximum finds the faults that show only with more nodes, such as a bad patch of an empty pool. They must refuse
// the edit, and not stop the cluster at a later scale-up. It does so once for each spec, whose digest is given.
func (c *Composer) checkAtMaximum(specDigest string, current state.State, obs observed.Snapshot, keys pki.Keys, patches *machineconfig.Patches, credentials observed.Credentials) (state.Event, error) {
	if !current.Cluster.IsAutoscaled() {
		return state.FoundValidAtMaximum{}, nil
	}
	valid := state.FoundValidAtMaximum{Digest: keys.DigestKey().Hash(8, "valid at maximum", specDigest, patches.Digest())}
	if !obs.Preview && valid.Digest == obs.Record.Progress.ValidAtMaximum {
		return valid, nil
	}
	return valid, c.composeAtMaximum(current, obs, keys, patches, credentials)
}

// composeAtMaximum makes the response with every autoscaled pool at its maximum, and throws it away.
func (c *Composer) composeAtMaximum(current state.State, obs observed.Snapshot, keys pki.Keys, patches *machineconfig.Patches, credentials observed.Credentials) error {
	plan, found := membership.Decide(current, membership.Observed{HasResourcesLeft: obs.HasResourcesLeft, AtMaximum: true}, obs.Now)
	if found.Add(c.Providers.Validate(plan)); len(found.Errors) > 0 {
		return invalidSpecError{found.Errors}
	}
	declared, plan, err := c.declare(plan, obs, keys, patches, credentials)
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
	if _, errs := resolved.Build(keys.Secret(plan.Cluster), plan.ClusterRecord()); len(errs) > 0 {
		return invalidSpecError{errs}
	}
	return nil
}
