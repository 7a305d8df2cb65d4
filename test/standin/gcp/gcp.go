// Package gcp stands in for provider-upjet-gcp and for Google Cloud. It refuses any
// field that it does not model, references included, and so accepts nothing unchecked.
package gcp

import (
	"cmp"
	"fmt"
	"maps"
	"net/netip"
	"path"
	"reflect"
	"slices"
	"strings"

	"github.com/crossplane/function-sdk-go/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/functiontaloscluster/function-talos-cluster/test/standin"
)

// What New puts there. The images are talos-v1-13-9 of the family talos, and
// talos-v1-13-9-arm64 of the family talos-arm64.
const (
	Project = "example-project"

	// ExistingNetwork admits all of 10.0.0.0/8 at the lowest priority, much as a
	// project's default network does.
	ExistingNetwork = "projects/example-project/global/networks/shared"

	// ExistingSubnetwork is in ExistingNetwork, and dual stack.
	ExistingSubnetwork = "nodes"
	ExistingRegion     = "europe-west1"
	ExistingCIDR       = "10.64.0.0/20"

	ExistingAccount = "own-nodes@example-project.iam.gserviceaccount.com"
)

const selfLink = "https://www.googleapis.com/compute/v1/"

// A Cloud is any number of projects.
type Cloud struct {
	// things are by path.
	things map[string]*thing

	// images has the architecture of each image and family, by path.
	images map[string]string

	// deletedRoles have ids that cannot be used again.
	deletedRoles map[string]bool

	// holders has the instance or forwarding rule at each address, by addressKey.
	holders map[string]*thing

	// SoldOut is a machine type of which no instance can be created.
	SoldOut string

	// failedStarts counts the instances that are yet to be created without starting.
	failedStarts int

	diskLimit int

	serial   int
	lastIPv4 netip.Addr
}

var _ standin.Cloud = (*Cloud)(nil)

// A thing is an external resource.
type thing struct {
	kind, path string
	params

	// fields are params as they were given, and computed what Google added.
	fields, computed map[string]any

	// uses are the paths of what cannot be deleted before it.
	uses []string

	seeded bool

	// tracked means that the provider has its state in memory.
	tracked bool

	// These are set where they apply. vpc is the path of a network.
	vpc                 string
	cidrIPv6            netip.Prefix
	address, ipv4, ipv6 netip.Addr
	id                  string
	stopped             bool

	// firstUserData is what an instance booted with.
	firstUserData string
}

func (t *thing) name() string { return path.Base(t.path) }

// A behaviour is what is particular to a kind.
type behaviour struct {
	group string

	// location is the path between the project and the name.
	location string

	// mutable lists the fields that an update can change. A change to any other fails for good.
	mutable []string

	// apply checks a thing and completes it. was is nil for a new one.
	apply func(c *Cloud, t, was *thing) error

	// removed cleans up after it.
	removed func(c *Cloud, t *thing)
}

var behaviours = map[string]behaviour{
	"Network":    {location: "global/networks", apply: (*Cloud).applyNetwork},
	"Subnetwork": {location: "regions/*/subnetworks", mutable: []string{"privateIpGoogleAccess", "stackType", "ipv6AccessType"}, apply: (*Cloud).applySubnetwork},
	"Router":     {location: "regions/*/routers", apply: (*Cloud).applyRouter, removed: (*Cloud).routerRemoved},
	"RouterNAT":  {location: "regions/*/nats", mutable: []string{"subnetwork", "enableDynamicPortAllocation", "enableEndpointIndependentMapping"}, apply: (*Cloud).applyNAT},
	"Address":    {location: "regions/*/addresses", mutable: []string{"labels"}, apply: (*Cloud).applyAddress},
	"Firewall":   {location: "global/firewalls", mutable: []string{"allow", "deny", "priority", "sourceRanges", "destinationRanges", "sourceTags", "targetTags"}, apply: (*Cloud).applyFirewall},

	"Instance":      {location: "zones/*/instances", mutable: []string{"labels", "tags", "metadata", "desiredStatus", "attachedDisk"}, apply: (*Cloud).applyInstance, removed: (*Cloud).instanceRemoved},
	"Disk":          {location: "zones/*/disks", mutable: []string{"labels", "size"}, apply: (*Cloud).applyDisk, removed: (*Cloud).diskRemoved},
	"InstanceGroup": {location: "zones/*/instanceGroups", mutable: []string{"instances"}, apply: (*Cloud).applyGroup},

	"RegionHealthCheck":    {location: "regions/*/healthChecks", mutable: []string{"tcpHealthCheck", "checkIntervalSec", "timeoutSec", "healthyThreshold", "unhealthyThreshold"}, apply: (*Cloud).applyHealthCheck},
	"RegionBackendService": {location: "regions/*/backendServices", mutable: []string{"backend", "healthChecks"}, apply: (*Cloud).applyBackend},
	"ForwardingRule":       {location: "regions/*/forwardingRules", mutable: []string{"labels", "allowGlobalAccess"}, apply: (*Cloud).applyRule, removed: (*Cloud).release},

	"ServiceAccount":       {group: "cloudplatform", location: "serviceAccounts", mutable: []string{"displayName"}, apply: (*Cloud).applyAccount, removed: (*Cloud).accountRemoved},
	"ProjectIAMCustomRole": {group: "cloudplatform", location: "roles", mutable: []string{"title", "permissions"}, apply: (*Cloud).applyRole, removed: (*Cloud).roleRemoved},
	"ProjectIAMMember":     {group: "cloudplatform", apply: (*Cloud).applyGrant},
}

