package steps

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
	"github.com/functiontaloscluster/function-talos-cluster/test/faketalos"
)

// updated is the target after an update.
type updated struct {
	InState, Cordoned bool
	Reboots           int
}

func observeUpdate(c *cluster, t task.Task) updated {
	want := t.Nodes[0].State
	s, node := c.Node(t.Nodes[0].Name), c.object(t.Nodes[0].Name)
	image := s.Image.Talos == want.Talos && (s.Image.Schematic == want.Schematic || (s.Image.Schematic == "" && want.Schematic == task.EmptySchematic))
	return updated{InState: image && s.Revision() == want.Revision && s.Staged == nil, Cordoned: node != nil && node.Spec.Unschedulable, Reboots: max(0, s.Boots-1)}
}

// A change is something that happens to a cluster, or is wanted of one node.
type change func(c *cluster, name string)

func patched(patches ...string) change {
	return func(c *cluster, name string) { c.wantConfig(name, oldKube, patches...) }
}

func upgraded(c *cluster, name string) { c.wantTalos(name, newTalos, task.EmptySchematic) }

func withPod(c *cluster, name string) { c.pod("app", name) }

func withProtectedPod(c *cluster, name string) { c.pod("app", name, protected) }

func faulty(f faketalos.Faults) change {
	return func(c *cluster, name string) {
		c.Break(name, f)
		if f.Kubelet {
			c.noticed(name)
		}
	}
}

func dead(c *cluster, name string) { c.kill(name) }

// other makes the change to another node than the target.
func other(name string, ch change) change { return func(c *cluster, _ string) { ch(c, name) } }

// sickened has an update break the node.
func sickened(patch string) change {
	return func(c *cluster, name string) {
		c.wantConfig(name, oldKube, patch)
		got, _ := c.play(c.task(task.Update, name), scenario{timeoutAt: name + " is not ready"})
		same(c.t, "The bad config is not recovered from.", task.NotRecovered, got.Code)
		c.wantConfig(name, oldKube)
	}
}

func update(name string, changes ...change) func(*cluster) task.Task {
	return func(c *cluster) task.Task {
		for _, ch := range changes {
			ch(c, name)
		}
		return c.task(task.Update, name)
	}
}

func edited(arrange func(*cluster) task.Task, edit func(*task.Task)) func(*cluster) task.Task {
	return func(c *cluster) task.Task {
		t := arrange(c)
		edit(&t)
		return t
	}
}

func shortDrain(t *task.Task) { t.Disruption.DrainTimeout = time.Nanosecond }

var (
	single  = layout{controlPlanes: 1}
	pair    = layout{controlPlanes: 2}
	trio    = layout{controlPlanes: 3}
	workers = layout{controlPlanes: 1, workers: 2}
)

