package cases

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/test/standin/hetzner"
	"github.com/functiontaloscluster/function-talos-cluster/test/world"
)

const (
	w4, w5 = id + "general-4", id + "general-5"

	// markWait is how long lowered replicas wait for a marked Machine.
	markWait = 3 * time.Minute
)

// autoscaled is running, with its three workers in a pool of 0 to 5, and returns the name of their MachineSet.
func autoscaled(t *testing.T) (w *world.World, group string) {
	t.Helper()
	t.Parallel()
	w = world.Example(t, "hcloud").EnableCloudController().Edit("pools: [{name: general, count: 3, autoscaling: {max: 5}, machineType: cx33, zones: [fsn1]}]").Ready()
	w.Talos.Log = nil
	return w, w.Autoscaler.Group("general", "fsn1").Name
}

func must(t *testing.T, written bool) {
	t.Helper()
	if !written {
		t.Fatal("the autoscaler's write is outside the group's bounds")
	}
}

// bounds describes each node group as <zone> <min>/<replicas>/<max>.
func bounds(w *world.World) []string {
	var out []string
	for _, g := range w.Autoscaler.Groups() {
		out = append(out, fmt.Sprintf("%s %d/%d/%d", g.Name[strings.LastIndex(g.Name, "-")+1:], g.Min, g.Replicas, g.Max))
	}
	return out
}

var autoscaledClouds = map[string]struct{ machineType, other, zone string }{
	"hcloud":   {"cx33", "cx43", "fsn1"},
	"scaleway": {"PRO2-XS", "PRO2-S", "fr-par-1"},
	"gcp":      {"e2-standard-4", "e2-standard-8", "europe-west1-b"},
}

func TestAPoolScalesFromZeroAndBack(t *testing.T) {
	for cloud, c := range autoscaledClouds {
		for _, delivery := range []string{v1alpha1.Push, v1alpha1.UserData} {
			t.Run(cloud+"/"+delivery, func(t *testing.T) {
				t.Parallel()
				w := world.Example(t, cloud).EnableCloudController().
					Edit(fmt.Sprintf("pools: [{name: burst, autoscaling: {max: 3}, machineType: %s, zones: [%s], configDelivery: %s}]", c.machineType, c.zone, delivery)).Ready()
				group := w.Autoscaler.Group("burst", c.zone).Name
				same(t, "nodes at first", nil, w.Nodes("burst"))

				must(t, w.Autoscaler.Resize(group, 3))
				nodes := w.Ready().Nodes("burst")
				same(t, "Machines", nodes, w.Autoscaler.Group("burst", c.zone).Machines)
				same(t, "nodes", 3, len(nodes))
				machine := w.Object("machine-burst-1")
				same(t, "a Machine's node", nodes[0], machine.Text("status", "nodeRef", "name"))
				contains(t, "its provider ID", machine.Text("spec", "providerID"), "://")

				// By itself, a pool shrinks from its highest number.
				must(t, w.Autoscaler.Remove(nodes[0]) && w.Autoscaler.Remove(nodes[1]))
				same(t, "nodes after two have been chosen", nodes[2:], w.Ready().Nodes("burst"))
				must(t, w.Autoscaler.Remove(nodes[2]))
				same(t, "nodes at last", nil, w.Ready().Nodes("burst"))
				same(t, "removals", each("remove", nodes...), w.Talos.Ran("remove"))

				writes := w.Writes
				w.Wait(2 * markWait).Ready()
				same(t, "writes at rest", writes, w.Writes)
			})
		}
	}
}

func TestASoldOutTypeIsReportedToTheAutoscaler(t *testing.T) {
	for cloud, c := range autoscaledClouds {
		for _, delivery := range []string{v1alpha1.Push, v1alpha1.UserData} {
			t.Run(cloud+"/"+delivery, func(t *testing.T) {
				t.Parallel()
				const entry = "{name: %s, autoscaling: {max: 2}, machineType: %s, zones: [%s], configDelivery: %s}"
				w := world.Example(t, cloud).EnableCloudController().
					Edit("pools: [" + fmt.Sprintf(entry, "scarce", c.machineType, c.zone, delivery) + ", " + fmt.Sprintf(entry, "spare", c.other, c.zone, delivery) + "]").Ready()
				running := len(w.Machines())
				w.Hetzner.SetStock(c.machineType, c.zone, hetzner.RefusedOrder)
				w.GCP.SoldOut = c.machineType
				w.Scaleway.FailNextCreation("instance/Server")

				must(t, w.Autoscaler.Resize(w.Autoscaler.Group("scarce", c.zone).Name, 1))
				failed := w.Settle().Autoscaler.Group("scarce", c.zone).Failed
				if len(failed) != 1 {
					t.Fatalf("failed Machines: %v %s", failed, w.Summary())
				}
				must(t, w.Autoscaler.Remove(failed[0]) && w.Autoscaler.Resize(w.Autoscaler.Group("spare", c.zone).Name, 1))
				w.Ready()
				same(t, "nodes of the sold-out type", nil, w.Nodes("scarce"))
				same(t, "nodes of the other", 1, len(w.Nodes("spare")))
				same(t, "servers", running+1, len(w.Machines()))
			})
		}
	}
}

