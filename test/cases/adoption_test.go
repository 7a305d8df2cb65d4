package cases

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/test/world"
)

func wantAdoption(t *testing.T, w *world.World, reason string, inMessage ...string) {
	t.Helper()
	got := w.Condition(v1alpha1.ConditionAdopted)
	if got.Reason != reason || got.Ok != (reason == "Finished") || slices.ContainsFunc(inMessage, func(part string) bool { return !strings.Contains(got.Message, part) }) {
		t.Fatalf("want the reason %s with %q, got %+v\n%s", reason, inMessage, got, w.Summary())
	}
}

// adoptUpTo goes through the stages, as the condition tells its user to.
func adoptUpTo(t *testing.T, w *world.World, last string) {
	t.Helper()
	for _, stage := range [][2]string{{"Join", "Joined"}, {"Workers", "WorkersRemoved"}, {"ControlPlanes", "Finished"}} {
		wantAdoption(t, w.Edit("adopt: {stage: "+stage[0]+"}").Ready(), stage[1])
		if stage[0] == last {
			return
		}
	}
}

func etcdMembers(w *world.World) []string { return slices.Sorted(maps.Keys(w.Talos.Members)) }

var (
	oldControlPlanes = []string{"old-control-1", "old-control-2", "old-control-3"}
	oldWorkers       = []string{"old-worker-1", "old-worker-2", "old-worker-3"}
	allOldNodes      = slices.Concat(oldControlPlanes, oldWorkers)
)

func TestAdoption(t *testing.T) {
	t.Parallel()
	for _, provider := range world.AdoptingClouds {
		t.Run(provider, func(t *testing.T) {
			t.Parallel()
			w, old := world.Adopting(t, provider)
			wantAdoption(t, w.Ready(), "Joined", "stage to Workers")
			same(t, "old nodes after Join", allOldNodes, old.Running())
			writes := w.Writes
			if w.Settle(); w.Writes != writes {
				t.Errorf("a stage that waits for its user must be a fixed point, got %d writes", w.Writes-writes)
			}

			wantAdoption(t, w.Edit("adopt: {stage: workers}").Ready(), "WorkersRemoved", "kubeconfig", "stage to ControlPlanes")
			same(t, "old nodes after Workers", oldControlPlanes, old.Running())

			wantAdoption(t, w.Edit("adopt: {stage: ControlPlanes}").Ready(), "Finished", "remove spec.adopt")
			same(t, "members", w.Nodes("control-plane"), etcdMembers(w))
			same(t, "removals", []string{
				"remove old-worker-1", "remove old-worker-2", "remove old-worker-3", "remove old-control-3", "remove old-control-2", "remove old-control-1",
			}, w.Talos.Ran("remove"))
			same(t, "last steps", []string{"disown"}, w.Talos.Ran("disown"))

			wantAdoption(t, w.Edit("adopt: null").Ready(), "Finished")
			if got := w.Status().Adoption; len(got.Nodes) > 0 {
				t.Errorf("the status must forget the old nodes, got %v", got)
			}
		})
	}
}

func TestOneOfTwoMembersIsUpdatedAfterTheOtherHasGone(t *testing.T) {
	t.Parallel()
	w, old := world.Adopting(t, "hcloud")
	for _, name := range oldControlPlanes[1:] {
		w.Talos.Removed[name] = true
		delete(w.Talos.Members, name)
	}
	w.ListOldNodes(slices.Delete(slices.Clone(old.Nodes), 1, 3))
	w.Edit("controlPlane: {count: 1}").Ready()
	w.Edit("{adopt: {stage: ControlPlanes}, patches: [{inline: {machine: {env: {A: b}}}}]}").Ready()
	log := w.Talos.Log
	if removed, updated := slices.Index(log, "remove old-control-1"), slices.Index(log, "update "+w.Nodes("control-plane")[0]); removed < 0 || updated < removed {
		t.Errorf("the old control plane must go first, got %v", log)
	}
}

