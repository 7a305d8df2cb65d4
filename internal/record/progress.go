package record

import (
	"time"

	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// Progress is the part of the cluster record that can be found out again if it is lost.
type Progress struct {
	// Serial counts the steps, so that no two have one name.
	Serial int `json:"serial,omitempty"`

	// Steps is the step log: the steps that are decided, running or failed. The result of
	// any other Job is ignored.
	Steps []Step `json:"steps,omitempty"`

	Synced Synced `json:"synced,omitzero"`
	Health Health `json:"health,omitzero"`

	// Manifests are by name, for those that may have objects in the workload cluster.
	Manifests map[string]Manifest `json:"manifests,omitempty"`

	// Demand is what the last accepted spec asked of each pool.
	Demand map[string]Demand `json:"demand,omitempty"`

	// Groups are those of the autoscaled pools, by pool.
	Groups map[string]Groups `json:"groups,omitempty"`

	// VolumeSizes are those of the last accepted spec in GB, by <pool>/<volume>.
	VolumeSizes map[string]int64 `json:"volumeSizes,omitempty"`

	// JoinFailures counts how often a node has failed to take its config or to join.
	JoinFailures map[string]int `json:"misses,omitempty"`

	// Attempted has, by node, the newest versions that unfinished updates were to install.
	// An update may take a node back from those, but not from versions installed by hand.
	Attempted map[string]Applied `json:"attempted,omitempty"`

	// BackupDueSince is set while no backup has gone to the spec's destination.
	Backup         Backup    `json:"backup,omitzero"`
	BackupDueSince time.Time `json:"backupDueSince,omitzero"`

	// GivenUp names the control planes that a restore has deleted without taking them out of etcd, until it has replaced that etcd.
	GivenUp []string `json:"givenUp,omitempty"`

	Etcd Etcd `json:"etcd,omitzero"`

	// Repairs are by node, for the unhealthy ones of pools that have repair.
	Repairs map[string]Repair `json:"repairs,omitempty"`

	// Registrations are those of ImageStep that have succeeded, the oldest first.
	Registrations []string     `json:"registrations,omitempty"`
	Images        []BuiltImage `json:"images,omitempty"`

	Retries Retries `json:"retries,omitzero"`

	// Deleting lists the kinds of resource that Crossplane was told to delete, and
	// that may not be gone yet, as <apiVersion>/<kind>.
	Deleting []string `json:"deleting,omitempty"`

	// Warned is a digest of the warnings that were last sent as events.
	Warned string `json:"warned,omitempty"`
}

// A Step is the intent to run a Job, and what its success will mean.
type Step struct {
	// Name is the Job's composition name.
	Name   string    `json:"name"`
	Kind   task.Kind `json:"kind"`
	Serial int       `json:"serial"`

	// InputsDigest covers what decides whether the step can succeed. Attempt counts the earlier
	// failures with the same digest.
	InputsDigest string `json:"key"`
	Attempt      int    `json:"attempt,omitempty"`

	Targets []Target `json:"targets,omitempty"`

	// Joining marks a check of new nodes.
	Joining bool `json:"joining,omitempty"`

	// Old marks a step on a node of an adopted cluster, and Purpose is that of an inspection.
	Old     bool         `json:"old,omitempty"`
	Purpose task.Purpose `json:"purpose,omitempty"`

	// More marks a check that leaves nodes for another.
	More bool `json:"more,omitempty"`

	// Force marks a removal by force, and Repair an update or a reboot of a node that was unhealthy already.
	Force  bool `json:"force,omitempty"`
	Repair bool `json:"repair,omitempty"`

	// Withdrawn means that the spec no longer asks for the step, whose Job is then suspended.
	Withdrawn bool `json:"withdrawn,omitempty"`

	// Synced is for sync and Disk for install. StateDigest is a health check's or an inspection's, or that of the administrators' bindings in a sync.
	Synced      Synced `json:"synced,omitzero"`
	StateDigest string `json:"round,omitempty"`
	Disk        string `json:"disk,omitempty"`

	// Backup has the Destination and the Upgrade of a backup, Restore the stage of a restore, and Reboot the serial number of a reboot.
	Backup  Backup  `json:"backup,omitzero"`
	Restore Restore `json:"restore,omitzero"`
	Reboot  int     `json:"reboot,omitempty"`

	Image ImageStep `json:"image,omitzero"`

	// Manifest is set for a sync of one manifest.
	Manifest ManifestStep `json:"manifest,omitzero"`

	// Failed is when its failure was recorded, and Code the exit code.
	Failed time.Time `json:"failed,omitzero"`
	Code   task.Code `json:"code,omitempty"`

	// Cause is from the report of a failed step whose retry overwrites that report.
	Cause string `json:"cause,omitempty"`
}

// HasFailed reports whether the step has failed, and waits to be tried again.
func (s Step) HasFailed() bool { return !s.Failed.IsZero() }

// A Target is a node that a step is for.
type Target struct {
	Node string `json:"node"`

	// ServerID binds the step's result to one server. It does not count for another of the same name.
	ServerID string `json:"server,omitempty"`

	// Lost means that a restore found the node's server gone.
	Lost bool `json:"lost,omitempty"`

	// Applied is what the node runs once the step has succeeded.
	Applied Applied `json:"applied,omitzero"`
}

// Synced has digests of what sync last put in the workload cluster.
type Synced struct {
	Objects   string `json:"objects,omitempty"`
	Taints    string `json:"taints,omitempty"`
	Manifests string `json:"manifests,omitempty"`

	// Unpruned means that objects which the spec has dropped were left in place.
	Unpruned bool `json:"unpruned,omitempty"`

	// ControlPlaneVersion is the Kubernetes version of the manifests.
	ControlPlaneVersion string `json:"components,omitempty"`
}

// Health is what the health checks found. A round is as many checks as it takes to cover every joined node.
type Health struct {
	// StateDigest covers the state that the latest round was started for. Another digest starts a new round.
	StateDigest string `json:"round,omitempty"`

	// Cursor is the last node that an unfinished round has covered.
	Cursor string `json:"after,omitempty"`

	// At is when a check last finished.
	At time.Time `json:"at,omitzero"`

	Unhealthy []string `json:"unhealthy,omitempty"`

	// Findings are by node, for those that are unhealthy or that may run other versions than their record has.
	Findings map[string]Finding `json:"findings,omitempty"`

	// ClusterCode is the exit code of a check that failed without blaming a node.
	ClusterCode task.Code `json:"fault,omitempty"`

	// StaysDown means that two checks in a row have found the cluster down, and no step has succeeded on a node since.
	StaysDown bool `json:"staysDown,omitempty"`
}

// A Finding is what a check has reported of a node. What it could not tell is empty.
type Finding struct {
	Talos   string `json:"talos,omitempty"`
	Kubelet string `json:"kubelet,omitempty"`

	// Reason says why the node is unhealthy.
	Reason string `json:"reason,omitempty"`
}

// CheckFailed reports whether the last check found the cluster down, or could not reach it.
func (h Health) CheckFailed() bool { return h.ClusterCode != task.Done }

// A Demand is what a spec asked of a pool. Comparing it with the next tells which pools
// one edit has shrunk, and which it has grown.
type Demand struct {
	Count int `json:"count,omitempty"`

	// Missing is how many of those have not joined, and Unlisted how many dedicated
	// servers are still nodes though the spec no longer lists them.
	Missing  int `json:"missing,omitempty"`
	Unlisted int `json:"unlisted,omitempty"`

	// Awaits are the pools whose new nodes must join before any node of this one goes.
	Awaits []string `json:"awaits,omitempty"`
}

// Retries space out the replacement of resources whose creation failed half-way.
type Retries struct {
	// At is when a resource is replaced, by composition name.
	At map[string]time.Time `json:"at,omitempty"`

	// Rounds counts the replacements since a group last worked. A pool's servers are one
	// group, because each replacement has a new name; any other resource is its own.
	Rounds map[string]int `json:"rounds,omitempty"`
}
