package step

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"github.com/crossplane/function-sdk-go/errors"

	"github.com/functiontaloscluster/function-talos-cluster/internal/step/deadline"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

func (r *run) check(ctx context.Context) error {
	patience := r.grace
	if slices.ContainsFunc(r.task.Nodes, func(n task.Node) bool { return n.ControlPlane && n.Joining }) {
		// The cluster itself may still be coming up.
		patience = forever
	}
	if err := r.await(ctx, patience, r.serving); err != nil {
		return err
	}
	if err := r.await(ctx, r.grace, r.checkMembers); err != nil {
		return err
	}

	err := r.checkNodes(ctx)
	if _, failed := codeOf(err).Failed(); failed && deadline.Err(ctx) == nil {
		// Do not blame a node for a cluster that went down meanwhile.
		if down := r.await(ctx, r.grace, r.serving); deadline.Err(ctx) == nil {
			return cmp.Or(down, err)
		}
	}
	return err
}

func (r *run) checkMembers(ctx context.Context) error {
	ro, err := r.members(ctx, r.task.ControlPlanes)
	if err != nil {
		return err
	}
	return ro.unknown(r.task.ControlPlanes)
}

// checkNodes looks at all at once, and stops at the first in the list that is bad.
func (r *run) checkNodes(ctx context.Context) error {
	ctx, cancel := context.WithCancel(ctx)
	var wg sync.WaitGroup
	defer wg.Wait()
	defer cancel()
	verdicts := make([]chan error, len(r.task.Nodes))
	for i := range verdicts {
		verdicts[i] = make(chan error, 1)
		wg.Go(func() { verdicts[i] <- r.checkNode(ctx, i) })
	}
	for i, verdict := range verdicts {
		if err := <-verdict; err != nil {
			return err
		}
		r.log.Printf("%s is healthy and up to date", r.task.Nodes[i].Name)
	}
	return nil
}

func (r *run) checkNode(ctx context.Context, i int) error {
	n, patience := r.task.Nodes[i], r.grace
	if n.Joining {
		patience = forever
	}
	var d diagnosis
	mayReboot := n.Joining && n.ControlPlane
	examine := func(ctx context.Context) (err error) {
		if d, err = r.examine(ctx, n); err != nil && mayReboot {
			gaveUp, failure := r.rebootToJoin(ctx, n)
			if gaveUp {
				mayReboot, err = false, cmp.Or(failure, err)
			}
		}
		return as(task.NodeFailed(i), err)
	}
	if err := r.await(ctx, patience, examine); err != nil {
		return err
	}
	r.completeNode(ctx, d)
	if err := cmp.Or(d.wrongImage(), d.wrongConfig()); err != nil {
		return as(task.NodeDrifted(i), err)
	}
	if marked(d.node, annotationCordoned) && !marked(d.node, annotationLeaving) {
		return as(task.NodeDrifted(i), errors.Errorf("%s is still cordoned by a step that did not finish", n.Name))
	}
	if d.behind == nil {
		return nil
	}
	return r.await(ctx, r.grace, func(ctx context.Context) error {
		if err := examine(ctx); err != nil {
			return err
		}
		return as(task.NodeDrifted(i), d.behind)
	})
}
