package steps

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/functiontaloscluster/function-talos-cluster/internal/step"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
	"github.com/functiontaloscluster/function-talos-cluster/test/faketalos"
)

// restarted is the target after a reboot step.
type restarted struct {
	Cordoned bool
	Reboots  int
}

func observeRestart(c *cluster, t task.Task) restarted {
	u := observeUpdate(c, t)
	return restarted{Cordoned: u.Cordoned, Reboots: u.Reboots}
}

var (
	asked    = task.Restart{Token: "first"}
	asRepair = task.Restart{Token: "repair", Repair: true}

	noKubelet = faulty(faketalos.Faults{Kubelet: true})
)

func restart(name string, why task.Restart, changes ...change) func(*cluster) task.Task {
	return edited(update(name, changes...), func(t *task.Task) { t.Kind, t.Restart = task.Reboot, why })
}

// untilRebooted is a fault that a reboot cures.
func untilRebooted(fault change) change {
	return func(c *cluster, name string) {
		fault(c, name)
		go func(ended <-chan struct{}) {
			for c.Node(name).Boots == 1 {
				select {
				case <-ended:
					return
				case <-time.After(tick):
				}
			}
			c.Break(name, faketalos.Faults{})
		}(c.t.Context().Done())
	}
}

func TestReboot(t *testing.T) {
	t.Parallel()
	once, worker := restarted{Reboots: 1}, result{Writes: []string{"w1 Reboot"}}
	controlPlane := result{Writes: []string{"cp1 Reboot"}}
	runCases(t, map[string]testCase[restarted]{
		"Worker":           {reason: "It is drained, and back in service.", args: scenario{layout: workers, arrange: restart("w1", asked, withPod)}, want: worker, after: once, says: "evicted pod"},
		"ControlPlane":     {reason: "The others keep quorum.", args: scenario{layout: trio, arrange: restart("cp1", asked, withPod)}, want: controlPlane, after: once},
		"OnlyControlPlane": {reason: "The API comes back with it.", args: scenario{layout: single, arrange: restart("cp1", asked)}, want: controlPlane, after: once},
		"Drifted":          {reason: "The node's state is up to update.", args: scenario{layout: workers, arrange: restart("w1", asked, upgraded)}, want: worker, after: once},
		"CordonedByHand": {
			reason: "Somebody else's cordon stays.",
			args:   scenario{layout: workers, arrange: restart("w1", asked, func(c *cluster, name string) { c.patchNode(name, `{"spec":{"unschedulable":true}}`) })},
			want:   worker, after: restarted{Reboots: 1, Cordoned: true},
		},
		"GarbledMark": {
			reason: "An annotation that cannot be read blocks no reboot.",
			args: scenario{layout: workers, arrange: restart("w1", asked, func(c *cluster, name string) {
				c.patchNode(name, `{"metadata":{"annotations":{"talos.fn.crossplane.io/reboots":"first"}}}`)
			})},
			want: worker, after: once,
		},
		"NoToken":    {reason: "Nothing would tell a second run from the first.", args: scenario{layout: workers, arrange: restart("w1", task.Restart{})}, want: result{Code: task.BadTask}},
		"PeerDown":   {reason: "maxUnavailable holds.", args: scenario{layout: workers, impatient: true, arrange: restart("w1", asked, other("w2", dead))}, want: result{Code: task.PeersDown}},
		"MemberDown": {reason: "Quorum holds.", args: scenario{layout: trio, impatient: true, arrange: restart("cp1", asked, other("cp2", dead))}, want: result{Code: task.QuorumAtRisk}},
		"TwoMembers": {reason: "etcd needs both.", args: scenario{layout: pair, impatient: true, arrange: restart("cp1", asked)}, want: result{Code: task.QuorumAtRisk}},
		"MemberDiesDuringTheDrain": {
			reason: "The checks run again before the request.",
			args: scenario{
				layout: trio, impatient: true, arrange: restart("cp1", asked),
				during: on("GET /api/v1/pods", func(c *cluster) { c.Break("cp2", faketalos.Faults{TalosAPI: true}) }),
			},
			want: result{Code: task.QuorumAtRisk},
		},
		"DrainBlocked": {
			reason: "Disruption budgets hold, and the cordon is lifted.",
			args:   scenario{layout: workers, arrange: edited(restart("w1", asked, withProtectedPod), shortDrain)},
			want:   result{Code: task.DrainBlocked},
		},
		"NoAPI": {
			reason: "Only the Node tells whether the reboot has happened already.",
			args:   scenario{layout: single, timeoutAt: "no control plane serves", arrange: restart("cp1", asked, faulty(faketalos.Faults{APIServer: true}))},
			want:   result{Code: task.ClusterDown},
		},
		"NotBack": {
			reason: "Pods are kept off the node.",
			args: scenario{
				layout: workers, timeoutAt: "w1 is not ready", arrange: restart("w1", asked),
				during: on("/Reboot", func(c *cluster) { c.Break("w1", faketalos.Faults{Kubelet: true}) }),
			},
			want: result{Code: task.NotRecovered, Writes: worker.Writes}, after: restarted{Reboots: 1, Cordoned: true},
		},
	}, observeRestart)
}