func TestARefusedDiskIsReportedToTheAutoscaler(t *testing.T) {
	t.Parallel()
	w := world.Example(t, "gcp").EnableCloudController().
		Edit("pools: [{name: data, autoscaling: {max: 2}, machineType: e2-standard-4, zones: [europe-west1-b], volumes: [{name: a, sizeGB: 20}]}]").Ready()
	resources := len(w.GCP.Inventory())
	w.GCP.LimitDisks(10)
	must(t, w.Autoscaler.Resize(w.Autoscaler.Groups()[0].Name, 1))
	failed := w.Settle().Autoscaler.Groups()[0].Failed
	same(t, "failed Machines", w.Nodes("data"), failed)
	must(t, len(failed) == 1 && w.Autoscaler.Remove(failed[0]))
	same(t, "nodes", nil, w.Ready().Nodes("data"))
	same(t, "cloud resources", resources, len(w.GCP.Inventory()))
}

func TestANodeGoesOnlyAfterBothWrites(t *testing.T) {
	t.Run("MarkAlone", func(t *testing.T) {
		w, _ := autoscaled(t)
		w.Autoscaler.Mark(w1)
		same(t, "nodes", []string{w1, w2, w3}, w.Ready().Wait(time.Hour).Ready().Nodes("general"))
	})
	t.Run("MarkLeftOver", func(t *testing.T) {
		w, group := autoscaled(t)
		w.Autoscaler.Mark(w1)
		must(t, w.Ready().Wait(markWait).Ready().Autoscaler.Remove(w3))
		same(t, "nodes after another was chosen", []string{w1, w2}, w.Ready().Nodes("general"))
		must(t, w.Autoscaler.Resize(group, 1))
		must(t, w.Autoscaler.Resize(group, 1))
		same(t, "nodes after two scale-ups", []string{w1, w2, w4, w5}, w.Ready().Wait(markWait).Ready().Nodes("general"))
		must(t, w.Autoscaler.Remove(w1))
		same(t, "nodes after it was chosen again", []string{w2, w4, w5}, w.Ready().Nodes("general"))
	})
	t.Run("FailedMachineCountedDownTwice", func(t *testing.T) {
		w, group := autoscaled(t)
		must(t, w.Autoscaler.Resize(group, 1))
		w.Talos.Sick[w4] = true
		w.Settle().Hetzner.SetStock("cx33", "fsn1", hetzner.RefusedOrder)
		must(t, w.Autoscaler.Resize(group, 1))
		must(t, w.Settle().Autoscaler.Remove(w5) && w.Wait(10*time.Second).Autoscaler.Remove(w5))
		w.Reconcile()
		same(t, "failed Machines after one call", nil, w.Autoscaler.Groups()[0].Failed)
		same(t, "nodes, of which the last is still joining", []string{w1, w2, w3, w4}, w.Settle().Wait(markWait).Settle().Nodes("general"))
		same(t, "the group", []string{"fsn1 0/4/5"}, bounds(w))
	})
	t.Run("MarkSeenLast", func(t *testing.T) {
		w, group := autoscaled(t)
		must(t, w.Autoscaler.Resize(group, -1))
		w.Ready().Wait(markWait - time.Second).Ready()
		same(t, "the group while the mark is unseen", []string{"fsn1 0/2/5"}, bounds(w))
		w.Autoscaler.Mark(w2)
		same(t, "nodes", []string{w1, w3}, w.Ready().Nodes("general"))
	})
	t.Run("MarkSeenLastBesideANewNode", func(t *testing.T) {
		w, group := autoscaled(t)
		must(t, w.Autoscaler.Resize(group, 1))
		w.Until(func() bool { return w.Server(w4).Exists() })
		must(t, w.Autoscaler.Resize(group, -1))
		w.Reconcile()
		w.Autoscaler.Mark(w1)
		same(t, "nodes", []string{w2, w3, w4}, w.Ready().Nodes("general"))
	})
	t.Run("NoMark", func(t *testing.T) {
		w, group := autoscaled(t)
		w.Autoscaler.SetReplicas(group, 0)
		w.Ready().Wait(markWait).Ready()
		same(t, "nodes", []string{w1, w2, w3}, w.Nodes("general"))
		same(t, "the group", []string{"fsn1 0/3/5"}, bounds(w))
	})
	t.Run("NoMarkForANodeThatNeverCame", func(t *testing.T) {
		w, group := autoscaled(t)
		w.Hetzner.SetStock("cx33", "fsn1", hetzner.RefusedOrder)
		must(t, w.Autoscaler.Resize(group, 1))
		must(t, w.Settle().Autoscaler.Resize(group, -1))
		same(t, "nodes", []string{w1, w2, w3}, w.Settle().Wait(markWait).Ready().Nodes("general"))
	})
	t.Run("SecondMarkTakenOff", func(t *testing.T) {
		w, _ := autoscaled(t)
		must(t, w.Autoscaler.Remove(w2))
		w.Wait(time.Second).Autoscaler.Mark(w1)
		w.Reconcile()
		w.Autoscaler.Unmark(w1)
		same(t, "nodes", []string{w1, w3}, w.Ready().Nodes("general"))
	})
	t.Run("DownAndUpBetweenTwoCalls", func(t *testing.T) {
		w, group := autoscaled(t)
		must(t, w.Autoscaler.Remove(w1) && w.Autoscaler.Resize(group, 1))
		same(t, "nodes", []string{w2, w3, w4}, w.Ready().Wait(markWait).Ready().Nodes("general"))
	})
	t.Run("MarkSeenFirstAfterTwoScaleUps", func(t *testing.T) {
		w, group := autoscaled(t)
		must(t, w.Autoscaler.Resize(group, 1))
		must(t, w.Autoscaler.Resize(group, 1))
		w.Ready().Wait(markWait - time.Second).Autoscaler.Mark(w1)
		must(t, w.Ready().Wait(time.Minute).Ready().Autoscaler.Resize(group, -1))
		same(t, "nodes", []string{w2, w3, w4, w5}, w.Ready().Nodes("general"))
	})
}

