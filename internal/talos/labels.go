package talos

import (
	"maps"

	corev1 "k8s.io/api/core/v1"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// nodeLabels lays the function's labels over Talos's defaults, and the pool's over those.
func (g *Generator) nodeLabels(defaults map[string]string, n *cluster.Node, own provider.Config) map[string]string {
	labels := map[string]string{
		provider.LabelProvider:         n.Pool.Site.Provider,
		v1alpha1.LabelPool:             n.Pool.Name,
		corev1.LabelTopologyRegion:     own.Region,
		corev1.LabelTopologyZone:       n.Shape.Zone,
		corev1.LabelInstanceTypeStable: n.Shape.MachineType,
	}
	maps.DeleteFunc(labels, func(_, value string) bool { return value == "" })
	for _, more := range []map[string]string{defaults, own.Labels, n.Pool.ProviderLabels, n.Pool.Spec.NodeLabels} {
		maps.Copy(labels, more)
	}
	if !g.Cluster.Spec.Addons.CloudController.Enabled {
		return labels
	}
	// Where the controller has another value, Talos must own the deprecated label too.
	for label, deprecated := range task.DeprecatedLabels {
		_, overridden := n.Pool.Spec.NodeLabels[label]
		if _, set := labels[deprecated]; !set && (overridden || (label == corev1.LabelTopologyZone && own.ControllerZoneDiffers)) {
			labels[deprecated] = labels[label]
		}
	}
	return labels
}