func TestRebootHappensOnceForEachToken(t *testing.T) {
	t.Parallel()
	c := newCluster(t, workers)
	for i, run := range []struct {
		token   string
		reboots int
	}{{"a", 1}, {"a", 1}, {"b", 2}, {"a", 2}, {"c", 3}, {"d", 4}, {"e", 5}, {"e", 5}} {
		todo := restart("w1", task.Restart{Token: run.token})(c)
		c.mustRun(todo)
		same(t, fmt.Sprintf("Run %d has the token %s.", i, run.token), restarted{Reboots: run.reboots}, observeRestart(c, todo))
	}
	same(t, "The annotation does not grow without end.", 4, strings.Count(c.object("w1").Annotations["talos.fn.crossplane.io/reboots"], "token"))
}

func TestRebootAsRepair(t *testing.T) {
	t.Parallel()
	noEtcd := faulty(faketalos.Faults{Etcd: true})
	lostOnce := false
	runCases(t, map[string]testCase[restarted]{
		"Helps": {
			reason: "Neither a budget nor a dead peer holds back a node that is down.",
			args:   scenario{layout: workers, arrange: edited(restart("w1", asRepair, withProtectedPod, untilRebooted(noKubelet), other("w2", dead)), shortDrain)},
			want:   result{Writes: []string{"w1 Reboot"}}, after: restarted{Reboots: 1},
		},
		"HelpsAControlPlane": {
			reason: "The others have quorum.",
			args:   scenario{layout: trio, arrange: restart("cp2", asRepair, untilRebooted(noEtcd))},
			want:   result{Writes: []string{"cp2 Reboot"}}, after: restarted{Reboots: 1},
		},
		"HealthyAgain": {
			reason: "The node is left alone, and a killed run's cordon is lifted.",
			args:   scenario{layout: workers, arrange: restart("w1", asRepair, leftCordoned)},
			want:   result{Code: task.NotNeeded}, cause: "w1 is healthy again",
		},
		"HealthyButForOneRequest": {
			reason: "A lost request is no reason to reboot.",
			args: scenario{layout: single, impatient: true, arrange: restart("cp1", asRepair), loses: func(_ *cluster, call faketalos.Call) bool {
				if call.Method != "GET /version" || lostOnce {
					return false
				}
				lostOnce = true
				return true
			}},
			want: result{Code: task.NotNeeded},
		},
		"Silent": {reason: "Nothing can be asked of it.", args: scenario{layout: workers, impatient: true, arrange: restart("w1", asRepair, dead)}, want: result{Code: task.Unreachable}},
		"ClusterDown": {
			reason: "A worker's silence says nothing while the control planes are silent too.",
			args:   scenario{layout: workers, impatient: true, arrange: restart("w1", asRepair, other("cp1", dead))},
			want:   result{Code: task.ClusterDown},
		},
		"QuorumAtRisk": {
			reason: "The unhealthy node's etcd is one of the last two.",
			args:   scenario{layout: trio, impatient: true, arrange: restart("cp1", asRepair, noKubelet, other("cp2", dead))},
			want:   result{Code: task.QuorumAtRisk},
		},
	}, observeRestart)
}

func TestRepairGivesUpOnItsOwn(t *testing.T) {
	t.Parallel()
	c := newCluster(t, workers)
	todo := restart("w1", asRepair, noKubelet)(c)
	for _, reason := range []string{"The wait ends before the task's time, and the cordon is lifted.", "A second run does not reboot it again."} {
		started := time.Now()
		code := c.exec(t.Context(), todo, step.Env{Grace: 100 * time.Millisecond}, &journal{})
		c.until("w1 has rebooted", func() bool { return c.Node("w1").Boots > 1 })
		same(t, reason, result{Code: task.NotRecovered}, result{Code: code, Harms: c.harms()})
		same(t, reason, restarted{Reboots: 1}, observeRestart(c, todo))
		same(t, reason, true, time.Since(started) < todo.Timeout/2)
	}
}
