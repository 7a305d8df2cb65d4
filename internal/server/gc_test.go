package server

import (
	"runtime/debug"
	"testing"
)

func TestTuneCollector(t *testing.T) {
	// The runtime has read these from the environment.
	const ownPercent, ownLimit = 123, 5 << 30
	cases := map[string]struct {
		reason      string
		set         string
		wantPercent int
		wantLimit   int64
	}{
		"Defaults":   {reason: "Both are tuned.", wantPercent: gcPercent, wantLimit: memoryLimit},
		"GOGC":       {reason: "An operator's percentage stays.", set: "GOGC", wantPercent: ownPercent, wantLimit: memoryLimit},
		"GOMEMLIMIT": {reason: "So does an operator's limit.", set: "GOMEMLIMIT", wantPercent: gcPercent, wantLimit: ownLimit},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			percentBefore, limitBefore := debug.SetGCPercent(ownPercent), debug.SetMemoryLimit(ownLimit)
			TuneCollector(func(name string) string { return map[string]string{tc.set: "set"}[name] })
			if percent, limit := debug.SetGCPercent(percentBefore), debug.SetMemoryLimit(limitBefore); percent != tc.wantPercent || limit != tc.wantLimit {
				t.Errorf("%s\nwant %d%% and %d bytes, got %d%% and %d", tc.reason, tc.wantPercent, tc.wantLimit, percent, limit)
			}
		})
	}
}
