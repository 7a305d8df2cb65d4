package step

import (
	"context"

	"github.com/functiontaloscluster/function-talos-cluster/internal/step/failure"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// A sighting is what one look at a control plane tells a restore.
type sighting struct {
	node task.Node

	// machineState has only the boot id and the status. Its machine is nil unless the node has proved its name.
	machineState

	etcd etcdProbe

	// hasLeader means that the member is part of a quorum, whatever its alarms.
	hasLeader bool

	// err says why etcd is unknown: the node is silent, booting or going down.
	err error
}

func (s sighting) answers() bool { return s.machine != nil }
func (s sighting) hasData() bool { return s.err == nil && s.etcd.hasData }

// sightAll looks at the task's nodes, and returns them in its order.
func (r *run) sightAll(ctx context.Context) []sighting {
	return each(r.task.Nodes, func(n task.Node) sighting {
		s := sighting{node: n}
		if s.machine, s.err = r.reach(ctx, n); s.err == nil {
			s.err = s.load(ctx)
		}
		return s
	})
}

func (s *sighting) load(ctx context.Context) error {
	if err := s.read(ctx, s.loadBootID); err != nil {
		return err
	}
	etcd, probeErr := s.probeEtcd(ctx)
	// The status comes after the probe, because a node that is going down unmounts its data and then looks blank.
	if err := s.read(ctx, s.loadStatus); err != nil {
		return err
	}
	if s.stopping() {
		return failure.New(task.ClusterDown, "%s is %s", s.Name, s.status.Stage)
	}
	if s.etcd = etcd; s.etcd.hasData {
		// A member that has started without quorum does not answer at all.
		status, _ := s.etcdStatus(ctx)
		s.hasLeader = status.GetLeader() != 0
	}
	return probeErr
}

func (s *sighting) read(ctx context.Context, load func(context.Context) error) error {
	ctx, cancel := s.call(ctx)
	defer cancel()
	return s.cannot("read the state of", load(ctx))
}

// firstUnknown returns the error of the first node whose etcd is unknown, if there is one.
func firstUnknown(all []sighting) error {
	for _, s := range all {
		if s.err != nil {
			return s.err
		}
	}
	return nil
}

func namesWithData(all []sighting) []string {
	var names []string
	for _, s := range all {
		if s.hasData() {
			names = append(names, s.Name)
		}
	}
	return names
}

func hasLeader(s sighting) bool { return s.hasLeader }
