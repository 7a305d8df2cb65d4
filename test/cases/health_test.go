package cases

import (
	"crypto/x509"
	"encoding/base64"
	"encoding/pem"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
	"github.com/functiontaloscluster/function-talos-cluster/test/world"
)

func TestScalingDownTakesTheDeadFirst(t *testing.T) {
	w := running(t)
	w.Talos.Dead[w1] = true
	w.EditPool("general", "count: 1").Ready()
	same(t, "removals", each("remove", w1, w3), w.Talos.Ran("remove"))
}

func TestADeadWorkerCountsOnlyAgainstItsPool(t *testing.T) {
	w := running(t)
	w.Edit("pools: [" + pool("general", 3, "cx33") + ", " + pool("other", 1, "cx33") + "]").Ready()
	w.Talos.Dead[w1] = true
	upgraded := func() []string {
		return slices.DeleteFunc(w.Nodes(""), func(name string) bool { return w.Talos.Node(name).State.Talos != "v1.13.10" })
	}
	w.Edit("talos: {version: v1.13.10}").Settle().Wait(time.Hour).Settle()
	same(t, "upgraded", []string{cp1, cp2, cp3, id + "other-1"}, upgraded())
	contains(t, "UpToDate", w.Condition("ClusterUpToDate").Message, w1, "retire")

	w.EditPool("general", "rollout: {maxUnavailable: 2}").Settle()
	same(t, "upgraded with room for one more", []string{cp1, cp2, cp3, w2, w3, id + "other-1"}, upgraded())
}

func TestAWorkerThatOurChangeMadeSickStopsEveryPool(t *testing.T) {
	for name, late := range map[string]bool{"AtOnce": false, "Later": true} {
		t.Run(name, func(t *testing.T) {
			w := running(t)
			w.Edit("pools: [" + pool("general", 3, "cx33") + ", " + pool("other", 1, "cx33") + "]").Ready()
			w.Talos.Fail = func(step task.Task) task.Code {
				if step.Kind == task.Update && step.Nodes[0].Name == map[bool]string{false: w1, true: w2}[late] {
					w.Talos.Sick[w1] = true
				}
				return task.Done
			}
			w.Edit(sysctl).Settle().Wait(time.Hour).Settle()
			same(t, "updates of the other pool", nil, w.Talos.Ran("update "+id+"other"))
		})
	}
}

func TestAClusterThatIsDownIsNeitherReadyNorUpgraded(t *testing.T) {
	w := running(t)
	w.Talos.Sick[cp1], w.Talos.Sick[cp2] = true, true
	w.Wait(time.Hour).Settle()
	same(t, "readyNodes", "?/6", w.Status().ReadyNodes)
	same(t, "a worker's phase", "Unknown", node(t, w, w1).Phase)
	contains(t, "Healthy", w.Condition("ClusterHealthy").Message, "spec.etcd.restore")

	w.Edit("{talos: {version: v1.13.10}, kubernetes: {version: v1.35.2}}").Settle().Wait(time.Hour).Settle()
	same(t, "updates", nil, w.Talos.Ran("update"))
	clear(w.Talos.Sick)
	same(t, "the version once it is back", "v1.13.10", w.Wait(time.Hour).Ready().Status().TalosVersion)
}

func TestHealthIsUnknownWhileNoCheckRuns(t *testing.T) {
	w := running(t)
	w.Wait(2 * time.Hour).Reconcile()
	same(t, "readyNodes", "?/6", w.Status().ReadyNodes)
	same(t, "the reason", "NotChecked", w.Condition("ClusterHealthy").Reason)
	same(t, "readyNodes after a check", "6/6", w.Ready().Status().ReadyNodes)
}

