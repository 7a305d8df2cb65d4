package gcp

import (
	"fmt"
	"maps"
	"net/netip"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
)

const (
	defaultBits = 20

	minMTU, maxMTU = 1300, 8896

	// Of 64 labels we set three, and the provider one.
	maxLabels = 60

	maxRanges = 5000

	namePattern    = `[a-z](?:[-a-z0-9]{0,61}[a-z0-9])?`
	projectPattern = `[a-z][-a-z0-9]{4,28}[a-z0-9]`
	nameAdvice     = "at most 63 lower-case letters, digits and inner dashes, starting with a letter"
)

var (
	nameSyntax    = regexp.MustCompile(`^` + namePattern + `$`)
	projectSyntax = regexp.MustCompile(`^` + projectPattern + `$`)

	// A path's project is not checked when it is the site's: that has its own error.
	networkPath = regexp.MustCompile(`^projects/[^/]*/global/networks/` + namePattern + `$`)
	imagePath   = regexp.MustCompile(`^projects/[^/]*/global/images/(?:family/)?` + namePattern + `$`)

	labelKey   = regexp.MustCompile(`^[\p{Ll}\p{Lo}][\p{Ll}\p{Lo}\p{N}_-]*$`)
	labelValue = regexp.MustCompile(`^[\p{Ll}\p{Lo}\p{N}_-]*$`)
)

// A defaulter works out the defaults of one site, which it only reads.
type defaulter struct {
	cluster.SiteDefaults

	site *site
}

// Defaults implements provider.Provider.
func (Provider) Defaults(c *cluster.Cluster, cs *cluster.Site) (cluster.SiteDefaults, field.ErrorList) {
	s := newSite(provider.Input{Cluster: c, Site: cs})
	d := &defaulter{site: s, SiteDefaults: cluster.SiteDefaults{Shapes: map[*cluster.Pool]record.Shape{}, OtherSitesNodeLabels: s.otherSitesNodeLabels(), ImageBuilds: imageBuilds()}}
	d.SizeOf, d.VolumeZoneLabel = sizeOf, "topology.gke.io/zone"
	errs := slices.Concat(d.options(), d.ranges(), s.checkNetwork(), s.checkUnsupported(), s.checkImages(),
		checkLabels(s.Path.Child("cloudLabels"), s.Spec.CloudLabels, len(s.Spec.CloudLabels)))
	for _, p := range s.Pools {
		errs = slices.Concat(errs, d.pool(p), s.checkBuildable(p, d.Shapes[p]))
	}
	return d.SiteDefaults, errs
}

func (d *defaulter) options() field.ErrorList {
	s := d.site
	var errs field.ErrorList
	at, o := s.Path.Child(name), s.options
	switch {
	case o.Project == "":
		errs = append(errs, field.Required(at.Child("project"), "name the id of the project"))
	case !projectSyntax.MatchString(o.Project):
		errs = append(errs, field.Invalid(at.Child("project"), o.Project, "use the project's id, not its name or number: 6 to 30 lower-case letters, digits and inner dashes"))
	default:
		errs = append(errs, d.Immutable(s.Site, "gcp.project", o.Project)...)
	}
	if o.MTU < minMTU || o.MTU > maxMTU {
		errs = append(errs, field.Invalid(at.Child("mtu"), o.MTU, fmt.Sprintf("use %d to %d", minMTU, maxMTU)))
	}
	// Google changes a network's MTU only while no instance runs.
	if !s.existing() {
		errs = append(errs, d.Immutable(s.Site, "gcp.mtu", strconv.FormatInt(o.MTU, 10))...)
	}
	if s.region != "" {
		errs = append(errs, d.Immutable(s.Site, regionKey, s.region)...)
	}
	return slices.Concat(errs,
		checkChoice(at.Child("networkTier"), o.NetworkTier, premium, standard),
		d.Immutable(s.Site, "gcp.networkTier", o.NetworkTier),
		d.Immutable(s.Site, "gcp.subnetwork", o.Subnetwork),
	)
}

