package hetzner

import (
	"cmp"
	"fmt"
	"maps"
	"net/netip"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/membership"
)

// Hetzner Cloud's limits.
const (
	maxNetworkServers = 100
	maxNetworkRoutes  = 100

	// maxPerProject holds for firewalls, and for placement groups.
	maxPerProject = 50
)

// Keys of Shape.Options.
const (
	optionPlacement  = "hcloud.placementGroup"
	optionPrimaryIPs = "hcloud.primaryIPs"
)

// word is the syntax of Hetzner's own names for things.
var word = regexp.MustCompile(`^[a-z][-a-z0-9]{0,31}$`)

// Prepare implements provider.Provider.
func (Cloud) Prepare(c *cluster.Cluster, s *cluster.Site) field.ErrorList {
	if o := s.Spec.Hcloud; o != nil {
		o.NetworkZone, o.LoadBalancer.Type, o.LoadBalancer.Location = strings.ToLower(o.NetworkZone), strings.ToLower(o.LoadBalancer.Type), strings.ToLower(o.LoadBalancer.Location)
	}
	errs := slices.Concat(prepareNetwork(c, s), prepareZone(s), prepareImages(s), prepareAPI(c, s), prepareAddons(c, s), checkLabels(s.Path, s.Spec.CloudLabels))
	for i, key := range valueOf(s.Spec.Hcloud).SSHKeys {
		if strings.TrimSpace(string(key)) == "" {
			errs = append(errs, field.Required(s.Path.Child("hcloud", "sshKeys").Index(i), "give the name or id of a key in the project"))
		}
	}
	for _, p := range s.Pools {
		errs = slices.Concat(errs, prepareShape(p), checkPrimaryIPs(p), checkLabels(p.Path, p.Spec.CloudLabels))
	}
	return errs
}

func prepareNetwork(c *cluster.Cluster, s *cluster.Site) field.ErrorList {
	path, existing := s.Path.Child("network"), s.Spec.Network.Existing
	errs := append(c.AssignRange(s, 16), checkID(path.Child("existing"), existing, "the network")...)
	if !s.CIDR.IsValid() {
		return errs
	}
	if s.CIDR.Bits() > 24 {
		return append(errs, field.Invalid(path.Child("cidr"), s.CIDR.String(), "Hetzner Cloud needs a /24 or more; use a larger range"))
	}
	s.NodeRange, s.MaxServers = nodeRange(s), maxNetworkServers
	s.Reserved = []netip.Addr{vipAddress(s), balancerAddress(s)}

	if text := valueOf(s.Spec.Hcloud).ExistingRange; text != "" {
		at := s.Path.Child("hcloud", "existingRange")
		if whole, err := netip.ParsePrefix(strings.TrimSpace(text)); existing == "" {
			errs = append(errs, field.Forbidden(at, "it describes network.existing; set that too, or remove this field"))
		} else if err != nil || whole != whole.Masked() || !whole.Addr().IsPrivate() || !cluster.Within(s.CIDR, whole) {
			errs = append(errs, field.Invalid(at, text, "use the network's own range, which must contain "+s.CIDR.String()))
		}
	}
	errs = append(errs, checkGateway(path.Child("natGateway"), s, s.NATGateway)...)
	for i, r := range s.Routes {
		at := path.Child("routes").Index(i)
		errs = slices.Concat(errs, checkGateway(at.Child("gateway"), s, r.Gateway), checkDestination(at.Child("destination"), s, r))
	}
	if n := len(networkRoutes(s)); n > maxNetworkRoutes {
		errs = append(errs, field.Forbidden(path.Child("routes"), fmt.Sprintf("with natGateway these are %d routes, and a network holds %d; merge some", n, maxNetworkRoutes)))
	}
	return errs
}

func checkGateway(path *field.Path, s *cluster.Site, gateway netip.Addr) field.ErrorList {
	whole := networkRange(s)
	switch {
	case !gateway.IsValid():
	case !whole.Contains(gateway):
		return field.ErrorList{field.Invalid(path, gateway.String(), fmt.Sprintf("use an address in the network (%s); for an existing one that is larger, set hcloud.existingRange", whole))}
	case gateway == whole.Addr() || gateway == cluster.Host(whole, 1) || slices.Contains(s.Reserved, gateway):
		return field.ErrorList{field.Invalid(path, gateway.String(), "the network, the API's load balancer or the VIP holds this address; use that of a machine of yours")}
	}
	return nil
}

