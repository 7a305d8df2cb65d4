package gcp

import (
	"cmp"
	"net/netip"
	"slices"
	"strconv"
	"strings"

	"github.com/crossplane/function-sdk-go/errors"

	"github.com/functiontaloscluster/function-talos-cluster/test/standin"
)

const egress = "EGRESS"

type firewallParams struct {
	Direction         string         `json:"direction"`
	Priority          int            `json:"priority"`
	Allow             []traffic      `json:"allow"`
	Deny              []traffic      `json:"deny"`
	SourceRanges      []netip.Prefix `json:"sourceRanges"`
	DestinationRanges []netip.Prefix `json:"destinationRanges"`
	SourceTags        []string       `json:"sourceTags"`
	TargetTags        []string       `json:"targetTags"`
}

type traffic struct {
	Protocol string   `json:"protocol"`
	Ports    []string `json:"ports"`
}

func portRange(text string) (from, to int) {
	first, last, _ := strings.Cut(text, "-")
	from, _ = strconv.Atoi(first)
	to, _ = strconv.Atoi(cmp.Or(last, first))
	return from, to
}

func (c *Cloud) applyFirewall(t, _ *thing) error {
	ranges := slices.Concat(t.SourceRanges, t.DestinationRanges)
	ipv6 := slices.ContainsFunc(ranges, func(p netip.Prefix) bool { return p.Addr().Is6() })
	switch {
	case (t.Allow == nil) == (t.Deny == nil):
		return errors.New("it needs exactly one of allow and deny")
	case t.Direction != egress && t.SourceRanges == nil && t.SourceTags == nil:
		return errors.New("an ingress rule needs a source")
	case t.Direction == egress && t.SourceTags != nil:
		return errors.New("an egress rule has no source tags")
	case ipv6 && slices.ContainsFunc(ranges, func(p netip.Prefix) bool { return p.Addr().Is4() }):
		return errors.New("it mixes IPv4 and IPv6 ranges")
	case len(ranges) > 5000:
		return errors.New("it has more than 5000 ranges")
	}
	for _, tr := range slices.Concat(t.Allow, t.Deny) {
		if err := tr.check(ipv6); err != nil {
			return err
		}
	}
	if err := checkTags(slices.Concat(t.SourceTags, t.TargetTags)); err != nil {
		return err
	}
	return c.join(t)
}

func (tr traffic) check(ipv6 bool) error {
	if !slices.Contains([]string{"tcp", "udp", "icmp", "58", "all"}, tr.Protocol) || (ipv6 && tr.Protocol == "icmp") {
		return errors.Errorf("the protocol %q is invalid here", tr.Protocol)
	}
	for _, text := range tr.Ports {
		if from, to := portRange(text); from < 1 || to < from || to > 65535 || (tr.Protocol != "tcp" && tr.Protocol != "udp") {
			return errors.Errorf("the port %q is invalid for %s", text, tr.Protocol)
		}
	}
	return nil
}

func checkTags(tags []string) error {
	for _, tag := range tags {
		if !nameSyntax.MatchString(tag) {
			return errors.Errorf("the tag %q is invalid", tag)
		}
	}
	return nil
}

func (tr traffic) matches(p standin.Packet) bool {
	return (tr.Protocol == "all" || tr.Protocol == p.Protocol) && (tr.Ports == nil || slices.ContainsFunc(tr.Ports, func(text string) bool {
		from, to := portRange(text)
		return from <= p.Port && p.Port <= to
	}))
}

func tagged(instance *thing, tags []string) bool {
	return instance != nil && slices.ContainsFunc(instance.Tags, func(tag string) bool { return slices.Contains(tags, tag) })
}

// passes applies the matching rule of the lowest priority number, a deny winning a
// tie. With none, a packet may leave and may not enter. sender is set only for a
// packet between private addresses, where alone source tags count.
func (c *Cloud) passes(instance *thing, outbound bool, p standin.Packet, sender *thing) bool {
	allowed, best := outbound, 1<<16
	for _, rule := range c.things {
		if rule.kind != "Firewall" || rule.vpc != instance.vpc || (rule.Direction == egress) != outbound || (rule.TargetTags != nil && !tagged(instance, rule.TargetTags)) {
			continue
		}
		peer := slices.ContainsFunc(rule.SourceRanges, func(r netip.Prefix) bool { return r.Contains(p.From) }) || tagged(sender, rule.SourceTags)
		if outbound {
			peer = rule.DestinationRanges == nil || slices.ContainsFunc(rule.DestinationRanges, func(r netip.Prefix) bool { return r.Contains(p.To) })
		}
		if !peer || !slices.ContainsFunc(slices.Concat(rule.Allow, rule.Deny), func(tr traffic) bool { return tr.matches(p) }) {
			continue
		}
		if priority := cmp.Or(rule.Priority, 1000); priority < best || (priority == best && rule.Deny != nil) {
			allowed, best = rule.Deny == nil, priority
		}
	}
	return allowed
}
