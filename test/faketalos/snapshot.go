package faketalos

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"

	"github.com/siderolabs/talos/pkg/machinery/api/common"
	"github.com/siderolabs/talos/pkg/machinery/api/machine"
)

// A Datastore is what holds the objects of the Fleet's backend. It must not call the Fleet.
type Datastore interface {
	// Snapshot is in etcd's format: a database, and then its SHA-256.
	Snapshot() ([]byte, error)

	// Restore replaces everything with a snapshot, and returns when the backend serves again.
	Restore(snapshot []byte) error
}

const (
	pageSize  = 4096
	chunkSize = 32 << 10
)

// SnapshotOf makes a snapshot of any content, which it pads with zeros to whole pages.
func SnapshotOf(content []byte) []byte {
	db := slices.Concat(content, make([]byte, pageSize-len(content)%pageSize))
	sum := sha256.Sum256(db)
	return append(db, sum[:]...)
}

// ContentOf undoes SnapshotOf.
func ContentOf(snapshot []byte) ([]byte, error) {
	db := snapshot[:max(0, len(snapshot)-sha256.Size)]
	if sum := sha256.Sum256(db); !bytes.Equal(sum[:], snapshot[len(db):]) {
		return nil, errors.New("the snapshot does not end with its checksum")
	}
	return bytes.TrimRight(db, "\x00"), nil
}

// detached is the Datastore of a backend whose objects are in no snapshot, and stay as they are.
type detached struct{}

func (detached) Snapshot() ([]byte, error) {
	return SnapshotOf(bytes.Repeat([]byte("faketalos "), chunkSize/4)), nil
}

func (detached) Restore([]byte) error { return nil }

// EtcdSnapshot asks for no quorum, and a failed read ends it with no error (v1.13.9, v1alpha1_server.go).
func (machineService) EtcdSnapshot(_ *machine.EtcdSnapshotRequest, stream machine.MachineService_EtcdSnapshotServer) error {
	n := target(stream.Context())
	if _, err := n.idleCluster(); err != nil && !errors.Is(err, errNoLeader) {
		return err
	}
	snapshot, err := n.fleet.opts.Datastore.Snapshot()
	if err != nil {
		return fmt.Errorf("failed reading etcd snapshot: %w", err)
	}
	saved := n.member().database
	saved.alarms = nil
	for _, a := range n.data.alarms() {
		saved.alarms = append(saved.alarms, a.GetAlarm())
	}
	n.fleet.snapshots[sha256.Sum256(snapshot)] = saved
	if n.faults.ShortSnapshot {
		snapshot = snapshot[:len(snapshot)/2]
	}
	for chunk := range slices.Chunk(snapshot, chunkSize) {
		if err := stream.Send(&common.Data{Bytes: chunk}); err != nil {
			return err
		}
	}
	return nil
}
