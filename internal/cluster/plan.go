package cluster

import (
	"cmp"
	"fmt"
	"net/netip"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
)

// Plan decides which nodes come and which must go, and gives the new ones names and
// addresses. lingers reports whether anything may be left of a removed node.
func (c *Cluster) Plan(lingers func(*Node) bool) field.ErrorList {
	p := &planner{c: c, retired: map[string]bool{}}
	c.keepEncryption()
	p.upgradePath(c)
	p.retirements()
	p.checkLimits()
	byPool := map[*Pool][]*Node{}
	pools := slices.Clone(c.Pools)
	for _, n := range c.Nodes {
		if n.dropped && n.Phase >= record.Configuring {
			n.dropped, n.Buried = false, false
		}
		if n.Phase >= record.Gone || n.dropped {
			if !n.Buried || lingers(n) {
				c.Departed = append(c.Departed, n)
			}
			continue
		}
		if byPool[n.Pool] == nil && n.Pool.Path == nil {
			pools = append(pools, n.Pool)
		}
		byPool[n.Pool] = append(byPool[n.Pool], n)
	}
	p.last = map[string]int64{}
	for _, n := range c.Nodes {
		if !n.Pool.Site.Dedicated {
			p.last[n.Pool.Name] = max(p.last[n.Pool.Name], n.Number)
		}
	}
	c.Nodes = nil
	for _, pool := range pools {
		if pool.Site.Dedicated {
			p.planServers(pool, byPool[pool])
		} else {
			p.planMachines(pool, byPool[pool])
		}
	}
	p.addServers()
	c.sortNodes()
	p.addresses()
	for _, n := range c.Nodes {
		n.Pool.Site.Nodes = append(n.Pool.Site.Nodes, n)
		if n.Described() {
			n.Pool.Nodes = append(n.Pool.Nodes, n)
		}
	}
	c.recordDemand()
	return p.errs
}

type planner struct {
	validator

	c *Cluster

	// retired says whether by force.
	retired map[string]bool
	last    map[string]int64
	limits  []*limit
}

func (p *planner) retirements() {
	for i, r := range p.c.Spec.Rollout.Retire {
		name := strings.TrimSpace(r.Node)
		if _, twice := p.retired[name]; twice || name == "" {
			p.add(field.Invalid(SpecPath("rollout", "retire").Index(i).Child("node"), r.Node, "use a name from status.nodes, once"))
		}
		p.retired[name] = r.Force
	}
	if !p.atMost(SpecPath("rollout", "retire"), len(p.retired), v1alpha1.MaxNodes, "nodes") {
		return
	}
	known := map[string]bool{}
	for _, n := range p.c.Nodes {
		known[n.Name] = true
		n.Force, n.Retired = p.retired[n.Name]
		// Its old server is known to be gone, and the new one would never be seen dead.
		n.Force = n.Force || n.recreated
	}
	for _, pool := range p.c.Pools {
		for i := range pool.Spec.Servers {
			known[p.c.serverName(pool, &pool.Spec.Servers[i])] = true
		}
	}
	for name := range p.retired {
		if !known[name] {
			p.c.Warn("spec.rollout.retire lists %q, which is no node of this cluster; correct the name, or remove the entry if the node has gone", name)
		}
	}
}

// keep adds a node to the cluster, unless it is doomed and can go without a step.
func (p *planner) keep(n *Node) {
	if n.Doomed && n.Phase < record.Configuring && !n.Busy && (!p.c.Spec.Rollout.Paused || !n.Seen) {
		n.dropped = true
		p.c.Departed = append(p.c.Departed, n)
		return
	}
	p.c.Nodes = append(p.c.Nodes, n)
}

func (p *planner) planServers(pool *Pool, nodes []*Node) {
	for _, n := range nodes {
		n.Doomed = n.beyondKeeping() || n.Retired || n.Server == nil || pool.Path == nil
		p.keep(n)
	}
}

// addServers plans the dedicated servers that are no node yet. One that has moved
// to another pool first leaves the old one.
func (p *planner) addServers() {
	c := p.c
	numbers, names := map[int64]bool{}, map[string]bool{}
	for _, n := range slices.Concat(c.Nodes, c.Departed) {
		if n.Pool.Site.Dedicated {
			numbers[n.Number], names[n.Name] = true, true
		}
	}
	for _, pool := range c.Pools {
		for i := range pool.Spec.Servers {
			s := &pool.Spec.Servers[i]
			name := c.serverName(pool, s)
			if _, retired := p.retired[name]; retired || numbers[s.Number] || names[name] || !pool.Site.Dedicated || c.oversized || p.reserve(pool, 1) == 0 {
				continue
			}
			c.Nodes = append(c.Nodes, &Node{Name: name, Pool: pool, Number: s.Number, ServerID: strconv.FormatInt(s.Number, 10), Shape: pool.Shape, Server: s, Path: pool.Path.Child("servers").Index(i), Fresh: true})
		}
	}
}

