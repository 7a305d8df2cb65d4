package forecast

import (
	"cmp"
	"slices"
	"time"

	"github.com/crossplane/function-sdk-go/errors"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/membership"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/observed"
	"github.com/functiontaloscluster/function-talos-cluster/internal/protection"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
	"github.com/functiontaloscluster/function-talos-cluster/internal/rollout"
	"github.com/functiontaloscluster/function-talos-cluster/internal/state"
	"github.com/functiontaloscluster/function-talos-cluster/internal/status"
)

// maxRounds only ends a loop that should not exist. An edit takes a few rounds, and one more for each node that is retired before it exists.
const maxRounds = 2 * v1alpha1.MaxNodes

// assumed is what a dry run takes to exist. The zero value is a new cluster.
type assumed struct {
	record record.Cluster
	nodes  []state.ObservedNode

	// objects are by composition name. The records on them are not read.
	objects map[string]object.Value
}

// withHistory takes what a spec asks for once, a restore or a generation of keys, as done, unless the XR says otherwise.
func (a assumed) withHistory(c *cluster.Cluster, xr object.Value) assumed {
	if pending := xr.Condition(v1alpha1.ConditionRestored).Text("status") == "False"; c.Restore != nil && !pending {
		a.record.Restores = []record.PastRestore{{Token: c.Restore.Token}}
	}
	a.record.Access.Rotation.FromGeneration = c.Spec.PKI.Generation
	if status.ShowsRotation(xr) {
		a.record.Access.Rotation.FromGeneration = max(0, c.Spec.PKI.Generation-1)
	}
	return a
}

// withNodes adds the nodes of a status. Without any, it adds those that a new cluster ends up with.
func (a assumed) withNodes(c *cluster.Cluster, s v1alpha1.Status) (assumed, error) {
	var err error
	if len(s.Nodes) > 0 {
		a, err = a.withListedNodes(c, s)
	} else {
		a, _, _, err = a.settleNodes(c, a.decide(c))
	}
	if err != nil {
		return a, err
	}
	// A node that was retired earlier shows that its number is used up.
	for _, retired := range c.Spec.Rollout.Retire {
		for name, pool := range a.record.Pools {
			if number, ok := nodeNumber(c, name, retired.Node); ok && c.Site(pool.Site) != nil && !c.Site(pool.Site).Dedicated {
				pool.Last = max(pool.Last, number)
				a.record.Pools[name] = pool
			}
		}
	}
	return a, nil
}

// running completes the cluster from a call with its own spec: the nodes run the configs of that call, but for what is pending.
func (a assumed) running(c Call, xr object.Value, listed []v1alpha1.NodeStatus) assumed {
	byName := make(map[string]v1alpha1.NodeStatus, len(listed))
	for _, n := range listed {
		byName[n.Name] = n
	}
	next, _ := a.after(c, xr)
	// The call may have planned nodes that the status does not have.
	next.record.Pools, next.nodes = map[string]record.Pool{}, slices.Clone(a.nodes)
	for i, n := range next.nodes {
		if n.Record.Phase >= record.Configured {
			stored := n.Record
			stored.Applied = appliedOn(byName[n.Name], c.Machines[n.Name].Config)
			next.nodes[i] = withRecord(n, stored)
		}
	}
	for name, pool := range a.record.Pools {
		pool.Nodes = slices.Clone(pool.Nodes)
		for i, n := range pool.Nodes {
			if !hasPending(byName[cmp.Or(n.Name, c.Cluster.NodeName(name, n.Number))], rollout.Reboot) {
				pool.Nodes[i].Rebooted = next.record.RebootSerial
			}
		}
		next.record.Pools[name] = pool
	}
	return next
}

// unobserved are the components that a later call is not shown. No step runs and no rotation begins. A provider would take the placeholders
// in its network resources for ids that it has learned, and the kubeconfig would keep its address until a cloud shows that the new one works.
var unobserved = []string{v1alpha1.ComponentStep, v1alpha1.ComponentPKI, v1alpha1.ComponentNetwork, v1alpha1.ComponentKubeconfig}

