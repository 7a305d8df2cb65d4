package v1alpha1

// Autoscaling lets cluster-autoscaler choose the size of a pool.
type Autoscaling struct {
	// Min is the fewest nodes. Default: 0.
	// +kubebuilder:validation:Minimum=0
	// +kubebuilder:validation:Maximum=500
	Min int64 `json:"min,omitempty"`

	// Max is the most nodes, and what every limit counts. 0 removes them all. Required.
	// +kubebuilder:validation:Minimum=0
	// +kubebuilder:validation:Maximum=500
	Max *int64 `json:"max,omitempty"`

	// Capacity is the size of one server, from which the autoscaler judges a zone
	// that has no node yet. Default: that of the machine type, if the function knows it.
	Capacity Capacity `json:"capacity,omitzero"`
}

// Capacity is the size of a server, as its cloud lists it.
type Capacity struct {
	// CPUs is the number of virtual CPUs.
	// +kubebuilder:validation:Minimum=0
	CPUs int64 `json:"cpus,omitempty"`

	// MemoryGB is the memory in GiB.
	// +kubebuilder:validation:Minimum=0
	MemoryGB int64 `json:"memoryGB,omitempty"`
}

// The two kinds that cluster-autoscaler's clusterapi provider works on. It fixes their names.
const (
	AutoscalingGroup      = "autoscaling." + Group
	AutoscalingAPIVersion = AutoscalingGroup + "/v1alpha1"
	KindMachineSet        = "MachineSet"
	KindMachine           = "Machine"
)

// What cluster-autoscaler reads and writes on them.
const (
	// LabelMachineSet is what a MachineSet selects its Machines by.
	LabelMachineSet = AutoscalingGroup + "/machine-set"

	AnnotationMinSize = AutoscalingGroup + "/cluster-api-autoscaler-node-group-min-size"
	AnnotationMaxSize = AutoscalingGroup + "/cluster-api-autoscaler-node-group-max-size"

	// AnnotationDeleteMachine marks the Machine that is to go when the replicas are lowered.
	AnnotationDeleteMachine = AutoscalingGroup + "/delete-machine"

	// CapacityPrefix is that of the annotations which describe a node that does not exist yet.
	CapacityPrefix = "capacity.cluster-autoscaler.kubernetes.io"
)
