package faketalos

import (
	"crypto/sha256"
	"errors"
	"io"
	"slices"

	"github.com/siderolabs/talos/pkg/machinery/api/machine"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
)

// ticksToRecover is how long after the bootstrap the restore of a snapshot ends.
const ticksToRecover = 3

// A recovery is a bootstrap from a snapshot that has been accepted, and has yet to write any data.
type recovery struct {
	endsAt int

	// stopped means that a second bootstrap has stopped the service meanwhile.
	stopped bool
}

// EtcdRecover stores a file on the data partition, and checks nothing in it. A broken
// upload takes an earlier one with it (v1.13.9, v1alpha1_server.go).
func (machineService) EtcdRecover(stream machine.MachineService_EtcdRecoverServer) error {
	n := target(stream.Context())
	if !n.serving() {
		return status.Error(codes.FailedPrecondition, "etcd service is not ready for recovery yet")
	}
	if err := controlPlaneOnly(n); err != nil {
		return err
	}
	n.uploaded = nil
	for file := []byte{}; ; {
		chunk, err := stream.Recv()
		if errors.Is(err, io.EOF) {
			n.uploaded = file
			return stream.SendAndClose(&machine.EtcdRecoverResponse{Messages: []*machine.EtcdRecover{{}}})
		}
		if err != nil {
			return err
		}
		file = append(file, chunk.GetBytes()...)
	}
}

// beginRecovery only restarts the service, which restores the snapshot while it prepares. A second request
// stops it, waits for that restore, finds data, and does not start it again (v1.13.9, services/etcd.go, BootstrapEtcd).
func (n *node) beginRecovery() error {
	if n.recovery != nil {
		n.recovery.stopped = true
		return errors.New("etcd data directory is not empty")
	}
	n.recovery = &recovery{endsAt: n.age + ticksToRecover}
	n.leftEtcd, n.etcdFailed = false, false
	return nil
}

// playRecovery ends a recovery that is due. It restores the backend with the Fleet unlocked, because that can take seconds.
func (f *Fleet) playRecovery() {
	f.mu.Lock()
	defer f.mu.Unlock()
	n := f.first(func(n *node) bool {
		return n.recovery != nil && n.serving() && n.age >= n.recovery.endsAt && !n.faults.SlowRecovery
	})
	if n == nil {
		return
	}
	r, snapshot := n.recovery, n.uploaded
	_, err := ContentOf(snapshot)
	survivor := f.first(func(o *node) bool { return o.data != nil })
	if err == nil && !n.faults.Recovery && survivor == nil {
		f.mu.Unlock()
		err = f.opts.Datastore.Restore(snapshot)
		f.mu.Lock()
		if err != nil {
			f.violate(CannotServe, n, err.Error())
		}
	}
	if n.recovery != r {
		// The power went off.
		return
	}
	n.recovery = nil
	switch {
	case err != nil:
		n.etcdFailed = true
	case n.faults.Recovery:
		n.etcdFailed, n.data = true, &etcd{}
	case survivor != nil:
		n.found()
		n.uploaded = nil
		f.violate(SplitBrain, n, "recovered etcd while "+survivor.machine.Name+" has data")
	default:
		f.etcd, n.uploaded, n.etcdStopped = n.found(), nil, r.stopped
		n.member().database = f.snapshots[sha256.Sum256(snapshot)]
		f.recoveries++
		f.written.Store(true)
	}
}

// Recoveries counts the times that the cluster's etcd was replaced with a snapshot.
func (f *Fleet) Recoveries() int {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.recoveries
}

// HoldEtcdData names the machines that have any, whether they are on or off.
func (f *Fleet) HoldEtcdData() []string {
	f.mu.Lock()
	defer f.mu.Unlock()
	var names []string
	for _, n := range f.nodes {
		if n.data != nil {
			names = append(names, n.machine.Name)
		}
	}
	slices.Sort(names)
	return names
}

// Damage spoils a machine's etcd data, if it has any. Its member then does not start again until the data is wiped.
func (f *Fleet) Damage(name string) { f.with(name, func(n *node) { n.damaged = n.data != nil }) }

// PartitionEtcd puts a machine's etcd data on a partition of its own, as Talos 1.14 can.
func (f *Fleet) PartitionEtcd(name string) { f.with(name, func(n *node) { n.etcdPartition = true }) }
