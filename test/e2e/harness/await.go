//go:build e2e

package harness

import (
	"flag"
	"os"
	"testing"
	"time"
)

func read(t testing.TB, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	must(t, "read a file", err)
	return string(data)
}

func must(t testing.TB, action string, err error) {
	t.Helper()
	if err != nil {
		t.Fatalf("cannot %s: %v", action, err)
	}
}

// patience bounds every wait. It is generous, because only a failing test spends it.
var patience = flag.Duration("patience", 10*time.Minute, "how long to wait for any one thing")

// Await waits until done holds, and fails the test if it never does.
func Await(t testing.TB, what string, done func() bool) {
	t.Helper()
	deadline := time.Now().Add(*patience)
	// Give up before `go test` does, which would skip the cleanups that print the evidence.
	if t, ok := t.(*testing.T); ok {
		if end, ok := t.Deadline(); ok && end.Add(-20*time.Second).Before(deadline) {
			deadline = end.Add(-20 * time.Second)
		}
	}
	for !done() {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting for %s", what)
		}
		time.Sleep(200 * time.Millisecond)
	}
}
