package scaleway

import (
	"net/netip"
	"slices"

	"github.com/functiontaloscluster/function-talos-cluster/test/standin"
)

// vipTag marks the booking that machines announce. Scaleway knows nothing of VIPs,
// and this saves the stand-in from reading machine configs.
const vipTag = "talos-vip"

// Deliver implements standin.Network. Nothing filters a private network.
func (c *Cloud) Deliver(network string, p standin.Packet) []string {
	if p.To.IsPrivate() {
		return c.deliverPrivate(network, p)
	}
	if sender := c.publicHolder(p.From); sender != nil && sender.kind == kindServer && !c.admitsOut(sender, p) {
		return nil
	}
	switch t := c.publicHolder(p.To); {
	case t == nil:
	case t.kind == kindLB:
		return c.balance(t, p)
	case t.kind == kindServer && c.admitsIn(t, p):
		return []string{t.Name}
	}
	return nil
}

func (c *Cloud) publicHolder(addr netip.Addr) *thing {
	for _, t := range c.things {
		if t.addr == addr && (t.kind == kindIP || t.kind == kindLBIP) {
			return t.holder
		}
	}
	return nil
}

func (c *Cloud) deliverPrivate(id string, p standin.Packet) []string {
	network := c.things[bare(id)]
	if network == nil || network.taken[p.To] == nil {
		return nil
	}
	switch at := network.taken[p.To]; {
	case at.holder != nil && at.holder.kind == kindLBNetwork:
		return c.balance(c.things[bare(at.holder.LBID)], p)
	case at.kind == kindLBNetwork:
		return c.balance(c.things[bare(at.LBID)], p)
	case at.kind == kindBooking && at.holder == nil && slices.Contains(at.Tags, vipTag):
		// The control planes are the servers with a booked address.
		return names(c.all(kindServer, func(t *thing) bool { return t.nic != nil && t.nic.network == network }))
	}
	if server := c.serverAt(network, p.To); server != nil {
		return []string{server.Name}
	}
	return nil
}

func (c *Cloud) serverAt(network *thing, addr netip.Addr) *thing {
	at := network.taken[addr]
	if at != nil && at.kind == kindBooking {
		at = at.holder
	}
	switch {
	case at == nil:
	case at.kind == kindNIC:
		return c.things[bare(at.ServerID)]
	case at.kind == kindServer:
		return at
	}
	return nil
}

func (c *Cloud) balance(lb *thing, p standin.Packet) []string {
	for _, frontend := range c.partsOf(lb, kindFrontend) {
		if p.Protocol == "tcp" && frontend.InboundPort == p.Port && allows(frontend, p.From) {
			return names(c.targets(lb, c.things[bare(frontend.BackendID)]))
		}
	}
	return nil
}

// targets are the servers of a backend that are on one of the load balancer's networks.
func (c *Cloud) targets(lb, backend *thing) []*thing {
	var out []*thing
	for _, attachment := range c.partsOf(lb, kindLBNetwork) {
		for _, text := range backend.ServerIPs {
			if server := c.serverAt(attachment.network, netip.MustParseAddr(text)); server != nil {
				out = append(out, server)
			}
		}
	}
	return out
}

func names(servers []*thing) []string {
	var out []string
	for _, t := range servers {
		out = append(out, t.Name)
	}
	slices.Sort(out)
	return slices.Compact(out)
}

// Egress implements standin.Network. It tries HTTPS, which a node needs for images.
func (c *Cloud) Egress(name string) bool {
	return c.LetsOut(name, standin.Packet{To: netip.MustParseAddr("192.0.2.200"), Protocol: "tcp", Port: 443})
}

// LetsOut implements standin.Network.
func (c *Cloud) LetsOut(name string, p standin.Packet) bool {
	server := c.server(name)
	if server == nil {
		return false
	}
	if p.From, _ = c.publicAddresses(server); p.From.IsValid() {
		return c.admitsOut(server, p)
	}
	return c.behindGateway(server)
}

func (c *Cloud) behindGateway(server *thing) bool {
	return len(c.all(kindGatewayNetwork, func(t *thing) bool {
		return t.network == server.link().network && t.EnableMasquerade && len(t.IPAMConfig) == 1 && t.IPAMConfig[0].PushDefaultRoute
	})) > 0
}

// Balancers implements standin.Network.
func (c *Cloud) Balancers() []standin.Balancer {
	var out []standin.Balancer
	for _, lb := range c.all(kindLB, func(*thing) bool { return true }) {
		var b standin.Balancer
		for _, t := range slices.Concat(c.held(lb, &lb.params), c.partsOf(lb, kindLBNetwork)) {
			b.Addresses = append(b.Addresses, t.addr)
		}
		var healthy []*thing
		for _, backend := range c.partsOf(lb, kindBackend) {
			healthy = append(healthy, c.targets(lb, backend)...)
		}
		b.Healthy = names(healthy)
		out = append(out, b)
	}
	return out
}
