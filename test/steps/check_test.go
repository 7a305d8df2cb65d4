package steps

import (
	"testing"

	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
	"github.com/functiontaloscluster/function-talos-cluster/test/faketalos"
)

func check(changes ...change) func(*cluster) task.Task {
	return func(c *cluster) task.Task {
		for _, ch := range changes {
			ch(c, "")
		}
		return c.task(task.Check)
	}
}

// Every case also wants that nothing is written, to Talos or to Kubernetes.
func TestCheck(t *testing.T) {
	t.Parallel()
	// cp1, cp2, cp3, w1, w2.
	full, bare := layout{controlPlanes: 3, workers: 2}, layout{controlPlanes: 1, workers: 1, patches: []string{noCNI}}
	sees := func(s layout, changes ...change) scenario {
		return scenario{layout: s, impatient: true, arrange: check(changes...)}
	}
	joining := func(c *cluster, name string) { c.add(name, true).Joining = true }
	runCases(t, map[string]testCase[struct{}]{
		"Healthy": {reason: "All is as it should be.", args: sees(full)},
		"EmptyState": {
			reason: "An empty field is not compared.",
			args:   sees(workers, other("w1", func(c *cluster, name string) { c.get(name).State = task.State{} })),
		},
		"NoQuorum": {
			reason: "The cluster comes before its nodes.",
			args:   sees(full, other("cp1", dead), other("cp2", dead)),
			want:   result{Code: task.ClusterDown},
		},
		"NoAPI": {
			reason: "The cluster comes before its nodes.",
			args:   sees(workers, other("cp1", faulty(faketalos.Faults{APIServer: true}))),
			want:   result{Code: task.ClusterDown},
		},
		"UnknownMember": {
			reason: "etcd has a member that the function does not know.",
			args:   sees(full, other("w1", dead), func(c *cluster, _ string) { c.forget("cp3") }),
			want:   result{Code: task.UnknownMember},
			says:   "cp3 is no control plane",
		},
		"JoinedMeanwhile": {
			reason: "A control plane that got its config after the check was decided is no stranger.",
			args: scenario{layout: full, impatient: true, arrange: edited(check(func(c *cluster, _ string) { c.forget("cp3") }), func(t *task.Task) {
				t.Newcomers = []task.Node{{Name: "cp3", ControlPlane: true}}
			})},
		},
		"FirstOfTwoBad": {
			reason: "The first in the list is named, whatever is wrong with it.",
			args:   sees(full, other("w1", patched(livePatch)), other("w2", dead)),
			want:   result{Code: task.NodeDrifted(3)},
		},
		"DeadControlPlane": {reason: "The others answer for the cluster.", args: sees(full, other("cp1", dead)), want: result{Code: task.NodeFailed(0)}},
		"EtcdDown":         {reason: "A member is down.", args: sees(full, other("cp2", faulty(faketalos.Faults{Etcd: true}))), want: result{Code: task.NodeFailed(1)}},
		"APIServerDown":    {reason: "Each API server counts.", args: sees(full, other("cp3", faulty(faketalos.Faults{APIServer: true}))), want: result{Code: task.NodeFailed(2)}},
		"UnhealthyAndDrifted": {
			reason: "Drifted is only for a healthy node.",
			args:   sees(workers, other("w2", upgraded), other("w2", faulty(faketalos.Faults{Kubelet: true}))),
			want:   result{Code: task.NodeFailed(2)},
		},
		"OldTalos": {reason: "The version differs.", args: sees(workers, other("w1", upgraded)), want: result{Code: task.NodeDrifted(1)}},
		"OtherSchematic": {
			reason: "A node that reports no schematic runs the empty one.",
			args:   sees(workers, other("w1", func(c *cluster, name string) { c.wantTalos(name, oldTalos, schematic) })),
			want:   result{Code: task.NodeDrifted(1)},
		},
		"OldKubelet": {
			reason: "The Node reports another version.",
			args:   sees(workers, other("w1", func(c *cluster, name string) { c.get(name).State.Kubelet = "v" + newKube })),
			want:   result{Code: task.NodeDrifted(1)},
		},
		"OldAPIServer": {
			reason: "The API server reports another version.",
			args:   sees(workers, other("cp1", func(c *cluster, name string) { c.get(name).State.APIServer = "v" + newKube })),
			want:   result{Code: task.NodeDrifted(0)},
		},
		"LeftCordoned": {reason: "An update lifts the cordon of a step that never finished.", args: sees(workers, other("w2", leftCordoned)), want: result{Code: task.NodeDrifted(2)}},
		"AfterReboot": {
			reason: "After a boot from disk, Talos has only the active config.",
			args:   scenario{layout: workers, arrange: check(other("w1", func(c *cluster, name string) { c.PowerOn(name) }))},
		},
		"Joining": {
			reason: "New nodes are awaited beyond the grace.",
			args:   sees(single, other("cp2", joining), other("w1", joining)),
		},
		"NeverJoins": {
			reason: "The wait ends with the timeout.",
			args: scenario{layout: single, impatient: true, timeoutAt: "w1 is not ready", arrange: edited(check(other("w1", func(c *cluster, name string) {
				c.layout.patches = []string{live(faketalos.BreakKubelet)}
				joining(c, name)
			})), func(t *task.Task) { t.Nodes = t.Nodes[1:] })},
			want: result{Code: task.NodeFailed(0)},
		},
		"NoCNI": {reason: "A kubelet that reports is enough.", args: sees(bare)},
		"CNIMissing": {
			reason: "With a CNI asked for, Nodes must be Ready.",
			args:   scenario{layout: bare, impatient: true, arrange: edited(check(), func(t *task.Task) { t.NoCNI = false })},
			want:   result{Code: task.NodeFailed(0)},
		},
	}, func(*cluster, task.Task) struct{} { return struct{}{} })
}
