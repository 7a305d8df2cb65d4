package scaleway

import (
	"encoding/binary"
	"net/netip"
	"regexp"
	"slices"

	"github.com/crossplane/function-sdk-go/errors"
)

const maxAttachments = 512

var networkName = regexp.MustCompile(`^[-A-Za-z0-9]{1,63}$`)

// AddNetwork adds a private network that is someone else's, with a server of theirs
// on its first usable address.
func (c *Cloud) AddNetwork(region, id string, cidr netip.Prefix) {
	t := &thing{kind: kindNetwork, id: id, locality: region, seeded: true, given: map[string]any{
		"region": region, "ipv4Subnet": []any{map[string]any{"subnet": cidr.String()}},
	}}
	t.IPv4Subnet = []struct{ Subnet string }{{cidr.String()}}
	first, _ := t.usable()
	t.taken = map[netip.Addr]*thing{first: {seeded: true}}
	c.things[id] = t
}

func (t *thing) subnet() netip.Prefix { return netip.MustParsePrefix(t.IPv4Subnet[0].Subnet) }

// usable leaves out the first two addresses of a network and the last two.
func (t *thing) usable() (first, last netip.Addr) {
	subnet := t.subnet()
	b := subnet.Addr().As4()
	binary.BigEndian.PutUint32(b[:], binary.BigEndian.Uint32(b[:])+1<<(32-subnet.Bits())-3)
	return subnet.Addr().Next().Next(), netip.AddrFrom4(b)
}

func (c *Cloud) removeVPC(t *thing) error {
	return inUse(c.all(kindNetwork, func(n *thing) bool { return bare(n.VPCID) == t.id }))
}

func (c *Cloud) applyNetwork(t *thing, was *params) error {
	if !networkName.MatchString(t.Name) {
		return errors.Errorf("%q is not a name of a network", t.Name)
	}
	if was != nil {
		return nil
	}
	if _, err := c.find(kindVPC, t.VPCID, t.locality); err != nil {
		return err
	}
	if len(t.IPv4Subnet) != 1 {
		return errors.New("a network has one IPv4 subnet")
	}
	if p, err := netip.ParsePrefix(t.IPv4Subnet[0].Subnet); err != nil || p != p.Masked() || !p.Addr().IsPrivate() || p.Bits() < 20 || p.Bits() > 28 {
		return errors.Errorf("subnet %q is not a private /20 to /28", t.IPv4Subnet[0].Subnet)
	}
	t.taken = map[netip.Addr]*thing{}
	return nil
}

func (c *Cloud) removeNetwork(t *thing) error {
	if len(t.taken) > 0 {
		return errors.Errorf("precondition failed: %d addresses are still attached or booked", len(t.taken))
	}
	return nil
}

func (c *Cloud) applyBooking(t *thing, was *params) error {
	if was != nil {
		return nil
	}
	if len(t.Source) != 1 {
		return errors.New("a booking has one source")
	}
	network, err := c.find(kindNetwork, t.Source[0].PrivateNetworkID, t.locality)
	if err != nil {
		return err
	}
	addr, _ := netip.ParseAddr(t.Address)
	if first, last := network.usable(); addr.Less(first) || last.Less(addr) {
		return errors.Errorf("address %q is not usable in %s", t.Address, network.subnet())
	}
	if network.taken[addr] != nil {
		return errors.Errorf("address %s is already in use", addr)
	}
	t.addr, t.network, network.taken[addr] = addr, network, t
	return nil
}

func (c *Cloud) removeBooking(t *thing) error {
	if err := c.removeUnattached(t); err != nil {
		return err
	}
	delete(t.network.taken, t.addr)
	return nil
}

func (c *Cloud) removeUnattached(t *thing) error {
	if t.holder != nil {
		return inUse([]*thing{t.holder})
	}
	return nil
}

