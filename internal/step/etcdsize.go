package step

import (
	"context"
	"slices"
	"time"

	machineapi "github.com/siderolabs/talos/pkg/machinery/api/machine"

	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// sizeTimeout is the most that a dead control plane adds to a step that reports etcd's sizes.
const sizeTimeout = 3 * time.Second

// startReadingSizes asks every control plane in the background. The function that it returns must be called. That
// gives the sizes that have arrived, in the order of the control planes, and waits only if sizeTimeout has not passed yet.
func (r *run) startReadingSizes(ctx context.Context) func() []task.EtcdMember {
	ctx, cancel := context.WithCancel(ctx)
	giveUpAt, read := time.Now().Add(sizeTimeout), make(chan []task.EtcdMember, 1)
	go func() {
		sizes := each(r.task.ControlPlanes, func(n task.Node) task.EtcdMember { return r.readSize(ctx, n) })
		read <- slices.DeleteFunc(sizes, func(m task.EtcdMember) bool { return m.Size == 0 })
	}()
	return func() []task.EtcdMember {
		defer cancel()
		defer time.AfterFunc(time.Until(giveUpAt), cancel).Stop()
		return <-read
	}
}

// readSize returns no size for a member that does not answer.
func (r *run) readSize(ctx context.Context, n task.Node) task.EtcdMember {
	m, err := r.reach(ctx, n)
	if err != nil {
		return task.EtcdMember{}
	}
	status, err := m.readMember(ctx)
	if err != nil {
		return task.EtcdMember{}
	}
	return sizeOf(n, status)
}

func sizeOf(n task.Node, status *machineapi.EtcdMemberStatus) task.EtcdMember {
	return task.EtcdMember{Name: n.Name, Size: status.GetDbSize(), InUse: status.GetDbSizeInUse()}
}
