// Package cluster is the defaulted and validated model of a cluster: its sites,
// pools and nodes, their names and addresses, and the records that keep them.
package cluster

import (
	"fmt"
	"net/netip"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/digest"
	"github.com/functiontaloscluster/function-talos-cluster/internal/naming"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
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

	// TalosSources may reach the Talos API. The management cluster is among them.
	TalosSources []netip.Prefix

	// Sites are sorted by name.
	Sites []*Site

	// Pools are those of the spec: the control planes, then the workers by name.
	Pools []*Pool

	// Nodes are sorted as Pools are, and then by number. Those of a pool that has
	// left the spec are among them.
	Nodes []*Node

	// ImageFactory is a base URL.
	ImageFactory string

	// CheckInterval is the time between two checks of a settled cluster.
	CheckInterval time.Duration

	// DeletionProtection refuses the cluster's deletion, and edits that destroy by leaving something out.
	DeletionProtection bool

	// Record is what the PKI Secret will say.
	Record record.Cluster

	// DigestKey is set once the keys are loaded, before anything is composed. A preview has none.
	DigestKey digest.Key

	// Warnings go to the status.
	Warnings []string

	// Departed are removed nodes whose servers may still hold their addresses.
	Departed []*Node

	// maxNodes is the Input's limit, or else MaxNodes.
	maxNodes int

	// oversized means that a limit is passed, so that no node is worth planning.
	oversized bool
}

// API says how the Kubernetes API is reached.
type API struct {
	Hostname, InternalHostname string
	LoadBalancer, VIP          Exposure

	// FloatingIP means that the function keeps a public address on a healthy control
	// plane, because the load balancer has none. The provider sets it, in Prepare.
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
// then joins. It is known once every site is prepared.
func (c *Cluster) UsesKubeSpan() bool {
	for _, s := range c.Sites {
		if s.Root() != c.Sites[0].Root() {
			return true
		}
	}
	return false
}

// FailedCheck reports whether the last check of a node found it unhealthy.
func (c *Cluster) FailedCheck(n *Node) bool {
	return slices.Contains(c.Record.Progress.Health.Unhealthy, n.Name)
}

// Warn notes something that stops nothing.
func (c *Cluster) Warn(format string, args ...any) {
	c.Warnings = append(c.Warnings, c.Request.AttributeText(fmt.Sprintf(format, args...)))
}

// SpecPath is the path of a field of the spec.
func SpecPath(name string, more ...string) *field.Path {
	return field.NewPath("spec").Child(name, more...)
}
