package gcp

import (
	"cmp"
	"net/netip"
	"slices"

	"github.com/siderolabs/talos/pkg/machinery/config/config"
	"github.com/siderolabs/talos/pkg/machinery/config/types/network"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/membership"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
)

const (
	internetMTU = 1500

	// nodeLabelSite tells the nodes of one site, and so of one account, from another's.
	nodeLabelSite = v1alpha1.Group + "/site"
)

// Facts implements provider.Provider.
func (Provider) Facts(in provider.Input) provider.Facts {
	s := newSite(in)
	f := provider.Facts{
		MTU:      int(s.options.MTU),
		Machines: make(map[string]provider.Machine, len(s.nodes())),
		API:      s.api(),
		Config:   s.config,
		Addons:   s.addons,
	}
	if s.cluster.UsesKubeSpan() {
		f.MTU = min(f.MTU, internetMTU)
	}
	for _, n := range s.nodes() {
		f.Machines[n.Name] = s.machine(n)
	}
	return f
}

func (s *site) machine(n *membership.Node) provider.Machine {
	at := s.at(n.ServerResource())
	nic := at.First("networkInterface")
	m := provider.Machine{ID: at.Text("instanceId")}
	if m.ID != "" {
		m.ProviderID = "gce://" + s.options.Project + "/" + n.Shape.Zone + "/" + n.Name
	}
	if n.Shape.IPv4 {
		m.PublicIPv4 = provider.Address(nic.First("accessConfig").Text("natIp"))
		if n.Pool.ControlPlane {
			m.PublicIPv4 = cmp.Or(m.PublicIPv4, s.reserved(publicAddressResource(n)))
		}
	}
	if n.Shape.IPv6 {
		m.PublicIPv6 = provider.Address(nic.First("ipv6AccessConfig").Text("externalIpv6"))
	}
	return m
}

func (s *site) api() provider.API {
	sides := s.sides()
	if sides == nil {
		return provider.API{}
	}
	api := provider.API{Hairpin: true, LoadBalancer: provider.Endpoint{Private: s.balancerAddress()}}
	for _, side := range sides {
		api.Needs = append(api.Needs, side+"-address", side+"-rule")
	}
	if slices.Contains(sides, publicSide) {
		api.LoadBalancer.Public = []netip.Addr{s.reservedOrPlaceholder(publicSide + "-address")}
	}
	return api
}

// config leaves the MTU, IPv6, resolvers and time to the platform. The site's routes
// need nothing either: every packet goes to the VPC's gateway.
func (s *site) config(n *membership.Node) provider.Config {
	dhcp := network.NewDHCPv4ConfigV1Alpha1("eth0")
	dhcp.ConfigIgnoreHostname = new(true)
	c := provider.Config{
		Documents:  []config.Document{dhcp},
		Region:     s.region,
		Labels:     map[string]string{nodeLabelSite: s.Name},
		SecureBoot: settingsOf(n.Shape).secureBoot,
	}
	api := s.api()
	if !n.Pool.ControlPlane || !api.Hairpin {
		return c
	}
	// Packets and health checks arrive addressed to the load balancer, and Talos has
	// no guest agent to claim that address.
	lo := network.NewLinkConfigV1Alpha1("lo")
	for _, addr := range append([]netip.Addr{api.LoadBalancer.Private}, api.LoadBalancer.Public...) {
		lo.LinkAddresses = append(lo.LinkAddresses, network.AddressConfig{AddressAddress: netip.PrefixFrom(addr, addr.BitLen())})
	}
	c.Documents, c.Needs = append(c.Documents, lo), api.Needs
	return c
}
