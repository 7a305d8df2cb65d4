package step

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"net"
	"strconv"
	"sync"
	"time"

	"github.com/crossplane/function-sdk-go/errors"
	"github.com/siderolabs/talos/pkg/machinery/client"
	"google.golang.org/grpc"
	"google.golang.org/grpc/connectivity"

	"github.com/functiontaloscluster/function-talos-cluster/internal/step/failure"
	"github.com/functiontaloscluster/function-talos-cluster/internal/step/stepenv"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

var (
	// errForeign means that a machine in maintenance mode answers, or a node of another cluster.
	errForeign = failure.Errorf("it does not hold the cluster's certificate")

	// errWrongHostname means that another node of this cluster answers.
	errWrongHostname = failure.Errorf("it has another hostname")
)

// A talosPool holds a mutual TLS client for each endpoint, until its context ends.
type talosPool struct {
	ctx   context.Context
	dial  stepenv.Dialer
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

func newTalosPool(ctx context.Context, c task.Credentials, dial stepenv.Dialer) (*talosPool, error) {
	p := &talosPool{ctx: ctx, dial: dial, roots: x509.NewCertPool(), clients: map[string]*conn{}}
	if !p.roots.AppendCertsFromPEM(c.CA) {
		return nil, failure.Errorf("the CA is not a PEM certificate")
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
		// gRPC would repeat this connection's last error through a backoff of up to two minutes,
		// so replace it. Close it later, because other requests may still be reading that error.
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

// first returns the reply of the one node that was asked, or nil.
func first[T any](messages []*T) *T {
	if len(messages) == 0 {
		return nil
	}
	return messages[0]
}

// talosText is a Talos error as an argument of failure.Errorf.
func talosText(err error) failure.Text {
	return failure.Text{Log: message(err), Report: failure.Cause(err)}
}

// message returns the text of a Talos error without gRPC's prefix.
func message(err error) string {
	if s := client.Status(err); s != nil {
		return s.Message()
	}
	return err.Error()
}
