package compose

import (
	"slices"

	"github.com/functiontaloscluster/function-talos-cluster/internal/access"
	"github.com/functiontaloscluster/function-talos-cluster/internal/addon"
	"github.com/functiontaloscluster/function-talos-cluster/internal/autoscaler"
	"github.com/functiontaloscluster/function-talos-cluster/internal/backup"
	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/job"
	"github.com/functiontaloscluster/function-talos-cluster/internal/machineconfig"
	"github.com/functiontaloscluster/function-talos-cluster/internal/membership"
	"github.com/functiontaloscluster/function-talos-cluster/internal/observed"
	"github.com/functiontaloscluster/function-talos-cluster/internal/pki"
	"github.com/functiontaloscluster/function-talos-cluster/internal/prerequisite"
	"github.com/functiontaloscluster/function-talos-cluster/internal/protection"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
	"github.com/functiontaloscluster/function-talos-cluster/internal/resource"
	"github.com/functiontaloscluster/function-talos-cluster/internal/rollout"
	"github.com/functiontaloscluster/function-talos-cluster/internal/scale"
	"github.com/functiontaloscluster/function-talos-cluster/internal/status"
	"github.com/functiontaloscluster/function-talos-cluster/internal/userdata"
)

// declarations are what follows from the spec and the nodes, before any step is decided.
type declarations struct {
	observed   observed.Snapshot
	keys       pki.Keys
	patches    *machineconfig.Patches
	infra      provider.Infrastructure
	configs    machineconfig.Configs
	access     access.Access
	backup     backup.Result
	addons     addon.Result
	autoscaler autoscaler.Result
	graph      resource.Graph
	found      cluster.Findings

	prerequisites prerequisite.Problems
	addonProblems []string
}

// declare runs the stages that make resources. The plan that is returned has what they have learned of the nodes.
func (c *Composer) declare(plan membership.Plan, obs observed.Snapshot, keys pki.Keys, patches *machineconfig.Patches, contents addon.Contents, credentials observed.Credentials) (declarations, membership.Plan, error) {
	d, model := declarations{observed: obs, keys: keys, patches: patches}, plan.Cluster
	d.infra, plan = c.Providers.Compose(provider.Input{Cluster: model, Plan: plan, Now: obs.Now, DigestKey: keys.DigestKey(), Observed: obs.Objects, Credentials: credentials.Values})
	projects, projectErrs := protection.CheckProjects(model, obs, d.infra)
	d.configs, d.found = machineconfig.Render(machineconfig.Input{Plan: plan, Infrastructure: d.infra, Keys: keys, Patches: patches, Observed: obs, Build: c.Build})
	if errs := slices.Concat(projectErrs, d.found.Errors); len(errs) > 0 {
		return d, plan, invalidSpecError{errs}
	}
	plan = plan.Apply(slices.Concat(projects, d.configs.Events)...)
	d.graph = resource.NewGraph(obs, model, d.infra, credentials).With(slices.Concat(keys.Secrets, d.configs.Secrets)...).WithMissingInputs(d.configs.MissingPatches...)
	for _, image := range model.BuiltImages() {
		d.graph = d.graph.WithFact(provider.BuildOf(image), plan.BuiltImage(image.ID()).Exists)
	}

	d.graph = d.graph.With(scale.Compose(scale.Input{Plan: plan, Infrastructure: d.infra, Configs: d.configs, Observed: obs})...)

	var err error
	if d.access, d.graph, err = access.Compose(access.Input{Plan: plan, Infrastructure: d.infra, Configs: d.configs, Keys: keys, Observed: obs}, d.graph); err != nil {
		return d, plan, err
	}
	plan = plan.Apply(d.access.Events...)
	if d.autoscaler, d.graph, err = autoscaler.Compose(autoscaler.Input{Plan: plan, Keys: keys, Server: d.access.Server, Observed: obs}, d.graph); err != nil {
		return d, plan, err
	}
	if d.backup, err = backup.Compose(backup.Input{Plan: plan, Keys: keys, Credentials: credentials.Backup, Observed: obs}); err != nil {
		return d, plan, err
	}
	d.addons, err = addon.Compose(addon.Input{
		Cluster: model, Clouds: d.infra.Addons, MTU: d.infra.MTU, APIServerVersion: plan.APIServerVersion(), NodeHasJoined: plan.Nodes.Any((*membership.Node).HasJoined),
		OtherObjects: d.autoscaler.Objects, Contents: contents, DigestKey: keys.DigestKey(), Record: plan.Record, Deleting: obs.Deleting, Preview: obs.Preview,
	}, obs.Objects)
	d.graph, d.addonProblems = d.graph.WithMissingInputs(contents.Missing...), contents.Problems
	for _, need := range d.addons.Settled {
		d.graph = d.graph.WithFact(need, true)
	}
	d.graph = d.graph.With(d.backup.Secrets...).With(resource.Of(nil, d.addons.Resources)...).
		WithFact(addon.NeedBootstrap, plan.Record.Bootstrapped).WithFact(addon.NeedSync, plan.Record.Progress.Synced.Objects != "")
	return d, plan, err
}

// declareForSteps adds what depends on the steps that were decided: the servers' user data, the Usages and the Jobs.
func (c *Composer) declareForSteps(d declarations, plan membership.Plan, jobs rollout.Jobs, decision rollout.Decision) (resource.Graph, membership.Plan, error) {
	graph, created := userdata.Assign(userdata.Input{
		Plan: plan, Infrastructure: d.infra, Configs: d.configs, Observed: d.observed,
		ConfigWaitsFor: func(n *membership.Node) string { return status.DescribeWait(rollout.ConfigBlockedBy(plan, n)) },
		ServerWaitsFor: func(n *membership.Node) string { return status.DescribeWait(rollout.ServerBlockedBy(plan, n)) },
	}, d.graph)
	after := plan.Apply(created...)
	steps, err := job.Resources(job.Input{Plan: after, NewSteps: decision.Steps, Jobs: jobs, Observed: d.observed, Keys: d.keys, Access: d.access, Backup: d.backup, Image: c.StepImage})
	return graph.WithUsages(after).With(steps...), after, err
}
