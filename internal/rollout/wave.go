package rollout

import (
	"slices"

	"github.com/functiontaloscluster/function-talos-cluster/internal/membership"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// maxWave bounds the Jobs, and so the bytes, of one wave of workers.
const maxWave = 16

// wave proposes steps for the first nodes of the first pool, as many as may be unavailable at once.
// A node on which this kind of step has failed is tried again, alone, before any other is begun.
func (v View) wave(kind task.Kind, nodes membership.Nodes, stepFor func(n *membership.Node, wave membership.Nodes) NewStep) Proposal {
	if len(nodes) == 0 {
		return Proposal{}
	}
	failedBefore := func(n *membership.Node) bool {
		_, failed := v.failedOn(kind, n)
		return failed
	}
	if retries := nodes.Filter(failedBefore); len(retries) > 0 {
		// While those wait for their retry, an unhealthy node may go, since it may be what is in their way.
		unhealthy := nodes.Filter(func(n *membership.Node) bool { return n.FailedCheck && !failedBefore(n) })
		alone := func(n *membership.Node) NewStep { return stepFor(n, membership.Nodes{n}) }
		return Proposal{Steps: v.firstDue(slices.Concat(retries, unhealthy), alone), Hold: true}
	}

	pool := nodes[0].Pool
	nodes = nodes.Filter(func(n *membership.Node) bool { return n.Pool == pool })
	nodes = nodes[:min(len(nodes), max(v.room()[pool], 1), maxWave)]
	var steps []NewStep
	for _, n := range nodes {
		steps = append(steps, stepFor(n, nodes))
	}
	return Proposal{Steps: steps}
}

// disruptionLimits counts the whole wave as unavailable, because its steps cannot see each other begin.
func (v View) disruptionLimits(n *membership.Node, wave membership.Nodes) task.Disruption {
	limits := task.Disruption{DrainTimeout: n.Pool.DrainTimeout, MaxUnavailable: n.Pool.MaxUnavailable - len(wave) + 1}
	// A node that the autoscaler has drained takes nothing more away from its pool.
	if !n.IsControlPlane() && !n.IsUnneeded() {
		limits.Peers = v.Nodes.Filter(func(peer *membership.Node) bool {
			return peer.Pool == n.Pool && peer.HasJoined() && !peer.IsUnneeded() && !slices.Contains(wave, peer)
		}).Names()
	}
	return limits
}
