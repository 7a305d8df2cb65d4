package provider

import (
	"cmp"
	"net/netip"

	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/membership"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
	"github.com/functiontaloscluster/function-talos-cluster/internal/state"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// Infrastructure is what the providers make of all of a cluster's sites.
type Infrastructure struct {
	Facts     map[*cluster.Site]Facts
	Resources map[*cluster.Site][]Resource

	// API is that of the control planes' site, and MTU the smallest of any site.
	API API
	MTU int

	// Addons are by provider name.
	Addons map[string]Addons

	providers Set
	input     Input
}

// Compose asks each site's provider for its facts and resources. The input has no Site. The plan
// that is returned also has the private addresses that a cloud has assigned.
func (set Set) Compose(in Input) (Infrastructure, membership.Plan) {
	c := in.Cluster
	infra := Infrastructure{Facts: map[*cluster.Site]Facts{}, Resources: map[*cluster.Site][]Resource{}, Addons: map[string]Addons{}, providers: set}
	for _, site := range c.Sites {
		in.Site = site
		facts := set.Named(site.Provider).Facts(in)
		infra.Facts[site] = facts
		if infra.MTU == 0 || facts.MTU < infra.MTU {
			infra.MTU = facts.MTU
		}
		if _, done := infra.Addons[site.Provider]; !done && facts.Addons != nil {
			infra.Addons[site.Provider] = facts.Addons()
		}
		in.Plan = in.Plan.Apply(assignedAddresses(in.Plan.AtSite(site), facts)...)
	}
	for _, site := range c.Sites {
		in.Site = site
		infra.Resources[site] = set.Named(site.Provider).Compose(in)
	}
	infra.API, infra.input = infra.Facts[c.ControlPlane().Site].API, in
	return infra, in.Plan
}

func assignedAddresses(nodes membership.Nodes, facts Facts) []state.Event {
	var events []state.Event
	for _, n := range nodes {
		if !n.Pool.CloudAssignsAddresses() || n.ServerMissing() {
			continue
		}
		// Until a node has a config its server may be created anew, and the cloud may give the old address to another.
		if addr := facts.Machines[n.Name].PrivateIP; (addr.IsValid() || !n.MayHaveConfig()) && addr != n.Address {
			events = append(events, state.AddressAssigned{Node: n.Name, Address: addr})
		}
	}
	return events
}

// Provider returns that of a site.
func (infra Infrastructure) Provider(s *cluster.Site) Provider {
	return infra.providers.Named(s.Provider)
}

// Machine returns a node as its cloud sees it.
func (infra Infrastructure) Machine(n *membership.Node) Machine {
	return infra.Facts[n.Pool.Site].Machines[n.Name]
}

// Endpoint is the address at which the management cluster reaches a node, if known.
func (infra Infrastructure) Endpoint(n *membership.Node) netip.Addr {
	// A dedicated server has no private address until it has its config, unless it boots with one.
	startsPublic := n.Presence == state.Preexisting && n.Shape.IPv4
	if n.Pool.Site.Reachable() && !startsPublic {
		return n.Address
	}
	return infra.Machine(n).PublicIP()
}

// Installation is for the install step of a node. It is the zero value for a cloud server.
func (infra Infrastructure) Installation(n *membership.Node) task.Installation {
	installer, ok := infra.Provider(n.Pool.Site).(Installer)
	if !ok {
		return task.Installation{}
	}
	in := infra.input
	in.Site = n.Pool.Site
	return installer.Installation(in, n)
}

// PublicIP is the IPv4 address, or else the IPv6 one.
func (m Machine) PublicIP() netip.Addr { return cmp.Or(m.PublicIPv4, m.PublicIPv6) }

// HasPublicAddresses reports whether each public address that a shape asks for is observed.
func (m Machine) HasPublicAddresses(shape record.Shape) bool {
	return (!shape.IPv4 || m.PublicIPv4.IsValid()) && (!shape.IPv6 || m.PublicIPv6.IsValid())
}
