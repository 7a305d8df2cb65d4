package scale

import (
	"cmp"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/membership"
	"github.com/functiontaloscluster/function-talos-cluster/internal/naming"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/observed"
	"github.com/functiontaloscluster/function-talos-cluster/internal/state"
)

// Observe returns what the autoscaler has written.
func Observe(obs observed.Snapshot) membership.Autoscaler { return writes(obs.Objects) }

// writes are the observed objects, by composition name.
type writes map[string]object.Value

func (w writes) MachineSet(pool *cluster.Pool, zone string) (membership.MachineSet, bool) {
	v := w[naming.MachineSetResource(pool.Name, zone)]
	set := membership.MachineSet{UID: v.Text("metadata", "uid"), Generation: v.Int("metadata", "generation"), Replicas: int(v.Int("spec", "replicas"))}
	// One that has lost its replicas does not ask for none.
	return set, v.Get("spec", "replicas").Any() != nil
}

// Mark is the time at which the autoscaler has marked the Machine. A person may give the annotation any value, or none.
func (w writes) Mark(n *state.Node) string {
	mark := w[naming.MachineResource(n.Pool.Name, n.Number)].Get("metadata", "annotations", v1alpha1.AnnotationDeleteMachine)
	if !mark.Exists() {
		return ""
	}
	return cmp.Or(mark.Text(), "marked")
}
