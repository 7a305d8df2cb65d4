package faketalos

import (
	"encoding/json"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"sync"
	"time"

	authenticationv1 "k8s.io/api/authentication/v1"
	"k8s.io/apimachinery/pkg/version"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
)

func (f *Fleet) connect() error {
	config := rest.CopyConfig(f.opts.Backend)
	config.QPS, config.Timeout, config.WarningHandler = -1, time.Minute, rest.NoWarnings{}
	host, err := url.Parse(config.Host)
	if err != nil {
		return err
	}
	if f.client, err = rest.HTTPClientFor(config); err != nil {
		return err
	}
	f.proxy = &httputil.ReverseProxy{
		Rewrite:    func(r *httputil.ProxyRequest) { r.SetURL(host) },
		Transport:  f.client.Transport,
		ErrorLog:   log.New(io.Discard, "", 0),
		BufferPool: buffers{},
	}
	f.backend, err = kubernetes.NewForConfigAndClient(config, f.client)
	return err
}

// buffers spares the proxy an allocation of 32 KiB for each request.
type buffers struct{}

const bufferSize = 32 << 10

var bufferPool = sync.Pool{New: func() any { return new([bufferSize]byte) }}

func (buffers) Get() []byte  { return bufferPool.Get().(*[bufferSize]byte)[:] }
func (buffers) Put(b []byte) { bufferPool.Put((*[bufferSize]byte)(b)) }

func (n *node) serveKubernetes() (server, error) {
	cluster := n.active.Cluster()
	// These are the names of v1.13.9, secrets/kubernetes_cert_sans.go.
	names := []string{
		"kubernetes", "kubernetes.default", "kubernetes.default.svc", "kubernetes.default.svc." + cluster.Network().DNSDomain(),
		"localhost", "127.0.0.1", n.hostname(), cluster.Endpoint().Hostname(),
	}
	serviceIPs, _ := cluster.Network().APIServerIPs() // The config is valid.
	for _, ip := range serviceIPs {
		names = append(names, ip.String())
	}
	config, err := n.mutualTLS(kubernetesTrust(n.active), append(names, cluster.CertSANs()...))
	if err != nil {
		return server{}, err
	}
	s := &http.Server{Handler: http.HandlerFunc(n.answer), TLSConfig: config, ErrorLog: log.New(io.Discard, "", 0)}
	return server{
		serve: func(l net.Listener) error { return s.ServeTLS(l, "", "") },
		stop:  func() { _ = s.Close() },
	}, nil
}

func (n *node) answer(w http.ResponseWriter, r *http.Request) {
	f := n.fleet
	switch f.fate(Call{Node: n.machine.Name, Method: r.Method + " " + r.URL.Path, Write: r.Method != http.MethodGet}) {
	case Served:
		n.forward(w, r)
	case ReplyLost:
		n.forward(httptest.NewRecorder(), r)
		fallthrough
	case RequestLost:
		http.Error(w, "the connection was lost", http.StatusBadGateway)
	}
}

func (n *node) forward(w http.ResponseWriter, r *http.Request) {
	n.fleet.mu.Lock()
	running, ready := n.apiServer(), n.apiReady()
	n.fleet.mu.Unlock()
	switch {
	case r.URL.Path == "/version" && running != "":
		w.Header().Set("Content-Type", "application/json")
		_ = json.NewEncoder(w).Encode(version.Info{GitVersion: running})
	case !ready:
		http.Error(w, "etcdserver: request timed out", http.StatusInternalServerError)
	case r.URL.Path == "/readyz":
		_, _ = io.WriteString(w, "ok")
	default:
		if r.Method != http.MethodGet {
			defer n.fleet.written.Store(true)
		}
		n.fleet.proxy.ServeHTTP(w, impersonating(r))
	}
}

// impersonating passes the user and groups of the client's certificate on, so that the backend's RBAC decides.
func impersonating(r *http.Request) *http.Request {
	subject := r.TLS.PeerCertificates[0].Subject
	r = r.Clone(r.Context())
	r.Header.Set(authenticationv1.ImpersonateUserHeader, subject.CommonName)
	r.Header[authenticationv1.ImpersonateGroupHeader] = subject.Organization
	return r
}
