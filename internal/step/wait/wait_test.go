package wait

import (
	"context"
	"errors"
	"io"
	"log"
	"testing"
	"time"
)

// lateTimer is a context that is done some time after its deadline.
type lateTimer struct {
	context.Context

	deadline time.Time
}

func (c *lateTimer) Deadline() (time.Time, bool) { return c.deadline, true }

func TestUntilReturnsTheCauseAndNotTheDeadline(t *testing.T) {
	cause, tries := errors.New("kubelet not healthy"), 0
	timer, fire := context.WithCancel(t.Context())
	defer fire()
	ctx := &lateTimer{Context: timer, deadline: time.Now().Add(time.Hour)}
	got := Loop{Log: log.New(io.Discard, "", 0)}.Until(ctx, Forever, func(context.Context) error {
		switch tries++; tries {
		case 1:
			return cause
		case 2:
			ctx.deadline = time.Now()
			time.AfterFunc(50*time.Millisecond, fire)
			return context.DeadlineExceeded
		default:
			return nil
		}
	})
	if !errors.Is(got, cause) {
		t.Errorf("want %v, got %v", cause, got)
	}
}
