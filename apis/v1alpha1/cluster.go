// Package v1alpha1 holds the TalosCluster API. Defaults and required fields are
// applied by the function, after the Input is merged, so no field is required here.
//
// The validation markers may refuse only what the function refuses too. hack/gen makes an Enum
// ignore letter case and blanks, and looks a Format up in hack/gen/formats.go.
// +groupName=talos.fn.crossplane.io
// +versionName=v1alpha1
// +kubebuilder:validation:Optional
package v1alpha1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
)

// The API's names.
const (
	Group      = "talos.fn.crossplane.io"
	APIVersion = Group + "/v1alpha1"

	KindCluster   = "TalosCluster"
	KindClaim     = "TalosClusterClaim"
	KindComposite = "XTalosCluster"
)

// A TalosCluster is a Talos Linux Kubernetes cluster and the machines under it.
// +kubebuilder:object:root=true
type TalosCluster struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// Spec is the cluster that should exist.
	Spec Spec `json:"spec,omitzero"`

	// Status is output only: nothing is lost when it is erased.
	Status Status `json:"status,omitzero"`
}

// Spec describes a cluster.
type Spec struct {
	// Talos is the operating system.
	Talos Talos `json:"talos,omitzero"`

	// Kubernetes is the version and the cluster's own networks.
	Kubernetes Kubernetes `json:"kubernetes,omitzero"`

	// API says how the Kubernetes API is reached.
	API API `json:"api,omitzero"`

	// Sites are the places where machines run. At least one is needed.
	// +listType=map
	// +listMapKey=name
	// +kubebuilder:validation:MaxItems=16
	Sites []Site `json:"sites,omitempty"`

	// ControlPlane is the machines that run etcd and the Kubernetes API.
	// +kubebuilder:validation:XValidation:rule="!has(self.count) || self.count in [1, 3, 5, 7, 9]",fieldPath=".count",message="etcd needs a majority; use an odd number from 1 to 9"
	// +kubebuilder:validation:XValidation:rule="!has(self.rollout) || !has(self.rollout.maxUnavailable) || self.rollout.maxUnavailable == 1",fieldPath=".rollout.maxUnavailable",message="control planes change one at a time; use 1"
	ControlPlane Machines `json:"controlPlane,omitzero"`

	// Pools are the workers. Without any, the control planes run workloads and are targets of load balancers;
	// only a patch can then give them the label node.kubernetes.io/exclude-from-external-load-balancers.
	// +listType=map
	// +listMapKey=name
	// +kubebuilder:validation:MaxItems=64
	Pools []Pool `json:"pools,omitempty"`

	// Patches change the machine config of every node, in order.
	Patches []Patch `json:"patches,omitempty"`

	// FirewallRules are added to the built-in rules of every node.
	// +listType=map
	// +listMapKey=name
	// +kubebuilder:validation:MaxItems=100
	FirewallRules []FirewallRule `json:"firewallRules,omitempty"`

	// Addons are installed into the cluster.
	Addons Addons `json:"addons,omitzero"`

	// Rollout steers changes to running nodes.
	Rollout Rollout `json:"rollout,omitzero"`

	// Etcd is the backup and the restore of the cluster's data.
	Etcd Etcd `json:"etcd,omitzero"`

	// Access says who may use the Kubernetes API.
	Access Access `json:"access,omitzero"`

	// PKI is the cluster's certificate authorities.
	PKI PKI `json:"pki,omitzero"`

	// Adopt moves a running cluster in. It can be set only at creation.
	Adopt *Adopt `json:"adopt,omitempty"`

	// Release hands the running cluster over: no step starts and no other edit has any effect. Once the
	// condition Released is true, deleting this object deletes nothing in any cloud. It cannot be a default.
	Release bool `json:"release,omitempty"`

	// DeletionProtection refuses the deletion of this object, its claim, its namespace,
	// its keys and its servers, and any edit that destroys something by leaving it out.
	// Default: true.
	DeletionProtection *bool `json:"deletionProtection,omitempty"`
}

