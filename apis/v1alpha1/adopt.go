package v1alpha1

// The stages of an adoption.
const (
	StageJoin          = "Join"
	StageWorkers       = "Workers"
	StageControlPlanes = "ControlPlanes"
	StageUndo          = "Undo"
)

// Adopt moves a running cluster in: new nodes join it, and then the old ones leave.
type Adopt struct {
	// Stage says how far to go. Join, the default, adds the new nodes. Workers then shuts the old
	// workers down, and ControlPlanes the old control planes. Undo removes the new nodes again.
	// +kubebuilder:validation:Enum=Join;Workers;ControlPlanes;Undo
	Stage string `json:"stage,omitempty"`

	// Nodes are all of the running cluster's nodes. The first control plane leaves last. Required.
	// +listType=map
	// +listMapKey=name
	// +kubebuilder:validation:MaxItems=250
	Nodes []OldNode `json:"nodes,omitempty"`
}

// An OldNode is a node of the cluster that is being adopted.
type OldNode struct {
	// Name is the name of its Kubernetes Node.
	// +required
	// +kubebuilder:validation:MaxLength=253
	Name string `json:"name"`

	// Address is its IPv4 address on the private network. Required.
	// +kubebuilder:validation:Format=ipv4-address
	Address string `json:"address,omitempty"`

	// Endpoint is the public IP address at which steps reach a control plane. Required for
	// a control plane, unless the site's network is reachable.
	// +kubebuilder:validation:MaxLength=64
	Endpoint string `json:"endpoint,omitempty"`

	// ControlPlane is true for a node that runs etcd.
	ControlPlane bool `json:"controlPlane,omitempty"`
}

// AdoptionStatus says how far an adoption has come. The condition Adopted says what to do next.
type AdoptionStatus struct {
	// Misfits are what the last inspection found that does not fit the spec.
	Misfits []string `json:"misfits,omitempty"`

	// Nodes are the old nodes.
	// +listType=map
	// +listMapKey=name
	Nodes []OldNodeStatus `json:"nodes,omitempty"`
}

// OldNodeStatus describes one node of the cluster that is being adopted.
type OldNodeStatus struct {
	// Name is the one in adopt.nodes.
	// +required
	Name string `json:"name"`

	// Phase is Untouched, Removing or Removed.
	Phase string `json:"phase,omitempty"`
}
