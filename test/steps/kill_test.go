package steps

import (
	"context"
	"fmt"
	"net"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/functiontaloscluster/function-talos-cluster/internal/step"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
	"github.com/functiontaloscluster/function-talos-cluster/test/faketalos"
)

// killAt runs a task until it makes a call that matches, which is not served. From
// then on nothing of it gets through, as if its process were gone.
func (c *cluster) killAt(t task.Task, match func(faketalos.Call) bool) (killed bool) {
	c.t.Helper()
	ctx, cancel := context.WithCancel(c.t.Context())
	defer cancel()
	var mu sync.Mutex
	c.Intercept(func(call faketalos.Call) faketalos.Fate {
		mu.Lock()
		defer mu.Unlock()
		if ctx.Err() == nil && match(call) {
			c.killedAt = call.Method
			cancel()
		}
		if ctx.Err() != nil {
			return faketalos.RequestLost
		}
		return faketalos.Served
	})
	defer c.Intercept(nil)
	code := c.exec(ctx, t, step.Env{Grace: graceFor(t), Dial: func(dialCtx context.Context, network, addr string) (net.Conn, error) {
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		return c.Dial(dialCtx, network, addr)
	}}, &journal{})
	if code != task.Done && (ctx.Err() == nil || code != task.Transient) {
		c.t.Errorf("the first run exited with %d", code)
	}
	return ctx.Err() != nil
}

// graceFor is short for the steps that listen for a node that is gone throughout the grace.
func graceFor(t task.Task) time.Duration {
	if t.Kind == task.Remove || (t.Kind == task.Restore && t.Restoration.Stage != task.Recover) {
		return time.Nanosecond
	}
	return patience
}

// A sweep finds, run after run, a call that it has not picked before. A call is
// known by its method and the writes before it, so a poll counts once.
type sweep struct {
	seen       map[string]bool
	writesOnly bool

	mu     sync.Mutex
	writes map[string]bool
	picked string
}

// next forgets the last run, and returns what it picked. Calls that the step gave up on may still arrive.
func (s *sweep) next() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	picked := s.picked
	s.writes, s.picked = map[string]bool{}, ""
	return picked
}

func (s *sweep) pick(call faketalos.Call) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	at := fmt.Sprint(call.Method, " after ", len(s.writes), " writes")
	if call.Write {
		// A repeated write counts once too, but the cordon and its end look alike.
		id := call.Node + call.Method
		if strings.Contains(call.Method, " ") {
			id = at
		}
		s.writes[id] = true
	}
	if s.picked != "" || s.seen[at] || (s.writesOnly && !call.Write) {
		return false
	}
	s.seen[at], s.picked = true, at
	return true
}

// kill runs the task until the next new call. A run that is killed before
// its first write leaves the cluster as it was, so the next one reuses it.
func (s *sweep) kill(c *cluster, t task.Task) {
	c.t.Helper()
	for c.killAt(t, s.pick) && s.pickedBeforeAnyWrite() {
		c.t.Logf("picked %s", s.next())
	}
}

func (s *sweep) pickedBeforeAnyWrite() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return strings.HasSuffix(s.picked, " after 0 writes")
}

// each repeats the run, on a new cluster each time, until it has no new call to pick.
func (s *sweep) each(t *testing.T, least int, run func(t *testing.T)) {
	t.Helper()
	s.seen = map[string]bool{}
	s.next()
	for i := 0; t.Run(fmt.Sprint(i), run); i++ {
		picked := s.next()
		if picked == "" {
			break
		}
		t.Logf("run %d picked %s", i, picked)
	}
	if t.Failed() {
		t.Logf("the run that failed picked %s", s.next())
	} else if found := len(s.seen); found < least {
		t.Errorf("found only %d calls, want at least %d", found, least)
	}
}

// A story is a task, and what must hold once it is done.
type story struct {
	layout  layout
	arrange func(*cluster) task.Task
	verify  func(*cluster, task.Task)
}

func wantUpdated(reboots int) func(*cluster, task.Task) {
	return func(c *cluster, t task.Task) {
		same(c.t, "The node is in its state and in service, with no reboot too many.", updated{InState: true, Reboots: reboots}, observeUpdate(c, t))
	}
}

// wantUpgraded allows a second reboot after a kill between the mark on the Node and the installer's start.
// The next run cannot tell that from an install that has finished.
func wantUpgraded(c *cluster, t task.Task) {
	reboots := 1
	if c.killedAt == "LifecycleService/Upgrade" {
		reboots = 2
	}
	wantUpdated(reboots)(c, t)
	same(c.t, "The old Talos is still there to roll back to.", bootImages{Running: newTalos, Fallback: oldTalos}, observeImages(c, t))
}

