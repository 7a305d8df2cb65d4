package addon

import (
	"maps"

	"k8s.io/utils/ptr"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
)

// A label has one value for all that set it. Whoever applied another last would own it alone, and take it away when it goes.

type namespaceLabel struct{ namespace, key string }

// noteLabelsOf leaves conflicts between charts to Check.
func (r *contentReader) noteLabelsOf(chart v1alpha1.Chart) {
	if ptr.Deref(chart.Enabled, true) && len(chart.NamespaceLabels) <= maxNamespaceLabels {
		r.claimLabels(ownChart(chart).Namespace, chart.NamespaceLabels)
	}
}

// claimLabels reports false if one of the labels has another value already.
func (r *contentReader) claimLabels(namespace string, labels map[string]string) bool {
	claimed := make(map[namespaceLabel]string, len(labels))
	for key, value := range labels {
		label := namespaceLabel{namespace, key}
		if other, isSet := r.namespaceLabels[label]; isSet && other != value {
			return false
		}
		claimed[label] = value
	}
	maps.Copy(r.namespaceLabels, claimed)
	return true
}
