package cases

import (
	"slices"
	"strings"
	"testing"
	"time"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"

	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
	"github.com/functiontaloscluster/function-talos-cluster/test/world"
)

// These tests do one thing while something else is unfinished.

func TestKubeletsWaitForAVersionRaisedDuringCreation(t *testing.T) {
	for name, moment := range map[string]func(*world.World) bool{
		"ConfigsUnderWay": func(w *world.World) bool { return strings.HasPrefix(w.Status().Step, "configure") },
		"ConfigsApplied":  func(w *world.World) bool { return strings.HasPrefix(w.Status().Step, "bootstrap") },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := world.Example(t, "hcloud")
			w.Until(func() bool { return moment(w) }).Edit("kubernetes: {version: 1.35.2}").EditPool("general", "count: 3")
			w.Until(func() bool { return node(t, w, w3).Phase == "Ready" })
			contains(t, "the config of a new worker", string(w.Config(w3)), "kubelet:v1.34.10")
			same(t, "version", "v1.35.2", w.Ready().Status().KubernetesVersion)
		})
	}
}

func TestVersionsSkippedDuringCreationAreReached(t *testing.T) {
	t.Parallel()
	w := world.Example(t, "hcloud")
	w.Talos.Fail = func(task.Task) task.Code { return task.Unreachable }
	w.Edit("kubernetes: {version: 1.33.5}").EditPool("general", "configDelivery: Push").EditPool("arm", "configDelivery: Push").Settle()
	w.Talos.Fail = nil
	same(t, "version", "v1.35.2", w.Edit("kubernetes: {version: 1.35.2}").Ready().Status().KubernetesVersion)
}

func TestNodeWhoseUpdateFailedCanBeReplaced(t *testing.T) {
	w := running(t)
	w.Talos.Fail = func(t task.Task) task.Code {
		if t.Kind == task.Update && t.Nodes[0].Name == w1 {
			return task.UpgradeFailed
		}
		return task.Done
	}
	w.EditPool("general", sysctl).Settle()
	w.EditPool("general", "{machineType: cx43, rollout: {replacePolicy: Auto}}").Ready()
	same(t, "the node is still there", false, slices.Contains(w.Nodes(""), w1))
}

func TestBlockedReplacementIsTriedAgain(t *testing.T) {
	w := running(t)
	w.Talos.Pinned[w1] = true
	w.EditPool("general", "{machineType: cx43, rollout: {replacePolicy: Auto}}").Settle()
	contains(t, "UpToDate", w.Condition("ClusterUpToDate").Message, "remove "+w1, "PodDisruptionBudget")
	delete(w.Talos.Pinned, w1)
	same(t, "the node is still there", false, slices.Contains(w.Wait(time.Minute).Ready().Nodes(""), w1))
}

func TestJobDeletedDuringAReconcileDoesNotRunAgain(t *testing.T) {
	w := running(t)
	w.Talos.Fail = func(t task.Task) task.Code {
		return map[task.Kind]task.Code{task.Update: task.UpgradeFailed}[t.Kind]
	}
	function := w.EditPool("general", sysctl).Settle().Run
	w.Run = func(req *fnv1.RunFunctionRequest) *fnv1.RunFunctionResponse {
		for _, v := range w.Stored() {
			if v.Is("Failed") {
				w.Delete(v)
			}
		}
		return function(req)
	}
	w.Reconcile()
	w.Run, w.Talos.Fail = function, nil
	w.RunJobs()
	same(t, "tries", 1, len(w.Talos.Ran("update")))
	w.Wait(time.Minute).Ready()
}

func TestRetiredControlPlaneIsRepairedWhenTheClusterNeedsIt(t *testing.T) {
	w := running(t)
	// A bad config takes one member, and a second dies.
	w.Edit("patches: [{inline: {machine: {nodeAnnotations: {" + world.Poison + ": x}}}}]").Settle()
	w.Talos.Dead[cp3] = true
	w.Edit("rollout: {retire: [{node: " + cp1 + ", force: true}]}").Wait(time.Hour).Settle()
	same(t, "quorum", false, w.Talos.Quorum())

	w.Edit("patches: []").Settle()
	same(t, "quorum with a corrected spec", true, w.Talos.Quorum())
	delete(w.Talos.Dead, cp3)
	same(t, "the retired node is still there", false, slices.Contains(w.Wait(time.Hour).Ready().Nodes(""), cp1))
}
