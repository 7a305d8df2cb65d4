package release

import (
	"slices"
	"strings"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
)

// harmlessKinds are by API group. Deleting one deletes nothing outside the management cluster, and no volume in it.
var harmlessKinds = map[string][]string{
	"":                            {"Secret", "ConfigMap", "ServiceAccount"},
	"apps":                        {"Deployment"},
	"batch":                       {"Job", "CronJob"},
	"networking.k8s.io":           {"NetworkPolicy"},
	"rbac.authorization.k8s.io":   {"Role", "RoleBinding", "ClusterRole", "ClusterRoleBinding"},
	"apiextensions.crossplane.io": {"EnvironmentConfig", "Usage"},
	"protection.crossplane.io":    {"Usage", "ClusterUsage"},
}

// checkForeign blocks the release at another pipeline step's object, unless its deletion with the XR is known to be harmless.
// A nested composite takes its managed resources with it, and any other controller's object may take what it stands for.
func (f *freezer) checkForeign(v object.Value) {
	if v.Deleting() || strings.EqualFold(v.Annotation(v1alpha1.AnnotationMayBeDeleted), "true") {
		return
	}
	switch subject := v.Text("kind") + " " + v.Name(); {
	case deletesInCloud(v):
		f.waitFor(ForeignResources, subject)
	case !provider.IsManaged(v) && !isHarmless(v):
		f.waitFor(ForeignObjects, subject)
	}
}

func isHarmless(v object.Value) bool {
	group, _, hasGroup := strings.Cut(v.Text("apiVersion"), "/")
	if !hasGroup {
		group = ""
	}
	kind := v.Text("kind")
	return slices.Contains(harmlessKinds[group], kind) || kind == "ProviderConfig" || kind == "ClusterProviderConfig"
}