func TestATimeInTheFutureIsNotBelieved(t *testing.T) {
	const year = 365 * 24 * time.Hour
	w := running(t)
	w.Talos.Fail = func(step task.Task) task.Code { return map[task.Kind]task.Code{task.Update: task.Transient}[step.Kind] }
	w.Wait(year).Edit(sysctl).Settle().Wait(-year)

	w.Talos.Fail, w.Talos.Log = nil, nil
	w.Ready()
	for _, name := range []string{"talosconfig", "kubeconfig"} {
		encoded := regexp.MustCompile(`(?:crt|client-certificate-data): (\S+)`).FindSubmatch(w.Object(name).Data(name))[1]
		data, _ := base64.StdEncoding.DecodeString(string(encoded))
		block, _ := pem.Decode(data)
		cert, err := x509.ParseCertificate(block.Bytes)
		if err != nil || cert.NotBefore.After(w.Now) {
			t.Errorf("the certificate of the %s is not valid yet: %v", name, err)
		}
	}

	w.Wait(year).Ready().Wait(-year).Talos.Dead[w1] = true
	w.Settle()
	same(t, "the phase of a node that has died since", "Unhealthy", node(t, w, w1).Phase)
}

func TestKeysFromAClockThatWasAheadAreReported(t *testing.T) {
	t.Parallel()
	w := world.Example(t, "hcloud").Wait(-5 * 365 * 24 * time.Hour)
	w.Reconcile()
	contains(t, "the warnings", fmt.Sprint(w.Status().Warnings), "not valid before")
}

func TestANoExecuteTaintKeepsToMaxUnavailable(t *testing.T) {
	w := running(t)
	counts := []int{0}
	w.EditPool("general", "taints: [{key: example.org/x, effect: NoExecute}]").Until(func() bool {
		counts = append(counts, len(w.Talos.Taints[w1])+len(w.Talos.Taints[w2])+len(w.Talos.Taints[w3]))
		return false
	})
	same(t, "tainted nodes over time", []int{0, 1, 2, 3}, slices.Compact(counts))
}

func TestAPoolThatIsOutOfStockStarvesNoOther(t *testing.T) {
	t.Parallel()
	pools := func(general int) string {
		const shared = "zones: [europe-west1-b], publicIP: {ipv4: false, ipv6: false}"
		return fmt.Sprintf("pools: [{name: batch, count: 6, machineType: e2-standard-4, %s}, {name: general, count: %d, machineType: e2-standard-4, %[1]s}]", shared, general)
	}
	w := world.Example(t, "gcp").Edit("patches: [{inline: {machine: {env: {PAD: " + strings.Repeat("x", 100<<10) + "}}}}]")
	for i := range 6 {
		w.Talos.Dead[fmt.Sprintf("belgium-e9c1d0-batch-%d", i+1)] = true
	}
	same(t, "ready workers", 2, readyWorkers(w.Edit(pools(0)).Settle().Edit(pools(2)).Settle()))
}

func TestACorrectionGetsThroughInTheMiddleOfAnUpgrade(t *testing.T) {
	w := running(t)
	w.Edit("kubernetes: {version: v1.35.2}").Until(func() bool { return len(w.Talos.Ran("update")) > 0 })
	// Something breaks the two that have not been upgraded, and a config mends it.
	for _, name := range []string{cp2, cp3} {
		w.Talos.Node(name).Config = append(slices.Clone(w.Config(name)), "# "+world.Poison...)
	}
	w.Talos.Fail = func(step task.Task) task.Code {
		return map[task.Kind]task.Code{task.Update: task.Unreachable}[step.Kind]
	}
	w.Settle().Wait(time.Hour).Settle()
	w.Talos.Fail = nil
	w.Edit(sysctl).Settle().Wait(time.Hour).Ready()
}

func TestNodesThatOnlyJoinedAreNotVouchedForForever(t *testing.T) {
	t.Parallel()
	w := world.Example(t, "hcloud")
	isReady := func(n v1alpha1.NodeStatus) bool { return n.Phase == "Ready" }
	w.Until(func() bool { return slices.ContainsFunc(w.Status().Nodes, isReady) })
	// No Job gets a pod from here on.
	w.Reconcile()
	w.Wait(2 * time.Hour).Reconcile()
	same(t, "whether a node shows as Ready", false, slices.ContainsFunc(w.Status().Nodes, isReady))
}
