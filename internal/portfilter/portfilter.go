// Package portfilter says whom Talos's ingress firewall admits.
package portfilter

import (
	"net/netip"
	"slices"

	"github.com/siderolabs/talos/pkg/machinery/config/config"
	"github.com/siderolabs/talos/pkg/machinery/nethelpers"
)

// A Filter is what Talos's ingress firewall does to new connections to one port.
type Filter struct {
	// blocks is the default action. If it is set, any rule admits a source that it
	// lists. Otherwise each rule drops the sources that it does not list.
	blocks bool
	rules  []sourceList
}

type sourceList struct{ subnets, except []netip.Prefix }

// For picks the rules for one port. With blocks, the firewall's default action is to block.
func For(rules []config.NetworkRule, blocks bool, protocol nethelpers.Protocol, port int) Filter {
	f := Filter{blocks: blocks}
	for _, r := range rules {
		if r.Protocol() == protocol && slices.ContainsFunc(r.PortRanges(), func(p [2]uint16) bool { return int(p[0]) <= port && port <= int(p[1]) }) {
			f.rules = append(f.rules, sourceList{r.Subnets(), r.ExceptSubnets()})
		}
	}
	return f
}

// Admits reports whether a connection from the address gets through.
func (f Filter) Admits(addr netip.Addr) bool {
	has := func(p netip.Prefix) bool { return p.Contains(addr) }
	for _, r := range f.rules {
		if listed := slices.ContainsFunc(r.subnets, has) && !slices.ContainsFunc(r.except, has); listed == f.blocks {
			return listed
		}
	}
	return !f.blocks
}

// Verdicts reports whether some address of a range is admitted, and whether some is dropped.
func (f Filter) Verdicts(source netip.Prefix) (admits, drops bool) {
	if !source.IsValid() {
		return false, false
	}
	// The range is halved until no rule tells its addresses apart.
	divided := false
	overlapping := func(all []netip.Prefix) (kept []netip.Prefix) {
		for _, p := range all {
			if p.Overlaps(source) {
				kept, divided = append(kept, p), divided || p.Bits() > source.Bits()
			}
		}
		return kept
	}
	within := Filter{blocks: f.blocks}
	for _, r := range f.rules {
		within.rules = append(within.rules, sourceList{overlapping(r.subnets), overlapping(r.except)})
	}
	if !divided {
		admits = within.Admits(source.Addr())
		return admits, !admits
	}
	admits, drops = within.Verdicts(netip.PrefixFrom(source.Masked().Addr(), source.Bits()+1))
	if admits && drops {
		return true, true
	}
	a, d := within.Verdicts(upperHalf(source))
	return admits || a, drops || d
}

func upperHalf(p netip.Prefix) netip.Prefix {
	raw := p.Masked().Addr().AsSlice()
	raw[p.Bits()/8] |= 0x80 >> (p.Bits() % 8)
	addr, _ := netip.AddrFromSlice(raw)
	return netip.PrefixFrom(addr, p.Bits()+1)
}
