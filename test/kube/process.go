package kube

import (
	"fmt"
	"math/rand/v2"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

// A Process is a program that a test started.
type Process struct {
	cmd  *exec.Cmd
	log  string
	done chan struct{}
}

// Spawn starts a command with its output in a file. It dies with the test process.
func Spawn(cmd *exec.Cmd, log string) (*Process, error) {
	out, err := os.Create(log)
	if err != nil {
		return nil, err
	}
	defer out.Close()
	cmd.Stdout, cmd.Stderr, cmd.SysProcAttr = out, out, dieWithParent()

	done := make(chan struct{})
	started := make(chan error)
	go func() {
		// To the kernel the parent is this thread, so it must outlive the child.
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		defer close(done)
		err := cmd.Start()
		started <- err
		if err == nil {
			_ = cmd.Wait()
		}
	}()
	return &Process{cmd: cmd, log: log, done: done}, <-started
}

// restart runs the program of a process that has ended again, with the same arguments.
func (p *Process) restart() error {
	next, err := Spawn(exec.Command(p.cmd.Path, p.cmd.Args[1:]...), p.log)
	if err == nil {
		*p = *next
	}
	return err
}

// Run starts a program until the test ends. If it dies earlier, a failed test shows the end of its log.
func Run(t testing.TB, program string, args ...string) *Process {
	t.Helper()
	name := filepath.Base(program)
	p, err := Spawn(exec.Command(program, args...), filepath.Join(t.TempDir(), name+".log"))
	if err != nil {
		t.Fatalf("cannot start %s: %v", name, err)
	}
	t.Cleanup(func() {
		_, died := p.Exited()
		p.Kill()
		if died && t.Failed() {
			t.Logf("the log of %s ends with:\n%s", name, p.Tail(15))
		}
	})
	return p
}

// Output runs a command to its end. The error holds what it printed to standard error.
func Output(cmd *exec.Cmd) (string, error) {
	var stderr strings.Builder
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		return string(out), fmt.Errorf("%w: %s", err, stderr.String())
	}
	return string(out), nil
}

// Kill ends the process without warning, and waits until it is gone.
func (p *Process) Kill() {
	_ = p.cmd.Process.Kill()
	<-p.done
}

// Signal sends a signal, unless the process has ended.
func (p *Process) Signal(s os.Signal) { _ = p.cmd.Process.Signal(s) }

// Done is closed when the process has ended.
func (p *Process) Done() <-chan struct{} { return p.done }

// Tail is the last lines that the process has printed.
func (p *Process) Tail(n int) string {
	lines := strings.Split(p.Log(), "\n")
	return strings.Join(lines[max(0, len(lines)-n):], "\n")
}

// Exited reports whether the process has ended, and with which code: -1 after a signal.
func (p *Process) Exited() (int, bool) {
	select {
	case <-p.done:
		return p.cmd.ProcessState.ExitCode(), true
	default:
		return 0, false
	}
}

// Log is what the process has printed.
func (p *Process) Log() string {
	data, _ := os.ReadFile(p.log)
	return string(data)
}

// FreePorts returns loopback ports that nothing listens on. They are below those that the kernel
// gives out, so that no other socket of a test takes one before its program has started.
func FreePorts(t testing.TB, n int) []int {
	t.Helper()
	var ports []int
	for tries := 0; len(ports) < n; tries++ {
		port := 10000 + rand.IntN(22000)
		l, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1), Port: port})
		if err == nil {
			defer l.Close()
			ports = append(ports, port)
		} else if tries > 100 {
			t.Fatalf("cannot find a free port: %v", err)
		}
	}
	return ports
}
