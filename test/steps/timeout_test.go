package steps

import (
	"context"
	"testing"
	"time"

	"github.com/functiontaloscluster/function-talos-cluster/internal/step"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

func TestTimeout(t *testing.T) {
	cases := map[task.Kind]task.Code{
		task.Configure: task.NodeFailed(0), task.Bootstrap: task.Unreachable, task.Update: task.Unreachable,
		task.Sync: task.ClusterDown, task.Remove: task.Unreachable, task.Check: task.ClusterDown,
	}
	for kind, want := range cases {
		t.Run(string(kind), func(t *testing.T) {
			c := newCluster(t, layout{controlPlanes: 1, blank: true})
			c.PowerOff("cp1")
			todo := c.task(kind)
			todo.Timeout = 50 * time.Millisecond
			got, _ := c.play(todo, scenario{})
			same(t, "A step gives up by itself, with a code that tells what it waited for, and still reports.", result{Code: want}, got)
		})
	}
}

// overdue is past its deadline and not yet done, as on a host too busy to run a timer.
type overdue struct {
	context.Context
	deadline time.Time
}

func (o overdue) Deadline() (time.Time, bool) { return o.deadline, true }

// Every call to Talos then fails at once, which says nothing of the nodes.
func TestLateTimer(t *testing.T) {
	t.Parallel()
	cases := map[string]struct {
		reason string
		args   func(*cluster) task.Task
		want   removed
	}{
		"Unconfirmed":  {"A running member is not taken for one that never came up.", edited(remove("cp1", gently), unconfirmed), untouchedControlPlane},
		"Forced":       {"A running member is not taken for a dead one.", remove("cp1", force), untouchedControlPlane},
		"ForcedWorker": {"A running worker is not taken for a dead one.", remove("w1", force), untouchedWorker},
		"WorkerIfDead": {"Nor when it is to go only if it is dead.", remove("w1", ifDead), untouchedWorker},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			c := newCluster(t, layout{controlPlanes: 3, workers: 1})
			todo := tc.args(c)
			timer, cancel := context.WithTimeout(t.Context(), 500*time.Millisecond)
			defer cancel()
			code := c.exec(overdue{timer, time.Now()}, todo, step.Env{Grace: patience}, &journal{})
			same(t, tc.reason, result{Code: task.Unreachable}, result{Code: code, Harms: c.harms()})
			same(t, tc.reason, tc.want, observeRemove(c, todo))
		})
	}
}
