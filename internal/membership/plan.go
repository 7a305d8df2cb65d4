// Package membership decides which nodes come and which go, and why. It gives new nodes their names and addresses.
package membership

import (
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
	"github.com/functiontaloscluster/function-talos-cluster/internal/state"
)

// A Plan is a State with an Intent for each node. Like a State, it never changes.
type Plan struct {
	state.State

	// Nodes are those of the cluster, including the nodes of a pool that has left the spec.
	Nodes Nodes

	// Removed have left the cluster, but their servers may still hold their addresses.
	Removed Nodes

	// intents are by node name. A node without one is kept.
	intents map[string]Intent

	byName map[string]*Node
	byPool map[*cluster.Pool]Nodes
	bySite map[*cluster.Site]Nodes
}

func newPlan(s state.State, intents map[string]Intent) Plan {
	p := Plan{
		State: s, intents: intents, Nodes: make(Nodes, 0, len(s.Nodes)),
		byName: make(map[string]*Node, len(s.Nodes)), byPool: map[*cluster.Pool]Nodes{}, bySite: map[*cluster.Site]Nodes{},
	}
	unhealthy, all := sets.New(s.Record.Progress.Health.Unhealthy...), make([]Node, len(s.Nodes))
	for i, facts := range s.Nodes {
		n := &all[i]
		*n = Node{Node: facts, Intent: intents[facts.Name], FailedCheck: unhealthy.Has(facts.Name)}
		if n.IsRemoved() {
			p.Removed = append(p.Removed, n)
			continue
		}
		n.NeedsInstall = needsInstall(n, s.Record)
		p.Nodes, p.byName[n.Name] = append(p.Nodes, n), n
		p.bySite[n.Pool.Site] = append(p.bySite[n.Pool.Site], n)
		if n.InSpec() {
			p.byPool[n.Pool] = append(p.byPool[n.Pool], n)
		}
	}
	return p
}

// needsInstall is true once for each disk, even if the server leaves and comes back, unless it is
// given a new name. It is never true of a node that has taken a config.
func needsInstall(n *Node, r record.Cluster) bool {
	if n.HasConfig() || n.IsToBeRemoved() || n.InstallDisk() == "" {
		return false
	}
	// Only a name in the spec counts: the default one changes with the pool's.
	installedAs := r.InstalledAs[n.Number]
	renamed := n.Server.Name != "" && installedAs != "" && installedAs != n.Name
	return r.Installed[n.Number] != n.InstallDisk() || (renamed && n.Phase < record.Installed)
}

// Apply returns the plan after some events, with the same intents.
func (p Plan) Apply(events ...state.Event) Plan {
	if len(events) == 0 {
		return p
	}
	return newPlan(p.State.Apply(events...), p.intents)
}

// Node returns one of Nodes by name, or nil.
func (p Plan) Node(name string) *Node { return p.byName[name] }

// Target returns the one of Nodes that a step was for, or nil if it is gone or has another server now.
func (p Plan) Target(t record.Target) *Node {
	if n := p.Node(t.Node); n != nil && n.IsTargetOf(t) {
		return n
	}
	return nil
}

// InPool lists the nodes of a pool that the spec describes, including those that are to go.
// A provider composes these. The resources of any other node are held as they are.
func (p Plan) InPool(pool *cluster.Pool) Nodes { return p.byPool[pool] }

// AtSite lists a site's nodes, including those that the spec no longer describes.
func (p Plan) AtSite(site *cluster.Site) Nodes { return p.bySite[site] }

// ControlPlanes lists the control planes, including those that are to go.
func (p Plan) ControlPlanes() Nodes { return p.InPool(p.Cluster.ControlPlane()) }

// RunningVersions sums up the versions that Nodes run.
func (p Plan) RunningVersions() cluster.RunningVersions {
	return state.RunningVersions(slices.DeleteFunc(slices.Clone(p.State.Nodes), (*state.Node).IsRemoved))
}
