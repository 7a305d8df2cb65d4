package compose

import (
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/job"
	"github.com/functiontaloscluster/function-talos-cluster/internal/machineconfig"
	"github.com/functiontaloscluster/function-talos-cluster/internal/membership"
	"github.com/functiontaloscluster/function-talos-cluster/internal/naming"
	"github.com/functiontaloscluster/function-talos-cluster/internal/pki"
	"github.com/functiontaloscluster/function-talos-cluster/internal/protection"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
	"github.com/functiontaloscluster/function-talos-cluster/internal/resource"
	"github.com/functiontaloscluster/function-talos-cluster/internal/rollout"
	"github.com/functiontaloscluster/function-talos-cluster/internal/status"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// The functions in this file pick from the declarations what a later stage needs.

func (d declarations) rolloutView(plan membership.Plan, jobs rollout.Jobs) rollout.View {
	hasUnreadyResource := sets.New[string]()
	for _, r := range d.graph.Resources() {
		if r.Node != nil && !d.graph.IsReady(r.Name) {
			hasUnreadyResource.Insert(r.Node.Name)
		}
	}
	view := rollout.View{Plan: plan, Jobs: jobs, Backups: d.backup.Backups, Images: d.images(plan.Cluster), RebootAll: d.keys.RebootKey(), DigestKey: d.keys.DigestKey(), Workload: d.workload(plan.Cluster), Machines: make(map[string]rollout.Machine, len(plan.Nodes))}
	if controlPlanes := plan.ControlPlanes(); plan.Cluster.IsAdopting() && len(controlPlanes) > 0 {
		view.ConfigSources = d.keys.Fingerprint() + d.patches.Digest(controlPlanes[0])
	}
	configs := map[*machineconfig.NodeConfig]*rollout.Config{}
	for _, n := range plan.Nodes {
		m := rollout.Machine{Endpoint: d.infra.Endpoint(n), Stale: d.staleFields(n)}
		m.Up = n.ServerID != "" && !hasUnreadyResource.Has(n.Name) && d.graph.FirstUnmet(d.infra.Machine(n).Needs...) == ""
		if cfg := d.configs.Usable(n, d.graph); cfg != nil {
			if configs[cfg] == nil {
				configs[cfg] = rolloutConfig(cfg)
			}
			m.Config = configs[cfg]
		}
		if n.NeedsInstall && d.graph.IsReady(provider.CredentialsOf(n.Pool.Site)) {
			m.Installation = new(d.infra.Installation(n))
		}
		view.Machines[n.Name] = m
	}
	return view
}

func rolloutConfig(cfg *machineconfig.NodeConfig) *rollout.Config {
	return &rollout.Config{Data: cfg.Data, Applied: cfg.Applied, Installer: cfg.Installer, ImageProblem: cfg.ImageProblem, HasDataVolumes: cfg.HasDataVolumes}
}

func (d declarations) images(c *cluster.Cluster) rollout.Images {
	return rollout.Images{
		CanReport: job.CanReport(d.observed),
		Project: func(place record.ImagePlace, image *cluster.BuiltImage) (task.Imaging, bool) {
			if site := c.Site(place.Site); site != nil && d.graph.IsReady(provider.CredentialsOf(site)) {
				return d.infra.Imaging(site, place.Zone, image)
			}
			return task.Imaging{}, false
		},
		IsMissing: func(image *cluster.BuiltImage) bool {
			lookup := d.graph.Resource(provider.LookupOf(image))
			return lookup != nil && !lookup.Ready
		},
	}
}

func (d declarations) staleFields(n *membership.Node) []string {
	var fields []string
	if conflict := d.configs.Conflict(n); conflict != "" {
		fields = []string{conflict}
	}
	if server := d.graph.Resource(n.ServerResource()); server != nil {
		fields = append(fields, server.Stale...)
	}
	return fields
}

func (d declarations) workload(c *cluster.Cluster) rollout.Workload {
	w := rollout.Workload{Objects: d.addons.Objects, Manifests: d.addons.Manifests, ObjectsWaitFor: d.graph.FirstUnmet(d.addons.Needs...)}
	if d.addons.CNI != "" {
		w.CNIWaitsFor = d.graph.FirstUnmet(d.addons.CNI)
	}
	if c.UsesKubeSpan() && c.CNI == v1alpha1.Flannel {
		w.FlannelMTU = d.infra.MTU - cluster.KubeSpanOverhead
	}
	return w
}

func (d declarations) holds(plan membership.Plan, jobs rollout.Jobs) resource.Holds {
	holds := resource.Holds{
		OldEndpointInUse:   d.access.OldEndpointInUse(plan),
		NewEndpointUnready: !d.access.EndpointWorks(plan) || d.access.KubeconfigIsMoving(),
		Releases:           d.addons.InUse,
	}
	holds.Steps, holds.SuspendedJobs = job.Held(plan.State, jobs)
	return holds
}

func (d declarations) progress(plan membership.Plan, decision rollout.Decision) protection.Progress {
	return protection.Progress{
		AddonsDelivered: plan.Record.Bootstrapped && decision.ObjectsDelivered,
		EndpointInUse:   d.observed.Has(naming.KubeconfigResource) && d.graph.FirstUnmet(d.infra.API.Needs...) == "" && d.access.EndpointWorks(plan),
	}
}

func (d declarations) statusInput(view rollout.View, decision rollout.Decision, rotation pki.Progress, resolved resource.Resolution, warnings []string) status.Input {
	return status.Input{
		View: view, Decision: decision, Rotation: rotation, Resources: resolved, Warnings: warnings, AddonProblems: d.addonProblems,
		Infrastructure: d.infra, Configs: d.configs, Access: d.access, Keys: d.keys, Observed: d.observed, Prerequisites: d.prerequisites,
	}
}
