package rollout

import (
	"cmp"
	"slices"

	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/membership"
)

// This file says what waits for an image step.

// unregisteredPools are those with nodes whose schematic the Image Factory has not confirmed.
func unregisteredPools(plan membership.Plan) []*cluster.Pool {
	var pools []*cluster.Pool
	for _, p := range plan.Cluster.Pools {
		if !plan.IsRegistered(p) && (p.Count > 0 || len(plan.InPool(p)) > 0) {
			pools = append(pools, p)
		}
	}
	return pools
}

// schematicBlockedBy says why nothing may be made of a pool's schematic yet. A new cluster
// waits for those of all pools, so that a misspelt extension costs no server.
func schematicBlockedBy(plan membership.Plan, p *cluster.Pool) Wait {
	if !plan.IsRegistered(p) {
		return Wait{Reason: SchematicUnconfirmed, Subject: p.Name}
	}
	if plan.Record.Bootstrapped && (plan.Record.Ready || !plan.Cluster.IsAdopting()) {
		return Wait{}
	}
	return firstUnregistered(plan)
}

func firstUnregistered(plan membership.Plan) Wait {
	if pools := unregisteredPools(plan); len(pools) > 0 {
		return Wait{Reason: SchematicUnconfirmed, Subject: pools[0].Name}
	}
	return Wait{}
}

// ServerBlockedBy says why a node's server may not be created yet.
func ServerBlockedBy(plan membership.Plan, n *membership.Node) Wait {
	if wait := cmp.Or(schematicBlockedBy(plan, n.Pool), inspectionBlocks(plan)); wait.Blocks() || !n.Pool.Site.BuildsImagesFor(n.Shape.Architecture) {
		return wait
	}
	if image := n.Pool.Site.BuiltImage(n.Shape, n.Pool.Schematic); image == nil || !plan.BuiltImage(image.ID()).Exists {
		return Wait{Reason: ImageUnbuilt, Subject: n.Pool.Site.Name}
	}
	return Wait{}
}

// poolCannotBoot says why a new server of a pool would have to wait, in whichever zone it is put.
func (v View) poolCannotBoot(p *cluster.Pool) Wait {
	lacks := func(image *cluster.BuiltImage) bool {
		return slices.Contains(image.Pools, p) && (!v.BuiltImage(image.ID()).Exists || v.Images.IsMissing(image))
	}
	if wait := schematicBlockedBy(v.Plan, p); wait.Blocks() || !slices.ContainsFunc(p.Site.BuiltImages, lacks) {
		return wait
	}
	return Wait{Reason: ImageUnbuilt, Subject: p.Site.Name}
}
