package cluster

import (
	"cmp"
	"net/netip"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/naming"
)

// maxListed bounds the lists that are compared with each other.
const maxListed = 100

func (b *builder) sites() {
	c := b.cluster
	if len(c.Spec.Sites) == 0 {
		b.Refuse(field.Required(SpecPath("sites"), "list at least one site"))
	}
	if !b.atMost(SpecPath("sites"), len(c.Spec.Sites), v1alpha1.MaxSites, "sites") {
		c.Oversized = true
	}
	common := b.rules(SpecPath("firewallRules"), "cluster", c.Spec.FirewallRules)
	names := map[string]bool{}
	for i := range c.Spec.Sites[:min(len(c.Spec.Sites), v1alpha1.MaxSites)] {
		spec, path := &c.Spec.Sites[i], SpecPath("sites").Index(i)
		b.name(path.Child("name"), spec.Name, naming.MaxName, names)
		spec.Provider = b.required(path.Child("provider"), spec.Provider, b.cloudNames()...)
		s := &Site{Name: spec.Name, Provider: spec.Provider, Spec: spec, Path: path, Immutables: map[string]string{}, Recorded: b.previous.Sites[spec.Name].Immutables}
		if cloud := b.cloud(spec.Provider); cloud != nil {
			s.Dedicated, s.Disks = cloud.Dedicated, cloud.Disks
			b.siteImmutable(s, "provider", spec.Provider)
		}
		b.foreignBlocks(path, *spec, spec.Provider)
		b.siteNetwork(s)
		b.siteReferences(s)
		b.siteImages(s)
		b.cloudLabels(path, spec.CloudLabels)
		s.rules = slices.Concat(common, b.rules(path.Child("firewallRules"), "site", spec.FirewallRules))
		c.Sites = append(c.Sites, s)
	}
	slices.SortStableFunc(c.Sites, func(a, b *Site) int { return strings.Compare(a.Name, b.Name) })
}

func (b *builder) siteImmutable(s *Site, path, value string) {
	s.Immutables[path] = value
	b.Refuse(s.checkUnchanged(path, value)...)
}

func (b *builder) siteNetwork(s *Site) {
	spec, path := s.Spec.Network, s.Path.Child("network")
	kept := b.previous.Sites[s.Name].CIDR
	s.CIDR = kept
	if spec.CIDR != "" {
		s.CIDR = b.prefix(path.Child("cidr"), spec.CIDR)
	}
	if s.CIDR.IsValid() && (!isPrivateIPv4(s.CIDR) || s.CIDR.Bits() > 29) {
		b.Refuse(field.Invalid(path.Child("cidr"), spec.CIDR, "use a /29 or more of 10.0.0.0/8, 172.16.0.0/12 or 192.168.0.0/16"))
		s.CIDR = netip.Prefix{}
	}
	if kept.IsValid() && s.CIDR.IsValid() && s.CIDR != kept {
		b.Refuse(FixedAtCreation(path.Child("cidr"), spec.CIDR, kept.String(), "add another site"))
	}
	b.siteImmutable(s, "network.existing", string(spec.Existing))
	if spec.Existing != "" && spec.CIDR == "" {
		b.Refuse(field.Required(path.Child("cidr"), "an existing network cannot be looked up; name its range, or on Hetzner the part of it that the nodes may use"))
	}
	hasIPv4 := len(spec.IPFamilies) == 0
	for i, family := range spec.IPFamilies {
		if b.oneOf(path.Child("ipFamilies").Index(i), family, v1alpha1.IPv4, v1alpha1.IPv6) == v1alpha1.IPv6 {
			s.IPv6 = true
		} else {
			hasIPv4 = true
		}
	}
	if !hasIPv4 {
		b.Refuse(field.Invalid(path.Child("ipFamilies"), spec.IPFamilies, "private networks are IPv4; use [IPv4] or [IPv4, IPv6]"))
	}
	s.NATGateway = b.ipv4(path.Child("natGateway"), spec.NATGateway)
	if !b.atMost(path.Child("routes"), len(spec.Routes), maxListed, "routes") {
		return
	}
	for i, r := range spec.Routes {
		at := path.Child("routes").Index(i)
		route := Route{b.prefix(at.Child("destination"), r.Destination), b.ipv4(at.Child("gateway"), r.Gateway)}
		duplicate := route.Destination.IsValid() && slices.ContainsFunc(s.Routes, func(r Route) bool { return r.Destination == route.Destination })
		if route.Destination.Addr().Is6() || duplicate {
			b.Refuse(field.Invalid(at.Child("destination"), r.Destination, "use an IPv4 range that no other route has"))
		}
		s.Routes = append(s.Routes, route)
	}
}

func (b *builder) siteReferences(s *Site) {
	ref, path := ptr.Deref(s.Spec.ProviderConfigRef, v1alpha1.ProviderConfigRef{}), s.Path.Child("providerConfigRef")
	ref.Kind = b.oneOf(path.Child("kind"), ref.Kind, "ClusterProviderConfig", "ProviderConfig")
	ref.Name = cmp.Or(ref.Name, "default")
	b.objectName(path.Child("name"), ref.Name)
	s.Spec.ProviderConfigRef = &ref
	if s.Spec.CredentialsRef != nil {
		s.Spec.CredentialsRef.Name = b.objectName(s.Path.Child("credentialsRef", "name"), s.Spec.CredentialsRef.Name)
	}
}

// maxLabelBytes bounds what every server repeats.
const maxLabelBytes = 16 << 10

func (b *builder) cloudLabels(owner *field.Path, labels map[string]string) {
	size := 0
	for key, value := range labels {
		size += len(key) + len(value)
	}
	b.atMost(owner.Child("cloudLabels"), size, maxLabelBytes, "bytes")
}

func (b *builder) siteImages(s *Site) {
	if !b.atMost(s.Path.Child("images"), len(s.Spec.Images), maxListed, "images") {
		s.Spec.Images = s.Spec.Images[:maxListed]
	}
	for i, image := range s.Spec.Images {
		at := s.Path.Child("images").Index(i)
		image.Architecture = b.oneOf(at.Child("architecture"), image.Architecture, v1alpha1.AMD64, v1alpha1.ARM64)
		image.Schematic = b.schematic(at.Child("schematic"), image.Schematic)
		image.Zone = strings.ToLower(image.Zone)
		b.token(at.Child("zone"), image.Zone)
		if len(slices.DeleteFunc([]string{string(image.ID), image.Selector, image.Name, image.Family}, func(s string) bool { return s == "" })) != 1 {
			b.Refuse(field.Invalid(at, field.OmitValueType{}, "set exactly one of id, selector, name and family"))
		}
		if slices.ContainsFunc(s.Images, func(o v1alpha1.Image) bool {
			return o.Architecture == image.Architecture && o.Zone == image.Zone && o.Schematic == image.Schematic
		}) {
			b.Refuse(field.Invalid(at, field.OmitValueType{}, "an earlier image has the same architecture, zone and schematic; remove one"))
		}
		s.Images = append(s.Images, image)
	}
}
