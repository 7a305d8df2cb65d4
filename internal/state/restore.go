package state

import (
	"cmp"
	"fmt"
	"maps"
	"net/netip"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
)

// An ObservedNode is an observed server, or a dedicated server's config Secret.
type ObservedNode struct {
	Name   string
	Record record.Node

	// ID and Address are what the server shows now, if anything.
	ID      string
	Address netip.Addr

	// AtAddress means that the server is observed at Address, and not only asked to be.
	AtAddress bool

	// Deleting means that its resource is being deleted, Creating that the provider
	// finds no server for it, and Failed that the provider reports an error.
	Deleting, Creating, Failed bool

	// Unusable means that its creation failed half-way.
	Unusable bool
}

// Restore finds the nodes that exist: those in the cluster record and those that are observed.
// Either source may be the older one, so a node that only one of them has is kept.
func Restore(c *cluster.Cluster, previous record.Cluster, observed []ObservedNode) (State, field.ErrorList) {
	r := &restorer{cluster: c, previous: previous, pools: map[string]*cluster.Pool{}, byName: make(map[string]*restoredNode, len(observed)), refused: map[string]bool{}}
	for _, p := range c.Pools {
		r.pools[p.Name] = p
	}
	r.addRecorded()
	for _, o := range observed {
		r.addObserved(o)
	}

	s := State{Cluster: c, Previous: previous, Record: startRecord(c, previous), Nodes: make([]*Node, 0, len(r.nodes))}
	for _, n := range r.nodes {
		if !r.findPool(n) {
			continue
		}
		r.complete(&n.Node)
		s.Nodes = append(s.Nodes, &n.Node)
		s.Record.Bootstrapped = s.Record.Bootstrapped || n.Phase == record.Joined
	}
	s.sortNodes()
	s.Record.Progress.Attempted = without(s.Record.Progress.Attempted, func(name string) bool { return s.Node(name) == nil })
	return s, r.errs
}

type restorer struct {
	cluster  *cluster.Cluster
	previous record.Cluster
	pools    map[string]*cluster.Pool
	nodes    []*restoredNode
	byName   map[string]*restoredNode

	errs field.ErrorList

	// refused has the sites and pools that have an error already.
	refused map[string]bool
}

// A restoredNode has only the names of its pool and site, which the spec may have dropped.
type restoredNode struct {
	Node

	poolName, siteName string
}

func (r *restorer) node(name, pool, site string, number int64) *restoredNode {
	n := r.byName[name]
	if n == nil {
		n = &restoredNode{Node: Node{Name: name, Number: number}, poolName: pool, siteName: site}
		r.byName[name], r.nodes = n, append(r.nodes, n)
	}
	return n
}

func (r *restorer) addRecorded() {
	for _, poolName := range slices.Sorted(maps.Keys(r.previous.Pools)) {
		pool := r.previous.Pools[poolName]
		for _, listed := range pool.Nodes {
			n := r.node(cmp.Or(listed.Name, r.cluster.NodeName(poolName, listed.Number)), poolName, pool.Site, listed.Number)
			n.Address, n.Slot, n.Shape.Zone, n.Rebooted = listed.Address, listed.Slot, listed.Zone, listed.Rebooted
			n.Phase, n.UncheckedSinceUpdate, n.InClusterRecord = listed.Phase, listed.UncheckedSinceUpdate, true
			n.Removal = Removal{Started: listed.RemovalStarted, Irreversible: listed.RemovalIrreversible, WithoutStep: listed.RemovedWithoutStep}
			n.Removal.Unneeded, n.Removal.UnneededRecorded = listed.Unneeded, listed.Unneeded
			n.Removal.Recorded, n.DisksStranded = n.IsRemoved(), listed.DisksStranded
		}
	}
}

func (r *restorer) addObserved(o ObservedNode) {
	n := r.node(o.Name, o.Record.Pool, o.Record.Site, o.Record.Number)
	n.mergeObserved(o)

	pool := r.previous.Pools[n.poolName]
	// The record's backup copy has a pool's site and none of its nodes.
	isBackup := pool.Site != "" && len(pool.Nodes) == 0
	if !isBackup && !n.InClusterRecord && n.Number <= pool.Last {
		// The record no longer lists this server, so it was removed earlier. Remove it again, and keep its replacement.
		n.Removal.Started, n.Removal.Irreversible = true, true
	}
}

