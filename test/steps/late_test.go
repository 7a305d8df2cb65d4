package steps

import (
	"sync/atomic"
	"testing"

	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
	"github.com/functiontaloscluster/function-talos-cluster/test/faketalos"
)

func gaveUpOnEtcd(c *cluster, name string) {
	running(c, name)
	c.TimeOutJoin(name)
}

func TestControlPlaneThatGaveUpOnEtcdIsRebooted(t *testing.T) {
	t.Parallel()
	// late joins Kubernetes, but its etcd gives up while another member is down.
	late := func(c *cluster, name string) {
		c.Break("cp3", faketalos.Faults{Etcd: true})
		c.add(name, true).Joining = true
		gaveUpOnEtcd(c, name)
		c.Break("cp3", faketalos.Faults{})
		c.until(name+" registers", func() bool { return c.object(name) != nil })
		withPod(c, name)
	}
	type after struct {
		Members  []string
		Cordoned bool
	}
	runCases(t, map[string]testCase[after]{
		"BeforeBootstrap": {
			reason: "The bootstrap restarts the target's etcd, but no other's.",
			args: scenario{layout: layout{controlPlanes: 3, noBootstrap: true}, arrange: func(c *cluster) task.Task {
				gaveUpOnEtcd(c, "cp1")
				gaveUpOnEtcd(c, "cp2")
				return c.task(task.Bootstrap, "cp1")
			}},
			want:  result{Writes: []string{"cp2 Reboot", "cp1 Bootstrap"}},
			after: after{Members: []string{"cp1", "cp2", "cp3"}},
		},
		"Joining": {
			reason: "It may run pods by now, so it is drained first.",
			args:   scenario{layout: trio, arrange: edited(check(other("cp4", late)), func(t *task.Task) { t.Nodes = t.Nodes[3:] })},
			want: result{Writes: []string{
				"PATCH /api/v1/nodes/cp4", "POST /api/v1/namespaces/default/pods/app/eviction", "cp4 Reboot", "PATCH /api/v1/nodes/cp4",
			}},
			after: after{Members: []string{"cp1", "cp2", "cp3", "cp4"}},
		},
	}, func(c *cluster, t task.Task) after {
		c.settle()
		return after{Members: c.Members(), Cordoned: c.object(t.Nodes[0].Name).Spec.Unschedulable}
	})
}

func TestConfigureWaitsForTheServersName(t *testing.T) {
	t.Parallel()
	nameless := func(c *cluster) task.Task {
		c.Break("cp1", faketalos.Faults{Metadata: true})
		return c.task(task.Configure)
	}
	blank := layout{controlPlanes: 1, blank: true}
	var looks atomic.Int32
	runCases(t, map[string]testCase[[]string]{
		"Arrives": {
			reason: "Maintenance mode answers before the cloud's metadata has arrived.",
			args: scenario{layout: blank, arrange: nameless, during: on("State/Get", func(c *cluster) {
				if looks.Add(1) == 3 {
					c.Break("cp1", faketalos.Faults{})
				}
			})},
			want:  result{Writes: []string{"cp1 ApplyConfiguration"}},
			after: []string{"cp1"},
		},
		"NeverArrives": {
			reason: "A server with no name gets no keys.",
			args:   scenario{layout: blank, arrange: nameless, timeoutAt: "no hostname yet"},
			want:   result{Code: task.NodeFailed(0)},
		},
	}, configured)
}
