package plan

import (
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/forecast"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/status"
)

// unknowns takes the plan with its outcome.
func (e edit) unknowns(p Plan) []Notice {
	all := notices(statusNotices(e.oldXR, e.before))
	hasStatus := len(e.before.Status.Nodes) > 0
	switch {
	case !hasStatus && e.before.Cluster.Spec.Rollout.Paused:
		all.add(OldPaused, "The old spec is paused, so earlier edits may still be waiting. They are not shown here, and they start when the pause ends. "+useStatus)
	case !hasStatus && p.Outcome == Changed:
		all.add(NoStatus, "The old spec has no status, so its nodes are taken to be those of a new cluster, all healthy and up to date. "+useStatus)
	}
	if !hasStatus && e.before.Cluster.IsAutoscaled() && p.Outcome == Changed {
		all.add(Autoscaled, "Autoscaled pools are taken to have the size that they start with. If one has grown, the edit may replace or remove more nodes than are shown, or be refused.")
	}
	for _, n := range e.First.Nodes {
		if old := e.before.Node(n.Name); old != nil && old.Pool.InSpec() && n.Pool.InSpec() && old.Pool.Shape.Delivery != n.Pool.Shape.Delivery {
			all.add(ConfigDelivery, "These nodes are taken to have been created with the old spec's configDelivery. If they were not, they may get an update that is not shown:", n.Name)
		}
	}
	return slices.Concat(all, secretPatchNotices(e.First), addonSecretNotices(e.First), extensionNotices(e.before.Cluster, e.First.Cluster))
}

const useStatus = "For the real nodes, give the output of kubectl get -o yaml as --from."

// statusNotices tell where the status shows a cluster that is not at rest.
func statusNotices(xr object.Value, running forecast.Running) []Notice {
	var all notices
	for _, n := range running.Status.Nodes {
		switch n.Phase {
		case "Unhealthy", "Lost":
			all.add(NodesUnhealthy, "These nodes are unhealthy or lost. The rollout may wait for them, and repair may reboot or replace them:", n.Name)
		case "Unknown":
			all.add(NodesUnhealthy, "The health of these nodes is unknown. They are taken to be healthy, and the rollout waits until a check gets through:", n.Name)
		}
	}
	for _, n := range running.Status.Nodes {
		if n.Pending != "" {
			all.add(NodesBehind, "These nodes are behind the old spec. The plan includes what is pending, but the status does not show what they have now, "+
				"so paths may be missing, and an edit that goes back to that does less than is shown:", n.Name)
		}
	}
	if c := xr.Condition(v1alpha1.ConditionUpToDate); c.Exists() && !xr.Is(v1alpha1.ConditionUpToDate) {
		all.add(OldUnfinished, fmt.Sprintf("The cluster has not reached the old spec: %s is %s, with the reason %s. Resources and releases are compared as if it had.",
			v1alpha1.ConditionUpToDate, c.Text("status"), c.Text("reason")))
	}
	if status.ShowsRotation(xr) {
		all.add(OldUnfinished, "A rotation of the certificate authorities is due or under way. It is shown whole, however far it has come. Lowering spec.pki.generation may not stop it.")
	}
	return all
}

func secretPatchNotices(call forecast.Call) []Notice {
	names := sets.New[string]()
	for _, n := range call.Nodes {
		for _, ref := range forecast.SecretPatches(call.Cluster, n) {
			names.Insert(ref.Name)
		}
	}
	if len(names) == 0 {
		return nil
	}
	return []Notice{{Kind: SecretPatches, Text: "Patches from Secrets are taken to be empty. They may override a change, or be refused. The Secrets: " + list(sets.List(names), shortList)}}
}

// waits takes the plan with its nodes.
func (e edit) waits(p Plan) []Notice {
	var all notices
	if e.isPaused() {
		all.add(Paused, "The rollout is paused. New cloud nodes and resources are created now. Whatever updates, reboots or removes something waits for the end of the pause.")
	}
	if disrupts := slices.ContainsFunc(p.Nodes, func(n Node) bool { return n.Action != Create }); disrupts && len(e.First.Cluster.Windows) > 0 {
		all.add(Windows, "Updates, reboots and removals start only inside one of spec.rollout.windows, so they may be spread over several.")
	}
	return all
}
