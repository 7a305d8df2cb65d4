// Package compose turns one request into one response, by running the stages in order.
package compose

import (
	"slices"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/functiontaloscluster/function-talos-cluster/internal/accepted"
	"github.com/functiontaloscluster/function-talos-cluster/internal/addon"
	"github.com/functiontaloscluster/function-talos-cluster/internal/autoscaler"
	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/job"
	"github.com/functiontaloscluster/function-talos-cluster/internal/machineconfig"
	"github.com/functiontaloscluster/function-talos-cluster/internal/membership"
	"github.com/functiontaloscluster/function-talos-cluster/internal/naming"
	"github.com/functiontaloscluster/function-talos-cluster/internal/observed"
	"github.com/functiontaloscluster/function-talos-cluster/internal/pki"
	"github.com/functiontaloscluster/function-talos-cluster/internal/prerequisite"
	"github.com/functiontaloscluster/function-talos-cluster/internal/protection"
	"github.com/functiontaloscluster/function-talos-cluster/internal/resource"
	"github.com/functiontaloscluster/function-talos-cluster/internal/rollout"
	"github.com/functiontaloscluster/function-talos-cluster/internal/scale"
	"github.com/functiontaloscluster/function-talos-cluster/internal/spec"
	"github.com/functiontaloscluster/function-talos-cluster/internal/state"
	"github.com/functiontaloscluster/function-talos-cluster/internal/status"
	"github.com/functiontaloscluster/function-talos-cluster/internal/teardown"
	"github.com/functiontaloscluster/function-talos-cluster/internal/volume"
)

// An outcome is what a call that has got through all stages has decided.
type outcome struct {
	desired resource.Desired
	report  status.Report

	// settled means that nothing is under way, and awaitsWrite that a step waits only for the next call.
	settled, awaitsWrite bool

	// decided is for DryRun.
	decided decided
}

