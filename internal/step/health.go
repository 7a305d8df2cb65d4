package step

import (
	"cmp"
	"context"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/functiontaloscluster/function-talos-cluster/internal/step/deadline"
	"github.com/functiontaloscluster/function-talos-cluster/internal/step/failure"
	"github.com/functiontaloscluster/function-talos-cluster/internal/step/wait"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// A diagnosis is what examine has read about a node.
type diagnosis struct {
	machineState
	node *corev1.Node

	// wrongVersion names a Kubernetes component that does not run its desired version. It may be about to restart.
	wrongVersion error
}

// examine returns an error unless Talos, etcd and Kubernetes all find the node healthy.
// With an error, the diagnosis has only what was read before it.
func (r *run) examine(ctx context.Context, n task.Node) (diagnosis, error) {
	d, err := r.examineWithoutAPIServer(ctx, n)
	if err != nil || !n.ControlPlane {
		return d, err
	}
	version, err := r.kube.version(ctx, n.Name)
	d.wrongVersion = cmp.Or(d.wrongVersion, d.differs("API server", version, n.State.APIServer))
	return d, err
}

// examineWithoutAPIServer sends no request to the node's own API server. Talos still tells whether its pod is ready.
func (r *run) examineWithoutAPIServer(ctx context.Context, n task.Node) (diagnosis, error) {
	v, err := r.readState(ctx, n)
	d := diagnosis{machineState: v}
	if err != nil {
		return d, err
	}
	if err := v.notReady(); err != nil {
		return d, err
	}
	if err := v.checkVolumes(ctx, n.Volumes); err != nil {
		return d, err
	}
	node, err := r.node(ctx, n.Name)
	switch {
	case err != nil:
		return d, err
	case node == nil:
		return d, failure.Errorf("%s has not registered its Node", n.Name)
	case !r.isUp(node):
		return d, failure.Errorf("Node %s is not Ready", n.Name)
	case node.Status.NodeInfo.BootID != v.bootID:
		// A Node stays Ready through a short reboot.
		return d, failure.Errorf("the kubelet on %s has not reported since the boot", n.Name)
	}
	d.node, d.wrongVersion = node, v.differs("kubelet", node.Status.NodeInfo.KubeletVersion, n.State.Kubelet)
	if !n.ControlPlane {
		return d, nil
	}

	list, err := r.members(ctx, r.task.ControlPlanes)
	if err != nil {
		return d, err
	}
	return d, v.checkVoter(ctx, list)
}

// confirmUnhealthy is the last look before a repair. It returns nil only if several polls in a row find
// fault with the node itself, so that neither a lost request nor a cluster that is down counts against it.
func (r *run) confirmUnhealthy(ctx context.Context, n task.Node, examine func(context.Context, task.Node) (diagnosis, error)) error {
	const polls = 5
	err := wait.Loop{Log: r.log, Poll: r.poll}.AtMost(ctx, polls, func(ctx context.Context) error {
		_, err := examine(ctx, n)
		return err
	})
	switch {
	case err == nil:
		return failure.New(task.NotNeeded, "%s is healthy again", n.Name)
	case deadline.Err(ctx) != nil:
		return failure.WithCode(task.Transient, err)
	case failure.Code(err) == task.ClusterDown:
		return err
	}
	return nil
}

// serving returns nil if etcd and the Kubernetes API both answer.
func (r *run) serving(ctx context.Context) error {
	if _, err := r.members(ctx, r.task.ControlPlanes); err != nil {
		return err
	}
	_, err := r.kube.readyServer(ctx)
	return err
}

// writable is serving, and also fails while etcd is full. Every member then reports the alarm, and no kubelet
// can report at all, so the nodes are not to blame. An API server that fails too may only be a consequence.
func (r *run) writable(ctx context.Context) error {
	if err := r.etcdTakesWrites(ctx); err != nil {
		return err
	}
	_, err := r.kube.readyServer(ctx)
	return err
}

func (r *run) etcdTakesWrites(ctx context.Context) error {
	list, err := r.members(ctx, r.task.ControlPlanes)
	if err != nil {
		return err
	}
	// A member that gives no status is found when its node is examined.
	if status, err := list.source.readMember(ctx); err == nil && slices.ContainsFunc(status.GetErrors(), isNoSpace) {
		return failure.Final(failure.New(task.EtcdFull, "etcd has reached its quota and refuses writes (alarm NOSPACE)"))
	}
	return nil
}
