package scaleway

import (
	"cmp"
	"fmt"
	"net/netip"
	"slices"
	"strings"

	"github.com/crossplane/function-sdk-go/errors"

	"github.com/functiontaloscluster/function-talos-cluster/test/standin"
)

const (
	accept = "accept"
	drop   = "drop"
)

// A rule is one of a security group. What it leaves out matches everything, but
// that is TCP and IPv4 only.
type rule struct {
	Action, Protocol, IPRange, PortRange string
	Port                                 int
}

func (r rule) parse() (cidr netip.Prefix, from, to int, err error) {
	if cidr, err = netip.ParsePrefix(cmp.Or(r.IPRange, "0.0.0.0/0")); err != nil || cidr != cidr.Masked() {
		return cidr, 0, 0, errors.Errorf("%q is not a network", r.IPRange)
	}
	switch {
	case r.PortRange != "":
		_, err = fmt.Sscanf(r.PortRange, "%d-%d", &from, &to)
	case r.Port != 0:
		from, to = r.Port, r.Port
	default:
		return cidr, 0, 65535, nil
	}
	if err != nil || from < 1 || to < from || to > 65535 || r.Protocol == "ICMP" || (r.Port != 0 && r.PortRange != "") {
		return cidr, 0, 0, errors.Errorf("rule %+v has invalid ports", r)
	}
	return cidr, from, to, nil
}

func (c *Cloud) applySecurityGroup(t *thing, _ *params) error {
	for _, policy := range []string{t.InboundDefaultPolicy, t.OutboundDefaultPolicy} {
		if !slices.Contains([]string{"", accept, drop}, policy) {
			return errors.Errorf("%q is not a policy", policy)
		}
	}
	for _, r := range slices.Concat(t.InboundRule, t.OutboundRule) {
		if !slices.Contains([]string{"", "TCP", "UDP", "ICMP", "ANY"}, r.Protocol) || (r.Action != accept && r.Action != drop) {
			return errors.Errorf("rule %+v has an invalid protocol or action", r)
		}
		if _, _, _, err := r.parse(); err != nil {
			return err
		}
	}
	return nil
}

func (c *Cloud) removeSecurityGroup(t *thing) error {
	return inUse(c.all(kindServer, func(s *thing) bool { return bare(s.SecurityGroupID) == t.id }))
}

func (c *Cloud) admitsIn(server *thing, p standin.Packet) bool {
	group := c.things[bare(server.SecurityGroupID)]
	replies := group.Stateful == nil || *group.Stateful || group.OutboundDefaultPolicy != drop
	return replies && admits(group.InboundRule, group.InboundDefaultPolicy, p.From, p)
}

func (c *Cloud) admitsOut(server *thing, p standin.Packet) bool {
	group := c.things[bare(server.SecurityGroupID)]
	replies := group.Stateful == nil || *group.Stateful || group.InboundDefaultPolicy != drop
	return replies && admits(group.OutboundRule, group.OutboundDefaultPolicy, p.To, p)
}

// admits takes the first rule that matches.
func admits(rules []rule, policy string, peer netip.Addr, p standin.Packet) bool {
	for _, r := range rules {
		cidr, from, to, _ := r.parse()
		if protocol := cmp.Or(r.Protocol, "TCP"); (protocol == "ANY" || strings.EqualFold(protocol, p.Protocol)) && cidr.Contains(peer) && from <= p.Port && p.Port <= to {
			return r.Action == accept
		}
	}
	return policy != drop
}