// attach joins a thing to a network, on a booked address or else a leased one.
func (c *Cloud) attach(t, network *thing, bookings []string) error {
	attached := 0
	for _, other := range network.taken {
		if other.kind != kindBooking || other.holder != nil {
			attached++
		}
	}
	if attached >= maxAttachments {
		return errors.Errorf("quota exceeded: a network has at most %d attachments", maxAttachments)
	}
	if len(bookings) > 0 {
		booking, err := c.find(kindBooking, bookings[0], t.locality)
		if err != nil {
			return err
		}
		if len(bookings) > 1 || booking.network != network || booking.holder != nil {
			return errors.Errorf("address %s is attached already, or is not the one address on this network", booking.addr)
		}
		booking.holder, t.addr, t.network = t, booking.addr, network
		return nil
	}
	// Scaleway promises no order. Downwards is the one that meets the default booked
	// block first, and so shows a lease that comes too early.
	for first, addr := network.usable(); !addr.Less(first); addr = addr.Prev() {
		if network.taken[addr] == nil {
			network.taken[addr], t.addr, t.network = t, addr, network
			return nil
		}
	}
	return errors.Errorf("%s has no free address", network.subnet())
}

func (c *Cloud) detach(t *thing) error {
	if t.network == nil {
		return nil
	}
	if at := t.network.taken[t.addr]; at == t {
		delete(t.network.taken, t.addr)
	} else {
		at.holder = nil
	}
	t.addr, t.network = netip.Addr{}, nil
	return nil
}

func (c *Cloud) applyIP(t *thing, was *params) error {
	switch {
	case was != nil:
	case t.kind == kindIP && t.Type != "routed_ipv4" && t.Type != "routed_ipv6":
		return errors.Errorf("%q is not a type of address", t.Type)
	case t.IsIPv6 || t.Type == "routed_ipv6":
		b := netip.MustParseAddr("2001:db8:5ca1::1").As16()
		binary.BigEndian.PutUint16(b[6:], uint16(c.serial))
		t.addr = netip.AddrFrom16(b)
	default:
		c.lastIPv4 = c.lastIPv4.Next()
		t.addr = c.lastIPv4
	}
	return nil
}

func addressAs(field string) func(*Cloud, *thing) map[string]any {
	return func(_ *Cloud, t *thing) map[string]any { return map[string]any{field: t.addr.String()} }
}

// freeIPs finds the public addresses that a thing names, if nothing else holds one.
func (c *Cloud) freeIPs(t *thing, kind string) ([]*thing, error) {
	if t.IPID != "" && len(t.IPIDs) > 0 {
		return nil, errors.New("ipId conflicts with ipIds")
	}
	var ips []*thing
	for _, id := range t.ipIDs() {
		ip, err := c.find(kind, id, t.locality)
		if err != nil {
			return nil, err
		}
		if ip.holder != nil && ip.holder != t {
			return nil, errors.Errorf("address %s is attached already", ip.addr)
		}
		ips = append(ips, ip)
	}
	return ips, nil
}

func (p *params) ipIDs() []string {
	if p.IPID != "" {
		return []string{p.IPID}
	}
	return p.IPIDs
}

// held lists those of the named public addresses that a thing has.
func (c *Cloud) held(t *thing, p *params) []*thing {
	var ips []*thing
	for _, id := range p.ipIDs() {
		if ip := c.things[bare(id)]; ip != nil && ip.holder == t {
			ips = append(ips, ip)
		}
	}
	return ips
}

// hold swaps the public addresses that a thing had, if any, for others.
func (c *Cloud) hold(t *thing, was *params, ips []*thing) {
	if was != nil {
		for _, ip := range c.held(t, was) {
			ip.holder = nil
		}
	}
	for _, ip := range ips {
		ip.holder = t
	}
}

func (c *Cloud) applyGateway(t *thing, was *params) error {
	if !slices.Contains([]string{"VPC-GW-S", "VPC-GW-M", "VPC-GW-L", "VPC-GW-XL"}, t.Type) {
		return errors.Errorf("%q is not a type of gateway", t.Type)
	}
	ips, err := c.freeIPs(t, kindGatewayIP)
	if err == nil {
		c.hold(t, was, ips)
	}
	return err
}

func (c *Cloud) removeGateway(t *thing) error {
	err := inUse(c.all(kindGatewayNetwork, func(n *thing) bool { return bare(n.GatewayID) == t.id }))
	if err == nil {
		c.hold(t, &t.params, nil)
	}
	return err
}

func (c *Cloud) applyGatewayNetwork(t *thing, was *params) error {
	if was != nil {
		return nil
	}
	if _, err := c.find(kindGateway, t.GatewayID, t.locality); err != nil {
		return err
	}
	network, err := c.find(kindNetwork, t.PrivateNetworkID, t.locality)
	if err != nil {
		return err
	}
	return c.attach(t, network, nil)
}