func checkDestination(path *field.Path, s *cluster.Site, r cluster.Route) field.ErrorList {
	switch {
	case cluster.Within(r.Destination, s.CIDR):
		return field.ErrorList{field.Invalid(path, r.Destination.String(), fmt.Sprintf("it lies in the site's own range (%s); remove the route", s.CIDR))}
	case r.Destination.Bits() == 0 && s.NATGateway.IsValid():
		return field.ErrorList{field.Invalid(path, r.Destination.String(), "natGateway is this route already; remove one of the two")}
	}
	return nil
}

// prepareZone keeps every location in the network's zone.
func prepareZone(s *cluster.Site) field.ErrorList {
	var errs field.ErrorList
	zone, given := networkZone(s), valueOf(s.Spec.Hcloud).NetworkZone
	if !word.MatchString(zone) {
		return field.ErrorList{field.Invalid(s.Path.Child(zonePath), zone, "use a network zone such as eu-central")}
	}
	check := func(path *field.Path, location string) {
		switch own := zoneOf(location); {
		case own == "" && given == "":
			errs = append(errs, field.Invalid(path, location, fmt.Sprintf("use fsn1, nbg1, hel1, ash, hil or sin; for a newer location, also set %s", s.Path.Child(zonePath))))
		case own != "" && own != zone:
			errs = append(errs, field.Invalid(path, location, fmt.Sprintf("it is in %s, and the site's network in %s; use a location there, or add another site", own, zone)))
		}
	}
	for _, p := range s.Pools {
		for i, location := range p.Spec.Zones {
			check(p.Path.Child("zones").Index(i), location)
		}
	}
	if location := valueOf(s.Spec.Hcloud).LoadBalancer.Location; location != "" {
		check(s.Path.Child("hcloud", "loadBalancer", "location"), location)
	}
	return append(errs, s.Immutable(zonePath, zone)...)
}

func prepareAPI(c *cluster.Cluster, s *cluster.Site) field.ErrorList {
	var errs field.ErrorList
	options, path := valueOf(s.Spec.Hcloud).LoadBalancer, s.Path.Child("hcloud", "loadBalancer")
	if s.HasControlPlanes() && c.API.LoadBalancer.Enabled {
		errs = s.Immutable("hcloud.loadBalancer.location", options.Location)
		if options.Type != "" && !word.MatchString(options.Type) {
			errs = append(errs, field.Invalid(path.Child("type"), options.Type, "use a load balancer type such as lb11"))
		}
		if options.Location != "" && !word.MatchString(options.Location) {
			errs = append(errs, field.Invalid(path.Child("location"), options.Location, "use a location such as fsn1"))
		}
		errs = append(errs, enforceSources(c, s)...)
	} else if options != (v1alpha1.HcloudLoadBalancer{}) {
		errs = append(errs, field.Forbidden(path, "this site has no load balancer for the API; remove the field"))
	}
	if !s.HasControlPlanes() || !c.API.VIP.Enabled {
		return errs
	}
	if c.API.VIP.Public && !c.ControlPlane().Shape.IPv4 {
		errs = append(errs, field.Forbidden(cluster.SpecPath("api", "vip", "public"), "a Floating IP needs control planes with a public IPv4 address; give them one, or keep the VIP private"))
	}
	return append(errs, s.NeedCredentials("moving the VIP", keyToken)...)
}

func prepareShape(p *cluster.Pool) field.ErrorList {
	var errs field.ErrorList
	p.Shape.MachineType = strings.ToLower(p.Shape.MachineType)
	own := architectureOf(p.Shape.MachineType)
	if p.Shape.Architecture = cmp.Or(p.Shape.Architecture, own, v1alpha1.AMD64); own != "" && own != p.Shape.Architecture {
		errs = append(errs, field.Invalid(p.Path.Child("architecture"), p.Spec.Architecture, fmt.Sprintf("%s servers are %s; remove this field, or change machineType", p.Shape.MachineType, own)))
	}
	if p.Spec.Disk != (v1alpha1.Disk{}) {
		errs = append(errs, field.Forbidden(p.Path.Child("disk"), "a Hetzner Cloud server's disk comes with its type; remove this field, and choose machineType for the size"))
	}
	options := valueOf(p.Spec.Hcloud)
	p.Shape.Options = shapeOptions(enabled(options.PlacementGroup), len(options.PrimaryIPs) > 0)
	return errs
}

