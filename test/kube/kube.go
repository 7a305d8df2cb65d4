// Package kube runs a real etcd and kube-apiserver for a test, and finds the
// programs and files that tests need.
package kube

import (
	"errors"
	"fmt"
	"net/http"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	"k8s.io/client-go/tools/clientcmd/api"
)

// A Server is a Kubernetes API on loopback, with RBAC and no controllers.
type Server struct {
	// Config is an administrator's, without a rate limit.
	Config *rest.Config

	// Authority signs the server's certificate and those of its clients.
	Authority *Authority

	host, etcdURL, peerURL string
	dir                    string

	// mu keeps a snapshot and a restore apart.
	mu              sync.Mutex
	etcd, apiserver *Process
}

// Start runs a Server until the test ends. Flags go to kube-apiserver.
func Start(t testing.TB, flags ...string) *Server {
	t.Helper()
	etcd, apiserver := Program(t, "etcd"), Program(t, "kube-apiserver")
	ports := FreePorts(t, 3)
	client, peer := fmt.Sprint("http://127.0.0.1:", ports[0]), fmt.Sprint("http://127.0.0.1:", ports[1])
	s := &Server{Authority: NewAuthority(t), host: fmt.Sprint("https://127.0.0.1:", ports[2]), etcdURL: client, peerURL: peer, dir: t.TempDir()}
	certs := s.Authority.Issue(t, "kube-apiserver")
	key := filepath.Join(certs, "tls.key")

	s.etcd = Run(t, etcd, "--data-dir", s.dataDir(), "--unsafe-no-fsync",
		"--listen-client-urls", client, "--advertise-client-urls", client,
		"--listen-peer-urls", peer, "--initial-advertise-peer-urls", peer, "--initial-cluster", "default="+peer)
	s.apiserver = Run(t, apiserver, append([]string{
		"--etcd-servers", client,
		"--bind-address", "127.0.0.1", "--advertise-address", "127.0.0.1", "--secure-port", fmt.Sprint(ports[2]),
		"--endpoint-reconciler-type", "none", "--service-cluster-ip-range", "10.96.0.0/16",
		"--tls-cert-file", filepath.Join(certs, "tls.crt"), "--tls-private-key-file", key,
		"--client-ca-file", filepath.Join(certs, "ca.crt"), "--authorization-mode", "RBAC",
		"--service-account-issuer", s.host, "--service-account-key-file", key, "--service-account-signing-key-file", key,
		"--allow-privileged",
		// A test's clients need no protection from each other, and the queues take time to set up.
		"--enable-priority-and-fairness=false", "--max-requests-inflight=0", "--max-mutating-requests-inflight=0",
		// No controller makes the default service account that this plugin asks for.
		"--disable-admission-plugins", "ServiceAccount",
	}, flags...)...)

	config, err := clientcmd.BuildConfigFromFlags("", s.Kubeconfig(t, "admin", "system:masters"))
	if err != nil {
		t.Fatalf("cannot load the kubeconfig: %v", err)
	}
	if err := rest.LoadTLSFiles(config); err != nil {
		t.Fatalf("cannot load the client certificate: %v", err)
	}
	config.QPS = -1
	s.Config = config
	if err := s.awaitReady(); err != nil {
		t.Fatal(err)
	}
	return s
}

func (s *Server) dataDir() string { return filepath.Join(s.dir, "etcd") }

// Kubeconfig writes a kubeconfig for a user, and returns its path.
func (s *Server) Kubeconfig(t testing.TB, user string, groups ...string) string {
	t.Helper()
	dir := s.Authority.Issue(t, user, groups...)
	path := filepath.Join(dir, "kubeconfig")
	err := clientcmd.WriteToFile(api.Config{
		Clusters:       map[string]*api.Cluster{"test": {Server: s.host, CertificateAuthority: "ca.crt"}},
		AuthInfos:      map[string]*api.AuthInfo{"test": {ClientCertificate: "tls.crt", ClientKey: "tls.key"}},
		Contexts:       map[string]*api.Context{"test": {Cluster: "test", AuthInfo: "test"}},
		CurrentContext: "test",
	}, path)
	if err != nil {
		t.Fatalf("cannot write a kubeconfig: %v", err)
	}
	return path
}

func (s *Server) awaitReady() error {
	client, err := rest.HTTPClientFor(s.Config)
	if err != nil {
		return fmt.Errorf("cannot make a client: %w", err)
	}
	answers := func(path string) bool {
		rsp, err := client.Get(s.host + path)
		if err != nil {
			return false
		}
		defer rsp.Body.Close()
		return rsp.StatusCode == http.StatusOK
	}
	deadline := time.Now().Add(3 * time.Minute)
	for !answers("/readyz") || !answers("/api/v1/namespaces/default") {
		if _, exited := s.apiserver.Exited(); exited || time.Now().After(deadline) {
			return errors.New("cannot start kube-apiserver: it did not become ready")
		}
		time.Sleep(100 * time.Millisecond)
	}
	return nil
}
