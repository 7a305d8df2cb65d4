package scale

import (
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/membership"
	"github.com/functiontaloscluster/function-talos-cluster/internal/naming"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
	"github.com/functiontaloscluster/function-talos-cluster/internal/resource"
)

// placeHolders lists the nodes of a zone that the autoscaler may see, and so choose. A replacement
// is hidden until its old node goes, because it is empty and would be taken for unneeded.
func placeHolders(pool membership.Nodes, zone string, places int) membership.Nodes {
	var joined, coming, chosen membership.Nodes
	for _, n := range pool {
		switch {
		case n.Shape.Zone != zone:
		case n.Removal.Unneeded && !n.Removal.UnneededRecorded:
			// Until the record has the choice, the mark is all that tells of it. After that, it could be counted down twice.
			chosen = append(chosen, n)
		case (n.IsToBeRemoved() && !stillServes(n)) || n.IsRemoved() || (!n.InClusterRecord && !n.RecordObserved):
		case n.HasJoined():
			joined = append(joined, n)
		default:
			coming = append(coming, n)
		}
	}
	holders := slices.Concat(joined, coming)
	return append(holders[:min(len(holders), places)], chosen...)
}

// stillServes is true of a replaced node whose removal waits, for a window for example.
func stillServes(n *membership.Node) bool {
	return n.IsBeingReplaced() && n.HasJoined() && !n.ServerMissing() && !n.Intent.Force && !n.Removal.Started
}

func (in Input) machines(set *resource.Resource, nodes membership.Nodes, failed sets.Set[string]) []*resource.Resource {
	// The autoscaler finds a Machine's group by this reference. With any other UID, Kubernetes would remove it again and again.
	var owners []map[string]string
	if v := in.Observed.Objects[set.Name]; v.Text("metadata", "uid") != "" {
		owners = []map[string]string{{"apiVersion": v1alpha1.AutoscalingAPIVersion, "kind": v1alpha1.KindMachineSet, "name": v.Name(), "uid": v.Text("metadata", "uid")}}
	}
	all, out := make([]resource.Resource, len(nodes)), make([]*resource.Resource, len(nodes))
	for i, n := range nodes {
		spec := map[string]string{"clusterName": in.Plan.Cluster.ID}
		if id := in.Infrastructure.Machine(n).ProviderID; id != "" {
			spec["providerID"] = id
		}
		object := map[string]any{"apiVersion": v1alpha1.AutoscalingAPIVersion, "kind": v1alpha1.KindMachine, "spec": spec}
		switch {
		case n.HasJoined():
			object["status"] = map[string]any{"nodeRef": map[string]string{"kind": "Node", "name": n.Name}}
		// The autoscaler counts a failed Machine down in each of its loops, so one that it has chosen no longer fails.
		case failed.Has(n.Name) && !n.Removal.Unneeded:
			object["status"] = map[string]string{"failureMessage": "The cloud has not created this node; see the cluster's condition " + v1alpha1.ConditionInfrastructureReady}
		}
		all[i] = resource.Resource{
			Resource:   provider.Resource{Name: naming.MachineResource(n.Pool.Name, n.Number), Component: v1alpha1.ComponentScale, Ready: true, Object: object},
			ObjectName: n.Name, Labels: set.Labels, FurtherOwners: owners,
		}
		if !n.HasJoined() {
			all[i].TransientBytes = -joinedMachineBytes
		}
		out[i] = &all[i]
	}
	return out
}

// joinedMachineBytes is the most that a Machine gains on its way to a node that has joined: its owner, its provider ID and its node's name.
const joinedMachineBytes = 550

// failedCreations names the nodes whose server, or anything else of their own, the cloud has refused. The autoscaler
// then tries another group. Any refusal counts, so that nothing rests on how a cloud words a sold-out type or a quota.
func (in Input) failedCreations(pool *cluster.Pool) sets.Set[string] {
	failed := sets.New[string]()
	if !in.Plan.InPool(pool).Any(func(n *membership.Node) bool { return !n.HasJoined() }) {
		return failed
	}
	for _, r := range in.Infrastructure.Resources[pool.Site] {
		n := r.Node
		if n == nil || n.Pool != pool || n.HasJoined() {
			continue
		}
		if refused := n.NotCreated() && provider.Error(in.Observed.Objects[r.Name]) != ""; refused || n.CreationFailed {
			failed.Insert(n.Name)
		}
	}
	return failed
}
