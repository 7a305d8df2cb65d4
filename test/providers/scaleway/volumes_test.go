package scaleway_test

import (
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider/providertest"
	"github.com/functiontaloscluster/function-talos-cluster/test/world"
)

const volumeID = "fr-par-1/55555555-5555-5555-5555-555555555555"

// attachVolumes gives each new server a volume, as the CSI driver would.
func attachVolumes(w *world.World, attached map[string]bool) {
	for _, m := range w.Scaleway.Machines() {
		if !attached[m.Name] {
			attached[m.Name] = true
			w.Scaleway.AttachVolume(m.Name, volumeID)
		}
	}
}

func checkVolumes(t *testing.T, w *world.World, when string) {
	t.Helper()
	for _, name := range w.Nodes("") {
		if diff := cmp.Diff([]string{volumeID}, w.Scaleway.Volumes(name)); diff != "" {
			t.Fatalf("the volumes of %s %s: -want, +got:\n%s", name, when, diff)
		}
	}
}

func TestVolumesStayAttached(t *testing.T) {
	w, attached := newWorld(t, change{Spec: providertest.BothAddons}), map[string]bool{}
	// The provider polls before the function has seen the new server.
	w.Until(func() bool {
		attachVolumes(w, attached)
		w.Poll()
		return false
	}).Ready()
	checkVolumes(t, w, "after polls")

	w.EditPool("general", `cloudLabels: {team: a}`).Ready()
	if tags := w.Object("server-general-1").List("status", "atProvider", "tags"); !slices.ContainsFunc(tags, func(v object.Value) bool { return v.Text() == "team=a" }) {
		t.Error("the new tag did not reach the server")
	}
	checkVolumes(t, w, "after an edit")
}

func TestAServerStoredWithoutAPlaceholderKeepsItsVolumes(t *testing.T) {
	w := newWorld(t).Ready()
	before := w.Scaleway.Machines()
	for _, server := range w.Objects("server") {
		w.Put(server.With(nil, "spec", "initProvider", "additionalVolumeIds"))
	}
	w.Reconcile()
	attachVolumes(w, map[string]bool{})
	w.Poll()
	checkVolumes(t, w.Ready(), "after a poll")
	if diff := cmp.Diff(before, w.Scaleway.Machines(), addresses); diff != "" {
		t.Errorf("the servers: -before, +after:\n%s", diff)
	}
}
