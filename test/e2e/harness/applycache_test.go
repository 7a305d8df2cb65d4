//go:build e2e

package harness

import (
	"net/http"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/rest"

	"github.com/functiontaloscluster/function-talos-cluster/test/kube"
)

type transportFunc func(*http.Request) (*http.Response, error)

func (f transportFunc) RoundTrip(r *http.Request) (*http.Response, error) { return f(r) }

// TestApplyCache takes one object through its stages, in order.
func TestApplyCache(t *testing.T) {
	// Without a watch cache, another client's write is seen at once.
	config, forwarded := kube.Start(t, "--watch-cache=false").Config, 0
	cachedConfig := rest.CopyConfig(config)
	cachedConfig.Wrap(func(next http.RoundTripper) http.RoundTripper {
		return &applyCache{noOps: map[string]map[string]noOp{}, next: transportFunc(func(r *http.Request) (*http.Response, error) {
			if r.Method == http.MethodPatch {
				forwarded++
			}
			return next.RoundTrip(r)
		})}
	})
	secrets := func(c *rest.Config) dynamic.ResourceInterface {
		return dynamic.NewForConfigOrDie(c).Resource(corev1.SchemeGroupVersion.WithResource("secrets")).Namespace(metav1.NamespaceDefault)
	}
	direct, cached := secrets(config), secrets(cachedConfig)
	edit := func() error {
		_, err := direct.Patch(t.Context(), "a", types.MergePatchType, []byte(`{"metadata": {"labels": {"value": "edited"}}}`), metav1.PatchOptions{})
		return err
	}
	remove := func() error { return direct.Delete(t.Context(), "a", metav1.DeleteOptions{}) }

	stages := []struct {
		reason string
		before func() error
		value  string
	}{
		{reason: "A new object is created.", value: "one"},
		{reason: "Another patch is applied.", value: "two"},
		{reason: "Another client's edit is undone.", before: edit, value: "two"},
		{reason: "A deleted object is created again.", before: remove, value: "two"},
	}
	for _, stage := range stages {
		if stage.before != nil {
			must(t, "change the object", stage.before())
		}
		secret := coreObject("Secret", "a")
		secret.SetLabels(map[string]string{"value": stage.value})
		forwarded = 0
		var answer *Object
		for range 4 {
			var err error
			answer, err = cached.Apply(t.Context(), "a", secret, metav1.ApplyOptions{FieldManager: "test", Force: true})
			must(t, "apply", err)
		}
		stored, err := direct.Get(t.Context(), "a", metav1.GetOptions{})
		must(t, "get the object", err)
		if stored.GetLabels()["value"] != stage.value || toJSON(t, answer) != toJSON(t, stored) {
			t.Errorf("%s\nwant the value %s, got the answer %v and the object %v", stage.reason, stage.value, answer, stored)
		}
		if forwarded != 2 {
			t.Errorf("%s\nthe server must see the change and its first repetition, got %d applies", stage.reason, forwarded)
		}
	}
}
