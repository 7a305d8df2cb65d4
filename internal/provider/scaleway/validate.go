package scaleway

import (
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/membership"
)

// Validate implements provider.Provider.
func (Provider) Validate(plan membership.Plan, s *cluster.Site) cluster.Findings {
	found := cluster.Refusal(slices.Concat(checkLeases(plan.Cluster, s, plan.AtSite(s)), checkImageZones(s), checkOldNodes(plan.Cluster, s)))
	for _, p := range s.Pools {
		if n := countRules(plan.FirewallRules(p)); n > maxGroupRules {
			found.Refuse(field.Forbidden(p.Path.Child("firewallRules"), fmt.Sprintf(
				"with the cluster's and the site's rules and the allowedCIDRs, its security group would have %d rules, one for each port and range, and the limit is %d; merge ranges or ports", n, maxGroupRules)))
		}
	}
	if network := s.Spec.Network; network.Reachable || network.Existing != "" {
		found.Warn("site %s: Scaleway security groups filter only public traffic, so whatever can route to %s reaches every port of its nodes, regardless of allowedCIDRs", s.Name, s.CIDR)
	}
	found.Add(warnOfAddons(plan.Cluster, s))
	return found
}

// checkLeases sees that every worker gets an address, and its replacement too. The
// control planes' addresses are booked.
func checkLeases(c *cluster.Cluster, s *cluster.Site, nodes membership.Nodes) field.ErrorList {
	if !s.CIDR.IsValid() || !s.CIDR.Addr().Is4() || s.CIDR.Bits() > smallestNetwork {
		return nil
	}
	// The first two addresses and the last two are Scaleway's.
	free := 1<<(32-s.CIDR.Bits()) - 4 - oldLeases(c, s)
	if s.HasControlPlanes() {
		free -= lastBooked - firstBooked + 1
	}
	if hasGateway(s) {
		free--
	}
	workers, adding := 0, false
	for _, n := range nodes {
		if !n.Pool.ControlPlane {
			workers, adding = workers+1, adding || n.NotCreated()
		}
	}
	// A full network is no reason to stop a cluster that needs no new server.
	if adding {
		peak := 0
		for _, p := range s.Pools {
			if !p.ControlPlane {
				peak += p.Peak()
			}
		}
		workers = max(workers, peak)
	}
	if workers > free {
		return field.ErrorList{field.Invalid(s.Path.Child("network", "cidr"), s.CIDR.String(), fmt.Sprintf(
			"it has addresses for %d workers, and %d are needed with each pool's replacements (rollout.maxUnavailable); use fewer workers, a larger range or another site", max(free, 0), workers))}
	}
	return nil
}
