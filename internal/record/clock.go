package record

import "time"

// clockSkew is how far another machine's clock may be ahead of ours and still be believed.
const clockSkew = 5 * time.Minute

// Elapsed reports whether a wait that began at a recorded time is over. A time in the future
// comes from a clock that was wrong. Believing it would stop everything until then.
func Elapsed(since, now time.Time, wait time.Duration) bool {
	return since.After(now.Add(clockSkew)) || !now.Before(since.Add(wait))
}
