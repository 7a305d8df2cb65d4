//go:build e2e

package harness

import (
	"cmp"
	"maps"
	"net"
	"net/netip"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/crossplane/function-sdk-go/errors"

	"github.com/functiontaloscluster/function-talos-cluster/input/v1beta1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
	"github.com/functiontaloscluster/function-talos-cluster/test/fakefactory"
	"github.com/functiontaloscluster/function-talos-cluster/test/standin"
)

// ManagementIP is where firewalls see the steps and provider-helm come from.
var ManagementIP = netip.MustParseAddr("192.0.2.1")

// The internet joins the clouds to the management cluster. It boots a Talos node
// on each machine, and opens the ports that the clouds would let a step reach.
type internet struct {
	// Factory is the Image Factory that the Input names.
	Factory *fakefactory.Factory

	endpoints v1beta1.Endpoints
	doors     doors
	ssh       sockets

	// mu makes the clouds' calls take turns, and guards the rest.
	mu       sync.Mutex
	clouds   Clouds
	clusters []*Cluster
	changed  bool
	hosts    map[string]*host
	routes   map[netip.AddrPort][]string
	exists   map[netip.Addr]bool
}

// A host is a machine, once it is known which cluster it is for.
type host struct {
	standin.Machine

	disks []standin.Disk

	cluster  *Cluster
	installs int
}

// turns is a cloud whose calls take turns with the internet's.
type turns struct {
	external

	net *internet
}

func (c turns) Apply(mr *Object, objects standin.Objects) (status standin.Status, err error) {
	c.net.WithClouds(func(Clouds) { status, err = c.external.Apply(mr, objects) })
	return status, err
}

func (c turns) Delete(mr *Object, objects standin.Objects) (err error) {
	c.net.WithClouds(func(Clouds) { err = c.external.Delete(mr, objects) })
	return err
}

func (w *World) startInternet(t testing.TB) {
	n := &internet{hosts: map[string]*host{}, doors: doors{listeners: map[netip.AddrPort]net.Listener{}}}
	w.internet = n
	n.startClouds(t)
	n.startFactory(t)
	w.background(func() {
		for pause := time.Duration(0); ; {
			select {
			case <-t.Context().Done():
				if err := n.doors.set(nil, nil); err != nil {
					t.Error(err)
				}
				return
			case <-time.After(pause):
			}
			began := time.Now()
			if err := n.refresh(); err != nil {
				t.Error(err)
			}
			// A large world takes long to go through, and must leave time for the rest.
			pause = max(50*time.Millisecond, 4*time.Since(began))
		}
	})
}

// WithClouds runs a function that may call the stand-ins directly.
func (n *internet) WithClouds(do func(Clouds)) {
	n.mu.Lock()
	defer n.mu.Unlock()
	do(n.clouds)
	n.changed = true
}

// Inventory names everything that exists in any cloud.
func (n *internet) Inventory() (all []string) {
	n.WithClouds(func(Clouds) {
		for _, cloud := range n.clouds.all() {
			all = append(all, cloud.Inventory()...)
		}
	})
	return all
}

// Destroy deletes a server behind its provider's back.
func (n *internet) Destroy(t testing.TB, name string) {
	t.Helper()
	found := false
	n.WithClouds(func(Clouds) {
		if h := n.hosts[name]; h != nil {
			h.cluster.Talos.PowerOff(name)
		}
		found = slices.ContainsFunc(n.clouds.all(), func(c standin.Cloud) bool { return c.Destroy(name) })
	})
	if !found {
		t.Fatalf("cannot destroy %s: no cloud has it", name)
	}
}

func (n *internet) refresh() error {
	n.mu.Lock()
	defer n.mu.Unlock()
	for _, c := range n.clusters {
		if c.followObject() {
			n.changed = true
		}
	}
	if n.changed {
		n.changed = false
		if err := errors.Join(n.boot(), n.route()); err != nil {
			return err
		}
	}
	backends := map[netip.AddrPort][]dialer{}
	for door, names := range n.routes {
		for _, name := range names {
			if dial := n.port(name, door.Port()); dial != nil {
				backends[door] = append(backends[door], dial)
			}
		}
	}
	exists := map[netip.Addr]bool{}
	maps.Copy(exists, n.exists)
	n.addBuildServers(exists, backends)
	return n.doors.set(exists, backends)
}

