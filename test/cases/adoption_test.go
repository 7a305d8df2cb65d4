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

func TestAdoptionBuysNothingUntilTheClusterFits(t *testing.T) {
	t.Parallel()
	otherKeys := strings.Replace(string(world.Bundle), "bootstraptoken: ", "bootstraptoken: abcdef.0123456789abcdef #", 1)
	cases := map[string]struct {
		spoil, correct func(*world.World, *world.OldCluster)
		want           string
	}{
		"UnlistedNode": {
			spoil:   func(w *world.World, old *world.OldCluster) { w.ListOldNodes(old.Nodes[:5]) },
			correct: func(w *world.World, old *world.OldCluster) { w.ListOldNodes(old.Nodes) },
			want:    "old-worker-3 is not listed",
		},
		"WrongKeys": {
			spoil:   func(w *world.World, _ *world.OldCluster) { w.PutOldKeys([]byte(otherKeys)) },
			correct: func(w *world.World, _ *world.OldCluster) { w.PutOldKeys(world.Bundle) },
			want:    "the keys differ",
		},
		"SickNode": {
			spoil:   func(w *world.World, _ *world.OldCluster) { w.Talos.Sick["old-control-2"] = true },
			correct: func(w *world.World, _ *world.OldCluster) { clear(w.Talos.Sick); w.Wait(2 * time.Minute) },
			want:    "old-control-2 is not healthy",
		},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w, old := world.Adopting(t, "hcloud")
			tc.spoil(w, old)
			for range 8 {
				w.Settle().Wait(2 * time.Minute)
			}
			wantAdoption(t, w.Settle(), "DoesNotFit", tc.want)
			same(t, "misfits", []string{tc.want}, w.Status().Adoption.Misfits)
			if servers := w.Objects(v1alpha1.ComponentServer); len(servers) > 0 {
				t.Fatalf("no server must be created, got %d", len(servers))
			}

			tc.correct(w, old)
			wantAdoption(t, w.Ready(), "Joined")
			if len(w.Status().Adoption.Misfits) > 0 || !w.Object("pki").Bool("immutable") {
				t.Errorf("the misfits must be gone, and the keys fixed: %s", w.Summary())
			}
		})
	}
}

func TestMisfitsCanBeCorrectedInFixedFields(t *testing.T) {
	t.Parallel()
	w, old := world.Adopting(t, "hcloud")
	old.Misfit = "another issuer, other ranges and other versions"
	wantAdoption(t, w.Edit("kubernetes: {serviceAccountIssuer: wrong}").Settle(), "DoesNotFit")

	old.Misfit = ""
	w.Edit(`{talos: {version: v1.12.6}, addons: {cni: {type: None}}, api: {internalHostname: kube.cluster.local},
kubernetes: {version: v1.33.1, serviceAccountIssuer: right, podCIDRs: [10.200.0.0/16], serviceCIDRs: [10.201.0.0/16], dnsDomain: other.local}}`)
	w.Edit(`sites: [{name: s, provider: hcloud, images: [{id: "312345678", talosVersion: v1.12}], network: {existing: 4711, cidr: 10.0.2.0/24}, hcloud: {existingRange: 10.0.0.0/16}}]`)
	wantAdoption(t, w.Ready(), "Joined")
	contains(t, "the config", string(w.Config(w.Nodes("control-plane")[0])), "service-account-issuer: right", "10.200.0.0/16", "kubelet:v1.33.1")

	contains(t, "the refusal once nodes have joined", w.Edit("kubernetes: {serviceAccountIssuer: other}").SettleRefused().Refusal(), "fixed at creation")
}

func TestNoNewNodeIsUpgradedAheadOfTheOldOnes(t *testing.T) {
	t.Parallel()
	w, old := world.Adopting(t, "hcloud")
	w.Ready().Talos.Sick[w.Nodes("control-plane")[0]] = true
	old.Misfit = "another version"
	w.Wait(time.Hour).Settle().Edit("kubernetes: {version: v1.35.1}")
	wantAdoption(t, w.Settle(), "DoesNotFit")
	same(t, "updates", []string{}, w.Talos.Ran("update"))
}

