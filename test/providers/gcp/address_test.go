package gcp_test

import (
	"testing"

	"github.com/functiontaloscluster/function-talos-cluster/test/world"
)

func TestAnAddressIsNotReusedWhileItIsBeingDeleted(t *testing.T) {
	w := world.Running(t, "gcp")
	old, reservation := w.Status().Nodes[0], w.Object("private-address-control-plane-1")
	isBeingDeleted := func() bool {
		stored := w.Get(world.Unstructured(reservation).GroupVersionKind().GroupKind(), w.Namespace(), reservation.Name())
		return stored.GetDeletionTimestamp() != nil
	}
	w.Edit("rollout: {retire: [{node: " + old.Name + "}]}")
	for w.Reconcile(); !isBeingDeleted(); w.Reconcile() {
		w.Provide()
		w.RunJobs()
	}
	// The provider is slow, and the cluster grows meanwhile.
	w.Reconcile()
	w.Edit("controlPlane: {count: 5}").Reconcile()
	for _, n := range w.Status().Nodes {
		if n.PrivateIP == old.PrivateIP {
			t.Errorf("%s gets %s, which is still reserved for %s", n.Name, n.PrivateIP, old.Name)
		}
	}
	w.Ready()
}
