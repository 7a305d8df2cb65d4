package cluster

import (
	"net/netip"
	"slices"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
)

// An Adoption moves a running cluster in.
type Adoption struct {
	Stage string

	// Nodes are all that the spec lists, in its order, whether or not they have been removed.
	Nodes []OldNode

	// Finished means that the record has every one of them as removed, and the adoption as ended.
	Finished bool
}

// An OldNode was in the cluster before it was adopted.
type OldNode struct {
	Name         string
	ControlPlane bool

	// Address is private. Endpoint is what a step dials, and is set for control planes only.
	Address, Endpoint netip.Addr

	// GivenUp means that spec.rollout.retire lists it with force.
	GivenUp bool
}

// OldNodes is a list of them.
type OldNodes []OldNode

// Names lists the nodes' names.
func (nodes OldNodes) Names() []string {
	var names []string
	for _, n := range nodes {
		names = append(names, n.Name)
	}
	return names
}

// IsAdopting reports whether the cluster is shared with nodes that the function did not create.
func (c *Cluster) IsAdopting() bool {
	return c.Adoption != nil && (!c.Adoption.Finished || c.IsUndoingAdoption())
}

// IsUndoingAdoption reports whether all nodes that the function has created are to go.
func (c *Cluster) IsUndoingAdoption() bool {
	return c.Adoption != nil && c.Adoption.Stage == v1alpha1.StageUndo
}

// Removes reports whether the stage asks for an old node to go.
func (a *Adoption) Removes(n OldNode) bool {
	return a.Stage == v1alpha1.StageControlPlanes || (a.Stage == v1alpha1.StageWorkers && !n.ControlPlane)
}

// OldNodesInOrderOfRemoval has the workers first. The control planes follow from the last to the first, which
// kubeconfigs tend to name. One whose address is in the token issuer is the old endpoint, and goes after all others.
func (c *Cluster) OldNodesInOrderOfRemoval() []OldNode {
	endpoint := c.issuerAddress()
	var workers, controlPlanes, last []OldNode
	for _, n := range c.Adoption.Nodes {
		switch {
		case !n.ControlPlane:
			workers = append(workers, n)
		case endpoint.IsValid() && (n.Address == endpoint || n.Endpoint == endpoint):
			last = append(last, n)
		default:
			controlPlanes = append(controlPlanes, n)
		}
	}
	slices.Reverse(controlPlanes)
	return slices.Concat(workers, controlPlanes, last)
}
