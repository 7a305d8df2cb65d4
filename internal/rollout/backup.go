package rollout

import (
	"cmp"
	"slices"
	"time"

	"github.com/functiontaloscluster/function-talos-cluster/internal/digest"
	"github.com/functiontaloscluster/function-talos-cluster/internal/membership"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
	"github.com/functiontaloscluster/function-talos-cluster/internal/state"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// backupDelay is how long a backup may be due before it is overdue.
const backupDelay = time.Hour

// Backups is what the backup and restore steps need besides the spec.
type Backups struct {
	// Store has its credentials, unless StoreLacks names what is missing. Identity and IdentityLacks are the same for a restore.
	Store                   task.Store
	StoreLacks              string
	Identity, IdentityLacks string

	Origin task.Origin

	// Destination is for record.Backup.
	Destination string

	// KeysStored means that the certificate and the encrypted keys for a backup's task are observed.
	KeysStored bool
}

// backup takes a snapshot of etcd on the schedule, and before an upgrade. It runs beside every other step but a restore.
type backup struct{ defaults }

func (backup) Traits() Traits { return Traits{Kind: task.Backup, ReadOnly: true} }

func (backup) Propose(v View, _ membership.Nodes) Proposal {
	proposal := Proposal{Events: v.reviewBackups()}
	if !v.CanBackUp() || v.Backups.StoreLacks != "" || !v.Backups.KeysStored || v.RestoreIsPending() {
		return proposal
	}
	if anyActive(v.State, func(step record.Step) bool { return step.Kind == task.Backup }) {
		return proposal
	}
	forUpgrade := v.upgradeWaitsOnlyForBackup()
	if !forUpgrade && !v.backupIsDue(0) && !v.hasFailed(task.Backup) {
		return proposal
	}
	step, spec := v.newStep(task.Backup, 30*time.Minute), v.Cluster.Backup
	step.Task.Archiving = task.Archiving{Store: v.Backups.Store, Origin: v.Backups.Origin, Recipients: spec.Recipients, Keep: spec.Keep}
	if step.Step.Backup.Destination = v.Backups.Destination; forUpgrade {
		step.Step.Backup.Upgrade = v.digestVersions()
	}
	proposal.Steps = v.ifDue(step)
	return proposal
}

// CanBackUp reports whether the spec asks for backups, and there is an etcd to take them of.
func (v View) CanBackUp() bool {
	return v.Cluster.Backup != nil && v.Record.Bootstrapped && v.ControlPlanes().Any((*membership.Node).HasJoined)
}

func (v View) reviewBackups() []state.Event {
	var events []state.Event
	p := v.Record.Progress
	if v.Cluster.Backup != nil && v.Record.Instance == "" {
		events = append(events, state.InstanceChosen{Instance: v.Backups.Origin.Instance})
	}
	switch lacksFirst := v.CanBackUp() && !v.HasCurrentBackup(); {
	case lacksFirst && p.BackupDueSince.IsZero():
		events = append(events, state.BackupsRequested{At: v.Jobs.now})
	case !lacksFirst && !p.BackupDueSince.IsZero():
		events = append(events, state.BackupsRequested{})
	}
	if p.Backup.Upgrade != "" && !v.Nodes.Any(v.isBehindSpec) {
		events = append(events, state.UpgradeEnded{})
	}
	return events
}

// HasCurrentBackup reports whether a backup of today's keys has gone to today's bucket and recipients.
func (v View) HasCurrentBackup() bool {
	return v.Record.Progress.Backup.Destination == v.Backups.Destination
}

// backupIsDue reports whether a backup has been due for a time.
func (v View) backupIsDue(since time.Duration) bool {
	p := v.Record.Progress
	if !v.HasCurrentBackup() {
		return record.Elapsed(cmp.Or(p.BackupDueSince, v.Jobs.now), v.Jobs.now, since)
	}
	return record.Elapsed(p.Backup.At, v.Jobs.now, v.Cluster.Backup.Schedule.Next(p.Backup.At).Sub(p.Backup.At)+since)
}

// NextBackup returns when the next backup is due, which may be in the past. It is the zero value
// without etcd.backup, and until the cluster has something to back up.
func (v View) NextBackup() time.Time {
	switch p := v.Record.Progress; {
	case v.Cluster.Backup == nil:
		return time.Time{}
	case v.HasCurrentBackup():
		return v.Cluster.Backup.Schedule.Next(p.Backup.At)
	default:
		return p.BackupDueSince
	}
}

// BackupIsOverdue reports whether a backup should have finished by now.
func (v View) BackupIsOverdue() bool { return v.CanBackUp() && v.backupIsDue(backupDelay) }

// digestVersions tells one upgrade from another.
func (v View) digestVersions() string {
	parts := []string{v.Cluster.Talos.String(), v.Cluster.Kubernetes.String()}
	for _, p := range v.Cluster.Pools {
		parts = append(parts, p.Schematic)
	}
	slices.Sort(parts[2:])
	return digest.Hash(8, slices.Compact(parts)...)
}

// upgrades reports whether a node's next update changes its Talos or its Kubernetes.
func (v View) upgrades(n *membership.Node) bool {
	config := v.config(n)
	if config == nil || !n.HasJoined() || n.Applied.Talos == "" {
		return false
	}
	runs, want := n.Applied, config.Applied
	return changesVersions(runs, want) || runs.Schematic != want.Schematic
}

// isBehindSpec is upgrades, and also true of a kubelet that is held back and of a node whose config is not known.
func (v View) isBehindSpec(n *membership.Node) bool {
	return n.HasJoined() && (v.config(n) == nil || v.upgrades(n) || n.Applied.Kubelet != v.Cluster.Kubernetes.String())
}

// upgradeLacksBackup reports whether an upgrade must wait for its backup.
func (v View) upgradeLacksBackup() bool {
	spec := v.Cluster.Backup
	if spec == nil || v.Record.Progress.Backup.Upgrade == v.digestVersions() {
		return false
	}
	cannotBeTaken := v.hasFailed(task.Backup) || v.Backups.StoreLacks != "" || v.RestoreIsPending()
	return spec.RequiredForUpgrades || !cannotBeTaken
}

// upgradeWaitsOnlyForBackup makes the backup as fresh as it can be: it is taken when the window opens, and not at the edit.
func (v View) upgradeWaitsOnlyForBackup() bool {
	if !v.Nodes.Any(v.upgrades) || !v.upgradeLacksBackup() {
		return false
	}
	s := assess(v)
	return slices.ContainsFunc(slices.Concat(update{}.Disruptions(v), urgentUpdate{}.Disruptions(v)), func(d Disruption) bool { return s.judge(d).Reason == BackupPending })
}

func (backup) Finished(s state.State, step record.Step, result Result) Ending {
	if !result.succeeded() {
		return result.ending()
	}
	return result.ending(state.BackedUp{Backup: record.Backup{
		At: result.At, Name: result.Report.Backup, Problem: result.Report.Cause,
		Destination: step.Backup.Destination, Upgrade: cmp.Or(step.Backup.Upgrade, s.Record.Progress.Backup.Upgrade),
	}})
}

func (backup) StillNeeded(v View, _ record.Step) bool { return v.Cluster.Backup != nil }

// Overtaken stops a backup that could prune, or pass for the latest, what a restore is about to read.
func (backup) Overtaken(v View, step record.Step, running bool) bool {
	return v.RestoreIsPending() || (!running && step.Backup.Destination != v.Backups.Destination)
}