func TestAMissingOrStaleMachineSetRemovesNothing(t *testing.T) {
	const name = "machines-general-fsn1"
	t.Run("Deleted", func(t *testing.T) {
		w, group := autoscaled(t)
		must(t, w.Autoscaler.Resize(group, 1))
		w.Ready().Vanish(w.Object(name))
		w.Ready().Wait(time.Hour).Ready()
		same(t, "the group", []string{"fsn1 0/4/5"}, bounds(w))
		same(t, "its Machines", []string{w1, w2, w3, w4}, w.Autoscaler.Groups()[0].Machines)
	})
	t.Run("DeletedWithTheRecord", func(t *testing.T) {
		w, group := autoscaled(t)
		must(t, w.Autoscaler.Resize(group, 1))
		w.Ready().Vanish(w.Object(name))
		w.Put(w.Object("pki").With(nil, "metadata", "annotations", v1alpha1.AnnotationClusterRecord))
		same(t, "nodes", []string{w1, w2, w3, w4}, w.Ready().Wait(time.Hour).Ready().Nodes("general"))
	})
	t.Run("WithoutReplicas", func(t *testing.T) {
		w, _ := autoscaled(t)
		w.Put(w.Object(name).With(nil, "spec", "replicas"))
		same(t, "the group", []string{"fsn1 0/3/5"}, bounds(w.Ready()))
	})
	t.Run("StaleForLong", func(t *testing.T) {
		w, group := autoscaled(t)
		stale := w.Object(name)
		w.Hetzner.SetStock("cx33", "fsn1", hetzner.RefusedOrder)
		must(t, w.Autoscaler.Resize(group, 2))
		w.Settle()
		restore := showInstead(w, name, stale)
		for range 3 {
			w.Wait(markWait).Reconcile()
			same(t, "nodes", []string{w1, w2, w3, w4, w5}, w.Nodes("general"))
		}
		restore()
		same(t, "the group", []string{"fsn1 0/5/5"}, bounds(w))
	})
	t.Run("WrittenDuringACall", func(t *testing.T) {
		w, group := autoscaled(t)
		stale := w.Object(name)
		must(t, w.Autoscaler.Resize(group, 1))
		restore := showInstead(w, name, stale)
		w.Reconcile()
		restore()
		same(t, "nodes", []string{w1, w2, w3, w4}, w.Ready().Nodes("general"))
	})
}

