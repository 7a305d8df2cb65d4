package task

import corev1 "k8s.io/api/core/v1"

// DeprecatedLabels has the deprecated equivalent of each topology label. A cloud controller sets
// both when it initialises a Node, and from then on copies the old over the new. Talos
// restores the label, so the two overwrite each other for as long as the values differ.
var DeprecatedLabels = map[string]string{
	corev1.LabelTopologyRegion:     corev1.LabelFailureDomainBetaRegion,
	corev1.LabelTopologyZone:       corev1.LabelFailureDomainBetaZone,
	corev1.LabelInstanceTypeStable: corev1.LabelInstanceType,
}