func wantRemoved(c *cluster, t task.Task) {
	same(c.t, "Nothing is left of the node.", removed{}, observeRemove(c, t))
}

func stories() map[string]story {
	return map[string]story{
		"Configure": {layout{controlPlanes: 2, blank: true}, func(c *cluster) task.Task { return c.task(task.Configure) }, func(c *cluster, t task.Task) {
			same(c.t, "Both have their config.", []string{"cp1", "cp2"}, configured(c, t))
		}},
		"Bootstrap": {layout{controlPlanes: 3, noBootstrap: true}, func(c *cluster) task.Task { return c.task(task.Bootstrap, "cp1") }, func(c *cluster, _ task.Task) {
			c.settle()
			same(c.t, "All three are in one etcd.", []string{"cp1", "cp2", "cp3"}, c.Members())
		}},
		"UpdateWorker":       {workers, update("w1", withPod, upgraded, patched(livePatch)), wantUpgraded},
		"UpdateLegacy":       {layout{controlPlanes: 1, talos: legacyTalos}, update("cp1", upgraded), wantUpdated(1)},
		"UpdateControlPlane": {trio, update("cp1", withPod, patched(rebootPatch)), wantUpdated(1)},
		"RemoveControlPlane": {trio, remove("cp1", gently, withPod), wantRemoved},
		"RemoveDead":         {trio, remove("cp1", ifDead, dead), wantRemoved},
		"RemoveDedicated":    {single, remove("w-robot", task.Removal{Reset: true}, joinedRobot, withPod), wantRemoved},
		"Check":              {single, check(), func(*cluster, task.Task) {}},
	}
}

// finish runs the task to its end. A step with no grace may give up on a node that
// is just then going down, so it gets a few runs, as a Job would.
func (c *cluster) finish(t task.Task, st story) {
	c.t.Helper()
	runs := 1
	if graceFor(t) < patience {
		runs = 3
	}
	code := task.Transient
	for ; runs > 0 && code != task.Done; runs-- {
		code = c.exec(c.t.Context(), t, step.Env{Grace: graceFor(t)}, &journal{})
	}
	same(c.t, "The step finishes, and has done no harm.", result{}, result{Code: code, Harms: c.harms()})
	st.verify(c, t)
}

func TestKilledAtEachCall(t *testing.T) {
	t.Parallel()
	killAtEachCall(t, stories(), 3)
}

// killAtEachCall fails if a story makes fewer calls than atLeast.
func killAtEachCall(t *testing.T, stories map[string]story, atLeast int) {
	t.Helper()
	for name, st := range stories {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := &sweep{}
			s.each(t, atLeast, func(t *testing.T) {
				c := newCluster(t, st.layout)
				todo := st.arrange(c)
				s.kill(c, todo)
				c.finish(todo, st)
			})
		})
	}
}

func TestReplyLostToEachWrite(t *testing.T) {
	t.Parallel()
	writing := stories()
	delete(writing, "Check")
	loseEachReply(t, writing, 1)
}

// loseEachReply fails if a story makes fewer writes than atLeast.
func loseEachReply(t *testing.T, stories map[string]story, atLeast int) {
	t.Helper()
	for name, st := range stories {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := &sweep{writesOnly: true}
			s.each(t, atLeast, func(t *testing.T) {
				c := newCluster(t, st.layout)
				todo := st.arrange(c)
				defer c.Intercept(nil)
				c.Intercept(func(call faketalos.Call) faketalos.Fate {
					if s.pick(call) {
						return faketalos.ReplyLost
					}
					return faketalos.Served
				})
				c.finish(todo, st)
			})
		})
	}
}

func TestEarlierRebootLandsDuringPreflight(t *testing.T) {
	t.Parallel()
	resumed := func(ch change) scenario {
		var once sync.Once
		return scenario{
			layout: workers,
			arrange: func(c *cluster) task.Task {
				todo := update("w1", withPod, ch)(c)
				if !c.killAt(todo, func(call faketalos.Call) bool { return strings.HasSuffix(call.Method, "/Reboot") }) {
					c.t.Fatal("the first run asked for no reboot")
				}
				return todo
			},
			during: func(c *cluster, call faketalos.Call) {
				if call.Method == "GET /api/v1/nodes" {
					once.Do(func() { c.PowerOn("w1") })
				}
			},
		}
	}
	runCases(t, map[string]testCase[updated]{
		"Talos": {
			reason: "A node that has come up on the new Talos is not upgraded again, which would overwrite the old one.",
			args:   resumed(upgraded),
			after:  updated{InState: true, Reboots: 1},
		},
		"Config": {
			reason: "A node that has come up with the staged config is not rebooted again.",
			args:   resumed(patched(rebootPatch)),
			after:  updated{InState: true, Reboots: 1},
		},
	}, observeUpdate)
}
