package network_test

import (
	"cmp"
	"net/netip"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/pki"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
	"github.com/functiontaloscluster/function-talos-cluster/test/standin"
	"github.com/functiontaloscluster/function-talos-cluster/test/world"
)

const (
	apiPort   = 6443
	talosPort = 50000
	sshPort   = 22
)

// flows are what nodes need of each other.
var flows = []struct {
	name                             string
	protocol                         string
	port                             int
	fromControlPlane, toControlPlane bool
}{
	{"etcd's clients", tcp, 2379, true, true},
	{"etcd's peers", tcp, 2380, true, true},
	{"apid", tcp, talosPort, true, false},
	{"trustd", tcp, 50001, false, true},
	{"the API server", tcp, apiPort, false, true},
	{"the kubelet", tcp, 10250, false, false},
	{"Flannel", udp, 4789, false, false},
	{"Cilium", udp, 8472, false, false},
	{"Cilium's health check", tcp, 4240, false, false},
}

// audit returns whatever is wrong with a settled cluster.
func (f *fabric) audit() []string {
	if len(f.hosts) != len(f.w.Status().Nodes) || len(f.controlPlanes()) == 0 {
		f.fault("only %v run a config", f.hosts)
		return f.faults
	}
	f.checkFlows()
	f.checkMTUs()
	f.checkBalancers()
	f.checkKubeconfig()
	f.checkClosed()
	for _, h := range f.hosts {
		f.checkAddresses(h)
		f.checkOwnRules(h)
		f.checkTokens(h)
	}
	return f.faults
}

func (f *fabric) checkFlows() {
	for _, from := range f.hosts {
		for _, to := range f.hosts {
			for _, flow := range flows {
				needed := (from.controlPlane() || !flow.fromControlPlane) && (to.controlPlane() || !flow.toControlPlane)
				if needed && !slices.Equal(f.send(from, to.PrivateIP, flow.protocol, flow.port), []*host{to}) {
					f.fault("%s does not reach %s at %s", from, flow.name, to)
				}
			}
		}
		for _, p := range []standin.Packet{{Protocol: tcp, Port: 443}, {Protocol: udp, Port: 53}, {Protocol: udp, Port: 123}} {
			if p.To = stranger; !from.leaves(p) {
				f.fault("%s has no way out to %s port %d", from, p.Protocol, p.Port)
			}
		}
		// No one control plane may be all that the endpoint leads to.
		var answer []*host
		for _, addr := range from.apiAddresses() {
			answer = append(answer, f.send(from, addr, tcp, apiPort)...)
		}
		if !slices.Equal(f.where(func(h *host) bool { return slices.Contains(answer, h) }), f.controlPlanes()) {
			f.fault("the cluster endpoint of %s, %v, leads to %v", from, from.apiAddresses(), answer)
		}
	}
}

// checkAddresses finds whatever would pick a public address, or a VIP, for the node's own.
func (f *fabric) checkAddresses(h *host) {
	own := []netip.Addr{h.PrivateIP}
	kubelet := own
	if len(h.config.Cluster().Network().PodCIDRs()) > 1 && h.PublicIPv6.IsValid() && h.holds(h.PublicIPv6) {
		kubelet = append(kubelet, h.PublicIPv6)
	}
	if got := h.pick(h.config.Machine().Kubelet().NodeIP().ValidSubnets()); !slices.Equal(got, kubelet) {
		f.fault("the kubelet of %s picks from %v, not %v", h, got, kubelet)
	}
	if h.controlPlane() && !slices.Equal(h.pick(h.config.Cluster().Etcd().AdvertisedSubnets()), own) {
		f.fault("etcd on %s advertises more or less than %v", h, own)
	}
	cni := f.controlPlanes()[0].config.Cluster().Network().CNI()
	if cni.Name() != "flannel" {
		return
	}
	bridge := netip.MustParsePrefix(h.config.Cluster().Network().PodCIDRs()[0]).Addr().Next()
	if got := flannelPicks(cni.Flannel().ExtraArgs(), append(h.held(), bridge)); !slices.Equal(got, own) {
		f.fault("Flannel on %s picks from %v, not %v", h, got, own)
	}
}

// flannelPicks has the addresses of a node that match the first pattern with any match (flannel's main.go).
func flannelPicks(flags []string, held []netip.Addr) []netip.Addr {
	for _, flag := range flags {
		pattern := regexp.MustCompile(strings.TrimPrefix(flag, "--iface-regex="))
		if got := slices.DeleteFunc(slices.Clone(held), func(a netip.Addr) bool { return !pattern.MatchString(a.String()) }); len(got) > 0 {
			return got
		}
	}
	return nil
}

