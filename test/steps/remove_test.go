package steps

import (
	"slices"
	"testing"

	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
	"github.com/functiontaloscluster/function-talos-cluster/test/faketalos"
)

// removed is what is left of the target. The zero value is a clean removal.
type removed struct {
	Node, Cordoned, Member bool

	// Runs means that the machine is on, with a config.
	Runs bool
}

var (
	untouchedWorker       = removed{Node: true, Runs: true}
	untouchedControlPlane = removed{Node: true, Member: true, Runs: true}
)

func observeRemove(c *cluster, t task.Task) removed {
	name := t.Nodes[0].Name
	node := c.object(name)
	return removed{
		Node: node != nil, Cordoned: node != nil && node.Spec.Unschedulable, Member: slices.Contains(c.Members(), name),
		Runs: slices.ContainsFunc(c.Nodes(), func(s faketalos.Status) bool { return s.Hostname == name && s.Kubelet != "" }),
	}
}

func remove(name string, how task.Removal, changes ...change) func(*cluster) task.Task {
	return edited(update(name, changes...), func(t *task.Task) { t.Kind, t.Removal = task.Remove, how })
}

var (
	gently    = task.Removal{}
	mayBeDead = task.Removal{MayBeDead: true}
	force     = task.Removal{Force: true}
	ifDead    = task.Removal{Force: true, IfDead: true}
)

// unconfirmed is a cluster whose bootstrap the function has not seen succeed.
func unconfirmed(t *task.Task) { t.Bootstrapped = false }

func joinedRobot(c *cluster, name string) {
	c.addRobot(name)
	c.mustRun(c.task(task.Configure, name))
	c.get(name).Configured = true
	c.settle()
}

func TestRemoveWorker(t *testing.T) {
	t.Parallel()
	shutDown := []string{"w1 Shutdown"}
	usurped := func(c *cluster, name string) { c.usurp(name, "w9", ours().render(name, oldKube)) }
	runCases(t, map[string]testCase[removed]{
		"Healthy": {
			reason: "The node is drained and stopped before its Node goes, so its kubelet cannot bring that back.",
			args:   scenario{layout: workers, arrange: remove("w1", gently, withPod)},
			want:   result{Writes: shutDown},
			says:   "evicted pod default/app",
		},
		"DrainBlocked": {
			reason: "Nothing has happened that cannot be undone, and the cordon is lifted.",
			args:   scenario{layout: workers, arrange: edited(remove("w1", gently, withProtectedPod), shortDrain)},
			want:   result{Code: task.DrainBlocked},
			after:  untouchedWorker,
		},
		"DrainBlockedByForce": {
			reason: "Force goes on without the drain.",
			args:   scenario{layout: workers, arrange: edited(remove("w1", force, withProtectedPod), shortDrain)},
			want:   result{Writes: shutDown, Harms: []faketalos.Harm{faketalos.Undrained}},
		},
		"PeerDown": {
			reason: "A removal takes a node out of service too.",
			args:   scenario{layout: workers, impatient: true, arrange: remove("w1", gently, other("w2", dead))},
			want:   result{Code: task.PeersDown},
			after:  untouchedWorker,
		},
		"Dead": {
			reason: "A silent node may only be cut off, so it takes force.",
			args:   scenario{layout: workers, impatient: true, arrange: remove("w1", gently, dead)},
			want:   result{Code: task.Unreachable},
			after:  removed{Node: true},
		},
		"FoundDead": {
			reason: "A node that a check found unhealthy, and that shows no sign of life, needs no force.",
			args:   scenario{layout: workers, impatient: true, arrange: remove("w1", mayBeDead, withProtectedPod, dead)},
		},
		"FoundDeadButKubeletReports": {
			reason: "Its pods may still run.",
			args:   scenario{layout: workers, impatient: true, arrange: remove("w1", mayBeDead, faulty(faketalos.Faults{TalosAPI: true}))},
			want:   result{Code: task.Unreachable},
			after:  untouchedWorker,
		},
		"FoundDeadButRecovered": {
			reason: "Its disruption budgets hold.",
			args:   scenario{layout: workers, arrange: edited(remove("w1", mayBeDead, withProtectedPod), shortDrain)},
			want:   result{Code: task.DrainBlocked},
			after:  untouchedWorker,
		},
		"DeadByForce": {
			reason: "Neither its pods nor a dead peer hold a dead node back.",
			args:   scenario{layout: workers, impatient: true, arrange: remove("w1", force, withProtectedPod, dead, other("w2", dead))},
		},
		"IfDeadAndDead": {
			reason: "No sign of life.",
			args:   scenario{layout: workers, impatient: true, arrange: remove("w1", ifDead, dead)},
		},
		"IfDeadButTalosAnswers": {
			reason: "The Talos API is a sign of life.",
			args:   scenario{layout: workers, arrange: remove("w1", ifDead, faulty(faketalos.Faults{Kubelet: true}))},
			want:   result{Code: task.StillAlive},
			after:  removed{Node: true},
		},
		"IfDeadButKubeletReports": {
			reason: "The kubelet is a sign of life.",
			args:   scenario{layout: workers, impatient: true, arrange: remove("w1", ifDead, faulty(faketalos.Faults{TalosAPI: true}))},
			want:   result{Code: task.StillAlive},
			after:  untouchedWorker,
		},
		"Stranger": {
			reason: "Another node at the address is not touched.",
			args:   scenario{layout: workers, arrange: remove("w1", gently, usurped)},
			want:   result{Code: task.WrongMachine},
			after:  removed{Node: true},
		},
		"StrangerByForce": {
			reason: "Force removes the Node, and still leaves the other machine alone.",
			args:   scenario{layout: workers, arrange: remove("w1", task.Removal{Force: true, Reset: true}, usurped)},
		},
		"NeverConfigured": {
			reason: "A machine in maintenance mode needs no force.",
			args:   scenario{layout: single, arrange: remove("w1", gently, func(c *cluster, name string) { c.add(name, false) })},
		},
		"NeverBooted": {
			reason: "A node that is in neither etcd nor Kubernetes needs no force.",
			args: scenario{layout: single, impatient: true, arrange: remove("w1", gently, func(c *cluster, name string) {
				n := c.add(name, false)
				n.Address, n.Endpoint = "", ""
			})},
		},
		"NeverJoined": {
			reason: "It is stopped all the same, lest it join later.",
			args: scenario{layout: single, arrange: remove("w1", gently, func(c *cluster, name string) {
				c.layout.patches = []string{live(faketalos.BreakKubelet)}
				c.add(name, true)
			})},
			want: result{Writes: shutDown},
		},
	}, observeRemove)
}

