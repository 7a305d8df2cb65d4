package membership

import (
	"fmt"
	"net/netip"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/state"
)

// assignAddresses gives a private address to each new node that the cloud does not give one.
func assignAddresses(plan Plan) (events []state.Event, errs field.ErrorList) {
	for _, site := range plan.Cluster.Sites {
		nodes := plan.AtSite(site).Filter(needsAddress)
		if len(nodes) == 0 || !site.NodeRange.IsValid() {
			continue
		}
		a := newAllocator(site)
		for _, n := range plan.State.Nodes {
			a.taken[n.Address] = true
		}
		// Addresses that the spec names come first, so that none of them is given to another node.
		var open Nodes
		for _, n := range nodes {
			if n.Server == nil || n.Server.PrivateIP == "" {
				open = append(open, n)
				continue
			}
			addr, _ := netip.ParseAddr(strings.TrimSpace(n.Server.PrivateIP))
			events = append(events, state.AddressAssigned{Node: n.Name, Address: addr})
			// What is no IPv4 address has an error already.
			if problem := a.claim(addr); problem != "" && addr.Is4() {
				errs = append(errs, field.Invalid(n.Path.Child("privateIP"), n.Server.PrivateIP, problem))
			}
		}
		for i, n := range open {
			addr, ok := a.take()
			if !ok {
				errs = append(errs, field.Invalid(site.Path.Child("network", "cidr"), site.CIDR.String(),
					fmt.Sprintf("its range for nodes (%s) is exhausted, and %d more need an address; use fewer nodes, or a site with a larger range", site.NodeRange, len(open)-i)))
				break
			}
			events = append(events, state.AddressAssigned{Node: n.Name, Address: addr})
		}
	}
	return events, errs
}

func needsAddress(n *Node) bool {
	return !n.Address.IsValid() && !n.RecordObserved && !n.Pool.CloudAssignsAddresses()
}

// An allocator gives out the private addresses of one site: all but the first two and the last two of its range for nodes.
type allocator struct {
	nodeRange netip.Prefix
	taken     map[netip.Addr]bool
	next      int
}

func newAllocator(s *cluster.Site) *allocator {
	a := &allocator{nodeRange: s.NodeRange, taken: map[netip.Addr]bool{s.Root().NATGateway: true}, next: 2}
	for _, addr := range s.Reserved {
		a.taken[addr] = true
	}
	for _, r := range s.Root().Routes {
		a.taken[r.Gateway] = true
	}
	return a
}

// free counts the addresses that take can still give.
func (a *allocator) free() int {
	r := a.nodeRange
	count := max(0, 1<<(32-r.Bits())-4)
	for addr := range a.taken {
		if r.Contains(addr) && cluster.Host(r, 1).Less(addr) && addr.Less(cluster.Host(r, -2)) {
			count--
		}
	}
	return count
}

func (a *allocator) take() (netip.Addr, bool) {
	for ; a.next < 1<<(32-a.nodeRange.Bits())-2; a.next++ {
		if addr := cluster.Host(a.nodeRange, a.next); !a.taken[addr] {
			a.taken[addr] = true
			return addr, true
		}
	}
	return netip.Addr{}, false
}

// claim takes an address that the spec names, or says why it cannot be had.
func (a *allocator) claim(addr netip.Addr) string {
	first, last := cluster.Host(a.nodeRange, 2), cluster.Host(a.nodeRange, -2)
	if addr.Less(first) || last.Less(addr) {
		return fmt.Sprintf("use an address from %s to %s", first, last)
	}
	if a.taken[addr] {
		return "another node, a departing one or a gateway holds it; use a free address"
	}
	a.taken[addr] = true
	return ""
}
