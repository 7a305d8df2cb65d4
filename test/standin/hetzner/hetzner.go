// Package hetzner stands in for provider-hetzner and provider-http, and for the Cloud
// API behind them. Robot's webservice is test/fakerobot, called in process.
package hetzner

import (
	"fmt"
	"maps"
	"net/http"
	"net/netip"
	"slices"
	"strconv"
	"sync/atomic"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/functiontaloscluster/function-talos-cluster/test/fakerobot"
	"github.com/functiontaloscluster/function-talos-cluster/test/standin"
)

// What a new Cloud has already. The examples refer to all but the last three.
const (
	Token         = "EXAMPLEhcloudTOKEN0000000000000000000000000000000000000000000000"
	RobotUser     = "#ws+example"
	RobotPassword = "EXAMPLErobotPASSWORD"

	// The images have the label os=talos.
	ImageAMD64 = 312345678
	ImageARM64 = 312345679

	// ExistingNetwork has the range ExistingCIDR, and no subnet.
	ExistingNetwork = 4711
	ExistingCIDR    = "10.0.0.0/16"
	ExistingKey     = "admin"
)

const (
	httpGroup    = "http.m.crossplane.io"
	externalName = "crossplane.io/external-name"
)

// A Cloud is one Cloud project and one Robot account.
type Cloud struct {
	// Robot's clock gains a minute with each request of provider-http, as if that
	// were a poll. Set Robot.Now to let its rate limits bind.
	Robot *fakerobot.Robot

	// Now is the clock of provider-http's status.
	Now func() time.Time

	// Token is the one that the Cloud API accepts.
	Token string

	// ReadOnly makes it a token that can only read.
	ReadOnly bool

	// PageSize is the most items on one page of a list. It starts at 50.
	PageSize int

	// ServerLimit, if set, is how many servers the API lets the project have.
	ServerLimit int

	Rescue Rescue

	// PerProject is how many firewalls, and how many placement groups, there may be.
	// It starts at 50, which 500 servers in groups exceed.
	PerProject int

	// things are by external name, and ordered are the same by age.
	things  map[string]*thing
	ordered []*thing
	serial  int64

	// images are by age. imagesEver counts the deleted ones too.
	images     []*Image
	imagesEver int

	stock map[[2]string]Stock
	jobs  []*job

	// halfway counts, by kind, the creations that are yet to fail.
	halfway map[string]int

	diskLimit int

	dedicated []int64
	ownSwitch map[int64]bool
	apis      *http.ServeMux
	minutes   atomic.Int64
}

var _ standin.Cloud = (*Cloud)(nil)

// ExampleServers are the dedicated servers of the examples.
func ExampleServers() []fakerobot.Server {
	gateway := netip.MustParseAddr("198.51.100.65")
	return []fakerobot.Server{
		{Number: 1234567, IPv4: netip.MustParsePrefix("198.51.100.77/26"), Gateway: gateway, IPv6Net: netip.MustParsePrefix("2001:db8:10:20::/64")},
		{
			Number: 1234568, IPv4: netip.MustParsePrefix("198.51.100.78/26"), Gateway: gateway, IPv6Net: netip.MustParsePrefix("2001:db8:10:21::/64"),
			Disks: []fakerobot.Disk{{Name: "nvme0n1", Serial: "S64GNE0R123456", OldSystem: true}, {Name: "nvme1n1", Serial: "S64GNE0R654321"}},
		},
	}
}

// New has the ExampleServers without their disks, so it holds no file and no port. To
// run the install step, add them again as they are, and call Robot.Close at the end.
func New() *Cloud {
	c := &Cloud{
		Robot: fakerobot.New(RobotUser, RobotPassword), Token: Token, PerProject: 50, PageSize: 50, stock: map[[2]string]Stock{}, Now: time.Now,
		things: map[string]*thing{}, halfway: map[string]int{}, serial: 10_000_000, ownSwitch: map[int64]bool{}, apis: http.NewServeMux(),
	}
	c.Robot.Now = func() time.Time { return time.Now().Add(time.Duration(c.minutes.Load()) * time.Minute) }
	c.Serve("/", c.Robot)
	c.serveCloudAPI()
	for _, s := range ExampleServers() {
		s.Disks = nil
		c.AddServer(s)
	}
	c.addSystemImages()
	c.AddImage(Image{ID: ImageAMD64, Architecture: "x86", Labels: map[string]string{"os": "talos"}})
	c.AddImage(Image{ID: ImageARM64, Architecture: "arm", Labels: map[string]string{"os": "talos"}})
	c.AddNetwork(ExistingNetwork, netip.MustParsePrefix(ExistingCIDR))
	c.add(&thing{kind: kindSSHKey, id: 815, seeded: true, params: params{Name: ExistingKey}})
	return c
}

