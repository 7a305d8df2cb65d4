package machineconfig

import (
	"cmp"
	"encoding/json"
	"maps"
	"net/netip"
	"slices"
	"strings"

	coreconfig "github.com/siderolabs/talos/pkg/machinery/config"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/digest"
	"github.com/functiontaloscluster/function-talos-cluster/internal/membership"
	"github.com/functiontaloscluster/function-talos-cluster/internal/pki"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// A generator generates, patches and validates one config. It sees neither the model nor the plan,
// only the types in this file, and reuse.go hashes those whole. So to make a config depend on something
// new, add a field to one of them: an observed config is then no longer reused once that field changes.
type generator struct {
	Cluster *clusterInputs
	Node    nodeInputs

	peers *peers

	// readPeers is set once a rule has read peers. Only then is the config's digest to cover them.
	readPeers bool

	// poolPath is for refusals, which are never reused.
	poolPath *field.Path
}

// An onDemand is an input that is costly to make, and needed only if a config is not reused.
type onDemand[T any] struct {
	// Digest covers all that the value is made from, and is hashed in its place.
	Digest string

	get func() T `digest:"-"`
}

// clusterInputs are what all configs of a cluster are made from.
type clusterInputs struct {
	Name, ImageFactory          string
	Talos, Kubernetes, Contract cluster.Version
	Kubelet                     string

	ControlPlaneTrust, WorkerTrust onDemand[pki.Trust]
	DigestKey                      digest.Key

	// Issuer is empty unless the spec has it.
	Endpoint, Issuer string

	Hostname, InternalHostname string
	LoadBalancer, VIP          provider.Endpoint
	Hairpin                    bool
	OIDC                       *cluster.OIDC

	PodCIDRs, ServiceCIDRs []netip.Prefix
	DNSDomain, CNI         string
	UsesKubeSpan           bool

	// MTU is the smallest of any site.
	MTU int

	Sites []siteInputs

	// ControlPlaneRange is where the control planes get their private addresses.
	ControlPlaneRange netip.Prefix

	// Management is where the steps come from, if the Input says so.
	Management, TalosSources []netip.Prefix

	HasWorkerPools, HasWorkers bool

	// CloudController is the function's, and ExternalController the user's own.
	CloudController, ExternalController bool

	CiliumValues map[string]any

	// IsAdopted stays true for life, and OldNodes are set as long as the spec lists them.
	IsAdopted, IsAdopting bool
	OldNodes              oldNodes

	// ChartNames has the release name and the chart name of each enabled chart, and the name of each manifest, sorted.
	ChartNames []string

	// Lock gives spec.Request.Restriction. Its Digest is empty if the policy restricts no patch.
	Lock onDemand[func(path ...string) string]
}

type siteInputs struct {
	Name, Provider string
	CIDR           netip.Prefix
	Reserved       []netip.Addr

	// NodeRange is where its nodes get their private addresses.
	NodeRange netip.Prefix

	// JoinsParent means that its network is a part of another site's.
	Dedicated, JoinsParent, Reachable bool
}

// nodeInputs are what one config is made from, besides the clusterInputs.
type nodeInputs struct {
	ControlPlane, SharesConfig, Autoscaled bool

	// Name and Address are unset if the config is shared.
	Name    string
	Address netip.Addr

	Site                               siteInputs
	Pool, Zone, MachineType, Schematic string
	IPv6, HasKernelArgs                bool

	// Encrypted differs from PoolEncrypted for a node from before an edit of diskEncryption.
	Encrypted, PoolEncrypted bool

	Labels, ProviderLabels, Annotations map[string]string
	Taints                              []v1alpha1.Taint

	// Volumes are those that the node mounts, and PoolVolumes the names of those that its pool asks for.
	Volumes     []volumeInputs
	PoolVolumes []string

	// APIEndpoints are the addresses at which the node finds the Kubernetes API.
	APIEndpoints []netip.Addr

	Platform string
	Provider provider.Config

	Patches onDemand[[]patch]

	// ControlPlaneConfig is set for a worker, whose config must agree with it, if there is one.
	ControlPlaneConfig onDemand[coreconfig.Provider]

	// Warned are the warnings of earlier configs, which this one does not repeat.
	Warned []string
}

// peers are the private addresses of the cluster's nodes, which an ingress firewall must admit. They are
// apart from the clusterInputs, so that a new node does not outdate the configs that have no firewall.
type peers struct {
	ControlPlanes []netip.Addr
	BySite        map[string][]netip.Addr
}

// peerAddresses is the only way for a rule to read the peers.
func (g *generator) peerAddresses() *peers {
	g.readPeers = true
	return g.peers
}

func newClusterInputs(plan membership.Plan, api provider.API, mtu int, controlPlanes, workers pki.Trust, key digest.Key) *clusterInputs {
	c := plan.Cluster
	home := c.ControlPlane().Site
	in := &clusterInputs{
		Name: c.Name, ImageFactory: c.ImageFactory, Talos: c.Talos, Kubernetes: c.Kubernetes, Contract: c.Contract, Kubelet: plan.Record.Kubelet,
		ControlPlaneTrust: byFingerprint(controlPlanes), WorkerTrust: byFingerprint(workers), DigestKey: key,
		Hostname: c.API.Hostname, InternalHostname: c.API.InternalHostname, LoadBalancer: api.LoadBalancer, VIP: api.VIP, Hairpin: api.Hairpin, OIDC: c.OIDC,
		PodCIDRs: c.PodCIDRs, ServiceCIDRs: c.ServiceCIDRs, DNSDomain: c.DNSDomain, CNI: c.CNI, UsesKubeSpan: c.UsesKubeSpan(), MTU: mtu,
		ControlPlaneRange: cmp.Or(home.NodeRange, home.CIDR), Management: managementCIDRs(c), TalosSources: c.TalosSources,
		HasWorkerPools:  len(c.Pools) > 1,
		HasWorkers:      slices.ContainsFunc(c.Pools, func(p *cluster.Pool) bool { return !p.ControlPlane && p.Count > 0 }),
		CloudController: c.Spec.Addons.CloudController.Enabled, CiliumValues: ciliumValues(c), ChartNames: chartNames(c),
		ExternalController: c.Spec.Addons.CloudController.External, Endpoint: c.API.Endpoint(), Issuer: c.ServiceAccountIssuer,
		IsAdopted: c.Adoption != nil || plan.Record.Adoption.Adopted, IsAdopting: c.IsAdopting(), OldNodes: newOldNodes(c.Adoption),
	}
	for _, s := range c.Sites {
		in.Sites = append(in.Sites, newSiteInputs(s))
	}
	if restricted := c.Request.Restrictions(); len(restricted) > 0 {
		in.Lock.Digest, in.Lock.get = digestOf(restricted), func() func(...string) string { return c.Request.Restriction }
	}
	return in
}

// byFingerprint spares every call from hashing the bundle again.
func byFingerprint(t pki.Trust) onDemand[pki.Trust] {
	hashed := t
	hashed.Bundle = nil
	return onDemand[pki.Trust]{Digest: digestOf(hashed), get: func() pki.Trust { return t }}
}

func managementCIDRs(c *cluster.Cluster) []netip.Prefix {
	var out []netip.Prefix
	for _, text := range c.Request.Input.ManagementCIDRs {
		if cidr, err := netip.ParsePrefix(strings.TrimSpace(text)); err == nil {
			out = append(out, cidr)
		}
	}
	return out
}

func ciliumValues(c *cluster.Cluster) map[string]any {
	var values map[string]any
	if raw := c.Spec.Addons.CNI.Values; raw != nil {
		_ = json.Unmarshal(raw.Raw, &values) // the addon's own check refuses what is no object
	}
	return values
}

func chartNames(c *cluster.Cluster) []string {
	var names []string
	for _, chart := range c.Spec.Addons.Charts {
		if ptr.Deref(chart.Enabled, true) {
			names = append(names, chart.Name, chart.Chart)
		}
	}
	for _, m := range c.Spec.Addons.Manifests {
		if ptr.Deref(m.Enabled, true) {
			names = append(names, m.Name)
		}
	}
	slices.Sort(names)
	return names
}

func newSiteInputs(s *cluster.Site) siteInputs {
	in := siteInputs{
		Name: s.Name, Provider: s.Provider, CIDR: s.CIDR, Reserved: s.Reserved, NodeRange: cmp.Or(s.NodeRange, s.CIDR),
		Dedicated: s.Dedicated, JoinsParent: s.Parent != nil, Reachable: s.Reachable(),
	}
	if s.CloudAssignsAddresses {
		in.NodeRange = s.CIDR
	}
	return in
}

// newNodeInputs leaves it to the caller to add the provider's part, and what comes from other configs.
func newNodeInputs(plan membership.Plan, n *membership.Node, api provider.API, patches *Patches) nodeInputs {
	c, pool := plan.Cluster, n.Pool
	in := nodeInputs{
		ControlPlane: pool.ControlPlane, SharesConfig: n.SharesConfig(), Autoscaled: pool.Autoscaling != nil,
		Site: newSiteInputs(pool.Site), Pool: pool.Name, Zone: n.Shape.Zone, MachineType: n.Shape.MachineType, Schematic: pool.Schematic, IPv6: n.Shape.IPv6,
		HasKernelArgs: len(pool.Customization.KernelArgs) > 0, Encrypted: c.Encrypts(n.Shape), PoolEncrypted: c.Encrypts(pool.Shape),
		Labels: pool.Spec.NodeLabels, ProviderLabels: pool.ProviderLabels, Annotations: pool.Spec.NodeAnnotations, Taints: pool.Spec.Taints,
		APIEndpoints: apiEndpoints(plan, n, api), Patches: patches.of(n), PoolVolumes: pool.Shape.Volumes.Names(),
	}
	if incarnation := plan.Record.Incarnation; incarnation != "" && pool.Site.Dedicated {
		in.Annotations = map[string]string{}
		maps.Copy(in.Annotations, pool.Spec.NodeAnnotations)
		in.Annotations[task.AnnotationIncarnation] = incarnation
	}
	if !in.SharesConfig {
		in.Name, in.Address = n.Name, n.Address
	}
	return in
}

func apiEndpoints(plan membership.Plan, n *membership.Node, api provider.API) []netip.Addr {
	endpoint := cmp.Or(api.LoadBalancer.Private, api.VIP.Private)
	onSameNetwork := n.Pool.Site.Root() == plan.Cluster.ControlPlane().Site.Root()
	// Each control plane has such a load balancer's address as its own, so KubeSpan
	// too would take it to just one of them, even one that is down.
	shadowed := api.Hairpin && (n.Pool.ControlPlane || plan.Cluster.UsesKubeSpan())
	if endpoint.IsValid() && onSameNetwork && !shadowed {
		return []netip.Addr{endpoint}
	}
	var addrs []netip.Addr
	for _, peer := range plan.ControlPlanes() {
		// Not Removal.Started, which a blocked drain sets and clears again and again.
		stays := !peer.IsToBeRemoved() || peer.Name == n.Name
		if stays && peer.Address.IsValid() {
			addrs = append(addrs, peer.Address)
		}
	}
	return addrs
}

func newPeers(plan membership.Plan) *peers {
	p := &peers{ControlPlanes: plannedAddresses(plan.ControlPlanes()), BySite: map[string][]netip.Addr{}}
	for _, s := range plan.Cluster.Sites {
		p.BySite[s.Name] = plannedAddresses(plan.AtSite(s))
	}
	return p
}

// plannedAddresses leaves out those that the cloud assigns, which are known too late to refuse anything.
func plannedAddresses(nodes membership.Nodes) []netip.Addr {
	var addrs []netip.Addr
	for _, n := range nodes {
		if n.Address.IsValid() && !n.Pool.CloudAssignsAddresses() {
			addrs = append(addrs, n.Address)
		}
	}
	return addrs
}

func (c *clusterInputs) hasCloudController() bool { return c.CloudController || c.ExternalController }

// apiAddresses are those of the API's load balancer and VIP.
func (c *clusterInputs) apiAddresses() []netip.Addr {
	all := slices.Concat([]netip.Addr{c.LoadBalancer.Private}, c.LoadBalancer.Public, []netip.Addr{c.VIP.Private}, c.VIP.Public)
	return slices.DeleteFunc(all, func(a netip.Addr) bool { return !a.IsValid() })
}
