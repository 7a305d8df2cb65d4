package v1beta1

import corev1 "k8s.io/api/core/v1"

// Autoscaler says how cluster-autoscaler runs. Its pod also gets the pull secrets, node
// selector, tolerations and priority class of the steps.
type Autoscaler struct {
	// Image without a tag or a digest gets the tag for each cluster's version of Kubernetes.
	// Default: registry.k8s.io/autoscaling/cluster-autoscaler.
	Image string `json:"image,omitempty"`

	// Resources are the container's. Default: requests of 50m and 128Mi, and no
	// limit, because its memory grows with the cluster's pods.
	Resources *corev1.ResourceRequirements `json:"resources,omitempty"`

	// ExtraArgs are flags such as --scale-down-unneeded-time=5m. They come after
	// the function's own, and so override them.
	ExtraArgs []string `json:"extraArgs,omitempty"`
}