func TestTheAutoscalersChoiceDoesNotWaitForARollout(t *testing.T) {
	for name, prepare := range map[string]func(w *world.World){
		"ClosedWindow": func(w *world.World) { w.Edit(saturdays).Edit(sysctl) },
		"RefusedEdit":  func(w *world.World) { w.Edit("controlPlane: {count: 2}").AllowRefusal = true },
		"UnhealthyPeer": func(w *world.World) {
			w.Talos.Dead[w3] = true
			w.Wait(time.Hour)
		},
	} {
		t.Run(name, func(t *testing.T) {
			w, group := autoscaled(t)
			prepare(w)
			must(t, w.Settle().Autoscaler.Remove(w1))
			same(t, "nodes after a scale-down", []string{w2, w3}, w.Settle().Nodes("general"))
			must(t, w.Autoscaler.Resize(group, 1))
			same(t, "nodes after a scale-up", []string{w2, w3, w4}, w.Settle().Nodes("general"))
		})
	}
	t.Run("DeadNodeThatNoCheckHasSeen", func(t *testing.T) {
		w, _ := autoscaled(t)
		w.Talos.Dead[w1] = true
		must(t, w.Autoscaler.Remove(w1))
		same(t, "nodes", []string{w2, w3}, w.Ready().Nodes("general"))
	})
}

func TestAPauseLetsAPoolGrowAndNotShrink(t *testing.T) {
	w, group := autoscaled(t)
	// This choice was made before the autoscaler saw the pause.
	must(t, w.Edit("rollout: {paused: true}").Autoscaler.Remove(w1))
	same(t, "the group", []string{"fsn1 2/2/5"}, bounds(w.Settle()))
	must(t, w.Autoscaler.Resize(group, 1))
	same(t, "nodes while paused", []string{w1, w2, w3, w4}, w.Settle().Nodes("general"))
	same(t, "nodes after the pause", []string{w2, w3, w4}, w.Edit("rollout: {paused: false}").Ready().Nodes("general"))
}

func TestBoundsFollowTheSpec(t *testing.T) {
	for name, tc := range map[string]struct {
		edit          string
		bounds, nodes []string
	}{
		"CountIsOnlyTheStart": {"count: 1", []string{"fsn1 0/3/5"}, []string{w1, w2, w3}},
		"HigherMin":           {"autoscaling: {min: 4}", []string{"fsn1 4/4/5"}, []string{w1, w2, w3, w4}},
		"LowerMax":            {"autoscaling: {max: 2}", []string{"fsn1 0/2/2"}, []string{w1, w2}},
		"NoNodes":             {"autoscaling: {max: 0}", []string{"fsn1 0/0/0"}, nil},
		"AnotherZone":         {"{zones: [nbg1, fsn1], autoscaling: {min: 2, max: 4}}", []string{"fsn1 2/3/3", "nbg1 0/0/1"}, []string{w1, w2, w3}},
		"DroppedZone":         {"{zones: [nbg1], autoscaling: {min: 1}}", []string{"fsn1 1/3/3", "nbg1 0/0/2"}, []string{w1, w2, w3}},
		"DroppedZoneReplaced": {"{zones: [nbg1, hel1], rollout: {replacePolicy: Auto}}", []string{"hel1 0/1/3", "nbg1 0/2/2"}, []string{w4, w5, id + "general-6"}},
	} {
		t.Run(name, func(t *testing.T) {
			w, _ := autoscaled(t)
			w.EditPool("general", tc.edit).Settle().Wait(2 * markWait).Settle()
			same(t, "the groups", tc.bounds, bounds(w))
			same(t, "nodes", tc.nodes, w.Nodes("general"))
		})
	}
	t.Run("LowerMaxTakenBack", func(t *testing.T) {
		w, _ := autoscaled(t)
		w.Edit(saturdays).EditPool("general", "autoscaling: {max: 1}").Settle().EditPool("general", "autoscaling: {max: 5}").Wait(25 * time.Hour).Ready()
		same(t, "the group", []string{"fsn1 0/3/5"}, bounds(w))
		same(t, "removals", nil, w.Talos.Ran("remove"))
	})
	t.Run("HigherMinTakenBack", func(t *testing.T) {
		w, _ := autoscaled(t)
		w.EditPool("general", "autoscaling: {min: 4}").Ready().EditPool("general", "autoscaling: {min: 0}").Ready()
		same(t, "the group", []string{"fsn1 0/4/5"}, bounds(w))
		must(t, w.Autoscaler.Remove(w4))
		same(t, "nodes, once the autoscaler has found the new one unneeded", []string{w1, w2, w3}, w.Ready().Nodes("general"))
	})
	t.Run("ReplicasPastTheMaximum", func(t *testing.T) {
		w, _ := autoscaled(t)
		w.EditPool("general", "zones: [fsn1, nbg1]").Ready()
		w.Autoscaler.SetReplicas(w.Autoscaler.Group("general", "nbg1").Name, 1<<30)
		same(t, "nodes", []string{w1, w2, w3, w4, w5}, w.Ready().Nodes("general"))
	})
}