// Serve sends provider-http's requests for a path to another cloud's API, whatever
// their host: "/instance/" to the stand-in for Scaleway, say. Nothing is dialed.
func (c *Cloud) Serve(pattern string, api http.Handler) { c.apis.Handle(pattern, api) }

// AddServer adds a dedicated server to the Robot account, or replaces one.
func (c *Cloud) AddServer(s fakerobot.Server) {
	c.Robot.AddServer(s)
	if !slices.Contains(c.dedicated, s.Number) {
		c.dedicated = append(c.dedicated, s.Number)
	}
}

// AddVSwitch adds a vSwitch that is not the cluster's, and returns its id.
func (c *Cloud) AddVSwitch(name string, vlan int) int64 {
	id := c.Robot.AddVSwitch(name, vlan)
	c.ownSwitch[id] = true
	return id
}

// AddNetwork adds a network that is not the cluster's.
func (c *Cloud) AddNetwork(id int64, ipRange netip.Prefix) {
	c.add(&thing{kind: kindNetwork, id: id, seeded: true, params: params{Name: "existing-" + strconv.FormatInt(id, 10), IPRange: ipRange}})
}

// AddPrimaryIP adds an unassigned Primary IP, and returns its id.
func (c *Cloud) AddPrimaryIP(location string, addr netip.Addr) int64 {
	t := &thing{kind: kindPrimaryIP, id: c.newID(), seeded: true, params: params{Location: location}, ipv4: addr}
	if addr.Is6() {
		t.ipv4, t.ipv6 = netip.Addr{}, addr
	}
	c.add(t)
	return t.id
}

// Kinds implements standin.Cloud.
func (*Cloud) Kinds() []schema.GroupVersionKind {
	kinds := []schema.GroupVersionKind{
		{Group: httpGroup, Version: "v1alpha2", Kind: "Request"},
		{Group: httpGroup, Version: "v1alpha2", Kind: "DisposableRequest"},
	}
	all := behaviours()
	for _, kind := range slices.Sorted(maps.Keys(all)) {
		kinds = append(kinds, schema.GroupVersionKind{Group: all[kind].group + ".hetzner.m.crossplane.io", Version: "v1alpha1", Kind: kind})
	}
	return kinds
}

// Apply implements standin.Cloud.
func (c *Cloud) Apply(mr *unstructured.Unstructured, objects standin.Objects) (standin.Status, error) {
	if mr.GroupVersionKind().Group == httpGroup {
		return c.applyHTTP(mr, objects)
	}
	return c.applyTerraform(mr)
}

// Delete implements standin.Cloud.
func (c *Cloud) Delete(mr *unstructured.Unstructured, objects standin.Objects) error {
	if mr.GroupVersionKind().Group == httpGroup {
		return c.deleteHTTP(mr, objects)
	}
	if t := c.attachedVolume(mr); t != nil && mr.GetKind() == kindVolumeAttachment {
		t.holder = nil
	}
	if t := c.external(mr); t != nil {
		return c.deleteTerraform(t)
	}
	return nil
}

// Inventory implements standin.Cloud. It leaves out what the test added, and the
// firewalls of dedicated servers, which always exist.
func (c *Cloud) Inventory() []string {
	var names []string
	for _, t := range c.ordered {
		if !t.seeded {
			names = append(names, fmt.Sprintf("hcloud %s %s %s", t.kind, t.key, t.Name))
		}
	}
	for _, v := range c.Robot.VSwitches() {
		if !v.Cancelled && !c.ownSwitch[v.ID] {
			names = append(names, fmt.Sprintf("robot vSwitch %d %s", v.ID, v.Name))
		}
		for _, number := range v.Members {
			names = append(names, fmt.Sprintf("robot member %d of vSwitch %d", number, v.ID))
		}
	}
	slices.Sort(names)
	return names
}

// allows reports whether a managed resource's policies have an action.
func allows(mr *unstructured.Unstructured, action string) bool {
	policies, found, _ := unstructured.NestedStringSlice(mr.Object, "spec", "managementPolicies")
	return !found || slices.Contains(policies, "*") || slices.Contains(policies, action)
}
