// Package scaleway stands in for crossplane-provider-scaleway and the Scaleway API.
package scaleway

import (
	"fmt"
	"maps"
	"net/netip"
	"reflect"
	"slices"
	"strings"

	"github.com/crossplane/function-sdk-go/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/functiontaloscluster/function-talos-cluster/test/standin"
)

// What a new Cloud has already.
const (
	// ExampleImage is an amd64 image in fr-par-1.
	ExampleImage = "11111111-1111-1111-1111-111111111111"

	// ImageName names an image of each architecture in every zone.
	ImageName = "talos"

	// SecretKey is the one key that the image API accepts.
	SecretKey = "22222222-2222-2222-2222-222222222222"

	// ExistingNetwork is a private network in fr-par, with the range ExistingCIDR.
	ExistingNetwork = "44444444-4444-4444-4444-444444444444"
	ExistingCIDR    = "172.20.0.0/22"
)

const (
	groupSuffix  = ".scaleway.m.upbound.io"
	externalName = "crossplane.io/external-name"
)

var zones = []string{
	"fr-par-1", "fr-par-2", "fr-par-3", "nl-ams-1", "nl-ams-2", "nl-ams-3", "pl-waw-1", "pl-waw-2", "pl-waw-3",
}

func regionOf(zone string) string { return zone[:max(strings.LastIndexByte(zone, '-'), 0)] }

// A Cloud is one project. It is also an http.Handler, for the API that lists images.
type Cloud struct {
	// AfterRule, if set, is called between the API calls that change a frontend's rules.
	AfterRule func()

	// things are by id, without the zone or region.
	things map[string]*thing
	images []Image
	serial int

	// resolved keeps what references gave, as the provider does in the spec.
	resolved map[string]any

	// failing counts, by kind, the creations that are yet to fail half-way.
	failing map[string]int

	// orphans are the external names of backends that went with their load balancer.
	orphans map[string]bool

	diskLimit int

	lastIPv4 netip.Addr
}

var _ standin.Cloud = (*Cloud)(nil)

// A thing is an external resource.
type thing struct {
	kind, id string

	// locality is its zone or region.
	locality string

	// given is what was last applied, and params the same typed.
	given map[string]any
	params

	// seeded things are not the cluster's.
	seeded bool

	// addr is an IP's address, or the private one of a thing that is attached.
	addr netip.Addr

	// holder is what an IP is attached to, and network what a thing is.
	holder, network *thing

	// taken has a private network's addresses, with the booking or the leaseholder.
	taken map[netip.Addr]*thing

	// nic is a server's separate interface.
	nic *thing

	// firstUserData is what a server booted with.
	firstUserData string

	// stopped is set for a server that does not run.
	stopped bool

	// taint is the error with which its creation failed half-way.
	taint error

	// forgotten means that the provider has lost its Terraform state.
	forgotten bool
}

func (t *thing) externalName() string { return t.locality + "/" + t.id }

// A behaviour is what is particular to a kind.
type behaviour struct {
	regional bool

	// forceNew lists the fields that cannot change, besides the zone and region.
	forceNew []string

	// apply checks and carries out the parameters; was is nil on creation. On an
	// error it has changed nothing, unless a new thing is left tainted.
	apply func(c *Cloud, t *thing, was *params) error

	// status gives the fields of atProvider besides the parameters and the id.
	status func(c *Cloud, t *thing) map[string]any

	// remove lets go of what the thing holds, or refuses.
	remove func(c *Cloud, t *thing) error
}

// Kinds, as <group>/<kind>.
const (
	kindVPC            = "vpc/VPC"
	kindNetwork        = "vpc/PrivateNetwork"
	kindGatewayIP      = "vpc/PublicGatewayIP"
	kindGateway        = "vpc/PublicGateway"
	kindGatewayNetwork = "vpc/GatewayNetwork"
	kindBooking        = "ipam/IP"
	kindIP             = "instance/IP"
	kindSecurityGroup  = "instance/SecurityGroup"
	kindPlacementGroup = "instance/PlacementGroup"
	kindServer         = "instance/Server"
	kindNIC            = "instance/PrivateNIC"
	kindLBIP           = "lb/IP"
	kindLB             = "lb/LB"
	kindLBNetwork      = "lb/PrivateNetwork"
	kindBackend        = "lb/Backend"
	kindFrontend       = "lb/Frontend"
)

