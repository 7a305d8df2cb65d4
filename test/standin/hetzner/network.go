package hetzner

import (
	"fmt"
	"net/netip"
	"slices"
	"strconv"
	"strings"

	"github.com/crossplane/function-sdk-go/errors"

	"github.com/functiontaloscluster/function-talos-cluster/test/fakerobot"
	"github.com/functiontaloscluster/function-talos-cluster/test/standin"
)

const (
	maxSubnets = 50
	maxRoutes  = 100
	maxServers = 100
)

func (*Cloud) createNetwork(t *thing) error {
	if r := t.IPRange; !r.Addr().Is4() || !r.Addr().IsPrivate() || r.Bits() > 24 || r != r.Masked() {
		return errors.Errorf("cannot make a network of %s (invalid_input)", r)
	}
	return nil
}

func (c *Cloud) createSubnet(t *thing) (err error) {
	if t.parent, err = c.find(kindNetwork, t.NetworkID); err != nil {
		return err
	}
	t.key = fmt.Sprintf("%d-%s", t.NetworkID, t.IPRange)
	others, whole, r := c.partsOf(t.parent, kindSubnet), t.parent.IPRange, t.IPRange
	switch {
	case r != r.Masked() || r.Bits() > 30 || r.Bits() < whole.Bits() || !whole.Contains(r.Addr()):
		return errors.Errorf("cannot make a subnet of %s in %s (invalid_input)", r, whole)
	case slices.ContainsFunc(others, func(o *thing) bool { return o.IPRange.Overlaps(r) }):
		return errors.Errorf("cannot make a subnet of %s: it overlaps another (invalid_input)", r)
	case len(others) >= maxSubnets || (len(others) > 0 && others[0].NetworkZone != t.NetworkZone):
		return errors.New("cannot add a subnet: a network has at most 50, all in one zone (invalid_input)")
	case t.Type == "cloud" && t.VSwitchID == 0:
		return nil
	case t.Type != "vswitch" || t.NetworkZone != "eu-central":
		return errors.Errorf("cannot make a subnet of the type %s in %s (invalid_input)", t.Type, t.NetworkZone)
	case len(c.all(kindSubnet, func(o *thing) bool { return o.VSwitchID == t.VSwitchID })) > 0:
		return errors.Errorf("cannot couple vSwitch %d (vswitch_id_already_used)", t.VSwitchID)
	case !c.Robot.Couple(t.VSwitchID, fakerobot.CloudNetwork{ID: t.NetworkID, IP: r.Addr(), Mask: r.Bits(), Gateway: r.Addr().Next()}):
		return errors.Errorf("cannot find vSwitch %d (not_found)", t.VSwitchID)
	}
	return nil
}

func (c *Cloud) createRoute(t *thing) (err error) {
	if t.parent, err = c.find(kindNetwork, t.NetworkID); err != nil {
		return err
	}
	t.key = fmt.Sprintf("%d-%s", t.NetworkID, t.Destination)
	whole, subnet := t.parent.IPRange, c.subnetAt(t.parent, t.Gateway)
	switch {
	case !t.Destination.Addr().Is4() || t.Destination != t.Destination.Masked():
		return errors.Errorf("cannot route %s (invalid_input)", t.Destination)
	case !whole.Contains(t.Gateway) || t.Gateway == whole.Addr().Next() || (subnet != nil && subnet.VSwitchID != 0):
		return errors.Errorf("cannot route through %s (invalid_input)", t.Gateway)
	case len(c.partsOf(t.parent, kindRoute)) >= maxRoutes:
		return errors.New("cannot add a route (resource_limit_exceeded)")
	}
	return nil
}

func (c *Cloud) subnetAt(network *thing, addr netip.Addr) *thing {
	for _, subnet := range c.partsOf(network, kindSubnet) {
		if subnet.IPRange.Contains(addr) {
			return subnet
		}
	}
	return nil
}

// holderOf returns the server or the attachment that has a private address, or nil.
func (c *Cloud) holderOf(network int64, addr netip.Addr) *thing {
	for _, t := range c.ordered {
		if t.network() == network && (t.private() == addr || t.alias == addr) {
			return t
		}
	}
	return nil
}

// checkAddress refuses a private address that a thing at a location cannot have.
func (c *Cloud) checkAddress(id int64, addr netip.Addr, location string) error {
	network, err := c.find(kindNetwork, id)
	if err != nil {
		return err
	}
	switch subnet := c.subnetAt(network, addr); {
	case subnet == nil || subnet.VSwitchID != 0 || subnet.NetworkZone != zoneOf(location):
		return errors.Errorf("cannot attach %s in %s (no_subnet_available)", addr, location)
	case addr == subnet.IPRange.Addr() || !subnet.IPRange.Contains(addr.Next()) || addr == network.IPRange.Addr().Next() || c.holderOf(id, addr) != nil:
		return errors.Errorf("cannot attach %s (ip_not_available)", addr)
	}
	return nil
}

func (c *Cloud) countInProject(t *thing) error {
	if len(c.all(t.kind, nil)) >= c.PerProject {
		return errors.Errorf("cannot create another %s (resource_limit_exceeded)", t.kind)
	}
	return nil
}

func (*Cloud) checkFirewall(t *thing) error {
	effective := 0
	for _, r := range t.Rules {
		peers := r.peers()
		effective += len(peers)
		from, to := r.ports()
		hasPorts := r.Protocol == "tcp" || r.Protocol == "udp"
		switch {
		case len(peers) == 0 || len(peers) > 100 || len(peers) != len(r.Sources)+len(r.Destinations) || len(r.Description) > 255,
			slices.ContainsFunc(peers, func(p netip.Prefix) bool { return p != p.Masked() }),
			hasPorts && (from < 1 || to < from || to > 65535),
			!hasPorts && (r.Protocol != "icmp" || r.Port != ""):
			return errors.Errorf("cannot take the rule %s (invalid_input)", r.Description)
		}
	}
	if len(t.Rules) > 50 || effective > 500 {
		return errors.Errorf("cannot take %d rules, %d of them effective (resource_limit_exceeded)", len(t.Rules), effective)
	}
	return nil
}

func (r rule) peers() []netip.Prefix {
	return map[string][]netip.Prefix{"in": r.Sources, "out": r.Destinations}[r.Direction]
}

func (r rule) ports() (from, to int) {
	first, last, isRange := strings.Cut(r.Port, "-")
	from, _ = strconv.Atoi(first)
	if !isRange {
		return from, from
	}
	to, _ = strconv.Atoi(last)
	return from, to
}

// passes applies a server's firewalls. Without any, all is open, and without an
// outbound rule so is the way out.
func (c *Cloud) passes(server *thing, direction string, peer netip.Addr, p standin.Packet) bool {
	restricted := direction == "in" && len(server.FirewallIDs) > 0
	for _, firewall := range c.all(kindFirewall, func(t *thing) bool { return slices.Contains(server.FirewallIDs, t.id) }) {
		for _, r := range firewall.Rules {
			if r.Direction != direction {
				continue
			}
			restricted = true
			from, to := r.ports()
			if r.Protocol == p.Protocol && from <= p.Port && p.Port <= to && slices.ContainsFunc(r.peers(), func(r netip.Prefix) bool { return r.Contains(peer) }) {
				return true
			}
		}
	}
	return !restricted
}
