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
	"k8s.io/utils/ptr"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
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

// A cloudDefaulter works out the defaults of one Hetzner Cloud site. It only reads the cluster and the site.
type cloudDefaulter struct {
	cluster.SiteDefaults

	cluster *cluster.Cluster
	site    *cluster.Site
}

// Defaults implements provider.Provider.
func (Cloud) Defaults(c *cluster.Cluster, s *cluster.Site) (cluster.SiteDefaults, field.ErrorList) {
	d := &cloudDefaulter{cluster: c, site: s, SiteDefaults: cluster.SiteDefaults{Shapes: map[*cluster.Pool]record.Shape{}}}
	d.SizeOf, d.VolumeZoneLabel = sizeOf, "csi.hetzner.cloud/location"
	errs := slices.Concat(d.network(), d.zone(), d.images(), d.api(), d.addons(), checkLabels(s.Path, s.Spec.CloudLabels))
	for i, key := range siteOptions(s).SSHKeys {
		if strings.TrimSpace(string(key)) == "" {
			errs = append(errs, field.Required(s.Path.Child("hcloud", "sshKeys").Index(i), "give the name or id of a key in the project"))
		}
	}
	for _, p := range s.Pools {
		errs = slices.Concat(errs, d.shape(p), checkPrimaryIPs(p), checkLabels(p.Path, p.Spec.CloudLabels))
	}
	return d.SiteDefaults, errs
}

func (d *cloudDefaulter) network() field.ErrorList {
	s := d.site
	path, existing := s.Path.Child("network"), s.Spec.Network.Existing
	cidr, errs := d.cluster.RangeFor(s, nil, 16)
	d.CIDR, errs = cidr, append(errs, checkID(path.Child("existing"), existing, "the network")...)
	if !cidr.IsValid() {
		return errs
	}
	if cidr.Bits() > 24 {
		return append(errs, field.Invalid(path.Child("cidr"), cidr.String(), "Hetzner Cloud needs a /24 or more; use a larger range"))
	}
	d.NetworkRange, d.NodeRange, d.MaxServers = cmp.Or(existingRange(s), cidr), nodeRange(cidr), maxNetworkServers
	d.Reserved = []netip.Addr{cluster.Host(d.NodeRange, vipOffset), cluster.Host(d.NodeRange, balancerOffset)}

	if text := siteOptions(s).ExistingRange; text != "" {
		at := s.Path.Child("hcloud", "existingRange")
		whole, err := netip.ParsePrefix(strings.TrimSpace(text))
		isPrivateRange := err == nil && whole == whole.Masked() && whole.Addr().IsPrivate()
		if existing == "" {
			errs = append(errs, field.Forbidden(at, "it describes network.existing; set that too, or remove this field"))
		} else if !isPrivateRange || !cluster.Within(cidr, whole) {
			errs = append(errs, field.Invalid(at, text, "use the network's own range, which must contain "+cidr.String()))
		}
	}
	errs = append(errs, d.checkGateway(path.Child("natGateway"), s.NATGateway)...)
	for i, r := range s.Routes {
		at := path.Child("routes").Index(i)
		errs = slices.Concat(errs, d.checkGateway(at.Child("gateway"), r.Gateway), d.checkDestination(at.Child("destination"), r))
	}
	if n := len(networkRoutes(s)); n > maxNetworkRoutes {
		errs = append(errs, field.Forbidden(path.Child("routes"), fmt.Sprintf("with natGateway these are %d routes, and a network holds %d; merge some", n, maxNetworkRoutes)))
	}
	return errs
}

