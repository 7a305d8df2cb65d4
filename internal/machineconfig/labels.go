package machineconfig

import (
	"maps"

	coreconfig "github.com/siderolabs/talos/pkg/machinery/config"
	corev1 "k8s.io/api/core/v1"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/membership"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// nodeLabels lays the function's labels over Talos's defaults, and the pool's over those.
func nodeLabels(defaults map[string]string, n *membership.Node, own provider.Config) map[string]string {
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
	return labels
}

// addDeprecatedLabels makes Talos own a label's deprecated twin wherever the cloud
// controller has another value. It comes after the patches, which may change the label.
func (g *Generator) addDeprecatedLabels(base, patched coreconfig.Provider, n *membership.Node, own provider.Config) {
	if !g.Cluster.Spec.Addons.CloudController.Enabled {
		return
	}
	generated, labels := base.Machine().NodeLabels(), patched.RawV1Alpha1().MachineConfig.MachineNodeLabels
	for label, deprecated := range task.DeprecatedLabels {
		_, overridden := n.Pool.Spec.NodeLabels[label]
		differs := overridden || labels[label] != generated[label] || (label == corev1.LabelTopologyZone && own.ControllerZoneDiffers)
		if differs && labels[label] != "" && labels[deprecated] == "" {
			labels[deprecated] = labels[label]
		}
	}
}
