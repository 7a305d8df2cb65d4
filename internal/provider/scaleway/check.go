package scaleway

import (
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
)

// Check implements provider.Provider.
func (Provider) Check(c *cluster.Cluster, s *cluster.Site) field.ErrorList {
	errs := slices.Concat(checkWayOut(s), checkLeases(s), checkImageZones(s))
	for _, p := range s.Pools {
		rules := c.Rules(p)
		if n := countRules(rules); n > maxGroupRules {
			errs = append(errs, field.Forbidden(p.Path.Child("firewallRules"), fmt.Sprintf(
				"with the cluster's and the site's rules and the allowedCIDRs, its security group would have %d rules, one for each port and range, and the limit is %d; merge ranges or ports", n, maxGroupRules)))
		}
		if !p.Shape.IPv4 && slices.ContainsFunc(rules, isEgress) {
			c.Warn("pool %s: its Egress rules are not enforced, because a Scaleway security group does not filter what leaves through a public gateway", p.Name)
		}
	}
	if network := s.Spec.Network; network.Reachable || network.Existing != "" {
		c.Warn("site %s: Scaleway security groups filter only public traffic, so whatever can route to %s reaches every port of its nodes, regardless of allowedCIDRs", s.Name, s.CIDR)
	}
	if hasPrivateNodes(s) {
		c.Warn("site %s: Talos does not say that it supports Scaleway servers without a public address; try one such node first", s.Name)
	}
	warnOfAddons(c, s)
	return errs
}

func checkWayOut(s *cluster.Site) field.ErrorList {
	path, gateway := s.Path.Child(name, "publicGateway"), siteOptions(s).PublicGateway
	existing := s.Spec.Network.Existing != ""
	switch {
	case gateway.Type != "" && gateway.Enabled != nil && !*gateway.Enabled:
		return field.ErrorList{field.Forbidden(path.Child("type"), "the gateway is not enabled; remove its type")}
	case hasGateway(s) || !hasPrivateNodes(s):
		return nil
	case !existing:
		return field.ErrorList{field.Forbidden(path.Child("enabled"), "nodes without a public IPv4 address would have no IPv4 path to the metadata service or the internet; remove it, or replace them with nodes that have one")}
	case gateway.Enabled == nil:
		// A gateway gives a default route to every server on the network, not only ours.
		return field.ErrorList{field.Required(path.Child("enabled"), "nodes without a public IPv4 address need a gateway: set it to false if the existing network has one, or to true to add one, which gives all of that network a default route")}
	}
	return nil
}

// checkLeases sees that every worker gets an address. The limit of 512 attachments
// is above that of nodes.
func checkLeases(s *cluster.Site) field.ErrorList {
	if !s.CIDR.IsValid() || !s.CIDR.Addr().Is4() || s.CIDR.Bits() > smallestNetwork {
		return nil
	}
	// The first two addresses and the last two are Scaleway's.
	free := 1<<(32-s.CIDR.Bits()) - 4
	if s.HasControlPlanes() {
		free -= lastBooked - firstBooked + 1
	}
	if hasGateway(s) {
		free--
	}
	workers := 0
	for _, n := range s.Nodes {
		if !n.Pool.ControlPlane {
			workers++
		}
	}
	if workers > free {
		return field.ErrorList{field.Invalid(s.Path.Child("network", "cidr"), s.CIDR.String(), fmt.Sprintf(
			"it has addresses for %d workers and %d are needed, besides those that are booked or a gateway's; use a larger range, or add another site", max(free, 0), workers))}
	}
	return nil
}
