package addon

import (
	"fmt"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
)

const maxNamespaceLabels = 32

// manifests leaves their content to Read.
func (k *checker) manifests(path *field.Path, spec v1alpha1.Addons) {
	if len(spec.Manifests) > v1alpha1.MaxManifests {
		k.add(cluster.TooMany(path, len(spec.Manifests), v1alpha1.MaxManifests, "manifests"))
		return
	}
	taken := map[string]bool{}
	for i, m := range spec.Manifests {
		at := path.Index(i)
		switch {
		case !k.checkName(at.Child("name"), m.Name, "manifest"):
		case taken[m.Name]:
			k.add(field.Invalid(at.Child("name"), m.Name, "this name is taken; choose another"))
		case slices.ContainsFunc(spec.Charts, func(c v1alpha1.Chart) bool { return c.Name == m.Name }):
			k.add(field.Invalid(at.Child("name"), m.Name, "a chart has this name, and dependsOn could not tell them apart; choose another"))
		}
		taken[m.Name] = true
		if ptr.Deref(m.Enabled, true) && (m.Inline == nil) == (m.SecretKeyRef == nil) {
			k.add(field.Invalid(at, field.OmitValueType{}, "set exactly one of inline and secretKeyRef"))
		}
	}
}

// namespaceLabels remembers each label, so that two charts do not take turns at one.
func (k *checker) namespaceLabels(path *field.Path, chart v1alpha1.Chart) {
	if len(chart.NamespaceLabels) > maxNamespaceLabels {
		return
	}
	for _, key := range slices.Sorted(maps.Keys(chart.NamespaceLabels)) {
		value, id := chart.NamespaceLabels[key], ownChart(chart).Namespace+" "+key
		switch other, isSet := k.labels[id]; {
		case len(validation.IsQualifiedName(key)) > 0:
			k.add(field.Invalid(path, key, "use a key such as example.org/name"))
		case key == corev1.LabelMetadataName:
			k.add(field.Forbidden(path.Key(key), "Kubernetes sets this label itself; remove it"))
		case len(validation.IsValidLabelValue(value)) > 0:
			k.add(field.Invalid(path.Key(key), value, "use at most 63 letters, digits and inner - _ ."))
		case isSet && other != value:
			k.add(field.Invalid(path.Key(key), value, fmt.Sprintf("another chart in this namespace sets it to %q; use that value, or another namespace", other)))
		default:
			k.labels[id] = value
		}
	}
}
