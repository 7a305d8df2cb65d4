package gcp

import (
	"cmp"
	"maps"
	"net/netip"
	"path"
	"regexp"
	"slices"
	"strings"

	xpv2 "github.com/crossplane/crossplane/apis/v2/core/v2"
	"k8s.io/utils/ptr"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/membership"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
)

const (
	defaultMTU = 1460
	premium    = "PREMIUM"
	standard   = "STANDARD"

	// regionKey is where the cluster record keeps a site's region.
	regionKey = "gcp.region"

	labelCluster = "talos-cluster"
	labelSite    = "talos-site"
	labelPool    = "talos-pool"
)

var zoneSyntax = regexp.MustCompile(`^([a-z]+(?:-[a-z]+)+[0-9]+)-[a-z][a-z0-9]*$`)

// A site is a cluster.Site with what follows from its options.
type site struct {
	*cluster.Site
	cluster  *cluster.Cluster
	plan     membership.Plan
	observed map[string]object.Value
	options  v1alpha1.GCPSite
	region   string

	// vpc is the network's path, and host its project, which differs in a Shared VPC.
	vpc, host string
}

func newSite(in provider.Input) *site {
	s := &site{Site: in.Site, cluster: in.Cluster, plan: in.Plan, observed: in.Observed, region: region(in.Site)}
	s.options = ptr.Deref(s.Spec.GCP, v1alpha1.GCPSite{})
	s.options.MTU = cmp.Or(s.options.MTU, defaultMTU)
	s.options.NetworkTier = cmp.Or(strings.ToUpper(s.options.NetworkTier), premium)
	s.vpc = s.global("networks", cmp.Or(string(s.Spec.Network.Existing), s.cloudName(s.Name)))
	s.host = strings.Split(s.vpc, "/")[1]
	return s
}

func (s *site) nodes() membership.Nodes { return s.plan.AtSite(s.Site) }

// region is the recorded one, or else that of the first zone. It may be empty.
func region(s *cluster.Site) string {
	if recorded := s.Recorded[regionKey]; recorded != "" {
		return recorded
	}
	for _, p := range s.Pools {
		for _, zone := range p.Spec.Zones {
			if r := regionOf(zone); r != "" {
				return r
			}
		}
	}
	return ""
}

func regionOf(zone string) string {
	if m := zoneSyntax.FindStringSubmatch(zone); m != nil {
		return m[1]
	}
	return ""
}

// global returns the path of a global resource, given its name, path or URL.
func (s *site) global(collection, id string) string {
	if id = strings.TrimPrefix(strings.TrimSpace(id), selfLink); strings.HasPrefix(id, "projects/") {
		return id
	}
	return "projects/" + s.options.Project + "/global/" + collection + "/" + strings.TrimPrefix(id, "global/"+collection+"/")
}

func (s *site) regional(collection, name string) string {
	return path.Join("projects", s.options.Project, "regions", s.region, collection, name)
}

func (s *site) zonal(zone, collection, name string) string {
	return path.Join("projects", s.options.Project, "zones", zone, collection, name)
}

func (s *site) subnetworkName() string { return cmp.Or(s.options.Subnetwork, s.cloudName(s.Name)) }

func (s *site) subnetworkPath() string {
	return path.Join("projects", s.host, "regions", s.region, "subnetworks", s.subnetworkName())
}

func (s *site) existing() bool { return s.Spec.Network.Existing != "" }

// resource is the composition name of the site's one resource of a kind.
func (s *site) resource(kind string) string { return kind + "-" + s.Name }

func (s *site) cloudName(suffix string) string { return s.cluster.CloudName(suffix, maxName) }

// tag is the network tag of all of the site's nodes.
func (s *site) tag() string { return s.cloudName("site-" + s.Name) }

func (s *site) poolTag(p *cluster.Pool) string { return s.cloudName("pool-" + p.Name) }

// ownTags are those that the function puts on a pool's instances.
func (s *site) ownTags(p *cluster.Pool) []string {
	tags := []string{s.tag(), s.poolTag(p)}
	// Unless it is configured with node-tags, Google's controller opens a Service's ports for the tag
	// that each instance's name starts with. If one instance has none, it fails for all of them.
	if s.cluster.Spec.Addons.CloudController.External {
		tags = append(tags, s.cluster.ID)
	}
	return tags
}

// balancerOffset is that of the last address that a subnetwork gives out.
const balancerOffset = -3

func (s *site) balancerAddress() netip.Addr { return cluster.Host(s.CIDR, balancerOffset) }

// labels are those of a pool's resources, or with nil of the site's own.
func (s *site) labels(p *cluster.Pool) map[string]string {
	labels := map[string]string{}
	if p != nil {
		labels = p.CloudLabels()
		labels[labelPool] = p.Name
	} else {
		maps.Copy(labels, s.Spec.CloudLabels)
	}
	labels[labelCluster], labels[labelSite] = s.cluster.ID, s.Name
	return labels
}

// anyShape reports whether a node has such a shape, or a new one would.
func (s *site) anyShape(is func(*cluster.Pool, record.Shape) bool) bool {
	return slices.ContainsFunc(s.Pools, func(p *cluster.Pool) bool { return p.Count > 0 && is(p, p.Shape) }) ||
		s.nodes().Any(func(n *membership.Node) bool { return is(n.Pool, n.Shape) })
}

// at is what the provider reports of a resource.
func (s *site) at(resource string) object.Value { return provider.AtProvider(s.observed[resource]) }

// A managed describes a managed resource.
type managed struct {
	// apiVersion defaults to compute, and project to the site's.
	apiVersion, project string

	kind, name, component string

	// cloudName is empty where the provider assigns it.
	cloudName string

	forProvider, initProvider map[string]any
	needs                     []string

	// observeOnly means that it is someone else's, and only observed.
	observeOnly bool
}

func (s *site) compose(m managed) provider.Resource {
	m.forProvider["project"] = cmp.Or(m.project, s.options.Project)
	obj := provider.Managed(s.Site, provider.Kind{APIVersion: cmp.Or(m.apiVersion, compute), Kind: m.kind}, m.forProvider, m.initProvider)
	if m.cloudName != "" {
		obj["metadata"] = provider.ExternalName(m.cloudName)
	} else {
		// The provider stores a name that it assigns only as a late initialisation. Without
		// the name it loses the resource at its next restart.
		provider.SetPolicies(obj, xpv2.ManagementActionCreate, xpv2.ManagementActionUpdate, xpv2.ManagementActionDelete, xpv2.ManagementActionLateInitialize)
	}
	if m.observeOnly {
		provider.ObserveOnly(obj)
	}
	return provider.Resource{Name: m.name, Component: m.component, Object: obj, Needs: m.needs, Ready: provider.Available(s.observed[m.name])}
}
