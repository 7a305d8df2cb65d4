package machineconfig

import (
	"maps"

	coreconfig "github.com/siderolabs/talos/pkg/machinery/config"
	corev1 "k8s.io/api/core/v1"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// nodeLabels lays the function's labels over Talos's defaults, and the pool's over those.
func (g *generator) nodeLabels(defaults map[string]string) map[string]string {
	n := &g.Node
	labels := map[string]string{
		provider.LabelProvider:         n.Site.Provider,
		v1alpha1.LabelPool:             n.Pool,
		corev1.LabelTopologyRegion:     n.Provider.Region,
		corev1.LabelTopologyZone:       n.Zone,
		corev1.LabelInstanceTypeStable: n.MachineType,
	}
	maps.DeleteFunc(labels, func(_, value string) bool { return value == "" })
	for _, more := range []map[string]string{defaults, n.Provider.Labels, n.ProviderLabels, n.Labels} {
		maps.Copy(labels, more)
	}
	return labels
}

// addDeprecatedLabels makes Talos own a label's deprecated twin wherever the cloud
// controller has another value. It comes after the patches, which may change the label.
func (g *generator) addDeprecatedLabels(base, patched coreconfig.Provider) {
	if !g.Cluster.hasCloudController() {
		return
	}
	generated, labels := base.Machine().NodeLabels(), patched.RawV1Alpha1().MachineConfig.MachineNodeLabels
	for label, deprecated := range task.DeprecatedLabels {
		_, overridden := g.Node.Labels[label]
		namedOtherwise := label == corev1.LabelTopologyZone && g.Node.Provider.ControllerZoneDiffers
		differs := overridden || namedOtherwise || labels[label] != generated[label]
		if differs && labels[label] != "" && labels[deprecated] == "" {
			labels[deprecated] = labels[label]
		}
	}
}