func TestReplacementsKeepTheSizeOfEachZone(t *testing.T) {
	w, _ := autoscaled(t)
	w.EditPool("general", "zones: [fsn1, nbg1]").Ready()
	must(t, w.Autoscaler.Resize(w.Autoscaler.Group("general", "nbg1").Name, 1))
	w.Ready().EditPool("general", "{machineType: cx43, rollout: {replacePolicy: Auto}}").Until(func() bool {
		for _, g := range w.Autoscaler.Groups() {
			if len(g.Machines) > g.Replicas {
				t.Errorf("the autoscaler sees %v for %d replicas, and so could choose a replacement", g.Machines, g.Replicas)
			}
		}
		return false
	})
	same(t, "the groups", []string{"fsn1 0/3/3", "nbg1 0/1/2"}, bounds(w.Ready()))
	same(t, "removals", each("remove", w1, w2, w3, w4), slices.Sorted(slices.Values(w.Talos.Ran("remove"))))
}

func TestAReplacementIsHiddenUntilItsOldNodeLeaves(t *testing.T) {
	for name, edit := range map[string]string{"SameZone": "machineType: cx43", "AnotherZone": "zones: [nbg1]"} {
		t.Run(name, func(t *testing.T) {
			w, _ := autoscaled(t)
			w.Edit(saturdays).EditPool("general", edit).EditPool("general", "rollout: {replacePolicy: Auto}").Settle().Wait(time.Hour).Settle()
			same(t, "nodes while the window is closed", []string{w1, w2, w3, w4}, w.Nodes("general"))
			same(t, "Machines", []string{w1, w2, w3}, w.Autoscaler.GroupOf(w1).Machines)
			same(t, "the replacement's group", "", w.Autoscaler.GroupOf(w4).Name)
			same(t, "nodes at last", []string{w4, w5, id + "general-6"}, w.Wait(24*time.Hour).Ready().Nodes("general"))
		})
	}
}

func TestASoldOutNodeCanBeGivenUpAtTheMinimum(t *testing.T) {
	w, _ := autoscaled(t)
	w.EditPool("general", "{zones: [fsn1, nbg1], autoscaling: {min: 3, max: 8}}").Ready().Hetzner.SetStock("cx33", "nbg1", hetzner.RefusedOrder)
	must(t, w.Autoscaler.Resize(w.Autoscaler.Group("general", "nbg1").Name, 1))
	same(t, "the groups", []string{"fsn1 3/3/4", "nbg1 0/1/4"}, bounds(w.Settle()))
}

func TestOldNodesWaitForANewAutoscaledPool(t *testing.T) {
	for name, tc := range map[string]struct {
		count, bounds string
		nodes         int
	}{"WithCount": {"count: 2, ", "fsn1 2/2/5", 2}, "WithoutCount": {"", "fsn1 1/1/5", 1}} {
		t.Run(name, func(t *testing.T) {
			w, _ := autoscaled(t)
			w.Hetzner.SetStock("cx43", "fsn1", hetzner.RefusedOrder)
			w.Edit("pools: [{name: general, autoscaling: {max: 0}, machineType: cx33, zones: [fsn1]}, {name: big, " + tc.count + "autoscaling: {max: 5}, machineType: cx43, zones: [fsn1]}]")
			same(t, "the new group, none of whose nodes may be given up", tc.bounds, bounds(w.Settle().Wait(time.Hour).Settle())[0])
			same(t, "old nodes", []string{w1, w2, w3}, w.Nodes("general"))

			w.Hetzner.SetStock("cx43", "fsn1", hetzner.InStock)
			w.Poll()
			same(t, "old nodes once the new ones have joined", nil, w.Ready().Nodes("general"))
			same(t, "the new group then", fmt.Sprintf("fsn1 0/%d/5", tc.nodes), bounds(w)[0])
		})
	}
}

