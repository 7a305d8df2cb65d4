package step

import (
	"context"
	"math"
	"sync"
	"time"

	"github.com/crossplane/function-sdk-go/errors"

	"github.com/functiontaloscluster/function-talos-cluster/internal/step/deadline"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// forever waits until the task's timeout.
const forever = time.Duration(math.MaxInt64)

// A codedError carries the exit code that it means if it lasts. The outermost one counts.
type codedError struct {
	error
	code task.Code
}

func (e codedError) Unwrap() error { return e.error }

func fail(code task.Code, format string, args ...any) error {
	return codedError{error: errors.Errorf(format, args...), code: code}
}

// as gives an error, if there is one, a code.
func as(code task.Code, err error) error {
	if err == nil {
		return nil
	}
	return codedError{error: err, code: code}
}

func codeOf(err error) task.Code {
	if err == nil {
		return task.Done
	}
	var coded codedError
	if errors.As(err, &coded) {
		return coded.code
	}
	return task.Transient
}

// A finalError is one that waiting cannot cure.
type finalError struct{ error }

func (e finalError) Unwrap() error { return e.error }

// await tries until it succeeds, fails for good, or has failed for the limit. The
// limit never cuts a try short, so a slow answer is not taken for a fault.
func (r *run) await(ctx context.Context, limit time.Duration, try func(context.Context) error) error {
	var last error
	for start := time.Now(); ; {
		err := try(ctx)
		var final finalError
		switch {
		case err == nil:
			return nil
		case errors.As(err, &final):
			return final.error
		case deadline.Err(ctx) != nil && last != nil:
			// The try was cut short, so the one before it knows better.
			return last
		case deadline.Err(ctx) != nil || time.Since(start) >= limit:
			return err
		case last == nil || last.Error() != err.Error():
			r.log.Printf("waiting: %v", err)
		}
		last = err
		select {
		case <-ctx.Done():
			return last
		case <-time.After(r.poll):
		}
	}
}

// each calls fn on all items at once, and returns the results in their order.
func each[T, R any](items []T, fn func(T) R) []R {
	results := make([]R, len(items))
	var wg sync.WaitGroup
	for i, item := range items {
		wg.Go(func() { results[i] = fn(item) })
	}
	wg.Wait()
	return results
}

// race tries all items at once, so that a dead one costs no time. It returns the
// first that works, or else every error in the items' order.
func race[T any](ctx context.Context, items []T, try func(context.Context, T) error) (int, []error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	errs, finished := make([]error, len(items)), make(chan int, len(items))
	for i, item := range items {
		go func() {
			errs[i] = try(ctx, item)
			finished <- i
		}()
	}
	for range items {
		if i := <-finished; errs[i] == nil {
			return i, nil
		}
	}
	return -1, errs
}
