// Package scale composes the MachineSets and Machines through which cluster-autoscaler sizes a pool, and reads what it writes on them.
//
// The function and the autoscaler both write a MachineSet's replicas. The function's write names the
// version that it has observed, so the API server refuses it if the autoscaler has written since.
package scale

import (
	"maps"
	"slices"
	"strconv"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/autoscaler"
	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/machineconfig"
	"github.com/functiontaloscluster/function-talos-cluster/internal/membership"
	"github.com/functiontaloscluster/function-talos-cluster/internal/naming"
	"github.com/functiontaloscluster/function-talos-cluster/internal/observed"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
	"github.com/functiontaloscluster/function-talos-cluster/internal/resource"
)

// Input is what the MachineSets and Machines follow from.
type Input struct {
	Plan           membership.Plan
	Infrastructure provider.Infrastructure
	Configs        machineconfig.Configs
	Observed       observed.Snapshot
}

// Compose declares a MachineSet for each zone of each autoscaled pool, and a Machine for each node that holds a place in one.
// None of them has a Node or a Pool: no node waits for them, and they need not outlast any.
func Compose(in Input) []*resource.Resource {
	var out []*resource.Resource
	for _, pool := range in.Plan.Cluster.Pools {
		if pool.Autoscaling == nil {
			continue
		}
		groups, failed := in.Plan.Groups(pool), in.failedCreations(pool)
		nodes := slices.Concat(in.Plan.InPool(pool), in.Plan.Removed.Filter(func(n *membership.Node) bool { return n.Pool == pool }))
		least, most := zoneBounds(in.Plan, pool)
		for _, zone := range slices.Sorted(maps.Keys(groups)) {
			set := in.machineSet(pool, zone, groups[zone].Replicas)
			set.Annotations[v1alpha1.AnnotationMinSize], set.Annotations[v1alpha1.AnnotationMaxSize] = strconv.Itoa(least[zone]), strconv.Itoa(most[zone])
			out = append(append(out, set), in.machines(set, placeHolders(nodes, zone, groups[zone].Size), failed)...)
		}
	}
	return out
}

func (in Input) machineSet(pool *cluster.Pool, zone string, replicas int) *resource.Resource {
	c, name := in.Plan.Cluster, naming.MachineSetResource(pool.Name, zone)
	selector := map[string]string{v1alpha1.LabelMachineSet: c.CloudName(name, 63)}
	annotations := map[string]string{}
	if pool.Count > 0 && slices.Contains(pool.Spec.Zones, zone) {
		annotations = autoscaler.NodeTemplate(pool, zone, in.Configs)
	}
	return &resource.Resource{Labels: selector, Annotations: annotations, Resource: provider.Resource{
		Name: name, Component: v1alpha1.ComponentScale, Ready: true,
		Object: map[string]any{
			"apiVersion": v1alpha1.AutoscalingAPIVersion, "kind": v1alpha1.KindMachineSet,
			"spec": map[string]any{"clusterName": c.ID, "replicas": replicas, "selector": map[string]any{"matchLabels": selector}},
		},
	}}
}
