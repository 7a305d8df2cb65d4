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
