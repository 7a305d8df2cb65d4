package step

import (
	"context"
	"sync"
)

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
