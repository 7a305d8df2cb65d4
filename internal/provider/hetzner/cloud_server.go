package hetzner

import (
	"fmt"
	"maps"
	"slices"
	"strconv"

	xpv2 "github.com/crossplane/crossplane/apis/v2/core/v2"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/membership"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
)

// groupSize is how many servers a placement group holds.
const groupSize = 10

func isPlaced(shape record.Shape) bool { return shape.Options[optionPlacement] == "" }

// A poolComposer has what the servers of a pool share.
type poolComposer struct {
	cloudSite

	labels            map[string]string
	network, firewall int64
	networkNeeds      []string
	keepDisk          bool
	keys              source[[]string]
	images            map[[2]string]source[string]
	primaryIPs        []v1alpha1.HcloudPrimaryIP
}

// A source is a value, and the resources that it comes from.
type source[T any] struct {
	value T
	needs []string
}

func (s cloudSite) pool(p *cluster.Pool) []provider.Resource {
	c := &poolComposer{
		cloudSite: s, labels: s.poolLabels(p), keepDisk: poolOptions(p).KeepDisk,
		keys: s.sshKeys(), images: map[[2]string]source[string]{}, primaryIPs: s.freePrimaryIPs(p),
	}
	c.network, c.networkNeeds = networkID(s.Input, s.Site)
	c.firewall = observedID(s.Observed[firewallResource(p)])

	out := make([]provider.Resource, 0, len(s.Plan.InPool(p))+2)
	if hasFirewall(s.Plan, p) {
		out = append(out, s.firewall(p))
	}
	groups := map[int]bool{}
	for _, n := range s.Plan.InPool(p) {
		if isPlaced(n.Shape) {
			groups[n.Slot/groupSize] = true
		}
		out = append(append(out, c.server(n)), c.volumes(n)...)
	}
	for _, i := range slices.Sorted(maps.Keys(groups)) {
		group := s.resource(placementResource(p, i), v1alpha1.ComponentPlacement, managed(s.Site, serverAPI, "PlacementGroup",
			fields{"name": s.name(p.Name + "-" + strconv.Itoa(i+1)), "type": "spread", "labels": c.labels}))
		group.Pool = p
		out = append(out, group)
	}
	return out
}

func placementResource(p *cluster.Pool, group int) string {
	return "placement-" + p.Name + "-" + strconv.Itoa(group+1)
}

// server cannot be updated: Terraform would take the VIP's alias address away, and
// power the server off for a new type. Without Create, a deleted server would stay Ready.
func (c *poolComposer) server(n *membership.Node) provider.Resource {
	observed := c.Observed[n.ServerResource()]
	out := provider.Resource{Name: n.ServerResource(), Component: v1alpha1.ComponentServer, Node: n, Needs: append(make([]string, 0, 4), subnetResource(c.Site))}
	if isPublic(n.Shape) {
		out.Needs = append(out.Needs, firewallResource(n.Pool))
	}
	if isPlaced(n.Shape) {
		out.Needs = append(out.Needs, placementResource(n.Pool, n.Slot/groupSize))
	}
	var forProvider fields
	if observed.Exists() && !n.NotCreated() {
		forProvider = asCreated(observed)
		if !hasLabels(argument(observed, "labels"), c.labels) && !hasLabels(provider.AtProvider(observed).Get("labels"), c.labels) {
			out.Stale = []string{"cloudLabels"}
		}
	} else {
		// These needs end with the creation, so that a failed lookup or a changed
		// route never holds a running server.
		creation := c.creation(n)
		forProvider, out.Needs = creation.value, append(out.Needs, creation.needs...)
	}
	// The firewall is there from the first boot.
	if isPublic(n.Shape) {
		forProvider["firewallIds"] = []any{c.firewall}
	}
	out.Object = managed(c.Site, serverAPI, "Server", forProvider)
	provider.SetPolicies(out.Object, xpv2.ManagementActionCreate, xpv2.ManagementActionDelete)

	m := machine(observed)
	if provider.Available(observed) && m.ID != "" {
		out.Problem = serverProblem(observed, n, c.firewall)
		out.Ready = out.Problem == "" && m.HasPublicAddresses(n.Shape)
	}
	return out
}

// serverProblem says what a server lacks that the provider calls available.
func serverProblem(server object.Value, n *membership.Node, firewall int64) string {
	switch {
	case !privateAddress(server).IsValid():
		return fmt.Sprintf("it is not attached to the private network; attach it with the address %s, or list it in spec.rollout.retire with force", n.Address)
	case isOff(server):
		return "it is powered off; power it on, or list it in spec.rollout.retire with force"
	case isPublic(n.Shape) && !hasFirewallID(server, firewall):
		return "it lacks its firewall, which is applied again once every server of the pool exists"
	}
	return ""
}

func asCreated(server object.Value) fields {
	keys := append(server.Keys("spec", "forProvider"), server.Keys("spec", "initProvider")...)
	out := make(fields, len(keys))
	for _, key := range keys {
		out[key] = argument(server, key)
	}
	// Terraform plans to take away an alias address that the spec lacks. It may not, but with
	// the alias that Talos has put there, a change in a plan always means something.
	if link := privateLink(server); link.Exists() {
		network := fields{"networkId": link.Get("networkId"), "ip": argument(server, "network").First().Get("ip")}
		if link.First("aliasIps").Exists() {
			network["aliasIps"] = link.Get("aliasIps")
		}
		out["network"] = []fields{network}
	}
	return out
}

func hasLabels(labels object.Value, want map[string]string) bool {
	for key, value := range want {
		if got := labels.Get(key); !got.Exists() || got.Text() != value {
			return false
		}
	}
	return len(labels.Struct().GetFields()) == len(want)
}

func (c *poolComposer) creation(n *membership.Node) source[fields] {
	key := [2]string{n.Shape.Architecture, n.Shape.Zone}
	image, known := c.images[key]
	if !known {
		image = c.image(n)
		c.images[key] = image
	}
	public := c.publicNet(n)
	out := source[fields]{
		value: fields{
			"name": n.Name, "labels": c.labels,
			"serverType": n.Shape.MachineType, "location": n.Shape.Zone, "image": image.value, "sshKeys": c.keys.value,
			"publicNet": []fields{public.value},
			"network":   []fields{{"networkId": c.network, "ip": n.Address}},
		},
		needs: slices.Concat(c.networkNeeds, c.keys.needs, image.needs, public.needs, provider.DiskNeeds(n)),
	}
	if c.keepDisk {
		out.value["keepDisk"] = true
	}
	if isPlaced(n.Shape) {
		out.value["placementGroupId"] = observedID(c.Observed[placementResource(n.Pool, n.Slot/groupSize)])
	}
	if !n.Shape.IPv4 && !c.Observed[n.ServerResource()].Exists() {
		if routes := networkRoutes(c.Site); len(routes) > 0 && isDefault(routes[0]) {
			out.needs = append(out.needs, routeResource(c.Site, routes[0]))
		}
	}
	return out
}
