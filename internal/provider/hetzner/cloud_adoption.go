package hetzner

import (
	"fmt"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/membership"
)

// checkOldNodes is all that an adoption needs here. DHCP gives each server a route to the whole network, and so
// to the old nodes and to natively routed pods. No firewall filters that, nor the old load balancers' private traffic.
func checkOldNodes(plan membership.Plan, s *cluster.Site) (found cluster.Findings) {
	c, old := plan.Cluster, plan.Cluster.OldAddressesAt(s)
	if len(old) == 0 || !s.NodeRange.IsValid() {
		return found
	}
	found.Refuse(c.CheckOldAddresses(s, cluster.SharedNetwork{
		Own: ownRange(s.CIDR), OwnPath: s.Path.Child("network", "cidr"), Reaches: s.NetworkRange.Contains,
		Remedy: fmt.Sprintf("it is outside the network (%s); give the node's address on that, or set %s to the network's whole range", s.NetworkRange, s.Path.Child("hcloud", "existingRange")),
	})...)
	if !c.IsAdopting() {
		return found
	}
	// Old servers stay attached when they are shut down.
	servers := len(old)
	for _, p := range s.Pools {
		servers += p.Count
		if p.Count > 0 && plan.HasUserData(p) {
			found.Warn("pods in pool %s cannot reach the metadata service, which Hetzner's volume driver reads: if the running cluster has that driver, set its node.hostNetwork, or the pool's configDelivery to Push", p.Name)
		}
	}
	if servers > maxNetworkServers && !c.IsUndoingAdoption() {
		found.Refuse(field.Forbidden(cluster.SpecPath("adopt", "nodes"), fmt.Sprintf(
			"with the new nodes these are %d servers, and a Hetzner network holds %d; use smaller pools until the old servers are deleted", servers, maxNetworkServers)))
	}
	return found
}