// New returns a cloud with what the examples refer to. Its public IPv4 addresses
// count up from 198.19.0.1, in a range that is set aside for tests.
func New() *Cloud {
	c := &Cloud{
		things: map[string]*thing{}, images: map[string]string{}, deletedRoles: map[string]bool{}, holders: map[string]*thing{},
		lastIPv4: netip.MustParseAddr("198.19.0.0"),
	}
	c.AddImage(Project, "talos-v1-13-9", "talos", "amd64")
	c.AddImage(Project, "talos-v1-13-9-arm64", "talos-arm64", "arm64")
	c.Seed("Network", path.Base(ExistingNetwork), map[string]any{"project": Project, "autoCreateSubnetworks": false})
	c.Seed("Subnetwork", ExistingSubnetwork, map[string]any{
		"project": Project, "region": ExistingRegion, "network": ExistingNetwork, "ipCidrRange": ExistingCIDR, "stackType": dualStack, "ipv6AccessType": external,
	})
	c.Seed("Firewall", "allow-internal", map[string]any{
		"project": Project, "network": ExistingNetwork, "priority": int64(65534), "sourceRanges": []any{"10.0.0.0/8"}, "allow": []any{map[string]any{"protocol": "all"}},
	})
	c.Seed("ServiceAccount", "own-nodes", map[string]any{"project": Project})
	return c
}

// RemoveImage deletes one that is in no family.
func (c *Cloud) RemoveImage(project, name string) {
	delete(c.images, "projects/"+project+"/global/images/"+name)
}

// AddImage makes an image, as the newest of its family.
func (c *Cloud) AddImage(project, name, family, architecture string) {
	c.images["projects/"+project+"/global/images/"+name] = architecture
	c.images["projects/"+project+"/global/images/family/"+family] = architecture
}

// Seed creates what a user made beforehand, from the fields of a forProvider. It
// panics if the cloud refuses.
func (c *Cloud) Seed(kind, name string, fields map[string]any) {
	t, err := newThing(kind, name, fields)
	if err == nil {
		t.seeded = true
		err = c.store(t, nil)
	}
	if err != nil {
		panic(err)
	}
}

// Kinds implements standin.Cloud.
func (c *Cloud) Kinds() []schema.GroupVersionKind {
	var out []schema.GroupVersionKind
	for _, kind := range slices.Sorted(maps.Keys(behaviours)) {
		out = append(out, schema.GroupVersionKind{Group: cmp.Or(behaviours[kind].group, "compute") + ".gcp.m.upbound.io", Version: "v1beta1", Kind: kind})
	}
	return out
}

// Apply implements standin.Cloud.
func (c *Cloud) Apply(mr *unstructured.Unstructured, _ standin.Objects) (standin.Status, error) {
	spec, err := readSpec(mr)
	if err != nil {
		return standin.Status{}, err
	}
	t, err := newThing(mr.GetKind(), spec.name, spec.creation())
	if err != nil {
		return standin.Status{}, err
	}
	switch was := c.things[t.path]; {
	case was == nil && !spec.may("Create"):
		err = errors.Errorf("cannot observe %s: external resource does not exist", t.path)
	case was == nil:
		if err := c.store(t, nil); err != nil {
			return standin.Status{Absent: true}, err
		}
	case spec.may("Update"):
		err = c.update(was, spec)
	}
	if err != nil {
		return standin.Status{}, err
	}
	t = c.things[t.path]
	t.tracked = true
	status := t.status()
	// Creation runs on a copy of the resource, so a name that the provider assigns is
	// saved only as a late initialisation (upjet 4f6e6e1, pkg/controller,
	// external_async_tfpluginsdk.go, Create, and external_tfpluginsdk.go, Observe).
	if t.kind == "ProjectIAMMember" && !spec.may("LateInitialize") {
		status.ExternalName = ""
	}
	return status, nil
}

