package hetzner

import (
	"bytes"
	"cmp"
	"encoding/json"
	"maps"
	"net/netip"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/crossplane/function-sdk-go/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	kjson "k8s.io/apimachinery/pkg/util/json"

	"github.com/functiontaloscluster/function-talos-cluster/test/standin"
)

// The kinds of thing. All but the last have a managed resource.
const (
	kindNetwork    = "Network"
	kindSubnet     = "Subnet"
	kindRoute      = "Route"
	kindFirewall   = "Firewall"
	kindServer     = "Server"
	kindGroup      = "PlacementGroup"
	kindSSHKey     = "SSHKey"
	kindFloatingIP = "FloatingIP"
	kindBalancer   = "LoadBalancer"
	kindAttachment = "NetworkAttachment"
	kindService    = "LoadBalancerService"
	kindTarget     = "LoadBalancerTarget"
	kindPrimaryIP  = "PrimaryIP"
)

// A thing is an external resource.
type thing struct {
	params

	kind string
	id   int64

	// key is the external name: the id, unless the kind's is made of its fields.
	key string

	// given is what was last applied, of which params is the typed form.
	given map[string]any

	// parent is the network or load balancer that it is a part of, and goes with.
	parent *thing

	ipv4, ipv6 netip.Addr

	// holder is the server that a Floating or Primary IP is assigned to.
	holder *thing

	// alias is the address that Talos gave a server.
	alias netip.Addr

	seeded bool
}

// A behaviour is what is particular to a kind.
type behaviour struct {
	group string

	// fixed fields would replace the thing, which upjet forbids, or power it off.
	fixed []string

	// check refuses new or changed parameters.
	check func(c *Cloud, t *thing) error

	// create refuses, or else takes what the thing holds.
	create func(c *Cloud, t *thing) error
}

func behaviours() map[string]behaviour {
	return map[string]behaviour{
		kindNetwork:  {"network", []string{"ipRange"}, nil, (*Cloud).createNetwork},
		kindSubnet:   {"network", []string{"networkId", "type", "networkZone", "ipRange", "vswitchId"}, nil, (*Cloud).createSubnet},
		kindRoute:    {"network", []string{"networkId", "destination", "gateway"}, nil, (*Cloud).createRoute},
		kindFirewall: {"network", nil, (*Cloud).checkFirewall, (*Cloud).countInProject},

		kindServer:     {"server", []string{"image", "location", "userData", "sshKeys", "serverType", "publicNet", "network", "placementGroupId"}, (*Cloud).checkServer, (*Cloud).createServer},
		kindGroup:      {"server", []string{"type"}, nil, (*Cloud).createGroup},
		kindSSHKey:     {"server", []string{"publicKey"}, nil, (*Cloud).createKey},
		kindFloatingIP: {"server", []string{"type", "homeLocation"}, nil, (*Cloud).createFloatingIP},

		kindBalancer:   {"loadbalancer", []string{"location"}, (*Cloud).checkBalancer, (*Cloud).createBalancer},
		kindAttachment: {"loadbalancer", []string{"loadBalancerId", "networkId", "ip"}, nil, (*Cloud).createAttachment},
		kindService:    {"loadbalancer", []string{"loadBalancerId", "protocol", "listenPort"}, (*Cloud).checkService, (*Cloud).createService},
		kindTarget:     {"loadbalancer", []string{"loadBalancerId", "type", "labelSelector"}, (*Cloud).checkTarget, (*Cloud).createTarget},
	}
}

func (c *Cloud) external(mr *unstructured.Unstructured) *thing {
	if t := c.things[mr.GetAnnotations()[externalName]]; t != nil && t.kind == mr.GetKind() {
		return t
	}
	return nil
}

var terraformLabel = regexp.MustCompile(`^[a-z][-a-z0-9]*$`)

func (c *Cloud) applyTerraform(mr *unstructured.Unstructured) (standin.Status, error) {
	b, known := behaviours()[mr.GetKind()]
	switch {
	case !known:
		return standin.Status{}, errors.Errorf("cannot reconcile the kind %s", mr.GetKind())
	case !terraformLabel.MatchString(mr.GetName()):
		return standin.Status{}, errors.Errorf("cannot use %q as the label of a Terraform resource", mr.GetName())
	case allows(mr, "LateInitialize"):
		return standin.Status{}, errors.New("cannot settle with late initialisation, which copies the hash of userData and a VIP's holder into the spec")
	}
	t := c.external(mr)
	given, err := arguments(mr, t)
	switch {
	case err != nil:
	case t == nil && !allows(mr, "Create"):
		err = errors.New("external resource does not exist")
	case t == nil:
		t, err = c.create(mr.GetKind(), b, given)
	case allows(mr, "Update") && !reflect.DeepEqual(given, t.given):
		err = c.update(t, b, given)
	}
	if err != nil {
		return standin.Status{}, err
	}
	return standin.Status{ExternalName: t.key, Fields: map[string]any{"atProvider": c.atProvider(t)}}, nil
}

// arguments lays forProvider over initProvider, whose fields keep their first values.
func arguments(mr *unstructured.Unstructured, t *thing) (map[string]any, error) {
	// Through JSON, so that a number is the same however it was decoded.
	var spec struct {
		InitProvider map[string]any `json:"initProvider"`
		ForProvider  map[string]any `json:"forProvider"`
	}
	data, err := json.Marshal(mr.Object["spec"])
	if err != nil {
		return nil, errors.Wrap(err, "cannot encode the spec")
	}
	if err := kjson.Unmarshal(data, &spec); err != nil {
		return nil, errors.Wrap(err, "cannot decode the spec")
	}
	given := map[string]any{}
	for key, value := range spec.InitProvider {
		if t == nil {
			given[key] = value
		} else if first, ok := t.given[key]; ok {
			given[key] = first
		}
	}
	maps.Copy(given, spec.ForProvider)
	// Terraform parses an ignored argument too.
	if bare := strings.NewReplacer("$${", "", "%%{", "").Replace(string(data)); strings.Contains(bare, "${") || strings.Contains(bare, "%{") {
		return nil, errors.New("cannot plan: Terraform takes a string for a template")
	}
	if _, inline := spec.ForProvider["network"]; inline && mr.GetKind() == kindServer {
		return nil, errors.New("cannot settle: a network in forProvider is detached and attached again on every apply")
	}
	return given, nil
}

