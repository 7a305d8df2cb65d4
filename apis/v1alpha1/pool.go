package v1alpha1

// A Pool is a group of like workers.
type Pool struct {
	// Name identifies the pool, and is part of its nodes' names.
	// +required
	// +kubebuilder:validation:MaxLength=24
	// +kubebuilder:validation:Format=dns-label
	Name string `json:"name"`

	Machines `json:",inline"`

	// Autoscaling lets cluster-autoscaler add and remove nodes. It needs addons.cloudController.
	Autoscaling *Autoscaling `json:"autoscaling,omitempty"`

	// Volumes are cloud disks for each node's data. They are deleted with their node.
	// +listType=map
	// +listMapKey=name
	// +kubebuilder:validation:MaxItems=8
	Volumes []Volume `json:"volumes,omitempty"`

	// Servers are the dedicated servers of a pool at a robot site, in place of count.
	// +listType=map
	// +listMapKey=number
	// +kubebuilder:validation:MaxItems=500
	Servers []Server `json:"servers,omitempty"`
}

// Architectures.
const (
	AMD64 = "amd64"
	ARM64 = "arm64"
)

// Ways for a first config to reach a node.
const (
	Push     = "Push"
	UserData = "UserData"
)

// Machines describes the control planes, or a pool's workers. A change to
// machineType, zones, architecture, disk, diskEncryption or publicIP holds for
// new nodes; running ones show it in status.nodes[].pending.
type Machines struct {
	// Site is the name of the site. Optional if there is only one.
	Site string `json:"site,omitempty"`

	// Count is the number of nodes: an odd one for control planes. Required,
	// except with servers, and with autoscaling, where it is only the size to start from.
	// +kubebuilder:validation:Minimum=0
	// +kubebuilder:validation:Maximum=500
	Count *int64 `json:"count,omitempty"`

	// MachineType is the cloud's name for the size of a server.
	// +kubebuilder:validation:Format=cloud-name
	MachineType string `json:"machineType,omitempty"`

	// Zones are the cloud's zones or locations. New nodes go to the emptiest.
	// +kubebuilder:validation:MaxItems=8
	// +kubebuilder:validation:items:MaxLength=32
	// +kubebuilder:validation:items:Format=cloud-name
	Zones []string `json:"zones,omitempty"`

	// Architecture is amd64 or arm64. Default: that of the machine type.
	// +kubebuilder:validation:Enum=amd64;arm64
	Architecture string `json:"architecture,omitempty"`

	// Extensions are added to talos.extensions for these nodes.
	// +kubebuilder:validation:MaxItems=64
	// +kubebuilder:validation:items:Format=extension
	Extensions []string `json:"extensions,omitempty"`

	// KernelArgs follow talos.kernelArgs on these nodes.
	// +kubebuilder:validation:MaxItems=64
	// +kubebuilder:validation:items:Format=kernel-arg
	KernelArgs []string `json:"kernelArgs,omitempty"`

	// Schematic is the Image Factory id that these nodes run, in place of extensions
	// and kernelArgs. Default: talos.schematic.
	// +kubebuilder:validation:Format=schematic
	Schematic string `json:"schematic,omitempty"`

	// Disk is the boot disk.
	Disk Disk `json:"disk,omitzero"`

	// DiskEncryption encrypts these nodes' STATE and EPHEMERAL volumes. A node keeps
	// the setting of its first config. Default: talos.diskEncryption.
	DiskEncryption *bool `json:"diskEncryption,omitempty"`

	// PublicIP says which public addresses a node gets.
	PublicIP PublicIP `json:"publicIP,omitzero"`

	// ConfigDelivery is Push (a step sends the first config) or UserData (it is
	// the server's user data). Default: Push, except for workers that no step can
	// reach and to which no secretKeyRef patch applies.
	// +kubebuilder:validation:Enum=Push;UserData
	ConfigDelivery string `json:"configDelivery,omitempty"`

	// NodeLabels are put on the Kubernetes Nodes.
	NodeLabels map[string]string `json:"nodeLabels,omitempty"`

	// NodeAnnotations are put on the Kubernetes Nodes.
	NodeAnnotations map[string]string `json:"nodeAnnotations,omitempty"`

	// Taints are put on the Kubernetes Nodes.
	Taints []Taint `json:"taints,omitempty"`

	// Patches change these nodes' machine config, after the cluster's patches.
	Patches []Patch `json:"patches,omitempty"`

	// CloudLabels are put on the servers, over those of the site.
	CloudLabels map[string]string `json:"cloudLabels,omitempty"`

	// FirewallRules are added to the built-in rules of these nodes.
	// +listType=map
	// +listMapKey=name
	// +kubebuilder:validation:MaxItems=100
	FirewallRules []FirewallRule `json:"firewallRules,omitempty"`

	// Rollout says how these nodes are changed.
	Rollout PoolRollout `json:"rollout,omitzero"`

	// Repair reboots a node that stays unhealthy, and then replaces it. Default: off.
	Repair *Repair `json:"repair,omitempty"`

	// Hcloud holds the options of Hetzner Cloud servers.
	Hcloud *HcloudMachines `json:"hcloud,omitempty"`

	// Robot holds the options of Hetzner Robot servers.
	Robot *RobotMachines `json:"robot,omitempty"`

	// Scaleway holds the options of Scaleway servers.
	Scaleway *ScalewayMachines `json:"scaleway,omitempty"`

	// GCP holds the options of Google Cloud instances.
	GCP *GCPMachines `json:"gcp,omitempty"`
}

