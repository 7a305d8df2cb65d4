// Package network_test follows packets through what a settled cluster has: the
// clouds' firewalls, routes and load balancers, and the nodes' own configs.
package network_test

import (
	"cmp"
	"net/netip"
	"slices"
	"strings"

	"github.com/siderolabs/talos/pkg/machinery/config"
	talosconfig "github.com/siderolabs/talos/pkg/machinery/config/config"

	"github.com/functiontaloscluster/function-talos-cluster/test/standin"
)

const (
	internetMTU = 1500
	dhcpMetric  = 1024
)

var everywhere = netip.MustParsePrefix("0.0.0.0/0")

// A host is a node's network stack, as Talos would set it up from its config.
type host struct {
	standin.Machine

	node, pool string
	cloud      standin.Cloud
	config     config.Provider

	// addresses are on its links for good, and vips while it is the leader.
	addresses, vips []netip.Addr
	routes          []route

	// mtu is the private link's, and capacity what the network below it carries.
	mtu, capacity int
}

type route struct {
	to      netip.Prefix
	metric  uint32
	private bool
}

// A lan is what a private network's DHCP server says.
type lan struct {
	prefix       netip.Prefix
	mtu          int
	defaultRoute bool
}

func (h *host) String() string { return h.node }

func (h *host) controlPlane() bool { return h.config.Machine().Type().IsControlPlane() }

// links names the public link and the private one, as the platform does.
func (h *host) links() (public, private string) {
	switch aliases := h.config.NetworkLinkAliasConfigs(); {
	case h.Platform == "metal":
		for _, l := range h.config.NetworkCommonLinkConfigs() {
			if vlan, ok := l.(talosconfig.NetworkVLANConfig); ok {
				return vlan.ParentLink(), vlan.Name()
			}
		}
		return "", ""
	case h.Platform == "gcp":
		return "", "eth0"
	case h.PublicIPv4.IsValid() || h.PublicIPv6.IsValid():
		return "eth0", "eth1"
	case len(aliases) > 0:
		return "", aliases[0].Name()
	}
	return "", "eth0"
}

// boot runs DHCP only where a document asks for it: any link document turns the default off.
func (h *host) boot(l lan) {
	public, private := h.links()
	h.mtu, h.capacity = l.mtu, l.mtu
	if h.Platform == "metal" {
		h.mtu, h.capacity = internetMTU, 1400
	} else if h.PublicIPv6.IsValid() {
		h.addresses = append(h.addresses, h.PublicIPv6)
	}
	for _, dhcp := range h.config.NetworkDHCPv4Configs() {
		metric := cmp.Or(dhcp.RouteMetric().ValueOrZero(), dhcpMetric)
		switch {
		case dhcp.Name() == public && h.PublicIPv4.IsValid():
			h.addresses, h.routes = append(h.addresses, h.PublicIPv4), append(h.routes, route{everywhere, metric, false})
		case dhcp.Name() == private && h.PrivateIP.IsValid():
			h.addresses, h.routes = append(h.addresses, h.PrivateIP), append(h.routes, route{l.prefix, metric, true})
			if l.defaultRoute {
				h.routes = append(h.routes, route{everywhere, metric, true})
			}
		}
	}
	for _, link := range h.config.NetworkCommonLinkConfigs() {
		if slices.Contains([]string{public, private, "lo"}, link.Name()) {
			h.configure(link, link.Name() == private)
		}
	}
	for _, vip := range h.config.NetworkVirtualIPConfigs() {
		if vip.Link() == map[bool]string{true: private, false: public}[vip.VIP().IsPrivate()] {
			h.vips = append(h.vips, vip.VIP())
		}
	}
}

func (h *host) configure(link talosconfig.NetworkCommonLinkConfig, private bool) {
	for _, a := range link.Addresses() {
		h.addresses, h.routes = append(h.addresses, a.Address().Addr()), append(h.routes, route{a.Address().Masked(), 0, private})
		if private {
			h.PrivateIP = a.Address().Addr()
		}
	}
	for _, r := range link.Routes() {
		if r.Gateway().ValueOrZero().Is4() {
			h.routes = append(h.routes, route{r.Destination().ValueOr(everywhere), r.Metric().ValueOr(dhcpMetric), private})
		}
	}
	if private {
		h.mtu = cmp.Or(int(link.MTU().ValueOrZero()), h.mtu)
	}
}

// route is not ok where there is none, or where two links tie.
func (h *host) route(to netip.Addr) (private, ok bool) {
	found := slices.DeleteFunc(slices.Clone(h.routes), func(r route) bool { return !r.to.Contains(to) })
	order := func(a, b route) int { return cmp.Or(b.to.Bits()-a.to.Bits(), cmp.Compare(a.metric, b.metric)) }
	if len(found) == 0 {
		return false, false
	}
	best := slices.MinFunc(found, order)
	return best.private, !slices.ContainsFunc(found, func(r route) bool { return order(r, best) == 0 && r.private != best.private })
}

func (h *host) held() []netip.Addr { return slices.Concat(h.addresses, h.vips) }

func (h *host) holds(addr netip.Addr) bool { return slices.Contains(h.held(), addr) }

// pick applies one of Talos's lists of subnets, where ! excludes, to every address that
// the host may hold. IPv4 comes first.
func (h *host) pick(subnets []string) []netip.Addr {
	var out []netip.Addr
	for _, text := range subnets {
		text, exclude := strings.CutPrefix(text, "!")
		if subnet := netip.MustParsePrefix(text); exclude {
			out = slices.DeleteFunc(out, subnet.Contains)
		} else {
			out = append(out, slices.DeleteFunc(h.held(), func(a netip.Addr) bool { return !subnet.Contains(a) })...)
		}
	}
	return out
}

// kubeSpan returns its MTU, or zero if the host has no peers that way.
func (h *host) kubeSpan() int {
	if k := h.config.NetworkKubeSpanConfig(); k != nil && k.Enabled() && h.config.Cluster().Discovery().Enabled() {
		return int(k.MTU())
	}
	return 0
}

// apiAddresses are what the cluster endpoint resolves to.
func (h *host) apiAddresses() []netip.Addr {
	var out []netip.Addr
	for _, entry := range h.config.NetworkStaticHostConfig() {
		if slices.Contains(entry.Aliases(), h.config.Cluster().Endpoint().Hostname()) {
			out = append(out, netip.MustParseAddr(entry.IP()))
		}
	}
	return out
}