// Talos describes the operating system.
type Talos struct {
	// Version is the Talos release, 1.12 or later, with or without the v. Required.
	// +kubebuilder:validation:Format=talos-release
	Version string `json:"version,omitempty"`

	// ConfigContract is the Talos minor version whose config layout is generated.
	// Default: that of the version at creation, which is then kept.
	// +kubebuilder:validation:Format=talos-minor
	ConfigContract string `json:"configContract,omitempty"`

	// Extensions are official system extensions for every node, such as
	// siderolabs/iscsi-tools. Their order does not matter. A change upgrades the nodes.
	// +kubebuilder:validation:MaxItems=64
	// +kubebuilder:validation:items:Format=extension
	Extensions []string `json:"extensions,omitempty"`

	// KernelArgs are added to every node's kernel command line, in order, one
	// argument in each entry. A change upgrades the nodes.
	// +kubebuilder:validation:MaxItems=64
	// +kubebuilder:validation:items:Format=kernel-arg
	KernelArgs []string `json:"kernelArgs,omitempty"`

	// Schematic is an Image Factory id that you have registered yourself, in place of
	// extensions and kernelArgs.
	// +kubebuilder:validation:Format=schematic
	Schematic string `json:"schematic,omitempty"`

	// SecretsRef names a bundle from `talosctl gen secrets`, which is copied once.
	// The key defaults to secrets.yaml. Default: a bundle is generated.
	SecretsRef *SecretKeyRef `json:"secretsRef,omitempty"`

	// DiskEncryption encrypts the STATE and EPHEMERAL volumes. Default: true.
	// Fixed at creation. controlPlane and each pool can override it.
	DiskEncryption *bool `json:"diskEncryption,omitempty"`

	// AllowedCIDRs may reach the Talos API, besides the Input's managementCIDRs.
	// Default: api.allowedCIDRs, unless that is the whole internet.
	// +kubebuilder:validation:MaxItems=6000
	// +kubebuilder:validation:items:Format=cidr
	AllowedCIDRs []string `json:"allowedCIDRs,omitempty"`
}

// Kubernetes describes the version and the cluster's own networks.
type Kubernetes struct {
	// Version is the Kubernetes release, with or without the v. Required.
	// +kubebuilder:validation:Format=kubernetes-release
	Version string `json:"version,omitempty"`

	// PodCIDRs is an IPv4 range, and for dual stack an IPv6 one. Default:
	// 10.244.0.0/14. Fixed at creation.
	// +kubebuilder:validation:MaxItems=2
	// +kubebuilder:validation:items:Format=cidr
	PodCIDRs []string `json:"podCIDRs,omitempty"`

	// ServiceCIDRs has a range for each family of podCIDRs. Default:
	// 10.96.0.0/12. Fixed at creation.
	// +kubebuilder:validation:MaxItems=2
	// +kubebuilder:validation:items:Format=cidr
	ServiceCIDRs []string `json:"serviceCIDRs,omitempty"`

	// DNSDomain is the cluster's DNS suffix. Default: cluster.local. Fixed at creation.
	// +kubebuilder:validation:Format=dns-name
	DNSDomain string `json:"dnsDomain,omitempty"`

	// ServiceAccountIssuer is the issuer and the audience of service account tokens. An adopted
	// cluster needs the one that it has. Default: https://<api.internalHostname>:6443. Fixed at creation.
	// +kubebuilder:validation:MaxLength=1024
	ServiceAccountIssuer string `json:"serviceAccountIssuer,omitempty"`
}

// API describes how the Kubernetes API is reached.
type API struct {
	// AllowedCIDRs may reach the Kubernetes API, besides the Input's
	// managementCIDRs. Default: nobody.
	// +kubebuilder:validation:MaxItems=6000
	// +kubebuilder:validation:items:Format=cidr
	AllowedCIDRs []string `json:"allowedCIDRs,omitempty"`

	// LoadBalancer is the cloud's load balancer. Default: enabled and public. Hetzner's
	// has no firewall, and is public only if allowedCIDRs is the whole internet. Otherwise
	// the API gets a Floating IP, which the function keeps on a healthy control plane.
	LoadBalancer Exposure `json:"loadBalancer,omitzero"`

	// VIP is an address that Talos moves between control planes. Default:
	// disabled, and private when enabled.
	VIP Exposure `json:"vip,omitzero"`

	// Hostname is the DNS name in the kubeconfig. You create its DNS record.
	// +kubebuilder:validation:Format=dns-name
	Hostname string `json:"hostname,omitempty"`

	// InternalHostname is the name that nodes use, through a static host entry.
	// Default: api.<name>-<hash>.internal. Fixed at creation.
	// +kubebuilder:validation:Format=dns-name
	InternalHostname string `json:"internalHostname,omitempty"`
}

// Exposure is one way in to the Kubernetes API.
type Exposure struct {
	// Enabled turns it on.
	Enabled *bool `json:"enabled,omitempty"`

	// Public gives it a public address besides its private one.
	Public *bool `json:"public,omitempty"`
}

// A Patch is a Talos strategic merge patch. Set exactly one field.
type Patch struct {
	// Inline is the patch, as an object or as a string of YAML documents.
	// +kubebuilder:validation:Schemaless
	// +kubebuilder:pruning:PreserveUnknownFields
	Inline *runtime.RawExtension `json:"inline,omitempty"`

	// SecretKeyRef names a Secret that holds the patch. The key defaults to patch.yaml.
	SecretKeyRef *SecretKeyRef `json:"secretKeyRef,omitempty"`
}