// after returns the cluster once the response of a call is applied, and its nodes have the configs in it. The plan is the call's, with that progress.
func (a assumed) after(c Call, xr object.Value) (assumed, membership.Plan) {
	objects := make(map[string]object.Value, len(a.objects)+len(c.Response))
	for name, v := range c.Response {
		if !slices.Contains(unobserved, v.Label(v1alpha1.LabelComponent)) {
			objects[name] = created(v)
		}
	}
	assets := protection.FindAssets(c.Plan, observed.Snapshot{XR: xr, Objects: objects, Record: a.record})
	events := []state.Event{assets.Record(protection.Progress{AddonsDelivered: true, ManifestsDelivered: true, EndpointInUse: true})}
	for _, n := range c.Nodes {
		if config := c.Machines[n.Name].Config; config != nil && n.HasConfig() {
			events = append(events, state.ConfigApplied{Node: n.Name, Applied: config.Applied})
		}
	}
	plan := c.Apply(events...)
	return assumed{objects: objects}.storing(plan.State), plan
}

// readyConditions are those of a Helm release that is deployed.
var readyConditions, _ = structpb.NewValue([]any{map[string]any{"type": provider.ConditionReady, "status": "True"}})

// created marks a managed resource as one that its provider has created. Ids and addresses stay placeholders.
func created(v object.Value) object.Value {
	switch {
	case !provider.IsManaged(v):
		return v
	case v.Label(v1alpha1.LabelComponent) == v1alpha1.ComponentAddon:
		return v.With(readyConditions, "status", "conditions")
	}
	return v.With(structpb.NewStringValue("assumed"), "metadata", "annotations", provider.AnnotationCreateSucceeded)
}

// storing replaces the records with those of a state.
func (a assumed) storing(s state.State) assumed {
	a.record, a.nodes = s.ClusterRecord(), make([]state.ObservedNode, 0, len(s.Nodes))
	for _, n := range s.Nodes {
		if n.Phase > record.Planned && !n.ServerMissing() {
			a.nodes = append(a.nodes, state.ObservedNode{Name: n.Name, Record: n.Record(), Address: n.Address})
		}
	}
	return a
}

// decide runs only the stages that plan the nodes. Their refusals are those of the next whole call.
func (a assumed) decide(c *cluster.Cluster) membership.Plan {
	return a.decideWith(c, membership.Observed{})
}

func (a assumed) decideWith(c *cluster.Cluster, supposed membership.Observed) membership.Plan {
	s, _ := state.Restore(c, a.record, a.nodes)
	plan, _ := membership.Decide(s, supposed, time.Time{})
	return plan
}

// settleNodes lets new nodes join and old ones go, from a first plan on, until the function plans no more of either.
//
// The nodes that are being replaced go all at once, and not in waves. That gives their successors the same names and
// zones, and takes a few rounds where the waves would take two for each node.
func (a assumed) settleNodes(c *cluster.Cluster, plan membership.Plan) (_ assumed, coming, going membership.Nodes, _ error) {
	for range maxRounds {
		var events []state.Event
		gone := plan.Removed.Names()
		going = append(going, plan.Removed...)
		for _, n := range plan.Nodes {
			switch {
			case n.Intent.Action != membership.Keep:
				going, gone = append(going, n), append(gone, n.Name)
			case !n.HasJoined():
				events = append(events, state.PhaseReached{Node: n.Name, Phase: record.Joined})
				if !n.HasConfig() {
					coming = append(coming, n)
				}
			}
		}
		// The first plan may be that of a paused cluster, which adds fewer nodes.
		if len(events)+len(gone) == 0 && plan.Cluster == c {
			slices.SortFunc(coming, inStatusOrder)
			return a, coming, going, nil
		}
		// The numbers of the nodes that go stay used up.
		used := plan.ClusterRecord().Pools
		a = a.storing(plan.State.Apply(append(events, state.NodesForgotten{Nodes: gone})...))
		for name, pool := range used {
			kept := a.record.Pools[name]
			kept.Last = max(kept.Last, pool.Last)
			a.record.Pools[name] = kept
		}
		plan = a.decide(c)
	}
	return a, nil, nil, errors.New("cannot plan the nodes, because they keep coming and going; please report this")
}

// inStatusOrder puts the control planes first, and the workers by pool and number.
func inStatusOrder(a, b *membership.Node) int {
	return cmp.Or(cmp.Compare(a.Pool.Role(), b.Pool.Role()), cmp.Compare(a.Pool.Name, b.Pool.Name), cmp.Compare(a.Number, b.Number))
}