func TestRemoveResets(t *testing.T) {
	t.Parallel()
	c := newCluster(t, single)
	todo := remove("w-robot", task.Removal{Reset: true}, joinedRobot, withPod)(c)
	got, _ := c.play(todo, scenario{})
	same(t, "A dedicated server is reset.", result{Writes: []string{"321 Reset"}}, got)
	same(t, "Nothing is left of it.", removed{}, observeRemove(c, todo))
	c.until("it is back in maintenance mode", func() bool { return c.Node("321").Maintenance })
}

func TestRemoveControlPlane(t *testing.T) {
	t.Parallel()
	left := []string{"cp1 EtcdForfeitLeadership", "cp1 EtcdLeaveCluster", "cp1 Shutdown"}
	evicted := []string{"survivor EtcdRemoveMemberByID"}
	noAPI := faulty(faketalos.Faults{APIServer: true})
	serverGone := func(c *cluster, name string) { c.get(name).Endpoint = "" }
	cases := map[string]testCase[removed]{
		"FourToThree": {reason: "The leader hands over and leaves.", args: scenario{layout: layout{controlPlanes: 4}, arrange: remove("cp1", gently, withPod)}, want: result{Writes: left}},
		"ThreeToTwo":  {reason: "Two healthy members have quorum.", args: scenario{layout: trio, arrange: remove("cp1", gently)}, want: result{Writes: left}},
		"TwoToOne":    {reason: "One healthy member has quorum.", args: scenario{layout: pair, arrange: remove("cp1", gently)}, want: result{Writes: left}},
		"TheLast": {
			reason: "Not even force removes the last member.",
			args:   scenario{layout: single, arrange: remove("cp1", force)},
			want:   result{Code: task.QuorumAtRisk},
			after:  untouchedControlPlane,
		},
		"HealthyWhileAnotherIsDead": {
			reason: "Force never overrides quorum.",
			args:   scenario{layout: trio, impatient: true, arrange: remove("cp1", force, other("cp3", dead))},
			want:   result{Code: task.QuorumAtRisk},
			after:  untouchedControlPlane,
		},
		"SilentWhileAnotherIsDead": {
			reason: "A member that only seems dead may be what holds quorum up.",
			args:   scenario{layout: trio, impatient: true, arrange: remove("cp1", force, other("cp3", dead), faulty(faketalos.Faults{TalosAPI: true}))},
			want:   result{Code: task.QuorumAtRisk},
			after:  untouchedControlPlane,
		},
		"AnotherDiesDuringDrain": {
			reason: "The preflight checks run again after the drain, and the cordon undone.",
			args: scenario{
				layout: trio, impatient: true, arrange: remove("cp1", gently, withPod),
				during: on("/eviction", func(c *cluster) { c.Break("cp3", faketalos.Faults{Etcd: true}) }),
			},
			want:  result{Code: task.QuorumAtRisk},
			after: untouchedControlPlane,
		},
		"DrainBlocked": {
			reason: "etcd is left only after the drain.",
			args:   scenario{layout: trio, arrange: edited(remove("cp1", gently, withProtectedPod), shortDrain)},
			want:   result{Code: task.DrainBlocked},
			after:  untouchedControlPlane,
		},
		"NoDrainBlockedOnceLeft": {
			reason: "A pod that arrives after etcd was left cannot turn the removal back.",
			args: scenario{layout: trio, arrange: edited(remove("cp1", gently, func(c *cluster, name string) {
				c.killAt(remove(name, gently)(c), func(call faketalos.Call) bool { return call.Method == "MachineService/Shutdown" })
			}, withProtectedPod), shortDrain)},
			want: result{Writes: left[2:], Harms: []faketalos.Harm{faketalos.Undrained}},
		},
		"Dead": {
			reason: "A silent member takes force.",
			args:   scenario{layout: trio, impatient: true, arrange: remove("cp1", gently, dead)},
			want:   result{Code: task.Unreachable},
			after:  removed{Node: true, Member: true},
		},
		"DeadByForce": {
			reason: "A survivor removes the dead member of three.",
			args:   scenario{layout: trio, impatient: true, arrange: remove("cp1", ifDead, dead, serverGone)},
			want:   result{Writes: evicted},
		},
		"EtcdDown": {
			reason: "A member that cannot leave by itself is removed, and then stopped.",
			args:   scenario{layout: trio, arrange: remove("cp1", gently, faulty(faketalos.Faults{Etcd: true}))},
			want:   result{Writes: []string{evicted[0], "cp1 Shutdown"}},
		},
		"IfDeadButPeersReachIt": {
			reason: "The server's resource and its public address are gone, but the machine is not.",
			args:   scenario{layout: trio, arrange: remove("cp1", ifDead, serverGone)},
			want:   result{Code: task.StillAlive},
			after:  untouchedControlPlane,
		},
		"NoQuorum": {
			reason: "Nothing can be removed without quorum.",
			args:   scenario{layout: pair, impatient: true, arrange: remove("cp1", force, dead)},
			want:   result{Code: task.ClusterDown},
			after:  removed{Node: true, Member: true},
		},
		"NeverConfigured": {
			reason: "A control plane that is no member is not the last one.",
			args:   scenario{layout: single, arrange: remove("cp2", gently, func(c *cluster, name string) { c.add(name, false) })},
		},
		"BeforeBootstrap": {
			reason: "Even the only control plane may go.",
			args:   scenario{layout: layout{controlPlanes: 1, noBootstrap: true}, arrange: remove("cp1", gently)},
			want:   result{Writes: left[2:]},
		},
		"BootstrapNotKnownToHaveWorked": {
			reason: "A bootstrap step can fail after it has founded the cluster.",
			args:   scenario{layout: pair, arrange: edited(remove("cp1", gently, withPod), unconfirmed)},
			want:   result{Writes: left},
		},
		"OnlyEtcdCameUp": {
			reason: "There is no API to drain through, but a member that is only shut down would cost two their quorum.",
			args:   scenario{layout: pair, arrange: edited(remove("cp1", gently, noAPI, other("cp2", noAPI)), unconfirmed)},
			want:   result{Writes: left},
			after:  removed{Node: true},
		},
		"DeadBeforeBootstrap": {
			reason: "There is no cluster to harm.",
			args:   scenario{layout: layout{controlPlanes: 1, noBootstrap: true}, impatient: true, arrange: remove("cp1", gently, dead)},
		},
	}
	runCases(t, cases, observeRemove)
}
