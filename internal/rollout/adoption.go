package rollout

import (
	"slices"

	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/membership"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// This file says what an adoption adds to every task, and what waits for it.

// OldNodes lists the nodes of spec.adopt that match, in the order of their removal.
func (v View) OldNodes(match func(cluster.OldNode) bool) cluster.OldNodes {
	if v.Cluster.Adoption == nil {
		return nil
	}
	return slices.DeleteFunc(v.Cluster.OldNodesInOrderOfRemoval(), func(n cluster.OldNode) bool { return !match(n) })
}

// IsRemoved reports whether an old node has been shut down.
func (v View) IsRemoved(n cluster.OldNode) bool {
	return v.Record.Adoption.Removals[n.Name] == record.OldNodeRemoved
}

func oldTaskNode(n cluster.OldNode) task.Node {
	node := task.Node{Name: n.Name, ControlPlane: n.ControlPlane, Address: n.Address.String(), Configured: true, Old: true, Lost: n.GivenUp}
	if n.Endpoint.IsValid() {
		node.Endpoint = n.Endpoint.String()
	}
	return node
}

// withOldNodes makes a step count the old control planes as members of etcd.
func (v View) withOldNodes(t task.Task) task.Task {
	if !v.Cluster.IsAdopting() {
		return t
	}
	t.Adoption = &task.Adoption{}
	for _, n := range v.Cluster.Adoption.Nodes {
		// For an undo the user starts them again, and they rejoin by themselves.
		if v.IsRemoved(n) && !v.Cluster.IsUndoingAdoption() {
			continue
		}
		if t.Adoption.OldNodes = append(t.Adoption.OldNodes, oldTaskNode(n)); n.ControlPlane {
			t.ControlPlanes = append(t.ControlPlanes, oldTaskNode(n))
		}
	}
	return t
}

// inspectionBlocks says why no new node may come or change: the running cluster is not known to fit the spec.
func inspectionBlocks(plan membership.Plan) Wait {
	if plan.Cluster.IsAdopting() && plan.Record.Adoption.Inspections.Fits == "" {
		return Wait{Reason: InspectionPending}
	}
	return Wait{}
}

// joinBlockedBy lets the control planes of an adoption join one at a time, and the workers after them. A
// control plane that has its config joins etcd by itself.
func joinBlockedBy(plan membership.Plan, n *membership.Node) Wait {
	if wait := inspectionBlocks(plan); wait.Blocks() || !plan.Cluster.IsAdopting() {
		return wait
	}
	joining := plan.ControlPlanes().Filter(func(cp *membership.Node) bool { return !cp.HasJoined() && (cp.MayHaveConfig() || !cp.IsToBeRemoved()) })
	if !n.IsControlPlane() {
		switch {
		case len(joining) > 0:
			return waitFor(ControlPlaneNotReady, joining[0])
		case plan.Record.Progress.Synced.Manifests == "":
			// Until then Flannel may not reach the new nodes.
			return Wait{Reason: SyncPending}
		}
		return Wait{}
	}
	for _, old := range plan.Cluster.Adoption.Nodes {
		removal := plan.Record.Adoption.Removals[old.Name]
		if old.ControlPlane && removal != record.OldNodeRemoved && (removal != "" || old.GivenUp) {
			return Wait{Reason: ControlPlaneChanging, Subject: old.Name}
		}
	}
	if n.MayHaveConfig() {
		return Wait{}
	}
	return waitFor(ControlPlaneNotReady, joining.First((*membership.Node).MayHaveConfig))
}

// adoptionAllows is the guard of the function's own nodes during an adoption.
func adoptionAllows(s situation, d Disruption) Wait {
	switch {
	case !s.Cluster.IsAdopting():
		return Wait{}
	case s.Cluster.IsUndoingAdoption():
		return undoAllows(s, d)
	case d.Urgency != Planned && d.Kind == task.Update && changesVersions(d.Node.Applied, s.config(d.Node).Applied):
		return inspectionBlocks(s.Plan)
	case d.Urgency != Planned:
		// A correction gets through, because the node's fault may be why no inspection passes.
		return Wait{}
	case d.Kind == task.Defragment:
		// It would stop the old members too.
		return Wait{Reason: AdoptionUnfinished}
	case d.Kind != task.Remove && s.isOneOfTwoMembers(d.Node):
		return Wait{Reason: AdoptionUnfinished}
	}
	if leaving := s.OldNodes(s.isBeingRemoved); len(leaving) > 0 {
		return Wait{Reason: RemovalUnfinished, Subject: leaving[0].Name}
	}
	return inspectionBlocks(s.Plan)
}

// isOneOfTwoMembers is true of the only new control plane beside the only old one. etcd would
// lose its quorum if that rebooted, so it is changed after the old one has gone.
func (v View) isOneOfTwoMembers(n *membership.Node) bool {
	return n.IsControlPlane() && len(v.ControlPlanes()) == 1 && len(v.OldNodes(func(old cluster.OldNode) bool { return old.ControlPlane && !v.IsRemoved(old) })) == 1
}

func changesVersions(runs, want record.Applied) bool {
	return runs.Talos != "" && (runs.Talos != want.Talos || runs.Kubelet != want.Kubelet || runs.ControlPlaneVersion != want.ControlPlaneVersion)
}

// undoAllows takes no new node away that the cluster may need, until the old ones are known to be back. The control planes go last.
func undoAllows(s situation, d Disruption) Wait {
	n := d.Node
	// Beside a dead member, etcd would let no old control plane back in.
	givenUp := n.Intent.Force && n.FailedCheck
	carriesNothing := !n.HasJoined() || n.ServerMissing() || n.Removal.Started || givenUp
	switch {
	case d.Kind != task.Remove || carriesNothing:
		return Wait{}
	case s.Record.Adoption.Inspections.Allows == "":
		return Wait{Reason: InspectionPending}
	case n.IsControlPlane() && !n.Intent.Force && !n.FailedCheck:
		return waitFor(RemovalUnfinished, s.Nodes.First(func(other *membership.Node) bool { return !other.IsControlPlane() }))
	}
	return Wait{}
}

// handingBack makes a removal that undoes an adoption look to the old workers, which take the pods, and spare data that has moved to its node.
func (v View) handingBack(t task.Task) task.Task {
	t.Removal.SpareData = !t.Removal.Force
	if t.Nodes[0].ControlPlane {
		return t
	}
	t.Disruption.Peers, t.Disruption.MaxUnavailable = v.OldNodes(func(n cluster.OldNode) bool { return !n.ControlPlane && !n.GivenUp }).Names(), 1
	return t
}

// maySync is false while an adopted cluster has no new control plane, and once its adoption is being undone.
func (v View) maySync() bool {
	return !v.Cluster.IsAdopting() || (!v.Cluster.IsUndoingAdoption() && v.ControlPlanes().Any((*membership.Node).HasConfig))
}
