package importer

import (
	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
)

// The names of what the import adds to the spec.
const siteName, poolName = "main", "workers"

// orFillIn returns a flag's value, or else a placeholder.
func (c *converter) orFillIn(value, flag, what string) string {
	if value != "" {
		return value
	}
	return c.fillIn(flag, what)
}

func (c *converter) listOrFillIn(values []string, flag, what string) []string {
	if len(values) > 0 {
		return values
	}
	return []string{c.fillIn(flag, what)}
}

// controlPlaneCount is nil if it is not known.
func (c *converter) controlPlaneCount() *int64 {
	if c.options.ControlPlanes != nil || len(c.nodes) == 0 {
		return c.options.ControlPlanes
	}
	return new(min(int64(len(withRole(c.nodes, true)))|1, 9))
}

// workerCount is nil if it is not known.
func (c *converter) workerCount() *int64 {
	if c.options.Workers != nil || len(c.nodes) == 0 {
		return c.options.Workers
	}
	return new(int64(len(withRole(c.nodes, false))))
}

func (c *converter) hasWorkers() bool { return c.workerCount() == nil || *c.workerCount() > 0 }

// addInfrastructure fills in what no machine config tells, from the flags or with placeholders.
func (c *converter) addInfrastructure() {
	o, s := c.options, &c.spec
	s.Talos.Version = c.orFillIn(s.Talos.Version, "--talos-version", "the release that `talosctl version` shows for the nodes")
	s.Kubernetes.Version = c.orFillIn(s.Kubernetes.Version, "--kubernetes-version", "the release that `kubectl version` shows for the server")
	s.API.AllowedCIDRs = c.listOrFillIn(o.AllowedCIDRs, "--allowed-cidrs", "the ranges that may reach the Kubernetes and Talos APIs, one in each entry")
	s.Sites = []v1alpha1.Site{c.site()}
	zones := c.listOrFillIn(o.Zones, "--zones", "the zones or locations of new nodes, one in each entry; they must cover those that have volumes")
	s.ControlPlane.Count, s.ControlPlane.Zones = c.controlPlaneCount(), zones
	s.ControlPlane.MachineType = c.orFillIn(o.ControlPlaneType, "--control-plane-type", "the cloud's server type for new control planes")
	if c.hasWorkers() {
		s.Pools = []v1alpha1.Pool{{Name: poolName, Machines: v1alpha1.Machines{
			Count: c.workerCount(), Zones: zones, Schematic: c.workerSchematic,
			MachineType: c.orFillIn(o.WorkerType, "--worker-type", "the cloud's server type for new workers"),
		}}}
	} else if o.WorkerType != "" {
		c.note("There is no pool, so --worker-type is not used. List the old workers, or set --workers.")
	}
	s.Adopt = &v1alpha1.Adopt{Stage: v1alpha1.StageJoin, Nodes: c.oldNodes()}
}

func (c *converter) site() v1alpha1.Site {
	o := c.options
	site := v1alpha1.Site{Name: siteName, Provider: c.orFillIn(o.Provider, "--provider", "hcloud, gcp or scaleway")}
	site.Network = v1alpha1.Network{
		Existing:  v1alpha1.ID(c.orFillIn(o.Network, "--network", "the id of the private network that the cluster runs on")),
		CIDR:      c.orFillIn(o.CIDR, "--cidr", "a free range in that network for new nodes, such as 10.0.2.0/24; at Scaleway, the network's own range"),
		Reachable: o.Reachable,
	}
	if len(c.spec.Kubernetes.PodCIDRs) > 1 {
		site.Network.IPFamilies = []string{v1alpha1.IPv4, v1alpha1.IPv6}
	}
	for _, text := range o.Images {
		site.Images = append(site.Images, parseImage(text))
	}
	if o.Credentials != "" || len(o.Images) == 0 {
		site.CredentialsRef = &v1alpha1.SecretRef{Name: c.orFillIn(o.Credentials, "--credentials", "the name of the Secret with the cloud's credentials")}
	}
	// While the provider is open, each one's block is there, so that none is forgotten.
	elsewhere := func(block string) string {
		if o.Provider != "" {
			return ""
		}
		return "; at another cloud, remove the block " + block
	}
	if o.Provider == hcloud || (o.Provider == "" && o.Project == "") {
		site.Hcloud = &v1alpha1.HcloudSite{ExistingRange: c.orFillIn(o.NetworkRange, "--network-range", "the whole range of the network, such as 10.0.0.0/16"+elsewhere(hcloud))}
	}
	if o.Provider == gcp || (o.Provider == "" && o.NetworkRange == "") {
		site.GCP = &v1alpha1.GCPSite{Project: c.orFillIn(o.Project, "--project", "the id of the project"+elsewhere(gcp)), Subnetwork: o.Subnetwork}
	}
	return site
}

func (c *converter) oldNodes() []v1alpha1.OldNode {
	nodes, flag := c.nodes, "--control-plane-node or --worker-node"
	if len(nodes) == 0 {
		flag = "--nodes"
		nodes = []node{{OldNode: v1alpha1.OldNode{ControlPlane: true, Name: c.fillIn(flag, "the name of a control plane's Node; add an entry for every other node, workers too")}}}
	}
	var out []v1alpha1.OldNode
	for _, n := range nodes {
		n.Address = c.orFillIn(n.Address, flag, "the node's IPv4 address on the private network")
		if n.ControlPlane && !c.options.Reachable {
			n.Endpoint = c.orFillIn(n.Endpoint, flag, "the control plane's public IP address; or remove the field, and set the site's network.reachable")
		}
		out = append(out, n.OldNode)
	}
	return out
}
