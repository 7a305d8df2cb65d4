package scaleway

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/membership"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
)

const placementGroupSize = 20

// States of a server.
const (
	started = "started"
	stopped = "stopped"
)

var ipKind = kind("instance", "IP")

// A pool has what the resources of its nodes share.
type pool struct {
	*site

	images     *images
	serverTags []string
	leased     []map[string]any

	// joins is what a server waits for before it joins the network.
	joins []string
}

func (s *site) appendPool(out []provider.Resource, p *cluster.Pool, images *images) []provider.Resource {
	network := networkName(s.Site)
	shared := pool{
		site:       s,
		images:     images,
		serverTags: tags(s.Cluster, p.CloudLabels()),
		leased:     []map[string]any{{"pnId": s.id(network)}},
		joins:      []string{network},
	}
	if booking := s.leaseResource(); booking != network {
		shared.joins = append(shared.joins, booking)
	}

	out = append(out, s.securityGroups(p)...)
	groups := map[string]bool{}
	for _, n := range s.Plan.InPool(p) {
		group := placementGroupName(n)
		if group != "" && !groups[group] {
			groups[group] = true
			out = append(out, s.placementGroup(group, n))
		}
		ips := s.publicIPs(n)
		out = append(append(out, ips...), shared.server(n, ips, group))
		out = append(out, shared.volumes(n)...)
		if p.ControlPlane {
			out = append(out, s.nic(n))
		}
	}
	return out
}

// placementGroupName is empty for a server that is in no group.
func placementGroupName(n *membership.Node) string {
	if n.Shape.Options[optionPlacement] == v1alpha1.ScalewayPlacementNone {
		return ""
	}
	return "placementgroup-" + n.Pool.Name + "-" + n.Shape.Zone + "-" + strconv.Itoa(n.Slot/placementGroupSize)
}

func (s *site) placementGroup(resource string, n *membership.Node) provider.Resource {
	mode := "optional"
	if placement(n.Pool) == v1alpha1.ScalewayPlacementEnforced {
		mode = "enforced"
	}
	r := s.managed(resource, v1alpha1.ComponentPlacement, kind("instance", "PlacementGroup"), map[string]any{
		"name":       s.cloudName(n.Pool.Name + "-" + strconv.Itoa(n.Slot/placementGroupSize)),
		"zone":       n.Shape.Zone,
		"tags":       s.tags,
		"policyType": "max_availability",
		"policyMode": mode,
	})
	r.Pool = n.Pool
	return r
}

func (s *site) publicIPs(n *membership.Node) []provider.Resource {
	var out []provider.Resource
	add := func(prefix, ipType string) {
		r := s.managed(prefix+n.Key(), v1alpha1.ComponentAddress, ipKind, map[string]any{"zone": n.Shape.Zone, "tags": s.tags, "type": ipType}, networkName(s.Site))
		r.Node = n
		out = append(out, r)
	}
	if n.Shape.IPv4 {
		add("ipv4-", "routed_ipv4")
	}
	if n.Shape.IPv6 {
		add("ipv6-", "routed_ipv6")
	}
	return out
}

func (p pool) server(n *membership.Node, ips []provider.Resource, placementGroup string) provider.Resource {
	resource, securityGroup := n.ServerResource(), securityGroupName(n.Pool, n.Shape.Zone)
	observed := p.Observed[resource]
	needs := append(append(make([]string, 0, 8), p.joins...), securityGroup)

	server := map[string]any{"name": n.Name, "zone": n.Shape.Zone, "tags": p.serverTags, "securityGroupId": p.id(securityGroup)}
	if !n.Pool.ControlPlane {
		server["privateNetwork"] = p.leased
	}
	ids := make([]string, len(ips))
	for i, ip := range ips {
		ids[i], needs = p.id(ip.Name), append(needs, ip.Name)
	}
	server["ipIds"] = ids

	// A server that exists keeps its image, and does not wait for a later one.
	image := observed.Text("spec", "initProvider", "image")
	if n.NotCreated() || image == "" {
		var lookup string
		if image, lookup = p.images.find(n); lookup != "" {
			needs = append(needs, lookup)
		}
	}

	// The provider would stop a server to change its type or its group.
	creation := map[string]any{"type": n.Shape.MachineType, "image": image, "rootVolume": rootVolume(n.Shape)}
	if placementGroup != "" {
		creation["placementGroupId"], needs = p.id(placementGroup), append(needs, placementGroup)
	}
	volumes := volumeIDs(n)
	if len(volumes) > 0 {
		creation["additionalVolumeIds"], needs = volumes, append(needs, provider.DiskNeeds(n)...)
	}

	r := provider.Resource{
		Name:      resource,
		Component: v1alpha1.ComponentServer,
		Node:      n,
		Object:    provider.Managed(p.Site, serverKind, server, creation),
		Needs:     needs,
	}
	r.KeepAttachments(observed, "additionalVolumeIds", placeholderID, volumes)
	if p.exists(resource) {
		r.Problem = serverProblem(n, p.machine(n, observed), p.status(resource).Text("state"))
		r.Ready = r.Problem == ""
	}
	return r
}

func serverProblem(n *membership.Node, m provider.Machine, state string) string {
	switch {
	// A node's removal shuts it down.
	case state != started && !n.Removal.Started:
		return fmt.Sprintf("the server's state is %q; start it, or retire the node with force", state)
	case !m.HasPublicAddresses(n.Shape):
		return "a public address is not attached yet"
	case !n.Pool.ControlPlane && !m.PrivateIP.IsValid():
		return "it shows no private address yet; if that lasts, see that the provider's API key may read IPAM"
	}
	return ""
}

func rootVolume(shape record.Shape) []map[string]any {
	volume := map[string]any{"volumeType": shape.DiskType}
	if shape.DiskGB > 0 {
		volume["sizeInGb"] = shape.DiskGB
	}
	if shape.Options[optionIOPS] != "" {
		volume["sbsIops"] = fastIOPS
	}
	return []map[string]any{volume}
}

// nic is a resource of its own, because one within a server cannot name its address.
func (s *site) nic(n *membership.Node) provider.Resource {
	server, network, reservation := n.ServerResource(), networkName(s.Site), reservationName(s.Site, n.Address)
	r := s.managed("nic-"+n.Key(), v1alpha1.ComponentNetwork, kind("instance", "PrivateNIC"), map[string]any{
		"zone":             n.Shape.Zone,
		"serverId":         s.id(server),
		"privateNetworkId": s.id(network),
		"ipamIpIds":        []string{s.id(reservation)},
	}, server, network, reservation)
	r.Node = n
	if r.Ready && !slices.ContainsFunc(s.status(r.Name).List("privateIps"), func(ip object.Value) bool { return address(ip) == n.Address }) {
		r.Ready, r.Problem = false, fmt.Sprintf("it does not show the booked address %s yet", n.Address)
	}
	return r
}