func (p *planner) planMachines(pool *Pool, nodes []*Node) {
	p.doom(pool, nodes)
	var good []*Node
	old, slots := 0, map[int]bool{}
	for _, n := range nodes {
		p.keep(n)
		switch {
		case n.Old || (n.Doomed && !n.Lost):
			if !n.dropped && !n.Force {
				old++
			}
		default:
			// A lost node is replaced once it is known to be dead.
			good = append(good, n)
		}
	}
	for _, n := range slices.Concat(nodes, p.c.Departed) {
		slots[n.Slot] = slots[n.Slot] || n.Pool == pool
	}
	// A replacement comes before the node that it replaces goes.
	missing := min(pool.Count-len(good), pool.Count+pool.MaxUnavailable-len(good)-old)
	if p.c.Spec.Rollout.Paused {
		missing = pool.Count - len(nodes)
	}
	if p.c.oversized || len(pool.Spec.Zones) == 0 || pool.Site.Name == "" {
		return
	}
	number, slot, perZone := max(p.last[pool.Name], p.c.Record.Pools[pool.Name].Last), 0, countZones(good)
	for range p.reserve(pool, missing) {
		number++
		for slots[slot] {
			slot++
		}
		slots[slot] = true
		n := &Node{Name: p.c.NodeName(pool.Name, number), Pool: pool, Number: number, Slot: slot, Shape: pool.Shape, Fresh: true}
		n.Shape.Zone = slices.MinFunc(pool.Spec.Zones, func(a, b string) int { return cmp.Compare(perZone[a], perZone[b]) })
		perZone[n.Shape.Zone]++
		p.c.Nodes = append(p.c.Nodes, n)
	}
}

func countZones(nodes []*Node) map[string]int {
	counts := map[string]int{}
	for _, n := range nodes {
		counts[n.Shape.Zone]++
	}
	return counts
}

// doom marks the nodes of a cloud pool that must go now.
func (p *planner) doom(pool *Pool, nodes []*Node) {
	var good, old []*Node
	joined := 0
	for _, n := range nodes {
		// A node that has no server yet is not worth keeping in a zone that was taken away.
		outdated := pool.Path != nil && (pool.AutoReplace || n.Fresh) && !n.Lost && !n.Stored.Rebuilt && len(pool.Differences(n.Shape)) > 0
		n.Old = n.Retired || outdated
		// The last control plane can only hand over, even by force.
		alone := pool.ControlPlane && !slices.ContainsFunc(nodes, func(o *Node) bool { return o != n && o.Phase >= record.Configured })
		n.Doomed = n.beyondKeeping() || n.Lost || (n.Force && !alone) || (n.Old && n.Phase < record.Joined) || n.overdue
		switch {
		case n.Doomed:
			continue
		case n.Old:
			old = append(old, n)
		default:
			good = append(good, n)
		}
		if n.Phase >= record.Joined {
			joined++
		}
	}
	perZone := countZones(good)
	for len(good) > pool.Count {
		victim := slices.MaxFunc(good, func(a, b *Node) int {
			return cmp.Or(
				compareBool(a.Phase < record.Joined, b.Phase < record.Joined),
				compareBool(p.c.FailedCheck(a), p.c.FailedCheck(b)),
				compareBool(!slices.Contains(pool.Spec.Zones, a.Shape.Zone), !slices.Contains(pool.Spec.Zones, b.Shape.Zone)),
				cmp.Compare(perZone[a.Shape.Zone], perZone[b.Shape.Zone]),
				cmp.Compare(a.Number, b.Number))
		})
		victim.Doomed = true
		perZone[victim.Shape.Zone]--
		good = slices.DeleteFunc(good, func(n *Node) bool { return n == victim })
		if victim.Phase >= record.Joined {
			joined--
		}
	}
	slices.SortStableFunc(old, func(a, b *Node) int {
		return cmp.Or(compareBool(b.Retired, a.Retired), compareBool(b.Leaving, a.Leaving), compareBool(p.c.FailedCheck(b), p.c.FailedCheck(a)))
	})
	for _, n := range old[:max(0, min(len(old), joined-pool.Count))] {
		n.Doomed = true
	}
}

func compareBool(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return 1
	}
	return -1
}

func (p *planner) addresses() {
	for _, s := range p.c.Sites {
		if !s.NodeRange.IsValid() {
			continue
		}
		a := p.c.allocator(s)
		var open []*Node
		for _, n := range p.c.Nodes {
			switch {
			case n.Pool.Site != s || n.Address.IsValid() || n.Seen || (s.CloudAssignsAddresses && !n.Pool.ControlPlane):
			case n.Server == nil || n.Server.PrivateIP == "":
				open = append(open, n)
			default:
				n.Address, _ = netip.ParseAddr(strings.TrimSpace(n.Server.PrivateIP))
				if problem := a.claim(n.Address); problem != "" && n.Address.Is4() {
					p.add(field.Invalid(n.Path.Child("privateIP"), n.Server.PrivateIP, problem))
				}
			}
		}
		for i, n := range open {
			var ok bool
			if n.Address, ok = a.take(); !ok {
				p.add(field.Invalid(s.Path.Child("network", "cidr"), s.CIDR.String(), fmt.Sprintf("its range for nodes (%s) is exhausted, and %d more need an address; use fewer nodes, or a site with a larger range", s.NodeRange, len(open)-i)))
				break
			}
		}
	}
}

// Peak is the most servers that a pool has at once. A cloud server's replacement is
// created before the server goes, so limits must leave room for it.
func (p *Pool) Peak() int {
	if p.Site.Dedicated {
		return p.Count
	}
	return p.Count + min(p.Count, p.MaxUnavailable)
}
