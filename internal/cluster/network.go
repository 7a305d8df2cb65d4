package cluster

import (
	"cmp"
	"fmt"
	"net/netip"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/spec"
)

// prefixBounds are the shortest and longest mask, for IPv4 and for IPv6.
type prefixBounds [2][2]int

var (
	// A node takes a /24 or a /64, and Kubernetes hands out at most 2^16 of them.
	podBounds = prefixBounds{{8, 23}, {48, 63}}

	// The API server refuses more than 2^20 service addresses.
	serviceBounds = prefixBounds{{12, 27}, {108, 123}}
)

// NodesInPodRange is how many nodes can have a part of a pod range.
func NodesInPodRange(pods netip.Prefix) int {
	if pods.Addr().Is4() {
		return 1 << (24 - pods.Bits())
	}
	return 1 << (64 - pods.Bits())
}

func (b *builder) clusterNetworks() {
	c, k := b.cluster, b.cluster.Spec.Kubernetes
	c.PodCIDRs = b.families("podCIDRs", k.PodCIDRs, "10.244.0.0/14", podBounds)
	c.ServiceCIDRs = b.families("serviceCIDRs", k.ServiceCIDRs, "10.96.0.0/12", serviceBounds)
	if len(k.PodCIDRs) > 1 != (len(k.ServiceCIDRs) > 1) {
		b.Refuse(field.Invalid(SpecPath("kubernetes", "serviceCIDRs"), k.ServiceCIDRs, "give podCIDRs and serviceCIDRs the same families: IPv4, or IPv4 and IPv6"))
	}
	c.DNSDomain = cmp.Or(b.dnsName(SpecPath("kubernetes", "dnsDomain"), k.DNSDomain), b.previous.Immutables["kubernetes.dnsDomain"], "cluster.local")
	b.immutable("kubernetes.dnsDomain", c.DNSDomain)
	c.CNI = b.oneOf(SpecPath("addons", "cni", "type"), c.Spec.Addons.CNI.Type, v1alpha1.Flannel, v1alpha1.Cilium, v1alpha1.None)
	b.immutable("addons.cni.type", c.CNI)
	if c.CNI == v1alpha1.Flannel && len(c.PodCIDRs) > 1 {
		b.Refuse(field.Invalid(SpecPath("kubernetes", "podCIDRs"), k.PodCIDRs, "Flannel needs an IPv6 address on the private link, which has none; set addons.cni.type to Cilium, or use IPv4 alone"))
	}
}

// families reads one range per family, and puts the IPv4 one first.
func (b *builder) families(name string, texts []string, fallback string, bounds prefixBounds) []netip.Prefix {
	path, key := SpecPath("kubernetes", name), "kubernetes."+name
	if len(texts) == 0 {
		texts = strings.Split(cmp.Or(b.previous.Immutables[key], fallback), ",")
	}
	before := len(b.Errors)
	for i, text := range texts {
		p, _ := netip.ParsePrefix(strings.TrimSpace(text))
		bound := bounds[p.Addr().BitLen()/128]
		if p.IsValid() && (p.Bits() < bound[0] || p.Bits() > bound[1]) {
			b.Refuse(field.Invalid(path.Index(i), text, fmt.Sprintf("use a size from /%d to /%d", bound[0], bound[1])))
		}
	}
	ranges := b.sources(path, texts)
	if len(b.Errors) == before && !isOnePerFamily(ranges, len(texts)) {
		b.Refuse(field.Invalid(path, texts, "list one IPv4 range, and for dual stack one IPv6 range"))
	}
	if len(b.Errors) > before {
		return []netip.Prefix{netip.MustParsePrefix(fallback)}
	}
	b.immutable(key, strings.Join(Strings(ranges), ","))
	return ranges
}

// isOnePerFamily is true of one IPv4 range, with or without one IPv6 range. The ranges are
// sorted and distinct, and listed is how many the spec has.
func isOnePerFamily(ranges []netip.Prefix, listed int) bool {
	hasIPv4, hasIPv6 := ranges[0].Addr().Is4(), ranges[len(ranges)-1].Addr().Is6()
	return hasIPv4 && (listed == 1 || (listed == 2 && hasIPv6))
}

