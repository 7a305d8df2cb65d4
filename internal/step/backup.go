package step

import (
	"cmp"
	"context"
	"slices"
	"time"

	machineapi "github.com/siderolabs/talos/pkg/machinery/api/machine"

	"github.com/functiontaloscluster/function-talos-cluster/internal/step/archive"
	"github.com/functiontaloscluster/function-talos-cluster/internal/step/deadline"
	"github.com/functiontaloscluster/function-talos-cluster/internal/step/failure"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// backupStep writes a snapshot of etcd to the store, and then deletes the oldest backups.
var backupStep = clusterStep{do: (*run).backup, talosOnly: func(task.Task) bool { return true }, proxyToControlPlanes: true}

func (r *run) backup(ctx context.Context) error {
	a := r.task.Archiving
	bucket, err := archive.Open(a.Store, r.dial)
	if err != nil {
		return err
	}
	defer bucket.Close()
	if err := r.await(ctx, r.grace, func(ctx context.Context) error { return r.backUpAnyMember(ctx, bucket) }); err != nil {
		return err
	}

	deleted, err := bucket.Prune(ctx, a.Origin, a.Keep, r.found.Backup)
	for _, name := range deleted {
		r.log.Printf("deleted backup %s", name)
	}
	if err != nil {
		// The new backup is good, and the next one prunes again.
		r.log.Printf("old backups stay: %v", err)
		r.found.Cause = failure.Cause(err)
	}
	return nil
}

// backUpAnyMember goes on to the next member if a snapshot is not whole.
func (r *run) backUpAnyMember(ctx context.Context, bucket *archive.Bucket) error {
	sources, err := r.snapshotSources(ctx)
	for _, m := range sources {
		if r.found.Backup, err = m.backUp(ctx, bucket, r.task.Archiving); err == nil {
			r.log.Printf("wrote backup %s from %s", r.found.Backup, m.Name)
			return nil
		}
		if failure.Code(err) != task.BadSnapshot || deadline.Err(ctx) != nil {
			return err
		}
		r.log.Printf("%s gave no whole snapshot: %v", m.Name, err)
	}
	return err
}

func (m *machine) backUp(ctx context.Context, bucket *archive.Bucket, a task.Archiving) (string, error) {
	snapshot, err := m.openSnapshot(ctx)
	if err != nil {
		return "", err
	}
	defer snapshot.close()
	return bucket.Write(ctx, a, snapshot, time.Now())
}

// A snapshotSource is a control plane and the status of its member, or the reason why it has none that will do.
type snapshotSource struct {
	*machine
	status *machineapi.EtcdMemberStatus
	err    error
}

// snapshotSources returns the members whose data is current, the most current first.
// Talos takes a snapshot of any, even of one that has been cut off for days.
func (r *run) snapshotSources(ctx context.Context) ([]snapshotSource, error) {
	all := each(r.task.ControlPlanes, func(n task.Node) snapshotSource { return r.askSource(ctx, n) })
	var errs []error
	for _, s := range all {
		if failure.IsFinal(s.err) {
			return nil, s.err
		}
		errs = append(errs, s.err)
	}
	sources := slices.DeleteFunc(all, func(s snapshotSource) bool { return s.err != nil })
	if len(sources) == 0 {
		return nil, failure.New(task.ClusterDown, "no control plane serves etcd: %w", cmp.Or(append(errs, errNoControlPlane)...))
	}
	slices.SortStableFunc(sources, func(a, b snapshotSource) int {
		return cmp.Compare(b.status.GetRaftAppliedIndex(), a.status.GetRaftAppliedIndex())
	})
	return sources, nil
}

func (r *run) askSource(ctx context.Context, n task.Node) (s snapshotSource) {
	// The role os:etcd:backup may not ask for the hostname, so the member's name stands in for it.
	if s.machine, s.err = r.reachBy(ctx, n, (*machine).identifyMember); s.err != nil {
		return s
	}
	switch s.status, s.err = s.etcdStatus(ctx); {
	case s.err != nil:
	case hasAlarm(s.status, machineapi.EtcdMemberAlarm_CORRUPT):
		// The alarm is in every member's data, and a restore would bring it back.
		s.err = failure.Final(failure.New(task.BadSnapshot, "etcd has the alarm CORRUPT, so a snapshot cannot be trusted"))
	case s.status.GetLeader() == 0:
		s.err = failure.Errorf("etcd on %s has no leader", n.Name)
	case s.status.GetIsLearner():
		s.err = failure.Errorf("etcd on %s is still a learner", n.Name)
	}
	return s
}

// identifyMember fails if the machine's etcd is a member of another name. Without a
// leader there is no list of members, and it is left to the caller to refuse that.
func (m *machine) identifyMember(ctx context.Context) error {
	ctx, cancel := m.call(ctx)
	defer cancel()
	rsp, err := m.client.EtcdStatus(ctx)
	status := first(rsp.GetMessages()).GetMemberStatus()
	if err != nil || status.GetLeader() == 0 || status.GetIsLearner() {
		return err
	}
	list, err := m.client.EtcdMemberList(ctx, &machineapi.EtcdMemberListRequest{QueryLocal: true})
	if err != nil {
		return err
	}
	if (memberList{members: first(list.GetMessages()).GetMembers()}).find(m.Node).GetId() != status.GetMemberId() {
		return errWrongHostname
	}
	return nil
}
