package step

import (
	"cmp"
	"context"

	corev1 "k8s.io/api/core/v1"

	"github.com/functiontaloscluster/function-talos-cluster/internal/step/failure"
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
	v, err := r.readState(ctx, n)
	d := diagnosis{machineState: v}
	if err != nil {
		return d, err
	}
	if err := v.notReady(); err != nil {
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
	if err := v.checkVoter(ctx, list); err != nil {
		return d, err
	}
	version, err := r.kube.version(ctx, n.Name)
	d.wrongVersion = cmp.Or(d.wrongVersion, v.differs("API server", version, n.State.APIServer))
	return d, err
}

// serving returns nil if etcd and the Kubernetes API both answer.
func (r *run) serving(ctx context.Context) error {
	if _, err := r.members(ctx, r.task.ControlPlanes); err != nil {
		return err
	}
	_, err := r.kube.readyServer(ctx)
	return err
}
