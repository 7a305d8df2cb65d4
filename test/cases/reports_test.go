package cases

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
	"github.com/functiontaloscluster/function-talos-cluster/test/world"
)

func nodeStatus(w *world.World, name string) v1alpha1.NodeStatus {
	nodes := w.Status().Nodes
	return nodes[slices.IndexFunc(nodes, func(n v1alpha1.NodeStatus) bool { return n.Name == name })]
}

func TestOneCheckReportsEveryUnhealthyNode(t *testing.T) {
	t.Parallel()
	type node struct{ Phase, Reason, Talos, Kubelet string }
	type want struct {
		checks int
		nodes  []node
	}
	healthy := node{"Ready", "", "v1.13.9", "v1.34.10"}
	cases := map[string]struct {
		reason      string
		losesReport bool
		want        want
	}{
		"Reported": {
			reason: "One check tells of all nodes, and why.",
			want:   want{checks: 1, nodes: []node{{"Unhealthy", world.ReasonSick, "v1.13.9", "v1.34.10"}, healthy, {"Unhealthy", world.ReasonDead, "v1.13.9", "v1.34.10"}, healthy}},
		},
		"ReportLost": {
			reason: "The exit codes lead to the same verdict, without the reasons.", losesReport: true,
			want: want{checks: 3, nodes: []node{{"Unhealthy", "", "v1.13.9", "v1.34.10"}, healthy, {"Unhealthy", "", "v1.13.9", "v1.34.10"}, healthy}},
		},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := world.Example(t, "hcloud").EditPool("general", "count: 4").Ready()
			workers := w.Nodes("general")
			w.Talos.Sick[workers[0]], w.Talos.Dead[workers[2]] = true, true
			w.Talos.LosesReport, w.Talos.Log = func(task.Task) bool { return tc.losesReport }, nil
			w.Wait(time.Hour).Settle()

			got := want{checks: len(w.Talos.Ran("check"))}
			for _, name := range workers {
				n := nodeStatus(w, name)
				got.nodes = append(got.nodes, node{n.Phase, n.Reason, n.TalosVersion, n.KubeletVersion})
			}
			if diff := cmp.Diff(tc.want, got, cmp.AllowUnexported(want{})); diff != "" {
				t.Errorf("%s\n-want, +got:\n%s", tc.reason, diff)
			}
			if message := w.Condition(v1alpha1.ConditionHealthy).Message; strings.Contains(message, workers[2]+" ("+world.ReasonDead+")") == tc.losesReport {
				t.Errorf("%s\nthe condition says: %s", tc.reason, message)
			}

			clear(w.Talos.Sick)
			clear(w.Talos.Dead)
			w.Wait(time.Hour).Ready()
			if n := nodeStatus(w, workers[0]); n.Reason != "" {
				t.Errorf("a node that has recovered keeps the reason %q", n.Reason)
			}
		})
	}
}

func TestReasonDoesNotOutlastItsCheck(t *testing.T) {
	t.Parallel()
	w := world.Running(t, "hcloud")
	worker := w.Nodes("general")[0]
	w.Talos.Dead[worker] = true
	if n := nodeStatus(w.Wait(time.Hour).Settle(), worker); n.Reason != world.ReasonDead {
		t.Fatalf("the reason is %q", n.Reason)
	}
	// The Secret still has the first report.
	w.Talos.Dead[worker], w.Talos.Sick[worker] = false, true
	w.Talos.LosesReport = func(task.Task) bool { return true }
	if n := nodeStatus(w.Wait(time.Hour).Settle(), worker); n.Phase != "Unhealthy" || n.Reason != "" {
		t.Errorf("after a check without a report the node is %s, with the reason %q", n.Phase, n.Reason)
	}
}

func TestCauseOfABlockedDrainReachesTheCondition(t *testing.T) {
	t.Parallel()
	w := world.Running(t, "hcloud")
	w.Talos.Pinned[w.Nodes("general")[1]] = true
	w.EditPool("general", "count: 1").Settle()
	if c := w.Condition(v1alpha1.ConditionUpToDate); c.Reason != "StepFailed" || !strings.Contains(c.Message, world.CauseBlocked) {
		t.Errorf("the condition is %+v", c)
	}
}

func TestStatusHasTheVersionThatWasInstalledByHand(t *testing.T) {
	t.Parallel()
	w := world.Running(t, "hcloud")
	worker := w.Nodes("general")[0]
	w.Talos.Node(worker).State.Talos = "v1.14.0"
	if n := nodeStatus(w.Wait(time.Hour).Settle(), worker); n.TalosVersion != "v1.14.0" {
		t.Errorf("the node runs v1.14.0, and its status is %+v", n)
	}
}
