package cluster

import (
	"net/netip"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
)

// A Site is machines at one provider, on one private network.
type Site struct {
	Name, Provider string
	Spec           *v1alpha1.Site
	Path           *field.Path

	// Dedicated means that its pools list servers that exist already.
	Dedicated bool

	Disks Disks

	// CIDR comes from the spec or the record. Failing both, the provider assigns it.
	CIDR netip.Prefix

	IPv6       bool
	NATGateway netip.Addr
	Routes     []Route

	// Images are those of the spec, with their architecture and Talos version defaulted.
	Images []v1alpha1.Image

	// APIURL is the Input's base URL for the provider's API, without a final
	// slash. It is empty for the provider's default.
	APIURL string

	// ImageVersions is what the record keeps of those images, and of some that the spec has dropped.
	ImageVersions []record.Image

	// BuiltImages are for the pools whose architecture has none of Images.
	BuiltImages []*BuiltImage

	// Pools are those of the spec.
	Pools []*Pool

	// The rest comes from the provider's SiteDefaults.

	// Parent is the site whose network this one is a part of, if any.
	Parent *Site

	// NetworkRange is the whole private network, of which CIDR may be only a part. It is the zero
	// value where the network has no single range, as a VPC has not, and for a site with a Parent.
	NetworkRange netip.Prefix

	// NodeRange is where private addresses are allocated, upwards from its third
	// and short of its last two. Reserved addresses are never given to a node.
	NodeRange netip.Prefix
	Reserved  []netip.Addr

	// MaxServers is how many servers the site can hold at once, or 0 for no limit.
	MaxServers int

	// CloudAssignsAddresses means that the cloud picks the private addresses of workers.
	CloudAssignsAddresses bool

	// ImageBuilds is the zero value for dedicated servers.
	ImageBuilds ImageBuilds

	// VolumeZoneLabel is the node label in which the cloud's volume driver has the zone.
	VolumeZoneLabel string

	// CredentialKeys are read from the Secret that credentialsRef names.
	CredentialKeys []string

	// Immutables are the values that are fixed at creation, by their path within the site.
	// Recorded has those of the observed record, for a default that must be kept.
	Immutables, Recorded map[string]string

	rules []Rule

	// booted has what each of Images boots.
	booted []bootedTalos
}

// A Route sends a range over the private network. Gateway may be the zero value.
type Route struct {
	Destination netip.Prefix
	Gateway     netip.Addr
}

// Root returns the site that owns the private network.
func (s *Site) Root() *Site {
	if s.Parent != nil {
		return s.Parent
	}
	return s
}

// Reachable reports whether the management cluster can route to the private network.
func (s *Site) Reachable() bool { return s.Spec.Network.Reachable || s.Root().Spec.Network.Reachable }

// HasControlPlanes reports whether the control planes, and so the API's load
// balancer and VIP, are here.
func (s *Site) HasControlPlanes() bool { return len(s.Pools) > 0 && s.Pools[0].ControlPlane }

// SharesProviderConfig reports whether two sites name the same one.
func (s *Site) SharesProviderConfig(other *Site) bool {
	a, b := s.Spec.ProviderConfigRef, other.Spec.ProviderConfigRef
	return a.Kind == b.Kind && a.Name == b.Name
}

// checkUnchanged refuses a value that differs from the one recorded under its path within the site.
func (s *Site) checkUnchanged(path, value string) field.ErrorList {
	if was, ok := s.Recorded[path]; ok && was != value {
		return field.ErrorList{FixedAtCreation(s.Path.Child(path), value, was, "add another site")}
	}
	return nil
}
