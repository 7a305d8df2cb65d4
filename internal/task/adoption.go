package task

// MaxMisfits is how many a Report lists.
const MaxMisfits = 32

// Adoption describes the nodes that were in the cluster before it was adopted.
type Adoption struct {
	// OldNodes are those that have not been removed, in the spec's order. When the adoption is
	// being undone, they are all of them. Their control planes are in the task's ControlPlanes too.
	OldNodes []Node `json:"oldNodes,omitempty"`

	// Inspection is for inspect only.
	Inspection Inspection `json:"inspection,omitzero"`
}

// An Inspection says what the running cluster must fit.
type Inspection struct {
	Before Purpose `json:"before"`

	// NewNodes names the function's own nodes that may be in the cluster already, and
	// RemovedNodes the old ones that have been shut down.
	NewNodes     []string `json:"newNodes,omitempty"`
	RemovedNodes []string `json:"removedNodes,omitempty"`

	// Config is the machine config that a new control plane would get, and State its versions.
	// Neither is set before an undo.
	Config []byte `json:"config,omitempty"`
	State  State  `json:"state,omitzero"`

	// NodeCount is how many nodes the function is to create in all, those in NewNodes included.
	NodeCount int `json:"nodeCount,omitempty"`

	// NodeRange is where they get their private addresses.
	NodeRange string `json:"nodeRange,omitempty"`
}

// A Purpose is what follows an inspection that finds no misfit.
type Purpose string

// The purposes.
const (
	// BeforeJoin: new nodes get their configs.
	BeforeJoin Purpose = "join"

	// BeforeRemoval: old nodes are shut down. Every new node has joined.
	BeforeRemoval Purpose = "removal"

	// BeforeUndo: the new nodes are removed, so the old ones must be able to carry the cluster again.
	BeforeUndo Purpose = "undo"
)
