package record

// Adoption is how far the move of a running cluster has come.
type Adoption struct {
	// Adopted is set at creation and never turns false, so that the cluster is never bootstrapped.
	Adopted bool `json:"adopted,omitempty"`

	// Finished means that every old node has been removed.
	Finished bool `json:"finished,omitempty"`
}
