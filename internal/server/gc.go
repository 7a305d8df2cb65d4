package server

import "runtime/debug"

const (
	// gcPercent halves how often the collector runs. A call allocates much, and keeps nothing.
	gcPercent = 200

	// memoryLimit makes it run more often again while many large requests wait. It is a soft limit.
	memoryLimit = 384 << 20
)

// TuneCollector sets the garbage collector up for serving. GOGC and GOMEMLIMIT in the environment take precedence.
func TuneCollector(getenv func(string) string) {
	if getenv("GOGC") == "" {
		debug.SetGCPercent(gcPercent)
	}
	if getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(memoryLimit)
	}
}
