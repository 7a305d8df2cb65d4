package step

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"time"

	"github.com/functiontaloscluster/function-talos-cluster/internal/step/deadline"
	"github.com/functiontaloscluster/function-talos-cluster/internal/step/failure"
	"github.com/functiontaloscluster/function-talos-cluster/internal/step/wait"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// checkStep finds out whether the cluster and its nodes are healthy, and in their State.
var checkStep = clusterStep{do: (*run).check}

func (r *run) check(ctx context.Context) error {
	if r.task.Reporting != (task.Reporting{}) {
		sizes := r.startReadingSizes(ctx)
		defer func() { r.found.Etcd = sizes() }()
	}
	limit := r.grace
	if slices.ContainsFunc(r.task.Nodes, func(n task.Node) bool { return n.ControlPlane && n.Joining }) {
		// The cluster itself may still be coming up.
		limit = wait.Forever
	}
	if err := r.await(ctx, limit, r.writable); err != nil {
		return err
	}
	if err := r.await(ctx, r.grace, r.checkMembers); err != nil {
		return err
	}
	return r.checkNodes(ctx)
}

func (r *run) checkMembers(ctx context.Context) error {
	list, err := r.members(ctx, r.task.ControlPlanes)
	if err != nil {
		return err
	}
	return list.checkAllKnown(slices.Concat(r.task.ControlPlanes, r.task.Newcomers))
}

// A finding is the result of examining one node.
type finding struct {
	// err is nil for a healthy node that is in its State. Otherwise its code is NodeFailed or NodeDrifted.
	err error

	// cutShort means that time ran out before anything was found, so err says nothing about the node.
	cutShort bool

	// talos and kubelet are the last versions that were read.
	talos, kubelet string
}

// checkNodes examines all nodes at once. The first in the list that is unhealthy or drifted
// decides the exit code. The nodes after it are examined to the end only for a report.
func (r *run) checkNodes(ctx context.Context) error {
	nodesCtx, cancel := context.WithCancel(ctx)
	var wg sync.WaitGroup
	defer wg.Wait()
	defer cancel()
	findings, examined := make([]finding, len(r.task.Nodes)), make([]chan struct{}, len(r.task.Nodes))
	for i := range findings {
		examined[i] = make(chan struct{})
		wg.Go(func() {
			defer close(examined[i])
			findings[i] = r.checkNode(nodesCtx, i)
		})
	}

	var verdict error
	for i := range findings {
		<-examined[i]
		if verdict = findings[i].err; verdict != nil {
			break
		}
		r.log.Printf("%s is healthy and up to date", r.task.Nodes[i].Name)
	}
	reporting := r.task.Reporting != task.Reporting{}
	if !reporting {
		cancel()
		wg.Wait()
	}
	if _, unhealthy := failure.Code(verdict).Failed(); unhealthy && deadline.Err(ctx) == nil {
		// Do not blame a node for a cluster that went down or filled up meanwhile.
		if down := r.await(ctx, r.grace, r.writable); down != nil && deadline.Err(ctx) == nil {
			return down
		}
	}
	if reporting {
		wg.Wait()
		r.found.Nodes = r.reportNodes(findings)
	}
	return verdict
}

func (r *run) checkNode(ctx context.Context, i int) finding {
	c := &nodeCheck{run: r, target: r.task.Nodes[i], index: i}
	c.mayReboot = c.target.Joining && c.target.ControlPlane && !c.target.Old
	c.finding.err = c.check(ctx)
	return c.finding
}

// A nodeCheck examines one node.
type nodeCheck struct {
	*run
	target task.Node
	index  int

	// mayReboot is true until a joining control plane has had its one reboot.
	mayReboot bool

	latest  diagnosis
	finding finding
}

func (c *nodeCheck) check(ctx context.Context) error {
	limit := c.grace
	if c.target.Joining {
		limit = wait.Forever
	}
	if err := c.retry(ctx, limit, c.healthy); err != nil {
		return err
	}
	d, drifted := c.latest, task.NodeDrifted(c.index)
	c.completeNode(ctx, d)
	if err := cmp.Or(d.wrongImage(), d.wrongConfig()); err != nil {
		return failure.WithCode(drifted, err)
	}
	if cordonedWith(d.node, annotationCordoned) && !cordonedWith(d.node, annotationLeaving) {
		return failure.New(drifted, "%s is still cordoned by a step that did not finish", c.target.Name)
	}
	if d.wrongVersion == nil {
		return nil
	}
	return c.retry(ctx, c.grace, func(ctx context.Context) error {
		if err := c.healthy(ctx); err != nil {
			return err
		}
		return failure.WithCode(drifted, c.latest.wrongVersion)
	})
}

// retry is await, and notes whether any try came to a result before the deadline.
func (c *nodeCheck) retry(ctx context.Context, limit time.Duration, try func(context.Context) error) error {
	c.finding.cutShort = true
	return c.await(ctx, limit, func(ctx context.Context) error {
		err := try(ctx)
		if err == nil || deadline.Err(ctx) == nil {
			c.finding.cutShort = false
		}
		return err
	})
}

// healthy examines the node once.
func (c *nodeCheck) healthy(ctx context.Context) (err error) {
	c.latest, err = c.examine(ctx, c.target)
	c.finding.talos = cmp.Or(c.latest.talos, c.finding.talos)
	if node := c.latest.node; node != nil {
		c.finding.kubelet = node.Status.NodeInfo.KubeletVersion
	}
	if err != nil && c.mayReboot {
		if gaveUp, rebootErr := c.rebootToJoin(ctx, c.target); gaveUp {
			c.mayReboot, err = false, cmp.Or(rebootErr, err)
		}
	}
	return failure.WithCode(task.NodeFailed(c.index), err)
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
