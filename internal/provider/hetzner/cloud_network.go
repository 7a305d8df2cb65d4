package hetzner

import (
	"cmp"
	"net/netip"
	"slices"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/digest"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
)

const (
	cloudMTU   = 1450
	vSwitchMTU = 1400

	// vSwitchZone is the only network zone that has dedicated servers.
	vSwitchZone = "eu-central"
	zonePath    = "hcloud.networkZone"
)

// ownRange is the first /24 of a site's range, or half of a smaller one. The rest
// is left to vSwitches and to the network's owner.
func ownRange(site netip.Prefix) netip.Prefix {
	return netip.PrefixFrom(site.Addr(), max(24, site.Bits()+1))
}

// nodeRange is the lower half of ownRange.
func nodeRange(site netip.Prefix) netip.Prefix {
	return netip.PrefixFrom(site.Addr(), ownRange(site).Bits()+1)
}

// serviceRange is the upper half. Hetzner picks the addresses of the Services' load
// balancers, and among the nodes would pick the one that the next node is to get.
func serviceRange(s *cluster.Site) netip.Prefix {
	return netip.PrefixFrom(cluster.Host(s.NodeRange, -1).Next(), s.NodeRange.Bits())
}

// The API's private addresses, counted from the end of the node range.
const vipOffset, balancerOffset = -3, -2

func vipAddress(s *cluster.Site) netip.Addr      { return cluster.Host(s.NodeRange, vipOffset) }
func balancerAddress(s *cluster.Site) netip.Addr { return cluster.Host(s.NodeRange, balancerOffset) }

// existingRange is the zero value unless the spec gives a valid one.
func existingRange(s *cluster.Site) netip.Prefix {
	return provider.Prefix(siteOptions(s).ExistingRange)
}

// networkRange is the range of the whole network, which the site may share with others.
func networkRange(s *cluster.Site) netip.Prefix { return cmp.Or(existingRange(s), s.CIDR) }

// zoneOf is empty for a location that is newer than this list.
func zoneOf(location string) string {
	switch location {
	case "fsn1", "nbg1", "hel1":
		return vSwitchZone
	case "ash":
		return "us-east"
	case "hil":
		return "us-west"
	case "sin":
		return "ap-southeast"
	}
	return ""
}

func networkZone(s *cluster.Site) string {
	zone := cmp.Or(siteOptions(s).NetworkZone, s.Recorded[zonePath])
	for _, p := range s.Pools {
		for _, location := range p.Spec.Zones {
			zone = cmp.Or(zone, zoneOf(location))
		}
	}
	return cmp.Or(zone, vSwitchZone)
}

// robotSites lists those that join the network of a site.
func robotSites(c *cluster.Cluster, s *cluster.Site) []*cluster.Site {
	return slices.DeleteFunc(slices.Clone(c.Sites), func(o *cluster.Site) bool { return o.Parent != s })
}

func privateMTU(c *cluster.Cluster, s *cluster.Site) int {
	if len(robotSites(c, s)) > 0 {
		return vSwitchMTU
	}
	return cloudMTU
}

// siteRoutes has natGateway as the default route, and no order that the spec decides.
func siteRoutes(s *cluster.Site) []cluster.Route {
	routes := slices.Clone(s.Routes)
	if s.NATGateway.IsValid() {
		routes = append(routes, cluster.Route{Destination: cluster.Anywhere()[0], Gateway: s.NATGateway})
	}
	slices.SortFunc(routes, func(a, b cluster.Route) int { return a.Destination.Compare(b.Destination) })
	return routes
}

// networkRoutes are those that the network does not have already.
func networkRoutes(s *cluster.Site) []cluster.Route {
	return slices.DeleteFunc(siteRoutes(s), func(r cluster.Route) bool { return !r.Gateway.IsValid() })
}

func isDefault(r cluster.Route) bool { return r.Destination.Bits() == 0 }

// hasDefaultRoute believes a route without a gateway only of an existing network.
func hasDefaultRoute(s *cluster.Site) bool {
	return slices.ContainsFunc(siteRoutes(s), func(r cluster.Route) bool {
		return isDefault(r) && (r.Gateway.IsValid() || s.Spec.Network.Existing != "")
	})
}

func networkResource(s *cluster.Site) string       { return "network-" + s.Name }
func subnetResource(s *cluster.Site) string        { return "subnet-" + s.Name }
func serviceSubnetResource(s *cluster.Site) string { return "service-subnet-" + s.Name }

// routeResource names what it routes, because no field of a route can change.
func routeResource(s *cluster.Site, r cluster.Route) string {
	return "route-" + s.Name + "-" + digest.Hash(6, r.Destination.String(), r.Gateway.String())
}

// networkID returns the id of a cloud site's network, and where it comes from.
func networkID(in provider.Input, s *cluster.Site) (id int64, needs []string) {
	if id, ok := parseID(string(s.Spec.Network.Existing)); ok {
		return id, nil
	}
	return observedID(in.Observed[networkResource(s)]), []string{networkResource(s)}
}

func (s cloudSite) network() []provider.Resource {
	var out []provider.Resource
	add := func(name, kind string, forProvider fields, needs ...string) {
		out = append(out, s.resource(name, v1alpha1.ComponentNetwork, managed(s.Site, networkAPI, kind, forProvider), needs...))
	}
	if s.Site.Spec.Network.Existing == "" {
		add(networkResource(s.Site), "Network", fields{
			"name": s.name(s.Site.Name), "ipRange": s.Site.CIDR, "labels": s.labels(),
			"exposeRoutesToVswitch": len(robotSites(s.Cluster, s.Site)) > 0,
		})
	}
	id, needs := networkID(s.Input, s.Site)
	subnet := func(ipRange netip.Prefix) fields {
		return fields{"networkId": id, "type": "cloud", "networkZone": networkZone(s.Site), "ipRange": ipRange}
	}
	add(subnetResource(s.Site), "Subnet", subnet(s.Site.NodeRange), needs...)
	// A controller that names no subnet gets the network's last, which must not be that of the nodes.
	if (runsController(s.Cluster) && addonSite(s.Cluster) == s.Site) || s.Cluster.Spec.Addons.CloudController.External {
		add(serviceSubnetResource(s.Site), "Subnet", subnet(serviceRange(s.Site)), needs...)
	}
	for _, r := range networkRoutes(s.Site) {
		add(routeResource(s.Site, r), "Route", fields{"networkId": id, "destination": r.Destination, "gateway": r.Gateway}, needs...)
	}
	return out
}
