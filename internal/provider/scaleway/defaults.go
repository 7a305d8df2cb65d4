package scaleway

import (
	"cmp"
	"fmt"
	"maps"
	"net/netip"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
)

// Sizes of a private network, as prefix lengths.
const (
	largestNetwork  = 20
	defaultNetwork  = 22
	smallestNetwork = 28
)

// maxServers leaves three of a private network's 512 attachments for a gateway, a load
// balancer and the one that replaces it.
const maxServers = 512 - 3

var (
	balancerTypeSyntax = regexp.MustCompile(`(?i)^LB-[A-Z0-9-]{1,16}$`)
	gatewayTypeSyntax  = regexp.MustCompile(`(?i)^VPC-GW-[A-Z0-9]{1,8}$`)
)

// A defaulter works out the defaults of one site. It only reads the cluster and the site.
type defaulter struct {
	cluster.SiteDefaults

	cluster *cluster.Cluster
	site    *cluster.Site
}

// Defaults implements provider.Provider.
func (Provider) Defaults(c *cluster.Cluster, s *cluster.Site) (cluster.SiteDefaults, field.ErrorList) {
	d := &defaulter{cluster: c, site: s, SiteDefaults: cluster.SiteDefaults{CloudAssignsAddresses: true, MaxServers: maxServers, Shapes: map[*cluster.Pool]record.Shape{}}}
	d.SizeOf, d.VolumeZoneLabel = sizeOf, "topology.csi.scaleway.com/zone"
	errs := slices.Concat(d.zone(), d.network(), d.bookedBlock(), d.checkRoutes(), d.endpoints(), checkLabels(s.Path, s.Spec.CloudLabels), d.images(), d.addons())
	for _, p := range s.Pools {
		errs = append(errs, d.pool(p)...)
	}
	return d.SiteDefaults, errs
}

func (d *defaulter) zone() field.ErrorList {
	s := d.site
	if zone := siteOptions(s).Zone; zone != "" && !zoneSyntax.MatchString(zone) {
		return field.ErrorList{notAZone(s.Path.Child(name, "zone"), zone)}
	}
	if zone := homeZone(s); zone != "" {
		return d.Immutable(s, immutableZone, zone)
	}
	return nil
}

func notAZone(path *field.Path, zone string) *field.Error {
	return field.Invalid(path, zone, "use a Scaleway zone, such as fr-par-1")
}

func (d *defaulter) network() field.ErrorList {
	s := d.site
	path, spec := s.Path.Child("network"), s.Spec.Network
	cidr, errs := d.cluster.RangeFor(s, nil, defaultNetwork)
	d.CIDR, d.NetworkRange = cidr, cidr

	// The bounds on size are those for a new network; an existing one is as it is.
	tooSmall, tooLarge := cidr.Bits() > smallestNetwork, cidr.Bits() < largestNetwork && spec.Existing == ""
	if cidr.IsValid() && (tooSmall || tooLarge) {
		errs = append(errs, field.Invalid(path.Child("cidr"), cidr.String(), fmt.Sprintf("a Scaleway private network is a /%d to a /%d; use such a range", largestNetwork, smallestNetwork)))
	}
	if spec.NATGateway != "" {
		errs = append(errs, field.Forbidden(path.Child("natGateway"), "every Scaleway node goes out through its own public address; remove it"))
	}
	if spec.Existing != "" {
		region, id := splitID(string(spec.Existing))
		switch home := regionOf(homeZone(s)); {
		case !uuidSyntax.MatchString(id):
			errs = append(errs, field.Invalid(path.Child("existing"), spec.Existing, "use the id of a private network: a UUID, with or without its region and a slash in front"))
		case region != "" && home != "" && region != home:
			errs = append(errs, field.Invalid(path.Child("existing"), spec.Existing, "the site's zones are in "+home+"; use a network of that region"))
		}
	}
	switch path, t := s.Path.Child(name, "publicGateway", "type"), siteOptions(s).PublicGateway.Type; {
	case t == "":
	case !hasGateway(s):
		errs = append(errs, field.Forbidden(path, "the gateway is not enabled; enable it, or remove its type"))
	case !gatewayTypeSyntax.MatchString(t):
		errs = append(errs, field.Invalid(path, t, "use a type of public gateway, such as VPC-GW-S"))
	}
	return errs
}