func TestUpdateWorker(t *testing.T) {
	t.Parallel()
	applied, rebooted := []string{"w1 ApplyConfiguration"}, []string{"w1 ApplyConfiguration", "w1 Reboot"}
	installed := []string{"w1 Pull", "w1 Upgrade", "w1 Reboot"}
	legacy := layout{controlPlanes: 1, workers: 2, talos: legacyTalos}
	runCases(t, map[string]testCase[updated]{
		"InState": {
			reason: "A node that got its config as user data has that very revision, and is left alone even with a peer down.",
			args:   scenario{layout: workers, arrange: update("w1", other("w2", dead))},
			after:  updated{InState: true},
		},
		"Live": {
			reason: "A change that needs no reboot evicts nothing.",
			args:   scenario{layout: workers, arrange: update("w1", withProtectedPod, patched(livePatch))},
			want:   result{Writes: applied},
			after:  updated{InState: true},
		},
		"NeedsReboot": {
			reason: "The config is staged, and the node drained before it reboots.",
			args:   scenario{layout: workers, arrange: update("w1", withPod, patched(rebootPatch))},
			want:   result{Writes: rebooted},
			after:  updated{InState: true, Reboots: 1},
			says:   "evicted pod default/app",
		},
		"Talos": {
			reason: "The installer is pulled, the node drained, the installer run and the node rebooted.",
			args:   scenario{layout: workers, arrange: update("w1", withPod, upgraded)},
			want:   result{Writes: installed},
			after:  updated{InState: true, Reboots: 1},
		},
		"SchematicAlone": {
			reason: "Other extensions on the same version are an upgrade.",
			args:   scenario{layout: workers, arrange: update("w1", func(c *cluster, name string) { c.wantTalos(name, oldTalos, schematic) })},
			want:   result{Writes: installed},
			after:  updated{InState: true, Reboots: 1},
		},
		"OwnInstaller": {
			reason: "With no schematic, the version alone decides.",
			args:   scenario{layout: workers, arrange: update("w1", func(c *cluster, name string) { c.wantTalos(name, oldTalos, "") })},
			after:  updated{InState: true},
		},
		"LegacyThenConfig": {
			reason: "Talos 1.12 is upgraded by the old call, and before a config that it would refuse.",
			args:   scenario{layout: legacy, arrange: update("w1", withPod, upgraded, patched(`{apiVersion: v1alpha1, kind: KubeSpanConfig, enabled: false}`))},
			want:   result{Writes: []string{"w1 ImagePull", "w1 Upgrade", "w1 ApplyConfiguration"}},
			after:  updated{InState: true, Reboots: 1},
		},
		"NoSuchImage": {
			reason: "A wrong image is found out before the drain.",
			args:   scenario{layout: workers, arrange: update("w1", withProtectedPod, upgraded, faulty(faketalos.Faults{Pull: true}))},
			want:   result{Code: task.UpgradeFailed, Writes: installed[:1]},
		},
		"NoSuchImageOnLegacy": {
			reason: "A wrong image is found out before the drain.",
			args:   scenario{layout: legacy, arrange: update("w1", withProtectedPod, upgraded, faulty(faketalos.Faults{Pull: true}))},
			want:   result{Code: task.UpgradeFailed, Writes: []string{"w1 ImagePull"}},
		},
		"AnotherApplyRuns": {
			reason: "A node that is busy has not refused the config, and is asked again.",
			args:   scenario{layout: workers, arrange: update("w1", patched(livePatch), faulty(faketalos.Faults{Busy: 2}))},
			want:   result{Writes: applied},
			after:  updated{InState: true},
			says:   "another apply is in progress",
		},
		"AnotherInstallRuns": {
			reason: "An install that is under way is awaited, and is this boot's one. This one wrote nothing, so the next boot gets its own.",
			args:   scenario{layout: workers, arrange: update("w1", upgraded, faulty(faketalos.Faults{Busy: 3}))},
			want:   result{Writes: slices.Concat(installed, installed)},
			after:  updated{InState: true, Reboots: 2},
			says:   "another upgrade is in progress",
		},
		"InstallerFails": {
			reason: "The exit code inside a successful stream counts.",
			args:   scenario{layout: workers, arrange: update("w1", upgraded, faulty(faketalos.Faults{Install: true}))},
			want:   result{Code: task.UpgradeFailed, Writes: installed[:2]},
		},
		"InstallerFailsOnLegacy": {
			reason: "The old call fails after its acknowledgement, so only the version tells.",
			args:   scenario{layout: legacy, arrange: update("w1", upgraded, faulty(faketalos.Faults{Install: true}))},
			want:   result{Code: task.UpgradeFailed, Writes: []string{"w1 ImagePull", "w1 Upgrade"}},
			after:  updated{Reboots: 1},
		},
		"RollsBack": {
			reason: "A node that comes back on the old version gets no config for the new one, and returns to service.",
			args:   scenario{layout: workers, arrange: update("w1", upgraded, patched(livePatch), faulty(faketalos.Faults{RollBack: true}))},
			want:   result{Code: task.UpgradeFailed, Writes: installed},
			after:  updated{Reboots: 1},
		},
		"Rejected": {
			reason: "The dry run finds a refusal.",
			args:   scenario{layout: workers, arrange: update("w1", patched(live(faketalos.Reject)))},
			want:   result{Code: task.ConfigRejected},
		},
		"PeerDown": {
			reason: "Even a live change could take a second node down.",
			args:   scenario{layout: workers, impatient: true, arrange: update("w1", patched(livePatch), other("w2", dead))},
			want:   result{Code: task.PeersDown},
			says:   "these are down: w2",
		},
		"PeerLeftCordoned": {
			reason: "A peer that a step has drained is unavailable, though it is Ready.",
			args:   scenario{layout: workers, impatient: true, arrange: update("w1", patched(livePatch), other("w2", leftCordoned))},
			want:   result{Code: task.PeersDown},
		},
		"PeerDownWithinBudget": {
			reason: "maxUnavailable of two allows one more.",
			args:   scenario{layout: layout{controlPlanes: 1, workers: 2, maxUnavailable: 2}, arrange: update("w1", patched(rebootPatch), other("w2", dead))},
			want:   result{Writes: rebooted},
			after:  updated{InState: true, Reboots: 1},
		},
		"PeerDiesDuringDrain": {
			reason: "The preflight checks run again after the drain, and the cordon undone.",
			args: scenario{
				layout: workers, impatient: true, arrange: update("w1", withPod, patched(rebootPatch)),
				during: on("/eviction", func(c *cluster) { c.kill("w2") }),
			},
			want: result{Code: task.PeersDown, Writes: applied},
		},
		"DrainBlocked": {
			reason: "A spent budget stops the reboot, and the cordon is undone.",
			args:   scenario{layout: workers, arrange: edited(update("w1", withProtectedPod, patched(rebootPatch)), shortDrain)},
			want:   result{Code: task.DrainBlocked, Writes: applied},
			says:   "cannot evict pod default/app",
		},
		"StagedThenReverted": {
			reason: "A staged config that is no longer wanted would come alive at the next reboot.",
			args: scenario{layout: workers, arrange: update("w1", withProtectedPod, patched(rebootPatch), func(c *cluster, name string) {
				c.play(edited(update(name), shortDrain)(c), scenario{})
			}, patched())},
			want:  result{Writes: applied},
			after: updated{InState: true},
		},
		"SomebodyElsesCordon": {
			reason: "Only the step's own cordon is lifted.",
			args: scenario{layout: workers, arrange: update("w1", patched(rebootPatch), func(c *cluster, name string) {
				c.patchNode(name, `{"spec":{"unschedulable":true}}`)
			})},
			want:  result{Writes: rebooted},
			after: updated{InState: true, Cordoned: true, Reboots: 1},
		},
		"OwnCordonLeftOver": {
			reason: "A run that has nothing else to do lifts the cordon of the one that was killed.",
			args:   scenario{layout: workers, arrange: update("w1", leftCordoned)},
			after:  updated{InState: true},
		},
		"BreaksAfterReboot": {
			reason: "A broken node stays cordoned.",
			args:   scenario{layout: workers, timeoutAt: "kubelet not healthy", arrange: update("w1", patched(atBoot(faketalos.BreakKubelet)))},
			want:   result{Code: task.NotRecovered, Writes: rebooted},
			after:  updated{InState: true, Cordoned: true, Reboots: 1},
		},
		"StaleReady": {
			reason: "A Node's Ready from before the reboot does not count.",
			args: scenario{
				layout: workers, timeoutAt: "has not reported since the boot", arrange: update("w1", patched(rebootPatch)),
				during: on("/Reboot", func(c *cluster) { c.Break("w1", faketalos.Faults{StaleNode: true}) }),
			},
			want:  result{Code: task.NotRecovered, Writes: rebooted},
			after: updated{InState: true, Cordoned: true, Reboots: 1},
		},
		"CannotUncordon": {
			reason: "DrainBlocked would promise that the node is back in service.",
			args: scenario{
				layout: workers, impatient: true, arrange: edited(update("w1", withProtectedPod, patched(rebootPatch)), shortDrain),
				loses: func(c *cluster, call faketalos.Call) bool {
					return strings.HasPrefix(call.Method, "PATCH") && c.object("w1").Spec.Unschedulable
				},
			},
			want:  result{Code: task.Transient, Writes: applied},
			after: updated{Cordoned: true},
		},
		"BreaksAMomentLater": {
			reason: "One healthy look after a change is not enough.",
			args: scenario{
				layout: workers, timeoutAt: "kubelet not healthy", arrange: update("w1", patched(livePatch)),
				during: on("GET /api/v1/nodes/w1", func(c *cluster) { c.Break("w1", faketalos.Faults{Kubelet: true}) }),
			},
			want:  result{Code: task.NotRecovered, Writes: applied},
			after: updated{InState: true},
		},
		"Repair": {
			reason: "A corrected config reaches a node that is down, past a dead peer and a spent budget.",
			args: scenario{layout: workers, arrange: edited(update("w1", sickened(atBoot(faketalos.BreakKubelet)), withProtectedPod, other("w2", dead),
				func(c *cluster, name string) { c.noticed(name) }), shortDrain)},
			want:  result{Writes: rebooted},
			after: updated{InState: true, Reboots: 2},
		},
		"WrongKubelet": {
			reason: "The Node must report the version.",
			args: scenario{layout: workers, timeoutAt: "has kubelet v" + oldKube, arrange: edited(update("w1"), func(t *task.Task) {
				t.Nodes[0].State.Kubelet = "v" + newKube
			})},
			want:  result{Code: task.NotRecovered},
			after: updated{InState: true},
		},
		"NoCNI": {
			reason: "Without a CNI no Node is Ready, and that stops nothing.",
			args:   scenario{layout: layout{controlPlanes: 1, workers: 2, patches: []string{noCNI}}, arrange: update("w1", patched(rebootPatch))},
			want:   result{Writes: rebooted},
			after:  updated{InState: true, Reboots: 1},
		},
		"Dead": {
			reason: "A node that no step has rebooted gets only the grace.",
			args:   scenario{layout: workers, impatient: true, arrange: update("w1", patched(livePatch), dead)},
			want:   result{Code: task.Unreachable},
		},
		"Stranger": {
			reason: "Another worker at the address shares the config and the CA, but not the name.",
			args: scenario{layout: workers, impatient: true, arrange: update("w1", patched(rebootPatch), func(c *cluster, name string) {
				c.usurp(name, "w9", ours().render(name, oldKube))
			})},
			want: result{Code: task.WrongMachine},
		},
		"APIDown": {
			reason: "Without Kubernetes there is no telling how many peers are down.",
			args:   scenario{layout: workers, impatient: true, arrange: update("w1", patched(livePatch), other("cp1", faulty(faketalos.Faults{APIServer: true})))},
			want:   result{Code: task.ClusterDown},
		},
		"FirstControlPlaneDead": {
			reason: "Any control plane is a way in.",
			args:   scenario{layout: layout{controlPlanes: 3, workers: 1}, arrange: update("w1", patched(rebootPatch), other("cp1", dead))},
			want:   result{Writes: rebooted},
			after:  updated{InState: true, Reboots: 1},
		},
	}, observeUpdate)
}

