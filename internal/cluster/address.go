package cluster

import (
	"encoding/binary"
	"fmt"
	"net/netip"
	"slices"

	"k8s.io/apimachinery/pkg/util/validation/field"
)

// Host returns the address at an offset in an IPv4 range. A negative one counts
// from the end: -1 is the last. An invalid range gives the zero value.
func Host(p netip.Prefix, offset int) netip.Addr {
	if !p.IsValid() || !p.Addr().Is4() {
		return netip.Addr{}
	}
	if offset < 0 {
		offset += 1 << (32 - p.Bits())
	}
	b := p.Masked().Addr().As4()
	binary.BigEndian.PutUint32(b[:], binary.BigEndian.Uint32(b[:])+uint32(offset))
	return netip.AddrFrom4(b)
}

// Within reports whether inner is a part of outer, or all of it.
func Within(inner, outer netip.Prefix) bool {
	return inner.Bits() >= outer.Bits() && outer.Contains(inner.Addr())
}

// AssignRange gives a site that has no range the first free one of this size. It
// lies in the Parent's range if there is one, and otherwise in 10.0.0.0/8.
func (c *Cluster) AssignRange(s *Site, bits int) field.ErrorList {
	if s.CIDR.IsValid() {
		return nil
	}
	space := netip.MustParsePrefix("10.0.0.0/8")
	taken := slices.Concat(c.PodCIDRs, c.ServiceCIDRs)
	if s.Parent != nil {
		space = s.Parent.CIDR
		taken = append(taken, s.Parent.NodeRange)
	}
	for _, other := range c.Sites {
		if other != s.Parent {
			taken = append(taken, other.CIDR)
		}
		for _, r := range other.Routes {
			if r.Destination.Bits() > 8 {
				taken = append(taken, r.Destination)
			}
		}
	}
	for i := 0; space.IsValid() && bits >= space.Bits() && i < 1<<(bits-space.Bits()); i++ {
		candidate := netip.PrefixFrom(Host(space, i<<(32-bits)), bits)
		if !slices.ContainsFunc(taken, candidate.Overlaps) {
			s.CIDR = candidate
			return nil
		}
	}
	return field.ErrorList{field.Required(s.Path.Child("network", "cidr"), fmt.Sprintf("no /%d is free in %s; name a range", bits, space))}
}

// An allocator gives out the private addresses of one site.
type allocator struct {
	site  *Site
	taken map[netip.Addr]bool
	next  int
}

func (c *Cluster) allocator(s *Site) *allocator {
	a := s.emptyAllocator()
	for _, n := range slices.Concat(c.Nodes, c.Departed) {
		a.taken[n.Address] = true
	}
	return a
}

// addressCount is how many nodes a site has addresses for.
func (s *Site) addressCount() int {
	count := max(0, 1<<(32-s.NodeRange.Bits())-4)
	for addr := range s.emptyAllocator().taken {
		if s.NodeRange.Contains(addr) && Host(s.NodeRange, 1).Less(addr) && addr.Less(Host(s.NodeRange, -2)) {
			count--
		}
	}
	return count
}

func (s *Site) emptyAllocator() *allocator {
	a := &allocator{site: s, taken: map[netip.Addr]bool{s.Root().NATGateway: true}, next: 2}
	for _, addr := range s.Reserved {
		a.taken[addr] = true
	}
	for _, r := range s.Root().Routes {
		a.taken[r.Gateway] = true
	}
	return a
}

func (a *allocator) take() (netip.Addr, bool) {
	for r := a.site.NodeRange; r.IsValid() && a.next < 1<<(32-r.Bits())-2; a.next++ {
		if addr := Host(r, a.next); !a.taken[addr] {
			a.taken[addr] = true
			return addr, true
		}
	}
	return netip.Addr{}, false
}

// claim takes an address that the spec names, or says why it cannot be had.
func (a *allocator) claim(addr netip.Addr) string {
	r := a.site.NodeRange
	if !r.IsValid() || addr.Less(Host(r, 2)) || Host(r, -2).Less(addr) {
		return fmt.Sprintf("use an address from %s to %s", Host(r, 2), Host(r, -2))
	}
	if a.taken[addr] {
		return "another node, a departing one or a gateway holds it; use a free address"
	}
	a.taken[addr] = true
	return ""
}
