package cases

import (
	"bytes"
	"testing"
	"time"

	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
	"github.com/functiontaloscluster/function-talos-cluster/test/world"
)

// upgradeKubernetesByHand does what talosctl upgrade-k8s does.
func upgradeKubernetesByHand(w *world.World, version string) {
	for _, name := range w.Nodes("") {
		n := w.Talos.Node(name)
		n.Config = bytes.ReplaceAll(n.Config, []byte(":v1.34.10"), []byte(":"+version))
		n.State.Revision, n.State.Kubelet = task.Revision(n.Config), version
		if n.State.APIServer != "" {
			n.State.APIServer = version
		}
	}
}

func TestKubernetesUpgradedByHandIsKept(t *testing.T) {
	w := running(t)
	upgradeKubernetesByHand(w, "v1.35.2")
	kept := func() bool {
		for _, name := range w.Nodes("") {
			if bytes.Contains(w.Talos.Node(name).Config, []byte(":v1.34.")) {
				t.Fatalf("%s is downgraded", name)
			}
		}
		return false
	}
	w.Wait(time.Hour).Settle().Wait(time.Hour).Settle()
	kept()
	contains(t, "UpToDate", w.Condition("ClusterUpToDate").Message, "update "+cp1, "raise kubernetes.version")

	w.Edit("kubernetes: {version: 1.35.2}").Until(kept)
	same(t, "version", "v1.35.2", w.Ready().Status().KubernetesVersion)
}

func TestTalosUpgradedByHandIsKept(t *testing.T) {
	w := running(t)
	w.Talos.Node(w2).State.Talos = "v1.14.0"
	w.Wait(time.Hour).Settle().Wait(time.Hour).Settle()
	same(t, "Talos", "v1.14.0", w.Talos.Node(w2).State.Talos)
	contains(t, "UpToDate", w.Condition("ClusterUpToDate").Message, "update "+w2, "raise talos.version")
	same(t, "version", "v1.14.0", w.Edit("talos: {version: 1.14.0}").Ready().Status().TalosVersion)
}

func TestOwnUpgradeCanBeTakenBack(t *testing.T) {
	const poison = ", patches: [{inline: {machine: {nodeAnnotations: {" + world.Poison + ": x}}}}]"
	for name, edit := range map[string]string{"Talos": "talos: {version: 1.14.0}", "Kubernetes": "kubernetes: {version: 1.35.2}"} {
		t.Run(name, func(t *testing.T) {
			w := running(t)
			good, before := w.XR, w.Talos.Node(cp1).State
			w.Edit("{" + edit + poison + "}").Settle()
			if after := w.Talos.Node(cp1).State; after.Talos == before.Talos && after.APIServer == before.APIServer {
				t.Fatalf("%s is not upgraded", cp1)
			}
			// The first try at going back fails too, and takes the place of the upgrade in the step log.
			w.Talos.Fail = func(t task.Task) task.Code { return map[task.Kind]task.Code{task.Update: task.DrainBlocked}[t.Kind] }
			w.XR = good
			w.Settle().Talos.Fail = nil
			w.Wait(time.Hour).Ready()
			same(t, "the state", before, w.Talos.Node(cp1).State)

			// From now on the newer version is no longer the function's own.
			n := w.Talos.Node(cp1)
			n.State.Talos, n.State.Revision = "v1.14.0", "other"
			w.Wait(time.Hour).Settle()
			same(t, "Talos, once upgraded by hand", "v1.14.0", w.Talos.Node(cp1).State.Talos)
		})
	}
}

func TestWorkerUpgradedByHandHoldsNoRolloutUp(t *testing.T) {
	w := running(t)
	w.Talos.Node(w1).State.Talos = "v1.14.0"
	w.Wait(time.Hour).Settle().Edit(sysctl).Settle()
	for _, name := range w.Nodes("") {
		same(t, name+" has the patch", name != w1, bytes.Contains(w.Talos.Node(name).Config, []byte("vm.swappiness")))
	}
	contains(t, "UpToDate", w.Condition("ClusterUpToDate").Message, "update "+w1, "raise talos.version")
}

func TestManyWorkersUpgradedByHandLeaveFewFailedJobs(t *testing.T) {
	w := running(t)
	w.EditPool("general", "count: 8").Ready()
	for _, name := range w.Nodes("general") {
		w.Talos.Node(name).State.Talos = "v1.14.0"
	}
	w.Talos.Log = nil
	same(t, "updates", 4, len(w.Wait(time.Hour).Settle().Talos.Ran("update")))
}
