//go:build e2e

package e2e

import (
	"context"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"

	"github.com/functiontaloscluster/function-talos-cluster/test/faketalos"
)

// A watch looks at a cluster all through a move: at its API as a user, at etcd's members, and at each call that changes a node.
type watch struct {
	fleet *faketalos.Fleet

	// probing is held during a probe, so that none is still on its way after a switch.
	probing sync.Mutex
	api     kubernetes.Interface
	answers int

	mu      sync.Mutex
	writes  []faketalos.Call
	members [][]string
}

// startWatch fails the test for any probe that gets no answer. The watch lasts until stop is called.
func startWatch(t *testing.T, fleet *faketalos.Fleet, api kubernetes.Interface) (w *watch, stop func()) {
	t.Helper()
	w = &watch{fleet: fleet, api: api}
	fleet.Intercept(func(call faketalos.Call) faketalos.Fate {
		// A member leaves only on a call, so each state between two departures is seen.
		w.sampleMembers(t)
		// A review stores nothing.
		if call.Write && !strings.HasSuffix(call.Method, "/tokenreviews") {
			w.mu.Lock()
			defer w.mu.Unlock()
			w.writes = append(w.writes, call)
		}
		return faketalos.Served
	})
	ctx, cancel := context.WithCancel(t.Context())
	var running sync.WaitGroup
	running.Go(func() {
		for w.probe(ctx, t) {
			time.Sleep(100 * time.Millisecond)
		}
	})
	stop = func() {
		cancel()
		running.Wait()
		fleet.Intercept(nil)
	}
	t.Cleanup(stop)
	return w, stop
}

// probe makes one request, and does not repeat it. A fake node serves it only while its etcd has quorum.
func (w *watch) probe(ctx context.Context, t *testing.T) bool {
	w.probing.Lock()
	defer w.probing.Unlock()
	err := w.api.CoreV1().RESTClient().Get().Namespace(metav1.NamespaceDefault).Resource("configmaps").Name("shop").MaxRetries(0).Do(ctx).Error()
	if err == nil {
		w.answers++
	} else if ctx.Err() == nil {
		t.Errorf("the API must answer throughout, but after %d answers and with the members %v: %v", w.answers, w.fleet.Members(), err)
	}
	return err == nil
}

// switchTo is the user changing kubeconfigs.
func (w *watch) switchTo(api kubernetes.Interface) {
	w.probing.Lock()
	defer w.probing.Unlock()
	w.api = api
}

func (w *watch) answered() int {
	w.probing.Lock()
	defer w.probing.Unlock()
	return w.answers
}

// sampleMembers wants more than quorum: no node may be off while it is a member.
func (w *watch) sampleMembers(t *testing.T) {
	w.mu.Lock()
	defer w.mu.Unlock()
	members, nodes := w.fleet.Members(), w.fleet.Nodes()
	if !slices.Equal(members, w.fleet.Members()) {
		return
	}
	// A learner has no name at first.
	members = slices.DeleteFunc(members, func(name string) bool { return name == "" })
	for _, name := range members {
		if !slices.ContainsFunc(nodes, func(n faketalos.Status) bool { return n.Hostname == name && n.On }) && !t.Failed() {
			t.Errorf("%s must not be off while the members are %v", name, members)
		}
	}
	if len(w.members) == 0 || !slices.Equal(members, w.members[len(w.members)-1]) {
		w.members = append(w.members, members)
	}
}

// memberCounts has the size of each membership so far.
func (w *watch) memberCounts() []int {
	w.mu.Lock()
	defer w.mu.Unlock()
	var counts []int
	for _, members := range w.members {
		counts = append(counts, len(members))
	}
	return counts
}

// talosWrites lists the calls so far that changed a node through its Talos API.
func (w *watch) talosWrites() []faketalos.Call {
	return slices.DeleteFunc(w.allWrites(), func(call faketalos.Call) bool { return strings.Contains(call.Method, " ") })
}

// allWrites includes those to Kubernetes.
func (w *watch) allWrites() []faketalos.Call {
	w.mu.Lock()
	defer w.mu.Unlock()
	return slices.Clone(w.writes)
}
