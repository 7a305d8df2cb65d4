package step

import (
	"context"

	machineapi "github.com/siderolabs/talos/pkg/machinery/api/machine"

	"github.com/functiontaloscluster/function-talos-cluster/internal/step/failure"
	"github.com/functiontaloscluster/function-talos-cluster/internal/step/wait"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// raiseQuota is update for a control plane while etcd is full. No Node can be cordoned or report then, so it
// reboots without a drain, and waits only for etcd. For that reason it applies no config but one with a higher quota.
func (u *updater) raiseQuota(ctx context.Context) error {
	allVote := func(ctx context.Context) error {
		_, err := u.readVoters(ctx)
		return err
	}
	if u.current.wrongImage() != nil || (u.current.wrongConfig() != nil && !u.raisesQuota()) {
		return failure.New(task.EtcdFull, "etcd is full, and the only change that %s can take meanwhile is a higher quota", u.target.Name)
	}
	if u.current.wrongConfig() != nil {
		if err := u.await(ctx, u.grace, allVote); err != nil {
			return err
		}
		before := u.current.bootID
		rebooting, err := u.applyIfNeeded(ctx, machineState.wrongConfig, u.stageAndReboot)
		if err != nil {
			return err
		}
		if rebooting {
			if err := u.awaitBootAfter(ctx, before, wait.Forever); err != nil {
				return err
			}
		}
	}
	return failure.WithCode(task.NotRecovered, u.await(ctx, wait.Forever, allVote))
}

func (u *updater) raisesQuota() bool {
	running, runningErr := summarize(u.current.config)
	next, nextErr := summarize(u.task.Configs[u.target.State.Revision])
	return runningErr == nil && nextErr == nil && next.etcdQuota() > running.etcdQuota()
}

func (u *updater) stageAndReboot(ctx context.Context) error {
	if err := u.checkConfig(ctx, u.current.machine); err != nil {
		return err
	}
	if _, err := u.apply(ctx, u.current.machine, machineapi.ApplyConfigurationRequest_STAGED, false); err != nil {
		return err
	}
	u.log.Printf("rebooting %s without a drain, to raise etcd's quota", u.target.Name)
	return u.reboot(ctx)
}
