package steps

import (
	"context"
	"strings"
	"testing"

	"github.com/functiontaloscluster/function-talos-cluster/internal/step"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
	"github.com/functiontaloscluster/function-talos-cluster/test/faketalos"
)

func keep(name string, changes ...change) func(*cluster) task.Task {
	return edited(update(name, changes...), func(t *task.Task) { t.Kind = task.Keep })
}

// removedUntil interrupts a node's removal when it is about to call a method, as suspending its Job does.
func removedUntil(method string) change {
	return func(c *cluster, name string) {
		ctx, cancel := context.WithCancel(c.t.Context())
		defer cancel()
		c.Intercept(func(call faketalos.Call) faketalos.Fate {
			if strings.Contains(call.Method, method) || ctx.Err() != nil {
				cancel()
				return faketalos.RequestLost
			}
			return faketalos.Served
		})
		defer c.Intercept(nil)
		same(c.t, "The removal is interrupted.", task.Transient, c.exec(ctx, c.task(task.Remove, name), step.Env{Grace: patience}, &journal{}))
		same(c.t, "It leaves the node cordoned.", true, c.object(name).Spec.Unschedulable)
	}
}

func TestKeep(t *testing.T) {
	t.Parallel()
	three := layout{controlPlanes: 3}
	runCases(t, map[string]testCase[removed]{
		"NeverBegun": {
			reason: "There is nothing to undo.",
			args:   scenario{layout: workers, arrange: keep("w1")},
			after:  untouchedWorker,
		},
		"NeverBegunAndDead": {
			reason: "No step has stopped it, so it may come back.",
			args:   scenario{layout: workers, impatient: true, arrange: keep("w1", dead)},
			after:  removed{Node: true},
		},
		"Draining": {
			reason: "The cordon is lifted.",
			args:   scenario{layout: workers, arrange: keep("w1", withPod, removedUntil("eviction"))},
			after:  untouchedWorker,
		},
		"Drained": {
			reason: "A machine that still runs returns to service.",
			args:   scenario{layout: workers, arrange: keep("w1", removedUntil("Shutdown"))},
			after:  untouchedWorker,
		},
		"Stopped": {
			reason: "A machine that was shut down cannot be started again.",
			args:   scenario{layout: workers, impatient: true, arrange: keep("w1", removedUntil("DELETE"))},
			want:   result{Code: task.HalfRemoved},
			after:  removed{Node: true, Cordoned: true},
		},
		"StillAMember": {
			reason: "etcd is as it was.",
			args:   scenario{layout: three, arrange: keep("cp3", removedUntil("EtcdLeaveCluster"))},
			after:  untouchedControlPlane,
		},
		"LeftEtcd": {
			reason: "A control plane that has left cannot simply come back.",
			args:   scenario{layout: three, arrange: keep("cp3", removedUntil("Shutdown"))},
			want:   result{Code: task.HalfRemoved},
			after:  removed{Node: true, Cordoned: true, Runs: true},
		},
		"CutOff": {
			reason: "Silence proves nothing while no control plane answers either.",
			args: scenario{layout: workers, impatient: true, arrange: keep("w1", removedUntil("Shutdown")), loses: func(_ *cluster, call faketalos.Call) bool {
				return !strings.Contains(call.Method, " ")
			}},
			want:  result{Code: task.ClusterDown},
			after: removed{Node: true, Cordoned: true, Runs: true},
		},
	}, observeRemove)
}