// port is nil while the machine does not listen on it.
func (n *internet) port(name string, port uint16) dialer {
	h := n.hosts[name]
	at := netip.AddrPortFrom(cmp.Or(h.PublicIPv4, h.PrivateIP), port)
	if port == task.SSHPort {
		return n.ssh.dialer(at)
	}
	return h.cluster.sockets.dialer(at)
}

// boot gives each new machine to its cluster's fleet, and takes away those that are gone.
func (n *internet) boot() error {
	machines := map[string]standin.Machine{}
	for _, cloud := range n.clouds.all() {
		for _, m := range cloud.Machines() {
			machines[m.Name] = m
		}
	}
	for name, h := range n.hosts {
		if m, ok := machines[name]; !ok || m.ID != h.ID || !slices.Contains(n.clusters, h.cluster) {
			h.cluster.remove(name)
			delete(n.hosts, name)
		}
	}
	defer n.plugDisks()
	if len(machines) == len(n.hosts) {
		return nil
	}
	for _, c := range n.clusters {
		for _, name := range c.machineNames() {
			if m, ok := machines[name]; ok && n.hosts[name] == nil {
				n.hosts[name] = &host{Machine: m, cluster: c}
				if err := n.powerOn(c, m); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// plugDisks shows each machine the disks that its cloud has attached to it.
func (n *internet) plugDisks() {
	var disks []standin.Disk
	for _, cloud := range n.clouds.all() {
		disks = append(disks, cloud.Disks()...)
	}
	for name, h := range n.hosts {
		if own := standin.DisksOf(name, disks); !slices.Equal(own, h.disks) {
			h.disks = own
			h.cluster.Talos.SetDisks(name, own)
		}
	}
}

func (n *internet) powerOn(c *Cluster, m standin.Machine) error {
	if !n.hasTalos(m) {
		return nil
	}
	image, ok := n.bootImage(c, m.Name)
	if !ok {
		return errors.Errorf("cannot boot %s: its snapshot is not a whole image of Talos for Hetzner", m.Name)
	}
	return c.Talos.Add(m, image)
}

// route asks the clouds where a packet from the management cluster would arrive.
func (n *internet) route() error {
	n.routes, n.exists = map[netip.AddrPort][]string{}, map[netip.Addr]bool{}
	var errs []error
	for to := range n.destinations() {
		if n.exists[to.address] {
			errs = append(errs, errors.Errorf("cannot reach two networks that both have %s", to.address))
		}
		n.exists[to.address] = true
		for _, port := range []uint16{task.TalosPort, task.KubernetesPort, task.SSHPort} {
			packet, door := standin.Packet{From: ManagementIP, To: to.address, Protocol: "tcp", Port: int(port)}, netip.AddrPortFrom(to.address, port)
			for _, cloud := range n.clouds.all() {
				arrivals := slices.DeleteFunc(cloud.Deliver(to.network, packet), func(name string) bool { return n.hosts[name] == nil })
				n.routes[door] = append(n.routes[door], arrivals...)
			}
		}
	}
	return errors.Join(errs...)
}

// A destination on the internet has no network.
type destination struct {
	network string
	address netip.Addr
}

// destinations are the addresses of machines, load balancers and VIPs. The
// management cluster has only IPv4, and a route to the networks marked reachable.
func (n *internet) destinations() map[destination]bool {
	reachable := map[*Cluster]bool{}
	for _, c := range n.clusters {
		reachable[c] = c.reachable()
	}
	all := map[destination]bool{}
	add := func(h *host, addresses ...netip.Addr) {
		for _, a := range addresses {
			switch {
			case !a.Is4():
			case !a.IsPrivate():
				all[destination{"", a}] = true
			case reachable[h.cluster]:
				all[destination{h.Network, a}] = true
			}
		}
	}
	for _, h := range n.hosts {
		add(h, h.PublicIPv4, h.PrivateIP)
		if h.cluster.Talos.Node(h.Name).ControlPlane {
			add(h, h.cluster.endpoint)
		}
	}
	for _, cloud := range n.clouds.all() {
		for _, b := range cloud.Balancers() {
			if len(b.Healthy) > 0 && n.hosts[b.Healthy[0]] != nil {
				add(n.hosts[b.Healthy[0]], b.Addresses...)
			}
		}
	}
	return all
}
