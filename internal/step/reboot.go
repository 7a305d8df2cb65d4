package step

import (
	"context"
	"time"

	"github.com/functiontaloscluster/function-talos-cluster/internal/step/failure"
	"github.com/functiontaloscluster/function-talos-cluster/internal/step/wait"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// rebootStep drains and reboots one node, once for each token.
var rebootStep = clusterStep{do: (*run).reboot, proxyToControlPlanes: true}

// How many graces a repair gives the node to boot, and then to become healthy. A dedicated server's firmware takes minutes.
const (
	repairBootGraces   = 5
	repairHealthGraces = 3
)

// A rebooter reboots one node. It does not compare the node with its State: that is up to check and update.
type rebooter struct {
	*updater
	task.Restart
}

func (r *run) reboot(ctx context.Context) error {
	rb := &rebooter{updater: &updater{run: r, target: r.task.Nodes[0]}, Restart: r.task.Restart}
	if rb.Token == "" || !r.task.Bootstrapped {
		return failure.New(task.BadTask, "cannot reboot %s without a token, or before the bootstrap", rb.target.Name)
	}
	markedBoot, err := rb.awaitMark(ctx)
	if err != nil {
		return err
	}
	if err = rb.rebootOnce(ctx, markedBoot); err == nil {
		err = rb.awaitStable(ctx)
	}
	switch {
	case err == nil:
		return r.uncordon(rb.target.Name)
	case failure.Code(err) == task.NotRecovered && !rb.Repair:
		// As after an update, pods are kept off the broken node.
		return err
	}
	return r.uncordonAfter(rb.target.Name, err)
}

// limit is how long to wait for a node that was rebooted. A repair gives up early, because the node is replaced next.
func (rb *rebooter) limit(graces int) time.Duration {
	if rb.Repair {
		return time.Duration(graces) * rb.grace
	}
	return wait.Forever
}

// awaitMark returns the boot that an earlier run meant to end, if any. There is no reboot without
// the Kubernetes API: a node that is still coming up from the first one would get a second.
func (rb *rebooter) awaitMark(ctx context.Context) (bootID string, err error) {
	limit := rb.grace
	if rb.target.ControlPlane && len(rb.task.ControlPlanes) == 1 {
		// An earlier run's reboot has the API down for as long as it takes.
		limit = rb.limit(repairBootGraces)
	}
	err = rb.await(ctx, limit, func(ctx context.Context) error {
		node, err := rb.node(ctx, rb.target.Name)
		bootID = rebootMarksOf(node).bootOf(rb.Token)
		return err
	})
	return bootID, err
}

// rebootOnce returns when the node answers in a boot after the one in which it was marked.
func (rb *rebooter) rebootOnce(ctx context.Context, markedBoot string) error {
	if markedBoot == "" {
		if err := rb.await(ctx, rb.grace, rb.refresh); err != nil {
			return err
		}
	} else if err := rb.await(ctx, rb.limit(repairBootGraces), rb.refresh); err != nil {
		return failure.WithCode(task.NotRecovered, err)
	}
	before := rb.current.bootID
	if markedBoot != "" && markedBoot != before {
		rb.log.Printf("%s has rebooted for this request already", rb.target.Name)
		return nil
	}

	if rb.Repair {
		if err := rb.confirmUnhealthy(ctx, rb.target, rb.examine); err != nil {
			return err
		}
	}
	if err := rb.mayUpdate(ctx, rb.target, true); err != nil {
		return err
	}
	if err := rb.drain(ctx); err != nil {
		return err
	}
	if err := rb.markReboot(ctx, rb.target.Name, rebootMark{Token: rb.Token, BootID: before}); err != nil {
		return err
	}
	if err := rb.requestRestart(ctx, rb.reboot); err != nil {
		return err
	}
	return rb.awaitBootAfter(ctx, before, rb.limit(repairBootGraces))
}

// awaitStable waits until the node has stayed healthy.
func (rb *rebooter) awaitStable(ctx context.Context) error {
	polls := healthyPollsWorker
	if rb.target.ControlPlane {
		polls = healthyPollsControlPlane
	}
	// One try covers all the polls, so that the limit does not end the wait for a node that has just become healthy.
	err := rb.await(ctx, rb.limit(repairHealthGraces), func(ctx context.Context) error {
		for range polls {
			if _, err := rb.examine(ctx, rb.target); err != nil {
				return err
			}
			if !wait.Sleep(ctx, rb.poll) {
				return failure.Errorf("%s is healthy, and must stay so for a while", rb.target.Name)
			}
		}
		return nil
	})
	if rb.Repair && failure.Code(err) == task.ClusterDown {
		// NotRecovered would have the node replaced for a fault that is not its own.
		return err
	}
	return failure.WithCode(task.NotRecovered, err)
}
