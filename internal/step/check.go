package step

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"github.com/crossplane/function-sdk-go/errors"

	"github.com/functiontaloscluster/function-talos-cluster/internal/step/deadline"
	"github.com/functiontaloscluster/function-talos-cluster/internal/step/failure"
	"github.com/functiontaloscluster/function-talos-cluster/internal/step/wait"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// checkStep finds out whether the cluster and its nodes are healthy, and in their State.
var checkStep = clusterStep{do: (*run).check}

func (r *run) check(ctx context.Context) error {
	limit := r.grace
	if slices.ContainsFunc(r.task.Nodes, func(n task.Node) bool { return n.ControlPlane && n.Joining }) {
		// The cluster itself may still be coming up.
		limit = wait.Forever
	}
	if err := r.await(ctx, limit, r.serving); err != nil {
		return err
	}
	if err := r.await(ctx, r.grace, r.checkMembers); err != nil {
		return err
	}

	err := r.checkNodes(ctx)
	if _, failed := failure.Code(err).Failed(); failed && deadline.Err(ctx) == nil {
		// Do not blame a node for a cluster that went down meanwhile.
		if down := r.await(ctx, r.grace, r.serving); deadline.Err(ctx) == nil {
			return cmp.Or(down, err)
		}
	}
	return err
}

func (r *run) checkMembers(ctx context.Context) error {
	list, err := r.members(ctx, r.task.ControlPlanes)
	if err != nil {
		return err
	}
	return list.checkAllKnown(r.task.ControlPlanes)
}

// checkNodes examines all nodes at once, and stops at the first in the list that is unhealthy or drifted.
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
	n, limit := r.task.Nodes[i], r.grace
	if n.Joining {
		limit = wait.Forever
	}
	var d diagnosis
	mayReboot := n.Joining && n.ControlPlane
	examine := func(ctx context.Context) (err error) {
		if d, err = r.examine(ctx, n); err != nil && mayReboot {
			gaveUp, rebootErr := r.rebootToJoin(ctx, n)
			if gaveUp {
				mayReboot, err = false, cmp.Or(rebootErr, err)
			}
		}
		return failure.WithCode(task.NodeFailed(i), err)
	}
	if err := r.await(ctx, limit, examine); err != nil {
		return err
	}
	r.completeNode(ctx, d)
	if err := cmp.Or(d.wrongImage(), d.wrongConfig()); err != nil {
		return failure.WithCode(task.NodeDrifted(i), err)
	}
	if cordonedWith(d.node, annotationCordoned) && !cordonedWith(d.node, annotationLeaving) {
		return failure.WithCode(task.NodeDrifted(i), errors.Errorf("%s is still cordoned by a step that did not finish", n.Name))
	}
	if d.wrongVersion == nil {
		return nil
	}
	return r.await(ctx, r.grace, func(ctx context.Context) error {
		if err := examine(ctx); err != nil {
			return err
		}
		return failure.WithCode(task.NodeDrifted(i), d.wrongVersion)
	})
}

// rebootToJoin gives a new control plane another try at joining etcd, if it has given up.
// It reports whether it had.
func (r *run) rebootToJoin(ctx context.Context, n task.Node) (bool, error) {
	u := &updater{run: r, target: n}
	if err := u.refresh(ctx); err != nil {
		return false, err
	}
	etcd, err := u.current.probeEtcd(ctx)
	if err != nil || !etcd.gaveUp() {
		return false, err
	}
	r.log.Printf("%s has given up joining etcd", n.Name)
	// Its kubelet does not need etcd, so it may run pods.
	if err := u.restart(ctx, u.reboot); err != nil {
		return true, r.uncordonAfter(n.Name, err)
	}
	return true, r.uncordon(n.Name)
}
