// Package wait is the loop in which every step retries.
package wait

import (
	"context"
	"log"
	"math"
	"time"

	"github.com/functiontaloscluster/function-talos-cluster/internal/step/deadline"
	"github.com/functiontaloscluster/function-talos-cluster/internal/step/failure"
)

// Forever is the limit of a wait that only the context ends.
const Forever = time.Duration(math.MaxInt64)

// A Loop says how to retry.
type Loop struct {
	// Log receives each error that differs from the one before it.
	Log *log.Logger

	// Poll is the pause between two tries. If MaxPoll is longer, the pause doubles up to that.
	Poll, MaxPoll time.Duration

	// CutShort reports whether a try failed only because ctx ended. By default
	// that is assumed of every try that returns after ctx has ended.
	CutShort func(ctx context.Context, err error) bool
}

// Until calls try until it succeeds, returns a failure.Final error, has failed for
// the limit, or ctx ends. The limit never interrupts a try, so a slow answer is not
// mistaken for a fault. The returned error is not Final, so an outer loop may retry it.
func (l Loop) Until(ctx context.Context, limit time.Duration, try func(context.Context) error) error {
	var last error
	for start, pause := time.Now(), l.Poll; ; pause = max(l.Poll, min(2*pause, l.MaxPoll)) {
		err := try(ctx)
		if err == nil || failure.IsFinal(err) {
			return failure.Unmarked(err)
		}
		switch ended := deadline.Err(ctx) != nil; {
		case ended && last != nil && (l.CutShort == nil || l.CutShort(ctx, err)):
			// The try before this one has the real cause.
			return last
		case ended || time.Since(start) >= limit:
			return err
		case last == nil || last.Error() != err.Error():
			l.Log.Printf("waiting: %v", err)
		}
		if last = err; !Sleep(ctx, pause) {
			return last
		}
	}
}

// AtMost is Until with a limit on the number of tries, and none on their time.
func (l Loop) AtMost(ctx context.Context, tries int, try func(context.Context) error) error {
	return l.Until(ctx, Forever, func(ctx context.Context) error {
		err := try(ctx)
		if tries--; err != nil && tries == 0 {
			return failure.Final(failure.Unmarked(err))
		}
		return err
	})
}

// Sleep pauses for d, and returns false if ctx has ended.
func Sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-ctx.Done():
	case <-time.After(d):
	}
	return deadline.Err(ctx) == nil
}
