package membership

import (
	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
	"github.com/functiontaloscluster/function-talos-cluster/internal/state"
)

// encryptionEvents gives each node the disk encryption of its first config. Talos would accept
// another, and then fail to mount its volumes at the next boot. It needs the steps' results,
// because the spec may have changed while that config was being sent.
func encryptionEvents(s state.State) []state.Event {
	var events []state.Event
	for _, n := range s.Nodes {
		if encryption := firstEncryption(n, s.Previous); encryption != n.Shape.Encryption {
			events = append(events, state.EncryptionChosen{Node: n.Name, Encryption: encryption})
		}
	}
	return events
}

func firstEncryption(n *state.Node, previous record.Cluster) record.Encryption {
	awaitsFirstConfig := !n.HasConfig() && (n.ShapeFollowsSpec() || n.Shape.Delivery == v1alpha1.Push)
	if awaitsFirstConfig {
		return n.Pool.Shape.Encryption
	}
	if n.Applied.Talos != "" {
		return n.Applied.Encryption
	}
	if listed, ok := previous.Pools[n.Pool.Name].Node(n.Number); ok {
		return listed.Encryption
	}
	// Both records are lost, and the spec is the best guess.
	return n.Pool.Shape.Encryption
}
