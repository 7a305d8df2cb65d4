package forecast

import (
	"cmp"
	"encoding/json"
	"maps"
	"net/netip"
	"slices"
	"strconv"
	"strings"

	"github.com/crossplane/function-sdk-go/errors"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/membership"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
	"github.com/functiontaloscluster/function-talos-cluster/internal/rollout"
	"github.com/functiontaloscluster/function-talos-cluster/internal/state"
	"github.com/functiontaloscluster/function-talos-cluster/internal/status"
)

// earlier stands for a value that a node has from an earlier spec, and that the status does not show.
const earlier = "earlier"

const useAsItIs = "give the output of kubectl get -o yaml as it is, or remove the status"

// phases undoes the wording of status.nodes[].phase. A node in any other phase has joined.
var phases = map[string]record.Phase{
	"Planned": record.Planned, "Provisioning": record.Provisioning, "Installing": record.Installing, "Configuring": record.Installed, "Joining": record.Configured,
}

func readStatus(xr object.Value) (v1alpha1.Status, error) {
	var s v1alpha1.Status
	data, err := json.Marshal(xr.Get("status").Any())
	if err == nil {
		err = json.Unmarshal(data, &s)
	}
	if err != nil {
		return s, errors.Errorf("cannot read status: %v; %s", err, useAsItIs)
	}
	return s, nil
}

// withListedNodes rebuilds the records from status.nodes.
func (a assumed) withListedNodes(c *cluster.Cluster, s v1alpha1.Status) (assumed, error) {
	a.record.Pools, a.record.Progress.Repairs = map[string]record.Pool{}, map[string]record.Repair{}
	for name, last := range s.LastNodeNumbers {
		a.record.Pools[name] = record.Pool{Last: last}
	}
	seen := map[string]bool{}
	for i, n := range s.Nodes {
		pool := poolOf(c, n)
		number, ok := nodeNumber(c, pool.Name, n.Name)
		if pool.Site.Dedicated {
			number, ok = serverNumber(c, pool, n.Name, i), n.Name != ""
		}
		if !ok || seen[n.Name] {
			return a, errors.Errorf("cannot use status.nodes[%d]: %q is listed twice, or is no node of the pool %q of %s/%s; %s", i, n.Name, n.Pool, c.Namespace, c.Name, useAsItIs)
		}
		if pool.InSpec() && !pool.CloudAssignsAddresses() && !provider.Address(n.PrivateIP).IsValid() {
			return a, errors.Errorf("cannot use status.nodes[%d].privateIP: it is missing, or no address; %s", i, useAsItIs)
		}
		seen[n.Name] = true
		a.addListedNode(pool, number, n)
	}
	if c.IsAutoscaled() {
		a.record.Progress.Groups = a.decideWith(c, membership.Observed{AsFound: true}).Record.Progress.Groups
	}
	return a, nil
}

func (a *assumed) addListedNode(pool *cluster.Pool, number int64, n v1alpha1.NodeStatus) {
	phase, isNew := phases[n.Phase]
	if !isNew {
		phase = record.Joined
	}
	recorded := a.record.Pools[pool.Name]
	entry := record.PoolNode{
		Number: number, Zone: n.Zone, Address: provider.Address(n.PrivateIP), Slot: len(recorded.Nodes), Phase: phase, Encryption: pool.Shape.Encryption,
		RemovalStarted: n.Phase == "Removing" || hasPending(n, rollout.UndoRemoval), Unneeded: hasPending(n, rollout.RemoveUnneeded),
	}
	if pool.Site.Dedicated {
		entry.Name = n.Name
	} else {
		recorded.Last = max(recorded.Last, number)
	}
	recorded.Site, recorded.Nodes = pool.Site.Name, append(recorded.Nodes, entry)
	a.record.Pools[pool.Name] = recorded

	if beyondRepair := hasPending(n, rollout.ReplaceUnhealthy); beyondRepair || n.Phase == "Unhealthy" {
		a.record.Progress.Health.Unhealthy = append(a.record.Progress.Health.Unhealthy, n.Name)
		a.record.Progress.Repairs[n.Name] = record.Repair{Replace: beyondRepair}
	}
	if pool.Site.Dedicated && !hasPending(n, rollout.InstallTalos) {
		a.noteInstalled(pool, number)
	}
	if phase == record.Planned || n.Phase == "Lost" {
		return
	}
	a.nodes = append(a.nodes, state.ObservedNode{Name: n.Name, Unusable: hasPending(n, rollout.ReplaceHalfCreated), Record: record.Node{
		Pool: pool.Name, Site: pool.Site.Name, Number: number, Address: entry.Address, Slot: entry.Slot, Shape: shapeOf(pool, n), Phase: phase,
		// Nothing is known of the server of a pool that the spec has dropped.
		Rebuilt: !pool.InSpec(),
	}})
}

// noteInstalled keeps a dedicated server that waits for its first config from being wiped again.
func (a *assumed) noteInstalled(pool *cluster.Pool, number int64) {
	for i, server := range pool.Spec.Servers {
		if n := (state.Node{Server: &pool.Spec.Servers[i]}); server.Number == number && n.InstallDisk() != "" {
			if a.record.Installed == nil {
				a.record.Installed = map[int64]string{}
			}
			a.record.Installed[number] = n.InstallDisk()
		}
	}
}

