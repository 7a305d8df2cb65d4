// Package deadline tells a step that is out of time from a node that is silent.
package deadline

import (
	"context"
	"time"
)

// Err is ctx.Err without its lag. A call fails as soon as the clock is past the
// deadline, while ctx.Err is nil until a timer has run, which takes long on a busy host.
func Err(ctx context.Context) error {
	if at, ok := ctx.Deadline(); ok && !time.Now().Before(at) {
		<-ctx.Done()
	}
	return ctx.Err() //nolint:forbidigo // The timer has run by now.
}
