package rollout

import (
	"github.com/functiontaloscluster/function-talos-cluster/internal/membership"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
)

// A Change is something that a rollout would do to a node.
type Change struct {
	Kind ChangeKind

	// To is the version of an upgrade.
	To string

	// Fields names what only a new server can have, for Replace.
	Fields []string
}

// A ChangeKind is a kind of Change.
type ChangeKind int

// The kinds. Each of the first eight is a node's only change.
const (
	// ReplaceMissing is for a node whose server was deleted, and ReplaceHalfCreated for one whose creation failed.
	ReplaceMissing ChangeKind = iota + 1
	ReplaceHalfCreated
	ReplaceUnhealthy

	// RemoveUnneeded is for a node that the autoscaler has chosen.
	RemoveUnneeded

	Remove
	UndoRemoval

	// Retire removes a node once its replacement has joined.
	Retire

	InstallTalos

	// Replace happens only if the node is retired, or its pool's replacePolicy is Auto.
	Replace

	UpgradeTalos
	ChangeSchematic
	UpgradeKubernetes
	RepairDrift
	Reboot
	UpdateConfig
)

// Changes lists what a rollout would do to a node.
func (v View) Changes(n *membership.Node) []Change {
	only := func(kind ChangeKind) []Change { return []Change{{Kind: kind}} }
	switch {
	case n.IsUnneeded():
		return only(RemoveUnneeded)
	case n.ServerMissing():
		return only(ReplaceMissing)
	case n.CreationFailed:
		return only(ReplaceHalfCreated)
	case n.Intent.Reason == membership.Unhealthy:
		return only(ReplaceUnhealthy)
	case n.IsToBeRemoved() && !n.IsBeingReplaced():
		return only(Remove)
	case n.Removal.Started && !n.IsToBeRemoved():
		return only(UndoRemoval)
	case n.IsRetired():
		return only(Retire)
	case n.NeedsInstall:
		return only(InstallTalos)
	case !n.InSpec():
		return nil
	}
	var changes []Change
	m := v.machine(n)
	if fields := append(n.Pool.Differences(n.Shape), m.Stale...); len(fields) > 0 {
		changes = append(changes, Change{Kind: Replace, Fields: fields})
	}
	if m.Config != nil && n.HasConfig() {
		changes = append(changes, v.softwareChanges(n, m.Config.Applied)...)
	}
	if v.owesReboot(n) {
		changes = append(changes, Change{Kind: Reboot})
	}
	return changes
}

func (v View) softwareChanges(n *membership.Node, want record.Applied) []Change {
	var changes []Change
	runs := n.Applied
	if runs.Talos != want.Talos {
		changes = append(changes, Change{Kind: UpgradeTalos, To: want.Talos})
	} else if runs.Schematic != want.Schematic {
		changes = append(changes, Change{Kind: ChangeSchematic})
	}
	// The kubelet in the config may be held back, so it is compared with the spec.
	if version := v.Cluster.Kubernetes.String(); runs.Kubelet != version || runs.ControlPlaneVersion != want.ControlPlaneVersion {
		changes = append(changes, Change{Kind: UpgradeKubernetes, To: version})
	}
	switch {
	case runs.Revision == "":
		changes = append(changes, Change{Kind: RepairDrift})
	case n.Unverified || runs != want:
		changes = append(changes, Change{Kind: UpdateConfig})
	}
	return changes
}

// A Failure is a step that waits to be tried again.
type Failure struct {
	Step record.Step

	// Targets are the nodes that it has failed on.
	Targets []record.Target
}

// Failures lists the failed steps.
func (v View) Failures() []Failure {
	var out []Failure
	for _, step := range v.Record.Progress.Steps {
		if step.HasFailed() {
			out = append(out, Failure{Step: step, Targets: failedTargets(step)})
		}
	}
	return out
}
