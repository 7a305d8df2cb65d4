package hetzner

import (
	"cmp"
	"net/netip"
	"slices"
	"strconv"

	"github.com/crossplane/function-sdk-go/errors"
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

	// holder is the server that a Floating or Primary IP is assigned to, or a volume attached to.
	holder *thing

	// alias is the address that Talos gave a server.
	alias netip.Addr

	// attached and running are a server's. Terraform attaches it to its network after
	// creating it, and only then starts one that has no public address.
	attached, running bool

	// disk is the content of the snapshot that a server was created from.
	disk []byte

	// builder is set for a server that was created from a system image.
	builder *builder

	// tainted is the error at which Terraform gave up creating it.
	tainted error

	seeded bool
}

// A behaviour is what is particular to a kind.
type behaviour struct {
	group string

	// fixed fields are ForceNew: a change would replace the thing, which upjet forbids.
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

		kindServer:     {"server", []string{"image", "location", "userData", "sshKeys"}, (*Cloud).checkServer, (*Cloud).createServer},
		kindGroup:      {"server", []string{"type"}, nil, (*Cloud).createGroup},
		kindSSHKey:     {"server", []string{"publicKey"}, nil, (*Cloud).createKey},
		kindFloatingIP: {"server", []string{"type", "homeLocation"}, nil, (*Cloud).createFloatingIP},

		kindVolume:           {"server", []string{"location"}, (*Cloud).checkVolume, func(*Cloud, *thing) error { return nil }},
		kindVolumeAttachment: {group: "server"},

		kindBalancer:   {"loadbalancer", []string{"location"}, (*Cloud).checkBalancer, (*Cloud).createBalancer},
		kindAttachment: {"loadbalancer", []string{"loadBalancerId", "networkId", "ip"}, nil, (*Cloud).createAttachment},
		kindService:    {"loadbalancer", []string{"loadBalancerId", "protocol", "listenPort"}, (*Cloud).checkService, (*Cloud).createService},
		kindTarget:     {"loadbalancer", []string{"loadBalancerId", "type", "labelSelector"}, (*Cloud).checkTarget, (*Cloud).createTarget},
	}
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

// create makes a thing of its parameters, or refuses them.
func (c *Cloud) create(kind string, p params) (*thing, error) {
	t, b := &thing{kind: kind, id: c.newID(), params: p}, behaviours()[kind]
	if err := c.check(t, b); err != nil {
		return nil, err
	}
	if err := b.create(c, t); err != nil {
		return nil, err
	}
	if c.things[t.key] != nil {
		return nil, errors.Errorf("cannot create %s %s: it exists already (conflict)", kind, t.key)
	}
	c.add(t)
	return t, nil
}

// change edits a thing's parameters, unless the cloud refuses the result.
func (c *Cloud) change(t *thing, edit func(*params)) error {
	changed := *t
	edit(&changed.params)
	if err := c.check(&changed, behaviours()[t.kind]); err != nil {
		return err
	}
	*t = changed
	return nil
}

// ErrHalfway is the failure that FailHalfway causes.
var ErrHalfway = errors.New("the action failed (action_failed)")

// FailHalfway makes the next creations of a kind fail after the thing exists. A
// server is then left without its private network.
func (c *Cloud) FailHalfway(kind string, times int) { c.halfway[kind] = times }

func (c *Cloud) finishCreation(kind string) error {
	if c.halfway[kind] == 0 {
		return nil
	}
	c.halfway[kind]--
	return ErrHalfway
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
		code := cmp.Or(map[string]string{kindFloatingIP: "must_be_unassigned", kindSubnet: "service_error"}[t.kind], "resource_in_use")
		return errors.Errorf("cannot delete %s %s: %s %s uses it (%s)", t.kind, t.key, user.kind, user.key, code)
	}
	if t.builder != nil {
		t.builder.Remove()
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
	case kindFloatingIP, kindVolume:
		uses = func(o *thing) bool { return t.holder == o }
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
