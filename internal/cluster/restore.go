package cluster

import (
	"cmp"
	"fmt"
	"maps"
	"net/netip"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
)

// A Sighting is an observed server, or a dedicated one's config Secret.
type Sighting struct {
	Name   string
	Record record.Node

	// ID and Address are what the server shows now, if anything.
	ID      string
	Address netip.Addr

	// AtAddress means that the server is observed at Address, and not only asked to be.
	AtAddress bool

	// Deleting means that its resource is being deleted, Creating that the provider
	// finds no server for it, and Failed that the provider reports an error.
	Deleting, Creating, Failed bool

	// Unusable means that its creation failed half-way.
	Unusable bool
}

// Restore finds the nodes that exist: those of the roster and those that are seen.
// Either may be the older news, and neither loses a node that the other has.
func (c *Cluster) Restore(sightings []Sighting) field.ErrorList {
	r := &restorer{c: c, pools: map[string]*Pool{}, nodes: map[string]*Node{}, refused: map[string]bool{}}
	for _, p := range c.Pools {
		r.pools[p.Name] = p
	}
	for _, pool := range slices.Sorted(maps.Keys(c.Record.Pools)) {
		roster := c.Record.Pools[pool]
		for _, e := range roster.Nodes {
			n := r.node(cmp.Or(e.Name, c.NodeName(pool, e.Number)), pool, roster.Site, e.Number)
			n.Address, n.Slot, n.Shape.Zone = e.Address, e.Slot, e.Zone
			n.Phase, n.Leaving, n.dropped, n.Recorded = e.Phase, e.RemovalStarted, e.RemovedWithoutStep, true
			n.HalfRemoved, n.Unproven = e.RemovalIrreversible, e.UncheckedSinceUpdate
			n.Buried = e.Phase >= record.Gone || e.RemovedWithoutStep
		}
	}
	for _, s := range sightings {
		n := r.node(s.Name, s.Record.Pool, s.Record.Site, s.Record.Number)
		n.see(s)
		// One that the roster has already seen off must not displace its successor.
		roster := c.Record.Pools[n.pool]
		if whole := roster.Site == "" || len(roster.Nodes) > 0; whole && !n.Recorded && n.Number <= roster.Last {
			n.Leaving, n.HalfRemoved = true, true
		}
	}
	for _, n := range c.Nodes {
		r.complete(n)
	}
	c.Nodes = slices.DeleteFunc(c.Nodes, func(n *Node) bool { return n.Pool == nil })
	c.sortNodes()
	return r.errs
}

type restorer struct {
	validator

	c       *Cluster
	pools   map[string]*Pool
	nodes   map[string]*Node
	refused map[string]bool
}

func (r *restorer) node(name, pool, site string, number int64) *Node {
	n := r.nodes[name]
	if n == nil {
		n = &Node{Name: name, Number: number, pool: pool, site: site}
		r.nodes[name] = n
		r.c.Nodes = append(r.c.Nodes, n)
	}
	return n
}

func (n *Node) see(s Sighting) {
	rec := s.Record
	n.Seen, n.Stored = true, rec
	n.Shape, n.Slot, n.Applied, n.Dirty = rec.Shape, rec.Slot, rec.Applied, rec.Unverified
	n.Address = cmp.Or(s.Address, rec.Address, n.Address)
	n.Phase = max(n.Phase, rec.Phase, record.Provisioning)
	n.ServerID = cmp.Or(rec.ServerID, s.ID)
	if s.ID != "" && n.Phase < record.Configuring {
		n.ServerID = s.ID
	}
	another := s.ID != "" && s.ID != n.ServerID
	// The status keeps the old id for as long as the cloud refuses to create the server anew.
	n.Lost = n.Phase >= record.Configuring && (s.Deleting || another || (s.Creating && n.Phase >= record.Joined))
	n.recreated = n.Lost && another && s.AtAddress && n.Shape.Delivery == v1alpha1.UserData && !n.Stored.Rebuilt
	n.Unusable = s.Unusable && !n.Lost && n.Phase < record.Joined
	// A server that the cloud has refused to create takes a corrected spec.
	n.Fresh = n.ServerID == "" && s.Failed && !s.Deleting && n.Phase < record.Configured
	if n.Shape.Delivery == v1alpha1.UserData && n.ServerID != "" {
		n.Phase = max(n.Phase, record.Configured)
	}
}

