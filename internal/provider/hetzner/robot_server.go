package hetzner

import (
	"cmp"
	"fmt"
	"net/netip"
	"slices"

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
	return addresses{ipv4: provider.Prefix(spec.IPv4), gateway: provider.Address(spec.Gateway), ipv6: firstOf64(spec.IPv6)}
}

// A robotServer is in the answer to GET /server/{number}.
type robotServer struct {
	Name       string   `json:"server_name"`
	IPv4       string   `json:"server_ip"`
	IPv6Net    string   `json:"server_ipv6_net"`
	IPs        []string `json:"ip"`
	Product    string   `json:"product"`
	DataCentre string   `json:"dc"`
}

func (r robotServer) ipv6() netip.Prefix { return firstOf64(r.IPv6Net + "/64") }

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
	main netip.Addr

	// answered means that Robot has said what it knows of the server, which is in found.
	answered bool
	found    robotServer

	// calls are the lookups: of the server, and perhaps of its address.
	calls []call
}

// lookUp also asks for a server whose addresses are given, so that a mistyped number is
// caught before anything is done to another of the account's servers.
func (s robotSite) lookUp(n *membership.Node) dedicated {
	d := dedicated{addresses: givenAddresses(n.Server), calls: []call{newCall("robot-server-"+n.Key(), s.url+"/server/"+number(n), "")}}
	var reply struct {
		Server robotServer `json:"server"`
	}
	d.answered = s.reply(d.calls[0], &reply)
	d.found, d.main = reply.Server, provider.Address(reply.Server.IPv4)
	if n.Shape.IPv6 && !d.ipv6.IsValid() {
		d.ipv6 = d.found.ipv6()
	}
	if d.ipv4.IsValid() || !n.Shape.IPv4 {
		return d
	}
	d.calls = append(d.calls, newCall("robot-ip-"+n.Key(), s.url+"/ip/"+orPlaceholder(d.main, placeholderServer).String(), ""))
	if ip := (ipReply{}); d.main.Is4() && s.reply(d.calls[1], &ip) && ip.IP.Mask > 0 {
		d.ipv4, d.gateway = netip.PrefixFrom(d.main, ip.IP.Mask), provider.Address(ip.IP.Gateway)
	}
	return d
}

// mismatch says where a server is not what the spec takes it for.
func (s robotSite) mismatch(n *membership.Node, d dedicated) string {
	switch given := givenAddresses(n.Server).ipv4.Addr(); {
	case !d.answered:
	case given.IsValid() && given != d.main && !slices.Contains(d.found.IPs, given.String()):
		return fmt.Sprintf("server %d does not have the address %s; correct its number or its addresses", n.Number, given)
	case n.Shape.IPv4 && !d.main.Is4():
		return fmt.Sprintf("server %d has no IPv4 address; order one, or set publicIP.ipv4 to false", n.Number)
	case n.Shape.IPv6 && !d.ipv6.IsValid():
		return fmt.Sprintf("server %d has no IPv6 range; set publicIP.ipv6 to false", n.Number)
	case !s.confirmed(n, d.found.ipv6()):
		return unconfirmed(n, d.found.Name, d.main)
	}
	return ""
}

func (s robotSite) lookups(n *membership.Node) []provider.Resource {
	d := s.lookUp(n)
	server, problem := s.call(d.calls[0]), s.mismatch(n, d)
	server.Ready = server.Ready && d.found.DataCentre != "" && problem == ""
	server.Problem = cmp.Or(server.Problem, problem)
	if len(d.calls) == 1 {
		return []provider.Resource{server}
	}
	ip := s.call(d.calls[1])
	ip.Needs = append(ip.Needs, server.Name)
	ip.Ready = d.ipv4.IsValid() && d.gateway.Is4()
	return []provider.Resource{server, ip}
}
