package scaleway

import (
	"fmt"
	"net/netip"
	"slices"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
)

// checkOldNodes is all that an adoption needs here. The site's range is the whole network, which no
// security group filters, and Scaleway leases no worker an address that another server has.
func checkOldNodes(c *cluster.Cluster, s *cluster.Site) field.ErrorList {
	errs := c.CheckOldAddresses(s, cluster.SharedNetwork{
		Own: s.NodeRange, OwnPath: s.Path.Child(name, "reservedCIDR"),
		Reaches: func(addr netip.Addr) bool {
			return s.NetworkRange.Contains(addr) || slices.ContainsFunc(s.Routes, func(r cluster.Route) bool { return r.Destination.Contains(addr) })
		},
		Remedy: fmt.Sprintf("it is outside the network (%s); give the node's address on that, or if it is on another network of the VPC, add that one to %s", s.NetworkRange, s.Path.Child("network", "routes")),
	})
	if c.IsAdopting() && hasGateway(s) {
		errs = append(errs, field.Forbidden(s.Path.Child(name, "publicGateway", "enabled"),
			"a gateway gives every server of the network a default route, which can cut the old nodes off from the internet; enable it after the adoption"))
	}
	return errs
}

// oldLeases counts the addresses that old nodes hold, also once they are shut down.
func oldLeases(c *cluster.Cluster, s *cluster.Site) int {
	if !c.IsAdopting() {
		return 0
	}
	return len(slices.DeleteFunc(c.OldAddressesAt(s), func(addr netip.Addr) bool { return !s.CIDR.Contains(addr) }))
}
