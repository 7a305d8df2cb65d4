package teardown

import (
	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/digest"
	"github.com/functiontaloscluster/function-talos-cluster/internal/naming"
	"github.com/functiontaloscluster/function-talos-cluster/internal/observed"
	"github.com/functiontaloscluster/function-talos-cluster/internal/state"
)

// Distinguish gives an incarnation to a new cluster whose keys are not new. Its dedicated servers would otherwise
// get the very configs that they had in an earlier cluster of its name, whose last Job would take them for its own.
func Distinguish(c *cluster.Cluster, obs observed.Snapshot) []state.Event {
	// A preview must be the same whether or not its file has a uid.
	if isNew := !obs.Has(naming.PKIResource) && obs.Record.Keys == ""; !isNew || obs.Preview || c.Spec.Talos.SecretsRef == nil {
		return nil
	}
	return []state.Event{state.IncarnationChosen{Incarnation: digest.Hash(12, obs.XR.Text("metadata", "uid"))}}
}
