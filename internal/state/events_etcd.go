package state

import (
	"slices"
	"time"

	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// The events in this file are about backups, restores and the size of etcd.

// InstanceChosen fixes the name under which the cluster's backups are known as its own.
type InstanceChosen struct{ Instance string }

func (e InstanceChosen) apply(s *State) { s.Record.Instance = e.Instance }

// BackupsRequested notes when the first backup became due, so that it can become overdue.
type BackupsRequested struct{ At time.Time }

func (e BackupsRequested) apply(s *State) { s.Record.Progress.BackupDueSince = e.At }

// BackedUp replaces what is known of the last backup.
type BackedUp struct{ Backup record.Backup }

func (e BackedUp) apply(s *State) {
	s.Record.Progress.Backup, s.Record.Progress.BackupDueSince = e.Backup, time.Time{}
}

// UpgradeEnded means that the next upgrade needs a backup of its own, even if it is to the same versions.
type UpgradeEnded struct{}

func (UpgradeEnded) apply(s *State) { s.Record.Progress.Backup.Upgrade = "" }

// EtcdMeasured replaces the sizes. Without Members they are unknown.
type EtcdMeasured struct{ Members []task.EtcdMember }

func (e EtcdMeasured) apply(s *State) {
	etcd := record.Etcd{Members: len(e.Members), DefragmentedAt: s.Record.Progress.Etcd.DefragmentedAt}
	for _, m := range e.Members {
		if m.Size > etcd.Size {
			etcd.Size, etcd.InUse = m.Size, m.InUse
		}
		etcd.Fragmented = etcd.Fragmented || m.IsWorthDefragmenting()
	}
	s.Record.Progress.Etcd = etcd
}

// Defragmented means that a defragment step has succeeded.
type Defragmented struct{ At time.Time }

func (e Defragmented) apply(s *State) { s.Record.Progress.Etcd.DefragmentedAt = e.At }

// RestoreAdvanced says how far the restore has come. The zero value ends one that is no longer asked for.
type RestoreAdvanced struct{ Restore record.Restore }

func (e RestoreAdvanced) apply(s *State) { s.Record.Restore = e.Restore }

// ControlPlaneGivenUp means that the node's server goes, though it may still be a member of etcd.
type ControlPlaneGivenUp struct{ Node string }

func (e ControlPlaneGivenUp) apply(s *State) {
	if p := &s.Record.Progress; !slices.Contains(p.GivenUp, e.Node) {
		p.GivenUp = append(slices.Clip(p.GivenUp), e.Node)
	}
}

// LeftEtcd undoes ControlPlaneGivenUp.
type LeftEtcd struct{ Node string }

func (e LeftEtcd) apply(s *State) {
	s.Record.Progress.GivenUp = slices.DeleteFunc(slices.Clone(s.Record.Progress.GivenUp), is(e.Node))
}

// maxPastRestores is how many ids are remembered.
const maxPastRestores = 32

// Restored means that the cluster runs on a backup's data. Whatever was synced or checked before no longer holds.
type Restored struct{ Restore record.PastRestore }

func (e Restored) apply(s *State) {
	r := &s.Record
	if !r.HasRestored(e.Restore.Token) {
		r.Restores = append(slices.Clone(r.Restores[max(0, len(r.Restores)+1-maxPastRestores):]), e.Restore)
	}
	r.Restore, r.Bootstrapped, r.Progress.GivenUp = record.Restore{}, true, nil
	// A backup is due at once, because the latest may have the very damage that the restore has undone.
	r.Progress.Backup.Destination = ""
	// The rest of Synced stays, because the addons and the kubelets' version depend on it.
	r.Progress.Synced.Taints, r.Progress.Health.StateDigest, r.Progress.Repairs = "", "", nil
}
