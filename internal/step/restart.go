package step

import (
	"cmp"
	"context"
	"time"

	"github.com/functiontaloscluster/function-talos-cluster/internal/step/deadline"
	"github.com/functiontaloscluster/function-talos-cluster/internal/step/failure"
	"github.com/functiontaloscluster/function-talos-cluster/internal/step/wait"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

func (u *updater) reboot(ctx context.Context) error { return u.current.reboot(ctx) }

// restart drains the node, has the request reboot it, and waits for the next boot.
func (u *updater) restart(ctx context.Context, request func(context.Context) error) error {
	if err := u.drain(ctx); err != nil {
		return err
	}
	return u.restartDrained(ctx, request)
}

// restartDrained is restart for a node that is drained already.
func (u *updater) restartDrained(ctx context.Context, request func(context.Context) error) error {
	before := u.current.bootID
	if err := u.requestRestart(ctx, request); err != nil {
		return err
	}
	return u.awaitBootAfter(ctx, before, wait.Forever)
}

// requestRestart makes the request, unless the node has booted since its state was last read.
func (u *updater) requestRestart(ctx context.Context, request func(context.Context) error) error {
	// The drain or the install took time, and the cluster may have changed.
	if err := u.mayUpdate(ctx, u.target, true); err != nil {
		return err
	}
	before, asked := u.current.bootID, false
	u.log.Printf("rebooting %s", u.target.Name)
	return u.await(ctx, u.grace, func(ctx context.Context) error {
		err := u.refresh(ctx)
		switch {
		case err != nil && asked:
			// It went down, so only the reply was lost.
			return nil
		case err != nil || u.current.bootID != before:
			return err
		}
		asked = true
		return request(ctx)
	})
}

func (u *updater) awaitBootAfter(ctx context.Context, before string, limit time.Duration) error {
	return failure.WithCode(task.NotRecovered, u.await(ctx, limit, func(ctx context.Context) error {
		if err := u.refresh(ctx); err != nil || u.current.bootID != before {
			return err
		}
		return failure.Errorf("%s has not rebooted", u.target.Name)
	}))
}

// drain drains the node once. If the node is down already, a failed drain does not block its repair.
func (u *updater) drain(ctx context.Context) error {
	if !u.task.Bootstrapped || u.drained {
		return nil
	}
	err := u.drainNode(ctx, u.target.Name, cmp.Or(u.task.Disruption.DrainTimeout, wait.Forever))
	switch {
	case err == nil:
		u.drained = true
		return nil
	case deadline.Err(ctx) != nil:
		return err
	case failure.Code(err) == task.ClusterDown && u.isBrokenControlPlane():
	case failure.Code(err) == task.DrainBlocked:
		if node, apiErr := u.node(ctx, u.target.Name); apiErr != nil || u.isUp(node) {
			return err
		}
	default:
		return err
	}
	u.log.Printf("continuing without a drain, because %s is down already: %v", u.target.Name, err)
	return nil
}
