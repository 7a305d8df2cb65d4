package network_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/netip"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/siderolabs/talos/pkg/machinery/config"
	"github.com/siderolabs/talos/pkg/machinery/config/configloader"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
	"github.com/functiontaloscluster/function-talos-cluster/test/standin"
	"github.com/functiontaloscluster/function-talos-cluster/test/standin/hetzner"
	"github.com/functiontaloscluster/function-talos-cluster/test/world"
)

const (
	tcp, udp     = "tcp", "udp"
	kubeSpanPort = 51820
)

// Addresses outside the cluster. Like all here, they are never dialed.
var (
	stranger   = netip.MustParseAddr("192.0.2.99")
	stranger6  = netip.MustParseAddr("2001:db8:ffff::99")
	neighbour  = netip.MustParseAddr("10.250.0.99")
	natGateway = netip.MustParseAddr("192.0.2.150")
)

// A fabric is the nodes that have a config, and all that lies between them.
type fabric struct {
	w      *world.World
	hosts  []*host
	faults []string
}

func (f *fabric) fault(format string, args ...any) {
	f.faults = append(f.faults, fmt.Sprintf(format, args...))
}

func clusterRecord(t *testing.T, w *world.World) record.Cluster {
	t.Helper()
	var r record.Cluster
	if err := json.Unmarshal([]byte(w.Object("pki").Annotation(v1alpha1.AnnotationClusterRecord)), &r); err != nil {
		t.Fatal(err)
	}
	return r
}

// machine finds a node's server. A dedicated one is known by the number that ends its name.
func machine(w *world.World, node string) (standin.Machine, standin.Cloud) {
	for _, cloud := range w.Clouds() {
		for _, m := range cloud.Machines() {
			if m.Name == node || (m.Platform == "metal" && strings.HasSuffix(node, "-"+m.Name)) {
				return m, cloud
			}
		}
	}
	return standin.Machine{}, nil
}

// loaded saves parsing each config again for each step.
var loaded sync.Map

func load(t *testing.T, data []byte) config.Provider {
	t.Helper()
	if cfg, ok := loaded.Load(string(data)); ok {
		return cfg.(config.Provider)
	}
	cfg, err := configloader.NewFromBytes(data)
	if err != nil {
		t.Fatal(err)
	}
	loaded.Store(string(data), cfg)
	return cfg
}

func survey(t *testing.T, w *world.World) *fabric {
	t.Helper()
	f := &fabric{w: w}
	for _, n := range w.Status().Nodes {
		running := w.Talos.Node(n.Name)
		if running == nil || w.Talos.Removed[n.Name] {
			continue
		}
		h := &host{node: n.Name, pool: n.Pool, config: load(t, running.Config)}
		if h.Machine, h.cloud = machine(w, n.Name); h.cloud == nil {
			t.Fatalf("cannot find the server of %s", n.Name)
		}
		f.hosts = append(f.hosts, h)
	}
	sites := clusterRecord(t, w).Sites
	for _, h := range f.hosts {
		l := lan{mtu: map[string]int{"hcloud": 1450, "scaleway": 1500, "gcp": 1460}[h.Platform], defaultRoute: h.Platform == "gcp"}
		for _, s := range sites {
			if s.CIDR.Contains(h.PrivateIP) {
				l.prefix = s.CIDR
			}
		}
		// Hetzner's DHCP routes the whole network, of which the site may be a part.
		if _, site := f.spec(h); h.Platform == "hcloud" && site.Get("network", "existing").Exists() {
			l.prefix = netip.MustParsePrefix(hetzner.ExistingCIDR)
		}
		// Scaleway's gateway hands its route to every server of the network.
		l.defaultRoute = l.defaultRoute || (h.Platform == "scaleway" && slices.ContainsFunc(f.hosts, func(o *host) bool {
			return o.Network == h.Network && !o.PublicIPv4.IsValid() && o.cloud.Egress(o.Name)
		}))
		h.boot(l)
	}
	return f
}

func (f *fabric) where(keep func(*host) bool) []*host {
	return slices.DeleteFunc(slices.Clone(f.hosts), func(h *host) bool { return !keep(h) })
}

func (f *fabric) controlPlanes() []*host { return f.where((*host).controlPlane) }

// delivered asks every cloud.
func delivered(w *world.World, network string, p standin.Packet) []string {
	var names []string
	for _, cloud := range w.Clouds() {
		names = append(names, cloud.Deliver(network, p)...)
	}
	return names
}

// proxied reports whether an address is that of a load balancer which opens a connection of its own.
func proxied(h *host, addr netip.Addr) bool {
	return h.Platform != "gcp" && slices.ContainsFunc(h.cloud.Balancers(), func(b standin.Balancer) bool { return slices.Contains(b.Addresses, addr) })
}

// arrive lists the hosts that get a packet, take it for their own, and answer the way it came.
func (f *fabric) arrive(network string, p standin.Packet) []*host {
	names := delivered(f.w, network, p)
	return f.where(func(h *host) bool {
		switch private, ok := h.route(p.From); {
		case !slices.Contains(names, h.Name):
			return false
		case proxied(h, p.To):
			return true
		case p.To.Is6():
			return h.holds(p.To)
		case h.Platform == "gcp":
			return ok && (h.holds(p.To) || p.To == h.PublicIPv4)
		default:
			return ok && h.holds(p.To) && private == p.To.IsPrivate()
		}
	})
}

// leaves reports whether a host gets a packet onto the internet.
func (h *host) leaves(p standin.Packet) bool {
	private, ok := h.route(p.To)
	return ok && private == (h.Platform == "gcp" || !h.PublicIPv4.IsValid()) && h.cloud.LetsOut(h.Name, p)
}

// wire sends without KubeSpan.
func (f *fabric) wire(from *host, p standin.Packet) []*host {
	if private, ok := from.route(p.To); p.To.IsPrivate() && ok && private {
		p.From = from.PrivateIP
		return f.arrive(from.Network, p)
	}
	if p.From = cmp.Or(from.PublicIPv4, natGateway); p.To.Is4() && !p.To.IsPrivate() && from.leaves(p) {
		return f.arrive("", p)
	}
	return nil
}

// tunnel needs both ends to find each other through the discovery service, and one to dial the other.
func (f *fabric) tunnel(a, b *host) bool {
	dials := func(from, to *host) bool {
		return slices.ContainsFunc([]netip.Addr{to.PrivateIP, to.PublicIPv4}, func(addr netip.Addr) bool {
			return slices.Contains(f.wire(from, standin.Packet{To: addr, Protocol: udp, Port: kubeSpanPort}), to)
		})
	}
	discovery := standin.Packet{To: stranger, Protocol: tcp, Port: 443}
	return a.leaves(discovery) && b.leaves(discovery) && (dials(a, b) || dials(b, a))
}

// send lists the hosts that may answer. KubeSpan takes whatever is for an address of a peer.
func (f *fabric) send(from *host, to netip.Addr, protocol string, port int) []*host {
	if slices.Contains(from.addresses, to) {
		return []*host{from}
	}
	peers := f.where(func(h *host) bool { return from.kubeSpan() > 0 && h.kubeSpan() > 0 && h.holds(to) })
	if len(peers) == 0 {
		return f.wire(from, standin.Packet{To: to, Protocol: protocol, Port: port})
	}
	if len(peers) > 1 && slices.Contains(peers[0].addresses, to) {
		f.fault("%s dials %s, which several peers advertise: KubeSpan sends it to one of them, even if that is down", from, to)
	}
	return slices.DeleteFunc(peers, func(h *host) bool { return h != from && !f.tunnel(from, h) })
}
