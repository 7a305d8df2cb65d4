package observed

import (
	"cmp"
	"maps"
	"slices"

	"github.com/crossplane/function-sdk-go/errors"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/naming"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
	"github.com/functiontaloscluster/function-talos-cluster/internal/state"
)

// IsServer recognises a server by its names, which no edit of its labels changes.
func (s Snapshot) IsServer(name string) bool {
	pool, number, ok := naming.ParseServerResource(name)
	return ok && (s.IsOurs(s.Objects[name]) || s.Objects[name].Name() == s.Owner.NodeName(pool, number))
}

// standsForNode is true of a server, and of a dedicated server's config Secret.
func (s Snapshot) standsForNode(name string, v object.Value) bool {
	return s.IsServer(name) || s.carriesNodeRecord(v)
}

func (s Snapshot) carriesNodeRecord(v object.Value) bool {
	return v.Annotation(v1alpha1.AnnotationNodeRecord) != "" && s.IsOurs(v)
}

// HasHadNodes reports whether there is any sign of a node that may have the cluster's keys.
func (s Snapshot) HasHadNodes() bool {
	if s.Record.BootstrapNode != "" || s.Record.Bootstrapped {
		return true
	}
	for name, v := range s.Objects {
		if s.standsForNode(name, v) {
			return true
		}
	}
	return false
}

// HasResourcesLeft reports whether anything but a step of a node is observed, or is still being deleted and so may hold its address.
func (s Snapshot) HasResourcesLeft(node string) bool {
	isLeft := func(v object.Value) bool {
		return v.Label(v1alpha1.LabelNode) == node && s.IsOurs(v) && v.Label(v1alpha1.LabelComponent) != v1alpha1.ComponentStep
	}
	for _, v := range s.Objects {
		if isLeft(v) {
			return true
		}
	}
	return slices.ContainsFunc(s.ofDeletingKinds, isLeft)
}

// Nodes reads the node records, and what the servers show.
func (s Snapshot) Nodes(c *cluster.Cluster, providers provider.Set) ([]state.ObservedNode, error) {
	byKind := map[provider.Kind]provider.ServerProvider{}
	for _, p := range providers {
		if servers, ok := p.(provider.ServerProvider); ok {
			byKind[servers.ServerKind()] = servers
		}
	}
	nodes := make([]state.ObservedNode, 0, min(len(s.Objects), v1alpha1.MaxNodes))
	for _, name := range slices.Sorted(maps.Keys(s.Objects)) {
		var node state.ObservedNode
		var err error
		switch v := s.Objects[name]; {
		case s.IsServer(name):
			node, err = s.readServer(name, c, byKind)
		case s.carriesNodeRecord(v):
			node, err = s.readConfigSecret(v)
		default:
			continue
		}
		if err != nil {
			return nil, err
		}
		nodes = append(nodes, node)
	}
	return nodes, nil
}

func (s Snapshot) readServer(name string, c *cluster.Cluster, byKind map[provider.Kind]provider.ServerProvider) (state.ObservedNode, error) {
	v := s.Objects[name]
	p := byKind[provider.KindOf(v)]
	if p == nil {
		return state.ObservedNode{}, errors.Errorf("cannot read the server %s: no provider of this release has the kind %s. Install the release that created it", v.Name(), provider.KindOf(v))
	}
	pool, number, _ := naming.ParseServerResource(name)
	shown := p.Inspect(v)

	var stored record.Node
	var err error
	if text := v.Annotation(v1alpha1.AnnotationNodeRecord); text == "" {
		stored, err = s.rebuildRecord(c, pool, number, shown.Shape)
	} else if stored, err = record.DecodeNode(text); err == nil && (stored.Pool != pool || stored.Number != number) {
		err = errors.New("it is another node's")
	}
	if err != nil {
		return state.ObservedNode{}, s.unreadableRecord(v, err)
	}
	return state.ObservedNode{
		Name: s.Owner.NodeName(pool, number), Record: stored, ID: shown.ID, Address: shown.Address, AtAddress: shown.AtAddress, Unusable: shown.Unusable,
		Deleting: v.Deleting(), Creating: v.Condition("Ready").Text("reason") == "Creating", Failed: provider.Error(v) != "",
	}, nil
}

func (s Snapshot) readConfigSecret(v object.Value) (state.ObservedNode, error) {
	stored, err := record.DecodeNode(v.Annotation(v1alpha1.AnnotationNodeRecord))
	if err != nil {
		return state.ObservedNode{}, s.unreadableRecord(v, err)
	}
	return state.ObservedNode{Name: cmp.Or(v.Label(v1alpha1.LabelNode), s.Owner.NodeName(stored.Pool, stored.Number)), Record: stored}, nil
}

func (s Snapshot) unreadableRecord(v object.Value, err error) error {
	return errors.Errorf("cannot read the annotation %s of %s %s/%s: %v. Restore it from a backup; if it is damaged beyond that, remove it, and it is rebuilt",
		v1alpha1.AnnotationNodeRecord, v.Text("kind"), s.Owner.Namespace, v.Name(), err)
}

// rebuildRecord replaces a node record that was erased. It assumes that a config may
// have reached the node, and that the node may run anything.
func (s Snapshot) rebuildRecord(c *cluster.Cluster, poolName string, number int64, shown record.Shape) (record.Node, error) {
	listed, _ := s.Record.Pools[poolName].Node(number)
	site, spec := s.Record.Pools[poolName].Site, record.Shape{}
	if i := slices.IndexFunc(c.Pools, func(p *cluster.Pool) bool { return p.Name == poolName }); i >= 0 {
		site, spec = cmp.Or(site, c.Pools[i].Site.Name), c.Pools[i].Shape
	}
	if site == "" {
		return record.Node{}, errors.Errorf("it is missing, and cannot be rebuilt until the pool %s is back in the spec", poolName)
	}
	// What the server does not show is taken from the spec, so that it does not count as a difference.
	shape := record.Shape{
		Zone: cmp.Or(shown.Zone, listed.Zone), MachineType: cmp.Or(shown.MachineType, spec.MachineType), Architecture: cmp.Or(shown.Architecture, spec.Architecture),
		DiskGB: cmp.Or(shown.DiskGB, spec.DiskGB), DiskType: cmp.Or(shown.DiskType, spec.DiskType), IPv4: shown.IPv4, IPv6: shown.IPv6,
		Encryption: shown.Encryption, Delivery: cmp.Or(spec.Delivery, shown.Delivery), Options: shown.Options,
		Volumes: s.VolumesOf(s.Owner.NodeName(poolName, number)),
	}
	return record.Node{Pool: poolName, Site: site, Number: number, Slot: listed.Slot, Shape: shape, Phase: record.Configuring, Rebuilt: true}, nil
}
