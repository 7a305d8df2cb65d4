//go:build e2e

package harness

import (
	"cmp"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/crossplane/function-sdk-go/errors"

	"github.com/functiontaloscluster/function-talos-cluster/test/kube"
)

func testFlag(name string) string { return flag.Lookup("test." + name).Value.String() }

// selectedTests lists the top-level tests that -run selects, with those of first at the front.
func selectedTests(first []string) ([]string, error) {
	pattern, _, _ := strings.Cut(testFlag("run"), "/")
	out, err := kube.Output(exec.Command(os.Args[0], "-test.list", cmp.Or(pattern, ".")))
	if err != nil {
		return nil, errors.Wrap(err, "cannot list the tests")
	}
	rank := func(test string) int {
		if i := slices.Index(first, test); i >= 0 {
			return i
		}
		return len(first)
	}
	tests := strings.Fields(out)
	if len(tests) == 0 {
		fmt.Println("testing: warning: no tests to run")
	}
	slices.SortStableFunc(tests, func(a, b string) int { return rank(a) - rank(b) })
	return tests, nil
}

// runIsolated starts the tests in order, and returns an error that names those that failed.
func runIsolated(tests []string, env []string) error {
	var running sync.WaitGroup
	errs, began, slots := make([]error, len(tests)), time.Now(), newSlots()
	for i, test := range tests {
		slots.acquire()
		running.Go(func() {
			defer slots.release()
			cmd := isolated(test, time.Since(began))
			cmd.Env = env
			if len(tests) == 1 {
				cmd.Stdout, cmd.Stderr = os.Stdout, os.Stderr
				errs[i] = errors.Wrap(cmd.Run(), test)
				return
			}
			// One write for each test keeps their outputs apart.
			out, err := cmd.CombinedOutput()
			fmt.Print(string(out))
			errs[i] = errors.Wrap(err, test)
		})
	}
	running.Wait()
	return errors.Join(errs...)
}

// isolated is the command that runs one test in a new network namespace. It needs Linux and util-linux.
func isolated(test string, elapsed time.Duration) *exec.Cmd {
	run := "^" + test + "$"
	if _, subtests, ok := strings.Cut(testFlag("run"), "/"); ok {
		run += "/" + subtests
	}
	args := slices.Concat([]string{"--map-root-user", "--net"}, os.Args, []string{"-test.run", run})
	// The timeout is for all tests together.
	if timeout, _ := time.ParseDuration(testFlag("timeout")); timeout > 0 {
		args = append(args, "-test.timeout", max(time.Second, timeout-elapsed).String())
	}
	return exec.Command("unshare", args...)
}
