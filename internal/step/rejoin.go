package step

import (
	"context"

	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// rebootToJoin gives a new control plane another try at joining etcd, if it has given up.
// It reports whether it had.
func (r *run) rebootToJoin(ctx context.Context, n task.Node) (bool, error) {
	u := &updater{run: r, target: n}
	if err := u.refresh(ctx); err != nil {
		return false, err
	}
	etcd, err := u.now.probeEtcd(ctx)
	if err != nil || !etcd.gaveUp() {
		return false, err
	}
	r.log.Printf("%s has given up joining etcd", n.Name)
	// Its kubelet does not need etcd, so it may run pods.
	if err := u.restart(ctx, u.reboot); err != nil {
		return true, r.giveUp(n.Name, err)
	}
	return true, r.uncordon(n.Name)
}
