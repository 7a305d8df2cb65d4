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

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/membership"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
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

// Prepare implements provider.Provider.
func (Provider) Prepare(c *cluster.Cluster, cs *cluster.Site) field.ErrorList {
	s := view(provider.Input{Cluster: c, Site: cs})
	errs := slices.Concat(s.prepareOptions(), s.prepareRange(), s.checkNetwork(), s.checkUnsupported(), s.checkImages(),
		checkLabels(s.Path.Child("cloudLabels"), s.Spec.CloudLabels, len(s.Spec.CloudLabels)))
	for _, p := range s.Pools {
		errs = append(errs, s.preparePool(p)...)
	}
	s.labelOtherSites()
	return errs
}

// Validate implements provider.Provider.
func (Provider) Validate(plan membership.Plan, cs *cluster.Site) (found cluster.Findings) {
	s := view(provider.Input{Cluster: plan.Cluster, Plan: plan, Site: cs})
	found.Add(s.checkSources(), cluster.Refusal(s.checkRules()), s.checkAddons())
	if !s.mayNAT() && !s.existing() && s.anyShape(private) {
		found.Refuse(field.Invalid(s.Path.Child(name, "cloudNAT"), false, "nodes without a public IPv4 address would have no way out; remove it, or give them publicIP.ipv4"))
	}
	return found
}

func (s *site) prepareOptions() field.ErrorList {
	var errs field.ErrorList
	at, o := s.Path.Child(name), s.options
	switch {
	case o.Project == "":
		errs = append(errs, field.Required(at.Child("project"), "name the id of the project"))
	case !projectSyntax.MatchString(o.Project):
		errs = append(errs, field.Invalid(at.Child("project"), o.Project, "use the project's id, not its name or number: 6 to 30 lower-case letters, digits and inner dashes"))
	default:
		errs = append(errs, s.Immutable("gcp.project", o.Project)...)
	}
	if o.MTU < minMTU || o.MTU > maxMTU {
		errs = append(errs, field.Invalid(at.Child("mtu"), o.MTU, fmt.Sprintf("use %d to %d", minMTU, maxMTU)))
	}
	// Google changes a network's MTU only while no instance runs.
	if !s.existing() {
		errs = append(errs, s.Immutable("gcp.mtu", strconv.FormatInt(o.MTU, 10))...)
	}
	if s.region != "" {
		errs = append(errs, s.Immutable(regionKey, s.region)...)
	}
	return slices.Concat(errs,
		checkChoice(at.Child("networkTier"), o.NetworkTier, premium, standard),
		s.Immutable("gcp.networkTier", o.NetworkTier),
		s.Immutable("gcp.subnetwork", o.Subnetwork),
	)
}

func (s *site) prepareRange() field.ErrorList {
	if errs := s.cluster.AssignRange(s.Site, defaultBits); errs != nil {
		return errs
	}
	// The load balancer's address is kept free, so that one can be added at any time.
	s.NodeRange, s.Reserved = s.CIDR, []netip.Addr{s.balancerAddress()}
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
	if s.Spec.CredentialsRef != nil {
		errs = append(errs, field.Forbidden(s.Path.Child("credentialsRef"), "nothing at a gcp site reads it; remove it, and put the credentials in what providerConfigRef names"))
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

func (s *site) checkImages() field.ErrorList {
	var errs field.ErrorList
	for i, image := range s.Spec.Images {
		at := s.Path.Child("images").Index(i)
		if image.Selector != "" {
			errs = append(errs, field.Forbidden(at.Child("selector"), "Google Cloud has no image selectors; use family for the newest image, or id"))
		}
		if image.Name != "" {
			errs = append(errs, field.Forbidden(at.Child("name"), "on Google Cloud an image's name is its id; use id, or family"))
		}
		if image.Zone != "" {
			errs = append(errs, s.checkZone(at.Child("zone"), image.Zone)...)
		}
		switch {
		case s.validPath(imagePath, s.image(image)):
		case image.ID != "":
			errs = append(errs, field.Invalid(at.Child("id"), image.ID, "use the image's name, or projects/<project>/global/images/<name>"))
		case image.Family != "":
			errs = append(errs, field.Invalid(at.Child("family"), image.Family, "use the family's name, or projects/<project>/global/images/family/<name>"))
		}
	}
	return errs
}

// image is always a whole path: the provider would also look for a bare name among
// Google's public images.
func (s *site) image(image v1alpha1.Image) string {
	if image.ID != "" {
		return s.global("images", string(image.ID))
	}
	return s.global("images/family", image.Family)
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

// checkSources asks for the sources that other clouds do without on a private
// network: here the firewall filters that too.
func (s *site) checkSources() (found cluster.Findings) {
	if !s.Spec.Network.Reachable {
		return found
	}
	ask := func(block string, sources []netip.Prefix) {
		at := cluster.SpecPath(block, "allowedCIDRs")
		switch {
		case len(sources) == 0:
			found.Refuse(field.Required(at, "Google Cloud's firewall filters private traffic too; list the range that the management cluster's pods come from, here or in the Input's managementCIDRs"))
		case !slices.ContainsFunc(sources, mayBeInternal):
			found.Warn("%s has only public ranges, but steps dial the private addresses of site %s: add the range that they come from", at, s.Name)
		}
	}
	if s.HasControlPlanes() {
		ask("api", s.cluster.API.Sources)
	}
	if slices.ContainsFunc(s.Pools, func(p *cluster.Pool) bool { return p.ControlPlane || p.Shape.Delivery == v1alpha1.Push }) {
		ask("talos", s.cluster.TalosSources)
	}
	return found
}

// mayBeInternal reports whether a range has addresses of a kind that VPCs commonly use.
func mayBeInternal(p netip.Prefix) bool {
	return slices.ContainsFunc([]string{"10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "100.64.0.0/10", "240.0.0.0/4"},
		func(r string) bool { return netip.MustParsePrefix(r).Overlaps(p) })
}

func (s *site) checkRules() field.ErrorList {
	var errs field.ErrorList
	seen := map[string]bool{}
	for _, p := range s.Pools {
		for _, r := range s.plan.FirewallRules(p) {
			if len(r.CIDRs) <= maxRanges {
				continue
			}
			at := cluster.SpecPath("api", "allowedCIDRs")
			if r.Path != nil {
				at = r.Path.Child("cidrs")
			} else if r.Ports[0].From == cluster.TalosPort {
				at = cluster.SpecPath("talos", "allowedCIDRs")
			}
			if !seen[at.String()] {
				errs = append(errs, field.Invalid(at, len(r.CIDRs), fmt.Sprintf("a firewall rule on Google Cloud holds %d ranges; use fewer, wider ones", maxRanges)))
			}
			seen[at.String()] = true
		}
	}
	return errs
}

// maxLabel is not in the patterns, which would then take 10 ms to compile at every start.
const maxLabel = 63
