package membership

import (
	"slices"
	"time"

	"github.com/functiontaloscluster/function-talos-cluster/internal/backoff"
	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
	"github.com/functiontaloscluster/function-talos-cluster/internal/state"
)

// Observed is what Decide needs to know beyond the state. The zero value observes nothing.
type Observed struct {
	// HasResourcesLeft reports whether anything of a removed node is still there.
	HasResourcesLeft func(node string) bool

	Autoscaler Autoscaler

	// AtMaximum supposes that the autoscaler asks for all that it may, and AsFound that it asks for the nodes that there are.
	AtMaximum, AsFound bool
}

// Decide plans the nodes, from a state that has the steps' results.
func Decide(s state.State, observed Observed, now time.Time) (Plan, cluster.Findings) {
	s = s.Apply(encryptionEvents(s)...)
	p := &planner{
		cluster: s.Cluster, observed: observed, now: now.UTC().Truncate(time.Second), lastNumber: lastNumbers(s), previous: s.Record.Progress,
		groups: map[string]record.Groups{}, intents: map[string]Intent{},
	}
	p.found.Refuse(s.Cluster.CheckUpgrade(state.RunningVersions(s.Nodes))...)
	p.found.Add(s.CheckVersionBounds())
	p.readRetirements(s.Nodes)
	p.checkReboots(s.Nodes)
	p.checkLimits(s)
	p.scheduleReplacements(s, now)

	existing := newPlan(s.Apply(removedNodeEvents(s, observed.HasResourcesLeft)...), nil)
	p.existing = existing
	p.planPools(existing)
	p.addListedServers(existing)
	p.events = append(p.events, state.GroupsSized{Pools: p.groups})
	if len(p.added) > 0 {
		p.events = append(p.events, state.NodesPlanned{Nodes: p.added})
	}

	plan := newPlan(existing.State.Apply(p.events...), p.intents)
	addresses, errs := assignAddresses(plan)
	p.found.Refuse(errs...)
	return plan.Apply(append(addresses, state.DemandAccepted{Pools: demand(plan)})...), p.found
}

// A planner gathers the results of one Decide.
type planner struct {
	cluster  *cluster.Cluster
	observed Observed
	now      time.Time

	// previous is the progress before this call's decisions, and existing has the nodes.
	previous record.Progress
	existing Plan

	// retired has the names in spec.rollout.retire. A value is true for force.
	retired map[string]bool

	// lastNumber is the highest node number that each pool has ever had.
	lastNumber map[string]int64

	limits []*limit

	// replacementDue has the half-created nodes whose back-off has passed.
	replacementDue map[string]bool

	// groups are those of the autoscaled pools, by pool.
	groups map[string]record.Groups

	intents map[string]Intent
	added   []state.Node
	events  []state.Event
	found   cluster.Findings
}

func lastNumbers(s state.State) map[string]int64 {
	last := map[string]int64{}
	for name, pool := range s.Previous.Pools {
		last[name] = pool.Last
	}
	for _, n := range s.Nodes {
		if n.Presence != state.Preexisting {
			last[n.Pool.Name] = max(last[n.Pool.Name], n.Number)
		}
	}
	return last
}

// removedNodeEvents forgets the removed nodes of which nothing is left. It also takes back a
// removal without a step, if a newer record shows that a config was on its way to the node.
func removedNodeEvents(s state.State, hasResourcesLeft func(node string) bool) []state.Event {
	var events []state.Event
	var forgotten []string
	for _, n := range s.Nodes {
		switch {
		case n.Removal.WithoutStep && n.MayHaveConfig():
			events = append(events, state.RemovalNeedsStep{Node: n.Name})
		case n.Removal.Recorded && !n.RecordObserved && (hasResourcesLeft == nil || !hasResourcesLeft(n.Name)):
			forgotten = append(forgotten, n.Name)
		}
	}
	if len(forgotten) > 0 {
		events = append(events, state.NodesForgotten{Nodes: forgotten})
	}
	return events
}

// scheduleReplacements backs off by pool, because each replacement of a server has a new name.
func (p *planner) scheduleReplacements(s state.State, now time.Time) {
	schedule := backoff.New(s.Previous.Progress.Retries, now)
	group := func(n *state.Node) string { return "pool " + n.Pool.Name }
	for _, n := range s.Nodes {
		if n.Phase != record.Joined {
			schedule.Continue(group(n))
		}
		if n.CreationFailed {
			schedule.JoinRound(n.ServerResource(), group(n))
		}
	}
	p.replacementDue = map[string]bool{}
	for _, n := range s.Nodes {
		if n.CreationFailed {
			p.replacementDue[n.Name] = schedule.Due(n.ServerResource(), group(n))
		}
	}
	p.events = append(p.events, state.RetriesScheduled{Retries: schedule.Retries()})
}

// planPools plans the pools of the spec, and then those that have left it.
func (p *planner) planPools(existing Plan) {
	pools, byPool := slices.Clone(p.cluster.Pools), map[*cluster.Pool]Nodes{}
	for _, n := range existing.Nodes {
		if byPool[n.Pool] == nil && !n.Pool.InSpec() {
			pools = append(pools, n.Pool)
		}
		byPool[n.Pool] = append(byPool[n.Pool], n)
	}
	for _, pool := range pools {
		if pool.Site.Dedicated {
			p.planDedicatedPool(byPool[pool])
		} else {
			p.planCloudPool(pool, byPool[pool], existing.Removed)
		}
	}
}

// accept takes note of a node's intent. It reports true if the node is removed at once, because
// no config was sent to it and so no step is needed.
func (p *planner) accept(n *Node) (removed bool) {
	if n.Intent != (Intent{}) {
		p.intents[n.Name] = n.Intent
	}
	keptByPause := p.cluster.Spec.Rollout.Paused && n.RecordObserved
	if !n.IsToBeRemoved() || n.MayHaveConfig() || n.HasActiveStep || keptByPause {
		return false
	}
	p.events = append(p.events, state.RemovedWithoutStep{Node: n.Name})
	return true
}

// mustFinishRemoval reports whether a removal that has begun goes on whatever the spec says.
// A node that never joined has nothing that is worth a keep step.
func mustFinishRemoval(n *Node) bool {
	return n.Removal.Irreversible || (n.Removal.Started && !n.HasJoined())
}