var behaviours = map[string]behaviour{
	kindVPC:            {regional: true, remove: (*Cloud).removeVPC},
	kindNetwork:        {regional: true, forceNew: []string{"vpcId", "ipv4Subnet"}, apply: (*Cloud).applyNetwork, remove: (*Cloud).removeNetwork},
	kindBooking:        {regional: true, forceNew: []string{"address", "isIpv6"}, apply: (*Cloud).applyBooking, remove: (*Cloud).removeBooking},
	kindGatewayIP:      {apply: (*Cloud).applyIP, status: addressAs("address"), remove: (*Cloud).removeUnattached},
	kindGateway:        {forceNew: []string{"ipId"}, apply: (*Cloud).applyGateway, remove: (*Cloud).removeGateway},
	kindGatewayNetwork: {forceNew: []string{"gatewayId", "privateNetworkId"}, apply: (*Cloud).applyGatewayNetwork, remove: (*Cloud).detach},
	kindIP:             {forceNew: []string{"type"}, apply: (*Cloud).applyIP, status: (*Cloud).ipStatus},
	kindSecurityGroup:  {apply: (*Cloud).applySecurityGroup, remove: (*Cloud).removeSecurityGroup},
	kindPlacementGroup: {apply: (*Cloud).applyPlacementGroup},
	kindServer:         {forceNew: []string{"image", "rootVolume"}, apply: (*Cloud).applyServer, status: (*Cloud).serverStatus, remove: (*Cloud).removeServer},
	kindNIC:            {forceNew: []string{"serverId", "privateNetworkId", "ipamIpIds"}, apply: (*Cloud).applyNIC, status: (*Cloud).nicStatus, remove: (*Cloud).removeNIC},
	kindVolume:         {apply: (*Cloud).applyVolume, remove: (*Cloud).removeVolume},
	kindLBIP:           {forceNew: []string{"isIpv6"}, apply: (*Cloud).applyIP, status: addressAs("ipAddress"), remove: (*Cloud).removeUnattached},
	kindLB:             {forceNew: []string{"assignFlexibleIp"}, apply: (*Cloud).applyLB, remove: (*Cloud).removeLB},
	kindLBNetwork:      {forceNew: []string{"lbId", "privateNetworkId", "ipamIpIds"}, apply: (*Cloud).applyLBNetwork, status: (*Cloud).lbNetworkStatus, remove: (*Cloud).detach},
	kindBackend:        {forceNew: []string{"lbId"}, apply: (*Cloud).applyBackend, remove: (*Cloud).removeBackend},
	kindFrontend:       {forceNew: []string{"lbId", "backendId"}, apply: (*Cloud).applyFrontend, status: (*Cloud).frontendStatus},
}

// New returns a project with what the examples refer to. Its public IPv4 addresses
// count up from 198.19.128.1, in a range that is set aside for tests.
func New() *Cloud {
	c := &Cloud{
		things: map[string]*thing{}, resolved: map[string]any{}, failing: map[string]int{}, orphans: map[string]bool{},
		lastIPv4: netip.MustParseAddr("198.19.128.0"),
	}
	c.seedImages()
	c.AddNetwork("fr-par", ExistingNetwork, netip.MustParsePrefix(ExistingCIDR))
	return c
}

// Kinds implements standin.Cloud.
func (c *Cloud) Kinds() []schema.GroupVersionKind {
	var out []schema.GroupVersionKind
	for _, name := range slices.Sorted(maps.Keys(behaviours)) {
		group, kind, _ := strings.Cut(name, "/")
		out = append(out, schema.GroupVersionKind{Group: group + groupSuffix, Version: "v1alpha1", Kind: kind})
	}
	return out
}

func kindOf(mr *unstructured.Unstructured) string {
	return strings.TrimSuffix(mr.GroupVersionKind().Group, groupSuffix) + "/" + mr.GetKind()
}

// Apply implements standin.Cloud.
func (c *Cloud) Apply(mr *unstructured.Unstructured, objects standin.Objects) (standin.Status, error) {
	kind := kindOf(mr)
	b, ok := behaviours[kind]
	if !ok {
		return standin.Status{}, errors.Errorf("cannot reconcile a %s", kind)
	}
	policies, _, _ := unstructured.NestedStringSlice(mr.Object, "spec", "managementPolicies")
	if len(policies) == 0 || slices.Contains(policies, "*") || slices.Contains(policies, "LateInitialize") {
		return standin.Status{}, errors.New("cannot settle with late initialisation, which puts the provider into a loop of updates")
	}
	if err := c.readOrphan(mr); err != nil {
		return standin.Status{}, err
	}
	t := c.external(mr)
	if !slices.Contains(policies, "Create") {
		if t == nil {
			return standin.Status{}, errors.New("cannot observe: external resource does not exist")
		}
		return c.status(t), nil
	}

	given, err := c.parameters(mr, t, objects)
	if err != nil {
		return standin.Status{}, err
	}
	switch {
	case t == nil:
		t, err = c.create(kind, b, given)
	case t.taint == nil:
		t.forgotten = false
		err = c.update(t, b, given, slices.Contains(policies, "Update"))
	}
	if err != nil {
		return standin.Status{Absent: t == nil}, errors.Wrapf(err, "cannot apply %s %s", kind, mr.GetName())
	}
	status := c.status(t)
	status.Tainted = t.taint != nil
	return status, t.taint
}

