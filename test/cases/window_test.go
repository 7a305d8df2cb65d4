package cases

import (
	"slices"
	"testing"
	"time"

	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
	"github.com/functiontaloscluster/function-talos-cluster/test/world"
)

// A world starts on a Friday at midnight. This window is from 25 to 29 hours later.
const saturdays = `rollout: {windows: [{schedule: "0 2 * * SAT", duration: 4h, timeZone: Europe/Berlin}]}`

func TestDisruptiveWorkWaitsForAWindow(t *testing.T) {
	for name, edit := range map[string]string{
		"Update": sysctl, "Upgrade": "talos: {version: v1.13.10}", "Removal": "pools: [" + pool("general", 2, "cx33") + "]",
		"Reboot": "rollout: {reboot: [{pool: general, id: 1}]}",
	} {
		t.Run(name, func(t *testing.T) {
			w := running(t).Edit(saturdays).Edit(edit).Settle().Wait(25*time.Hour - time.Second).Settle()
			same(t, "steps", nil, slices.DeleteFunc(changes(w), func(line string) bool { return line == "sync" }))
			same(t, "the reason", "WaitingForWindow", w.Condition("ClusterUpToDate").Reason)
			same(t, "the next window", "2027-01-02T01:00:00Z", w.Status().NextWindow)
			same(t, "whether it is open", false, w.Status().WindowOpen)

			w.Wait(time.Second).Ready()
			same(t, "the window after this one", "2027-01-09T01:00:00Z", w.Status().NextWindow)
			same(t, "whether it is open now", true, w.Status().WindowOpen)
		})
	}
}

func TestARolloutStopsWhenItsWindowCloses(t *testing.T) {
	w := running(t).Edit(saturdays).Edit(sysctl).Wait(29*time.Hour - time.Second)
	w.Until(func() bool { return w.Status().Step == "update "+cp2 }).Wait(time.Second).Settle()
	same(t, "updates, of which the second was decided and not started", each("update", cp1), w.Talos.Ran("update"))
	same(t, "updates a week later", 6, len(w.Wait(7*24*time.Hour-time.Hour).Ready().Talos.Ran("update")))
}

func TestABlockedDrainIsNotTriedAgainOutsideTheWindow(t *testing.T) {
	w := running(t).Edit(saturdays).Edit(sysctl).Wait(25 * time.Hour)
	w.Talos.Fail = func(step task.Task) task.Code {
		if step.Kind == task.Update && step.Nodes[0].Name == w1 {
			return task.DrainBlocked
		}
		return task.Done
	}
	w.Settle().Wait(5 * time.Hour).Settle()
	same(t, "tries", 1, len(w.Talos.Ran("update "+w1)))
}

func TestWhatDisturbsNothingNeedsNoWindow(t *testing.T) {
	t.Parallel()
	w := world.Example(t, "hcloud").Edit(saturdays).Edit("pools: [" + pool("general", 3, "cx33") + "]").Ready()
	w.EditPool("general", "count: 4").Ready()

	w.Talos.Dead[w1] = true
	w.Wait(time.Hour).Settle().EditPool("general", "count: 3").Ready()
	w.Edit("rollout: {retire: [{node: " + w2 + ", force: true}]}").Ready()
	same(t, "removals", each("remove", w1, w2), w.Talos.Ran("remove"))
}

func TestACorrectionNeedsNoWindow(t *testing.T) {
	w := running(t).Edit(saturdays).Wait(25 * time.Hour)
	w.Edit("patches: [{inline: {machine: {nodeAnnotations: {" + world.Poison + ": x}}}}]").Settle()
	w.Wait(5 * time.Hour).Edit("patches: []").Ready()
}

func TestAnUpgradeIsBackedUpWhenItsWindowOpens(t *testing.T) {
	w := backedUp(t).Edit(`etcd: {backup: {schedule: "@monthly"}}`).Edit(saturdays).Edit("talos: {version: v1.13.10}").Settle()
	same(t, "steps at the edit", nil, changes(w))
	same(t, "the first step in the window", "backup", changes(w.Wait(25 * time.Hour).Ready())[0])
}

func TestARebootHappensOnceForEachID(t *testing.T) {
	w := running(t).Edit("rollout: {reboot: [{pool: control-plane, id: 1}, {node: " + cp1 + ", id: a}, {node: " + w2 + ", id: a}]}")
	w.Reconcile()
	same(t, "pending", "reboot", node(t, w, w2).Pending)
	same(t, "steps", each("reboot", cp1, cp2, cp3, w2), changes(w.Ready()))

	// An old spec comes back, and the pool gets a new node.
	first := w.XR
	w.Edit("rollout: {reboot: []}").Ready().XR = first
	w.Edit("controlPlane: {count: 5}").Wait(time.Hour).Ready()
	same(t, "reboots", map[string]int{cp1: 1, cp2: 1, cp3: 1, w2: 1}, w.Talos.Reboots)

	w.Edit("rollout: {reboot: [{node: " + w2 + ", id: b}, {node: nobody, id: b}]}").Ready()
	same(t, "reboots for another id", 2, w.Talos.Reboots[w2])
	contains(t, "warnings", w.Status().Warnings[0], `"nobody"`)
}

func TestARebootInANewClustersSpecDoesNothing(t *testing.T) {
	t.Parallel()
	w := world.Example(t, "hcloud").Edit("rollout: {reboot: [{pool: control-plane, id: 1}]}").Ready()
	same(t, "reboots", nil, w.Talos.Ran("reboot"))
}

func TestARebootThatFailsStopsTheOthers(t *testing.T) {
	w := running(t)
	w.Talos.Pinned[w2] = true
	w.Edit("rollout: {reboot: [{pool: general, id: 1}]}").Settle()
	contains(t, "UpToDate", w.Condition("ClusterUpToDate").Message, "reboot "+w2, "PodDisruptionBudget")
	asked := w.XR
	w.Edit("rollout: {reboot: []}").Ready()
	same(t, "reboots", map[string]int{w1: 1}, w.Talos.Reboots)

	w.XR, w.Talos.Pinned = asked, nil
	same(t, "reboots once the entry is back", map[string]int{w1: 1, w2: 1, w3: 1}, w.Ready().Talos.Reboots)
}

func TestAnUnhealthyNodeCanBeRebooted(t *testing.T) {
	w := running(t).Edit(saturdays)
	w.Talos.Sick[cp1], w.Talos.Stuck[cp1] = true, true
	w.Wait(time.Hour).Settle().Edit("rollout: {reboot: [{node: " + cp1 + ", id: 1}]}").Ready()
}

func TestOneFailedCheckOpensNoWindow(t *testing.T) {
	w := running(t).Edit(saturdays).Edit(sysctl).Settle()
	w.Talos.Fail = func(step task.Task) task.Code {
		if step.Kind == task.Check {
			return task.ClusterDown
		}
		return task.Done
	}
	same(t, "updates after one", nil, w.Wait(time.Hour).Settle().Talos.Ran("update"))
	same(t, "updates after two, until one shows that the cluster serves", each("update", cp1), w.Wait(2*time.Minute).Settle().Talos.Ran("update"))
}
