package gcp

import (
	"fmt"
	"net/netip"
	"slices"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/membership"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
)

// Validate implements provider.Provider.
func (Provider) Validate(plan membership.Plan, cs *cluster.Site) (found cluster.Findings) {
	s := newSite(provider.Input{Cluster: plan.Cluster, Plan: plan, Site: cs})
	found.Add(s.checkSources(), cluster.Refusal(s.checkRules()), s.checkAddons(), s.checkOldNodes())
	if !s.mayNAT() && !s.existing() && s.anyShape(private) {
		found.Refuse(field.Invalid(s.Path.Child(name, "cloudNAT"), false, "nodes without a public IPv4 address would have no way out; remove it, or give them publicIP.ipv4"))
	}
	return found
}

// checkSources asks for the sources that other clouds do without on a private
// network: here the firewall filters that too.
func (s *site) checkSources() (found cluster.Findings) {
	if !s.Spec.Network.Reachable {
		return found
	}
	ask := func(block string, sources []netip.Prefix) {
		at := cluster.SpecPath(block, "allowedCIDRs")
		switch {
		case len(sources) == 0:
			found.Refuse(field.Required(at, "Google Cloud's firewall filters private traffic too; list the range that the management cluster's pods come from, here or in the Input's managementCIDRs"))
		case !slices.ContainsFunc(sources, mayBeInternal):
			found.Warn("%s has only public ranges, but steps dial the private addresses of site %s: add the range that they come from", at, s.Name)
		}
	}
	if s.HasControlPlanes() {
		ask("api", s.cluster.API.Sources)
	}
	if slices.ContainsFunc(s.Pools, func(p *cluster.Pool) bool { return p.ControlPlane || p.Shape.Delivery == v1alpha1.Push }) {
		ask("talos", s.cluster.TalosSources)
	}
	return found
}

// mayBeInternal reports whether a range has addresses of a kind that VPCs commonly use.
func mayBeInternal(p netip.Prefix) bool {
	return slices.ContainsFunc([]string{"10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "100.64.0.0/10", "240.0.0.0/4"},
		func(r string) bool { return netip.MustParsePrefix(r).Overlaps(p) })
}

func (s *site) checkRules() field.ErrorList {
	var errs field.ErrorList
	seen := map[string]bool{}
	for _, p := range s.Pools {
		for _, r := range s.plan.FirewallRules(p) {
			if len(r.CIDRs) <= maxRanges {
				continue
			}
			at := cluster.SpecPath("api", "allowedCIDRs")
			if r.Path != nil {
				at = r.Path.Child("cidrs")
			} else if r.Ports[0].From == cluster.TalosPort {
				at = cluster.SpecPath("talos", "allowedCIDRs")
			}
			if !seen[at.String()] {
				errs = append(errs, field.Invalid(at, len(r.CIDRs), fmt.Sprintf("a firewall rule on Google Cloud holds %d ranges; use fewer, wider ones", maxRanges)))
			}
			seen[at.String()] = true
		}
	}
	return errs
}
