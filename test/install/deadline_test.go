package install_test

import (
	"context"
	"os"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// A lateTimer can be past its deadline and not yet done, as on a busy host.
type lateTimer struct {
	context.Context
	passed atomic.Bool
}

// Deadline is before the task's own, so that the step's contexts ask this one.
func (l *lateTimer) Deadline() (time.Time, bool) {
	if l.passed.Load() {
		return time.Now(), true
	}
	return time.Now().Add(2 * time.Minute), true
}

func TestNoResetAfterALookThatRanOutOfTime(t *testing.T) {
	t.Parallel()
	w := newRig(t, nil)
	ctx := &lateTimer{Context: t.Context()}
	w.onDial = func(addr string) error {
		if !strings.HasSuffix(addr, ":50000") || !w.RescueArmed(number) {
			return nil
		}
		w.show(theirTalos)
		ctx.passed.Store(true)
		time.AfterFunc(500*time.Millisecond, func() { w.end(context.DeadlineExceeded) })
		return os.ErrDeadlineExceeded
	}
	code, _ := w.runIn(ctx)
	if diff := cmp.Diff(outcome{Code: task.Transient, Disks: pair(untouched, untouched)}, w.outcome(code)); diff != "" {
		t.Errorf("A port that there was no time to dial is not a closed one (-want +got):\n%s", diff)
	}
}
