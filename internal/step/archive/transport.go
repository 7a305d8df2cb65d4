package archive

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"net"
	"net/http"
	"time"

	"github.com/functiontaloscluster/function-talos-cluster/internal/step/stepenv"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

const (
	dialTimeout = 15 * time.Second

	// stallTimeout is how long a connection may carry nothing. A whole request has no limit, because a large backup takes long.
	stallTimeout = 45 * time.Second
)

// newTransport uses no proxy, and trusts ca besides the system's roots.
func newTransport(ca []byte, dial stepenv.Dialer) (*http.Transport, error) {
	roots, err := x509.SystemCertPool()
	if err != nil {
		roots = x509.NewCertPool()
	}
	if len(ca) > 0 && !roots.AppendCertsFromPEM(ca) {
		return nil, final(task.StoreFailed, "the store's CA holds no certificate in PEM")
	}
	return &http.Transport{
		DialContext: func(ctx context.Context, network, addr string) (net.Conn, error) {
			ctx, cancel := context.WithTimeout(ctx, dialTimeout)
			defer cancel()
			conn, err := dial(ctx, network, addr)
			if err != nil {
				return nil, err
			}
			return watchedConn{conn}, nil
		},
		TLSClientConfig:    &tls.Config{RootCAs: roots, MinVersion: tls.VersionTLS12},
		IdleConnTimeout:    stallTimeout / 2,
		DisableCompression: true,
	}, nil
}

// A watchedConn fails once it has stalled. Each call moves the deadline of both
// directions, because HTTP waits for the response while it still sends the request.
type watchedConn struct{ net.Conn }

func (c watchedConn) Read(p []byte) (int, error) {
	c.extend()
	return c.Conn.Read(p)
}

func (c watchedConn) Write(p []byte) (int, error) {
	c.extend()
	return c.Conn.Write(p)
}

// extend fails only on a closed connection, which the call after it reports.
func (c watchedConn) extend() { _ = c.SetDeadline(time.Now().Add(stallTimeout)) }
