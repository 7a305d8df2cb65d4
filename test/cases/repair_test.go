package cases

import (
	"strconv"
	"testing"
	"time"

	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
	"github.com/functiontaloscluster/function-talos-cluster/test/world"
)

const repairs = "{controlPlane: {repair: {after: 10m}}, pools: [{name: general, count: 3, machineType: cx33, zones: [fsn1], repair: {after: 10m}}]}"

// repaired is running with repair, at the moment when a check is due.
func repaired(t *testing.T) *world.World {
	t.Helper()
	return running(t).Edit(repairs).Ready().Wait(30 * time.Minute)
}

// pass lets time go by, with every check that falls into it.
func pass(w *world.World, d time.Duration) *world.World {
	for w.Settle(); d > 0; d -= 2 * time.Minute {
		w.Wait(2 * time.Minute).Settle()
	}
	return w
}

func failed(step, node string, code task.Code) string {
	return step + " " + node + " (" + strconv.Itoa(int(code)) + ")"
}

func TestRepairIsOffByDefault(t *testing.T) {
	w := running(t)
	w.Talos.Dead[w1] = true
	same(t, "steps", nil, changes(w.Wait(time.Hour).Settle().Wait(24*time.Hour).Settle()))
}

func TestRepairRebootsFirst(t *testing.T) {
	w := repaired(t)
	w.Talos.Sick[w1], w.Talos.Stuck[w1] = true, true
	same(t, "steps after eight minutes", nil, changes(pass(w, 8*time.Minute)))
	same(t, "steps after ten", each("reboot", w1), changes(pass(w, 2*time.Minute).Ready()))
}

func TestRepairReplacesWhatARebootDoesNotCure(t *testing.T) {
	for _, name := range []string{w1, cp2} {
		t.Run(name, func(t *testing.T) {
			w := repaired(t).Edit(saturdays)
			w.Talos.Sick[name] = true
			same(t, "steps before the second wait is over", []string{failed("reboot", name, task.NotRecovered)}, changes(pass(w, 18*time.Minute)))
			pass(w, 2*time.Minute).Ready()
			same(t, "removals", each("remove", name), w.Talos.Ran("remove"))
			same(t, "nodes", "6/6", w.Status().ReadyNodes)
			same(t, "members", 3, len(w.Talos.Members))
		})
	}
}

func TestADeadNodeWaitsOnlyOnce(t *testing.T) {
	w := repaired(t)
	w.Talos.Dead[w1] = true
	same(t, "workers", []string{w2, w3, id + "general-4"}, pass(w, 10*time.Minute).Ready().Nodes("general"))
}

func TestANodeThatRecoversStartsAfresh(t *testing.T) {
	w := repaired(t)
	for range 2 {
		w.Talos.Sick[w1] = true
		pass(w, 8*time.Minute)
		clear(w.Talos.Sick)
		pass(w, 2*time.Minute).Wait(30 * time.Minute)
	}
	same(t, "steps", nil, changes(w))
}

func TestANodeThatRecoversAtTheLastMomentStays(t *testing.T) {
	w := repaired(t)
	servers := serverIDs(w)
	w.Talos.Sick[w1] = true
	w.Talos.Fail = func(step task.Task) task.Code {
		if step.Kind == task.Remove {
			clear(w.Talos.Sick)
		}
		return task.Done
	}
	same(t, "removals", []string{failed("remove", w1, task.NotNeeded)}, pass(w, 22*time.Minute).Ready().Talos.Ran("remove"))
	same(t, "servers", servers, serverIDs(w))
}

