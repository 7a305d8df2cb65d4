// Package kube runs a real etcd and kube-apiserver for a test, and finds the
// programs and files that tests need.
package kube

import (
	"errors"
	"fmt"
	"net/http"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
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

// Start runs a Server until the test ends. Flags go to kube-apiserver. With
// --service-account-issuer=..., they must also name the service accounts' keys.
func Start(t testing.TB, flags ...string) *Server {
	t.Helper()
	ports := FreePorts(t, 2)
	client, peer := fmt.Sprint("http://127.0.0.1:", ports[0]), fmt.Sprint("http://127.0.0.1:", ports[1])
	s := &Server{Authority: NewAuthority(t), etcdURL: client, peerURL: peer, dir: t.TempDir()}
	s.etcd = Run(t, Program(t, "etcd"), "--data-dir", s.dataDir(), "--unsafe-no-fsync",
		"--listen-client-urls", client, "--advertise-client-urls", client,
		"--listen-peer-urls", peer, "--initial-advertise-peer-urls", peer, "--initial-cluster", "default="+peer)
	s.startAPI(t, flags)
	return s
}

// Join runs another kube-apiserver on the Server's etcd until the test ends, as a second
// control plane does. It has only the flags given here. The result is an administrator's.
func (s *Server) Join(t testing.TB, flags ...string) *rest.Config {
	t.Helper()
	other := &Server{Authority: s.Authority, etcdURL: s.etcdURL}
	other.startAPI(t, flags)
	return other.Config
}

func (s *Server) startAPI(t testing.TB, flags []string) {
	t.Helper()
	// etcd may not have opened its ports yet.
	port := ""
	for port == "" || strings.HasSuffix(s.etcdURL, ":"+port) || strings.HasSuffix(s.peerURL, ":"+port) {
		port = strconv.Itoa(FreePorts(t, 1)[0])
	}
	s.host = "https://127.0.0.1:" + port
	certs := s.Authority.Issue(t, "kube-apiserver")
	key := filepath.Join(certs, "tls.key")
	// These flags add up when they are repeated.
	if !slices.ContainsFunc(flags, func(flag string) bool { return strings.HasPrefix(flag, "--service-account-issuer=") }) {
		flags = append([]string{"--service-account-issuer", s.host, "--service-account-key-file", key, "--service-account-signing-key-file", key}, flags...)
	}
	s.apiserver = Run(t, Program(t, "kube-apiserver"), append([]string{
		"--etcd-servers", s.etcdURL,
		"--bind-address", "127.0.0.1", "--advertise-address", "127.0.0.1", "--secure-port", port,
		"--endpoint-reconciler-type", "none", "--service-cluster-ip-range", "10.96.0.0/16",
		"--tls-cert-file", filepath.Join(certs, "tls.crt"), "--tls-private-key-file", key,
		"--client-ca-file", filepath.Join(certs, "ca.crt"), "--authorization-mode", "RBAC",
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
