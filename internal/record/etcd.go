package record

import (
	"slices"
	"time"

	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// Backup describes the last backup that succeeded.
type Backup struct {
	At time.Time `json:"at,omitzero"`

	// Name is empty if the step's report was lost.
	Name string `json:"name,omitempty"`

	// Problem says why older backups could not be deleted after it.
	Problem string `json:"problem,omitempty"`

	// Destination is a digest of the bucket, the recipients and the keys. Another digest makes a backup due at once.
	Destination string `json:"to,omitempty"`

	// Upgrade is a digest of the versions of the upgrade under way, once its backup has been taken.
	Upgrade string `json:"upgrade,omitempty"`
}

// Etcd is what the last report has told of the database. The sizes are those of the largest member, in bytes.
type Etcd struct {
	Members int   `json:"members,omitempty"`
	Size    int64 `json:"size,omitempty"`
	InUse   int64 `json:"inUse,omitempty"`

	// Fragmented means that a member is worth defragmenting.
	Fragmented     bool      `json:"fragmented,omitempty"`
	DefragmentedAt time.Time `json:"defragmentedAt,omitzero"`
}

// Restore is a restore that has passed its first stage, or has been refused.
type Restore struct {
	// Token is a digest of its id, and Request of all that the spec says about it.
	Token   string `json:"token,omitempty"`
	Request string `json:"request,omitempty"`

	// Stage is the next one to run.
	Stage task.RestoreStage `json:"stage,omitempty"`

	// Backup is the one that was verified. It is empty if the step's report was lost.
	Backup string `json:"backup,omitempty"`

	// Node is the control plane that has been sent the snapshot.
	Node string `json:"node,omitempty"`

	// Refused means that etcd had quorum. The same Request is not tried again, so that it cannot wipe the cluster in a later outage.
	Refused bool `json:"refused,omitempty"`
}

// A PastRestore is one that has finished.
type PastRestore struct {
	Token  string `json:"token"`
	Backup string `json:"backup,omitempty"`

	// Problem says what the restored cluster did not let the step clear away.
	Problem string `json:"problem,omitempty"`
}

// HasRestored reports whether the restore of a token has finished.
func (c Cluster) HasRestored(token string) bool {
	return slices.ContainsFunc(c.Restores, func(r PastRestore) bool { return r.Token == token })
}
