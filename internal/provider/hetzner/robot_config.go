package hetzner

import (
	"cmp"
	"net/netip"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/siderolabs/talos/pkg/machinery/cel"
	"github.com/siderolabs/talos/pkg/machinery/cel/celenv"
	"github.com/siderolabs/talos/pkg/machinery/config/config"
	"github.com/siderolabs/talos/pkg/machinery/config/types/network"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/membership"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
)

const (
	// uplink is an alias, because the names of links differ from model to model.
	uplink = "uplink"

	placeholderServer = "192.0.2.210"
)

// cabled leaves out the USB link that some management controllers offer.
var cabled = sync.OnceValue(func() cel.Expression {
	return cel.MustExpression(cel.ParseBooleanExpression(`link.link_state && !(link.driver in ["cdc_ether", "rndis_host"])`, celenv.LinkLocator()))
})

func (s robotSite) config(n *membership.Node, server dedicated) provider.Config {
	zone := labelValue(strings.ToLower(server.found.DataCentre))
	region, _, _ := strings.Cut(zone, "-")
	out := provider.Config{
		ProviderID: "hrobot://" + number(n),
		// These are what Hetzner's cloud controller would set.
		Region: region,
		Labels: map[string]string{
			"nodeid": number(n), labelProvidedBy: robotName,
			corev1.LabelTopologyZone: zone, corev1.LabelInstanceTypeStable: labelValue(server.found.Product),
		},
		// Setting one of these drops all of Talos's defaults, hence pid.
		SystemReserved: map[string]string{"cpu": "100m", "memory": "384Mi", "ephemeral-storage": "1Gi", "pid": "100"},
		KubeReserved:   map[string]string{"cpu": "100m", "memory": "350Mi", "ephemeral-storage": "1Gi"},
	}
	for _, c := range server.calls {
		out.Needs = append(out.Needs, c.resource)
	}
	name := cmp.Or(ptr.Deref(n.Server, v1alpha1.Server{}).Link, robotPoolOptions(n.Pool).Link)
	if name == "" {
		name = uplink
		alias := network.NewLinkAliasConfigV1Alpha1(name)
		alias.Selector.Match = cabled()
		out.Documents = append(out.Documents, alias)
	}
	out.Documents = append(out.Documents, publicLink(name, n, server.addresses), s.vlanLink(name, n), resolvers())
	return out
}

const labelCharacters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_."

func labelValue(text string) string {
	text = strings.Map(func(r rune) rune {
		switch {
		case r == ' ':
			return '-'
		case strings.ContainsRune(labelCharacters, r):
			return r
		}
		return -1
	}, text)
	return cmp.Or(strings.Trim(text[:min(len(text), 63)], "-_."), "unknown")
}

func publicLink(name string, n *membership.Node, a addresses) config.Document {
	doc := link(name)
	add := func(prefix netip.Prefix, placeholder string, gateway netip.Addr) {
		if !prefix.IsValid() {
			prefix = netip.MustParsePrefix(placeholder)
		}
		doc.LinkAddresses = append(doc.LinkAddresses, network.AddressConfig{AddressAddress: prefix})
		doc.LinkRoutes = append(doc.LinkRoutes, network.RouteConfig{RouteGateway: network.Addr{Addr: gateway}})
	}
	if n.Shape.IPv4 {
		add(a.ipv4, placeholderServer+"/26", orPlaceholder(a.gateway, "192.0.2.193"))
	}
	if hasIPv6(n) {
		add(a.ipv6, "2001:db8:210::1/64", netip.MustParseAddr("fe80::1"))
	}
	return doc
}

// vlanLink is static, because a vSwitch hands out no addresses.
func (s robotSite) vlanLink(parent string, n *membership.Node) config.Document {
	// <parent>.<id> could be longer than Linux allows.
	doc := network.NewVLANConfigV1Alpha1("vlan" + strconv.FormatInt(s.vlan(), 10))
	doc.VLANIDConfig, doc.ParentLinkConfig = uint16(s.vlan()), parent
	doc.LinkUp, doc.LinkMTU = new(true), vSwitchMTU
	doc.LinkAddresses = []network.AddressConfig{{AddressAddress: netip.PrefixFrom(n.Address, s.Site.CIDR.Bits())}}

	routes := []cluster.Route{{Destination: networkRange(s.Site.Parent)}}
	for _, r := range slices.Concat(siteRoutes(s.Site.Parent), siteRoutes(s.Site)) {
		if !slices.ContainsFunc(routes, func(o cluster.Route) bool { return o.Destination == r.Destination }) {
			routes = append(routes, r)
		}
	}
	doc.LinkRoutes = routesThrough(cluster.Host(s.Site.CIDR, 1), routes, n.Shape)
	return doc
}

// resolvers are Hetzner's, whose replies the firewall admits on every port.
func resolvers() config.Document {
	doc := network.NewResolverConfigV1Alpha1()
	for _, addr := range []string{"185.12.64.1", "185.12.64.2"} {
		doc.ResolverNameservers = append(doc.ResolverNameservers, network.NameserverConfig{Address: network.Addr{Addr: netip.MustParseAddr(addr)}})
	}
	return doc
}
