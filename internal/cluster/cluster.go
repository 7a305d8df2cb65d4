// Package cluster is the defaulted and validated model of a spec: its sites, pools, versions,
// ranges and firewall rules. It has no nodes, and never changes once it is built.
package cluster

import (
	"net/netip"
	"time"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/naming"
	"github.com/functiontaloscluster/function-talos-cluster/internal/spec"
)

// A Cluster is what should exist.
type Cluster struct {
	naming.Identity

	// Spec has the Input's defaults merged in.
	Spec *v1alpha1.Spec

	// Request has the Input, and knows which document each value of Spec came from.
	Request *spec.Request

	Talos, Kubernetes Version

	// Contract is the Talos minor version whose config layout is generated.
	Contract Version

	// PodCIDRs and ServiceCIDRs have the IPv4 range first.
	PodCIDRs, ServiceCIDRs []netip.Prefix
	DNSDomain              string
	DiskEncryption         bool

	// CNI is Flannel, Cilium or None. Pod traffic is always tunnelled, so no cloud
	// needs a route to a pod range.
	CNI string

	API API

	// ServiceAccountIssuer is empty unless the spec has it. See Issuer.
	ServiceAccountIssuer string

	// TalosSources may reach the Talos API. The management cluster is among them.
	TalosSources []netip.Prefix

	// OIDC is nil unless the spec has it. OIDCAdminGroups are sorted, and lack the prefix.
	OIDC            *OIDC
	OIDCAdminGroups []string

	// Sites are sorted by name.
	Sites []*Site

	// Pools are those of the spec: the control planes, then the workers by name.
	Pools []*Pool

	// ImageFactory and GatewayAPISource are base URLs.
	ImageFactory, GatewayAPISource string

	// CheckInterval is the time between two checks of a settled cluster.
	CheckInterval time.Duration

	// Backup and Restore are nil unless the spec has them.
	Backup  *Backup
	Restore *Restore

	// Adoption is nil unless the spec has adopt.
	Adoption *Adoption

	Windows Windows
	Reboots []Reboot

	// DeletionProtection refuses the cluster's deletion, and edits that destroy by leaving something out.
	DeletionProtection bool

	// Immutables are the values that are fixed at creation, by their path in the spec.
	Immutables map[string]string

	// MaxNodes is the Input's limit, or else that of every cluster.
	MaxNodes int

	// talosBound and kubernetesBound are nil unless the policy limits those versions.
	talosBound, kubernetesBound *versionBound

	// Oversized means that the spec is refused for its size, so that no node is worth planning.
	Oversized bool
}

// API says how the Kubernetes API is reached.
type API struct {
	Hostname, InternalHostname string
	LoadBalancer, VIP          Exposure

	// FloatingIP means that the function keeps a public address on a healthy control
	// plane, because the load balancer has none.
	FloatingIP bool

	// Sources may reach it. The management cluster is among them.
	Sources []netip.Prefix
}

// An Exposure that is Enabled has a private address, and if Public a public one too.
type Exposure struct{ Enabled, Public bool }

// ControlPlane returns the pool of the control planes.
func (c *Cluster) ControlPlane() *Pool { return c.Pools[0] }

// Site returns the site of a name, or nil.
func (c *Cluster) Site(name string) *Site {
	for _, s := range c.Sites {
		if s.Name == name {
			return s
		}
	}
	return nil
}

// KubeSpanOverhead is what WireGuard adds to a packet, over IPv6.
const KubeSpanOverhead = 80

// UsesKubeSpan reports whether there is more than one private network, which KubeSpan
// then joins. A provider cannot know that yet in Defaults.
func (c *Cluster) UsesKubeSpan() bool {
	for _, s := range c.Sites {
		if s.Root() != c.Sites[0].Root() {
			return true
		}
	}
	return false
}

// SpecPath is the path of a field of the spec.
func SpecPath(name string, more ...string) *field.Path {
	return field.NewPath("spec").Child(name, more...)
}

// ServerName is the name of a dedicated server's node.
func (c *Cluster) ServerName(p *Pool, s *v1alpha1.Server) string {
	if s.Name != "" {
		return s.Name
	}
	return c.NodeName(p.Name, s.Number)
}