func TestAReplacementStaysIfItsOldNodeIsChosen(t *testing.T) {
	w, _ := autoscaled(t)
	w.Edit(saturdays).Edit("rollout: {retire: [{node: " + w1 + "}]}").Until(func() bool { return len(w.Talos.Ran("check "+w4)) > 0 })
	must(t, w.Autoscaler.Remove(w1))
	same(t, "nodes, of which the new one may have the old one's pods", []string{w2, w3, w4}, w.Settle().Wait(2*markWait).Settle().Nodes("general"))
	same(t, "the group", []string{"fsn1 0/3/5"}, bounds(w))
}

func TestTurningAutoscalingOnAndOffRemovesNoNode(t *testing.T) {
	w := running(t).EnableCloudController().Edit("pools: [{name: general, autoscaling: {min: 1, max: 5}, machineType: cx33, zones: [fsn1]}]").Ready()
	same(t, "the group", []string{"fsn1 1/3/5"}, bounds(w))
	must(t, w.Autoscaler.Resize(w.Autoscaler.Groups()[0].Name, 1))
	w.Ready()

	refused(t, w.Edit("pools: ["+pool("general", 1, "cx33")+"]"), "spec.pools[0].autoscaling", "from 4 nodes to its count of 1", "set count to 4")
	refused(t, w.Edit("pools: []"), "remove every node of the pool general", "autoscaling: {max: 0}")
	w.Edit("pools: [" + pool("general", 4, "cx33") + "]").Ready()
	same(t, "MachineSets and Machines", 0, len(w.Objects(v1alpha1.ComponentScale)))
	same(t, "removals", nil, w.Talos.Ran("remove"))
}

func TestBadAutoscalingIsRefused(t *testing.T) {
	longLabels := make([]string, 55)
	for i := range longLabels {
		longLabels[i] = fmt.Sprintf("label-%d-%s: %s", i, strings.Repeat("k", 50), strings.Repeat("v", 60))
	}
	const general = "pools: [{name: general, machineType: cx33, zones: [fsn1], %s}]"
	for name, tc := range map[string]struct {
		example, edit string
		want          []string
	}{
		"NoMax":        {"hcloud", fmt.Sprintf(general, "autoscaling: {min: 1}"), []string{"spec.pools[0].autoscaling.max", "give the most nodes"}},
		"MinOverMax":   {"hcloud", fmt.Sprintf(general, "autoscaling: {min: 3, max: 2}"), []string{"spec.pools[0].autoscaling.min", "from 0 to max, which is 2"}},
		"NoController": {"hcloud", "{addons: {cloudController: {enabled: false}}, " + fmt.Sprintf(general, "autoscaling: {max: 2}") + "}", []string{"spec.addons.cloudController.enabled"}},
		"ControlPlane": {"hcloud", "controlPlane: {autoscaling: {max: 5}}", []string{"spec.controlPlane.autoscaling"}},
		"Dedicated":    {"hcloud-robot", "pools: [{name: metal, site: dedicated, servers: [], autoscaling: {max: 2}}]", []string{"spec.pools[0].autoscaling", "dedicated servers"}},
		"NoRoomForMax": {"hcloud", fmt.Sprintf(general, "autoscaling: {max: 200}"), []string{"has room for"}},
		"TooLargeAtMax": {
			"gcp", "pools: [{name: general, machineType: e2-standard-4, zones: [europe-west1-b], autoscaling: {max: 490}, cloudLabels: {" + strings.Join(longLabels, ", ") + "}}]",
			[]string{"Crossplane drops a response"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			refused(t, world.Example(t, tc.example).EnableCloudController().Edit(tc.edit), tc.want...)
		})
	}
}

// showInstead makes the function observe another version of a resource, as a stale cache does, until restore is called.
func showInstead(w *world.World, name string, v object.Value) (restore func()) {
	function := w.Run
	w.Run = func(req *fnv1.RunFunctionRequest) *fnv1.RunFunctionResponse {
		req.Observed.Resources[name] = &fnv1.Resource{Resource: v.Struct()}
		return function(req)
	}
	return func() { w.Run = function }
}
