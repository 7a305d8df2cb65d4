package membership

import (
	"slices"
	"strings"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
)

// KeepsDisksOf reports whether a removed node's disks stay, because nobody has asked for the node to go, or because of a pause.
func (p Plan) KeepsDisksOf(n *Node) bool {
	return n.DisksStranded && (p.ProtectsDisksOf(n.Name) || p.Cluster.Spec.Rollout.Paused)
}

// IsDeletingNodes reports whether anything of a removed node is still to be deleted.
func (p Plan) IsDeletingNodes() bool {
	return p.Removed.Any(func(n *Node) bool { return !n.HasOnlyDisksLeft() || !p.KeepsDisksOf(n) })
}

// ProtectsDisksOf reports whether a node's disks would stay if its server were deleted behind the function's back.
func (p Plan) ProtectsDisksOf(node string) bool {
	return p.Cluster.DeletionProtection &&
		!slices.ContainsFunc(p.Cluster.Spec.Rollout.Retire, func(r v1alpha1.Retirement) bool { return strings.TrimSpace(r.Node) == node })
}
