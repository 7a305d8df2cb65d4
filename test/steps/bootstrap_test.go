package steps

import (
	"testing"

	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
	"github.com/functiontaloscluster/function-talos-cluster/test/faketalos"
)

func TestBootstrap(t *testing.T) {
	t.Parallel()
	fresh, running := layout{controlPlanes: 3, noBootstrap: true}, layout{controlPlanes: 1}
	// unlatched is the task of a function that has lost its record.
	unlatched := func(c *cluster, name string) task.Task {
		t := c.task(task.Bootstrap, name)
		t.Bootstrapped = false
		return t
	}
	// withBlank adds a control plane that cannot join, and so stays blank.
	withBlank := func(c *cluster) {
		c.Break("cp1", faketalos.Faults{APIServer: true})
		c.add("cp2", true)
		c.until("cp2 runs", func() bool { return c.Node("cp2").Kubelet != "" })
	}
	// after says whether there is an etcd.
	runCases(t, map[string]testCase[bool]{
		"Fresh": {
			reason: "Only the task's node is bootstrapped.",
			args:   scenario{layout: fresh, arrange: func(c *cluster) task.Task { return unlatched(c, "cp2") }},
			want:   result{Writes: []string{"cp2 Bootstrap"}},
			after:  true,
		},
		"Again": {
			reason: "A second run changes nothing.",
			args:   scenario{layout: running, arrange: func(c *cluster) task.Task { return unlatched(c, "cp1") }},
			after:  true,
		},
		"BlankNodeOfRunningCluster": {
			reason: "Data on any control plane means done, though the blank one would accept. Without an API the step does not finish.",
			args: scenario{layout: running, timeoutAt: "no control plane serves the Kubernetes API", arrange: func(c *cluster) task.Task {
				withBlank(c)
				return unlatched(c, "cp2")
			}},
			want:  result{Code: task.ClusterDown},
			after: true,
		},
		"SilentControlPlane": {
			reason: "The one that does not answer may hold the cluster.",
			args: scenario{layout: running, timeoutAt: "cannot reach cp1", arrange: func(c *cluster) task.Task {
				withBlank(c)
				c.PowerOff("cp1")
				return unlatched(c, "cp2")
			}},
			want:  result{Code: task.Unreachable},
			after: true,
		},
		"DataNotMountedYet": {
			reason: "A member that is booting answers before its data can be seen.",
			args: scenario{
				layout: running, timeoutAt: "cp1 has not loaded etcd",
				arrange: func(c *cluster) task.Task {
					withBlank(c)
					c.Break("cp1", faketalos.Faults{APIServer: true, Mount: true})
					return unlatched(c, "cp2")
				},
			},
			want:  result{Code: task.ClusterDown},
			after: true,
		},
		"Latched": {
			reason: "When every member is lost, the latch keeps an empty cluster from taking the place of the old one.",
			args: scenario{layout: fresh, timeoutAt: "no control plane serves etcd", arrange: func(c *cluster) task.Task {
				t := c.task(task.Bootstrap, "cp1")
				t.Bootstrapped = true
				return t
			}},
			want: result{Code: task.ClusterDown},
		},
		"ClockNotSynced": {
			reason: "A node that is not ready is asked again, and no other in its place.",
			args: scenario{layout: fresh, timeoutAt: "time is not in sync", arrange: func(c *cluster) task.Task {
				c.Break("cp1", faketalos.Faults{Clock: true})
				return unlatched(c, "cp1")
			}},
			want:  result{Code: task.ClusterDown, Writes: []string{"cp1 Bootstrap"}},
			cause: "cannot bootstrap cp1: its time is not in sync",
		},
		"Stranger": {
			reason: "A control plane of another name is not bootstrapped.",
			args: scenario{layout: fresh, timeoutAt: "another hostname", arrange: func(c *cluster) task.Task {
				c.usurp("cp1", "cp9", ours().render("cp9", oldKube))
				return unlatched(c, "cp1")
			}},
			want: result{Code: task.WrongMachine},
		},
	}, func(c *cluster, _ task.Task) bool { return c.Members() != nil })
}
