package provider

import (
	"net/netip"

	"github.com/siderolabs/talos/pkg/machinery/config/config"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/functiontaloscluster/function-talos-cluster/internal/membership"
)

// Facts are what the rest of the function must know about a site. A value that is
// not observed yet is a placeholder, and its source is in the Needs beside it.
type Facts struct {
	// MTU is that of the narrowest path that the site's nodes use.
	MTU int

	// Machines has each of the site's nodes, by name.
	Machines map[string]Machine

	// API is set at the control planes' site.
	API API

	// Config is called once for each distinct config. Cloud workers share theirs,
	// so for one of them it may read only the node's Pool and Shape.
	Config func(n *membership.Node) Config

	// Addons is called for the provider's first site, and covers all of its sites.
	// It may be nil.
	Addons func() Addons
}

// A Machine is a node as the cloud sees it. It has no placeholders: what is not
// observed is a zero value.
type Machine struct {
	// ID is as in Server. A dedicated server's is its number.
	ID string

	// ProviderID is the spec.providerID that a cloud controller gives its Node. The cloud's own and
	// Talos's agree on it. It is empty for a dedicated server.
	ProviderID string

	// PrivateIP is set where the cloud leases it.
	PrivateIP, PublicIPv4, PublicIPv6 netip.Addr

	// Needs must be ready before a step first touches the machine, besides the
	// resources whose Node it is.
	Needs []string
}

// API is where the Kubernetes API is served, besides the control planes themselves.
type API struct {
	LoadBalancer, VIP Endpoint

	// Unassigned means that the public address which the function moves leads to no control plane.
	Unassigned bool

	// Hairpin means that a control plane which dials the load balancer reaches only itself.
	Hairpin bool

	// Needs are ready once those addresses work. Every machine config waits for them, so
	// they must not wait for a config, nor stop being ready when a control plane dies.
	Needs []string
}

// An Endpoint has the addresses of a load balancer or a VIP, IPv4 first.
type Endpoint struct {
	Private netip.Addr
	Public  []netip.Addr
}

// Config is a provider's part of a machine config. The hostname, the host entry
// for the API, KubeSpan and the installer are not its concern.
type Config struct {
	// Documents set up links, DHCP that ignores hostnames, routes, VIPs, resolvers and time.
	Documents []config.Document

	// Boot is a partial config for the user data of a node whose config is pushed,
	// if it cannot be reached without one. It holds no secret.
	Boot []config.Document

	// Region, with the Shape's zone and machine type, becomes the topology labels.
	Region string

	// ControllerZoneDiffers means that a cloud controller has another name for the zone.
	ControllerZoneDiffers bool

	// Labels are further labels that a kubelet may set.
	Labels map[string]string

	// ProviderID is set where Talos's platform does not know it.
	ProviderID string

	// SecureBoot means that the node boots only what Talos's signed installer writes.
	SecureBoot bool

	// SystemReserved and KubeReserved are the kubelet's.
	SystemReserved, KubeReserved map[string]string

	// HideFromPods is the address of a metadata service that has a config with the join
	// tokens, which cannot be overwritten. It is the zero value otherwise.
	HideFromPods netip.Addr

	// Needs are the sources of observed values in it.
	Needs []string
}

// Addons are a cloud's own controller and volume driver, as far as the spec
// enables them.
//
// On one private network the cloud's controller initialises the nodes, unless
// TalosInitializesNodes is set. With KubeSpan the Talos cloud controller does, and the
// cloud's must neither initialise nor delete a Node. No controller sets up routes. A
// driver stays on its own cloud. Each tolerates the taints of the nodes that it needs.
type Addons struct {
	// CloudController and CSI are nil where the software has no chart. The spec's
	// version and values are merged over them.
	CloudController, CSI *Chart

	// TalosInitializesNodes means that the cloud's controller never initialises
	// Nodes, so that the Talos cloud controller does on one network too.
	TalosInitializesNodes bool

	// Objects are applied to the workload cluster by the sync step, in order. Only
	// they may hold credentials. Package workload builds them.
	Objects []runtime.Object

	// Needs are the sources of observed values in all of the above.
	Needs []string
}

// A Chart is a Helm release.
type Chart struct {
	Name, Repository, Chart, Version, Namespace string
	Values                                      map[string]any
}

// LabelProvider is on every Node, with the name of its site's provider.
const LabelProvider = "talos.fn.crossplane.io/provider"
