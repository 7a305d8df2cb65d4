// Package v1beta1 holds the Input of the function's pipeline step.
// +groupName=talos.fn.crossplane.io
// +versionName=v1beta1
// +kubebuilder:validation:Optional
package v1beta1

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
)

// The Input's names.
const (
	APIVersion = "talos.fn.crossplane.io/v1beta1"
	Kind       = "Input"
)

// Input is what a platform team decides for every cluster of a Composition.
// +kubebuilder:object:root=true
// +kubebuilder:resource:categories=crossplane
type Input struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// Defaults is a partial spec. The cluster's own spec wins field by field, and
	// its lists replace these whole. Charts, firewall rules and patches are the
	// exception: the cluster's are added to these.
	// +kubebuilder:pruning:PreserveUnknownFields
	Defaults *runtime.RawExtension `json:"defaults,omitempty"`

	// EnvironmentKey names a key of the pipeline's environment, which an earlier step fills
	// from EnvironmentConfigs. Its value is a partial spec, which is merged under defaults.
	// A cluster is refused while that key is missing or empty.
	EnvironmentKey string `json:"environmentKey,omitempty"`

	// PoolDefaults is a partial pool, under every worker pool that lists no servers. A pool
	// that sets count and not autoscaling has a fixed size, whatever this says.
	// +kubebuilder:pruning:PreserveUnknownFields
	PoolDefaults *runtime.RawExtension `json:"poolDefaults,omitempty"`

	// ManagementCIDRs are where the management cluster's traffic comes from. They
	// may always reach the Kubernetes and Talos APIs.
	ManagementCIDRs []string `json:"managementCIDRs,omitempty"`

	// Policy limits what a cluster may ask for.
	Policy Policy `json:"policy,omitzero"`

	// Steps says how the Jobs run.
	Steps Steps `json:"steps,omitzero"`

	// Autoscaler says how cluster-autoscaler runs, for a cluster with an autoscaled pool.
	Autoscaler Autoscaler `json:"autoscaler,omitzero"`

	// Endpoints replaces outside services, for a mirror or a proxy.
	Endpoints Endpoints `json:"endpoints,omitzero"`
}

// Policy limits what a cluster may ask for.
type Policy struct {
	// MaxNodes is the most nodes in a cluster, control planes included. An autoscaled
	// pool counts as its max.
	MaxNodes *int64 `json:"maxNodes,omitempty"`

	// MinControlPlanes is the fewest control planes in a cluster.
	MinControlPlanes *int64 `json:"minControlPlanes,omitempty"`

	// TalosVersions is a semver constraint on talos.version, such as ">=1.12.4 <1.14". A running
	// cluster may keep its version, and pass through others on its way to an allowed one.
	TalosVersions string `json:"talosVersions,omitempty"`

	// KubernetesVersions is the same for kubernetes.version.
	KubernetesVersions string `json:"kubernetesVersions,omitempty"`

	// AllowedCIDRs, with managementCIDRs, are the widest that a cluster may open the
	// Kubernetes and Talos APIs to, by any field. An empty list leaves only
	// managementCIDRs. Default: no limit.
	AllowedCIDRs []string `json:"allowedCIDRs,omitzero"`

	// MachineTypes, if not empty, are the only ones allowed.
	MachineTypes []string `json:"machineTypes,omitempty"`

	// Locked are fields of the spec that a cluster may not set, such as sites,
	// talos.version or pools.machineType. A lock also covers the other fields and the
	// patches that would decide the same thing.
	Locked []string `json:"locked,omitempty"`

	// ChartRepositories, if not empty, are the only https:// or oci:// URLs that a
	// cluster's own charts may come from. Each also allows the paths below it.
	ChartRepositories []string `json:"chartRepositories,omitempty"`
}

// Steps says how the Jobs run.
type Steps struct {
	// Image holds this function's binary. Default: the image it was released as.
	Image string `json:"image,omitempty"`

	// ImagePullSecrets must exist in each cluster's namespace.
	ImagePullSecrets []corev1.LocalObjectReference `json:"imagePullSecrets,omitempty"`

	// Resources are the container's. Default: requests of 50m and 64Mi, and a
	// limit of 512Mi.
	Resources *corev1.ResourceRequirements `json:"resources,omitempty"`

	// NodeSelector picks the management cluster's nodes for the Jobs.
	NodeSelector map[string]string `json:"nodeSelector,omitempty"`

	// Tolerations are the pods' tolerations.
	Tolerations []corev1.Toleration `json:"tolerations,omitempty"`

	// PriorityClassName is the pods' priority class.
	PriorityClassName string `json:"priorityClassName,omitempty"`

	// CheckInterval is the time between checks of a settled cluster, at least 1m.
	// Default: 30m.
	CheckInterval string `json:"checkInterval,omitempty"`
}

// Endpoints are the base URLs of outside services.
type Endpoints struct {
	// ImageFactory serves installers and disk images. Default: https://factory.talos.dev.
	ImageFactory string `json:"imageFactory,omitempty"`

	// GatewayAPI serves the files of the Gateway API's repository, below each version's tag.
	// Default: https://raw.githubusercontent.com/kubernetes-sigs/gateway-api.
	GatewayAPI string `json:"gatewayAPI,omitempty"`

	// APIs replaces the API that a provider's lookups and steps call, by provider
	// name: hcloud, robot, scaleway or gcp. A replacement for Scaleway or Google Cloud
	// also serves their object storage, and Google's tokens.
	APIs map[string]string `json:"apis,omitempty"`
}
