package cluster

import (
	"fmt"
	"net/netip"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
)

// withoutUnprovenValues lets an adoption correct what is fixed at creation, until an inspection has passed. No node exists before that.
func withoutUnprovenValues(r record.Cluster) record.Cluster {
	if r.Adoption.Adopted && !r.Bootstrapped {
		r.Immutables, r.Contract = nil, ""
	}
	return r
}

// adoption reads spec.adopt. It comes after the sites and pools are complete.
func (b *builder) adoption() {
	c, adopt, path, recorded := b.cluster, b.cluster.Spec.Adopt, SpecPath("adopt"), b.previous.Adoption
	switch {
	case adopt == nil && recorded.Adopted && !recorded.Finished:
		b.Refuse(field.Required(path, "the adoption has not finished; put it back, and go on to the stage ControlPlanes, or set the stage to Undo and then delete this object"))
		return
	case adopt == nil:
		return
	case b.previous.Format > 0 && !recorded.Adopted:
		b.Refuse(field.Forbidden(path, "it can be set only at creation; remove it, and create another "+c.Kind+" for the running cluster"))
		return
	}
	a := &Adoption{Nodes: b.oldNodes(path.Child("nodes"), adopt.Nodes)}
	a.Stage = b.oneOf(path.Child("stage"), adopt.Stage, v1alpha1.StageJoin, v1alpha1.StageWorkers, v1alpha1.StageControlPlanes, v1alpha1.StageUndo)
	a.Finished = recorded.Finished && !slices.ContainsFunc(a.Nodes, func(n OldNode) bool { return recorded.Removals[n.Name] != record.OldNodeRemoved })
	if c.Adoption = a; !c.IsAdopting() {
		return
	}
	b.refuseWhileAdopting()
	// With either half of the control planes deleted, etcd has lost its quorum.
	if b.previous.HasJoinedOldCluster() {
		c.DeletionProtection = true
	}
}

func (b *builder) oldNodes(path *field.Path, listed []v1alpha1.OldNode) []OldNode {
	if !b.atMost(path, len(listed), v1alpha1.MaxOldNodes, "nodes") {
		return nil
	}
	if !slices.ContainsFunc(listed, func(n v1alpha1.OldNode) bool { return n.ControlPlane }) {
		b.Refuse(field.Required(path, "list every node of the running cluster, and its control planes with controlPlane: true"))
	}
	var nodes []OldNode
	names, addresses, endpoints := sets.New[string](), sets.New[netip.Addr](), sets.New[netip.Addr]()
	for i, given := range listed {
		at := path.Index(i)
		n := OldNode{Name: b.oldNodeName(at.Child("name"), given.Name, names), ControlPlane: given.ControlPlane, Address: b.ipv4(at.Child("address"), given.Address)}
		switch {
		case given.Address == "":
			b.Refuse(field.Required(at.Child("address"), "give the node's address on the private network, which kubectl get nodes -o wide shows as INTERNAL-IP"))
		case n.Address.IsValid() && addresses.Has(n.Address):
			b.Refuse(field.Invalid(at.Child("address"), given.Address, "another node has this address; correct one of the two"))
		}
		if n.ControlPlane {
			n.Endpoint = b.oldEndpoint(at.Child("endpoint"), given.Endpoint, n.Address)
		}
		if given.Endpoint != "" && n.Endpoint.IsValid() && endpoints.Has(n.Endpoint) {
			b.Refuse(field.Invalid(at.Child("endpoint"), given.Endpoint, "another node has this endpoint; give each control plane its own address, and not a load balancer's or a VIP"))
		}
		names.Insert(n.Name)
		addresses.Insert(n.Address)
		endpoints.Insert(n.Endpoint)
		n.GivenUp = b.isGivenUp(n.Name)
		nodes = append(nodes, n)
	}
	for _, name := range sets.List(sets.KeySet(b.previous.Adoption.Removals).Difference(names)) {
		if b.previous.Adoption.Removals[name] != record.OldNodeRemoved {
			b.Refuse(field.Required(path, fmt.Sprintf("the removal of %s has begun; list it again, and to give it up, list it in spec.rollout.retire with force", name)))
		}
	}
	return nodes
}

func (b *builder) oldNodeName(path *field.Path, given string, taken sets.Set[string]) string {
	name := b.dnsName(path, given)
	switch {
	case name == "":
		b.Refuse(field.Required(path, "give the name that kubectl get nodes shows"))
	case taken.Has(name):
		b.Refuse(field.Invalid(path, given, "it is listed twice; remove one entry"))
	case strings.HasPrefix(name, b.cluster.ID+"-"):
		b.Refuse(field.Invalid(path, given, "the function gives such names to the nodes that it creates; list only the old nodes, or give this object another name"))
	}
	return name
}

