package addon

import (
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
)

// CheckInstalled refuses an edit that would destroy a running release. Another namespace
// is another release to Helm, so the old one would be uninstalled. Another chart is an
// upgrade to provider-helm, which deletes every object that the new chart lacks.
func CheckInstalled(c *cluster.Cluster, observed map[string]object.Value) field.ErrorList {
	const wayOn = "To replace it, set enabled to false, wait until it is uninstalled, and then make this change"
	var errs field.ErrorList
	for i, spec := range c.Spec.Addons.Charts[:min(len(c.Spec.Addons.Charts), maxCharts)] {
		if !ptr.Deref(spec.Enabled, true) {
			continue
		}
		path, want := cluster.SpecPath("addons", "charts").Index(i), release{Chart: ownChart(spec)}
		if mr := observed[want.resource()]; installed(mr) {
			if was := mr.Text("spec", "forProvider", "chart", "name"); was != want.Chart.Chart {
				errs = append(errs, field.Invalid(path.Child("chart"), want.Chart.Chart, fmt.Sprintf("the release runs the chart %s, and Helm would delete its objects; set this field to %q. %s", was, was, wayOn)))
			}
		} else if was := installedIn(c, spec.Name, observed); was != "" {
			errs = append(errs, field.Invalid(path.Child("namespace"), want.Namespace, fmt.Sprintf("the release runs in %s and cannot move; set this field to %q. %s", was, was, wayOn)))
		}
	}
	return errs
}

// installedIn returns the namespace in which a release of this cluster runs, if any.
func installedIn(c *cluster.Cluster, name string, observed map[string]object.Value) string {
	var namespaces []string
	prefix := release{Chart: provider.Chart{Name: name}}.resource()
	for resource, mr := range observed {
		if namespace, ok := strings.CutPrefix(resource, prefix); ok && mr.Label(v1alpha1.LabelID) == c.ID && installed(mr) {
			namespaces = append(namespaces, namespace)
		}
	}
	if len(namespaces) == 0 {
		return ""
	}
	return slices.Min(namespaces)
}

// installed is false of a release whose first install has not succeeded, so that a typo can be corrected.
func installed(mr object.Value) bool {
	status := provider.AtProvider(mr)
	return !mr.Deleting() && (mr.Is(provider.ConditionReady) || status.Text("state") == "deployed" || status.Int("revision") > 1)
}
