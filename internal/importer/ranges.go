package importer

import (
	"net/netip"
	"slices"
)

// unusableRanges finds the pod and service ranges that no spec can give new nodes in the same form.
func (c *config) unusableRanges() []string {
	network := c.parsed.Cluster().Network()
	pods, services := network.PodCIDRs(), network.ServiceCIDRs()
	problems := slices.Concat(checkFamilies("cluster.network.podSubnets", pods), checkFamilies("cluster.network.serviceSubnets", services))
	if len(problems) > 0 {
		return problems
	}
	return slices.Concat(
		when(len(pods) != len(services), "cluster.network: only one of podSubnets and serviceSubnets has an IPv6 range; give the cluster both or neither first"),
		when(len(pods) > 1 && c.hasFlannel(), "cluster.network.podSubnets: Flannel with dual stack needs an IPv6 address on the private link, which new nodes lack; move the cluster to another CNI first"))
}

func checkFamilies(path string, texts []string) []string {
	for i, text := range texts {
		switch p, err := netip.ParsePrefix(text); {
		case err != nil:
			return []string{path + ": an entry is no range in CIDR form; " + whichFile}
		case i > 1 || p.Addr().Is4() != (i == 0):
			return []string{path + ": new nodes have one IPv4 range first, and at most one IPv6 range after it; a cluster with other ranges cannot be adopted"}
		case text != p.Masked().String():
			return []string{path + ": write " + text + " as " + p.Masked().String() + " on the running control planes first, which changes no address"}
		}
	}
	return nil
}
