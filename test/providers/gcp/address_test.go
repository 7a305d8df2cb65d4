package gcp_test

import (
	"fmt"
	"testing"

	"github.com/functiontaloscluster/function-talos-cluster/test/world"
)

func TestAnAddressIsNotReusedWhileItIsBeingDeleted(t *testing.T) {
	for seed := range uint64(12) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) { growWhileAnAddressIsDeleted(t, seed) })
	}
}

// Crossplane's cache lags with the odd seeds, and with the others it stops among its writes.
func growWhileAnAddressIsDeleted(t *testing.T, seed uint64) {
	t.Helper()
	w := world.Running(t, "gcp")
	reconcile := func() {
		seed += 100
		w.ReconcileWith(world.Faults{Seed: seed, Stale: seed%2 == 1, Crash: seed%2 == 0})
	}
	old, reservation := w.Status().Nodes[0], w.Object("private-address-control-plane-1")
	isBeingDeleted := func() bool {
		stored := w.Get(world.Unstructured(reservation).GroupVersionKind().GroupKind(), w.Namespace(), reservation.Name())
		return stored.GetDeletionTimestamp() != nil
	}
	w.Edit("rollout: {retire: [{node: " + old.Name + "}]}")
	for reconcile(); !isBeingDeleted(); reconcile() {
		w.Provide()
		w.RunJobs()
	}
	// The provider is slow, and the cluster grows meanwhile.
	reconcile()
	reconcile()
	w.Edit("controlPlane: {count: 5}").Reconcile()
	for _, n := range w.Status().Nodes {
		if n.PrivateIP == old.PrivateIP {
			t.Errorf("%s gets %s, which is still reserved for %s", n.Name, n.PrivateIP, old.Name)
		}
	}
	w.Ready()
}