// complete ties a node to its pool, or leaves it without one if it can be forgotten.
func (r *restorer) complete(n *Node) {
	site, pool := r.c.Site(n.site), r.pools[n.pool]
	moved := pool != nil && pool.Site != site && pool.Path != nil
	if site == nil || moved {
		switch {
		case !n.Seen && (n.Phase < record.Configuring || n.Buried):
		case site == nil:
			r.refuse("site "+n.site, field.Forbidden(SpecPath("sites"), fmt.Sprintf("site %s still has nodes, such as %s; put it back, remove its pools, and remove it when they are gone", n.site, n.Name)))
		case pool.Site.Name != "":
			r.refuse("pool "+n.pool, field.Invalid(pool.Path.Child("site"), pool.Site.Name, fmt.Sprintf("its nodes are at site %s and cannot move; set it back, and add another pool instead", n.site)))
		}
		return
	}
	if pool == nil {
		pool = &Pool{Name: n.pool, Site: site, Spec: &v1alpha1.Pool{}, MaxUnavailable: 1, DrainTimeout: defaultDrainTimeout}
		r.pools[n.pool] = pool
	}
	n.Pool = pool
	if !n.Seen {
		// A dedicated server is still there when the Secret with its record is not.
		n.Lost = n.Phase >= record.Configuring && !site.Dedicated
		n.Fresh = n.Phase < record.Configuring || site.Dedicated
	}
	if site.Dedicated {
		n.Fresh, n.ServerID = true, strconv.FormatInt(n.Number, 10)
		r.server(n)
	}
	if n.Fresh && pool.Path != nil {
		zone := n.Shape.Zone
		n.Shape = pool.Shape
		n.Shape.Zone = zone
	}
	if n.Phase >= record.Joined && n.Phase < record.Gone {
		r.c.Record.Bootstrapped = true
	}
}

func (r *restorer) server(n *Node) {
	i := slices.IndexFunc(n.Pool.Spec.Servers, func(s v1alpha1.Server) bool { return s.Number == n.Number })
	if i < 0 || n.Buried {
		return
	}
	n.Server, n.Path = &n.Pool.Spec.Servers[i], n.Pool.Path.Child("servers").Index(i)
	if name := r.c.serverName(n.Pool, n.Server); name != n.Name {
		r.add(fixedAtCreation(n.Path.Child("name"), name, n.Name, "take the server out of the pool and add it again"))
	}
	if text := strings.TrimSpace(n.Server.PrivateIP); text != "" && text != n.Address.String() {
		r.add(fixedAtCreation(n.Path.Child("privateIP"), text, n.Address.String(), "take the server out of the pool and add it again"))
	}
}

func (c *Cluster) serverName(p *Pool, s *v1alpha1.Server) string {
	return cmp.Or(s.Name, c.NodeName(p.Name, s.Number))
}

func (r *restorer) refuse(what string, err *field.Error) {
	if !r.refused[what] {
		r.refused[what] = true
		r.add(err)
	}
}

func (c *Cluster) sortNodes() {
	slices.SortFunc(c.Nodes, func(a, b *Node) int {
		if a.Pool.ControlPlane != b.Pool.ControlPlane {
			return strings.Compare(a.Pool.Role(), b.Pool.Role())
		}
		return cmp.Or(strings.Compare(a.Pool.Name, b.Pool.Name), cmp.Compare(a.Number, b.Number))
	})
}

// NodeRecord is what the node's server will say.
func (n *Node) NodeRecord() record.Node {
	return record.Node{
		Format: record.Format, Pool: n.Pool.Name, Site: n.Pool.Site.Name, Number: n.Number, Address: n.Address, Slot: n.Slot,
		Shape: n.Shape, ServerID: n.ServerID, Phase: min(n.Phase, record.Joined), Applied: n.Applied, Unverified: n.Dirty, Rebuilt: n.Stored.Rebuilt,
	}
}

// InStep reports whether the observed node record has all of the node's progress.
// A node whose server is gone has no record to wait for.
func (n *Node) InStep() bool {
	was := n.Stored
	if n.Applied.Immutables == "" {
		// The result of a step that an earlier release started has none, and it is filled in later.
		was.Applied.Immutables = ""
	}
	return !n.Seen || n.Lost || (was.Phase == min(n.Phase, record.Joined) && was.Applied == n.Applied && was.Unverified == n.Dirty && was.ServerID == n.ServerID)
}

// Seal writes the roster into the record. It is called last.
func (c *Cluster) Seal() {
	pools := make(map[string]record.Pool, len(c.Record.Pools))
	for name, p := range c.Record.Pools {
		if p.Last > 0 {
			pools[name] = record.Pool{Last: p.Last}
		}
	}
	for _, n := range slices.Concat(c.Nodes, c.Departed) {
		e := record.PoolNode{Number: n.Number, Zone: n.Shape.Zone, Address: n.Address, Slot: n.Slot, Phase: n.Phase, RemovalStarted: n.Leaving, RemovedWithoutStep: n.dropped, Encryption: n.Shape.Encryption}
		e.RemovalIrreversible, e.UncheckedSinceUpdate = n.HalfRemoved, n.Unproven
		if n.Pool.Site.Dedicated && n.Name != c.NodeName(n.Pool.Name, n.Number) {
			e.Name = n.Name
		}
		// A node that is only about to be emitted has no server to speak of.
		if !n.Seen && n.Fresh && !n.Pool.Site.Dedicated {
			e.Phase = record.Planned
		}
		p := pools[n.Pool.Name]
		p.Site, p.Nodes = n.Pool.Site.Name, append(p.Nodes, e)
		if !n.Pool.Site.Dedicated {
			p.Last = max(p.Last, n.Number)
		}
		pools[n.Pool.Name] = p
	}
	for _, p := range pools {
		slices.SortFunc(p.Nodes, func(a, b record.PoolNode) int { return cmp.Compare(a.Number, b.Number) })
	}
	c.Record.Pools = pools
	c.recordUsedConsent()
	c.recordInstalledNames()
}
