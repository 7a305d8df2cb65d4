package scaleway

import (
	"cmp"
	"net/netip"

	"github.com/siderolabs/talos/pkg/machinery/config/config"
	"github.com/siderolabs/talos/pkg/machinery/config/types/network"

	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/membership"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
)

const (
	mtu = 1500

	publicLink, privateLink = "eth0", "eth1"

	// privateMetric loses to the public link's 1024. If a gateway's default route won,
	// replies would leave through it and the public address would stop answering.
	privateMetric = 2048
	routeMetric   = 512
)

// Facts implements provider.Provider.
func (Provider) Facts(in provider.Input) provider.Facts {
	s := newSite(in)
	machines := make(map[string]provider.Machine, len(in.Plan.AtSite(in.Site)))
	for _, n := range in.Plan.AtSite(in.Site) {
		machines[n.Name] = s.machine(n, in.Observed[n.ServerResource()])
	}
	return provider.Facts{
		MTU:      mtu,
		Machines: machines,
		API:      s.api(),
		Config:   s.config,
		Addons:   func() provider.Addons { return addons(in) },
	}
}

func (s *site) api() provider.API {
	var api provider.API
	if b, ok := s.balancer(); ok {
		api.LoadBalancer.Private = b.private
		for i, ip := range b.ips {
			addr, known := s.balancerIP(ip)
			if !known {
				addr = netip.MustParseAddr([]string{"192.0.2.1", "2001:db8::1"}[i])
			}
			api.LoadBalancer.Public = append(api.LoadBalancer.Public, addr)
		}
		api.Needs = append([]string{b.lb, b.attachment, b.backend, b.frontend}, b.ips...)
	}
	if s.Site.HasControlPlanes() && s.Cluster.API.VIP.Enabled {
		api.VIP.Private = vipAddress(s.Site)
		api.Needs = append(api.Needs, reservationName(s.Site, api.VIP.Private))
	}
	return api
}

func (s *site) config(n *membership.Node) provider.Config {
	link := network.NewLinkConfigV1Alpha1(privateLink)
	link.LinkMTU = mtu
	for _, r := range s.Site.Routes {
		link.LinkRoutes = append(link.LinkRoutes, network.RouteConfig{
			RouteDestination: network.Prefix{Prefix: r.Destination},
			// The network is one segment, so a gateway is reached directly. The first
			// address is the VPC's router.
			RouteGateway: network.Addr{Addr: cmp.Or(r.Gateway, cluster.Host(s.Site.CIDR, 1))},
			RouteMetric:  routeMetric,
		})
	}
	docs := append(dhcpv4(), link)
	if s.Site.IPv6 {
		// Every private network has an IPv6 range too, which no security group filters.
		dhcp := network.NewDHCPv6ConfigV1Alpha1(privateLink)
		dhcp.ConfigIgnoreHostname, dhcp.ConfigRouteMetric = new(true), 2*privateMetric
		docs = append(docs, dhcp)
	}
	if n.Pool.ControlPlane && s.Cluster.API.VIP.Enabled {
		vip := network.NewLayer2VIPConfigV1Alpha1(vipAddress(s.Site).String())
		vip.LinkName = privateLink
		docs = append(docs, vip)
	}

	out := provider.Config{Documents: docs, Region: s.region}
	// Without a config Talos gives both links one metric. A step that comes over a route
	// needs the way back.
	if hasGateway(s.Site) || s.Site.Spec.Network.Existing != "" || s.Site.Reachable() {
		out.Boot = append(dhcpv4(), link.Clone())
	}
	return out
}

// dhcpv4 gives each link its IPv4 address. The platform sets up a public IPv6 address itself.
func dhcpv4() []config.Document {
	on := func(link string, metric uint32) config.Document {
		doc := network.NewDHCPv4ConfigV1Alpha1(link)
		doc.ConfigIgnoreHostname, doc.ConfigRouteMetric = new(true), metric
		return doc
	}
	return []config.Document{on(publicLink, 0), on(privateLink, privateMetric)}
}