func shapeOptions(placement, primaryIPs bool) map[string]string {
	if placement && !primaryIPs {
		return nil
	}
	options := map[string]string{}
	if !placement {
		options[optionPlacement] = "false"
	}
	if primaryIPs {
		options[optionPrimaryIPs] = "true"
	}
	return options
}

// architectureOf is empty for a line of servers that is newer than this list.
func architectureOf(machineType string) string {
	switch strings.TrimRight(machineType, "0123456789") {
	case "cax":
		return v1alpha1.ARM64
	case "cx", "cpx", "ccx":
		return v1alpha1.AMD64
	}
	return ""
}

// checkLabels applies Hetzner's syntax, which is that of Kubernetes.
func checkLabels(owner *field.Path, labels map[string]string) field.ErrorList {
	var errs field.ErrorList
	for _, key := range slices.Sorted(maps.Keys(labels)) {
		switch at := owner.Child("cloudLabels").Key(key); {
		case strings.HasPrefix(key, "hetzner.cloud/") || strings.HasPrefix(key, v1alpha1.Group+"/"):
			errs = append(errs, field.Forbidden(at, "this prefix is reserved; use another"))
		case len(validation.IsQualifiedName(key)) > 0 || len(validation.IsValidLabelValue(labels[key])) > 0:
			errs = append(errs, field.Invalid(at, labels[key], "use at most 63 letters, digits and inner - _ . for the value, and the same for the key, after a prefix such as example.org/"))
		}
	}
	return errs
}

// Validate implements provider.Provider.
func (Cloud) Validate(plan membership.Plan, s *cluster.Site) (found cluster.Findings) {
	for _, p := range s.Pools {
		found.Add(checkFirewall(plan, p))
		if !p.Shape.IPv4 && p.Count > 0 && !hasDefaultRoute(s) {
			found.Refuse(noWayOut(p.Path.Child("publicIP", "ipv4"), s))
		}
	}
	stranded := plan.AtSite(s).First(func(n *membership.Node) bool {
		runsWithoutIPv4 := n.RecordObserved && !n.ServerMissing() && !n.Shape.IPv4
		return runsWithoutIPv4 && (n.Pool.Shape.IPv4 || n.Pool.Count == 0)
	})
	if stranded != nil && !hasDefaultRoute(s) {
		found.Refuse(field.Required(s.Path.Child("network", "natGateway"), fmt.Sprintf("node %s has no public IPv4 address; keep the gateway until it has been replaced", stranded.Name)))
	}
	if network := s.Spec.Network; network.Reachable || network.Existing != "" {
		found.Warn("site %s: Hetzner firewalls filter only public traffic, so whatever can route to %s reaches every port of its nodes, regardless of allowedCIDRs", s.Name, s.CIDR)
	}
	found.Add(warnOfProject(plan.Cluster, s), warnOfAddons(plan.Cluster, s))
	return found
}

func noWayOut(path *field.Path, network *cluster.Site) *field.Error {
	return field.Forbidden(path, fmt.Sprintf("without IPv4 these nodes could not pull images, and Hetzner has no managed NAT; give them an address, or set %s", network.Path.Child("network", "natGateway")))
}

// warnOfProject does not refuse, because Hetzner raises a project's limits on
// request. The first site of a ProviderConfig speaks for all of them.
func warnOfProject(c *cluster.Cluster, s *cluster.Site) (found cluster.Findings) {
	shares := func(o *cluster.Site) bool {
		return o.Provider == cloudName && o.SharesProviderConfig(s)
	}
	if c.Sites[slices.IndexFunc(c.Sites, shares)] != s {
		return found
	}
	firewalls, groups := 0, 0
	for _, p := range c.Pools {
		if !shares(p.Site) {
			continue
		}
		if isPublic(p.Shape) {
			firewalls++
		}
		if isPlaced(p.Shape) {
			groups += (p.Count + groupSize - 1) / groupSize
		}
	}
	if firewalls > maxPerProject {
		found.Warn("the Hetzner project of site %s needs %d firewalls, one a pool, and has %d unless its limit was raised; use fewer pools, or another project for some", s.Name, firewalls, maxPerProject)
	}
	if groups > maxPerProject {
		found.Warn("the Hetzner project of site %s needs %d placement groups, and has %d unless its limit was raised; set hcloud.placementGroup to false for some pools", s.Name, groups, maxPerProject)
	}
	return found
}
