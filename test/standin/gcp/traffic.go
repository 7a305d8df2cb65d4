package gcp

import (
	"cmp"
	"net/netip"
	"slices"
	"strconv"

	"github.com/functiontaloscluster/function-talos-cluster/test/standin"
)

func tcp(from, to netip.Addr, port int) standin.Packet {
	return standin.Packet{From: from, To: to, Protocol: "tcp", Port: port}
}

// Deliver implements standin.Network. A packet from an instance must first get past
// that instance's own firewall, and to a public address it shows a public source.
func (c *Cloud) Deliver(network string, p standin.Packet) []string {
	target, private := c.holders[addressKey(network, p.To)], network != ""
	if target == nil || !private {
		target, private = c.holders[addressKey("", p.To)], false
	}
	if target == nil {
		return nil
	}
	receivers := []*thing{target}
	sender := cmp.Or(c.holders[addressKey(network, p.From)], c.holders[addressKey("", p.From)])
	if target.kind == "ForwardingRule" {
		if p.Protocol != "tcp" || !slices.Contains(target.Ports, strconv.Itoa(p.Port)) {
			return nil
		}
		all, healthy := c.backends(target)
		if slices.Contains(all, sender) {
			// A backend has the address itself.
			return []string{sender.name()}
		}
		// With no healthy backend, Google tries them all.
		if receivers = healthy; healthy == nil {
			receivers = all
		}
	}
	if sender != nil && !c.passes(sender, true, p, nil) {
		return nil
	}
	if !private {
		if sender != nil && p.From == sender.address {
			p.From = c.publicSource(sender)
		}
		sender = nil
	}
	return names(slices.DeleteFunc(receivers, func(t *thing) bool {
		return t.stopped || p.From.BitLen() != p.To.BitLen() || !c.passes(t, false, p, sender)
	}))
}

// publicSource is the zero value for an instance with no way out.
func (c *Cloud) publicSource(instance *thing) netip.Addr {
	if nat := c.natOf(instance.uses[0]); nat != nil && instance.NetworkInterface[0].AccessConfig == nil {
		return nat.ipv4
	}
	return instance.ipv4
}

// Egress implements standin.Network, for HTTPS.
func (c *Cloud) Egress(name string) bool {
	return c.LetsOut(name, tcp(netip.Addr{}, netip.MustParseAddr("192.0.2.200"), 443))
}

// LetsOut implements standin.Network.
func (c *Cloud) LetsOut(name string, p standin.Packet) bool {
	t := c.instance(name)
	return t != nil && !t.stopped && c.publicSource(t).IsValid() && c.passes(t, true, p, nil)
}

// Balancers implements standin.Network. Each forwarding rule is one.
func (c *Cloud) Balancers() []standin.Balancer {
	var out []standin.Balancer
	for _, rule := range c.all("ForwardingRule") {
		_, healthy := c.backends(rule)
		out = append(out, standin.Balancer{Addresses: []netip.Addr{rule.IPAddress}, Healthy: names(healthy)})
	}
	return out
}

func names(things []*thing) []string {
	var out []string
	for _, t := range things {
		out = append(out, t.name())
	}
	slices.Sort(out)
	return out
}