func TestAdoptionRefusals(t *testing.T) {
	t.Parallel()
	second := func(fields string) string {
		return "adopt: {nodes: [{name: a, address: 10.0.64.2, endpoint: 198.51.100.1, controlPlane: true}, {" + fields + "}]}"
	}
	cases := map[string]struct{ edit, want string }{
		"NoKeys":            {"talos: {secretsRef: null}", "spec.talos.secretsRef: Required"},
		"AdoptLeftOut":      {"adopt: null", "spec.talos.secretsRef: Invalid value: \"old-keys\": it holds the keys of a running cluster"},
		"NewNetwork":        {"sites: [{name: s, provider: hcloud, images: [{id: 1}]}]", "spec.sites[0].network.existing: Required"},
		"LastStageAtOnce":   {"adopt: {stage: ControlPlanes}", "spec.adopt.stage: Forbidden"},
		"UnknownStage":      {"adopt: {stage: Finish}", "spec.adopt.stage: Unsupported"},
		"NoNodes":           {"adopt: {nodes: []}", "spec.adopt.nodes: Required"},
		"NoAddress":         {second("name: b"), "spec.adopt.nodes[1].address: Required"},
		"SameName":          {second("name: A, address: 10.0.64.3"), "spec.adopt.nodes[1].name: Invalid"},
		"SameAddress":       {second("name: b, address: 10.0.64.2"), "spec.adopt.nodes[1].address: Invalid"},
		"NoEndpoint":        {second("name: b, address: 10.0.64.3, controlPlane: true"), "spec.adopt.nodes[1].endpoint: Required"},
		"SameEndpoint":      {second("name: b, address: 10.0.64.3, controlPlane: true, endpoint: 198.51.100.1"), "spec.adopt.nodes[1].endpoint: Invalid"},
		"EndpointWithPort":  {second("name: b, address: 10.0.64.3, controlPlane: true, endpoint: '198.51.100.2:50000'"), "spec.adopt.nodes[1].endpoint: Invalid"},
		"Cilium":            {"addons: {cni: {type: Cilium}}", "spec.addons.cni.type: Forbidden"},
		"CloudController":   {"addons: {cloudController: {enabled: true}}", "spec.addons.cloudController.enabled: Forbidden"},
		"CSI":               {"addons: {csi: {enabled: true}}", "spec.addons.csi.enabled: Forbidden"},
		"Rotation":          {"pki: {generation: 1}", "spec.pki.generation: Forbidden"},
		"Autoscaling":       {"pools: [{name: p, autoscaling: {max: 2}, machineType: cx33, zones: [fsn1]}]", "spec.pools[0].autoscaling: Forbidden"},
		"OneControlPlane":   {"controlPlane: {count: 1}", "spec.controlPlane.count: Invalid"},
		"NoRoomForPods":     {"{adopt: {stage: Workers}, pools: [{name: p, count: 0, machineType: cx33, zones: [fsn1]}]}", "spec.adopt.stage: Forbidden"},
		"RetiredWithoutUse": {"rollout: {retire: [{node: old-worker-1}]}", "spec.rollout.retire[0].node: Invalid"},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w, _ := world.Adopting(t, "hcloud")
			if w.Edit(tc.edit).Reconcile(); !strings.Contains(w.Fatal(), tc.want) || w.Writes > 0 {
				t.Errorf("want %q and no write, got %d writes and %q", tc.want, w.Writes, w.Fatal())
			}
		})
	}
}

func TestAdoptCannotComeOrGoHalfWay(t *testing.T) {
	t.Parallel()
	for name, misfit := range map[string]string{"BeforeAnyNode": "another issuer", "AfterJoin": ""} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w, old := world.Adopting(t, "hcloud")
			old.Misfit = misfit
			w.Settle().Edit("{adopt: null, deletionProtection: false}").SettleRefused()
			if !strings.Contains(w.Refusal(), "spec.adopt: Required") || w.Object("protect-pki").Exists() != (misfit == "") {
				t.Errorf("want a refusal, and protection only for a cluster that has new nodes: %s", w.Summary())
			}
			// Now there is no accepted spec to run from either.
			for _, secret := range w.Objects(v1alpha1.ComponentSpec) {
				w.Vanish(secret)
			}
			for range 3 {
				w.Turn()
			}
			if w.Object("protect-pki").Exists() != (misfit == "") || len(w.Talos.Ran("bootstrap")) > 0 {
				t.Errorf("want no bootstrap, and the same protection: %s", w.Summary())
			}
		})
	}
	t.Run("AddedLater", func(t *testing.T) {
		t.Parallel()
		w := world.Running(t, "hcloud").Edit("adopt: {nodes: [{name: a, address: 10.0.64.2, controlPlane: true}]}").SettleRefused()
		if !strings.Contains(w.Refusal(), "spec.adopt: Forbidden: it can be set only at creation") {
			t.Error(w.Refusal())
		}
	})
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
