package plan

import (
	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/forecast"
)

// addAdoption names what an adoption does to the old nodes. The call before may be the zero value.
func (all *notices) addAdoption(before, after forecast.Call) {
	c := after.Cluster
	if !c.IsAdopting() {
		return
	}
	isNew := before.Cluster == nil || before.Cluster.Adoption == nil
	switch {
	case isNew && !c.IsUndoingAdoption():
		all.add(Adopt, "The new nodes join a running cluster and its etcd, once an inspection has found that it fits.")
	case !isNew && c.IsUndoingAdoption() && !before.Cluster.IsUndoingAdoption():
		all.add(Adopt, "The adoption is undone. Once the old nodes are all back, every new node is removed, and the API's new address stops answering.")
	}
	goesAnyway := func(n cluster.OldNode) bool {
		return !isNew && len(before.OldNodes(func(was cluster.OldNode) bool { return was == n && before.IsToGo(was) })) > 0
	}
	for _, n := range after.OldNodes(after.IsToGo) {
		switch {
		case goesAnyway(n):
		case n.GivenUp:
			all.add(ShutDownOldNode, "These old nodes are removed at once and by force, whatever runs on them or is stored there:", n.Name)
		case n.ControlPlane:
			all.add(ShutDownOldNode, "These old control planes leave etcd and are shut down. Every kubeconfig and DNS record that names them stops working:", n.Name)
		default:
			all.add(ShutDownOldNode, "These old workers are drained and shut down. What is on their own disks goes out of reach:", n.Name)
		}
	}
}