// Strings formats addresses or ranges.
func Strings[T fmt.Stringer](values []T) []string {
	out := make([]string, len(values))
	for i, v := range values {
		out[i] = v.String()
	}
	return out
}

func (b *builder) api(managementCIDRs []string) {
	c, given := b.cluster, b.cluster.Spec.API
	c.API.Hostname = b.dnsName(SpecPath("api", "hostname"), given.Hostname)
	c.API.InternalHostname = cmp.Or(b.dnsName(SpecPath("api", "internalHostname"), given.InternalHostname), b.previous.Immutables["api.internalHostname"], "api."+c.ID+".internal")
	if _, err := netip.ParseAddr(c.API.InternalHostname); err == nil {
		b.Refuse(field.Invalid(SpecPath("api", "internalHostname"), given.InternalHostname, "use a DNS name, which need not resolve: nodes get a host entry for it"))
	}
	b.immutable("api.internalHostname", c.API.InternalHostname)
	c.API.LoadBalancer = b.exposure(SpecPath("api", "loadBalancer"), given.LoadBalancer, true)
	c.API.VIP = b.exposure(SpecPath("api", "vip"), given.VIP, false)

	management := b.sources(spec.InputPath().Child("managementCIDRs"), managementCIDRs)
	api := b.sources(SpecPath("api", "allowedCIDRs"), given.AllowedCIDRs)
	talos := b.sources(SpecPath("talos", "allowedCIDRs"), c.Spec.Talos.AllowedCIDRs)
	if c.Spec.Talos.AllowedCIDRs == nil {
		talos = slices.DeleteFunc(slices.Clone(api), spec.SpansInternet)
	}
	c.API.Sources, c.TalosSources = union(api, management), union(talos, management)
}

func (b *builder) exposure(path *field.Path, spec v1alpha1.Exposure, fallback bool) Exposure {
	enabled := ptr.Deref(spec.Enabled, fallback)
	if spec.Enabled == nil && !enabled && ptr.Deref(spec.Public, false) {
		b.Refuse(field.Required(path.Child("enabled"), "public alone turns nothing on; set enabled too"))
	}
	return Exposure{Enabled: enabled, Public: enabled && ptr.Deref(spec.Public, fallback)}
}

// ranges refuses ranges that overlap, naming both.
func (b *builder) ranges() {
	type owned struct {
		path   *field.Path
		prefix netip.Prefix
		site   *Site
	}
	all := []owned{
		{path: SpecPath("kubernetes", "podCIDRs"), prefix: b.cluster.PodCIDRs[0]},
		{path: SpecPath("kubernetes", "serviceCIDRs"), prefix: b.cluster.ServiceCIDRs[0]},
	}
	if len(b.cluster.PodCIDRs) > 1 && len(b.cluster.ServiceCIDRs) > 1 {
		all = append(all, owned{path: all[0].path, prefix: b.cluster.PodCIDRs[1]}, owned{path: all[1].path, prefix: b.cluster.ServiceCIDRs[1]})
	}
	for _, s := range b.cluster.Sites {
		all = append(all, owned{s.Path.Child("network", "cidr"), s.CIDR, s})
	}
	for i, x := range all {
		for _, y := range all[:i] {
			nested := x.site != nil && y.site != nil && (x.site.Parent == y.site || y.site.Parent == x.site)
			if !nested && x.prefix.Overlaps(y.prefix) {
				b.Refuse(field.Invalid(x.path, x.prefix.String(), fmt.Sprintf("it overlaps %s (%s); choose disjoint ranges", y.path, y.prefix)))
			}
		}
		for _, s := range b.cluster.Sites {
			for j, r := range s.Routes {
				if Within(r.Destination, x.prefix) && (x.site == nil || x.site.Root() != s.Root()) {
					b.Refuse(field.Invalid(s.Path.Child("network", "routes").Index(j).Child("destination"), r.Destination.String(), fmt.Sprintf("it lies in %s (%s), which the cluster routes itself; remove the route", x.path, x.prefix)))
				}
			}
		}
	}
}
