package hetzner

import (
	"cmp"
	"fmt"
	"net/netip"
	"regexp"
	"slices"
	"strconv"

	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
)

// Limits of a vSwitch.
const (
	minVLAN, maxVLAN = 4000, 4091
	maxMembers       = 100
)

// A robotDefaulter works out the defaults of one Robot site. It only reads the cluster and the site.
type robotDefaulter struct {
	cluster.SiteDefaults

	cluster *cluster.Cluster
	site    *cluster.Site
}

// Defaults implements provider.Provider.
func (Robot) Defaults(c *cluster.Cluster, s *cluster.Site) (cluster.SiteDefaults, field.ErrorList) {
	d := &robotDefaulter{cluster: c, site: s, SiteDefaults: cluster.SiteDefaults{Shapes: map[*cluster.Pool]record.Shape{}}}
	errs := slices.Concat(d.vSwitch(), refuseCloudFields(s), d.NeedCredentials(s, "Robot's webservice", keyUser, keyPassword))
	if d.Parent != nil && d.Parent.NodeRange.IsValid() {
		errs = append(errs, d.subnet()...)
	}
	for _, p := range s.Pools {
		shape := p.Shape
		shape.Architecture = cmp.Or(shape.Architecture, v1alpha1.AMD64)
		d.Shapes[p] = shape
		errs = append(errs, checkLink(p.Path.Child("robot", "link"), robotPoolOptions(p).Link)...)
		if len(p.Spec.CloudLabels) > 0 {
			errs = append(errs, field.Forbidden(p.Path.Child("cloudLabels"), "Robot has no labels; remove them, or use nodeLabels"))
		}
		for i := range p.Spec.Servers {
			errs = append(errs, checkServer(p, &p.Spec.Servers[i], p.Path.Child("servers").Index(i))...)
		}
	}
	return d.SiteDefaults, errs
}

func (d *robotDefaulter) vSwitch() field.ErrorList {
	c, s := d.cluster, d.site
	spec, path := robotSiteOptions(s).VSwitch, s.Path.Child("robot", "vSwitch")
	errs := slices.Concat(
		checkID(s.Path.Child("network", "existing"), s.Spec.Network.Existing, "the vSwitch"),
		d.Immutable(s, "robot.vSwitch.site", spec.Site), d.Immutable(s, "robot.vSwitch.vlan", strconv.FormatInt(spec.VLAN, 10)))
	if spec.VLAN < minVLAN || spec.VLAN > maxVLAN {
		errs = append(errs, field.Invalid(path.Child("vlan"), spec.VLAN, fmt.Sprintf("use an id from %d to %d", minVLAN, maxVLAN)))
	}
	parent := c.Site(spec.Site)
	if parent == nil || parent.Provider != cloudName {
		return append(errs, field.Invalid(path.Child("site"), spec.Site, "dedicated servers join a Hetzner Cloud network; name a site whose provider is hcloud"))
	}
	d.Parent = parent
	if zone := networkZone(parent); zone != vSwitchZone {
		errs = append(errs, field.Invalid(path.Child("site"), spec.Site, fmt.Sprintf("its network is in %s, and a vSwitch only joins one in %s; name a site there", zone, vSwitchZone)))
	}
	return errs
}

func (d *robotDefaulter) subnet() field.ErrorList {
	s := d.site
	parent, path := d.Parent, s.Path.Child("network", "cidr")
	// At this size, a range that avoids the parent's nodes avoids all of its ownRange.
	cidr, errs := d.cluster.RangeFor(s, parent, ownRange(parent.CIDR).Bits())
	if d.CIDR = cidr; len(errs) > 0 {
		return errs
	}
	if !cluster.Within(cidr, parent.CIDR) || cidr.Overlaps(ownRange(parent.CIDR)) {
		return field.ErrorList{field.Invalid(path, cidr.String(), fmt.Sprintf("use a part of %s (%s) outside %s, which its own subnets take", parent.Path.Child("network", "cidr"), parent.CIDR, ownRange(parent.CIDR)))}
	}
	d.NodeRange = cidr
	for _, r := range networkRoutes(parent) {
		if cidr.Contains(r.Gateway) {
			return field.ErrorList{field.Invalid(path, cidr.String(), fmt.Sprintf("it contains the gateway %s, and Hetzner routes nothing into a vSwitch; use another range", r.Gateway))}
		}
	}
	return nil
}

