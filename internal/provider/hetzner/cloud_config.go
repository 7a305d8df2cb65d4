package hetzner

import (
	"net/netip"
	"slices"

	"github.com/siderolabs/talos/pkg/machinery/config/config"
	"github.com/siderolabs/talos/pkg/machinery/config/types/network"

	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/membership"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
)

// routeMetric wins over the routes from DHCP, which have 1024.
const routeMetric = 512

// Talos boots with net.ifnames=0 here, and the public link is the first if there is one.
const (
	firstLink  = "eth0"
	secondLink = "eth1"
)

// metadataService gives a server's user data to whoever asks from it, for the server's whole life.
var metadataService = netip.MustParseAddr("169.254.169.254")

func (s cloudSite) config(n *membership.Node) provider.Config {
	privateLink := firstLink
	if isPublic(n.Shape) {
		privateLink = secondLink
	}
	// The region is the location, as Hetzner's cloud controller has it.
	out := provider.Config{Region: n.Shape.Zone, Labels: map[string]string{labelProvidedBy: "cloud"}, ControllerZoneDiffers: zonesDiffer(s.Plan)}
	if n.Shape.IPv4 {
		// DHCP on the private link sometimes announces a dead route to the metadata service.
		public := link(firstLink)
		public.LinkRoutes = []network.RouteConfig{route(netip.PrefixFrom(metadataService, 32), netip.MustParseAddr("172.31.1.1"))}
		out.Documents = append(out.Documents, public, dhcp(firstLink))
	}
	private := link(privateLink)
	private.LinkMTU = uint32(privateMTU(s.Cluster, s.Site))
	private.LinkRoutes = routesThrough(cluster.Host(networkRange(s.Site), 1), siteRoutes(s.Site), n.Shape)
	out.Documents = append(out.Documents, private, dhcp(privateLink))
	// Without its routes a node in maintenance mode could not answer over the private network.
	if len(private.LinkRoutes) > 0 && s.Site.Reachable() {
		out.Boot = slices.Clone(out.Documents)
	}

	if s.Plan.HasUserData(n.Pool) {
		out.HideFromPods = metadataService
	}
	if n.Pool.ControlPlane && s.Cluster.API.FloatingIP {
		out.Documents, out.Needs = append(out.Documents, s.floatingLink()), []string{floatingResource}
	}
	if vip := s.Cluster.API.VIP; n.Pool.ControlPlane && vip.Enabled {
		out.Documents = append(out.Documents, s.vip(vipAddress(s.Site), privateLink))
		out.Needs = append(out.Needs, provider.CredentialsOf(s.Site))
		if vip.Public && n.Shape.IPv4 {
			out.Documents = append(out.Documents, s.vip(s.publicVIP(), firstLink))
			out.Needs = append(out.Needs, floatingResource)
		}
	}
	return out
}

func (s cloudSite) vip(addr netip.Addr, linkName string) config.Document {
	doc := network.NewHCloudVIPConfigV1Alpha1(addr.String())
	doc.LinkName, doc.APIToken = linkName, s.Credentials[s.Site.Name][keyToken]
	return doc
}

func link(name string) *network.LinkConfigV1Alpha1 {
	doc := network.NewLinkConfigV1Alpha1(name)
	doc.LinkUp = new(true)
	return doc
}

func dhcp(linkName string) config.Document {
	doc := network.NewDHCPv4ConfigV1Alpha1(linkName)
	doc.ConfigIgnoreHostname = new(true)
	return doc
}

// route leaves out the destination of a default route, as Talos demands.
func route(destination netip.Prefix, gateway netip.Addr) network.RouteConfig {
	r := network.RouteConfig{RouteGateway: network.Addr{Addr: gateway}, RouteMetric: routeMetric}
	if destination.Bits() > 0 {
		r.RouteDestination = network.Prefix{Prefix: destination}
	}
	return r
}

// routesThrough sends everything to the network's own gateway, which knows the next
// hop. A node with a public IPv4 address keeps its default route there, or its
// replies would leave by another way than the requests came.
func routesThrough(gateway netip.Addr, routes []cluster.Route, shape record.Shape) []network.RouteConfig {
	var out []network.RouteConfig
	for _, r := range routes {
		if !isDefault(r) || !shape.IPv4 {
			out = append(out, route(r.Destination, gateway))
		}
	}
	return out
}