func (f *fabric) checkMTUs() {
	narrowest := internetMTU
	for _, h := range f.hosts {
		narrowest = min(narrowest, h.mtu)
		for _, peer := range f.hosts {
			if peer.Network == h.Network && h.mtu > peer.capacity {
				f.fault("the MTU of %s is %d, and the path to %s carries %d", h, h.mtu, peer, peer.capacity)
			}
		}
	}
	cilium := int(f.w.Object("release-cilium.kube-system").Int("spec", "forProvider", "values", "MTU"))
	flannel := f.controlPlanes()[0].config.Cluster().Network().CNI().Name() == "flannel"
	for _, h := range f.hosts {
		// Unless it is told an MTU, Flannel takes that of the private link.
		if mtu := cmp.Or(f.w.Talos.FlannelMTU, h.mtu); flannel && h.kubeSpan() > 0 && mtu > h.kubeSpan() {
			f.fault("Flannel's MTU of %d does not fit %s", mtu, h)
		}
		if h.kubeSpan()+80 > narrowest {
			f.fault("KubeSpan's MTU on %s is %d, and the narrowest link has %d", h, h.kubeSpan(), narrowest)
		}
		if cilium > narrowest || (h.kubeSpan() > 0 && cilium > h.kubeSpan()) {
			f.fault("Cilium's MTU of %d does not fit %s", cilium, h)
		}
	}
}

func (f *fabric) checkBalancers() {
	want := f.w.Nodes("control-plane")
	slices.Sort(want)
	for _, cloud := range f.w.Clouds() {
		for _, b := range cloud.Balancers() {
			if !slices.Equal(b.Healthy, want) {
				f.fault("the health checks of %v reach %v", b.Addresses, b.Healthy)
			}
		}
	}
}

// management returns an address that the steps come from, to a private or a public one.
func management(w *world.World, to netip.Addr) netip.Addr {
	for _, list := range [][]object.Value{w.Input.List("managementCIDRs"), w.XR.List("spec", "talos", "allowedCIDRs"), w.XR.List("spec", "api", "allowedCIDRs")} {
		for _, text := range list {
			if addr := netip.MustParsePrefix(text.Text()).Addr().Next(); addr.IsPrivate() == to.IsPrivate() && addr.Is4() == to.Is4() {
				return addr
			}
		}
	}
	return netip.Addr{}
}

func networkOf(m standin.Machine, to netip.Addr) string {
	if to.IsPrivate() {
		return m.Network
	}
	return ""
}

func (f *fabric) fromManagement(m standin.Machine, to netip.Addr, port int) []*host {
	return f.arrive(networkOf(m, to), standin.Packet{From: management(f.w, to), To: to, Protocol: tcp, Port: port})
}

func (f *fabric) checkKubeconfig() {
	server, err := url.Parse(pki.ReadKubeconfig(f.w.Object("kubeconfig").Data("kubeconfig")).Server)
	if err != nil || server.Host == "" {
		f.fault("the kubeconfig has no server")
		return
	}
	answer := f.controlPlanes()
	addr, err := netip.ParseAddr(server.Hostname())
	if err == nil {
		answer = f.fromManagement(answer[0].Machine, addr, apiPort)
	}
	if len(answer) == 0 {
		f.fault("the kubeconfig's server %s does not answer", server.Host)
	}
	for _, h := range answer {
		// Talos adds a node's own addresses.
		named := slices.Contains(h.config.Cluster().CertSANs(), server.Hostname()) || (addr.IsValid() && (addr == h.PrivateIP || addr == h.PublicIPv4))
		if !h.controlPlane() || !named {
			f.fault("%s answers for %s without a certificate for it", h, server.Host)
		}
	}
}

// checkStep is for the moment at which a step runs. A node without a config answers by DHCP's routes.
func (f *fabric) checkStep(t task.Task) {
	dial := func(n task.Node, ports ...int) {
		m, _ := machine(f.w, n.Name)
		to, _ := netip.ParseAddr(n.Endpoint)
		configured := f.where(func(h *host) bool { return h.node == n.Name })
		for _, port := range ports {
			if !slices.Contains(delivered(f.w, networkOf(m, to), standin.Packet{From: management(f.w, to), To: to, Protocol: tcp, Port: port}), m.Name) ||
				(len(configured) > 0 && !slices.Equal(f.fromManagement(m, to, port), configured)) {
				f.fault("the %s step does not reach %s at %s port %d", t.Kind, n.Name, n.Endpoint, port)
			}
		}
	}
	for _, n := range t.ControlPlanes {
		dial(n, talosPort, apiPort)
	}
	for _, n := range t.Nodes {
		if t.Kind == task.Install {
			dial(n, sshPort)
		}
		if t.Kind == task.Install || t.Kind == task.Configure {
			dial(n, talosPort)
		}
	}
}

