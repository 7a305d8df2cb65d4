// Package install puts Talos on a Hetzner Robot server.
package install

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"net"
	"net/netip"
	"net/url"
	"os"
	"strings"
	"time"
	"unicode"

	"github.com/crossplane/function-sdk-go/errors"
	"golang.org/x/crypto/ssh"

	"github.com/functiontaloscluster/function-talos-cluster/internal/step/deadline"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

const (
	defaultPoll    = 5 * time.Second
	dialTimeout    = 10 * time.Second
	requestTimeout = 30 * time.Second

	// maxBackoff, in polls, keeps retries far below Robot's hourly limits.
	maxBackoff = 12

	// cleanupTime fits in the 30 seconds that Kubernetes gives a pod to end.
	cleanupTime  = 20 * time.Second
	cleanupTries = 3
)

// Env is the step's surroundings. A zero field means the production default.
type Env struct {
	// Log receives the progress. The default is standard output.
	Log io.Writer

	// Dial opens every connection.
	Dial func(ctx context.Context, network, addr string) (net.Conn, error)

	// Poll is the pause between two looks at something that is awaited.
	Poll time.Duration
}

func (e Env) withDefaults() Env {
	if e.Log == nil {
		e.Log = os.Stdout
	}
	if e.Dial == nil {
		e.Dial = new(net.Dialer).DialContext
	}
	e.Poll = cmp.Or(e.Poll, defaultPoll)
	return e
}

func (e Env) logf(format string, args ...any) { _, _ = fmt.Fprintf(e.Log, format+"\n", args...) }

// Run installs Talos on the task's node.
func Run(ctx context.Context, t task.Task, env Env) task.Code {
	env = env.withDefaults()
	in, err := newInstaller(t, env)
	if err != nil {
		env.logf("%v", err)
		return task.BadTask
	}

	reserve := min(cleanupTime, t.Timeout/4)
	work, cancel := context.WithTimeout(ctx, t.Timeout-reserve)
	defer cancel()
	code := in.run(work)

	cleanup, cancel := context.WithTimeout(context.WithoutCancel(ctx), reserve)
	defer cancel()
	if err := in.cleanUp(cleanup); err != nil {
		env.logf("the rescue system may still be set for the next boot: %v", err)
		return cmp.Or(code, failureOf(err).code)
	}
	return code
}

// An installer holds nothing that a second run could not find out again.
type installer struct {
	Env

	node    task.Node
	spec    task.Installation
	ca      []byte
	address netip.Addr
	key     ssh.Signer
	robot   *robot

	// hostKeys are those that Robot reported for the last rescue boot.
	hostKeys keyList

	// confirmed means that the address is this server's, and disarmed that its
	// next boot is known to be from disk.
	confirmed, disarmed bool

	// watched means that the server's silence has been waited out since the last reset.
	watched     bool
	missedBoots int
}

func newInstaller(t task.Task, env Env) (*installer, error) {
	if t.Kind != task.Install || len(t.Nodes) != 1 || t.Timeout <= 0 || t.Installation.Number <= 0 {
		return nil, errors.New("cannot install: the task needs one node, a server number and a timeout")
	}
	in := &installer{Env: env, node: t.Nodes[0], spec: t.Installation, ca: t.Access.Talos.CA}
	var err error
	if in.address, err = netip.ParseAddr(in.node.Endpoint); err != nil {
		return nil, errors.Errorf("cannot install at %q: the node's endpoint must be an IP address", in.node.Endpoint)
	}
	// The causes are left out below, because they could quote a secret.
	if in.key, err = ssh.ParsePrivateKey(in.spec.SSHKey); err != nil {
		return nil, errors.New("cannot install: sshKey must be a private key in PEM, without a passphrase")
	}
	if !isWebURL(in.spec.RobotURL) || !isWebURL(in.spec.ImageURL) {
		return nil, errors.New("cannot install: robotURL and imageURL must be http or https URLs")
	}
	in.robot = newRobot(in.spec, env)
	return in, nil
}

func isWebURL(text string) bool {
	u, err := url.Parse(text)
	// Parse lets control characters through in a fragment.
	return err == nil && u.Host != "" && (u.Scheme == "https" || u.Scheme == "http") && !strings.ContainsFunc(text, unicode.IsControl)
}

// run never repeats a single call, whose effect may be unknown. It starts over,
// from the live state.
func (in *installer) run(ctx context.Context) task.Code {
	code := task.Transient
	for backoff := 1; ; backoff = min(2*backoff, maxBackoff) {
		err := in.attempt(ctx)
		if err == nil {
			return task.Done
		}
		in.logf("%v", err)
		f := failureOf(err)
		if f.final {
			return f.code
		}
		// An attempt that was merely cut short says less than the one before it.
		if cause := context.Cause(ctx); cause == nil || !errors.Is(err, cause) {
			code = f.code
		}
		if sleep(ctx, time.Duration(backoff)*in.Poll) {
			continue
		}
		if !errors.Is(context.Cause(ctx), context.DeadlineExceeded) {
			in.logf("interrupted")
			return task.Transient
		}
		in.logf("out of time")
		return code
	}
}

// cleanUp takes back an activation of this or an earlier run, which would keep
// the server from coming back at its next boot.
func (in *installer) cleanUp(ctx context.Context) error {
	if !in.confirmed || in.disarmed {
		return nil
	}
	for try := 1; ; try++ {
		err := in.robot.disarm(ctx, in.key.PublicKey())
		if err == nil || failureOf(err).final || try == cleanupTries || !sleep(ctx, in.Poll) {
			return err
		}
	}
}

// dial bounds the connection attempt, and closes the connection with ctx.
func (in *installer) dial(ctx context.Context, port uint16) (net.Conn, func(), error) {
	bounded, cancel := context.WithTimeout(ctx, dialTimeout)
	defer cancel()
	conn, err := in.Dial(bounded, "tcp", netip.AddrPortFrom(in.address, port).String())
	if err != nil {
		return nil, nil, err
	}
	stop := context.AfterFunc(ctx, func() { _ = conn.Close() })
	return conn, func() { stop(); _ = conn.Close() }, nil
}

// sleep reports whether ctx is still alive.
func sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-ctx.Done():
	case <-time.After(d):
	}
	return deadline.Err(ctx) == nil
}