func (b *builder) oldEndpoint(path *field.Path, given string, address netip.Addr) netip.Addr {
	site := b.cluster.ControlPlane().Site
	if given == "" {
		if !site.Reachable() {
			b.Refuse(field.Required(path, "steps must reach this control plane; give its public address, or set the site's network.reachable if the management cluster can route to the private network"))
		}
		return address
	}
	endpoint, err := netip.ParseAddr(strings.TrimSpace(given))
	if err != nil || endpoint.Zone() != "" || !endpoint.IsGlobalUnicast() {
		b.Refuse(field.Invalid(path, given, "use the server's IP address, without a scheme, a port or a mask"))
		return netip.Addr{}
	}
	return endpoint.Unmap()
}

// isGivenUp reports whether spec.rollout.retire lists an old node. Without force, that could mean nothing.
func (b *builder) isGivenUp(name string) bool {
	retire := b.cluster.Spec.Rollout.Retire
	i := slices.IndexFunc(retire, func(r v1alpha1.Retirement) bool { return strings.EqualFold(strings.TrimSpace(r.Node), name) })
	if i >= 0 && !retire[i].Force {
		b.Refuse(field.Invalid(SpecPath("rollout", "retire").Index(i).Child("node"), retire[i].Node, "an old node goes with spec.adopt.stage; remove this entry, or set force to give the node up at once"))
	}
	return i >= 0 && retire[i].Force
}

// refuseWhileAdopting refuses what new nodes could not join with, and what would take over a part of the old cluster.
func (b *builder) refuseWhileAdopting() {
	c := b.cluster
	const afterwards = " until the adoption has finished"
	forbid := func(is bool, path *field.Path, text string) {
		if is {
			b.Refuse(field.Forbidden(path, text))
		}
	}
	if c.Spec.Talos.SecretsRef == nil {
		b.Refuse(field.Required(SpecPath("talos", "secretsRef"), "new nodes can join only with the running cluster's keys; name the Secret that the import command has printed"))
	}
	for _, s := range c.Sites {
		forbid(s.Dedicated, SpecPath("adopt"), "dedicated servers cannot join"+afterwards+"; leave the site "+s.Name+" out, and add it afterwards")
		if !s.Dedicated && s.Spec.Network.Existing == "" {
			b.Refuse(field.Required(s.Path.Child("network", "existing"), "new nodes must be on the running cluster's private network; give its id, and a free part of it in cidr"))
		}
	}
	forbid(c.UsesKubeSpan(), SpecPath("sites"), "a second network needs KubeSpan, which the old nodes do not run; use one site"+afterwards)
	forbid(c.CNI == v1alpha1.Cilium, SpecPath("addons", "cni", "type"), "it would install Cilium over the running pod network; use None, which leaves that alone, or Flannel if the cluster runs Talos's own")
	forbid(c.Spec.Addons.CloudController.Enabled, SpecPath("addons", "cloudController", "enabled"), "it would take over from the running cloud controller; set it to false"+afterwards+", and set external if the cluster has one")
	forbid(c.Spec.Addons.CSI.Enabled, SpecPath("addons", "csi", "enabled"), "it would take over from the running volume driver; set it to false"+afterwards)
	forbid(c.Restore != nil && !b.previous.HasRestored(c.Restore.Token), SpecPath("etcd", "restore"), "a restore would leave the old control planes with another etcd; remove it"+afterwards+". To restore a cluster whose adoption is over, remove spec.adopt")
	forbid(c.Spec.PKI.Generation > 0, SpecPath("pki", "generation"), "the old nodes would not get the new certificate authorities; leave it at 0"+afterwards)
	for _, p := range c.Pools {
		forbid(p.Autoscaling != nil, p.Path.Child("autoscaling"), "the cluster may run an autoscaler of its own; use count"+afterwards)
	}
	b.refuseTooFewNewNodes()
}

func (b *builder) refuseTooFewNewNodes() {
	c, oldControlPlanes, workersGo := b.cluster, 0, false
	for _, n := range c.Adoption.Nodes {
		if n.ControlPlane {
			oldControlPlanes++
		}
		workersGo = workersGo || (!n.ControlPlane && c.Adoption.Removes(n))
	}
	if pool := c.ControlPlane(); oldControlPlanes >= 3 && pool.Count == 1 {
		b.Refuse(field.Invalid(pool.Path.Child("count"), pool.Count, "the running cluster can lose a control plane, and would end up with a single one; use 3, and lower it after the adoption"))
	}
	// Without any pool, pods run on the control planes.
	if workers := c.Pools[1:]; workersGo && len(workers) > 0 && !slices.ContainsFunc(workers, func(p *Pool) bool { return p.Count > 0 }) {
		b.Refuse(field.Forbidden(SpecPath("adopt", "stage"), "the pods of the old workers would have nowhere to go; give a pool a count"))
	}
}
