// Package step is what the Jobs run, and the only code that dials anything.
package step

import (
	"cmp"
	"context"
	"io"
	"log"
	"net"
	"os"
	"time"

	"github.com/crossplane/function-sdk-go/errors"

	"github.com/functiontaloscluster/function-talos-cluster/internal/step/install"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

const (
	defaultPoll  = 3 * time.Second
	defaultGrace = 2 * time.Minute

	// callTimeout bounds a request that should be answered at once.
	callTimeout = 15 * time.Second
)

// Env is a step's surroundings. A zero field means the production default.
type Env struct {
	// Log receives the progress. The default is standard output.
	Log io.Writer

	// Dial opens every connection.
	Dial func(ctx context.Context, network, addr string) (net.Conn, error)

	// Poll is the pause between two looks at something that is awaited.
	Poll time.Duration

	// Grace is how long a fault may last and still count as passing.
	Grace time.Duration
}

// A run is one attempt at a task.
type run struct {
	task        task.Task
	poll, grace time.Duration
	log         *log.Logger
	talos       *talosPool
	kube        *kubePool

	// overtime outlasts the work's deadline a little, for undoing a cordon.
	overtime context.Context
}

// Run carries out a task, and returns the exit code.
func Run(ctx context.Context, t task.Task, env Env) task.Code {
	if t.Kind == task.Install {
		return install.Run(ctx, t, install.Env{Log: env.Log, Dial: env.Dial, Poll: env.Poll})
	}
	if env.Log == nil {
		env.Log = os.Stdout
	}
	if env.Dial == nil {
		env.Dial = (&net.Dialer{}).DialContext
	}
	r := &run{task: t, poll: cmp.Or(env.Poll, defaultPoll), grace: cmp.Or(env.Grace, defaultGrace), log: log.New(env.Log, "", 0)}

	err := r.do(ctx, env.Dial)
	switch {
	case err == nil:
		r.log.Printf("%s is done", t.Kind)
		return task.Done
	case errors.Is(context.Cause(ctx), context.Canceled):
		// Whatever went wrong last says nothing about the cluster.
		r.log.Printf("%s was interrupted, and will go on when it runs again", t.Kind)
		return task.Transient
	}
	r.log.Printf("%s failed: %v", t.Kind, err)
	return codeOf(err)
}

type dialer = func(ctx context.Context, network, addr string) (net.Conn, error)

func (r *run) do(ctx context.Context, dial dialer) error {
	t := r.task
	step, ok := map[task.Kind]func(context.Context) error{
		task.Configure: r.configure,
		task.Bootstrap: r.bootstrap,
		task.Update:    r.update,
		task.Sync:      r.sync,
		task.Remove:    r.remove,
		task.Keep:      r.keep,
		task.Check:     r.check,
	}[t.Kind]
	if !ok {
		return fail(task.BadTask, "cannot run the unknown step %q", t.Kind)
	}
	if one := t.Kind == task.Bootstrap || t.Kind == task.Update || t.Kind == task.Remove || t.Kind == task.Keep; one && len(t.Nodes) != 1 {
		return fail(task.BadTask, "cannot %s %d nodes: this step takes one", t.Kind, len(t.Nodes))
	}

	overtime, cancel := context.WithTimeout(ctx, t.Timeout)
	defer cancel()
	r.overtime = overtime
	ctx, cancel = context.WithTimeout(overtime, t.Timeout-min(2*callTimeout, t.Timeout/10))
	defer cancel()

	var err error
	if r.talos, err = newTalosPool(overtime, t.Access.Talos, dial); err != nil {
		return fail(task.BadTask, "cannot load the Talos credentials: %w", err)
	}
	// The first config needs no Kubernetes, and nor does an update before the bootstrap.
	if t.Kind != task.Configure && (t.Bootstrapped || t.Kind != task.Update) {
		if r.kube, err = newKubePool(t, dial); err != nil {
			return fail(task.BadTask, "cannot load the Kubernetes credentials: %w", err)
		}
		defer r.kube.close()
	}
	return step(ctx)
}
