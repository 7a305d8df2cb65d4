package step

import (
	"cmp"
	"context"

	"github.com/cosi-project/runtime/pkg/safe"
	"github.com/cosi-project/runtime/pkg/state"
	machineapi "github.com/siderolabs/talos/pkg/machinery/api/machine"
	"github.com/siderolabs/talos/pkg/machinery/constants"
	"github.com/siderolabs/talos/pkg/machinery/resources/block"

	"github.com/functiontaloscluster/function-talos-cluster/internal/step/archive"
	"github.com/functiontaloscluster/function-talos-cluster/internal/step/failure"
	"github.com/functiontaloscluster/function-talos-cluster/internal/step/wait"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// A wiper empties etcd's data on every control plane, and uploads a snapshot to the first.
type wiper struct {
	*run
	backup *archive.Backup

	// stuck has the boot id of each node that never showed its etcd, and that only Force gets this far.
	stuck map[string]string

	// uploaded means that this run has sent the snapshot. One that is there already may be of another backup.
	uploaded bool
}

// wipe takes the last look of the survey, in which every node has answered.
func (r *run) wipe(ctx context.Context, backup *archive.Backup, surveyed []sighting) error {
	w := &wiper{run: r, backup: backup, stuck: map[string]string{}}
	for _, s := range surveyed {
		if s.err != nil && s.bootID != "" {
			w.stuck[s.Name] = s.bootID
		}
	}
	return r.await(ctx, wait.Forever, w.advance)
}

// advance succeeds when no node has data, both before the upload and after it. A wiped node joins
// whichever members still have quorum, so a node may have to be wiped twice.
func (w *wiper) advance(ctx context.Context) error {
	all := w.sightAll(ctx)
	// All at once, so that none is back before the others have gone down.
	if err := cmp.Or(each(all, func(s sighting) error { return w.empty(ctx, s) })...); err != nil {
		return err
	}
	target := all[0]
	if w.uploaded && target.etcd.hasSnapshot {
		return nil
	}
	if err := w.upload(ctx, target.machine); err != nil {
		return err
	}
	w.uploaded = true
	return failure.New(task.NotRecovered, "%s has the snapshot, and every control plane must still be blank", target.Name)
}

// empty returns nil for a node that has no data, and resets one that has.
func (w *wiper) empty(ctx context.Context, s sighting) error {
	stillStuck := s.answers() && s.err != nil && !s.stopping() && s.bootID != "" && w.stuck[s.Name] == s.bootID
	if !s.hasData() && !stillStuck {
		return s.err
	}
	w.log.Printf("wiping etcd's data on %s", s.Name)
	if err := s.wipeEtcd(ctx); err != nil {
		return err
	}
	return failure.New(task.NotRecovered, "%s has not come back without etcd data", s.Name)
}

// wipeEtcd reboots the machine, which keeps its config. A graceful reset would try to drain it and to leave etcd.
func (m *machine) wipeEtcd(ctx context.Context) error {
	ctx, cancel := m.call(ctx)
	defer cancel()
	partitions := []*machineapi.ResetPartitionSpec{{Label: constants.EphemeralPartitionLabel, Wipe: true}}
	// From Talos 1.14 the volume can be a partition. Before that, Talos refuses a reset that names it.
	volume, err := safe.StateGetByID[*block.VolumeStatus](ctx, m.client.COSI, constants.EtcdDataVolumeID)
	if err != nil && !state.IsNotFoundError(err) {
		return m.cannot("read the volumes of", err)
	}
	if err == nil && volume.TypedSpec().Location != "" {
		partitions = append(partitions, &machineapi.ResetPartitionSpec{Label: constants.EtcdDataVolumeID, Wipe: true})
	}
	return m.cannot("reset", m.client.ResetGeneric(ctx, &machineapi.ResetRequest{
		Reboot: true, Mode: machineapi.ResetRequest_SYSTEM_DISK, SystemPartitionsToWipe: partitions,
	}))
}

func (w *wiper) upload(ctx context.Context, m *machine) error {
	snapshot, err := w.backup.Snapshot()
	if err != nil {
		return err
	}
	defer snapshot.Close()
	return m.cannot("upload the snapshot to", m.sendSnapshot(ctx, snapshot))
}