func (f *fabric) warned(text string) bool {
	return slices.ContainsFunc(f.w.Status().Warnings, func(w string) bool { return strings.Contains(w, text) })
}

func (f *fabric) publicAddresses() []netip.Addr {
	var all []netip.Addr
	for _, h := range f.hosts {
		all = append(append(all, h.held()...), h.PublicIPv4)
		for _, b := range h.cloud.Balancers() {
			all = append(all, b.Addresses...)
		}
	}
	slices.SortFunc(all, netip.Addr.Compare)
	return slices.DeleteFunc(slices.Compact(all), func(a netip.Addr) bool { return !a.IsValid() || a.IsPrivate() })
}

// checkClosed counts a packet that gets past the cloud, whether or not the node could answer it.
func (f *fabric) checkClosed() {
	for _, to := range f.publicAddresses() {
		from := map[bool]netip.Addr{true: stranger, false: stranger6}[to.Is4()]
		for _, flow := range flows {
			p := standin.Packet{From: from, To: to, Protocol: flow.protocol, Port: flow.port}
			if len(delivered(f.w, "", p)) > 0 {
				f.fault("a stranger reaches %s at %s", flow.name, to)
			}
			if p.From = management(f.w, to); p.From.IsValid() && flow.port != apiPort && flow.port != talosPort && len(delivered(f.w, "", p)) > 0 {
				f.fault("the management cluster reaches %s at %s", flow.name, to)
			}
		}
		if len(delivered(f.w, "", standin.Packet{From: management(f.w, to), To: to, Protocol: tcp, Port: sshPort})) > 0 {
			f.fault("SSH is still open at %s", to)
		}
	}
	for _, h := range f.hosts {
		if f.shared(h) && !f.warned("every port") && slices.Contains(delivered(f.w, h.Network, standin.Packet{From: neighbour, To: h.PrivateIP, Protocol: tcp, Port: 10250}), h.Name) {
			f.fault("a neighbour reaches the kubelet of %s, and no warning says so", h)
		}
	}
}

// spec returns a host's pool and site, if the XR itself has them.
func (f *fabric) spec(h *host) (pool, site object.Value) {
	spec := f.w.XR.Get("spec")
	if h.controlPlane() {
		pool = spec.Get("controlPlane")
	}
	for _, p := range spec.List("pools") {
		if p.Text("name") == h.pool {
			pool = p
		}
	}
	for _, s := range spec.List("sites") {
		if s.Text("name") == pool.Text("site") || pool.Text("site") == "" {
			site = s
		}
	}
	return pool, site
}

// shared reports whether others than the cluster can send into a host's private network.
func (f *fabric) shared(h *host) bool {
	_, site := f.spec(h)
	return site.Bool("network", "reachable") || site.Get("network", "existing").Exists()
}

// checkOwnRules expects of each of these ports just what the spec's rules say. They
// are written as numbers, for the whole internet.
func (f *fabric) checkOwnRules(h *host) {
	pool, site := f.spec(h)
	rules := slices.Concat(f.w.XR.List("spec", "firewallRules"), site.List("firewallRules"), pool.List("firewallRules"))
	for _, port := range []int{80, 587, 8443} {
		in, out, closed := false, false, false
		for _, r := range rules {
			listed := slices.ContainsFunc(r.List("ports"), func(p object.Value) bool { return p.Int() == int64(port) })
			if r.Text("direction") == "Egress" {
				out, closed = out || listed, true
			} else {
				in = in || listed
			}
		}
		if got := len(f.arrive("", standin.Packet{From: stranger, To: h.PublicIPv4, Protocol: tcp, Port: port})) > 0; h.PublicIPv4.IsValid() && got != in {
			f.fault("port %d of %s is open: %t, against the rules", port, h, got)
		}
		got := h.leaves(standin.Packet{To: stranger, Protocol: tcp, Port: port})
		if excused := got && !h.PublicIPv4.IsValid() && f.warned("gateway"); got != (out || !closed) && !excused {
			f.fault("%s may dial port %d: %t, against the rules", h, port, got)
		}
	}
}
