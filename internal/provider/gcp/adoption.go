package gcp

import (
	"net/netip"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
)

// ruleAdopted admits what an adopted cluster sends, and the site's tag does not stand for.
const ruleAdopted = "adopted"

// mayRoutePods is true of an adopted cluster that has brought its own pod network, which may send pods'
// packets without a tunnel. That network stays when spec.adopt goes, and so this holds for life.
func (s *site) mayRoutePods() bool {
	isAdopted := s.cluster.Adoption != nil || s.plan.Record.Adoption.Adopted
	return isAdopted && s.cluster.CNI == v1alpha1.None && s.HasControlPlanes()
}

// adoptedRanges are the old nodes and the pods. The rest of the network stays shut out.
func (s *site) adoptedRanges() []netip.Prefix {
	var ranges []netip.Prefix
	for _, addr := range s.cluster.OldAddressesAt(s.Site) {
		ranges = append(ranges, netip.PrefixFrom(addr, addr.BitLen()))
	}
	if s.mayRoutePods() {
		ranges = append(ranges, s.cluster.PodCIDRs[0])
	}
	return ranges
}

// checkOldNodes takes any internal address for one of the VPC, whose subnetworks are not known.
func (s *site) checkOldNodes() (found cluster.Findings) {
	c := s.cluster
	found.Refuse(c.CheckOldAddresses(s.Site, cluster.SharedNetwork{
		Own: s.CIDR, OwnPath: s.Path.Child("network", "cidr"),
		Reaches: func(addr netip.Addr) bool { return mayBeInternal(netip.PrefixFrom(addr, addr.BitLen())) },
	})...)
	if pool := c.ControlPlane(); c.IsAdopting() && c.Spec.Addons.CloudController.External && s.HasControlPlanes() && pool.Shape.Options[optionAccount] == "" {
		found.Warn("the new control planes run as an account without any role: if your cloud controller or volume driver takes its rights from the instance, set %s to the old nodes' account", pool.Path.Child(name, "serviceAccount"))
	}
	return found
}
