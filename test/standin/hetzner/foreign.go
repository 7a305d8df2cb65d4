package hetzner

import (
	"fmt"
	"net/netip"
	"slices"
	"strconv"
)

// seed creates a thing that is somebody else's, under the rules that hold for any other.
func (c *Cloud) seed(kind string, p params) (*thing, error) {
	t, err := c.create(kind, p)
	if err == nil {
		t.seeded = true
	}
	return t, err
}

// AddSubnet adds a subnet that is not the cluster's to a network.
func (c *Cloud) AddSubnet(network int64, ipRange netip.Prefix) error {
	_, err := c.seed(kindSubnet, params{NetworkID: network, IPRange: ipRange, Type: "cloud", NetworkZone: "eu-central"})
	return err
}

// AddCloudServer starts a server that is not the cluster's, from ImageAMD64. It has no user data and no firewall.
func (c *Cloud) AddCloudServer(name string, network int64, private netip.Addr) (public netip.Addr, err error) {
	t, err := c.seed(kindServer, params{Name: name, ServerType: "cx23", Location: "fsn1", Image: strconv.Itoa(ImageAMD64)})
	if err != nil {
		return netip.Addr{}, err
	}
	return t.ipv4, c.attach(t, link{ID: network, IP: private})
}

// AddFirewall gives a server a firewall that is not the cluster's. It lets in only these TCP ports, from one address.
func (c *Cloud) AddFirewall(server string, from netip.Addr, ports ...int) error {
	p := params{Name: server}
	for _, port := range ports {
		p.Rules = append(p.Rules, rule{Direction: "in", Protocol: "tcp", Port: strconv.Itoa(port), Sources: []netip.Prefix{netip.PrefixFrom(from, from.BitLen())}})
	}
	t, err := c.seed(kindFirewall, p)
	if err == nil {
		c.server(server).setFirewall(t.id, true)
	}
	return err
}

// Foreign describes a network that is not the cluster's, with those of its subnets and servers that are not either. It is sorted.
func (c *Cloud) Foreign(network int64) []string {
	var all []string
	for _, t := range c.ordered {
		switch {
		case !t.seeded:
		case t.kind == kindNetwork && t.id == network, t.kind == kindSubnet && t.NetworkID == network:
			all = append(all, fmt.Sprint(t.kind, " ", t.key, " ", t.IPRange))
		case t.kind == kindServer && t.network() == network:
			all = append(all, fmt.Sprint(t.kind, " ", t.key, " ", t.Name, " ", t.private(), " ", t.ipv4, " ", t.FirewallIDs))
		}
	}
	slices.Sort(all)
	return all
}
