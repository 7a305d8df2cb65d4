package compose

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/crossplane/function-sdk-go/errors"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
)

// server recognises a server by its names, which no edit of its labels changes.
func (r *call) server(name string, v object.Value) (pool string, number int64, ok bool) {
	key, isServer := strings.CutPrefix(name, "server-")
	i := strings.LastIndex(key, "-")
	if !isServer || i < 0 {
		return "", 0, false
	}
	number, err := strconv.ParseInt(key[i+1:], 10, 64)
	return key[:i], number, err == nil && number > 0 && (r.ours(v) || v.Name() == r.id.NodeName(key[:i], number))
}

// nodeObjects lists the composition names of the objects that stand for nodes.
func (r *call) nodeObjects() []string {
	var names []string
	for name, v := range r.objects {
		if _, _, ok := r.server(name, v); ok || (r.ours(v) && v.Annotation(v1alpha1.AnnotationNodeRecord) != "") {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

// sightings reads the node records, and what the servers show.
func (r *call) sightings() ([]cluster.Sighting, error) {
	inspectors := map[provider.Kind]provider.Provider{}
	for _, p := range r.Providers {
		if !p.Traits().Dedicated {
			inspectors[p.Traits().Server] = p
		}
	}
	names := r.nodeObjects()
	out := make([]cluster.Sighting, 0, len(names))
	for _, name := range names {
		v := r.objects[name]
		s := cluster.Sighting{Name: v.Label(v1alpha1.LabelNode)}
		var shown provider.Server
		pool, number, isServer := r.server(name, v)
		if isServer {
			p := inspectors[kindOf(v)]
			if p == nil {
				return nil, errors.Errorf("cannot read the server %s: no provider of this release has the kind %s. Install the release that created it", v.Name(), kindKey(kindOf(v)))
			}
			shown = p.Inspect(v)
			s = cluster.Sighting{
				Name: r.id.NodeName(pool, number), ID: shown.ID, Address: shown.Address, AtAddress: shown.AtAddress, Unusable: shown.Unusable,
				Deleting: v.Deleting(), Creating: v.Condition("Ready").Text("reason") == "Creating", Failed: provider.Error(v) != "",
			}
		}
		var err error
		if text := v.Annotation(v1alpha1.AnnotationNodeRecord); text == "" {
			s.Record, err = r.rebuild(pool, number, shown.Shape)
		} else if s.Record, err = record.DecodeNode(text); err == nil && isServer && (s.Record.Pool != pool || s.Record.Number != number) {
			err = errors.New("it is another node's")
		}
		if err != nil {
			return nil, errors.Errorf("cannot read the annotation %s of %s %s/%s: %v. Restore it from a backup; if it is damaged beyond that, remove it, and it is rebuilt",
				v1alpha1.AnnotationNodeRecord, v.Text("kind"), r.id.Namespace, v.Name(), err)
		}
		s.Name = cmp.Or(s.Name, r.id.NodeName(s.Record.Pool, s.Record.Number))
		out = append(out, s)
	}
	return out, nil
}

// rebuild stands in for a node record that was erased. It assumes that a config may
// have reached the node, and that the node may run anything.
func (r *call) rebuild(name string, number int64, shape record.Shape) (record.Node, error) {
	roster := r.c.Record.Pools[name]
	rebuilt := record.Node{Pool: name, Site: roster.Site, Number: number, Shape: shape, Phase: record.Configuring, Rebuilt: true}
	if i := slices.IndexFunc(roster.Nodes, func(e record.PoolNode) bool { return e.Number == number }); i >= 0 {
		rebuilt.Slot, rebuilt.Shape.Zone = roster.Nodes[i].Slot, cmp.Or(shape.Zone, roster.Nodes[i].Zone)
	}
	if i := slices.IndexFunc(r.c.Pools, func(p *cluster.Pool) bool { return p.Name == name }); i >= 0 {
		// What the server does not show must not count as a difference.
		pool, s := r.c.Pools[i], &rebuilt.Shape
		rebuilt.Site, s.Delivery = cmp.Or(rebuilt.Site, pool.Site.Name), pool.Shape.Delivery
		s.MachineType, s.Architecture = cmp.Or(s.MachineType, pool.Shape.MachineType), cmp.Or(s.Architecture, pool.Shape.Architecture)
		s.DiskGB, s.DiskType = cmp.Or(s.DiskGB, pool.Shape.DiskGB), cmp.Or(s.DiskType, pool.Shape.DiskType)
	}
	if rebuilt.Site == "" {
		return rebuilt, errors.Errorf("it is missing, and cannot be rebuilt until the pool %s is back in the spec", name)
	}
	return rebuilt, nil
}

// lingering tells whether anything is left of a removed node.
func (r *call) lingering() func(*cluster.Node) bool {
	var left map[string]bool
	return func(n *cluster.Node) bool {
		if left == nil {
			left = map[string]bool{}
			for _, v := range r.objects {
				if r.ours(v) && v.Label(v1alpha1.LabelComponent) != v1alpha1.ComponentStep {
					left[v.Label(v1alpha1.LabelNode)] = true
				}
			}
		}
		return n.Seen || left[n.Name]
	}
}
