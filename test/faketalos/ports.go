package faketalos

import (
	"context"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"fmt"
	"net"
	"net/netip"
	"slices"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/siderolabs/talos/pkg/machinery/config"
	"github.com/siderolabs/talos/pkg/machinery/constants"

	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// Dial connects to a node's address and port when Options.Listen is not set. It
// only ever dials loopback.
func (f *Fleet) Dial(ctx context.Context, network, addr string) (net.Conn, error) {
	target, err := netip.ParseAddrPort(addr)
	if err != nil {
		return nil, fmt.Errorf("cannot dial %s: %w", addr, err)
	}
	// With the lock held the port cannot close and go to someone else.
	f.mu.Lock()
	defer f.mu.Unlock()
	local, ok := f.loopback[target]
	if !ok {
		return nil, fmt.Errorf("dial %s %s: %w", network, addr, syscall.ECONNREFUSED)
	}
	return (&net.Dialer{}).DialContext(ctx, network, local)
}

// ports is one server, on every address of a node.
type ports struct {
	fleet     *Fleet
	addresses []netip.Addr
	port      uint16

	// config is what its certificate follows from; nil in maintenance mode.
	config config.Provider

	// tls is what the Talos API gives each new connection.
	tls atomic.Pointer[tls.Config]

	mu     sync.Mutex
	closed bool
	open   []func()
}

// serve opens and closes the node's ports to match its state.
func (n *node) serve() {
	if n.active != nil && n.issuer == nil {
		n.issuer = n.trustd()
	}
	up := n.age >= ticksToAPI && !n.faults.TalosAPI && !n.offline && (n.maintenance() || n.issuer != nil)
	// A real node swaps its certificate under open connections, so only the end of
	// maintenance mode or a new address drops them.
	if n.talos != nil && (!up || (n.talos.config == nil) != (n.active == nil) || !slices.Equal(n.talos.addresses, n.addresses())) {
		n.talos.close()
		n.talos = nil
	}
	if up && n.talos == nil {
		n.talos = n.open(task.TalosPort, n.serveTalos)
	}
	n.renew()

	if n.kube != nil && (n.apiServer() == "" || !kubernetesTrust(n.kube.config).equal(kubernetesTrust(n.active))) {
		n.kube.close()
		n.kube = nil
	}
	if n.kube == nil && n.apiServer() != "" {
		n.kube = n.open(task.KubernetesPort, n.serveKubernetes)
	}
}

// A server serves listeners until it is stopped.
type server struct {
	serve func(net.Listener) error
	stop  func()
}

func (n *node) open(port uint16, build func() (server, error)) *ports {
	f := n.fleet
	p := &ports{fleet: f, addresses: n.addresses(), port: port, config: n.active}
	if port == task.TalosPort {
		// Its server reads the certificate from there.
		n.talos = p
	}
	s, err := build()
	if err != nil {
		f.violate(CannotServe, n, err.Error())
		return p
	}
	// Stopping waits for calls, which may be waiting for the Fleet's lock.
	p.track(func() { go s.stop() })
	for _, ip := range p.addresses {
		l, err := f.listen(netip.AddrPortFrom(ip, port))
		if err != nil {
			f.violate(CannotServe, n, err.Error())
			continue
		}
		p.track(func() { _ = l.Close() })
		go s.serve(listener{Listener: l, ports: p}) //nolint:errcheck // It ends when the listener closes.
	}
	return p
}

func (f *Fleet) listen(addr netip.AddrPort) (net.Listener, error) {
	if f.opts.Listen != nil {
		return f.opts.Listen(addr)
	}
	if _, taken := f.loopback[addr]; taken {
		return nil, fmt.Errorf("cannot listen on %s: %w", addr, syscall.EADDRINUSE)
	}
	l, err := net.Listen("tcp", "127.0.0.1:0")
	if err == nil {
		f.loopback[addr] = l.Addr().String()
	}
	return l, err
}

func (p *ports) track(closeIt func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.closed {
		closeIt()
		return
	}
	p.open = append(p.open, closeIt)
}

// close drops every connection.
func (p *ports) close() {
	if p == nil {
		return
	}
	for _, ip := range p.addresses {
		delete(p.fleet.loopback, netip.AddrPortFrom(ip, p.port))
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.closed = true
	for _, closeIt := range p.open {
		closeIt()
	}
}

type listener struct {
	net.Listener
	ports *ports
}

func (l listener) Accept() (net.Conn, error) {
	conn, err := l.Listener.Accept()
	if err == nil {
		l.ports.track(func() { _ = conn.Close() })
	}
	return conn, err
}

// talosTLS follows the certificate as it is renewed.
func (n *node) talosTLS() (*tls.Config, error) {
	p := n.talos
	return &tls.Config{GetConfigForClient: func(*tls.ClientHelloInfo) (*tls.Config, error) { return p.tls.Load(), nil }}, n.loadTalosTLS(p)
}

func (n *node) loadTalosTLS(p *ports) error {
	if n.active == nil {
		cert, err := n.certify(nil, []string{constants.MaintenanceServiceCommonName})
		p.tls.Store(&tls.Config{Certificates: []tls.Certificate{cert}, MinVersion: tls.VersionTLS13})
		return err
	}
	config, err := n.mutualTLS(talosTrust(n.issuer), append([]string{n.hostname()}, n.active.Machine().Security().CertSANs()...))
	if err == nil {
		p.tls.Store(config)
	}
	return err
}

func (n *node) mutualTLS(t trust, names []string) (*tls.Config, error) {
	ca, err := tls.X509KeyPair(t.issuer.Crt, t.issuer.Key)
	if err != nil {
		return nil, fmt.Errorf("cannot load a CA from the config: %w", err)
	}
	cert, err := n.certify(&ca, names)
	pool := x509.NewCertPool()
	for _, accepted := range t.accepted {
		pool.AppendCertsFromPEM(accepted)
	}
	return &tls.Config{Certificates: []tls.Certificate{cert}, ClientCAs: pool, ClientAuth: tls.RequireAndVerifyClientCert, MinVersion: tls.VersionTLS12, SessionTicketsDisabled: true}, err
}

// certify issues a certificate for the node's addresses and the names. Without a CA it signs itself.
func (n *node) certify(ca *tls.Certificate, names []string) (tls.Certificate, error) {
	cert := &x509.Certificate{
		Subject:   pkix.Name{CommonName: names[0]},
		NotBefore: time.Now().Add(-time.Minute), NotAfter: time.Now().Add(24 * time.Hour),
		KeyUsage: x509.KeyUsageDigitalSignature, ExtKeyUsage: []x509.ExtKeyUsage{x509.ExtKeyUsageServerAuth},
	}
	for _, ip := range n.addresses() {
		cert.IPAddresses = append(cert.IPAddresses, ip.AsSlice())
	}
	for _, name := range names {
		if ip := net.ParseIP(name); ip != nil {
			cert.IPAddresses = append(cert.IPAddresses, ip)
			continue
		}
		cert.DNSNames = append(cert.DNSNames, name)
	}
	if ca == nil {
		ca = &tls.Certificate{Leaf: cert, PrivateKey: n.fleet.key}
	}
	der, err := x509.CreateCertificate(rand.Reader, cert, ca.Leaf, n.fleet.key.Public(), ca.PrivateKey)
	if err != nil {
		return tls.Certificate{}, fmt.Errorf("cannot sign a certificate: %w", err)
	}
	return tls.Certificate{Certificate: [][]byte{der}, PrivateKey: n.fleet.key}, nil
}
