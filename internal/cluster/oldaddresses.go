package cluster

import (
	"fmt"
	"net/netip"
	"slices"

	"k8s.io/apimachinery/pkg/util/validation/field"
)

// OldAddressesAt lists the addresses in spec.adopt, removed nodes included, if the site is on their
// network. That is the site of the control planes: another can be added only after the adoption.
func (c *Cluster) OldAddressesAt(s *Site) []netip.Addr {
	if c.Adoption == nil || !s.HasControlPlanes() {
		return nil
	}
	var addrs []netip.Addr
	for _, n := range c.Adoption.Nodes {
		if n.Address.IsValid() {
			addrs = append(addrs, n.Address)
		}
	}
	return addrs
}

// A SharedNetwork says where on a site's existing network an adopted cluster's old nodes may be.
type SharedNetwork struct {
	// Own is where the function gives addresses to nodes, load balancers and the VIP. OwnPath is the field that moves it.
	Own     netip.Prefix
	OwnPath *field.Path

	// Reaches reports whether new nodes have a route to an address. If not, Remedy says what to do.
	Reaches func(netip.Addr) bool
	Remedy  string
}

// CheckOldAddresses refuses each old node that new nodes could not reach, or whose address one of them could get.
func (c *Cluster) CheckOldAddresses(s *Site, network SharedNetwork) field.ErrorList {
	// A site without a range or an existing network is refused already.
	if len(c.OldAddressesAt(s)) == 0 || s.Spec.Network.Existing == "" || !network.Own.IsValid() {
		return nil
	}
	var errs field.ErrorList
	taken := fmt.Sprintf("it lies in %s, where new nodes and the API get their addresses; set %s to a part of the network that nothing uses", network.Own, network.OwnPath)
	for i, n := range c.Adoption.Nodes {
		var problem string
		switch {
		case !n.Address.IsValid():
			continue
		case network.Own.Contains(n.Address):
			problem = taken
		case slices.ContainsFunc(slices.Concat(c.PodCIDRs, c.ServiceCIDRs), func(p netip.Prefix) bool { return p.Contains(n.Address) }):
			problem = "it lies in spec.kubernetes.podCIDRs or serviceCIDRs; give the node's own address, and the ranges that the running cluster has"
		case !n.Address.IsPrivate() && !network.Reaches(n.Address):
			problem = "it is a public address, and new nodes talk to old ones over the private network; give the node's address on that"
		case !network.Reaches(n.Address):
			problem = network.Remedy
		default:
			continue
		}
		errs = append(errs, field.Invalid(SpecPath("adopt", "nodes").Index(i).Child("address"), n.Address.String(), problem))
	}
	// The issuer is the old endpoint, and all that is known of the old cluster's VIP or load balancer.
	if endpoint := c.issuerAddress(); c.IsAdopting() && len(errs) == 0 && network.Own.Contains(endpoint) {
		errs = append(errs, field.Invalid(network.OwnPath, network.Own.String(), fmt.Sprintf("it holds %s, the old cluster's endpoint in spec.kubernetes.serviceAccountIssuer; use a part of the network that nothing uses", endpoint)))
	}
	return errs
}
