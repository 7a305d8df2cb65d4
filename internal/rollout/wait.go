package rollout

// A Wait says why a step does not start yet. The zero value is no reason.
type Wait struct {
	Reason WaitReason

	// Subject is the name of the node, pool or need that the Reason is about.
	Subject string
}

// Blocks reports whether there is a reason.
func (w Wait) Blocks() bool { return w.Reason != NotWaiting }

// A WaitReason is a kind of Wait.
type WaitReason int

// The reasons.
const (
	NotWaiting WaitReason = iota

	// Paused is spec.rollout.paused.
	Paused

	// Halted means that a failed step or an unhealthy node stops the rollout.
	Halted

	// ClusterUnchecked means that the cluster is down, or that no check can reach it.
	ClusterUnchecked

	// ControlPlaneNotReady means that the Subject is still joining, is being removed or has no address.
	ControlPlaneNotReady

	// ControlPlaneConfigUnknown means that the Subject's config is not known, or is withheld.
	ControlPlaneConfigUnknown

	// ControlPlaneChanging means that etcd can take no new member while the Subject is down or leaving.
	ControlPlaneChanging

	// ControlPlaneUpdateFailed means that the config has just failed on the Subject.
	ControlPlaneUpdateFailed

	// ServerNotDeleted means that the server of the Subject, a removed node, still exists.
	ServerNotDeleted

	// KubeSpanOff means that the control planes do not run KubeSpan yet.
	KubeSpanOff

	// NewNodesJoining means that the new nodes of the Subject, a pool, have not all joined.
	NewNodesJoining

	// RemovalUnfinished means that the Subject's removal has begun, and is neither finished nor undone.
	RemovalUnfinished

	// MaxUnavailable means that the Subject, a pool, has as many unavailable nodes as it may.
	MaxUnavailable

	// SyncPending means that the workload cluster must be synced first.
	SyncPending

	// EditRefused means that the spec is refused, and that the last accepted one is in force.
	EditRefused

	// WindowClosed means that none of spec.rollout.windows is open.
	WindowClosed

	// BackupPending means that an upgrade's backup has not succeeded yet.
	BackupPending

	// ManyUnhealthy means that too many nodes have failed for the fault to be theirs.
	ManyUnhealthy

	// BrokenByUpdate means that the Subject has not been healthy since its last update.
	BrokenByUpdate

	// TooFewControlPlanes means that etcd has no member to spare.
	TooFewControlPlanes

	// DedicatedServer means that the Subject is one, and HoldsData that it has a data volume.
	DedicatedServer
	HoldsData

	// ReplacementJoining means that the Subject, another node of the pool, is yet to join or to go.
	ReplacementJoining

	// SchematicUnconfirmed means that the Image Factory has not confirmed the schematic of the Subject, a pool.
	SchematicUnconfirmed

	// ImageUnbuilt means that an image of the Subject, a site, is not built yet.
	ImageUnbuilt

	// DependentsRemain means that a chart or a manifest still depends on the Subject, a manifest.
	DependentsRemain

	// InspectionPending means that no inspection of the adopted cluster has passed for this spec.
	InspectionPending

	// AdoptionUnfinished means that the cluster still has, or may have, old nodes.
	AdoptionUnfinished

	// NodeChanging means that the Subject is yet to be updated or removed.
	NodeChanging

	// NeedUnmet means that the Subject, a resource or a fact, is not ready.
	NeedUnmet
)
