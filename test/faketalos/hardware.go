package faketalos

import (
	"net/netip"
	"slices"

	"github.com/cosi-project/runtime/pkg/resource"
	networkpb "github.com/siderolabs/talos/pkg/machinery/api/resource/definitions/network"
	"github.com/siderolabs/talos/pkg/machinery/cel/celenv"
	"github.com/siderolabs/talos/pkg/machinery/config/config"
	"github.com/siderolabs/talos/pkg/machinery/nethelpers"
	"github.com/siderolabs/talos/pkg/machinery/resources/network"
)

// Hardware is what a machine is made of.
type Hardware struct {
	// UUID is the mainboard's.
	UUID string

	// Links are the network interfaces. Only the first leads to the gateway.
	Links []Link
}

// A Link is a physical network interface.
type Link struct {
	Name, Driver string
	AltNames     []string
	Cabled       bool
}

// DiskSerial is the serial number of every machine's one disk.
const DiskSerial = "FAKE0001"

// DefaultHardware has a good UUID, and a cable in one of two links.
func DefaultHardware() Hardware {
	return Hardware{
		UUID:  "4c4c4544-0051-3610-8057-b7c04f393432",
		Links: []Link{{Name: "eth0", Driver: "igb", Cabled: true}, {Name: "eth1", Driver: "igb"}},
	}
}

// aliases gives each alias to the one link that its selector matches. Talos skips an alias that
// matches several (v1.13.9, controllers/network/link_alias_config.go).
func (n *node) aliases() map[string]string {
	byLink := map[string]string{}
	if n.active == nil {
		return byLink
	}
	for _, alias := range n.active.NetworkLinkAliasConfigs() {
		matched := slices.DeleteFunc(slices.Clone(n.hardware.Links), func(l Link) bool {
			ok, err := alias.LinkSelector().EvalBool(celenv.LinkLocator(), map[string]any{"link": &networkpb.LinkStatusSpec{LinkState: l.Cabled, Driver: l.Driver}})
			return err != nil || !ok
		})
		if len(matched) == 1 {
			byLink[matched[0].Name] = alias.Name()
		}
	}
	return byLink
}

// miswired reports whether a dedicated server's config puts its public address or its VLAN on
// anything but the link to the gateway. Talos accepts such a config, and stops using DHCP.
func (n *node) miswired() bool {
	if n.machine.Platform != "metal" {
		return false
	}
	uplink := n.hardware.Links[0]
	names := append([]string{uplink.Name, n.aliases()[uplink.Name]}, uplink.AltNames...)
	return slices.ContainsFunc(n.active.NetworkCommonLinkConfigs(), func(link config.NetworkCommonLinkConfig) bool {
		if vlan, ok := link.(config.NetworkVLANConfig); ok {
			return !slices.Contains(names, vlan.ParentLink())
		}
		return !slices.Contains(names, link.Name()) &&
			slices.ContainsFunc(link.Addresses(), func(a config.NetworkAddressConfig) bool { return a.Address().Addr() == n.machine.PublicIPv4 })
	})
}

func (n *node) linkStatuses() []resource.Resource {
	lo := network.NewLinkStatus(network.NamespaceName, "lo")
	*lo.TypedSpec() = network.LinkStatusSpec{Type: nethelpers.LinkLoopbck, LinkState: true}
	all, aliases := []resource.Resource{lo}, n.aliases()
	for _, l := range n.hardware.Links {
		r := network.NewLinkStatus(network.NamespaceName, l.Name)
		*r.TypedSpec() = network.LinkStatusSpec{Type: nethelpers.LinkEther, Alias: aliases[l.Name], AltNames: l.AltNames, Driver: l.Driver, LinkState: l.Cabled}
		all = append(all, r)
	}
	return all
}

func (n *node) addressStatuses() []resource.Resource {
	if !n.machine.PublicIPv4.IsValid() {
		return nil
	}
	link, address := n.hardware.Links[0].Name, netip.PrefixFrom(n.machine.PublicIPv4, 26)
	r := network.NewAddressStatus(network.NamespaceName, network.AddressID(link, address))
	*r.TypedSpec() = network.AddressStatusSpec{Address: address, LinkName: link, Family: nethelpers.FamilyInet4}
	return []resource.Resource{r}
}