// compose is one call. Each stage takes values and returns new ones; docs/architecture.md describes them.
func (c *Composer) compose(in *spec.Request, obs observed.Snapshot, findNodes nodeFinder, lookups *observed.Lookups, found cluster.Findings) (outcome, error) {
	// Read the spec, and the Secrets that it names.
	model, modelFound := cluster.Build(in, obs.Record, c.Providers.Clouds())
	patches := machineconfig.ReadPatches(model, lookups.SecretKey)
	contents := addon.Read(model, lookups.Secret)
	credentials := lookups.Credentials(model, obs.Record)
	keys, keysFound, err := pki.Load(model, obs, lookups)
	if err != nil {
		return outcome{}, err
	}
	if lookups.Unanswered() {
		return outcome{}, waitingError{"Crossplane to fetch the required resources"}
	}

	// Find the nodes, take in what the steps did to them, and decide which come and go.
	servers, err := findNodes(model, c.Providers)
	if err != nil {
		return outcome{}, err
	}
	current, restoreErrs := state.Restore(model, obs.Record, servers)
	current, jobs := rollout.Reconcile(current.Apply(teardown.Distinguish(model, obs)...), job.Observe(obs), obs.Now)
	plan, planFound := c.planNodes(current, obs, membership.Observed{HasResourcesLeft: obs.HasResourcesLeft, Autoscaler: scale.Observe(obs)})
	assets := protection.FindAssets(plan, obs)

	// Refuse the spec with all its errors, before anything is made.
	found.Add(modelFound, addon.Check(model, c.Providers.Names()), cluster.Refusal(slices.Concat(addon.CheckInstalled(model, obs.Objects), patches.Check(obs, keys, c.Build))), keysFound,
		cluster.Refusal(restoreErrs), planFound, cluster.Refusal(assets.RefuseOmissions()), cluster.Refusal(protection.RefuseEarlyStage(model, obs)))
	if found.Refuse(contents.Errors...); len(found.Errors) > 0 {
		return outcome{}, invalidSpecError{append(found.Errors, patches.ValidateAlone(plan)...)}
	}
	if keys, keysFound, err = keys.OrGenerate(model, c.GenerateBundle, obs.Now); err != nil {
		return outcome{}, err
	}
	if keys.PKI == nil {
		return outcome{}, waitingError{"the bundle in " + pki.DescribeSecretsRef(model)}
	}
	keys, rotationFound, err := keys.Rotate(plan, obs)
	if err != nil {
		return outcome{}, err
	}

	// Declare the resources: infrastructure, machine configs, client configs and addons.
	declare := func(plan membership.Plan) (declarations, membership.Plan, error) {
		return c.declare(plan, obs, keys, patches, contents, credentials)
	}
	declared, plan, err := declare(plan)
	if err != nil {
		return outcome{}, err
	}
	kept := accepted.Keep(in, obs, keys)
	if isEdit := obs.Preview || kept.Event.Accepted != obs.Record.Accepted; isEdit && model.IsAutoscaled() {
		if err := c.checkAtMaximum(current, obs, declare); err != nil {
			return outcome{}, err
		}
	}
	found.Add(keysFound, rotationFound, keys.ValidityWarnings(obs.Now), declared.found, kept.Found)

	// Leave out the resources of providers that are not installed.
	declared.prerequisites = prerequisite.Check(declared.graph, obs, lookups)
	if len(obs.MissingServerKinds) > 0 {
		return outcome{}, missingProviderError{declared.prerequisites}
	}
	declared.graph = declared.graph.WithMissingKinds(declared.prerequisites.MissingKinds()).WithFact(autoscaler.NeedKinds, !declared.prerequisites.LackAutoscaling())

	// Decide the next steps. None starts before the keys are stored.
	view, decision := declared.rolloutView(plan, jobs), rollout.Decision{}
	if obs.Has(naming.PKIResource) {
		decision = rollout.Next(view)
	}
	beforeSteps := view
	graph, plan, err := c.declareForSteps(declared, plan.Apply(decision.Events...), jobs, decision)
	if err != nil {
		return outcome{}, err
	}
	view.Plan = plan
	last, lastWarnings, err := declared.declareTeardown(view, c.Providers, lookups)
	if err != nil {
		return outcome{}, err
	}
	graph, found.Warnings = graph.With(last...), append(found.Warnings, lastWarnings...)
	rotation := keys.Advance(plan, declared.access.Current && !declared.autoscaler.HasOldKubeconfig)

	// Settle what the response has, put it into words, and store what the next call must know.
	resolved, err := c.resolve(graph.With(kept.Secrets...), plan, declared.holds(plan, jobs))
	if err != nil {
		return outcome{}, err
	}
	report := status.Build(declared.statusInput(view, decision, rotation, resolved, found.Warnings))
	final := plan.State.Apply(slices.Concat(resolved.Events, report.Events, []state.Event{keys.Loaded(), rotation.Event, kept.Event, assets.Record(declared.progress(plan, decision))})...)
	desired, errs := resolved.Build(keys.Secret(model), final.ClusterRecord())
	if len(errs) > 0 {
		return outcome{}, invalidSpecError{errs}
	}
	return outcome{
		desired: desired, report: report, settled: report.IsSettled() && resolved.IsComplete() && !plan.IsDeletingNodes(), awaitsWrite: jobs.AwaitsWrite(final),
		decided: decided{declarations: declared, view: beforeSteps, resolved: resolved, rotation: rotation, warnings: found.Warnings},
	}, nil
}

// planNodes decides which nodes come and go and which disks they have, and has the providers validate that.
func (c *Composer) planNodes(current state.State, obs observed.Snapshot, seen membership.Observed) (membership.Plan, cluster.Findings) {
	plan, found := membership.Decide(current, seen, obs.Now)
	plan, volumesFound := volume.Decide(plan, obs, c.Providers)
	found.Add(volumesFound, c.Providers.Validate(plan))
	return plan, found
}

// resolve passes a graph through the gate. Only the spec can make that fail.
func (c *Composer) resolve(graph resource.Graph, plan membership.Plan, holds resource.Holds) (resource.Resolution, error) {
	resolved, err := graph.Resolve(plan, holds, c.Providers)
	if err != nil {
		return resolved, invalidSpecError{field.ErrorList{field.Forbidden(field.NewPath("spec"), err.Error())}}
	}
	return resolved, nil
}
