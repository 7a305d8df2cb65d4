package forecast

import (
	"slices"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
	"github.com/functiontaloscluster/function-talos-cluster/internal/status"
)

// adoptionOf reads from an XR's status how far its adoption has come. Without one, its stage is taken as done.
func adoptionOf(c *cluster.Cluster, xr object.Value, s v1alpha1.Status) record.Adoption {
	condition := xr.Condition(v1alpha1.ConditionAdopted)
	if c.Adoption == nil {
		return record.Adoption{Adopted: condition.Exists(), Finished: condition.Exists()}
	}
	a := record.Adoption{Adopted: true, Removals: map[string]record.OldRemoval{}, Finished: c.Adoption.Stage == v1alpha1.StageControlPlanes}
	if condition.Exists() {
		a.Finished = xr.Is(v1alpha1.ConditionAdopted)
	}
	for _, n := range c.Adoption.Nodes {
		removed := n.GivenUp || c.Adoption.Removes(n)
		if condition.Exists() {
			removed = slices.Contains(s.Adoption.Nodes, v1alpha1.OldNodeStatus{Name: n.Name, Phase: status.OldNodeRemoved})
		}
		if removed {
			a.Removals[n.Name] = record.OldNodeRemoved
		}
	}
	return a
}
