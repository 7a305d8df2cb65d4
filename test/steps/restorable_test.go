package steps

import (
	"context"
	"encoding/json"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"sync"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/rest"

	"github.com/functiontaloscluster/function-talos-cluster/test/fakekube"
	"github.com/functiontaloscluster/function-talos-cluster/test/faketalos"
)

// A restorable is fakekube with ConfigMaps, which can be applied and read. Its snapshots hold those and the Nodes.
type restorable struct {
	config *rest.Config
	nodes  corev1client.NodeInterface
	rest   http.Handler

	mu         sync.Mutex
	configMaps map[string]json.RawMessage
}

type restorableContent struct {
	Nodes      []corev1.Node
	ConfigMaps map[string]json.RawMessage
}

func startRestorable(t *testing.T) *restorable {
	t.Helper()
	inner := fakekube.Start(t)
	proxy := httputil.NewSingleHostReverseProxy(must(url.Parse(inner.Host)))
	proxy.Transport, proxy.ErrorLog = inner.Transport, log.New(io.Discard, "", 0)
	b := &restorable{nodes: kubernetes.NewForConfigOrDie(inner).CoreV1().Nodes(), rest: proxy, configMaps: map[string]json.RawMessage{}}
	s := httptest.NewServer(b)
	t.Cleanup(s.Close)
	b.config = &rest.Config{Host: s.URL, Transport: s.Client().Transport, QPS: -1}
	return b
}

func (b *restorable) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	// No controller publishes the authorities here. TestRealRestore has those ConfigMaps.
	if r.URL.Path == "/api/v1/configmaps" {
		w.Header().Set("Content-Type", "application/json")
		_, _ = io.WriteString(w, `{"apiVersion": "v1", "kind": "ConfigMapList"}`)
		return
	}
	if !strings.Contains(r.URL.Path, "/configmaps/") {
		b.rest.ServeHTTP(w, r)
		return
	}
	body, err := io.ReadAll(r.Body)
	b.mu.Lock()
	defer b.mu.Unlock()
	if err == nil && r.Method == http.MethodPatch {
		b.configMaps[r.URL.Path] = body
	}
	if b.configMaps[r.URL.Path] == nil {
		http.NotFound(w, r)
		return
	}
	w.Header().Set("Content-Type", "application/json")
	_, _ = w.Write(b.configMaps[r.URL.Path])
}

func (b *restorable) Snapshot() ([]byte, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	list, err := b.nodes.List(context.Background(), metav1.ListOptions{})
	if err != nil {
		return nil, err
	}
	content, err := json.Marshal(restorableContent{Nodes: list.Items, ConfigMaps: b.configMaps})
	return faketalos.SnapshotOf(content), err
}

func (b *restorable) Restore(snapshot []byte) error {
	ctx := context.Background()
	b.mu.Lock()
	defer b.mu.Unlock()
	var saved restorableContent
	content, err := faketalos.ContentOf(snapshot)
	if err == nil {
		err = json.Unmarshal(content, &saved)
	}
	if err != nil {
		return err
	}
	b.configMaps = saved.ConfigMaps
	list, err := b.nodes.List(ctx, metav1.ListOptions{})
	if err != nil {
		return err
	}
	for _, node := range list.Items {
		if err := b.nodes.Delete(ctx, node.Name, metav1.DeleteOptions{}); err != nil {
			return err
		}
	}
	for _, node := range saved.Nodes {
		if _, err := b.nodes.Create(ctx, &node, metav1.CreateOptions{}); err != nil {
			return err
		}
	}
	return nil
}
