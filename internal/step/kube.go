package step

import (
	"cmp"
	"context"
	"encoding/json"
	"net"
	"net/http"
	"slices"
	"strconv"
	"sync/atomic"

	"k8s.io/apimachinery/pkg/version"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"

	"github.com/functiontaloscluster/function-talos-cluster/internal/step/failure"
	"github.com/functiontaloscluster/function-talos-cluster/internal/step/stepenv"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// fieldManager owns what the steps write to the workload cluster.
const fieldManager = "function-talos-cluster"

// oldServerName is in the certificate of every API server that Talos runs (v1.13.9, secrets/kubernetes_cert_sans.go).
// That of an old control plane lacks Access.ServerName.
const oldServerName = "kubernetes.default.svc"

// An apiServer is the Kubernetes API on one control plane.
type apiServer struct {
	kubernetes.Interface
	dynamic dynamic.Interface
	node    string
}

// A kubePool holds a client for each control plane. It uses no load balancer or
// VIP, which may be private or still point at a node that is rebooting.
type kubePool struct {
	transport, oldTransport *http.Transport

	servers []*apiServer
	last    atomic.Pointer[apiServer]
}

func newKubePool(access task.Access, controlPlanes []task.Node, dial stepenv.Dialer) (*kubePool, error) {
	c := access.Kubernetes
	if len(c.CA) == 0 || len(c.Cert) == 0 {
		return nil, failure.Errorf("the task has none")
	}
	tls, err := rest.TLSConfigFor(&rest.Config{TLSClientConfig: rest.TLSClientConfig{CAData: c.CA, CertData: c.Cert, KeyData: c.Key, ServerName: access.ServerName}})
	if err != nil {
		return nil, err
	}
	// Over HTTP/1.1 a request that times out takes its dead connection with it.
	p := &kubePool{transport: &http.Transport{DialContext: dial, TLSClientConfig: tls, MaxIdleConnsPerHost: task.MaxNodes}}
	p.oldTransport = p.transport.Clone()
	p.oldTransport.TLSClientConfig.ServerName = oldServerName
	for _, n := range controlPlanes {
		if n.Endpoint == "" {
			continue
		}
		config := &rest.Config{
			Host:      "https://" + net.JoinHostPort(n.Endpoint, strconv.Itoa(task.KubernetesPort)),
			Transport: p.transport, Timeout: callTimeout, QPS: -1, UserAgent: fieldManager, WarningHandler: rest.NoWarnings{},
		}
		if n.Old {
			config.Transport = p.oldTransport
		}
		s := &apiServer{node: n.Name}
		if s.Interface, err = kubernetes.NewForConfig(config); err != nil {
			return nil, err
		}
		if s.dynamic, err = dynamic.NewForConfig(config); err != nil {
			return nil, err
		}
		p.servers = append(p.servers, s)
	}
	return p, nil
}

func (p *kubePool) close() {
	p.transport.CloseIdleConnections()
	p.oldTransport.CloseIdleConnections()
}

// readyServer returns an API server that is ready. It returns the same one for as long as that stays ready.
func (p *kubePool) readyServer(ctx context.Context) (*apiServer, error) {
	if s := p.last.Load(); s != nil && s.ready(ctx) == nil {
		return s, nil
	}
	i, errs := race(ctx, p.servers, func(ctx context.Context, s *apiServer) error { return s.ready(ctx) })
	if i < 0 {
		p.last.Store(nil)
		return nil, failure.New(task.ClusterDown, "no control plane serves the Kubernetes API: %w", cmp.Or(append(errs, errNoControlPlane)...))
	}
	p.last.Store(p.servers[i])
	return p.servers[i], nil
}

// version returns the version of one control plane's API server, which must be ready.
func (p *kubePool) version(ctx context.Context, node string) (string, error) {
	i := slices.IndexFunc(p.servers, func(s *apiServer) bool { return s.node == node })
	if i < 0 {
		return "", failure.Errorf("cannot reach the API server on %s: it has no address", node)
	}
	if err := p.servers[i].ready(ctx); err != nil {
		return "", err
	}
	var info version.Info
	body, err := p.servers[i].get(ctx, "/version")
	if err == nil {
		err = json.Unmarshal(body, &info)
	}
	return info.GitVersion, failure.Wrapf(err, "cannot get the version of the API server on %s", node)
}

func (s *apiServer) get(ctx context.Context, path string) ([]byte, error) {
	return s.CoreV1().RESTClient().Get().AbsPath(path).MaxRetries(0).DoRaw(ctx)
}

func (s *apiServer) ready(ctx context.Context) error {
	_, err := s.get(ctx, "/readyz")
	return failure.Wrapf(err, "the API server on %s is not ready", s.node)
}
