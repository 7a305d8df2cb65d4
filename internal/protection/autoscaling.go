package protection

import (
	"fmt"

	"github.com/functiontaloscluster/function-talos-cluster/internal/membership"
)

// autoscaledPools keeps a pool from falling back to its count when its autoscaling is left out.
// That count was only the size to start from, and says nothing of the nodes that the pool has gained since.
func (a Assets) autoscaledPools(plan membership.Plan) []asset {
	var out []asset
	for _, p := range a.cluster.Pools {
		if p.ControlPlane || p.Site.Dedicated {
			continue
		}
		has := min(a.observed.Record.Progress.Groups[p.Name].Size(), plan.InPool(p).Count((*membership.Node).HasConfig))
		item := asset{key: autoscalingAsset + p.Name, wanted: p.Autoscaling != nil, dismissed: p.Count >= has, own: true, exists: func(Progress) bool { return true }}
		if !item.wanted && !item.dismissed {
			item.path, item.loss = p.Path.Child("autoscaling"), fmt.Sprintf("shrink the pool %s from %d nodes to its count of %d", p.Name, has, p.Count)
			item.remedy = fmt.Sprintf("set count to %d, or first lower autoscaling.max", has)
		}
		out = append(out, item)
	}
	return out
}