func (n *Node) mergeObserved(o ObservedNode) {
	stored := o.Record
	n.RecordObserved, n.Stored = true, stored
	n.Shape, n.Slot, n.Applied, n.Unverified = stored.Shape, stored.Slot, stored.Applied, stored.Unverified
	n.Address = cmp.Or(o.Address, stored.Address, n.Address)
	n.Phase = max(n.Phase, stored.Phase, record.Provisioning)
	n.ServerID = cmp.Or(stored.ServerID, o.ID)
	if o.ID != "" && !n.MayHaveConfig() {
		n.ServerID = o.ID
	}
	n.Presence = n.presence(o)
	n.CreationFailed = o.Unusable && !n.ServerMissing() && !n.HasJoined()
	if n.Shape.Delivery == v1alpha1.UserData && n.ServerID != "" {
		n.Phase = max(n.Phase, record.Configured)
	}
}

func (n *Node) presence(o ObservedNode) Presence {
	anotherServer := o.ID != "" && o.ID != n.ServerID
	bootedSameUserData := o.AtAddress && n.Shape.Delivery == v1alpha1.UserData && !n.Stored.Rebuilt
	// The status keeps the old id for as long as the cloud refuses to create the server anew.
	awaitsRecreation := o.Creating && n.HasJoined()
	creationRefused := n.ServerID == "" && o.Failed && !o.Deleting
	switch {
	case n.MayHaveConfig() && anotherServer && bootedSameUserData:
		return Recreated
	case n.MayHaveConfig() && (o.Deleting || anotherServer || awaitsRecreation):
		return Missing
	case creationRefused && !n.HasConfig():
		// Such a server takes a corrected spec.
		return NotCreated
	}
	return Present
}

// findPool ties a node to its pool. It reports false if the spec has dropped the node's site
// or moved its pool, which is an error unless the node never had a server.
func (r *restorer) findPool(n *restoredNode) bool {
	site, pool := r.cluster.Site(n.siteName), r.pools[n.poolName]
	moved := pool != nil && pool.Site != site && pool.InSpec()
	if site != nil && !moved {
		if pool == nil {
			pool = cluster.RemovedPool(n.poolName, site)
			r.pools[n.poolName] = pool
		}
		n.Pool = pool
		return true
	}
	switch nothingLeft := !n.RecordObserved && (!n.MayHaveConfig() || n.Removal.Recorded); {
	case nothingLeft && n.DisksStranded && r.cluster.DeletionProtection:
		r.refuseOnce("site "+n.siteName, field.Forbidden(cluster.SpecPath("sites"), fmt.Sprintf("site %s still has the data volumes of %s; take the edit back, and first list that node in spec.rollout.retire to delete them", n.siteName, n.Name)))
	case nothingLeft:
	case site == nil:
		r.refuseOnce("site "+n.siteName, field.Forbidden(cluster.SpecPath("sites"), fmt.Sprintf("site %s still has nodes, such as %s; put it back, remove its pools, and remove it when they are gone", n.siteName, n.Name)))
	case pool.Site.Name != "":
		r.refuseOnce("pool "+n.poolName, field.Invalid(pool.Path.Child("site"), pool.Site.Name, fmt.Sprintf("its nodes are at site %s and cannot move; set it back, and add another pool instead", n.siteName)))
	}
	return false
}

func (r *restorer) refuseOnce(subject string, err *field.Error) {
	if !r.refused[subject] {
		r.refused[subject], r.errs = true, append(r.errs, err)
	}
}

// complete fills in what follows from a node's pool.
func (r *restorer) complete(n *Node) {
	switch {
	case n.Pool.Site.Dedicated:
		// The server is still there when the Secret with its record is not.
		n.Presence, n.ServerID = Preexisting, strconv.FormatInt(n.Number, 10)
		r.findServerInSpec(n)
	case !n.RecordObserved && n.MayHaveConfig():
		n.Presence = Missing
	}
	if n.ShapeFollowsSpec() && n.Pool.InSpec() {
		zone := n.Shape.Zone
		n.Shape = n.Pool.Shape
		n.Shape.Zone = zone
	}
}

func (r *restorer) findServerInSpec(n *Node) {
	const remedy = "take the server out of the pool and add it again"
	i := slices.IndexFunc(n.Pool.Spec.Servers, func(s v1alpha1.Server) bool { return s.Number == n.Number })
	if i < 0 || n.Removal.Recorded {
		return
	}
	n.Server, n.Path = &n.Pool.Spec.Servers[i], n.Pool.Path.Child("servers").Index(i)
	if name := r.cluster.ServerName(n.Pool, n.Server); name != n.Name {
		r.errs = append(r.errs, cluster.FixedAtCreation(n.Path.Child("name"), name, n.Name, remedy))
	}
	if text := strings.TrimSpace(n.Server.PrivateIP); text != "" && text != n.Address.String() {
		r.errs = append(r.errs, cluster.FixedAtCreation(n.Path.Child("privateIP"), text, n.Address.String(), remedy))
	}
}
