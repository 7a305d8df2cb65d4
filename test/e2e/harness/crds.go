//go:build e2e

package harness

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	extv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/functiontaloscluster/function-talos-cluster/test/kube"
)

var crdResource = extv1.SchemeGroupVersion.WithResource("customresourcedefinitions")

// installCRDs creates those of Crossplane, and those of the providers unless the test installs these.
func (w *World) installCRDs(t testing.TB, o options) {
	t.Helper()
	files, _ := filepath.Glob(coreManifests(t, "crds/*.yaml"))
	crds := readCRDs(t, files)
	if !o.onlyCrossplane {
		crds = append(crds, providerCRDs(t, o)...)
	}
	for _, crd := range crds {
		_, err := w.client.Resource(crdResource).Create(t.Context(), crd, metav1.CreateOptions{})
		must(t, "create the CRD "+crd.GetName(), err)
	}
}

func providerCRDs(t testing.TB, o options) []*Object {
	t.Helper()
	return withUsageCRDs(t, readCRDs(t, slices.DeleteFunc(kube.ProviderCRDs(t), func(file string) bool {
		group, _, _ := strings.Cut(filepath.Base(file), "_")
		return o.hetznerOnly && strings.HasSuffix(group, otherClouds)
	})))
}

func readCRDs(t testing.TB, files []string) []*Object {
	t.Helper()
	var crds []*Object
	for _, file := range files {
		for _, crd := range Parse(t, read(t, file)) {
			dropDescriptions(crd.Object)
			crds = append(crds, crd)
		}
	}
	return crds
}

// dropDescriptions removes the documentation, which is most of a CRD's size and validates nothing.
func dropDescriptions(value any) {
	switch v := value.(type) {
	case []any:
		for _, item := range v {
			dropDescriptions(item)
		}
	case map[string]any:
		// A property that is named description has a schema for its value, and stays.
		if _, isText := v["description"].(string); isText {
			delete(v, "description")
		}
		for name, field := range v {
			if _, isSchema := v["type"].(string); !isSchema || name != "default" {
				dropDescriptions(field)
			}
		}
	}
}

func (w *World) awaitCRDs(t testing.TB) []extv1.CustomResourceDefinition {
	t.Helper()
	var crds extv1.CustomResourceDefinitionList
	Await(t, "the CRDs to be established", func() bool {
		list, err := w.client.Resource(crdResource).List(t.Context(), metav1.ListOptions{})
		must(t, "list the CRDs", err)
		must(t, "read the CRDs", convert(list, &crds))
		for i := range list.Items {
			if !holds(&list.Items[i], "Established") {
				return false
			}
		}
		return true
	})
	return crds.Items
}