// A Disk is a cloud server's boot disk.
type Disk struct {
	// SizeGB is its size. Default: the provider's.
	// +kubebuilder:validation:Minimum=0
	SizeGB int64 `json:"sizeGB,omitempty"`

	// Type is the cloud's name for the kind of volume. Default: the provider's.
	// +kubebuilder:validation:Format=cloud-name
	Type string `json:"type,omitempty"`
}

// PublicIP says which public addresses a node gets.
type PublicIP struct {
	// IPv4 defaults to true.
	IPv4 *bool `json:"ipv4,omitempty"`

	// IPv6 defaults to whether the site's ipFamilies has IPv6.
	IPv6 *bool `json:"ipv6,omitempty"`
}

// A Taint keeps pods off a node.
type Taint struct {
	// Key is the taint's key. Required.
	// +kubebuilder:validation:Format=label-key
	Key string `json:"key,omitempty"`

	// Value is the taint's value.
	// +kubebuilder:validation:Format=label-value
	Value string `json:"value,omitempty"`

	// Effect is NoSchedule, PreferNoSchedule or NoExecute. Required.
	// +kubebuilder:validation:Enum=NoSchedule;PreferNoSchedule;NoExecute
	Effect string `json:"effect,omitempty"`
}

// Replace policies.
const (
	Manual = "Manual"
	Auto   = "Auto"
)

// PoolRollout says how a pool's nodes are changed.
type PoolRollout struct {
	// MaxUnavailable is how many workers may be down at once. Default: 1, which
	// is also the only value for control planes.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=500
	MaxUnavailable *int64 `json:"maxUnavailable,omitempty"`

	// DrainTimeout is how long the eviction of a node's pods may take. Default: 10m.
	// +kubebuilder:validation:Format=drain-timeout
	DrainTimeout string `json:"drainTimeout,omitempty"`

	// ReplacePolicy is Manual, the default, or Auto, which replaces the nodes that
	// differ from the pool in a field that is fixed when a server is created.
	// +kubebuilder:validation:Enum=Manual;Auto
	ReplacePolicy string `json:"replacePolicy,omitempty"`
}

// Repair says when an unhealthy node is repaired.
type Repair struct {
	// After is how long checks must find the node unhealthy before it is rebooted,
	// and again before it is replaced. From 1m to 168h. Required.
	// +kubebuilder:validation:Format=repair-delay
	After string `json:"after,omitempty"`
}

// A Server is a dedicated server that you already rent.
type Server struct {
	// Number is Robot's number of the server.
	// +required
	// +kubebuilder:validation:Minimum=1
	Number int64 `json:"number"`

	// Name is the node's name. Default: <name>-<hash>-<pool>-<number>. Fixed at creation.
	// +kubebuilder:validation:MaxLength=63
	// +kubebuilder:validation:Format=dns-label
	Name string `json:"name,omitempty"`

	// PrivateIP is its address on the vSwitch. Default: allocated. Fixed at creation.
	// +kubebuilder:validation:Format=ipv4-address
	PrivateIP string `json:"privateIP,omitempty"`

	// Addresses are its public addresses. Default: looked up.
	Addresses *ServerAddresses `json:"addresses,omitempty"`

	// Link is the name of its network interface. Default: the pool's robot.link.
	// +kubebuilder:validation:MaxLength=15
	// +kubebuilder:validation:Format=link-name
	Link string `json:"link,omitempty"`

	// Install says how Talos gets onto it. Without it, boot the server into Talos's
	// maintenance mode yourself.
	Install *Install `json:"install,omitempty"`

	// Patches change this server's machine config, after the pool's patches.
	Patches []Patch `json:"patches,omitempty"`
}

// ServerAddresses are the public addresses of a dedicated server.
type ServerAddresses struct {
	// IPv4 is the address with its mask, such as 198.51.100.77/26.
	// +kubebuilder:validation:Format=ipv4-cidr
	IPv4 string `json:"ipv4,omitempty"`

	// Gateway is the IPv4 gateway. Required with ipv4.
	// +kubebuilder:validation:Format=ipv4-address
	Gateway string `json:"gateway,omitempty"`

	// IPv6 is the server's /64, of which the node takes ::1.
	IPv6 string `json:"ipv6,omitempty"`
}

// Install says how Talos gets onto a dedicated server.
type Install struct {
	// Disk selects the system disk by every field that is set. It may be empty if
	// the server has one disk.
	Disk DiskSelector `json:"disk,omitzero"`

	// Wipe allows the install step to reboot the server into the rescue system and
	// overwrite that disk, once.
	Wipe bool `json:"wipe,omitempty"`

	// WipeOtherDisks also erases the signatures of every other disk, so that an old
	// system cannot boot instead.
	WipeOtherDisks bool `json:"wipeOtherDisks,omitempty"`
}

// A DiskSelector picks a disk by what does not change between boots.
type DiskSelector struct {
	// Serial is the disk's serial number.
	Serial ID `json:"serial,omitempty"`

	// WWID is the disk's world-wide id.
	WWID string `json:"wwid,omitempty"`

	// Model is the disk's model name.
	Model string `json:"model,omitempty"`
}
