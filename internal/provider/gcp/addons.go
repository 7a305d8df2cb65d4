package gcp

import (
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
	"github.com/functiontaloscluster/function-talos-cluster/internal/workload"
)

const registry = "registry.k8s.io/cloud-provider-gcp/"

// addonSite is the site whose nodes run the controllers, as its account: the control
// planes' if they are on Google Cloud, or else the first with a pool. It may be nil.
func addonSite(c *cluster.Cluster) *cluster.Site {
	if len(c.Pools) > 0 {
		if s := c.ControlPlane().Site; s != nil && s.Provider == name {
			return s
		}
	}
	for _, s := range c.Sites {
		if s.Provider == name && len(s.Pools) > 0 {
			return s
		}
	}
	return nil
}

// runsCloudController is false away from the control planes. With KubeSpan it only
// serves load balancers, which is not worth giving every pod on a worker the
// right to change the firewall.
func (s *site) runsCloudController() bool {
	return s.cluster.Spec.Addons.CloudController.Enabled && s.HasControlPlanes()
}

func (s *site) runsCSIController() bool {
	return s.cluster.Spec.Addons.CSI.Enabled && addonSite(s.cluster) == s.Site
}

func (s *site) onlyCloud() bool {
	return !slices.ContainsFunc(s.cluster.Sites, func(o *cluster.Site) bool { return o.Provider != name })
}

func (s *site) addons() provider.Addons {
	at := addonSite(s.cluster)
	if at == nil {
		return provider.Addons{}
	}
	s = newSite(provider.Input{Cluster: s.cluster, Plan: s.plan, Site: at, Observed: s.observed})
	var out provider.Addons
	if s.runsCloudController() {
		out.Objects = s.cloudController()
	}
	if s.runsCSIController() {
		out.Objects = append(out.Objects, s.csi()...)
	}
	if out.Objects == nil {
		return out
	}
	for _, r := range s.grants() {
		out.Needs = append(out.Needs, r.Name)
	}
	return out
}

// imageTag is the spec's version of an addon, or else the pinned one.
func (s *site) imageTag(addon v1alpha1.CloudAddon, pinned string) string {
	version := addon.Providers[name].Version
	if version == "" && s.onlyCloud() {
		version = addon.Version
	}
	if version = strings.TrimSpace(version); version == "" {
		return pinned
	}
	return "v" + strings.TrimPrefix(version, "v")
}

func (s *site) checkAddons() (found cluster.Findings) {
	at, addons := addonSite(s.cluster), s.cluster.Spec.Addons
	if at != s.Site {
		inAnotherProject := at != nil && at.Spec.GCP != nil && at.Spec.GCP.Project != s.options.Project
		if inAnotherProject && addons.CSI.Enabled && len(s.Pools) > 0 {
			found.Refuse(field.Invalid(s.Path.Child(name, "project"), s.options.Project, fmt.Sprintf("the CSI driver creates its disks in the project of site %s; use that project, or turn addons.csi off", at.Name)))
		}
		return found
	}
	if addons.CloudController.Enabled && !s.runsCloudController() {
		found.Warn("Google's cloud controller is not installed, because the control planes are at another cloud: Services get no Google load balancer")
	}
	role := s.controllerRole()
	if s.runsCSIController() && role == v1alpha1.RoleWorker {
		found.Warn("the Google CSI controller runs on the workers of site %s, so any pod there that reaches the metadata server can manage the disks of project %s", s.Name, s.options.Project)
	}
	runsAddons := s.runsCloudController() || s.runsCSIController()
	for _, p := range s.Pools {
		if account := p.Shape.Options[optionAccount]; runsAddons && account != "" && p.Role() == role {
			found.Warn("the addons may run as %s, which is granted no role: grant it those that they need", account)
		}
	}
	found.Refuse(slices.Concat(s.checkControllerVersion(), s.checkRelease("cloudController", addons.CloudController.CloudAddon), s.checkRelease("csi", addons.CSI))...)
	return found
}

func (s *site) checkRelease(addonName string, addon v1alpha1.CloudAddon) field.ErrorList {
	var errs field.ErrorList
	check := func(at *field.Path, r v1alpha1.Release) {
		if r.Values != nil {
			errs = append(errs, field.Forbidden(at.Child("values"), "Google publishes no chart for it, so it takes no values; remove them"))
		}
	}
	at := cluster.SpecPath("addons", addonName)
	if s.onlyCloud() {
		check(at, addon.Release)
	}
	check(at.Child("providers").Key(name), addon.Providers[name])
	return errs
}

// controllerNodes selects the nodes whose account has the grants.
func (s *site) controllerNodes() map[string]string {
	if s.controllerRole() == v1alpha1.RoleControlPlane {
		return map[string]string{workload.LabelControlPlane: ""}
	}
	return map[string]string{provider.LabelProvider: name, nodeLabelSite: s.Name}
}
