package hetzner

import (
	"net/netip"
	"slices"
	"strconv"

	"github.com/functiontaloscluster/function-talos-cluster/test/fakerobot"
	"github.com/functiontaloscluster/function-talos-cluster/test/standin"
)

// Deliver implements standin.Network. Where a machine's own config decides who answers,
// it names every machine that could: all members for an address in a vSwitch, and all
// that could take a Floating IP or a free private address, until MoveVIP says who has.
// The sender's outbound rules count too, if it is one of these machines.
func (c *Cloud) Deliver(network string, p standin.Packet) []string {
	if !p.To.IsPrivate() {
		return c.deliverPublic(p)
	}
	for _, t := range c.all(kindNetwork, nil) {
		if networkName(t.id) == network {
			return c.deliverPrivate(t, p)
		}
	}
	return nil
}

func (c *Cloud) deliverPublic(p standin.Packet) []string {
	if !c.letsOut(p) {
		return nil
	}
	for _, lb := range c.all(kindBalancer, func(t *thing) bool { return slices.Contains(c.addressesOf(t), p.To) }) {
		return c.balance(lb, p)
	}
	floating := c.all(kindFloatingIP, func(t *thing) bool { return t.ipv4 == p.To })
	out := names(c.all(kindServer, func(s *thing) bool {
		holds := slices.ContainsFunc(floating, func(ip *thing) bool { return ip.holder == s || (ip.holder == nil && wouldTake(s, ip)) })
		return (holds || s.ipv4 == p.To || s.ipv6 == p.To) && c.passes(s, "in", p.From, p)
	}))
	return append(out, c.admitting(c.dedicatedAt(p.To), p)...)
}

// letsOut applies the firewall of whichever machine has the sender's public address.
func (c *Cloud) letsOut(p standin.Packet) bool {
	for _, s := range c.all(kindServer, func(s *thing) bool { return p.From.IsValid() && (s.ipv4 == p.From || s.ipv6 == p.From) }) {
		return c.passes(s, "out", p.To, p)
	}
	return c.allLetOut(c.dedicatedAt(p.From), p)
}

// deliverPrivate knows no cloud firewall, which filters only public interfaces.
func (c *Cloud) deliverPrivate(network *thing, p standin.Packet) []string {
	subnet := c.subnetAt(network, p.To)
	if from := c.subnetAt(network, p.From); subnet == nil || (from != nil && !c.allLetOut(c.members(from), p)) {
		return nil
	}
	switch holder := c.holderOf(network.id, p.To); {
	case subnet.VSwitchID != 0:
		return c.admitting(c.members(subnet), p)
	case holder == nil:
		return names(c.all(kindServer, func(s *thing) bool { return s.network() == network.id && subnet.IPRange.Contains(s.private()) }))
	case holder.kind == kindAttachment:
		return c.balance(holder.parent, p)
	default:
		return []string{holder.Name}
	}
}

// Egress implements standin.Network. It tries HTTPS.
func (c *Cloud) Egress(name string) bool {
	return c.LetsOut(name, standin.Packet{To: netip.MustParseAddr("192.0.2.80"), Protocol: "tcp", Port: 443})
}

// LetsOut implements standin.Network. It trusts the gateway of a default route.
func (c *Cloud) LetsOut(name string, p standin.Packet) bool {
	if s := c.server(name); s != nil {
		if s.ipv4.IsValid() {
			return c.passes(s, "out", p.To, p)
		}
		return c.hasDefaultRoute(s.network())
	}
	number, _ := strconv.ParseInt(name, 10, 64)
	server, found := c.Robot.Server(number)
	if p.From = server.IPv4.Addr(); !p.From.IsValid() {
		subnet := c.subnetOf(number)
		if !found || subnet == nil || !subnet.parent.ExposeRoutes || !c.hasDefaultRoute(subnet.NetworkID) {
			return false
		}
		p.From = subnet.IPRange.Addr()
	}
	return c.allLetOut([]int64{number}, p)
}

func (c *Cloud) hasDefaultRoute(network int64) bool {
	return len(c.all(kindRoute, func(r *thing) bool { return r.NetworkID == network && r.Destination.Bits() == 0 })) > 0
}

func (c *Cloud) dedicatedAt(addr netip.Addr) []int64 {
	return slices.DeleteFunc(slices.Clone(c.dedicated), func(number int64) bool {
		s, _ := c.Robot.Server(number)
		return !addr.IsValid() || (s.IPv4.Addr() != addr && !s.IPv6Net.Contains(addr))
	})
}

// members lists the dedicated servers behind a subnet.
func (c *Cloud) members(subnet *thing) []int64 {
	for _, v := range c.Robot.VSwitches() {
		if v.ID == subnet.VSwitchID {
			return v.Members
		}
	}
	return nil
}

func (c *Cloud) subnetOf(number int64) *thing {
	for _, subnet := range c.all(kindSubnet, func(t *thing) bool { return t.VSwitchID != 0 && slices.Contains(c.members(t), number) }) {
		return subnet
	}
	return nil
}

func (c *Cloud) admitting(numbers []int64, p standin.Packet) []string {
	var out []string
	for _, number := range numbers {
		if c.Robot.Firewall(number).Admits(fakerobot.Flow(p)) {
			out = append(out, strconv.FormatInt(number, 10))
		}
	}
	slices.Sort(out)
	return out
}

func (c *Cloud) allLetOut(numbers []int64, p standin.Packet) bool {
	return !slices.ContainsFunc(numbers, func(number int64) bool { return !c.Robot.Firewall(number).LetsOut(fakerobot.Flow(p)) })
}

func names(things []*thing) []string {
	var out []string
	for _, t := range things {
		out = append(out, t.Name)
	}
	slices.Sort(out)
	return slices.Compact(out)
}
