package resource

import (
	"slices"
	"strings"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/membership"
	"github.com/functiontaloscluster/function-talos-cluster/internal/naming"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
)

// holdsData reports whether an undeclared disk, or its attachment, must stay whatever else is true of it.
func (r *resolver) holdsData(res Resolved) bool {
	if res.Component != v1alpha1.ComponentVolume {
		return false
	}
	disk, isAttachment := strings.CutSuffix(res.Name, naming.AttachmentSuffix)
	n := res.Node
	if n == nil {
		removed := r.plan.Removed.First(func(n *membership.Node) bool { return n.Name == res.Observed.Label(v1alpha1.LabelNode) })
		return removed != nil && !isAttachment && r.plan.KeepsDisksOf(removed)
	}
	// The observed node record must have let go of it first, so that no later call takes the node to have it.
	isThis := func(v record.Volume) bool { return n.DiskResource(v) == disk }
	return !n.NotCreated() && slices.ContainsFunc(slices.Concat(n.Stored.Shape.Volumes, n.Pool.Shape.Volumes), isThis)
}