// A SecretRef names a Secret in the cluster's namespace.
type SecretRef struct {
	// Name is the Secret's name.
	// +kubebuilder:validation:MaxLength=253
	// +kubebuilder:validation:Format=object-name
	Name string `json:"name,omitempty"`
}

// A SecretKeyRef names a key of a Secret in the cluster's namespace.
type SecretKeyRef struct {
	// Name is the Secret's name.
	// +kubebuilder:validation:MaxLength=253
	// +kubebuilder:validation:Format=object-name
	Name string `json:"name,omitempty"`

	// Key is the key in the Secret's data.
	// +kubebuilder:validation:MaxLength=253
	// +kubebuilder:validation:Format=secret-key
	Key string `json:"key,omitempty"`
}

// A FirewallRule allows traffic.
type FirewallRule struct {
	// Name identifies the rule.
	// +required
	// +kubebuilder:validation:MaxLength=40
	// +kubebuilder:validation:Format=dns-label
	Name string `json:"name"`

	// Direction is Ingress or Egress. Default: Ingress. Outbound traffic is open
	// until there is an Egress rule; DNS, NTP, NTS, HTTPS and the cluster's own
	// traffic stay open after that.
	// +kubebuilder:validation:Enum=Ingress;Egress
	Direction string `json:"direction,omitempty"`

	// Protocol is TCP, UDP or ICMP. Default: TCP.
	// +kubebuilder:validation:Enum=TCP;UDP;ICMP
	Protocol string `json:"protocol,omitempty"`

	// Ports are numbers, or ranges such as 30000-32767. Required for TCP and UDP.
	// +kubebuilder:validation:MaxItems=100
	Ports []Port `json:"ports,omitempty"`

	// CIDRs are the sources of an Ingress rule, or the destinations of an Egress
	// rule. Required.
	// +kubebuilder:validation:MaxItems=6000
	// +kubebuilder:validation:items:Format=cidr
	CIDRs []string `json:"cidrs,omitempty"`
}

// Rollout steers changes to running nodes.
type Rollout struct {
	// Paused changes no node, and takes away no node, release, firewall rule or address.
	// status.nodes[].pending and the condition ClusterUpToDate show what waits.
	Paused bool `json:"paused,omitempty"`

	// Retire lists nodes that must go. The pool's count decides whether others come.
	// +listType=map
	// +listMapKey=node
	Retire []Retirement `json:"retire,omitempty"`

	// Windows are the times at which a node may be updated, rebooted or removed. Work
	// that has begun is finished, and repairs do not wait. Default: any time.
	// +kubebuilder:validation:MaxItems=16
	Windows []Window `json:"windows,omitempty"`

	// Reboot lists nodes and pools to drain and reboot.
	// +kubebuilder:validation:MaxItems=64
	Reboot []Reboot `json:"reboot,omitempty"`
}

// A Window is a recurring time for maintenance.
type Window struct {
	// Schedule says when it opens, in cron's five fields, such as "0 2 * * sat". Required.
	// +kubebuilder:validation:Format=cron
	Schedule string `json:"schedule,omitempty"`

	// Duration is how long it stays open, from 10m to 168h. Required.
	// +kubebuilder:validation:Format=window-duration
	Duration string `json:"duration,omitempty"`

	// TimeZone is a name such as Europe/Berlin. Default: UTC.
	TimeZone string `json:"timeZone,omitempty"`
}

// A Reboot asks for one reboot of a node, or of each node of a pool. Set one of node and pool.
// +kubebuilder:validation:XValidation:rule="(has(self.node) && size(self.node.trim()) > 0) != (has(self.pool) && size(self.pool.trim()) > 0)",message="set exactly one of node and pool"
type Reboot struct {
	// Node is a name from status.nodes.
	// +kubebuilder:validation:MaxLength=1024
	Node string `json:"node,omitempty"`

	// Pool is a pool's name, or control-plane.
	// +kubebuilder:validation:MaxLength=1024
	Pool string `json:"pool,omitempty"`

	// ID is any text or number. Change it to reboot again. Required.
	ID ID `json:"id,omitempty"`
}

// A Retirement asks for one node to go.
type Retirement struct {
	// Node is a name from status.nodes.
	// +required
	Node string `json:"node"`

	// Force removes the node at once, even if it does not answer or cannot be
	// drained. It never puts etcd's quorum at risk, nor takes a working node from a
	// pool that has maxUnavailable down.
	Force bool `json:"force,omitempty"`
}