func refuseCloudFields(s *cluster.Site) field.ErrorList {
	var errs field.ErrorList
	refuse := func(set bool, path *field.Path, why string) {
		if set {
			errs = append(errs, field.Forbidden(path, why))
		}
	}
	refuse(len(s.Spec.Images) > 0, s.Path.Child("images"), "the install step takes its image from the Image Factory; remove them")
	refuse(len(s.Spec.CloudLabels) > 0, s.Path.Child("cloudLabels"), "Robot has no labels; remove them")
	refuse(*s.Spec.ProviderConfigRef != v1alpha1.ProviderConfigRef{Kind: "ClusterProviderConfig", Name: "default"},
		s.Path.Child("providerConfigRef"), "Robot's requests use credentialsRef, and its subnet the hcloud site's ProviderConfig; remove this field")
	refuse(s.NATGateway.IsValid(), s.Path.Child("network", "natGateway"), "dedicated servers use the gateway of their hcloud site; set it there")
	for i, r := range s.Routes {
		refuse(r.Gateway.IsValid(), s.Path.Child("network", "routes").Index(i).Child("gateway"), "only the hcloud site can give its network a route; move this one there")
	}
	return errs
}

var linkName = regexp.MustCompile(`^[A-Za-z][-_.A-Za-z0-9]{0,14}$`)

func checkLink(path *field.Path, name string) field.ErrorList {
	if name != "" && !linkName.MatchString(name) {
		return field.ErrorList{field.Invalid(path, name, "use the name of a network interface, such as enp0s31f6")}
	}
	return nil
}

func checkServer(p *cluster.Pool, server *v1alpha1.Server, path *field.Path) field.ErrorList {
	errs := checkLink(path.Child("link"), server.Link)
	spec, given, at := ptr.Deref(server.Addresses, v1alpha1.ServerAddresses{}), givenAddresses(server), path.Child("addresses")
	switch {
	case spec.IPv4 == "" && spec.Gateway == "":
	case !p.Shape.IPv4:
		errs = append(errs, field.Forbidden(at.Child("ipv4"), "the pool's publicIP.ipv4 is false; turn it on, or remove the address and its gateway"))
	case !given.ipv4.Addr().Is4():
		errs = append(errs, field.Invalid(at.Child("ipv4"), spec.IPv4, "use the address with its mask, such as 198.51.100.77/26"))
	case !given.ipv4.Contains(given.gateway) || given.gateway == given.ipv4.Addr():
		errs = append(errs, field.Invalid(at.Child("gateway"), spec.Gateway, "use the gateway that Robot shows, which is another address in "+given.ipv4.Masked().String()))
	}
	switch {
	case spec.IPv6 == "":
	case !ptr.Deref(p.Spec.PublicIP.IPv6, true):
		errs = append(errs, field.Forbidden(at.Child("ipv6"), "the pool's publicIP.ipv6 is false; turn it on, or remove the range"))
	case !given.ipv6.IsValid():
		errs = append(errs, field.Invalid(at.Child("ipv6"), spec.IPv6, "use the server's /64, such as 2001:db8:10:20::/64"))
	}
	install := ptr.Deref(server.Install, v1alpha1.Install{})
	if install.Wipe && !p.Shape.IPv4 {
		errs = append(errs, field.Forbidden(path.Child("install", "wipe"), "the install step reaches the rescue system over public IPv4; turn the pool's publicIP.ipv4 on, or install Talos yourself"))
	}
	if install.WipeOtherDisks && !install.Wipe {
		errs = append(errs, field.Forbidden(path.Child("install", "wipeOtherDisks"), "only the install step wipes disks; set wipe too, or remove this field"))
	}
	return errs
}

// firstOf64 turns a /64 into its ::1, and anything else into the zero value.
func firstOf64(text string) netip.Prefix {
	p := provider.Prefix(text)
	if p.Bits() != 64 || p.Addr().Is4In6() {
		return netip.Prefix{}
	}
	return netip.PrefixFrom(p.Masked().Addr().Next(), 64)
}
