package hetzner

import (
	"cmp"
	"fmt"
	"net/netip"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/membership"
)

// Limits of a vSwitch.
const (
	minVLAN, maxVLAN = 4000, 4091
	maxMembers       = 100
)

// Prepare implements provider.Provider.
func (Robot) Prepare(c *cluster.Cluster, s *cluster.Site) field.ErrorList {
	errs := slices.Concat(prepareVSwitch(c, s), refuseCloudFields(s), s.NeedCredentials("Robot's webservice", keyUser, keyPassword))
	if s.Parent != nil && s.Parent.NodeRange.IsValid() {
		errs = append(errs, prepareSubnet(c, s)...)
	}
	for _, p := range s.Pools {
		p.Shape.Architecture = cmp.Or(p.Shape.Architecture, v1alpha1.AMD64)
		errs = append(errs, checkLink(p.Path.Child("robot", "link"), valueOf(p.Spec.Robot).Link)...)
		if len(p.Spec.CloudLabels) > 0 {
			errs = append(errs, field.Forbidden(p.Path.Child("cloudLabels"), "Robot has no labels; remove them, or use nodeLabels"))
		}
		for i := range p.Spec.Servers {
			errs = append(errs, checkServer(p, &p.Spec.Servers[i], p.Path.Child("servers").Index(i))...)
		}
	}
	return errs
}

func prepareVSwitch(c *cluster.Cluster, s *cluster.Site) field.ErrorList {
	spec, path := valueOf(s.Spec.Robot).VSwitch, s.Path.Child("robot", "vSwitch")
	errs := slices.Concat(
		checkID(s.Path.Child("network", "existing"), s.Spec.Network.Existing, "the vSwitch"),
		s.Immutable("robot.vSwitch.site", spec.Site), s.Immutable("robot.vSwitch.vlan", strconv.FormatInt(spec.VLAN, 10)))
	if spec.VLAN < minVLAN || spec.VLAN > maxVLAN {
		errs = append(errs, field.Invalid(path.Child("vlan"), spec.VLAN, fmt.Sprintf("use an id from %d to %d", minVLAN, maxVLAN)))
	}
	parent := c.Site(spec.Site)
	if parent == nil || parent.Provider != cloudName {
		return append(errs, field.Invalid(path.Child("site"), spec.Site, "dedicated servers join a Hetzner Cloud network; name a site whose provider is hcloud"))
	}
	s.Parent = parent
	if zone := networkZone(parent); zone != vSwitchZone {
		errs = append(errs, field.Invalid(path.Child("site"), spec.Site, fmt.Sprintf("its network is in %s, and a vSwitch only joins one in %s; name a site there", zone, vSwitchZone)))
	}
	return errs
}

func prepareSubnet(c *cluster.Cluster, s *cluster.Site) field.ErrorList {
	parent, path := s.Parent, s.Path.Child("network", "cidr")
	// At this size, a range that avoids the parent's nodes avoids all of its ownRange.
	if errs := c.AssignRange(s, ownRange(parent).Bits()); len(errs) > 0 {
		return errs
	}
	if !cluster.Within(s.CIDR, parent.CIDR) || s.CIDR.Overlaps(ownRange(parent)) {
		return field.ErrorList{field.Invalid(path, s.CIDR.String(), fmt.Sprintf("use a part of %s (%s) outside %s, which its own subnets take", parent.Path.Child("network", "cidr"), parent.CIDR, ownRange(parent)))}
	}
	s.NodeRange = s.CIDR
	for _, r := range networkRoutes(parent) {
		if s.CIDR.Contains(r.Gateway) {
			return field.ErrorList{field.Invalid(path, s.CIDR.String(), fmt.Sprintf("it contains the gateway %s, and Hetzner routes nothing into a vSwitch; use another range", r.Gateway))}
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
	spec, given, at := valueOf(server.Addresses), givenAddresses(server), path.Child("addresses")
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
	case !enabled(p.Spec.PublicIP.IPv6):
		errs = append(errs, field.Forbidden(at.Child("ipv6"), "the pool's publicIP.ipv6 is false; turn it on, or remove the range"))
	case !given.ipv6.IsValid():
		errs = append(errs, field.Invalid(at.Child("ipv6"), spec.IPv6, "use the server's /64, such as 2001:db8:10:20::/64"))
	}
	install := valueOf(server.Install)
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
	p, err := netip.ParsePrefix(strings.TrimSpace(text))
	if err != nil || p.Bits() != 64 || p.Addr().Is4In6() {
		return netip.Prefix{}
	}
	return netip.PrefixFrom(p.Masked().Addr().Next(), 64)
}

// Validate implements provider.Provider.
func (Robot) Validate(plan membership.Plan, s *cluster.Site) (found cluster.Findings) {
	if s.Parent == nil {
		return found
	}
	c, members := plan.Cluster, 0
	for _, p := range s.Pools {
		members += p.Count
		if len(plan.InPool(p)) > 0 {
			found.Add(cluster.Refusal(checkAccess(c, p)), checkRobotFirewall(plan, p))
		}
		found.Add(warnOfBareNumbers(plan, p))
	}
	if members > maxMembers {
		found.Refuse(field.Forbidden(s.Path, fmt.Sprintf("its pools have %d servers, and a vSwitch holds %d; move some to another site", members, maxMembers)))
	}
	first := robotSites(c, s.Parent)[0]
	if ownsNodes(c) && valueOf(first.Spec.CredentialsRef) != valueOf(s.Spec.CredentialsRef) {
		found.Refuse(field.Forbidden(s.Path.Child("credentialsRef"), fmt.Sprintf("Hetzner's cloud controller takes one Robot account, and deletes the Nodes that it cannot find there; name the same Secret as site %s", first.Name)))
	}
	return found
}

func checkAccess(c *cluster.Cluster, p *cluster.Pool) field.ErrorList {
	path := p.Path.Child("publicIP", "ipv4")
	if p.Shape.IPv4 {
		// Until it has a config, a dedicated server is not on the vSwitch, even if that is reachable.
		if p.Site.Reachable() && managesFirewall(p) && !slices.ContainsFunc(c.TalosSources, func(p netip.Prefix) bool { return p.Addr().Is4() }) {
			return field.ErrorList{field.Required(cluster.SpecPath("talos", "allowedCIDRs"), "steps first reach a dedicated server at its public IPv4 address; list the IPv4 ranges of the management cluster here, or in the Input's managementCIDRs")}
		}
		return nil
	}
	var errs field.ErrorList
	if !hasDefaultRoute(p.Site.Parent) {
		errs = append(errs, noWayOut(path, p.Site.Parent))
	}
	if p.Shape.IPv6 && !p.Site.Reachable() {
		errs = append(errs, field.Forbidden(path, fmt.Sprintf("Robot's firewall cannot limit IPv6 to the steps' addresses; turn IPv4 on, or set %s", p.Site.Path.Child("network", "reachable"))))
	}
	return errs
}