func (c *Cloud) external(mr *unstructured.Unstructured) *thing {
	name := mr.GetAnnotations()[externalName]
	if t := c.things[bare(name)]; t != nil && t.kind == kindOf(mr) && t.externalName() == name {
		return t
	}
	return nil
}

func (c *Cloud) create(kind string, b behaviour, given map[string]any) (*thing, error) {
	t := &thing{kind: kind, id: c.newID(), given: given}
	if err := decode(given, &t.params); err != nil {
		return nil, err
	}
	// The provider's defaults would hide a missing zone or region, so there are none here.
	var known bool
	switch {
	case b.regional:
		t.locality, known = t.Region, slices.Contains(zones, t.Region+"-1")
	case kind == kindBackend || kind == kindFrontend:
		t.locality, _, known = strings.Cut(t.LBID, "/")
	default:
		t.locality, known = t.Zone, slices.Contains(zones, t.Zone)
	}
	if !known {
		return nil, errors.Errorf("%q is no zone or region", t.locality)
	}
	if c.failing[kind] > 0 {
		t.taint = errors.New(InjectedFailure)
	}
	if b.apply != nil {
		if err := b.apply(c, t, nil); err != nil {
			return nil, err
		}
	}
	c.failing[kind] = max(c.failing[kind]-1, 0)
	c.things[t.id] = t
	return t, nil
}

func (c *Cloud) update(t *thing, b behaviour, given map[string]any, allowed bool) error {
	for _, field := range append([]string{"zone", "region"}, b.forceNew...) {
		if !reflect.DeepEqual(t.given[field], given[field]) {
			return errors.Errorf("a change of %s needs a replacement, and the resource has lifecycle.prevent_destroy set", field)
		}
	}
	if !allowed {
		return nil
	}
	var next params
	if err := decode(given, &next); err != nil {
		return err
	}
	was := t.params
	t.params = next
	if b.apply != nil {
		if err := b.apply(c, t, &was); err != nil {
			t.params = was
			return err
		}
	}
	t.given = given
	return nil
}

func (c *Cloud) status(t *thing) standin.Status {
	fields := copyFields(t.given)
	fields["id"] = t.externalName()
	if status := behaviours[t.kind].status; status != nil {
		maps.Copy(fields, status(c, t))
	}
	return standin.Status{ExternalName: t.externalName(), Fields: map[string]any{"atProvider": fields}}
}

// Delete implements standin.Cloud.
func (c *Cloud) Delete(mr *unstructured.Unstructured, _ standin.Objects) error {
	if err := c.readOrphan(mr); err != nil {
		return err
	}
	t := c.external(mr)
	if t == nil || t.forgotten {
		return nil
	}
	if remove := behaviours[t.kind].remove; remove != nil {
		if err := remove(c, t); err != nil {
			return errors.Wrapf(err, "cannot delete %s %s", t.kind, mr.GetName())
		}
	}
	delete(c.things, t.id)
	return nil
}

// Inventory implements standin.Cloud. It leaves out what was there from the start.
func (c *Cloud) Inventory() []string {
	var out []string
	for _, t := range c.things {
		if !t.seeded {
			out = append(out, strings.TrimSpace(fmt.Sprintf("scaleway %s %s %s", t.kind, t.externalName(), t.Name)))
		}
	}
	slices.Sort(out)
	return out
}

func (c *Cloud) newID() string {
	c.serial++
	return fmt.Sprintf("5ca1e000-0000-4000-8000-%012x", c.serial)
}

// bare strips the zone or region from an id.
func bare(id string) string { return id[strings.LastIndexByte(id, '/')+1:] }

// find returns a thing that is in a zone, or in that zone's region.
func (c *Cloud) find(kind, id, locality string) (*thing, error) {
	t := c.things[bare(id)]
	if t == nil || t.kind != kind || (t.locality != locality && t.locality != regionOf(locality)) || (id != t.id && id != t.externalName()) {
		return nil, errors.Errorf("%s %q is not found in %s", kind, id, locality)
	}
	return t, nil
}

// findExact is for the fields that are read back with their zone or region and
// cannot change, so that a bare id sticks.
func (c *Cloud) findExact(kind, id, locality string) (*thing, error) {
	if id == bare(id) {
		return nil, errors.Errorf("%s %q lacks its zone or region, which would force a replacement on every plan", kind, id)
	}
	return c.find(kind, id, locality)
}

// all lists the things of a kind that pass a test, oldest first.
func (c *Cloud) all(kind string, keep func(*thing) bool) []*thing {
	var out []*thing
	for _, t := range c.things {
		if t.kind == kind && keep(t) {
			out = append(out, t)
		}
	}
	slices.SortFunc(out, func(a, b *thing) int { return strings.Compare(a.id, b.id) })
	return out
}

func inUse(users []*thing) error {
	if len(users) > 0 {
		return errors.Errorf("precondition failed: %s %s still uses it", users[0].kind, users[0].id)
	}
	return nil
}
