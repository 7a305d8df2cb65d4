//go:build e2e

package harness

import (
	"net"
	"strconv"
	"testing"

	"github.com/functiontaloscluster/function-talos-cluster/test/kube"
)

// A Service is a program that a test may kill and start again.
type Service struct {
	// t is the world's, so that a subtest's restart outlives the subtest.
	t       testing.TB
	port    int
	program string
	args    []string
	process *kube.Process
}

func serve(t testing.TB, port int, program string, args ...string) *Service {
	t.Helper()
	s := &Service{t: t, port: port, program: program, args: args}
	s.Start(t)
	t.Cleanup(func() {
		if t.Failed() {
			t.Logf("the log of the service on port %d ends with:\n%s", port, s.process.Tail(10))
		}
	})
	return s
}

// Start runs the program, and waits until it listens.
func (s *Service) Start(t testing.TB) {
	t.Helper()
	s.process = kube.Run(s.t, s.program, s.args...)
	Await(t, s.program+" to listen", func() bool {
		if code, exited := s.process.Exited(); exited {
			t.Fatalf("%s exited with %d", s.program, code)
		}
		conn, err := net.Dial("tcp", loopback(s.port))
		return err == nil && conn.Close() == nil
	})
}

// Kill ends the program without warning.
func (s *Service) Kill() { s.process.Kill() }

// Restart kills the program and starts it again.
func (s *Service) Restart(t testing.TB) {
	t.Helper()
	s.Kill()
	s.Start(t)
}

// Log is what the program has printed since it last started.
func (s *Service) Log() string { return s.process.Log() }

func loopback(port int) string { return net.JoinHostPort("127.0.0.1", strconv.Itoa(port)) }
