package record

// Adoption is how far the move of a running cluster has come.
type Adoption struct {
	// Adopted is set at creation and never turns false, so that the cluster is never bootstrapped.
	Adopted bool `json:"adopted,omitempty"`

	// Removals are by old node, for those whose removal has begun.
	Removals map[string]OldRemoval `json:"removals,omitempty"`

	// Finished means that every old node has been removed, and that Talos has forgotten their manifests.
	Finished bool `json:"finished,omitempty"`

	Inspections Inspections `json:"inspections,omitzero"`
}

// An OldRemoval is how far the removal of an old node has come. The zero value means that the node is untouched.
type OldRemoval string

// The values of OldRemoval.
const (
	// OldNodeLeaving means that a remove step may have begun, and OldNodeHalfRemoved that it has gone too far to be undone.
	OldNodeLeaving     OldRemoval = "leaving"
	OldNodeHalfRemoved OldRemoval = "halfRemoved"
	OldNodeRemoved     OldRemoval = "removed"
)

// Inspections are what inspect steps have found. A digest covers what the step compared,
// and is cleared as soon as any of that changes.
type Inspections struct {
	// Fits lets new nodes come and change. Allows lets nodes go: the old ones, or in an undo the new ones.
	Fits   string `json:"fits,omitempty"`
	Allows string `json:"allows,omitempty"`

	// Misfits are from the report of the last step, if that has failed.
	Misfits []string `json:"misfits,omitempty"`
}

// HasJoinedOldCluster reports whether a node that the function has created may be a part of an adopted cluster.
func (c Cluster) HasJoinedOldCluster() bool {
	if !c.Adoption.Adopted || !c.Bootstrapped {
		return false
	}
	for _, pool := range c.Pools {
		if len(pool.Nodes) > 0 {
			return true
		}
	}
	return false
}
