package pki

import (
	"slices"

	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/membership"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
	"github.com/functiontaloscluster/function-talos-cluster/internal/state"
)

// A Wait says why a rotation does not begin, or does not go on to its next pass. The zero value is no reason.
type Wait struct {
	Reason WaitReason

	// Nodes are those that the Reason is about.
	Nodes []string
}

// Blocks reports whether there is a reason.
func (w Wait) Blocks() bool { return w.Reason != NotWaiting }

// A WaitReason is a kind of Wait.
type WaitReason int

// The reasons.
const (
	NotWaiting WaitReason = iota

	// Paused is spec.rollout.paused, and EditRefused means that the last accepted spec is in force.
	Paused
	EditRefused

	// KeysNotStored means that the new bundle's Secret, or its fingerprint in the record, is not observed yet.
	KeysNotStored

	// NodesUnconfirmed means that no check has found the Nodes healthy with the config of the pass.
	NodesUnconfirmed

	// RebootsLeft means that a node has pods from before it trusted the new authorities.
	RebootsLeft

	// StepActive means that a step may still use the configs or the certificates of the pass.
	StepActive

	// ClientsBehind means that the kubeconfig or the talosconfig Secret lacks what the next pass needs.
	ClientsBehind
)

// Progress is what a call makes of the rotation.
type Progress struct {
	// Pending means that one is under way or is due.
	Pending bool

	Waiting Wait

	// Event is for the cluster record.
	Event state.Event
}

// nextPass follows each pass that is under way, but for ReadyToIssue, which the first step of the next one ends.
var nextPass = map[record.Pass]record.Pass{
	record.TrustOnControlPlanes: record.TrustOnWorkers,
	record.TrustOnWorkers:       record.RestartPods,
	record.RestartPods:          record.ReadyToIssue,
	record.IssueOnControlPlanes: record.IssueOnWorkers,
	record.IssueOnWorkers:       record.DropOnControlPlanes,
	record.DropOnControlPlanes:  record.DropOnWorkers,
	record.DropOnWorkers:        record.Rotated,
	record.Undoing:              record.Undone,
}

// RebootKey asks for the reboot of every node, in the pass that needs it.
func (k Keys) RebootKey() string {
	if k.Rotation.Pass != record.RestartPods {
		return ""
	}
	return k.Rotation.To.Fingerprint
}

// Advance records the next pass once the present one is complete. The plan has the steps and the servers that this call
// has decided. clientsAreCurrent means that the observed kubeconfig and talosconfig have what this pass gives them.
func (k Keys) Advance(plan membership.Plan, clientsAreCurrent bool) Progress {
	rotation := k.Rotation
	_, generation := rotation.Outcome()
	out := Progress{Pending: rotation.IsUnderWay() || k.prepared.IsUnderWay() || plan.Cluster.Spec.PKI.Generation > generation}
	switch {
	case rotation.IsUnderWay():
		if out.Waiting = k.waitsFor(plan, clientsAreCurrent); !out.Waiting.Blocks() {
			rotation.Pass = max(rotation.Pass, nextPass[rotation.Pass])
		}
	case k.prepared.IsUnderWay():
		rotation, out.Waiting = k.prepared, Wait{Reason: KeysNotStored}
	case out.Pending:
		if out.Waiting = heldByPerson(plan.Cluster); !out.Waiting.Blocks() {
			out.Waiting.Reason = KeysNotStored
		}
	}
	out.Event = state.RotationAdvanced{Rotation: rotation}
	return out
}

func heldByPerson(c *cluster.Cluster) Wait {
	switch {
	case c.Spec.Rollout.Paused:
		return Wait{Reason: Paused}
	case c.Request.EditRefused:
		return Wait{Reason: EditRefused}
	}
	return Wait{}
}

func (k Keys) waitsFor(plan membership.Plan, clientsAreCurrent bool) Wait {
	// A server whose user data has a config counts from the call that creates it, and so does a node that is being sent one.
	// One whose server is missing may still run, so it counts until it has been removed.
	unconfirmed := plan.Nodes.Filter(func(n *membership.Node) bool {
		confirmed := n.HasJoined() && n.AppliedIsKnown() && !n.UncheckedSinceUpdate && n.Applied.Authorities == k.Rotation.AuthoritiesOf(n.IsControlPlane())
		return n.MayHaveConfig() && (n.ServerMissing() || !confirmed)
	})
	switch held := heldByPerson(plan.Cluster); {
	case held.Blocks():
		return held
	case len(unconfirmed) > 0:
		return Wait{Reason: NodesUnconfirmed, Nodes: unconfirmed.Names()}
	case k.RebootKey() != "" && !plan.Record.RebootIsDone(k.RebootKey()):
		return Wait{Reason: RebootsLeft}
	case slices.ContainsFunc(plan.Record.Progress.Steps, func(step record.Step) bool { return !step.HasFailed() }):
		return Wait{Reason: StepActive}
	case !clientsAreCurrent:
		return Wait{Reason: ClientsBehind}
	}
	return Wait{}
}
