package scaleway_test

import (
	"testing"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/test/world"
)

func TestANewWorkersAddressGoesWithItsServer(t *testing.T) {
	w := world.Example(t, "scaleway")
	worker := func() (last v1alpha1.NodeStatus) {
		for _, n := range w.Status().Nodes {
			last = n
		}
		return last
	}
	// No Job runs, so it gets no config.
	for w.Reconcile(); worker().PrivateIP == ""; w.Reconcile() {
		w.Provide()
	}
	w.Delete(w.Server(worker().Name))
	w.Provide()
	w.Reconcile()
	if n := worker(); n.PrivateIP != "" {
		t.Errorf("%s still shows %s, which the cloud may give to another", n.Name, n.PrivateIP)
	}
	w.Ready()
}
