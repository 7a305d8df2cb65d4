//go:build e2e

package harness

import (
	"bytes"
	"encoding/json"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	metascheme "k8s.io/apimachinery/pkg/apis/meta/internalversion/scheme"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	"k8s.io/client-go/tools/clientcmd/api"
)

// An applyCache spares the API server the applies that it has already found to change nothing.
// Crossplane applies every composed resource in every reconcile, which is most of a world's work.
//
// It repeats an answer only for the same request, byte for byte, while the object still has the
// version that this request left unchanged. Everything else goes to the server.
type applyCache struct {
	next http.RoundTripper

	mu sync.Mutex

	// noOps are by the object's path, and then by the request's URI, which names the field manager.
	noOps map[string]map[string]noOp
}

// A noOp is an apply that left a version of an object unchanged.
type noOp struct {
	reply

	patch   []byte
	version string
}

// behindApplyCache returns a kubeconfig that acts as the given one does, through an applyCache.
func behindApplyCache(t testing.TB, kubeconfig string) string {
	t.Helper()
	config, err := clientcmd.BuildConfigFromFlags("", kubeconfig)
	must(t, "load a kubeconfig", err)
	transport, err := rest.TransportFor(config)
	must(t, "make a transport", err)
	host, err := url.Parse(config.Host)
	must(t, "read the API server's address", err)
	proxy := httptest.NewServer(&httputil.ReverseProxy{
		Rewrite:   func(r *httputil.ProxyRequest) { r.SetURL(host) },
		Transport: &applyCache{next: transport, noOps: map[string]map[string]noOp{}},
		ErrorLog:  log.New(io.Discard, "", 0),
	})
	t.Cleanup(proxy.Close)

	path := filepath.Join(t.TempDir(), "kubeconfig")
	must(t, "write a kubeconfig", clientcmd.WriteToFile(api.Config{
		Clusters:       map[string]*api.Cluster{"test": {Server: proxy.URL}},
		Contexts:       map[string]*api.Context{"test": {Cluster: "test"}},
		CurrentContext: "test",
	}, path))
	return path
}

func (c *applyCache) RoundTrip(r *http.Request) (*http.Response, error) {
	object := strings.TrimSuffix(r.URL.Path, "/status")
	if r.Header.Get("Content-Type") == string(types.ApplyYAMLPatchType) {
		return c.apply(r, object)
	}
	if r.Method != http.MethodGet {
		defer c.forget(object)
	}
	return c.next.RoundTrip(r)
}

func (c *applyCache) apply(r *http.Request, object string) (*http.Response, error) {
	defer r.Body.Close()
	patch, err := io.ReadAll(r.Body)
	if err != nil {
		return nil, err
	}
	version := c.currentVersion(r, object)
	if known := c.recall(object, r.URL.RequestURI()); version != "" && known.version == version && bytes.Equal(known.patch, patch) {
		return known.to(r), nil
	}

	forward := r.Clone(r.Context())
	forward.Body = io.NopCloser(bytes.NewReader(patch))
	answer, err := fetch(c.next, forward)
	if err == nil && version != "" && versionIn(answer) == version {
		c.remember(object, r.URL.RequestURI(), noOp{answer, patch, version})
	} else {
		c.forget(object)
	}
	if err != nil {
		return nil, err
	}
	return answer.to(r), nil
}

// currentVersion is empty if it cannot be read. It comes from the server's watch cache, so it is no
// older than what any watcher has seen. The client's own writes can be newer: they call forget.
func (c *applyCache) currentVersion(apply *http.Request, object string) string {
	address := url.URL{Scheme: apply.URL.Scheme, Host: apply.URL.Host, Path: object, RawQuery: "resourceVersion=0"}
	r, err := http.NewRequestWithContext(apply.Context(), http.MethodGet, address.String(), nil)
	if err != nil {
		return ""
	}
	r.Header.Set("Accept", "application/vnd.kubernetes.protobuf;as=PartialObjectMetadata;g=meta.k8s.io;v=v1")
	answer, err := fetch(c.next, r)
	if err != nil || !answer.ok() {
		return ""
	}
	var metadata metav1.PartialObjectMetadata
	if _, _, err := metascheme.Codecs.UniversalDeserializer().Decode(answer.body, nil, &metadata); err != nil {
		return ""
	}
	return metadata.ResourceVersion
}

func versionIn(answer reply) string {
	var o struct {
		Metadata struct{ ResourceVersion string }
	}
	if !answer.ok() || json.Unmarshal(answer.body, &o) != nil {
		return ""
	}
	return o.Metadata.ResourceVersion
}

func (c *applyCache) recall(object, uri string) noOp {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.noOps[object][uri]
}

func (c *applyCache) remember(object, uri string, apply noOp) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.noOps[object] == nil {
		c.noOps[object] = map[string]noOp{}
	}
	c.noOps[object][uri] = apply
}

func (c *applyCache) forget(object string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	delete(c.noOps, object)
}
