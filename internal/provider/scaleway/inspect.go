package scaleway

import (
	"cmp"
	"net/netip"
	"strconv"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/membership"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
)

func (s *site) machine(n *membership.Node, server object.Value) provider.Machine {
	status := provider.AtProvider(server)
	m := provider.Machine{ID: status.Text("id")}
	if zone, uuid := splitID(m.ID); uuid != "" {
		m.ProviderID = "scaleway://instance/" + cmp.Or(zone, n.Shape.Zone) + "/" + uuid
	}
	for _, ip := range status.List("publicIps") {
		switch addr := address(ip); {
		case addr.Is4():
			m.PublicIPv4 = cmp.Or(m.PublicIPv4, addr)
		case addr.Is6():
			m.PublicIPv6 = cmp.Or(m.PublicIPv6, addr)
		}
	}
	if n.Pool.ControlPlane {
		return m
	}
	for _, ip := range status.List("privateIps") {
		if addr := address(ip); s.Site.CIDR.Contains(addr) {
			m.PrivateIP = addr
		}
	}
	return m
}

func address(ip object.Value) netip.Addr { return provider.Address(ip.Text("address")) }

// Inspect implements provider.ServerProvider.
func (Provider) Inspect(server object.Value) provider.Server {
	status, spec, creation := provider.AtProvider(server), server.Get("spec", "forProvider"), server.Get("spec", "initProvider")
	volume, ips := creation.First("rootVolume"), len(spec.List("ipIds"))
	out := provider.Server{
		ID: status.Text("id"),
		// The provider never starts a server again, even once it has lost the taint.
		Unusable: provider.Tainted(server) || status.Text("state") == stopped,
		Shape: record.Shape{
			Zone:        spec.Text("zone"),
			MachineType: creation.Text("type"),
			DiskGB:      volume.Int("sizeInGb"),
			DiskType:    volume.Text("volumeType"),
			IPv4:        ips > 0,
			IPv6:        ips > 1,
		},
	}
	if out.Shape.MachineType != "" {
		out.Shape.Architecture = cmp.Or(knownArchitecture(out.Shape.MachineType), v1alpha1.AMD64)
		if creation.Text("placementGroupId") == "" {
			setOption(&out.Shape, optionPlacement, v1alpha1.ScalewayPlacementNone)
		}
	}
	if volume.Int("sbsIops") == fastIOPS {
		setOption(&out.Shape, optionIOPS, strconv.Itoa(fastIOPS))
	}

	// A server that someone has attached to a second network does not show which
	// address is on ours.
	found := 0
	for _, ip := range status.List("privateIps") {
		if addr := address(ip); addr.Is4() {
			out.Address = addr
			found++
		}
	}
	if found > 1 {
		out.Address = netip.Addr{}
	}
	return out
}