// bookedBlock picks the addresses to book. The default is the end of the network,
// which leases in an existing one reach last.
func (d *defaulter) bookedBlock() field.ErrorList {
	s := d.site
	path, text := s.Path.Child(name, "reservedCIDR"), strings.TrimSpace(siteOptions(s).ReservedCIDR)
	d.NodeRange = d.CIDR
	if !s.HasControlPlanes() {
		if text != "" {
			return field.ErrorList{field.Forbidden(path, "only the control planes' site books addresses; remove it")}
		}
		return nil
	}
	if !d.CIDR.IsValid() || d.CIDR.Bits() > blockBits {
		return nil
	}
	last := netip.PrefixFrom(cluster.Host(d.CIDR, -1), blockBits).Masked()
	block, err := netip.ParsePrefix(cmp.Or(text, s.Recorded[immutableReserved], last.String()))
	isBlock := err == nil && block.Bits() == blockBits && block == block.Masked()
	if !isBlock || !cluster.Within(block, d.CIDR) {
		if text == "" {
			// The recorded block is outside the range, so the range has changed and is refused.
			return nil
		}
		return field.ErrorList{field.Invalid(path, text, fmt.Sprintf("use a /%d within %s, such as %s", blockBits, d.CIDR, last))}
	}
	d.NodeRange = block
	d.Reserved = []netip.Addr{cluster.Host(block, privateBalancerOffset), cluster.Host(block, publicBalancerOffset), cluster.Host(block, vipOffset)}
	return d.Immutable(s, immutableReserved, block.String())
}

func (d *defaulter) checkRoutes() field.ErrorList {
	s := d.site
	var errs field.ErrorList
	for i, spec := range s.Spec.Network.Routes {
		path := s.Path.Child("network", "routes").Index(i)
		if to, err := netip.ParsePrefix(strings.TrimSpace(spec.Destination)); err == nil && to.Bits() == 0 {
			errs = append(errs, field.Invalid(path.Child("destination"), spec.Destination, "at Scaleway a default route comes from the public address; name a narrower range"))
		}
		via, err := netip.ParseAddr(strings.TrimSpace(spec.Gateway))
		if err == nil && len(d.Reserved) > 0 && d.NodeRange.Contains(via) {
			errs = append(errs, field.Invalid(path.Child("gateway"), spec.Gateway, fmt.Sprintf("%s is booked for the control planes; give the gateway an address outside it", d.NodeRange)))
		}
	}
	return errs
}

func (d *defaulter) endpoints() field.ErrorList {
	c, s := d.cluster, d.site
	var errs field.ErrorList
	balanced := s.HasControlPlanes() && c.API.LoadBalancer.Enabled
	switch path, t := s.Path.Child(name, "loadBalancerType"), siteOptions(s).LoadBalancerType; {
	case t == "":
	case !balanced:
		errs = append(errs, field.Forbidden(path, "the API has no load balancer at this site; remove it"))
	case !balancerTypeSyntax.MatchString(t):
		errs = append(errs, field.Invalid(path, t, "use a type of load balancer, such as LB-S"))
	}
	if s.HasControlPlanes() && c.API.VIP.Enabled && c.API.VIP.Public {
		errs = append(errs, field.Forbidden(cluster.SpecPath("api", "vip", "public"), "Talos cannot move a public address at Scaleway; remove it, and use the load balancer for public access"))
	}
	if balanced && c.API.LoadBalancer.Public {
		// A load balancer can gain an address, but only a new one can lack one.
		families := "IPv4"
		if s.IPv6 {
			families = "IPv4, IPv6"
		}
		if changed := d.Immutable(s, immutableFamilies, families); len(changed) > 0 && !s.IPv6 {
			errs = append(errs, field.Forbidden(s.Path.Child("network", "ipFamilies"), "a Scaleway load balancer cannot give up its IPv6 address; put IPv6 back"))
		}
	}
	return errs
}

// checkLabels refuses the labels that would not stay plain key=value tags.
func checkLabels(owner *field.Path, labels map[string]string) field.ErrorList {
	var errs field.ErrorList
	for _, key := range slices.Sorted(maps.Keys(labels)) {
		path := owner.Child("cloudLabels").Key(key)
		switch {
		case key == "" || strings.Contains(key, "="):
			errs = append(errs, field.Invalid(path, key, "it becomes the tag key=value; use a key that is not empty and has no equals sign"))
		case key == clusterTag:
			errs = append(errs, field.Forbidden(path, "this tag names the cluster; use another key"))
		case key == "taint" || key == "noprefix":
			errs = append(errs, field.Forbidden(path, "Scaleway's cloud controller would turn this tag into a taint or a label; use taints or nodeLabels"))
		}
	}
	return errs
}
