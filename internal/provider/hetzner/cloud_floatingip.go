package hetzner

import (
	"net/netip"
	"slices"

	"github.com/siderolabs/talos/pkg/machinery/config/config"
	"github.com/siderolabs/talos/pkg/machinery/config/types/network"
	"google.golang.org/protobuf/types/known/structpb"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/membership"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
)

// enforceSources keeps the load balancer private unless anyone may reach the API, because
// it has no firewall. A Floating IP then takes its place, and the servers' firewall filters that.
func (d *cloudDefaulter) enforceSources() field.ErrorList {
	c := d.cluster
	d.PrivateLoadBalancer = !c.API.LoadBalancer.Public || !cluster.IsAnywhere(c.API.Sources)
	specSetsPublic := c.Spec.API.LoadBalancer.Public != nil

	// An API that is set to be private, on a network that the management cluster reaches, needs no public address.
	staysPrivate := specSetsPublic && d.site.Reachable()
	lacksPublicAddress := d.PrivateLoadBalancer && !c.API.VIP.Public
	d.FloatingIP = lacksPublicAddress && !staysPrivate && c.ControlPlane().Shape.IPv4

	if d.PrivateLoadBalancer && specSetsPublic && c.API.LoadBalancer.Public {
		return field.ErrorList{field.Invalid(cluster.SpecPath("api", "loadBalancer", "public"), true,
			"a Hetzner load balancer has no firewall, so anyone could reach the Kubernetes API whatever api.allowedCIDRs says; remove this field to get a Floating IP instead, or allow both 0.0.0.0/0 and ::/0")}
	}
	return nil
}

func hasFloatingIP(c *cluster.Cluster) bool { return c.API.VIP.Public || c.API.FloatingIP }

func (s cloudSite) floatingAddress() netip.Addr {
	return provider.Address(provider.AtProvider(s.Observed[floatingResource]).Text("ipAddress"))
}

func (s cloudSite) publicVIP() netip.Addr { return orPlaceholder(s.floatingAddress(), "192.0.2.201") }

// floatingIP names no server if it is the VIP, which Talos assigns.
func (s cloudSite) floatingIP() []provider.Resource {
	if !hasFloatingIP(s.Cluster) {
		return nil
	}
	forProvider := fields{"name": s.name("api"), "type": "ipv4", "labels": s.labels(), "homeLocation": s.location(floatingResource, "homeLocation")}
	// It is created unassigned: a failed assignment would taint it.
	if s.Cluster.API.FloatingIP && wasCreated(s.Observed[floatingResource]) {
		if holder := s.floatingHolder(); holder != 0 {
			forProvider["serverId"] = holder
		}
	}
	ip := s.resource(floatingResource, v1alpha1.ComponentAPI, managed(s.Site, serverAPI, "FloatingIP", forProvider))
	ip.Ready, ip.Failover = ip.Ready && s.floatingAddress().IsValid(), true
	return []provider.Resource{ip}
}

// floatingHolder is the id of the server that is to have the Floating IP, or 0. It stays
// where it is unless another control plane is more likely to serve the API.
func (s cloudSite) floatingHolder() int64 {
	current := s.Observed[floatingResource].Int("spec", "forProvider", "serverId")
	holder, best := int64(0), 0
	for _, n := range s.Plan.ControlPlanes() {
		server := s.Observed[n.ServerResource()]
		id, known := parseID(n.ServerID)
		if !known || !n.Shape.IPv4 || n.ServerMissing() {
			continue
		}
		if rank := s.fitness(n, server); rank > best || (rank == best && id == current) {
			holder, best = id, rank
		}
	}
	return holder
}

// fitness ranks a control plane by how sure it is to serve the API, now and soon.
func (s cloudSite) fitness(n *membership.Node, server object.Value) int {
	doubts := []bool{
		isOff(server) || n.FailedCheck,
		!n.HasJoined(),
		n.Removal.Started || n.Unverified,
		n.IsToBeRemoved(),
		true,
	}
	return 1 + slices.Index(doubts, true)
}

// floatingLink lets every control plane answer for the Floating IP, whichever Hetzner
// routes it to. On the public link, the others would send their own packets from it.
func (s cloudSite) floatingLink() config.Document {
	lo := network.NewLinkConfigV1Alpha1("lo")
	lo.LinkAddresses = []network.AddressConfig{{AddressAddress: netip.PrefixFrom(s.publicVIP(), 32)}}
	return lo
}

// Detach implements provider.Detacher. Hetzner refuses to delete a Floating IP that is
// assigned, and Talos leaves it assigned when it gives the VIP up.
func (Cloud) Detach(mr object.Value) (object.Value, bool) {
	if mr.Text("apiVersion") != serverAPI || mr.Text("kind") != "FloatingIP" || !wasCreated(mr) {
		return mr, true
	}
	// The status may be older than Talos's last move until the provider has seen the change.
	seen := mr.Is(provider.ConditionSynced) && mr.Condition(provider.ConditionSynced).Int("observedGeneration") >= mr.Int("metadata", "generation")
	done := mr.Get("spec", "forProvider", "serverId").Exists() && seen && provider.AtProvider(mr).Int("serverId") == 0
	return mr.With(structpb.NewNumberValue(0), "spec", "forProvider", "serverId"), done
}