func (c *Cloud) update(was *thing, spec spec) error {
	fields := spec.update(was.fields)
	if reflect.DeepEqual(fields, was.fields) && (!was.stopped || was.DesiredStatus != running) {
		return nil
	}
	for _, key := range slices.Concat(slices.Sorted(maps.Keys(fields)), slices.Sorted(maps.Keys(was.fields))) {
		if !slices.Contains(behaviours[was.kind].mutable, key) && !reflect.DeepEqual(fields[key], was.fields[key]) {
			return errors.Errorf("cannot change %s of %s: it requires replacing the external resource", key, was.path)
		}
	}
	t := *was
	t.fields, t.params, t.uses, t.computed = fields, params{}, nil, maps.Clone(was.computed)
	if err := t.decode(); err != nil {
		return err
	}
	return c.store(&t, was)
}

func (c *Cloud) store(t, was *thing) error {
	err := checkLabels(t.Labels)
	if err == nil {
		err = behaviours[t.kind].apply(c, t, was)
	}
	switch {
	case err != nil:
		return errors.Wrapf(err, "cannot apply %s", t.path)
	case was != nil:
		*was = *t
	default:
		c.things[t.path] = t
	}
	return nil
}

func (t *thing) status() standin.Status {
	at := maps.Clone(t.fields)
	at["id"] = t.path
	if behaviours[t.kind].group == "" && t.kind != "RouterNAT" {
		at["selfLink"] = selfLink + t.path
	}
	maps.Copy(at, t.computed)
	s := standin.Status{ExternalName: t.name(), Fields: map[string]any{"atProvider": runtime.DeepCopyJSON(at)}}
	if t.kind == "ProjectIAMMember" {
		s.ExternalName = t.path
	}
	return s
}

// Delete implements standin.Cloud.
func (c *Cloud) Delete(mr *unstructured.Unstructured, _ standin.Objects) error {
	spec, err := readSpec(mr)
	if err != nil {
		return err
	}
	// What could not be read was never created.
	named, _ := newThing(mr.GetKind(), spec.name, spec.creation())
	t := c.things[named.path]
	if t == nil {
		return nil
	}
	// With neither a state nor an external name there is no id to look up, and the
	// provider takes the resource for gone.
	if !t.tracked && mr.GetAnnotations()[externalName] == "" {
		return nil
	}
	for _, user := range c.all("") {
		if slices.Contains(user.uses, t.path) {
			return errors.Errorf("cannot delete %s: it is already being used by %s", t.path, user.path)
		}
	}
	c.remove(t)
	return nil
}

// Restart makes the provider forget what it holds in memory.
func (c *Cloud) Restart() {
	for _, t := range c.things {
		t.tracked = false
	}
}

func (c *Cloud) remove(t *thing) {
	delete(c.things, t.path)
	if removed := behaviours[t.kind].removed; removed != nil {
		removed(c, t)
	}
}

// Inventory implements standin.Cloud. It leaves out what was seeded.
func (c *Cloud) Inventory() []string {
	var out []string
	for _, t := range c.all("") {
		if !t.seeded {
			out = append(out, "gcp "+t.path)
		}
	}
	return out
}

// all lists the things of a kind, or of every kind, by path.
func (c *Cloud) all(kind string) []*thing {
	var out []*thing
	for _, t := range c.things {
		if kind == "" || t.kind == kind {
			out = append(out, t)
		}
	}
	slices.SortFunc(out, func(a, b *thing) int { return strings.Compare(a.path, b.path) })
	return out
}

// find takes a path or a URL.
func (c *Cloud) find(kind, link string) (*thing, error) {
	if t := c.things[strings.TrimPrefix(link, selfLink)]; t != nil && t.kind == kind {
		return t, nil
	}
	return nil, errors.Errorf("the %s %q was not found", kind, link)
}

// use finds what t depends on, which must be in t's region if it has one.
func (c *Cloud) use(t *thing, kind, link string) (*thing, error) {
	used, err := c.find(kind, link)
	if err != nil {
		return nil, err
	}
	if r := used.region(); r != "" && r != t.region() {
		return nil, errors.Errorf("%s is in another region", used.path)
	}
	t.uses = append(t.uses, used.path)
	return used, nil
}

func (c *Cloud) newID() string {
	c.serial++
	return fmt.Sprintf("7%018d", c.serial)
}

func (c *Cloud) newIPv4() netip.Addr {
	c.lastIPv4 = c.lastIPv4.Next()
	return c.lastIPv4
}
