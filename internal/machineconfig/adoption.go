package machineconfig

import (
	"net/netip"
	"slices"

	"github.com/siderolabs/talos/pkg/machinery/constants"

	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
)

// oldNodes are the private addresses of the nodes in spec.adopt, sorted. Removed ones stay, so
// that no config changes while updates wait, and because an undo brings them back.
type oldNodes struct{ All, ControlPlanes []netip.Addr }

func newOldNodes(a *cluster.Adoption) oldNodes {
	var old oldNodes
	if a == nil {
		return old
	}
	for _, n := range a.Nodes {
		if !n.Address.IsValid() {
			continue
		}
		if old.All = append(old.All, n.Address); n.ControlPlane {
			old.ControlPlanes = append(old.ControlPlanes, n.Address)
		}
	}
	slices.SortFunc(old.All, netip.Addr.Compare)
	slices.SortFunc(old.ControlPlanes, netip.Addr.Compare)
	return oldNodes{All: slices.Compact(old.All), ControlPlanes: slices.Compact(old.ControlPlanes)}
}

// endpointAddresses are what the cluster's endpoint resolves to on the node.
//
// Talos looks for etcd at each of them, and the API's load balancer and VIP lead nowhere until a
// new control plane has joined. So a control plane gets the old ones too. Their certificates lack the
// endpoint's name, but etcd is dialled by address, and the kubelet goes through KubePrism. Workers come
// after the control planes, and need none of this.
func (g *generator) endpointAddresses() []netip.Addr {
	addrs := slices.Clone(g.Node.APIEndpoints)
	if g.Node.ControlPlane && g.Cluster.IsAdopting {
		addrs = append(addrs, g.Cluster.OldNodes.ControlPlanes...)
		dropRepeats(&addrs)
	}
	return addrs
}

// strandedOldNodes keeps the name of the cluster's endpoint, which only new nodes resolve, out of the manifests that run on every node.
func strandedOldNodes(s *subject) []string {
	k := s.cfg.Cluster()
	hasManifests := k.Proxy().Enabled() || k.Network().CNI().Name() == constants.FlannelCNI
	return when(s.Cluster.IsAdopting && s.isControlPlane() && hasManifests && !s.cfg.Machine().Features().KubePrism().Enabled(),
		"without KubePrism, kube-proxy and Flannel would look for the API at a name that the old nodes do not know; turn KubePrism on at the old nodes, and remove the change to machine.features.kubePrism")
}

// flowFrom is traffic from some old nodes.
func flowFrom(addrs []netip.Addr) flow {
	f := flow{nodes: addrs, exact: true}
	for _, addr := range addrs {
		f.ranges = append(f.ranges, netip.PrefixFrom(addr, addr.BitLen()))
	}
	return f
}
