package cluster

import (
	"cmp"
	"maps"
	"net/netip"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
)

// SiteDefaults are what a provider decides for one of its sites. Build copies them into the model.
type SiteDefaults struct {
	// These become the Site's fields of the same names.
	Parent                *Site
	CIDR, NodeRange       netip.Prefix
	NetworkRange          netip.Prefix
	Reserved              []netip.Addr
	MaxServers            int
	CloudAssignsAddresses bool
	ImageBuilds           ImageBuilds
	VolumeZoneLabel       string

	// SizeOf is given the machine type of a completed shape. It may be nil.
	SizeOf func(machineType string) MachineSize

	// Images replace the site's, in the same order. Nil keeps them.
	Images []v1alpha1.Image

	// Shapes has the completed shape of each of the site's pools. A pool without one keeps its own.
	Shapes map[*Pool]record.Shape

	// OtherSitesNodeLabels go on the nodes of every other site.
	OtherSitesNodeLabels map[string]string

	// PrivateLoadBalancer takes the public address from the API's load balancer, and
	// FloatingIP is as in API. Both are for the site of the control planes.
	PrivateLoadBalancer, FloatingIP bool

	immutables     map[string]string
	credentialKeys []string
}

// Immutable records a value under its path within the site, such as gcp.project, and
// refuses one that differs from the record. A path that a call does not record is
// forgotten, so record an empty value where absence matters.
func (d *SiteDefaults) Immutable(s *Site, path, value string) field.ErrorList {
	if d.immutables == nil {
		d.immutables = map[string]string{}
	}
	d.immutables[path] = value
	return s.checkUnchanged(path, value)
}

// NeedCredentials asks for keys of the site's Secret, for a purpose such as
// "looking an image up".
func (d *SiteDefaults) NeedCredentials(s *Site, purpose string, keys ...string) field.ErrorList {
	if s.Spec.CredentialsRef == nil {
		return field.ErrorList{field.Required(s.Path.Child("credentialsRef"), purpose+" needs credentials: name a Secret with "+strings.Join(keys, ", "))}
	}
	d.credentialKeys = withKeys(d.credentialKeys, keys)
	return nil
}

func withKeys(keys, more []string) []string {
	for _, key := range more {
		if !slices.Contains(keys, key) {
			keys = append(keys, key)
		}
	}
	return keys
}

// providerDefaults goes site by site, so that a provider sees the ranges that earlier sites have taken.
func (b *builder) providerDefaults() {
	for _, cloud := range b.clouds {
		for _, s := range b.cluster.Sites {
			if s.Provider != cloud.Name {
				continue
			}
			defaults, errs := cloud.Defaults(b.cluster, s)
			b.Refuse(errs...)
			b.applyDefaults(s, defaults)
			s.ImageVersions = b.imageVersions(s)
		}
	}
}

func (b *builder) applyDefaults(s *Site, d SiteDefaults) {
	s.Parent, s.CIDR, s.NodeRange, s.Reserved = d.Parent, cmp.Or(d.CIDR, s.CIDR), d.NodeRange, d.Reserved
	s.MaxServers, s.CloudAssignsAddresses, s.CredentialKeys = d.MaxServers, d.CloudAssignsAddresses, d.credentialKeys
	s.ImageBuilds, s.VolumeZoneLabel, s.NetworkRange = d.ImageBuilds, d.VolumeZoneLabel, d.NetworkRange
	maps.Copy(s.Immutables, d.immutables)
	if d.Images != nil {
		s.Images = d.Images
	}
	for _, p := range b.cluster.Pools {
		if shape, ok := d.Shapes[p]; ok {
			p.Shape = shape
		}
		if p.Site == s {
			b.capacity(p, d.SizeOf)
		}
		if p.Site != s && d.OtherSitesNodeLabels != nil {
			p.ProviderLabels = d.OtherSitesNodeLabels
		}
	}
	if api := &b.cluster.API; s.HasControlPlanes() {
		api.LoadBalancer.Public = api.LoadBalancer.Public && !d.PrivateLoadBalancer
		api.FloatingIP = d.FloatingIP
	}
}

// lowerCaseProviderBlocks does for the zones and types in the providers' blocks what
// machines does for a pool's zones. The spec is hashed, so its spelling is settled in one place.
func (b *builder) lowerCaseProviderBlocks() {
	lower := func(names ...*string) {
		for _, name := range names {
			*name = strings.ToLower(*name)
		}
	}
	for _, s := range b.cluster.Sites {
		if block := s.Spec.Hcloud; block != nil {
			lower(&block.NetworkZone, &block.LoadBalancer.Type, &block.LoadBalancer.Location)
		}
		if block := s.Spec.Scaleway; block != nil {
			lower(&block.Zone)
		}
	}
	for _, p := range b.cluster.Pools {
		if block := p.Spec.Hcloud; block != nil {
			for i := range block.PrimaryIPs {
				lower(&block.PrimaryIPs[i].Zone)
			}
		}
	}
}
