package step

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"net"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/crossplane/function-sdk-go/errors"
	"github.com/siderolabs/talos/pkg/machinery/client"
	"google.golang.org/grpc"
	"google.golang.org/grpc/connectivity"
	"google.golang.org/protobuf/types/known/emptypb"

	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

var (
	// errForeign is maintenance mode, or a node of another cluster.
	errForeign = errors.New("it does not hold the cluster's certificate")

	// errMisnamed is another node of this cluster.
	errMisnamed = errors.New("it has another hostname")
)

// A talosPool holds a mutual TLS client for each endpoint, until its context ends.
type talosPool struct {
	ctx   context.Context
	dial  dialer
	roots *x509.CertPool
	cert  tls.Certificate

	mu      sync.Mutex
	clients map[string]*conn
}

// A conn is a client that closes with its pool, or sooner.
type conn struct {
	*client.Client
	close context.CancelFunc
}

func newTalosPool(ctx context.Context, c task.Credentials, dial dialer) (*talosPool, error) {
	p := &talosPool{ctx: ctx, dial: dial, roots: x509.NewCertPool(), clients: map[string]*conn{}}
	if !p.roots.AppendCertsFromPEM(c.CA) {
		return nil, errors.New("the CA is not a PEM certificate")
	}
	var err error
	p.cert, err = tls.X509KeyPair(c.Cert, c.Key)
	return p, err
}

func (p *talosPool) connect(endpoint string, config *tls.Config) (*conn, error) {
	c, err := client.New(p.ctx,
		client.WithEndpoints(net.JoinHostPort(endpoint, strconv.Itoa(task.TalosPort))),
		client.WithTLSConfig(config),
		client.WithGRPCDialOptions(grpc.WithNoProxy(), grpc.WithContextDialer(func(ctx context.Context, addr string) (net.Conn, error) {
			return p.dial(ctx, "tcp", addr)
		})))
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithCancel(p.ctx)
	context.AfterFunc(ctx, func() { _ = c.Close() })
	return &conn{Client: c, close: cancel}, nil
}

func (p *talosPool) get(endpoint string) (*conn, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if c := p.clients[endpoint]; c != nil {
		if c.Conn().GetState() != connectivity.TransientFailure {
			return c, nil
		}
		// It would repeat its last error through a backoff of up to two minutes.
		// Others may still be about to read that error.
		time.AfterFunc(callTimeout, c.close)
	}
	c, err := p.connect(endpoint, &tls.Config{
		Certificates:       []tls.Certificate{p.cert},
		InsecureSkipVerify: true, //nolint:gosec // VerifyConnection does it all, and tells a foreign signer from other faults.
		VerifyConnection:   func(s tls.ConnectionState) error { return p.verify(s.PeerCertificates[0], endpoint) },
	})
	p.clients[endpoint] = c
	return c, err
}

func (p *talosPool) verify(cert *x509.Certificate, endpoint string) error {
	_, err := cert.Verify(x509.VerifyOptions{Roots: p.roots})
	if errors.As(err, &x509.UnknownAuthorityError{}) {
		return errForeign
	}
	if err != nil {
		return err
	}
	return cert.VerifyHostname(endpoint)
}

// A route leads to a node's Talos API: straight, or through a control plane.
type route struct{ endpoint, proxyTo string }

func (r *run) routes(n task.Node) []route {
	var routes []route
	if n.Endpoint != "" {
		routes = append(routes, route{endpoint: n.Endpoint})
	}
	// Remove and keep must not miss a control plane that only its peers can still reach.
	if n.Address == "" || (n.ControlPlane && n.Endpoint != "" && r.task.Kind != task.Remove && r.task.Kind != task.Keep) {
		return routes
	}
	for _, cp := range r.task.ControlPlanes {
		if cp.Endpoint != "" && cp.Name != n.Name {
			routes = append(routes, route{endpoint: cp.Endpoint, proxyTo: n.Address})
		}
	}
	return routes
}

// reach finds a way to a node that holds the cluster's certificate and has the
// right hostname. Nothing else hands out a machine, so nothing touches a stranger.
func (r *run) reach(ctx context.Context, n task.Node) (*machine, error) {
	var candidates []*machine
	for _, way := range r.routes(n) {
		c, err := r.talos.get(way.endpoint)
		if err != nil {
			return nil, fail(task.Unreachable, "cannot make a client for %s: %w", way.endpoint, err)
		}
		candidates = append(candidates, &machine{Node: n, client: c.Client, route: way})
	}
	if len(candidates) == 0 {
		return nil, fail(task.Unreachable, "cannot reach %s: it has no address", n.Name)
	}
	i, errs := race(ctx, candidates, func(ctx context.Context, m *machine) error { return m.identify(ctx) })
	if i >= 0 {
		return candidates[i], nil
	}
	for _, kind := range []error{errMisnamed, errForeign} {
		for _, err := range errs {
			if errors.Is(err, kind) {
				return nil, fail(task.WrongMachine, "cannot trust what answers for %s: %w", n.Name, err)
			}
		}
	}
	return nil, fail(task.Unreachable, "cannot reach %s: %s", n.Name, message(errs[0]))
}

func (m *machine) identify(ctx context.Context) error {
	ctx, cancel := m.call(ctx)
	defer cancel()
	rsp, err := m.client.MachineClient.Hostname(ctx, &emptypb.Empty{})
	// gRPC keeps only the text of a handshake's error.
	if err != nil && m.route.proxyTo == "" && strings.Contains(err.Error(), errForeign.Error()) {
		return errForeign
	}
	if err != nil {
		return err
	}
	return named(only(rsp.GetMessages()).GetHostname(), m.Name)
}

func named(hostname, want string) error {
	if hostname == "" {
		// The API answers before the cloud's metadata has arrived.
		return errors.Errorf("%s has no hostname yet", want)
	}
	if short, _, _ := strings.Cut(hostname, "."); short != want && hostname != want {
		return errors.Errorf("%w, %q", errMisnamed, hostname)
	}
	return nil
}

// only is the reply of the one node that was asked, or nil.
func only[T any](messages []*T) *T {
	if len(messages) == 0 {
		return nil
	}
	return messages[0]
}

// message leaves out gRPC's prefix.
func message(err error) string {
	if s := client.Status(err); s != nil {
		return s.Message()
	}
	return err.Error()
}
