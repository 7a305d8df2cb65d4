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

func isPrivateIPv4(p netip.Prefix) bool {
	return p.Addr().Is4() && p.Addr().IsPrivate() && Host(p, -1).IsPrivate()
}

// RangeFor returns a site's range, or if it has none the first free one of this size. That
// lies in the parent's range, or in 10.0.0.0/8 if the parent is nil.
func (c *Cluster) RangeFor(s, parent *Site, bits int) (netip.Prefix, field.ErrorList) {
	if s.CIDR.IsValid() {
		return s.CIDR, nil
	}
	space := netip.MustParsePrefix("10.0.0.0/8")
	taken := slices.Concat(c.PodCIDRs, c.ServiceCIDRs)
	if parent != nil {
		space = parent.CIDR
		taken = append(taken, parent.NodeRange)
	}
	for _, other := range c.Sites {
		if other != parent {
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
			return candidate, nil
		}
	}
	return netip.Prefix{}, field.ErrorList{field.Required(s.Path.Child("network", "cidr"), fmt.Sprintf("no /%d is free in %s; name a range", bits, space))}
}
