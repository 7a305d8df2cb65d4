package cases

import (
	"fmt"
	"testing"
	"time"

	"github.com/functiontaloscluster/function-talos-cluster/test/world"
)

// loseServer deletes the first storage node's server at the console, and lets the node be replaced.
func loseServer(w *world.World) (node string) {
	node = w.Nodes("store")[0]
	w.Destroy(node)
	w.Poll()
	w.Settle().Wait(time.Hour).Settle()
	return node
}

func TestKeptDisksAreNoNodes(t *testing.T) {
	t.Parallel()
	w := withData(t, "hcloud")
	idle := editInput(t, w, "policy: {maxNodes: 3}").Ready().Response.GetMeta().GetTtl().AsDuration()
	loseServer(w)
	loseServer(w)
	same(t, "nodes and disks", [2]int{2, 4}, [2]int{len(w.Ready().Nodes("store")), len(w.Disks())})
	same(t, "the time to the next call", idle, w.Response.GetMeta().GetTtl().AsDuration())
}

func TestAPauseHoldsKeptDisks(t *testing.T) {
	t.Parallel()
	w := withData(t, "hcloud")
	node := loseServer(w)
	same(t, "disks while paused", 3, len(retireNodes(w.Edit("rollout: {paused: true}"), node).Settle().Disks()))
	same(t, "disks after the pause", 2, len(w.Edit("rollout: {paused: false}").Ready().Disks()))
}

func TestAnAutoscaledPoolHasVolumes(t *testing.T) {
	onEachDiskCloud(t, func(t *testing.T, cloud string) {
		machines := volumePools[cloud]
		if cloud == "hcloud" {
			machines = "machineType: cx33, zones: [fsn1, nbg1]"
		}
		w := world.Example(t, cloud).EnableCloudController().
			Edit(fmt.Sprintf("{controlPlane: {count: 1}, pools: [{name: store, autoscaling: {max: 4}, nodeLabels: {a: b}, %s, %s}]}", machines, oneVolume)).Ready()
		group := w.Autoscaler.Groups()[0].Name
		contains(t, "the labels of the next node", w.Object(group[len(w.Object("pki").Label("talos.fn.crossplane.io/id"))+1:]).Annotation("capacity.cluster-autoscaler.kubernetes.io/labels"), "a=b")
		must(t, w.Autoscaler.Resize(group, 2))
		wantMounts(t, w.Ready(), "data")
		must(t, w.Autoscaler.Remove(w.Nodes("store")[0]))
		same(t, "nodes and disks", [2]int{1, 1}, [2]int{len(w.Ready().Nodes("store")), len(w.Disks())})
	})
}
