package cluster

import (
	"cmp"
	"fmt"
	"net/netip"
	"slices"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
)

// unroutable are the ranges that no packet from the internet comes from.
var unroutable = []netip.Prefix{
	netip.MustParsePrefix("0.0.0.0/8"), netip.MustParsePrefix("10.0.0.0/8"), netip.MustParsePrefix("100.64.0.0/10"), netip.MustParsePrefix("127.0.0.0/8"),
	netip.MustParsePrefix("169.254.0.0/16"), netip.MustParsePrefix("172.16.0.0/12"), netip.MustParsePrefix("192.168.0.0/16"), netip.MustParsePrefix("224.0.0.0/3"),
	netip.MustParsePrefix("::/127"), netip.MustParsePrefix("fc00::/6"),
}

func isInternal(p netip.Prefix) bool {
	return slices.ContainsFunc(unroutable, func(outer netip.Prefix) bool { return Within(p, outer) })
}

// admitsSteps reports whether a step could come from one of the ranges to a node's public
// address. It dials the IPv4 one if there is one.
func admitsSteps(sources []netip.Prefix, shape record.Shape) bool {
	return (shape.IPv4 || shape.IPv6) && slices.ContainsFunc(sources, func(p netip.Prefix) bool { return p.Addr().Is4() == shape.IPv4 && !isInternal(p) })
}

// stepsReach reports whether a step can dial the Talos API of a pool's new nodes.
func (c *Cluster) stepsReach(p *Pool) bool {
	if p.Site.Reachable() {
		return p.Site.HasControlPlanes() || slices.ContainsFunc(c.TalosSources, isInternal)
	}
	return admitsSteps(c.TalosSources, p.Shape)
}

// refuseSources refuses lists from which no step could come to a pool's public addresses. An empty list has its own error.
func (b *builder) refuseSources(p *Pool) bool {
	family := "IPv6"
	if p.Shape.IPv4 {
		family = "IPv4"
	}
	refused := func(block string, sources []netip.Prefix) bool {
		unusable := len(sources) > 0 && !admitsSteps(sources, p.Shape)
		if unusable {
			b.Refuse(field.Invalid(SpecPath(block, "allowedCIDRs"), field.OmitValueType{}, fmt.Sprintf(
				"steps dial the public %s addresses of site %s, and could come from none of these ranges; add the public %[1]s range of the management cluster, here or in the Input's managementCIDRs, or set %[3]s if it can route to the private network",
				family, p.Site.Name, p.Site.Path.Child("network", "reachable"))))
		}
		return unusable
	}
	if p.ControlPlane && refused("api", b.cluster.API.Sources) && b.cluster.Spec.Talos.AllowedCIDRs == nil {
		return true
	}
	return refused("talos", b.cluster.TalosSources)
}

// delivery keeps the join tokens out of user data, where pods and viewers of the server can read them, wherever it can.
func (c *Cluster) delivery(p *Pool, patchesFromSecrets bool) string {
	if p.ControlPlane || p.Site.Dedicated || patchesFromSecrets || c.stepsReach(p) {
		return v1alpha1.Push
	}
	return v1alpha1.UserData
}

// IsAnywhere reports whether ranges hold the whole internet between them, in both families.
func IsAnywhere(ranges []netip.Prefix) bool {
	return !slices.ContainsFunc(Anywhere(), func(all netip.Prefix) bool { return !covered(all, ranges) })
}

func covered(p netip.Prefix, ranges []netip.Prefix) bool {
	ranges = slices.DeleteFunc(slices.Clone(ranges), func(r netip.Prefix) bool { return !r.Overlaps(p) })
	if len(ranges) == 0 || slices.ContainsFunc(ranges, func(r netip.Prefix) bool { return Within(p, r) }) {
		return len(ranges) > 0
	}
	upper := p.Addr().AsSlice()
	upper[p.Bits()/8] |= 0x80 >> (p.Bits() % 8)
	start, _ := netip.AddrFromSlice(upper)
	return covered(netip.PrefixFrom(p.Addr(), p.Bits()+1), ranges) && covered(netip.PrefixFrom(start, p.Bits()+1), ranges)
}

// access refuses a cluster that the steps could not reach, or whose nodes could not reach each other.
func (b *builder) access() {
	c, cp := b.cluster, b.cluster.ControlPlane()
	var privateOnly *Pool
	needSources, sourcesRefused := false, false
	for _, p := range c.Pools {
		if p.Site.Spec.Name == "" || (p.Count == 0 && !p.ControlPlane) {
			continue
		}
		public := p.Shape.IPv4 || p.Shape.IPv6
		if dialed := p.ControlPlane || p.Shape.Delivery == v1alpha1.Push; dialed && !p.Site.Reachable() {
			needSources = true
			if public {
				sourcesRefused = sourcesRefused || b.refuseSources(p)
			} else {
				b.Refuse(field.Forbidden(p.Path.Child("publicIP"), fmt.Sprintf("no step could reach these nodes; give them a public address, or set %s if the management cluster can route to the private network", p.Site.Path.Child("network", "reachable"))))
			}
		}
		if !c.UsesKubeSpan() || p.Shape.IPv4 {
			continue
		}
		// Two nodes that are both behind NAT cannot open a WireGuard tunnel.
		if privateOnly != nil && privateOnly.Site.Root() != p.Site.Root() {
			b.Refuse(field.Forbidden(p.Path.Child("publicIP"), fmt.Sprintf("KubeSpan could not join these nodes to those of %s, on another network; give one of the two a public IPv4 address", privateOnly.Path)))
		}
		privateOnly = cmp.Or(privateOnly, p)
	}
	// A list whose ranges are all invalid has its own errors.
	noAPISources := len(c.API.Sources) == 0 && len(c.Spec.API.AllowedCIDRs) == 0
	noTalosSources := len(c.TalosSources) == 0 && len(c.Spec.Talos.AllowedCIDRs) == 0
	if noAPISources && !cp.Site.Reachable() {
		b.Refuse(field.Required(SpecPath("api", "allowedCIDRs"), "the Kubernetes API is never open by default, and the steps must reach it; list the ranges of the management cluster here, or in the Input's managementCIDRs"))
	} else if noTalosSources && needSources && len(c.API.Sources) > 0 {
		b.Refuse(field.Required(SpecPath("talos", "allowedCIDRs"), "the Talos API is never open to the whole internet by default, and the steps must reach it; list the ranges of the management cluster here, or in the Input's managementCIDRs"))
	}
	if slices.ContainsFunc(c.TalosSources, func(p netip.Prefix) bool { return p.Bits() == 0 }) {
		b.Warn("the Talos API is open to the whole internet: anyone can take over a node that waits for its first config")
	}
}
