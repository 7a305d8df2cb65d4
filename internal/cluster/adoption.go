package cluster

import (
	"net/netip"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
)

// An Adoption moves a running cluster in.
type Adoption struct {
	Stage string

	// Nodes are all that the spec lists, in its order, whether or not they have been removed.
	Nodes []OldNode

	// Finished means that the record has every old node as removed.
	Finished bool
}

// An OldNode was in the cluster before it was adopted.
type OldNode struct {
	Name         string
	ControlPlane bool

	// Address is private. Endpoint is what a step dials, and is set for control planes only.
	Address, Endpoint netip.Addr
}

// IsAdopting reports whether the cluster is shared with nodes that the function did not create.
func (c *Cluster) IsAdopting() bool {
	return c.Adoption != nil && (!c.Adoption.Finished || c.Adoption.Stage == v1alpha1.StageUndo)
}

func (b *builder) adoption() {
	adopt, path := b.cluster.Spec.Adopt, SpecPath("adopt")
	if adopt == nil {
		return
	}
	a := &Adoption{Finished: b.previous.Adoption.Finished}
	a.Stage = b.oneOf(path.Child("stage"), adopt.Stage, v1alpha1.StageJoin, v1alpha1.StageWorkers, v1alpha1.StageControlPlanes, v1alpha1.StageUndo)
	for i, n := range adopt.Nodes {
		node := OldNode{Name: n.Name, ControlPlane: n.ControlPlane, Address: b.ipv4(path.Child("nodes").Index(i).Child("address"), n.Address)}
		node.Endpoint, _ = netip.ParseAddr(n.Endpoint)
		a.Nodes = append(a.Nodes, node)
	}
	b.cluster.Adoption = a
}
