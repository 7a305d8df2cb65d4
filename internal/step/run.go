package step

import (
	"cmp"
	"context"
	"log"
	"slices"
	"time"

	"github.com/crossplane/function-sdk-go/errors"

	"github.com/functiontaloscluster/function-talos-cluster/internal/step/failure"
	"github.com/functiontaloscluster/function-talos-cluster/internal/step/stepenv"
	"github.com/functiontaloscluster/function-talos-cluster/internal/step/wait"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

const (
	defaultPoll = 3 * time.Second

	// callTimeout bounds a request that should be answered at once.
	callTimeout = 15 * time.Second
)

// A clusterStep is a step that works through the cluster's Talos and Kubernetes APIs.
type clusterStep struct {
	do func(*run, context.Context) error

	// talosOnly, if set, reports whether the task needs no Kubernetes client, and so no credentials for one.
	talosOnly func(task.Task) bool

	// avoidTargetAPIServer keeps Kubernetes requests away from the target's own API server.
	avoidTargetAPIServer bool

	// proxyToControlPlanes also tries to reach a control plane through its peers. A step
	// that draws conclusions from a node's silence needs that.
	proxyToControlPlanes bool
}

// A run is one attempt at a clusterStep's task.
type run struct {
	task        task.Task
	poll, grace time.Duration
	log         *log.Logger
	talos       *talosPool
	kube        *kubePool

	// dial and scratchDir are for the backups' store.
	dial       stepenv.Dialer
	scratchDir string

	proxyToControlPlanes bool

	// cleanupCtx ends a little after the deadline for the work, so that there is time to undo a cordon.
	cleanupCtx context.Context

	// found goes into the step's report, which adds the code and the cause.
	found task.Report
}

func (s clusterStep) run(ctx context.Context, t task.Task, env Env) (task.Report, error) {
	cleanupCtx, cancel := context.WithTimeout(ctx, t.Timeout)
	defer cancel()
	workCtx, cancel := context.WithTimeout(cleanupCtx, t.Timeout-min(2*callTimeout, t.Timeout/10))
	defer cancel()

	r := &run{
		task: t, poll: cmp.Or(env.Poll, defaultPoll), grace: env.Grace, log: env.Logger(), dial: env.Dial, scratchDir: env.ScratchDir,
		proxyToControlPlanes: s.proxyToControlPlanes, cleanupCtx: cleanupCtx,
	}
	var err error
	if r.talos, err = newTalosPool(cleanupCtx, t.Access.Talos, env.Dial); err != nil {
		return task.Report{}, failure.New(task.BadTask, "cannot load the Talos credentials: %w", err)
	}
	if s.talosOnly == nil || !s.talosOnly(t) {
		controlPlanes := t.ControlPlanes
		if s.avoidTargetAPIServer {
			controlPlanes = except(controlPlanes, t.Nodes[0].Name)
		}
		if r.kube, err = newKubePool(t.Access, controlPlanes, env.Dial); err != nil {
			return task.Report{}, failure.New(task.BadTask, "cannot load the Kubernetes credentials: %w", err)
		}
		defer r.kube.close()
	}

	err = s.do(r, workCtx)
	if err != nil && errors.Is(context.Cause(ctx), context.Canceled) {
		// The error comes from the interruption, and says nothing about the cluster.
		return task.Report{}, failure.ErrInterrupted
	}
	return r.found, err
}

// await retries at every poll; see wait.Loop.Until.
func (r *run) await(ctx context.Context, limit time.Duration, try func(context.Context) error) error {
	return wait.Loop{Log: r.log, Poll: r.poll}.Until(ctx, limit, try)
}

func except(nodes []task.Node, name string) []task.Node {
	return slices.DeleteFunc(slices.Clone(nodes), func(n task.Node) bool { return n.Name == name })
}