func (d *cloudDefaulter) checkGateway(path *field.Path, gateway netip.Addr) field.ErrorList {
	whole := d.NetworkRange
	switch {
	case !gateway.IsValid():
	case !whole.Contains(gateway):
		return field.ErrorList{field.Invalid(path, gateway.String(), fmt.Sprintf("use an address in the network (%s); for an existing one that is larger, set hcloud.existingRange", whole))}
	case gateway == whole.Addr() || gateway == cluster.Host(whole, 1) || slices.Contains(d.Reserved, gateway):
		return field.ErrorList{field.Invalid(path, gateway.String(), "the network, the API's load balancer or the VIP holds this address; use that of a machine of yours")}
	}
	return nil
}

func (d *cloudDefaulter) checkDestination(path *field.Path, r cluster.Route) field.ErrorList {
	switch {
	case cluster.Within(r.Destination, d.CIDR):
		return field.ErrorList{field.Invalid(path, r.Destination.String(), fmt.Sprintf("it lies in the site's own range (%s); remove the route", d.CIDR))}
	case r.Destination.Bits() == 0 && d.site.NATGateway.IsValid():
		return field.ErrorList{field.Invalid(path, r.Destination.String(), "natGateway is this route already; remove one of the two")}
	}
	return nil
}

// zone keeps every location in the network's zone.
func (d *cloudDefaulter) zone() field.ErrorList {
	s := d.site
	var errs field.ErrorList
	zone, given := networkZone(s), siteOptions(s).NetworkZone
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
	if location := siteOptions(s).LoadBalancer.Location; location != "" {
		check(s.Path.Child("hcloud", "loadBalancer", "location"), location)
	}
	return append(errs, d.Immutable(s, zonePath, zone)...)
}

func (d *cloudDefaulter) api() field.ErrorList {
	c, s := d.cluster, d.site
	var errs field.ErrorList
	options, path := siteOptions(s).LoadBalancer, s.Path.Child("hcloud", "loadBalancer")
	if s.HasControlPlanes() && c.API.LoadBalancer.Enabled {
		errs = d.Immutable(s, "hcloud.loadBalancer.location", options.Location)
		if options.Type != "" && !word.MatchString(options.Type) {
			errs = append(errs, field.Invalid(path.Child("type"), options.Type, "use a load balancer type such as lb11"))
		}
		if options.Location != "" && !word.MatchString(options.Location) {
			errs = append(errs, field.Invalid(path.Child("location"), options.Location, "use a location such as fsn1"))
		}
		errs = append(errs, d.enforceSources()...)
	} else if options != (v1alpha1.HcloudLoadBalancer{}) {
		errs = append(errs, field.Forbidden(path, "this site has no load balancer for the API; remove the field"))
	}
	if !s.HasControlPlanes() || !c.API.VIP.Enabled {
		return errs
	}
	if c.API.VIP.Public && !c.ControlPlane().Shape.IPv4 {
		errs = append(errs, field.Forbidden(cluster.SpecPath("api", "vip", "public"), "a Floating IP needs control planes with a public IPv4 address; give them one, or keep the VIP private"))
	}
	return append(errs, d.NeedCredentials(s, "moving the VIP", keyToken)...)
}

func (d *cloudDefaulter) shape(p *cluster.Pool) field.ErrorList {
	shape := p.Shape
	var errs field.ErrorList
	shape.MachineType = strings.ToLower(shape.MachineType)
	own := architectureOf(shape.MachineType)
	if shape.Architecture = cmp.Or(shape.Architecture, own, v1alpha1.AMD64); own != "" && own != shape.Architecture {
		errs = append(errs, field.Invalid(p.Path.Child("architecture"), p.Spec.Architecture, fmt.Sprintf("%s servers are %s; remove this field, or change machineType", shape.MachineType, own)))
	}
	if p.Spec.Disk != (v1alpha1.Disk{}) {
		errs = append(errs, field.Forbidden(p.Path.Child("disk"), "a Hetzner Cloud server's disk comes with its type; remove this field, and choose machineType for the size"))
	}
	options := poolOptions(p)
	shape.Options = shapeOptions(ptr.Deref(options.PlacementGroup, true), len(options.PrimaryIPs) > 0)
	d.Shapes[p] = shape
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
