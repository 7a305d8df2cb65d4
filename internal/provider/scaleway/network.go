package scaleway

import (
	"cmp"
	"fmt"
	"net/netip"
	"slices"
	"strings"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
)

// vipTag tells whoever lists the bookings why this one is attached to nothing.
const vipTag = "talos-vip"

func networkName(s *cluster.Site) string { return "network-" + s.Name }

func gatewayNetworkName(s *cluster.Site) string { return "gatewaynetwork-" + s.Name }

func reservationName(s *cluster.Site, addr netip.Addr) string {
	return "reserved-" + s.Name + "-" + strings.ReplaceAll(addr.String(), ".", "-")
}

// leaseResource names the resource that is ready once the network may hand out leases.
func (s *site) leaseResource() string {
	if s.Site.HasControlPlanes() {
		return reservationName(s.Site, cluster.Host(s.Site.NodeRange, lastBooked))
	}
	return networkName(s.Site)
}

func (s *site) network() []provider.Resource {
	if s.Site.Spec.Network.Existing != "" {
		return []provider.Resource{s.existingNetwork()}
	}
	vpc := "vpc-" + s.Site.Name
	return []provider.Resource{
		s.managed(vpc, v1alpha1.ComponentNetwork, kind("vpc", "VPC"), map[string]any{
			"name":   s.cloudName(s.Site.Name),
			"region": s.region,
			"tags":   s.tags,
		}),
		s.managed(networkName(s.Site), v1alpha1.ComponentNetwork, kind("vpc", "PrivateNetwork"), map[string]any{
			"name":       s.cloudName(s.Site.Name),
			"region":     s.region,
			"tags":       s.tags,
			"vpcId":      s.id(vpc),
			"ipv4Subnet": []map[string]any{{"subnet": s.Site.CIDR.String()}},
		}, vpc),
	}
}

// existingNetwork is only observed. All that costs money needs the network, so a
// wrong id or range shows before anything is bought.
func (s *site) existingNetwork() provider.Resource {
	_, id := splitID(string(s.Site.Spec.Network.Existing))
	r := s.managed(networkName(s.Site), v1alpha1.ComponentNetwork, kind("vpc", "PrivateNetwork"), map[string]any{"region": s.region})
	r.Object["metadata"] = provider.ExternalName(s.region + "/" + id)
	provider.ObserveOnly(r.Object)
	if subnet := s.status(r.Name).First("ipv4Subnet").Text("subnet"); r.Ready && subnet != s.Site.CIDR.String() {
		r.Ready = false
		r.Problem = fmt.Sprintf("the existing network's range is %q, but network.cidr is %s; that is fixed at creation, so create the cluster or the site again with the whole range", subnet, s.Site.CIDR)
	}
	return r
}

// reservations book the whole block, used or not. The last is ready only when all
// are, so that a server needs one name and not a dozen.
func (s *site) reservations() []provider.Resource {
	if !s.Site.HasControlPlanes() {
		return nil
	}
	var out []provider.Resource
	var addresses []netip.Addr
	for offset := firstBooked; offset <= lastBooked; offset++ {
		addr := cluster.Host(s.Site.NodeRange, offset)
		addresses, out = append(addresses, addr), append(out, s.reservation(addr))
	}
	if i := slices.IndexFunc(out, func(r provider.Resource) bool { return !r.Ready }); i >= 0 && out[len(out)-1].Ready {
		out[len(out)-1].Ready = false
		out[len(out)-1].Problem = fmt.Sprintf("%s is not booked yet", addresses[i])
	}
	for _, n := range s.Plan.ControlPlanes() {
		if s.Site.CIDR.Contains(n.Address) && !slices.Contains(addresses, n.Address) {
			addresses, out = append(addresses, n.Address), append(out, s.reservation(n.Address))
		}
	}
	return out
}

func (s *site) reservation(addr netip.Addr) provider.Resource {
	tags := s.tags
	if s.Cluster.API.VIP.Enabled && addr == vipAddress(s.Site) {
		tags = append(slices.Clip(tags), vipTag)
	}
	return s.managed(reservationName(s.Site, addr), v1alpha1.ComponentAddress, kind("ipam", "IP"), map[string]any{
		"region":  s.region,
		"tags":    tags,
		"address": addr.String(),
		"source":  []map[string]any{{"privateNetworkId": s.id(networkName(s.Site))}},
	}, networkName(s.Site))
}

func (s *site) gateway() []provider.Resource {
	if !hasGateway(s.Site) {
		return nil
	}
	ip, gateway, network := "gatewayip-"+s.Site.Name, "gateway-"+s.Site.Name, networkName(s.Site)
	return []provider.Resource{
		s.managed(ip, v1alpha1.ComponentAddress, kind("vpc", "PublicGatewayIP"), map[string]any{"zone": s.zone, "tags": s.tags}, network),
		s.managed(gateway, v1alpha1.ComponentNetwork, kind("vpc", "PublicGateway"), map[string]any{
			"name": s.cloudName(s.Site.Name),
			"zone": s.zone,
			"tags": s.tags,
			"type": strings.ToUpper(cmp.Or(siteOptions(s.Site).PublicGateway.Type, "VPC-GW-S")),
			"ipId": s.id(ip),
		}, ip),
		s.managed(gatewayNetworkName(s.Site), v1alpha1.ComponentNetwork, kind("vpc", "GatewayNetwork"), map[string]any{
			"zone":             s.zone,
			"gatewayId":        s.id(gateway),
			"privateNetworkId": s.id(network),
			"enableMasquerade": true,
			"ipamConfig":       []map[string]any{{"pushDefaultRoute": true}},
		}, slices.Compact([]string{gateway, network, s.leaseResource()})...),
	}
}
