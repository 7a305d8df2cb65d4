package membership

import (
	"slices"
	"strings"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
)

// KeepsDisksOf reports whether a removed node's disks stay, because nobody has asked for the node to go.
func (p Plan) KeepsDisksOf(n *Node) bool {
	return n.DisksStranded && p.ProtectsDisksOf(n.Name)
}

// ProtectsDisksOf reports whether a node's disks would stay if its server were deleted behind the function's back.
func (p Plan) ProtectsDisksOf(node string) bool {
	return p.Cluster.DeletionProtection &&
		!slices.ContainsFunc(p.Cluster.Spec.Rollout.Retire, func(r v1alpha1.Retirement) bool { return strings.TrimSpace(r.Node) == node })
}
