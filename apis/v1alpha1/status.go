package v1alpha1

// Condition types.
const (
	ConditionInfrastructureReady = "InfrastructureReady"
	ConditionBootstrapped        = "Bootstrapped"

	// Crossplane 2.4 keeps the types UpToDate and Healthy for itself, and would drop a function's.
	ConditionUpToDate = "ClusterUpToDate"
	ConditionHealthy  = "ClusterHealthy"

	// Only a cluster whose spec has, or had, etcd.backup or etcd.restore has these.
	ConditionBackedUp = "BackedUp"
	ConditionRestored = "Restored"

	// Only a cluster whose spec has, or had, adopt or release has these.
	ConditionAdopted  = "Adopted"
	ConditionReleased = "Released"
)

// Status is what the function reports.
type Status struct {
	// Endpoint is the URL in the kubeconfig.
	Endpoint string `json:"endpoint,omitempty"`

	// API says where the Kubernetes API is served.
	API APIStatus `json:"api,omitzero"`

	// Secrets names the cluster's Secrets.
	Secrets SecretNames `json:"secrets,omitzero"`

	// Certificates says when certificates expire.
	Certificates Expiry `json:"certificates,omitzero"`

	// TalosVersion is the oldest Talos version that a node runs.
	TalosVersion string `json:"talosVersion,omitempty"`

	// KubernetesVersion is the oldest kubelet version that a node runs.
	KubernetesVersion string `json:"kubernetesVersion,omitempty"`

	// ReadyNodes is the number of healthy nodes out of all, such as 5/6, or ?/6 while no check can tell.
	ReadyNodes string `json:"readyNodes,omitempty"`

	// PendingNodes is the number of nodes that have something pending. It is absent if none has.
	PendingNodes int64 `json:"pendingNodes,omitempty"`

	// LastNodeNumbers has the highest number that a pool has given a node, for each pool in which
	// that node is gone. No number is used twice, so plan needs these to name new nodes.
	LastNodeNumbers map[string]int64 `json:"lastNodeNumbers,omitempty"`

	// ClaimGeneration is the claim's metadata.generation that this status is for. A TalosCluster has
	// none: the observedGeneration of its condition Synced tells the same.
	ClaimGeneration int64 `json:"claimGeneration,omitempty"`

	// Step names the steps that are running, with their nodes.
	Step string `json:"step,omitempty"`

	// NextWindow is when the next of rollout.windows opens, in RFC 3339 form.
	NextWindow string `json:"nextWindow,omitempty"`

	// WindowOpen is true while one of them is open.
	WindowOpen bool `json:"windowOpen,omitempty"`

	// Etcd describes the cluster's database and its backups.
	Etcd EtcdStatus `json:"etcd,omitzero"`

	// Adoption is set while the spec has adopt.
	Adoption AdoptionStatus `json:"adoption,omitzero"`

	// Warnings are things to know that stop nothing.
	Warnings []string `json:"warnings,omitempty"`

	// Nodes lists every node.
	// +listType=map
	// +listMapKey=name
	Nodes []NodeStatus `json:"nodes,omitempty"`
}

// APIStatus says where the Kubernetes API is served.
type APIStatus struct {
	// Addresses are the IP addresses for the DNS record of api.hostname: those of the load
	// balancer or the VIP, or else of the control planes. They are absent until they exist.
	Addresses []string `json:"addresses,omitempty"`
}

// EtcdStatus describes the cluster's database and its backups.
type EtcdStatus struct {
	// Members is the number of members that answered the last check.
	Members int64 `json:"members,omitempty"`

	// Size is that of the largest member's database at the last check, such as 120Mi.
	Size string `json:"size,omitempty"`

	// SizeInUse is what a defragmentation would leave of it.
	SizeInUse string `json:"sizeInUse,omitempty"`

	// LastBackup is the newest backup that was verified.
	LastBackup BackupStatus `json:"lastBackup,omitzero"`

	// NextBackup is when the next backup is due, in RFC 3339 form. It stays in the past until that backup has succeeded.
	NextBackup string `json:"nextBackup,omitempty"`
}

// BackupStatus describes one backup.
type BackupStatus struct {
	// Name is what etcd.restore.snapshot takes. It is absent if the step's report was lost.
	Name string `json:"name,omitempty"`

	// Time is when it was finished, in RFC 3339 form.
	Time string `json:"time,omitempty"`
}

// SecretNames are Secrets in the cluster's namespace.
type SecretNames struct {
	// PKI holds the keys that the cluster cannot be managed without. Back it up. Each rotation gives it another name.
	PKI string `json:"pki,omitempty"`

	// Kubeconfig holds admin access to Kubernetes.
	Kubeconfig string `json:"kubeconfig,omitempty"`

	// KubeconfigOIDC holds a kubeconfig that signs in through access.oidc. It has no key.
	KubeconfigOIDC string `json:"kubeconfigOIDC,omitempty"`

	// Talosconfig holds admin access to Talos.
	Talosconfig string `json:"talosconfig,omitempty"`

	// Handover holds what it takes to manage a released cluster with talosctl. It outlives this object.
	Handover string `json:"handover,omitempty"`
}

// Expiry holds times in RFC 3339 form.
type Expiry struct {
	// CA is when the first of the cluster's certificate authorities expires.
	CA string `json:"ca,omitempty"`

	// Kubeconfig is when its certificate expires. It is renewed well before.
	Kubeconfig string `json:"kubeconfig,omitempty"`

	// Talosconfig is when its certificate expires. It is renewed well before.
	Talosconfig string `json:"talosconfig,omitempty"`
}

// NodeStatus describes one node.
type NodeStatus struct {
	// Name is the name of the server, the host and the Kubernetes Node.
	// +required
	Name string `json:"name"`

	// Pool is the pool's name, or control-plane.
	Pool string `json:"pool,omitempty"`

	// Role is controlplane or worker.
	Role string `json:"role,omitempty"`

	// Zone is the cloud's zone or location.
	Zone string `json:"zone,omitempty"`

	// PrivateIP is the address on the site's network.
	PrivateIP string `json:"privateIP,omitempty"`

	// PublicIP is the public IPv4 address, or else the IPv6 one.
	PublicIP string `json:"publicIP,omitempty"`

	// Phase is Planned, Provisioning, Installing, Configuring, Joining, Ready,
	// Updating, Unhealthy, Lost, Removing or Unknown.
	Phase string `json:"phase,omitempty"`

	// Reason says why the node is unhealthy, or has failed to join, if a step has reported that.
	Reason string `json:"reason,omitempty"`

	// TalosVersion is the version that the node was last seen to run. It is absent while that is not known.
	TalosVersion string `json:"talosVersion,omitempty"`

	// KubeletVersion is the same for its kubelet.
	KubeletVersion string `json:"kubeletVersion,omitempty"`

	// Pending is what a rollout would do to the node.
	Pending string `json:"pending,omitempty"`
}