func TestRepairStopsWhereTheFaultIsNotTheNodes(t *testing.T) {
	cases := map[string]struct {
		strike func(*world.World)
		want   string
	}{
		"AThirdOfAPool":    {func(w *world.World) { w.Talos.Dead[w1], w.Talos.Dead[w2] = true, true }, "probably not theirs"},
		"AThirdOfTheNodes": {func(w *world.World) { w.Talos.Dead[w1], w.Talos.Dead[cp1] = true, true }, "probably not theirs"},
		"LostQuorum":       {func(w *world.World) { w.Talos.Sick[cp1], w.Talos.Sick[cp2] = true, true }, "no control plane serves"},
		"Paused":           {func(w *world.World) { w.Edit("rollout: {paused: true}").Talos.Dead[w1] = true }, "spec.rollout.paused"},
		"BadPatch": {func(w *world.World) {
			w.EditPool("general", "patches: [{inline: {machine: {nodeAnnotations: {"+world.Poison+": x}}}}]").Settle().Wait(30 * time.Minute)
		}, "corrected spec"},
		"NoCheckGetsThrough": {func(w *world.World) {
			w.Talos.Dead[w1] = true
			pass(w, 8*time.Minute).Talos.Fail = func(task.Task) task.Code { return task.Transient }
		}, "The check failed"},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			w := repaired(t)
			tc.strike(w)
			pass(w, 30*time.Minute)
			same(t, "repairs", nil, append(w.Talos.Ran("reboot"), w.Talos.Ran("remove")...))
			contains(t, "Healthy", w.Condition("ClusterHealthy").Message, tc.want)
		})
	}
}

func TestRepairStopsAtAReplacementThatCannotJoin(t *testing.T) {
	w := repaired(t).EditPool("general", "count: 8").Ready().Wait(30 * time.Minute)
	w.Talos.Dead[w1], w.Talos.Dead[w2], w.Talos.Sick[id+"general-9"] = true, true, true
	same(t, "removals", each("remove", w1), pass(w, 30*time.Minute).Talos.Ran("remove"))
}

func TestRepairDeletesNoData(t *testing.T) {
	cases := map[string]func(*world.World){
		"PersistentVolume": func(w *world.World) { w.Talos.HasVolume[w1] = true },
		"UserVolume": func(w *world.World) {
			w.EditPool("general", `patches: [{inline: {apiVersion: v1alpha1, kind: UserVolumeConfig, name: data, provisioning: {diskSelector: {match: "!system_disk"}, minSize: 10GiB}}}]`).Ready().Wait(30 * time.Minute)
		},
	}
	for name, prepare := range cases {
		t.Run(name, func(t *testing.T) {
			w := repaired(t)
			prepare(w)
			servers := serverIDs(w)
			w.Talos.Dead[w1] = true
			same(t, "servers", servers, serverIDs(pass(w, 30*time.Minute)))
			contains(t, "Healthy", w.Condition("ClusterHealthy").Message, w1+" holds a data volume")

			w.Edit("rollout: {retire: [{node: " + w1 + ", force: true}]}").Ready()
			same(t, "whether it is there once it is retired", false, w.Server(w1).Exists())
		})
	}
}

func TestRepairOnlyRebootsADedicatedServer(t *testing.T) {
	t.Parallel()
	w := world.Running(t, "hcloud-robot")
	var pool, name string
	for _, n := range w.Status().Nodes {
		if !w.Server(n.Name).Exists() {
			pool, name = n.Pool, n.Name
		}
	}
	w.EditPool(pool, "repair: {after: 10m}").Wait(30 * time.Minute).Talos.Sick[name] = true
	pass(w, 30*time.Minute)
	same(t, "reboots", 1, w.Talos.Reboots[name])
	same(t, "removals", nil, w.Talos.Ran("remove"))
	contains(t, "Healthy", w.Condition("ClusterHealthy").Message, "dedicated server")
}

func TestTurningRepairOffKeepsTheNode(t *testing.T) {
	w := repaired(t)
	servers := serverIDs(w)
	w.Talos.Dead[w1] = true
	pass(w, 8*time.Minute).Wait(2 * time.Minute).Until(func() bool { return w.Status().Step == "remove "+w1 })
	w.XR = w.XR.With(nil, "spec", "pools")
	w.Edit("pools: [" + pool("general", 3, "cx33") + "]")
	same(t, "servers", servers, serverIDs(pass(w, 10*time.Minute)))
}