func TestOldNodesStayWhileSomethingIsAmiss(t *testing.T) {
	t.Parallel()
	cases := map[string]struct {
		spoil, mend func(*world.World)
		reason      string
		want        string
	}{
		"Paused": {
			spoil: func(w *world.World) { w.Edit("rollout: {paused: true}") }, mend: func(w *world.World) { w.Edit("rollout: null") },
			reason: "RemovingWorkers", want: "spec.rollout.paused",
		},
		"WindowClosed": {
			spoil: func(w *world.World) { w.Edit(`rollout: {windows: [{schedule: "0 5 * * *", duration: 1h}]}`) }, mend: func(w *world.World) { w.Wait(5 * time.Hour) },
			reason: "RemovingWorkers", want: "a window",
		},
		"DrainBlocked": {
			spoil: func(w *world.World) { w.Talos.Pinned["old-worker-1"] = true }, mend: func(w *world.World) { w.Edit("rollout: {retire: [{node: old-worker-1, force: true}]}") },
			reason: "StepFailed", want: world.CauseBlocked,
		},
		"LocalData": {
			spoil: func(w *world.World) { w.Talos.HasVolume["old-worker-1"] = true }, mend: func(w *world.World) { clear(w.Talos.HasVolume); w.Wait(time.Hour) },
			reason: "StepFailed", want: "move its data",
		},
		"NewWorkerDown": {
			spoil: func(w *world.World) { w.Talos.Sick[w.Nodes("p")[0]] = true }, mend: func(w *world.World) { clear(w.Talos.Sick); w.Wait(time.Hour) },
			reason: "StepFailed", want: "a new worker is down",
		},
		"OldControlPlaneDead": {
			spoil: func(w *world.World) { w.Talos.Dead["old-control-2"] = true }, mend: func(w *world.World) { w.Edit("rollout: {retire: [{node: old-control-2, force: true}]}") },
			reason: "DoesNotFit", want: "old-control-2 is not healthy",
		},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w, old := world.Adopting(t, "hcloud")
			tc.spoil(w.Ready())
			wantAdoption(t, w.Edit("adopt: {stage: Workers}").Settle(), tc.reason, tc.want)
			same(t, "old nodes", allOldNodes, old.Running())
			if w.Condition(v1alpha1.ConditionUpToDate).Ok {
				t.Error("the cluster must not count as up to date")
			}

			tc.mend(w)
			wantAdoption(t, w.Ready(), "WorkersRemoved")
			if warnings := strings.Join(w.Status().Warnings, "\n"); strings.Contains(warnings, "retire") {
				t.Errorf("an old node is a node of the cluster, got %s", warnings)
			}
		})
	}
}

func TestStageIsTakenBackAtEachMoment(t *testing.T) {
	t.Parallel()
	for turns := range 8 {
		t.Run(fmt.Sprint(turns), func(t *testing.T) {
			t.Parallel()
			w, old := world.Adopting(t, "hcloud")
			w.Ready().Edit("adopt: {stage: Workers}")
			for range turns + 3 {
				w.Turn()
			}
			before := old.Running()
			wantAdoption(t, w.Edit("adopt: {stage: Join}").Ready(), "Joined")
			same(t, "old nodes", before, old.Running())
			for _, n := range w.Status().Adoption.Nodes {
				if want := map[bool]string{true: "Untouched", false: "Removed"}[slices.Contains(before, n.Name)]; n.Phase != want {
					t.Errorf("%s must be %s, got %s", n.Name, want, n.Phase)
				}
			}
		})
	}
}

func TestNewNodesCanBeCorrectedBeforeTheOldOnesGo(t *testing.T) {
	t.Parallel()
	w, _ := world.Adopting(t, "hcloud")
	w.Ready().Talos.Log = nil
	w.Edit("{adopt: {stage: Workers}, patches: [{inline: {machine: {env: {A: b}}}}]}").Ready()
	var kinds []string
	for _, line := range w.Talos.Log {
		if kind, _, _ := strings.Cut(line, " "); kind != "check" && kind != "sync" {
			kinds = append(kinds, kind)
		}
	}
	same(t, "steps", []string{"inspect", "update", "inspect", "remove"}, slices.Compact(kinds))
}

func TestAddonsWaitForTheAdoption(t *testing.T) {
	t.Parallel()
	w, _ := world.Adopting(t, "hcloud")
	w.Edit(`addons: {charts: [{name: a, repository: "https://example.org", version: 1.0.0}], manifests: [{name: b, inline: {apiVersion: v1, kind: ConfigMap, metadata: {name: b}}}]}`)
	wantAdoption(t, w.Settle(), "Joined")
	wantAdoption(t, w.Edit("adopt: {stage: Workers}").Settle(), "WorkersRemoved")
	if got := w.Condition(v1alpha1.ConditionUpToDate); len(w.Talos.Charts) > 0 || !strings.Contains(got.Message, "the adoption") {
		t.Errorf("no chart must be installed, and the condition must say why: %v, %+v", w.Talos.Charts, got)
	}
	if w.Edit("adopt: {stage: ControlPlanes}").Ready(); len(w.Talos.Charts) != 1 {
		t.Errorf("the chart must follow, got %v", w.Talos.Charts)
	}
}
