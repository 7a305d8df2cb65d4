package rollout

import (
	"github.com/functiontaloscluster/function-talos-cluster/internal/membership"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// A Disruption is an operation's wish to take a node out of service, or to wipe it.
type Disruption struct {
	Node    *membership.Node
	Kind    task.Kind
	Urgency Urgency
}

// Urgency says which guards a disruption must pass.
type Urgency int

// The values of Urgency.
const (
	// Planned is a part of a rollout. It waits for a healthy cluster, and for its turn.
	Planned Urgency = iota

	// Immediate does not: its node is out of service already, or is to go by force.
	Immediate

	// Repairing is for a node that has stayed unhealthy. Nobody has asked for it, so it has the most to prove.
	Repairing
)

func disruptions(nodes membership.Nodes, kind task.Kind, urgency Urgency) []Disruption {
	out := make([]Disruption, len(nodes))
	for i, n := range nodes {
		out[i] = Disruption{Node: n, Kind: kind, Urgency: urgency}
	}
	return out
}

// A guard says why a disruption may not start now, or returns the zero value.
type guard func(situation, Disruption) Wait

// guards is the one place that decides whether a disruption may start. The first that blocks gives the reason.
// The step itself then checks the live cluster once more, for quorum and for maxUnavailable.
var guards = map[Urgency][]guard{
	Planned:   {notPaused, editAccepted, adoptionAllows, schematicsConfirmed, controlPlanesReady, notHalted, newNodesFirst, oneRemovalAtATime, withinMaxUnavailable, controlPlaneConfigsKnown, syncedBeforeWorkers, inWindow, backedUp},
	Immediate: {notPaused, editAccepted, adoptionAllows, schematicsConfirmed, oneControlPlaneRemovalAtATime, noBlindUpgrade, noOtherFailedControlPlane, inWindow, backedUp},
	Repairing: {notPaused, faultIsTheNodes, otherControlPlanesHealthy, isReplaceable},
}

// admit returns the nodes whose disruption no guard blocks, and the reason of the last that one does.
func admit(v View, wanted []Disruption) (allowed membership.Nodes, blocked Wait) {
	if len(wanted) == 0 {
		return nil, Wait{}
	}
	s := assess(v)
	for _, d := range wanted {
		if wait := s.judge(d); wait.Blocks() {
			blocked = wait
		} else {
			allowed = append(allowed, d.Node)
		}
	}
	return allowed, blocked
}

func (s situation) judge(d Disruption) Wait {
	for _, check := range guards[d.Urgency] {
		if wait := check(s, d); wait.Blocks() {
			return wait
		}
	}
	return Wait{}
}

// waitFor is a Wait about a node, or the zero value if that is nil.
func waitFor(reason WaitReason, n *membership.Node) Wait {
	if n == nil {
		return Wait{}
	}
	return Wait{Reason: reason, Subject: n.Name}
}

func notPaused(s situation, _ Disruption) Wait {
	if s.paused() {
		return Wait{Reason: Paused}
	}
	return Wait{}
}

// editAccepted starts nothing that only the last accepted spec asks for. The refused edit may have been meant to take it back.
func editAccepted(s situation, d Disruption) Wait {
	asked := d.Urgency == Planned || d.Kind == task.Install || (d.Kind == task.Remove && d.Node.IsRetired() && !d.Node.Removal.Started)
	if s.Cluster.Request.EditRefused && asked && d.Kind != task.Defragment {
		return Wait{Reason: EditRefused}
	}
	return Wait{}
}

// schematicsConfirmed keeps an edit with a misspelt extension from every node, in whichever pool the mistake is.
// A node that is out of service already waits only for its own pool's.
func schematicsConfirmed(s situation, d Disruption) Wait {
	switch {
	case s.Cluster.IsUndoingAdoption():
		// The misspelt extension may be the reason for the undo.
	case d.Urgency == Planned && d.Kind != task.Defragment:
		return s.unconfirmedSchematic
	case d.Kind == task.Update || d.Kind == task.Install:
		return schematicBlockedBy(s.Plan, d.Node.Pool)
	}
	return Wait{}
}

// backedUp holds an upgrade until its backup has been taken. It is the last guard, so that the backup is taken at the last moment.
func backedUp(s situation, d Disruption) Wait {
	// A correction must get through, and a cluster that is down cannot be backed up.
	corrects := d.Node.Unverified || d.Node.UncheckedSinceUpdate || s.health().CheckFailed()
	if d.Kind != task.Update || corrects || !s.upgrades(d.Node) || !s.lacksBackup() {
		return Wait{}
	}
	return Wait{Reason: BackupPending}
}

func controlPlanesReady(s situation, _ Disruption) Wait {
	return waitFor(ControlPlaneNotReady, s.ControlPlanes().First(func(n *membership.Node) bool {
		joining := n.MayHaveConfig() && !n.HasJoined()
		unreachable := n.HasJoined() && !s.machine(n).Endpoint.IsValid()
		return joining || unreachable || n.ServerMissing() || n.Removal.Started
	}))
}

// notHalted stops updates and automatic replacements after a failure. A node that the spec asks to go
// may be the unhealthy one, or make room for a cure, so the remove step's own checks decide on it.
func notHalted(s situation, d Disruption) Wait {
	if !s.halted && !s.syncFailed {
		return Wait{}
	}
	exempt := d.Node.Intent.Reason != membership.ShapeChanged || s.blocksOnlyItself(d.Node)
	if d.Kind != task.Remove {
		// Sync applies manifests from the control planes' config, so a correction must reach them.
		exempt = !s.halted && d.Node.IsControlPlane()
	}
	if exempt {
		return Wait{}
	}
	return Wait{Reason: Halted}
}

// newNodesFirst lets the new nodes of an edit join before its old ones go.
func newNodesFirst(s situation, d Disruption) Wait {
	if d.Kind != task.Remove || d.Node.IsRetired() {
		return Wait{}
	}
	if pool := s.AwaitedPool(d.Node.Pool); pool != "" {
		return Wait{Reason: NewNodesJoining, Subject: pool}
	}
	return Wait{}
}

func oneRemovalAtATime(s situation, d Disruption) Wait {
	// An unhealthy node may be what the unfinished removal waits for.
	if d.Kind != task.Remove || d.Node.FailedCheck {
		return Wait{}
	}
	return waitFor(RemovalUnfinished, s.unfinishedRemoval)
}

func withinMaxUnavailable(s situation, d Disruption) Wait {
	n := d.Node
	// Removing a node that is unavailable already takes nothing more away. For a control plane, the step checks quorum.
	exempt := d.Kind == task.Remove && (n.FailedCheck || n.Unverified || n.IsControlPlane())
	if exempt || s.room[n.Pool] > 0 {
		return Wait{}
	}
	return Wait{Reason: MaxUnavailable, Subject: n.Pool.Name}
}

// controlPlaneConfigsKnown keeps the workers from getting ahead of a control plane that cannot be updated.
func controlPlaneConfigsKnown(s situation, d Disruption) Wait {
	if d.Kind != task.Update {
		return Wait{}
	}
	return waitFor(ControlPlaneConfigUnknown, s.ControlPlanes().First(func(n *membership.Node) bool {
		return n.HasJoined() && !n.IsToBeRemoved() && s.config(n) == nil
	}))
}

// syncedBeforeWorkers lets kube-proxy and the other manifests follow the control planes before any worker does.
func syncedBeforeWorkers(s situation, d Disruption) Wait {
	switch {
	case d.Kind != task.Update || d.Node.IsControlPlane() || !s.syncDue():
		return Wait{}
	case s.ObjectsWaitFor != "":
		return Wait{Reason: NeedUnmet, Subject: s.ObjectsWaitFor}
	}
	return Wait{Reason: SyncPending}
}

// oneControlPlaneRemovalAtATime begins no second removal of a control plane, unless that one is dead or forced.
func oneControlPlaneRemovalAtATime(s situation, d Disruption) Wait {
	mayBeAlive := func(n *membership.Node) bool { return !n.ServerMissing() && !n.Intent.Force }
	if d.Kind != task.Remove || !d.Node.IsControlPlane() || !mayBeAlive(d.Node) {
		return Wait{}
	}
	if first := s.ControlPlanes().First(func(n *membership.Node) bool { return n.Removal.Started && mayBeAlive(n) }); first != d.Node {
		return waitFor(RemovalUnfinished, first)
	}
	return Wait{}
}

// noBlindUpgrade keeps a repair from starting an upgrade while the cluster is down or cannot be
// checked. Correcting an update that has failed on this very node is allowed.
func noBlindUpgrade(s situation, d Disruption) Wait {
	n := d.Node
	if d.Kind != task.Update || !s.health().CheckFailed() || n.Applied.Talos == "" || n.UncheckedSinceUpdate {
		return Wait{}
	}
	runs, want := n.Applied, s.config(n).Applied
	upgradesTalos := runs.Talos != want.Talos || runs.Schematic != want.Schematic
	upgradesKubernetes := runs.Kubelet != want.Kubelet || runs.ControlPlaneVersion != want.ControlPlaneVersion
	// Once an API server has the new version, the spec may be unable to go back, and a corrected config must still get through.
	kubernetesBegun := s.ControlPlanes().Any(func(n *membership.Node) bool { return n.Applied.ControlPlaneVersion == s.Cluster.Kubernetes.String() })
	if upgradesTalos || (upgradesKubernetes && !kubernetesBegun) {
		return Wait{Reason: ClusterUnchecked}
	}
	return Wait{}
}

// noOtherFailedControlPlane keeps a config that has just broken one control plane from a second one.
func noOtherFailedControlPlane(s situation, d Disruption) Wait {
	if d.Kind != task.Update || !d.Node.IsControlPlane() || d.Node.Unverified {
		return Wait{}
	}
	return waitFor(ControlPlaneUpdateFailed, s.ControlPlanes().First(func(n *membership.Node) bool {
		last, failed := s.failedOn(task.Update, n)
		failedBeforeChange := last.Code == task.QuorumAtRisk || last.Code == task.ClusterDown
		return failed && !failedBeforeChange && !n.IsToBeRemoved()
	}))
}