func leftCordoned(c *cluster, name string) {
	c.patchNode(name, `{"metadata":{"annotations":{"talos.fn.crossplane.io/cordoned":"update"}},"spec":{"unschedulable":true}}`)
}

func TestUpdateControlPlane(t *testing.T) {
	t.Parallel()
	applied, rebooted := []string{"cp1 ApplyConfiguration"}, []string{"cp1 ApplyConfiguration", "cp1 Reboot"}
	noEtcd := faulty(faketalos.Faults{Etcd: true})
	runCases(t, map[string]testCase[updated]{
		"OneOfThree": {
			reason: "The upgrade and the config each have their reboot.",
			args:   scenario{layout: trio, arrange: update("cp1", withPod, upgraded, patched(rebootPatch))},
			want:   result{Writes: []string{"cp1 Pull", "cp1 Upgrade", "cp1 Reboot", "cp1 ApplyConfiguration", "cp1 Reboot"}},
			after:  updated{InState: true, Reboots: 2},
		},
		"TheOnlyOne": {
			reason: "The outage of a single control plane is accepted.",
			args:   scenario{layout: single, arrange: update("cp1", withPod, upgraded, patched(rebootPatch))},
			want:   result{Writes: []string{"cp1 Pull", "cp1 Upgrade", "cp1 Reboot", "cp1 ApplyConfiguration", "cp1 Reboot"}},
			after:  updated{InState: true, Reboots: 2},
		},
		"OneOfTwo": {
			reason: "Two members need both.",
			args:   scenario{layout: pair, impatient: true, arrange: update("cp1", patched(rebootPatch))},
			want:   result{Code: task.QuorumAtRisk},
		},
		"OneOfTwoLive": {
			reason: "Two members may take a change that needs no reboot.",
			args:   scenario{layout: pair, arrange: update("cp1", patched(livePatch))},
			want:   result{Writes: applied},
			after:  updated{InState: true},
		},
		"Kubernetes": {
			reason: "The step waits for the API server and the kubelet to restart.",
			args:   scenario{layout: single, arrange: update("cp1", func(c *cluster, name string) { c.wantConfig(name, newKube) })},
			want:   result{Writes: applied},
			after:  updated{InState: true},
		},
		"WrongAPIServer": {
			reason: "This node's own API server must report the version.",
			args: scenario{layout: trio, timeoutAt: "has API server v" + oldKube, arrange: edited(update("cp1"), func(t *task.Task) {
				t.Nodes[0].State.APIServer = "v" + newKube
			})},
			want:  result{Code: task.NotRecovered},
			after: updated{InState: true},
		},
		"AnotherIsDead": {
			reason: "A healthy member is not touched while another is dead.",
			args:   scenario{layout: trio, impatient: true, arrange: update("cp1", upgraded, other("cp3", dead))},
			want:   result{Code: task.QuorumAtRisk},
			says:   "cannot reach cp3",
		},
		"AnotherHasNoAPIServer": {
			reason: "A config that broke one API server must not go on to the next.",
			args:   scenario{layout: trio, impatient: true, arrange: update("cp1", patched(livePatch), other("cp3", faulty(faketalos.Faults{APIServer: true})))},
			want:   result{Code: task.QuorumAtRisk},
		},
		"AnotherDiesDuringDrain": {
			reason: "The preflight checks run again after the drain.",
			args: scenario{
				layout: trio, impatient: true, arrange: update("cp1", withPod, patched(rebootPatch)),
				during: on("/eviction", func(c *cluster) { c.Break("cp3", faketalos.Faults{Etcd: true}) }),
			},
			want: result{Code: task.QuorumAtRisk, Writes: applied},
		},
		"UnknownMember": {
			reason: "The health of a member that is not ours cannot be seen.",
			args:   scenario{layout: trio, impatient: true, arrange: update("cp1", patched(rebootPatch), func(c *cluster, _ string) { c.forget("cp3") })},
			want:   result{Code: task.UnknownMember},
		},
		"RepairEtcd": {
			reason: "The member that is down may reboot while the others hold quorum.",
			args:   scenario{layout: trio, arrange: update("cp1", sickened(atBoot(faketalos.BreakEtcd)), running)},
			want:   result{Writes: rebooted},
			after:  updated{InState: true, Reboots: 2},
		},
		"RepairEtcdOnLegacy": {
			reason: "Talos 1.12 would refuse to upgrade a member that is down.",
			args: scenario{
				layout: layout{controlPlanes: 3, talos: legacyTalos}, arrange: update("cp1", sickened(live(faketalos.BreakEtcd)), upgraded),
			},
			want:  result{Writes: []string{"cp1 ImagePull", "cp1 Upgrade", "cp1 ApplyConfiguration"}},
			after: updated{InState: true, Reboots: 1},
		},
		"RepairTheOnlyOne": {
			reason: "With etcd and the API both gone there is nothing to lose, and nothing to drain through.",
			args:   scenario{layout: single, impatient: true, arrange: update("cp1", sickened(atBoot(faketalos.BreakEtcd)), running)},
			want:   result{Writes: rebooted},
			after:  updated{InState: true, Reboots: 2},
		},
		"BrokenButStillVoting": {
			reason: "A node whose API server is down still holds quorum up.",
			args:   scenario{layout: trio, impatient: true, arrange: update("cp1", patched(rebootPatch), faulty(faketalos.Faults{APIServer: true}), other("cp3", noEtcd))},
			want:   result{Code: task.QuorumAtRisk},
		},
		"BeforeBootstrap": {
			reason: "There is no etcd or Kubernetes to ask or to wait for.",
			args: scenario{layout: layout{controlPlanes: 2, noBootstrap: true}, arrange: edited(update("cp1", patched(rebootPatch)), func(t *task.Task) {
				t.Access.Kubernetes = task.Credentials{}
			})},
			want:  result{Writes: rebooted},
			after: updated{InState: true, Reboots: 1},
		},
	}, observeUpdate)
}

// running waits for the end of a boot.
func running(c *cluster, name string) {
	c.until(name+" runs its kubelet", func() bool { return c.Node(name).Kubelet != "" })
}
