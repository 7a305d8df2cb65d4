//go:build e2e

package harness

import (
	"flag"
	"fmt"
	"os"
	"time"
)

var maxWorlds = flag.Int("worlds", 4, "the most tests to run at once, each with its own management cluster")

const (
	// minWorlds run at once however busy the machine is.
	minWorlds = 2

	// Another test starts once the processors have been idle for minIdle of an idleWindow.
	minIdle    = 0.15
	idleWindow = 10 * time.Second
)

// slots decide when the next test may start. A scenario spends much of its time on the function's
// timers, and other tests can use that time. On a busy machine they would only slow it down until it times out.
type slots chan struct{}

func newSlots() slots { return make(slots, max(1, *maxWorlds)) }

// acquire is for one goroutine.
func (s slots) acquire() {
	for len(s) >= minWorlds {
		if idleShare(idleWindow) >= minIdle && len(s) < cap(s) {
			break
		}
	}
	s <- struct{}{}
}

func (s slots) release() { <-s }

// idleShare watches the processors for a while. It is zero if Linux does not tell.
func idleShare(window time.Duration) float64 {
	idleBefore, totalBefore := processorTime()
	time.Sleep(window)
	idle, total := processorTime()
	return (idle - idleBefore) / max(1, total-totalBefore)
}

func processorTime() (idle, total float64) {
	stat, _ := os.ReadFile("/proc/stat")
	var user, nice, system float64
	_, _ = fmt.Sscanf(string(stat), "cpu %f %f %f %f", &user, &nice, &system, &idle)
	return idle, user + nice + system + idle
}