// poolOf finds a node's pool. For one that the spec has dropped, the node's address tells the site.
func poolOf(c *cluster.Cluster, n v1alpha1.NodeStatus) *cluster.Pool {
	if i := slices.IndexFunc(c.Pools, func(p *cluster.Pool) bool { return p.Name == n.Pool }); i >= 0 {
		return c.Pools[i]
	}
	site, narrowest := c.ControlPlane().Site, netip.Prefix{}
	for _, s := range c.Sites {
		if s.CIDR.Contains(provider.Address(n.PrivateIP)) && s.CIDR.Bits() > narrowest.Bits() {
			site, narrowest = s, s.CIDR
		}
	}
	return cluster.RemovedPool(n.Pool, site)
}

// nodeNumber undoes NodeName.
func nodeNumber(c *cluster.Cluster, pool, name string) (int64, bool) {
	number, err := strconv.ParseInt(name[strings.LastIndex(name, "-")+1:], 10, 32)
	return number, err == nil && number > 0 && c.NodeName(pool, number) == name
}

// serverNumber is Robot's for a dedicated server. One that has a name of its own and has left the spec gets a number that no server has.
func serverNumber(c *cluster.Cluster, pool *cluster.Pool, name string, position int) int64 {
	for i, server := range pool.Spec.Servers {
		if c.ServerName(pool, &pool.Spec.Servers[i]) == name {
			return server.Number
		}
	}
	if number, ok := nodeNumber(c, pool.Name, name); ok {
		return number
	}
	return -int64(position + 1)
}

// shapeOf is the pool's shape, but for the fields in which the status says that the node differs. Their values
// are not shown, so each becomes an option, which cluster.Pool.Differences reports under the same name.
func shapeOf(pool *cluster.Pool, n v1alpha1.NodeStatus) record.Shape {
	shape := pool.Shape
	shape.Zone = n.Zone
	// A node without a public address needs a gateway, and no spec is to be refused for a guess.
	shape.IPv4 = shape.IPv4 || !pool.InSpec()
	for _, name := range outdatedFields(n) {
		// The status shows the zone. Labels, and settings of the config that are described in words, are no part of a shape.
		if name == "zones" || name == "cloudLabels" || strings.Contains(name, " ") {
			continue
		}
		options := map[string]string{}
		maps.Copy(options, shape.Options)
		options[name], shape.Options = earlier, options
	}
	return shape
}

// withPoolsPutBack takes it that a pool which the old spec has dropped, and the new one has again, is as it was.
func (a assumed) withPoolsPutBack(c *cluster.Cluster) assumed {
	a.nodes, a.record.Pools = slices.Clone(a.nodes), maps.Clone(a.record.Pools)
	for i, n := range a.nodes {
		if pool := poolOf(c, v1alpha1.NodeStatus{Pool: n.Record.Pool}); n.Record.Rebuilt && pool.InSpec() {
			shape := pool.Shape
			shape.Zone = n.Record.Shape.Zone
			stored := n.Record
			stored.Shape, stored.Rebuilt, stored.Site = shape, false, pool.Site.Name
			recorded := a.record.Pools[pool.Name]
			recorded.Site = pool.Site.Name
			a.nodes[i], a.record.Pools[pool.Name] = withRecord(n, stored), recorded
		}
	}
	return a
}

func withRecord(n state.ObservedNode, stored record.Node) state.ObservedNode {
	return state.ObservedNode{Name: n.Name, Record: stored, Address: n.Address, Unusable: n.Unusable}
}

// outdatedFields names those in which a status says that a node differs from its pool.
func outdatedFields(n v1alpha1.NodeStatus) []string {
	var names []string
	for _, change := range status.ParsePending(n.Pending) {
		names = append(names, change.Fields...)
	}
	return names
}

func hasPending(n v1alpha1.NodeStatus, kind rollout.ChangeKind) bool {
	return slices.ContainsFunc(status.ParsePending(n.Pending), func(c rollout.Change) bool { return c.Kind == kind })
}

// appliedOn is what a node runs: the config of its spec, but for what is pending. The status may be the zero value, and the config nil.
func appliedOn(n v1alpha1.NodeStatus, config *rollout.Config) record.Applied {
	if config == nil {
		return record.Applied{Revision: earlier, Talos: n.TalosVersion, Kubelet: n.KubeletVersion}
	}
	applied := config.Applied
	if hasPending(n, rollout.UpgradeTalos) {
		applied.Talos = cmp.Or(n.TalosVersion, earlier)
	}
	if hasPending(n, rollout.ChangeSchematic) {
		applied.Schematic = earlier
	}
	if hasPending(n, rollout.UpdateConfig) {
		applied.Revision = earlier
	}
	if hasPending(n, rollout.RepairDrift) {
		applied.Revision = ""
	}
	if hasPending(n, rollout.UpgradeKubernetes) {
		// The API server may be ahead of the kubelet, which the status does not show.
		if applied.Kubelet = cmp.Or(n.KubeletVersion, earlier); applied.ControlPlaneVersion != "" {
			applied.ControlPlaneVersion = applied.Kubelet
		}
	}
	return applied
}