func (d *defaulter) ranges() field.ErrorList {
	cidr, errs := d.site.cluster.RangeFor(d.site.Site, nil, defaultBits)
	if errs != nil {
		return errs
	}
	// The load balancer's address is kept free, so that one can be added at any time.
	d.CIDR, d.NodeRange, d.Reserved = cidr, cidr, []netip.Addr{cluster.Host(cidr, balancerOffset)}
	return nil
}

func (s *site) checkNetwork() field.ErrorList {
	var errs field.ErrorList
	if s.existing() && !s.validPath(networkPath, s.vpc) {
		errs = append(errs, field.Invalid(s.Path.Child("network", "existing"), s.Spec.Network.Existing, "use the network's name, or projects/<project>/global/networks/<name>"))
	}
	switch at, subnetwork := s.Path.Child(name, "subnetwork"), s.options.Subnetwork; {
	case subnetwork == "":
	case !s.existing():
		errs = append(errs, field.Forbidden(at, "name its network in network.existing, or remove it"))
	case !nameSyntax.MatchString(subnetwork):
		errs = append(errs, field.Invalid(at, subnetwork, "use the subnetwork's name, without a path: "+nameAdvice))
	}
	return errs
}

func (s *site) validPath(syntax *regexp.Regexp, path string) bool {
	project := strings.Split(path, "/")[1]
	return syntax.MatchString(path) && (project == s.options.Project || projectSyntax.MatchString(project))
}

func (s *site) checkUnsupported() field.ErrorList {
	var errs field.ErrorList
	if s.HasControlPlanes() && s.cluster.API.VIP.Enabled {
		errs = append(errs, field.Forbidden(cluster.SpecPath("api", "vip"), "Talos cannot move an address on Google Cloud; use api.loadBalancer"))
	}
	if s.Spec.Network.NATGateway != "" {
		errs = append(errs, field.Forbidden(s.Path.Child("network", "natGateway"), "nodes on Google Cloud go out through Cloud NAT; remove it"))
	}
	for i, r := range s.Spec.Network.Routes {
		if r.Gateway != "" {
			errs = append(errs, field.Forbidden(s.Path.Child("network", "routes").Index(i).Child("gateway"), "VPC routes are not composed; add the route to the network yourself, and remove the gateway"))
		}
	}
	return errs
}

func (s *site) checkZone(at *field.Path, zone string) field.ErrorList {
	switch r := regionOf(zone); {
	case r == "":
		return field.ErrorList{field.Invalid(at, zone, "use a zone such as europe-west1-b")}
	case s.region != "" && r != s.region:
		return field.ErrorList{field.Invalid(at, zone, fmt.Sprintf("site %s is in %s; use one of its zones, or add a site for %s", s.Name, s.region, r))}
	}
	return nil
}

// checkLabels is given the number that a resource ends up with.
func checkLabels(at *field.Path, labels map[string]string, total int) field.ErrorList {
	var errs field.ErrorList
	if len(labels) > 0 && total > maxLabels {
		errs = append(errs, field.Invalid(at, total, fmt.Sprintf("Google Cloud leaves room for %d labels, the site's and a pool's together; remove some", maxLabels)))
	}
	for _, key := range slices.Sorted(maps.Keys(labels)) {
		switch {
		case key == labelCluster || key == labelSite || key == labelPool:
			errs = append(errs, field.Forbidden(at.Key(key), "the function sets this label; choose another key"))
		case !labelKey.MatchString(key) || utf8.RuneCountInString(key) > maxLabel:
			errs = append(errs, field.Invalid(at.Key(key), key, "Google Cloud takes a key of at most 63 lower-case letters, digits, dashes and underscores that starts with a letter"))
		case !labelValue.MatchString(labels[key]) || utf8.RuneCountInString(labels[key]) > maxLabel:
			errs = append(errs, field.Invalid(at.Key(key), labels[key], "Google Cloud takes a value of at most 63 lower-case letters, digits, dashes and underscores"))
		}
	}
	return errs
}

func checkChoice(at *field.Path, value string, choices ...string) field.ErrorList {
	if slices.Contains(choices, value) {
		return nil
	}
	return field.ErrorList{field.NotSupported(at, value, choices)}
}

// maxLabel is not in the patterns, which would then take 10 ms to compile at every start.
const maxLabel = 63
