package gcp_test

import (
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/functiontaloscluster/function-talos-cluster/internal/provider/providertest"
	"github.com/functiontaloscluster/function-talos-cluster/test/providers"
	"github.com/functiontaloscluster/function-talos-cluster/test/world"
)

// attachVolumes gives each new instance a disk, as the CSI driver would.
func attachVolumes(w *world.World, attached map[string]bool) {
	for _, m := range w.GCP.Machines() {
		if !attached[m.Name] {
			attached[m.Name] = true
			w.GCP.AttachVolume(m.Name, "pvc-"+m.Name)
		}
	}
}

func checkVolumes(t *testing.T, w *world.World, when string) {
	t.Helper()
	for _, name := range w.Nodes("") {
		if diff := cmp.Diff([]string{"pvc-" + name}, w.GCP.Volumes(name)); diff != "" {
			t.Fatalf("the volumes of %s %s: -want, +got:\n%s", name, when, diff)
		}
	}
}

func TestVolumesStayAttached(t *testing.T) {
	spot := edit{Spec: providertest.BothAddons, Pool: `gcp: {spot: true}`}
	w, attached := providers.New(t, "gcp", spot).World, map[string]bool{}
	// The provider polls before the function has seen the new instance.
	w.Until(func() bool {
		attachVolumes(w, attached)
		w.Poll()
		return false
	}).Ready()
	checkVolumes(t, w, "after polls")

	change(t, w, spot, edit{Pool: `{cloudLabels: {team: a}, gcp: {tags: [web]}}`})
	if got := w.Object("server-general-1").Text("status", "atProvider", "labels", "team"); got != "a" {
		t.Errorf("the new label did not reach the instance, which has %q", got)
	}
	checkVolumes(t, w, "after an edit")

	preempted := w.Nodes("general")[0]
	w.GCP.Stop(preempted)
	w.Poll()
	if machine(w.Ready(), preempted).ID == "" {
		t.Errorf("%s was not started again", preempted)
	}
	checkVolumes(t, w, "after a preemption")
}

func TestAnInstanceStoredWithoutAPlaceholderKeepsItsVolumes(t *testing.T) {
	w := running(t)
	want := ids(w)
	for _, server := range w.Objects("server") {
		w.Put(server.With(nil, "spec", "initProvider", "attachedDisk"))
	}
	w.Reconcile()
	attachVolumes(w, map[string]bool{})
	w.Poll()
	checkVolumes(t, w.Ready(), "after a poll")
	if !slices.Equal(want, ids(w)) {
		t.Errorf("the instances were %v, and are %v", want, ids(w))
	}
}
