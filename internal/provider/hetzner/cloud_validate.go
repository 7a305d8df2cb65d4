package hetzner

import (
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/membership"
)

// Validate implements provider.Provider.
func (Cloud) Validate(plan membership.Plan, s *cluster.Site) (found cluster.Findings) {
	for _, p := range s.Pools {
		found.Add(checkFirewall(plan, p))
		if !p.Shape.IPv4 && p.Count > 0 && !hasDefaultRoute(s) {
			found.Refuse(noWayOut(p.Path.Child("publicIP", "ipv4"), s))
		}
	}
	stranded := plan.AtSite(s).First(func(n *membership.Node) bool {
		runsWithoutIPv4 := n.RecordObserved && !n.ServerMissing() && !n.Shape.IPv4
		return runsWithoutIPv4 && (n.Pool.Shape.IPv4 || n.Pool.Count == 0)
	})
	if stranded != nil && !hasDefaultRoute(s) {
		found.Refuse(field.Required(s.Path.Child("network", "natGateway"), fmt.Sprintf("node %s has no public IPv4 address; keep the gateway until it has been replaced", stranded.Name)))
	}
	if network := s.Spec.Network; network.Reachable || network.Existing != "" {
		found.Warn("site %s: Hetzner firewalls filter only public traffic, so whatever can route to %s reaches every port of its nodes, regardless of allowedCIDRs", s.Name, s.CIDR)
	}
	found.Add(warnOfProject(plan.Cluster, s), warnOfAddons(plan.Cluster, s), checkOldNodes(plan, s))
	return found
}

func noWayOut(path *field.Path, network *cluster.Site) *field.Error {
	return field.Forbidden(path, fmt.Sprintf("without IPv4 these nodes could not pull images, and Hetzner has no managed NAT; give them an address, or set %s", network.Path.Child("network", "natGateway")))
}

// warnOfProject does not refuse, because Hetzner raises a project's limits on
// request. The first site of a ProviderConfig speaks for all of them.
func warnOfProject(c *cluster.Cluster, s *cluster.Site) (found cluster.Findings) {
	shares := func(o *cluster.Site) bool {
		return o.Provider == cloudName && o.SharesProviderConfig(s)
	}
	if c.Sites[slices.IndexFunc(c.Sites, shares)] != s {
		return found
	}
	firewalls, groups := 0, 0
	for _, p := range c.Pools {
		if !shares(p.Site) {
			continue
		}
		if isPublic(p.Shape) {
			firewalls++
		}
		if isPlaced(p.Shape) {
			groups += (p.Count + groupSize - 1) / groupSize
		}
	}
	if firewalls > maxPerProject {
		found.Warn("the Hetzner project of site %s needs %d firewalls, one a pool, and has %d unless its limit was raised; use fewer pools, or another project for some", s.Name, firewalls, maxPerProject)
	}
	if groups > maxPerProject {
		found.Warn("the Hetzner project of site %s needs %d placement groups, and has %d unless its limit was raised; set hcloud.placementGroup to false for some pools", s.Name, groups, maxPerProject)
	}
	return found
}
