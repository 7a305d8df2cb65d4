package hetzner

import (
	"cmp"
	"maps"
	"slices"
	"strconv"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
)

// groupSize is how many servers a placement group holds.
const groupSize = 10

func isPlaced(shape cluster.Shape) bool { return shape.Options[optionPlacement] == "" }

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
		cloudSite: s, labels: s.poolLabels(p), keepDisk: valueOf(p.Spec.Hcloud).KeepDisk,
		keys: s.sshKeys(), images: map[[2]string]source[string]{}, primaryIPs: s.freePrimaryIPs(p),
	}
	c.network, c.networkNeeds = networkID(s.Input, s.Site)
	c.firewall = observedID(s.Observed[firewallResource(p)])

	out := make([]provider.Resource, 0, len(p.Nodes)+2)
	if hasFirewall(p) {
		out = append(out, s.firewall(p))
	}
	groups := map[int]bool{}
	for _, n := range p.Nodes {
		if isPlaced(n.Shape) {
			groups[n.Slot/groupSize] = true
		}
		out = append(out, c.server(n))
	}
	for _, i := range slices.Sorted(maps.Keys(groups)) {
		group := s.resource(placementResource(p, i), v1alpha1.ComponentPlacement, managed(s.Site, serverAPI, "PlacementGroup",
			fields{"name": s.name(p.Name + "-" + strconv.Itoa(i+1)), "type": "spread", "labels": c.labels}, nil))
		group.Pool = p
		out = append(out, group)
	}
	return out
}

func placementResource(p *cluster.Pool, group int) string {
	return "placement-" + p.Name + "-" + strconv.Itoa(group+1)
}

// server puts in initProvider whatever Terraform would power the server off for, or
// could never settle: the type, the public addresses and the network, where Talos
// adds the VIP. The firewall is there from the first boot.
func (c *poolComposer) server(n *cluster.Node) provider.Resource {
	observed := c.Observed[n.ServerResource()]
	needs := append(make([]string, 0, 4), subnetResource(c.Site))
	forProvider := fields{"name": n.Name, "labels": c.labels}
	if c.keepDisk {
		forProvider["keepDisk"] = true
	}
	if isPublic(n.Shape) {
		forProvider["firewallIds"] = []any{c.firewall}
		needs = append(needs, firewallResource(n.Pool))
	}
	if isPlaced(n.Shape) {
		needs = append(needs, placementResource(n.Pool, n.Slot/groupSize))
	}
	var initProvider fields
	if observed.Exists() && !n.Fresh {
		initProvider = asCreated(observed.Get("spec", "initProvider"))
	} else {
		// These needs end with the creation, so that a failed lookup or a changed
		// route never holds a running server.
		creation := c.creation(n)
		initProvider, needs = creation.value, append(needs, creation.needs...)
	}
	m := machine(observed)
	return provider.Resource{
		Name: n.ServerResource(), Component: v1alpha1.ComponentServer, Node: n, Needs: needs,
		Object: managed(c.Site, serverAPI, "Server", forProvider, initProvider),
		Ready:  provider.Available(observed) && m.ID != "" && (!n.Shape.IPv4 || m.PublicIPv4.IsValid()) && (!n.Shape.IPv6 || m.PublicIPv6.IsValid()),
	}
}

func asCreated(initProvider object.Value) fields {
	keys := initProvider.Keys()
	out := make(fields, len(keys))
	for _, key := range keys {
		out[key] = initProvider.Get(key)
	}
	return out
}

func (c *poolComposer) creation(n *cluster.Node) source[fields] {
	key := [2]string{n.Shape.Architecture, n.Shape.Zone}
	image, known := c.images[key]
	if !known {
		image = c.image(n)
		c.images[key] = image
	}
	public := c.publicNet(n)
	out := source[fields]{
		value: fields{
			"serverType": n.Shape.MachineType, "location": n.Shape.Zone, "image": image.value, "sshKeys": c.keys.value,
			"publicNet": []fields{public.value},
			"network":   []fields{{"networkId": c.network, "ip": n.Address}},
		},
		needs: slices.Concat(c.networkNeeds, c.keys.needs, image.needs, public.needs),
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

func machine(server object.Value) provider.Machine {
	at := provider.AtProvider(server)
	return provider.Machine{ID: at.Text("id"), PublicIPv4: provider.Address(at.Text("ipv4Address")), PublicIPv6: provider.Address(at.Text("ipv6Address"))}
}

// Inspect implements provider.Provider.
func (Cloud) Inspect(server object.Value) provider.Server {
	at, spec := provider.AtProvider(server), server.Get("spec", "initProvider")
	out := provider.Server{ID: at.Text("id"), Address: provider.Address(cmp.Or(at.First("network").Text("ip"), spec.First("network").Text("ip")))}
	if machineType, public := spec.Text("serverType"), spec.First("publicNet"); machineType != "" {
		out.Shape = cluster.Shape{
			Zone: spec.Text("location"), MachineType: machineType, Architecture: cmp.Or(architectureOf(machineType), v1alpha1.AMD64),
			IPv4: public.Bool("ipv4Enabled"), IPv6: public.Bool("ipv6Enabled"),
			Options: shapeOptions(spec.Get("placementGroupId").Exists(), public.Get("ipv4").Exists() || public.Get("ipv6").Exists()),
		}
	}
	return out
}
