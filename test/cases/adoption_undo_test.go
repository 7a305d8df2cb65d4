package cases

import (
	"strings"
	"testing"
	"time"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/test/world"
)

func TestAdoptionIsUndoneFromEachStage(t *testing.T) {
	t.Parallel()
	for _, provider := range world.AdoptingClouds {
		for _, stage := range []string{"Join", "Workers", "ControlPlanes"} {
			t.Run(provider+"/"+stage, func(t *testing.T) {
				t.Parallel()
				w, old := world.Adopting(t, provider)
				adoptUpTo(t, w.Edit("deletionProtection: false"), stage)
				w.Talos.Log = nil
				if w.Edit("adopt: {stage: Undo}").Settle(); stage != "Join" {
					wantAdoption(t, w, "Undoing", "start the servers of old-worker-1")
					same(t, "removals before the old nodes are back", []string{}, w.Talos.Ran("remove"))
					if !w.Object("protect-pki").Exists() {
						t.Error("the cluster must be protected while it needs the new nodes")
					}
					old.Start()
					w.Wait(2 * time.Minute).Settle()
				}
				wantAdoption(t, w, "Undone", "delete this object")
				same(t, "old nodes", allOldNodes, old.Running())
				same(t, "members", oldControlPlanes, etcdMembers(w))
				if removed := w.Talos.Ran("remove"); len(removed) != 5 || !strings.Contains(removed[1], "-p-") || !strings.Contains(removed[2], "control-plane") {
					t.Errorf("the two workers must go before the three control planes, got %v", removed)
				}
				if len(w.Objects(v1alpha1.ComponentServer)) > 0 || w.Object("protect-pki").Exists() {
					t.Errorf("no server and no protection must be left: %s", w.Summary())
				}

				// The user tries again.
				adoptUpTo(t, w, "ControlPlanes")
			})
		}
	}
}

func TestUndoLosesNoDataAndNoCapacity(t *testing.T) {
	t.Parallel()
	w, _ := world.Adopting(t, "hcloud")
	workers := w.Ready().Nodes("p")
	w.Talos.HasVolume[workers[1]] = true
	wantAdoption(t, w.Edit("adopt: {stage: Undo}").Settle(), "StepFailed", "move its data back")

	clear(w.Talos.HasVolume)
	w.Talos.Sick["old-worker-2"] = true
	wantAdoption(t, w.Wait(time.Hour).Settle(), "StepFailed", "an old worker is down")
	same(t, "workers", workers, w.Nodes("p"))

	clear(w.Talos.Sick)
	wantAdoption(t, w.Wait(time.Hour).Settle(), "Undone")
}

func TestUndoGetsPastADeadNewControlPlane(t *testing.T) {
	t.Parallel()
	w, old := world.Adopting(t, "hcloud")
	adoptUpTo(t, w, "ControlPlanes")
	dead := w.Nodes("control-plane")[1]
	w.Talos.Dead[dead] = true
	w.Edit("adopt: {stage: Undo}").Settle()
	old.Start()
	wantAdoption(t, w.Wait(time.Hour).Settle(), "Undoing", dead, "with force")

	w.Edit("rollout: {retire: [{node: " + dead + ", force: true}]}").Settle()
	old.Start()
	wantAdoption(t, w.Wait(time.Hour).Settle(), "Undone")
	same(t, "members", oldControlPlanes, etcdMembers(w))
}

func TestANodeThatWasGivenUpMayReturnForAnotherTry(t *testing.T) {
	t.Parallel()
	w, old := world.Adopting(t, "hcloud")
	w.Ready().Edit("rollout: {retire: [{node: old-worker-1, force: true}]}").Ready()
	wantAdoption(t, w.Edit("adopt: {stage: Undo}").Settle(), "Undone")
	old.Start()
	w.Edit("rollout: null").Settle()
	wantAdoption(t, w.Edit("adopt: {stage: Join}").Ready(), "Joined")
}
