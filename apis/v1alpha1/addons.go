package v1alpha1

import "k8s.io/apimachinery/pkg/runtime"

// Addons are installed into the cluster by provider-helm and the sync step.
type Addons struct {
	// CNI is the pod network.
	CNI CNI `json:"cni,omitzero"`

	// CloudController runs the Talos cloud controller and each cloud's own. Its
	// version and values are those of the cloud's own, in a cluster at one cloud.
	CloudController CloudController `json:"cloudController,omitzero"`

	// CSI runs each cloud's volume driver on that cloud's nodes. Its version and
	// values are for a cluster at one cloud.
	CSI CloudAddon `json:"csi,omitzero"`

	// Charts are Helm charts of your own, besides those of the Input's defaults.
	// +listType=map
	// +listMapKey=name
	// +kubebuilder:validation:MaxItems=32
	Charts []Chart `json:"charts,omitempty"`

	// Manifests are Kubernetes objects of your own, besides those of the Input's defaults.
	// +listType=map
	// +listMapKey=name
	// +kubebuilder:validation:MaxItems=32
	Manifests []Manifest `json:"manifests,omitempty"`
}

// Pod networks.
const (
	Flannel = "Flannel"
	Cilium  = "Cilium"
	None    = "None"
)

// CNI is the pod network.
type CNI struct {
	// Type is Flannel, the default, Cilium or None. Fixed at creation.
	// +kubebuilder:validation:Enum=Flannel;Cilium;None
	Type string `json:"type,omitempty"`

	// GatewayAPI is for Cilium.
	GatewayAPI GatewayAPI `json:"gatewayAPI,omitzero"`

	Release `json:",inline"`
}

// GatewayAPI is Cilium's implementation of the Kubernetes Gateway API.
type GatewayAPI struct {
	// Enabled installs the CRDs that go with Cilium's version, and then the GatewayClass cilium.
	Enabled bool `json:"enabled,omitempty"`
}

// CloudController is the software that ties Nodes and Services to a cloud.
type CloudController struct {
	CloudAddon `json:",inline"`

	// External says that you run a cloud controller yourself. Nodes get the settings for one,
	// and nothing is installed. Not together with enabled.
	External bool `json:"external,omitempty"`
}

// A CloudAddon is software that each cloud has its own kind of.
type CloudAddon struct {
	// Enabled installs it.
	Enabled bool `json:"enabled,omitempty"`

	Release `json:",inline"`

	// Providers sets the version and values for one provider's, by provider name.
	// The name talos stands for the Talos cloud controller.
	// +kubebuilder:validation:MaxProperties=256
	Providers map[string]Release `json:"providers,omitempty"`
}

// Release adjusts a chart.
type Release struct {
	// Version is the chart's version. A built-in addon defaults to one that goes
	// with the Kubernetes version.
	// +kubebuilder:validation:Format=chart-version
	Version string `json:"version,omitempty"`

	// Values are Helm values, merged over the generated ones.
	// +kubebuilder:pruning:PreserveUnknownFields
	Values *runtime.RawExtension `json:"values,omitempty"`
}

// A Chart is a Helm chart to install.
// +kubebuilder:validation:Format=ignored-when-disabled
type Chart struct {
	// Name is the name of the release.
	// +required
	// +kubebuilder:validation:MaxLength=53
	// +kubebuilder:validation:Format=dns-label
	Name string `json:"name"`

	// Enabled set to false uninstalls it, and then only the name is needed. Default: true.
	Enabled *bool `json:"enabled,omitempty"`

	// Repository is an https:// or oci:// URL. Required.
	// +kubebuilder:validation:Format=chart-repository
	Repository string `json:"repository,omitempty"`

	// Chart is the chart's name in the repository. Default: the release's name.
	// Fixed while it is installed.
	Chart string `json:"chart,omitempty"`

	// Namespace is where it is installed. Default: the release's name. Fixed while it
	// is installed.
	// +kubebuilder:validation:Format=dns-label
	Namespace string `json:"namespace,omitempty"`

	// NamespaceLabels are put on the namespace before the chart is installed.
	// +kubebuilder:validation:MaxProperties=32
	NamespaceLabels map[string]string `json:"namespaceLabels,omitempty"`

	Release `json:",inline"`

	// ValuesFrom names Secrets with Helm values. Each is merged over those before it, and
	// values over all of them. The key defaults to values.yaml.
	// +kubebuilder:validation:MaxItems=8
	ValuesFrom []SecretKeyRef `json:"valuesFrom,omitempty"`

	// DependsOn names the charts and manifests that come before it and go after it, or
	// addons.cni, addons.cloudController or addons.csi.
	// +kubebuilder:validation:MaxItems=16
	DependsOn []string `json:"dependsOn,omitempty"`
}

// A Manifest is a set of objects that the sync step applies to the cluster. Set
// exactly one of inline and secretKeyRef.
// +kubebuilder:validation:Format=ignored-when-disabled
type Manifest struct {
	// Name identifies it. It must differ from the names of the charts.
	// +required
	// +kubebuilder:validation:MaxLength=53
	// +kubebuilder:validation:Format=dns-label
	Name string `json:"name"`

	// Enabled set to false deletes its objects, and then only the name is needed. Default: true.
	Enabled *bool `json:"enabled,omitempty"`

	// Inline is one object, or a string of YAML or JSON documents.
	// +kubebuilder:validation:Schemaless
	// +kubebuilder:pruning:PreserveUnknownFields
	Inline *runtime.RawExtension `json:"inline,omitempty"`

	// SecretKeyRef names a Secret that holds the documents. The key defaults to manifest.yaml.
	SecretKeyRef *SecretKeyRef `json:"secretKeyRef,omitempty"`

	// DependsOn names the charts and manifests that come before it and go after it, or
	// addons.cni, addons.cloudController or addons.csi.
	// +kubebuilder:validation:MaxItems=16
	DependsOn []string `json:"dependsOn,omitempty"`
}

// Limits of a cluster's charts and manifests.
const (
	MaxCharts     = 32
	MaxManifests  = 32
	MaxValuesFrom = 8
)

// Annotations on a Release.
const (
	// AnnotationDependsOn lists the charts and manifests that must outlast it.
	AnnotationDependsOn = Group + "/depends-on"

	// AnnotationDependedOn lists those of its earlier revisions, until Helm has deployed the present one.
	AnnotationDependedOn = Group + "/depended-on"

	// AnnotationSecretValues marks one that has, or has had, values from a Secret.
	AnnotationSecretValues = Group + "/secret-values"

	// AnnotationRevision is a digest of its spec, if something depends on it.
	AnnotationRevision = Group + "/revision"
)