func (t *thing) set(given map[string]any) error {
	data, err := json.Marshal(given)
	if err != nil {
		return errors.Wrap(err, "cannot encode the arguments")
	}
	decoder := json.NewDecoder(bytes.NewReader([]byte(strings.NewReplacer("$${", "${", "%%{", "%{").Replace(string(data)))))
	decoder.DisallowUnknownFields()
	t.given, t.params = given, params{}
	return errors.Wrap(decoder.Decode(&t.params), "cannot take these arguments")
}

func (c *Cloud) check(t *thing, b behaviour) error {
	if t.Name != "" && slices.ContainsFunc(c.ordered, func(o *thing) bool { return o.kind == t.kind && o.Name == t.Name && o.id != t.id }) {
		return errors.Errorf("cannot use the name %s: it is already used (uniqueness_error)", t.Name)
	}
	if len(t.Name) > 128 {
		return errors.New("cannot use a name of more than 128 characters (invalid_input)")
	}
	if err := checkLabels(t.Labels); err != nil || b.check == nil {
		return err
	}
	return b.check(c, t)
}

func (c *Cloud) create(kind string, b behaviour, given map[string]any) (*thing, error) {
	t := &thing{kind: kind, id: c.newID()}
	if err := t.set(given); err != nil {
		return nil, err
	}
	if err := c.check(t, b); err != nil {
		return nil, err
	}
	if err := b.create(c, t); err != nil {
		return nil, err
	}
	if c.things[t.key] != nil {
		return nil, errors.Errorf("cannot create %s %s: it exists already", kind, t.key)
	}
	c.add(t)
	return t, nil
}

func (c *Cloud) update(t *thing, b behaviour, given map[string]any) error {
	for _, name := range b.fixed {
		if !reflect.DeepEqual(given[name], t.given[name]) {
			return errors.Errorf("cannot change %s: Instance cannot be destroyed (prevent_destroy)", name)
		}
	}
	changed := *t
	if err := changed.set(given); err != nil {
		return err
	}
	if err := c.check(&changed, b); err != nil {
		return err
	}
	*t = changed
	return nil
}

func (c *Cloud) atProvider(t *thing) map[string]any {
	at := runtime.DeepCopyJSON(t.given)
	at["id"] = t.key
	switch t.kind {
	case kindServer:
		t.describeServer(at)
	case kindBalancer:
		at["ipv4"], at["ipv6"] = t.ipv4.String(), t.ipv6.String()
	case kindFloatingIP:
		// Zero, because the fields are merged over the last holder's.
		at["ipAddress"], at["serverId"] = t.ipv4.String(), cmp.Or(t.holder, &thing{}).id
	}
	return at
}

func (c *Cloud) newID() int64 {
	c.serial++
	return c.serial
}

func (c *Cloud) add(t *thing) {
	t.key = cmp.Or(t.key, strconv.FormatInt(t.id, 10))
	c.things[t.key], c.ordered = t, append(c.ordered, t)
}

// remove refuses a thing that is in use, and takes its parts with it.
func (c *Cloud) remove(t *thing) error {
	if user := c.userOf(t); user != nil {
		return errors.Errorf("cannot delete %s %s: %s %s uses it (resource_in_use)", t.kind, t.key, user.kind, user.key)
	}
	c.ordered = slices.DeleteFunc(c.ordered, func(o *thing) bool {
		if o.holder == t {
			o.holder = nil
		}
		if o != t && o.parent != t {
			return false
		}
		if o.VSwitchID != 0 {
			c.Robot.Couple(o.VSwitchID)
		}
		delete(c.things, o.key)
		return true
	})
	return nil
}

func (c *Cloud) userOf(t *thing) *thing {
	var uses func(o *thing) bool
	switch t.kind {
	case kindNetwork:
		uses = func(o *thing) bool { return o.network() == t.id }
	case kindSubnet:
		uses = func(o *thing) bool { return o.network() == t.parent.id && t.IPRange.Contains(o.private()) }
	case kindFirewall:
		uses = func(o *thing) bool { return slices.Contains(o.FirewallIDs, t.id) }
	case kindGroup:
		uses = func(o *thing) bool { return o.PlacementGroupID == t.id }
	default:
		return nil
	}
	if i := slices.IndexFunc(c.ordered, uses); i >= 0 {
		return c.ordered[i]
	}
	return nil
}

func (c *Cloud) find(kind string, id int64) (*thing, error) {
	if t := c.things[strconv.FormatInt(id, 10)]; t != nil && t.kind == kind {
		return t, nil
	}
	return nil, errors.Errorf("cannot find %s %d (not_found)", kind, id)
}

// all lists the things of a kind that keep accepts, which may be nil.
func (c *Cloud) all(kind string, keep func(*thing) bool) []*thing {
	var out []*thing
	for _, t := range c.ordered {
		if t.kind == kind && (keep == nil || keep(t)) {
			out = append(out, t)
		}
	}
	return out
}

func (c *Cloud) partsOf(parent *thing, kind string) []*thing {
	return c.all(kind, func(t *thing) bool { return t.parent == parent })
}
