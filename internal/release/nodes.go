package release

import (
	"cmp"
	"maps"
	"net/netip"
	"slices"
	"strconv"
	"strings"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/machineconfig"
	"github.com/functiontaloscluster/function-talos-cluster/internal/naming"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// A Node is a machine of a released cluster, as its records and the ended steps tell of it.
type Node struct {
	Name, Pool, Zone string
	ControlPlane     bool
	Address          netip.Addr

	number    int64
	serverID  string
	phase     record.Phase
	isLeaving bool

	// hasCloudServer is false of a dedicated server.
	hasCloudServer bool

	// configSecret names the Secret with its machine config, if it has one. runsConfig means that it is known to run just that.
	configSecret string
	runsConfig   bool
}

// Role is the value of its role label.
func (n Node) Role() string {
	if n.ControlPlane {
		return v1alpha1.RoleControlPlane
	}
	return v1alpha1.RoleWorker
}

// PrivateIP is empty if the cloud has not assigned it yet.
func (n Node) PrivateIP() string {
	if !n.Address.IsValid() {
		return ""
	}
	return n.Address.String()
}

// IsRemoved reports whether it has left the cluster.
func (n Node) IsRemoved() bool { return n.phase >= record.Gone }

// A storedNode is a node's own record, which is nearly empty if that is lost.
type storedNode struct {
	record.Node

	isServer bool
}

func (c Cluster) storedNodes() []storedNode {
	var nodes []storedNode
	for name, v := range c.own {
		stored, err := record.DecodeNode(v.Annotation(v1alpha1.AnnotationNodeRecord))
		isServer := c.Observed.IsServer(name)
		if err != nil && !isServer {
			continue
		}
		if err != nil {
			stored = record.Node{}
			stored.Pool, stored.Number, _ = naming.ParseServerResource(name)
		}
		nodes = append(nodes, storedNode{Node: stored, isServer: isServer})
	}
	// A dedicated server's record is lost with its config Secret, and the node runs on.
	for name, pool := range c.Observed.Record.Pools {
		for _, listed := range pool.Nodes {
			isIt := func(n storedNode) bool { return n.Pool == name && n.Number == listed.Number }
			if listed.Phase >= record.Configured && listed.Phase < record.Gone && !slices.ContainsFunc(nodes, isIt) {
				nodes = append(nodes, storedNode{Node: record.Node{Pool: name, Number: listed.Number}})
			}
		}
	}
	return nodes
}

func (c Cluster) readNodes() []Node {
	var nodes []Node
	revisions := c.configsByRevision()
	for _, stored := range c.storedNodes() {
		listed, _ := c.Observed.Record.Pools[stored.Pool].Node(stored.Number)
		stored.Shape.Zone = cmp.Or(stored.Shape.Zone, listed.Zone)
		n := Node{
			Name: cmp.Or(listed.Name, c.Observed.Owner.NodeName(stored.Pool, stored.Number)), Pool: stored.Pool, Zone: stored.Shape.Zone,
			ControlPlane: stored.Pool == cluster.ControlPlanePool, Address: cmp.Or(stored.Address, listed.Address),
			number: stored.Number, serverID: stored.ServerID, phase: max(stored.Phase, listed.Phase), isLeaving: listed.RemovalStarted, hasCloudServer: stored.isServer,
		}
		if _, removed := c.succeededOn(task.Remove, n.Name); removed || listed.RemovedWithoutStep {
			n.phase = record.Gone
		}
		if target, updated := c.succeededOn(task.Update, n.Name); updated {
			stored.Applied, stored.Unverified = target.Applied, false
		}
		n.configSecret, n.runsConfig = c.configOf(stored.Node, revisions)
		nodes = append(nodes, n)
	}
	slices.SortFunc(nodes, func(a, b Node) int {
		return cmp.Or(strings.Compare(a.Role(), b.Role()), strings.Compare(a.Pool, b.Pool), cmp.Compare(a.number, b.number))
	})
	return nodes
}

// configsByRevision has the composition names of the config Secrets, sorted.
func (c Cluster) configsByRevision() map[string][]string {
	revisions := map[string][]string{}
	for _, name := range slices.Sorted(maps.Keys(c.own)) {
		if v := c.own[name]; v.Label(v1alpha1.LabelComponent) == v1alpha1.ComponentMachineConfig {
			revision := task.Revision(v.Data(v1alpha1.KeyConfig))
			revisions[revision] = append(revisions[revision], name)
		}
	}
	return revisions
}

// configOf prefers a Secret with what the node runs to the one with what it was to get.
func (c Cluster) configOf(stored record.Node, revisions map[string][]string) (secret string, runsIt bool) {
	running, meant := revisions[stored.Applied.Revision], machineconfig.SecretNamesOf(stored)
	for _, name := range slices.Concat(slices.DeleteFunc(slices.Clone(meant), func(name string) bool { return !slices.Contains(running, name) }), running, meant) {
		if v, ok := c.own[name]; ok {
			return v.Name(), slices.Contains(running, name) && !stored.Unverified
		}
	}
	return "", false
}

// succeeded lists the logged steps of a kind whose Jobs have succeeded. A release takes no result into the records.
func (c Cluster) succeeded(kind task.Kind) []record.Step {
	return slices.DeleteFunc(slices.Clone(c.Observed.Record.Progress.Steps), func(step record.Step) bool {
		j := c.jobs[step.Name]
		return step.Kind != kind || !j.Finished || j.Code != task.Done
	})
}

func (c Cluster) succeededOn(kind task.Kind, node string) (record.Target, bool) {
	for _, step := range c.succeeded(kind) {
		if i := slices.IndexFunc(step.Targets, func(t record.Target) bool { return t.Node == node }); i >= 0 {
			return step.Targets[i], true
		}
	}
	return record.Target{}, false
}

// findFloatingIPHolder finds an address of the API that is assigned to a server by its id. Talos moves a VIP, which names none.
func (c Cluster) findFloatingIPHolder() string {
	for _, v := range c.own {
		id := v.Int("spec", "forProvider", "serverId")
		if v.Text("kind") != "FloatingIP" || id == 0 {
			continue
		}
		text := strconv.FormatInt(id, 10)
		if i := slices.IndexFunc(c.Nodes, func(n Node) bool { return n.ControlPlane && n.serverID == text }); i >= 0 {
			return c.Nodes[i].Name
		}
		return "server " + text
	}
	return ""
}
