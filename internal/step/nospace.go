package step

import (
	"context"
	"fmt"
	"math"
	"strconv"

	"github.com/siderolabs/talos/pkg/machinery/resources/config"

	"github.com/functiontaloscluster/function-talos-cluster/internal/step/failure"
	"github.com/functiontaloscluster/function-talos-cluster/internal/step/wait"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

const (
	// defaultQuota is etcd's, which Talos does not change.
	defaultQuota = 2 << 30

	// quietPolls is how long the alarm must stay off. etcd raises it at a write, and kubelets write every 10 seconds.
	quietPolls = 5
)

// endNoSpace disarms the alarm NOSPACE, after every member has been defragmented.
func (r *run) endNoSpace(ctx context.Context) error {
	if err := r.await(ctx, r.grace, r.disarm); err != nil {
		return err
	}
	for range quietPolls {
		if !wait.Sleep(ctx, r.poll) {
			return failure.Errorf("the time ran out before etcd was seen to accept writes")
		}
		if err := r.await(ctx, r.grace, r.checkNotFull); err != nil {
			return err
		}
	}
	return nil
}

// disarm relies on readVoters, which fails on an alarm CORRUPT. Talos's call would clear that too.
func (r *run) disarm(ctx context.Context) error {
	voters, err := r.readVotersToDefragment(ctx)
	if err != nil || !voters.isFull() {
		return err
	}
	for _, v := range voters {
		quota, err := v.etcdQuota(ctx)
		if err != nil {
			return err
		}
		if v.size.Size >= quota {
			return failure.Final(failure.New(task.EtcdFull, "etcd on %s is defragmented, and the data in use still fills its quota of %d MiB", v.Name, quota>>20))
		}
	}
	r.log.Print("disarming the alarm NOSPACE")
	ctx, cancel := voters[0].call(ctx)
	defer cancel()
	_, err = voters[0].client.EtcdAlarmDisarm(ctx)
	return failure.WithCode(task.Transient, voters[0].cannot("disarm etcd's alarm on", err))
}

func (r *run) checkNotFull(ctx context.Context) error {
	err := r.etcdTakesWrites(ctx)
	if failure.Code(err) == task.EtcdFull {
		return failure.Final(failure.New(task.EtcdFull, "etcd is defragmented, but the data in use fills its quota again at once"))
	}
	return err
}

// etcdQuota returns the quota in the running config, in bytes.
func (m *machine) etcdQuota(ctx context.Context) (int64, error) {
	ctx, cancel := m.call(ctx)
	defer cancel()
	running, err := m.configOf(ctx, config.ActiveID)
	if err != nil {
		return 0, m.cannot("read the config of", err)
	}
	s, err := summarize(running)
	if err != nil {
		return 0, failure.Wrapf(err, "cannot read the config of %s", m.Name)
	}
	return s.etcdQuota(), nil
}

// etcdQuota reads the argument as etcd does: the last of several counts, 0 is the default, and less is no limit.
func (s summary) etcdQuota() int64 {
	args, _ := s.etcd["extraArgs"].(map[string]any)
	arg := args["quota-backend-bytes"]
	if list, ok := arg.([]any); ok && len(list) > 0 {
		arg = list[len(list)-1]
	}
	switch quota, err := strconv.ParseInt(fmt.Sprint(arg), 0, 64); {
	case err != nil || quota == 0:
		return defaultQuota
	case quota < 0:
		return math.MaxInt64
	default:
		return quota
	}
}
