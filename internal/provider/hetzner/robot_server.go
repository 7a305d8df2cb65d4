package hetzner

import (
	"cmp"
	"fmt"
	"net/netip"
	"slices"
	"strings"

	"k8s.io/utils/ptr"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/membership"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
)

// addresses are the public ones of a dedicated server, each with its mask.
type addresses struct {
	ipv4, ipv6 netip.Prefix
	gateway    netip.Addr
}

func givenAddresses(server *v1alpha1.Server) addresses {
	spec := ptr.Deref(ptr.Deref(server, v1alpha1.Server{}).Addresses, v1alpha1.ServerAddresses{})
	ipv4, _ := netip.ParsePrefix(strings.TrimSpace(spec.IPv4))
	return addresses{ipv4: ipv4, gateway: provider.Address(spec.Gateway), ipv6: firstOf64(spec.IPv6)}
}

// A serverReply is the answer to GET /server/{number}.
type serverReply struct {
	Server struct {
		Name       string   `json:"server_name"`
		IPv4       string   `json:"server_ip"`
		IPv6Net    string   `json:"server_ipv6_net"`
		IPs        []string `json:"ip"`
		Product    string   `json:"product"`
		DataCentre string   `json:"dc"`
	} `json:"server"`
}

// An ipReply is the answer to GET /ip/{ip}.
type ipReply struct {
	IP struct {
		Gateway string `json:"gateway"`
		Mask    int    `json:"mask"`
	} `json:"ip"`
}

// A dedicated server is what the spec and the lookups say of one. What neither says
// is a zero value.
type dedicated struct {
	addresses

	// main is the IPv4 address that Robot knows it by.
	main                netip.Addr
	product, dataCentre string

	// calls are the lookups: of the server, and perhaps of its address.
	calls []call

	// problem says where the server is not what the spec takes it for.
	problem string
}

func (s robotSite) serverCall(n *membership.Node) call {
	return call{name: "robot-server-" + n.Key(), url: s.url + "/server/" + number(n)}
}

// server looks up one whose addresses are given too, so that a mistyped number is
// caught before anything is done to another of the account's servers.
func (s robotSite) server(n *membership.Node) dedicated {
	d := dedicated{addresses: givenAddresses(n.Server), calls: []call{s.serverCall(n)}}
	var reply serverReply
	answered := s.reply(d.calls[0], &reply)
	found, main := reply.Server, provider.Address(reply.Server.IPv4)
	d.main, d.product, d.dataCentre = main, found.Product, found.DataCentre
	if n.Shape.IPv6 {
		d.ipv6 = cmp.Or(d.ipv6, firstOf64(found.IPv6Net+"/64"))
	}
	switch given := d.ipv4.Addr(); {
	case !answered:
	case given.IsValid() && given != main && !slices.Contains(found.IPs, given.String()):
		d.problem = fmt.Sprintf("server %d does not have the address %s; correct its number or its addresses", n.Number, given)
	case n.Shape.IPv4 && !main.Is4():
		d.problem = fmt.Sprintf("server %d has no IPv4 address; order one, or set publicIP.ipv4 to false", n.Number)
	case n.Shape.IPv6 && !d.ipv6.IsValid():
		d.problem = fmt.Sprintf("server %d has no IPv6 range; set publicIP.ipv6 to false", n.Number)
	case !s.confirmed(n, firstOf64(found.IPv6Net+"/64")):
		d.problem = unconfirmed(n, found.Name, main)
	}
	if d.ipv4.IsValid() || !n.Shape.IPv4 {
		return d
	}
	d.calls = append(d.calls, call{name: "robot-ip-" + n.Key(), url: s.url + "/ip/" + orPlaceholder(main, placeholderServer).String()})
	if ip := (ipReply{}); main.Is4() && s.reply(d.calls[1], &ip) && ip.IP.Mask > 0 {
		d.ipv4, d.gateway = netip.PrefixFrom(main, ip.IP.Mask), provider.Address(ip.IP.Gateway)
	}
	return d
}

func (s robotSite) lookups(n *membership.Node) []provider.Resource {
	d := s.server(n)
	server := s.call(d.calls[0])
	server.Ready = server.Ready && d.dataCentre != "" && d.problem == ""
	server.Problem = cmp.Or(server.Problem, d.problem)
	if len(d.calls) == 1 {
		return []provider.Resource{server}
	}
	ip := s.call(d.calls[1])
	ip.Needs = append(ip.Needs, server.Name)
	ip.Ready = d.ipv4.IsValid() && d.gateway.Is4()
	return []provider.Resource{server, ip}
}
