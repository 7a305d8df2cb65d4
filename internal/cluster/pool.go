package cluster

import (
	"maps"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
)

// ControlPlanePool is the name of the control planes' pool.
const ControlPlanePool = "control-plane"

// A Pool is the control planes, or a group of like workers.
type Pool struct {
	Name         string
	ControlPlane bool
	Site         *Site

	// Spec is empty, and Path nil, for a pool that has left the spec.
	Spec *v1alpha1.Pool
	Path *field.Path

	Count     int
	Schematic string

	// Shape is what a new node gets, but for its zone. The provider completes it,
	// in Prepare.
	Shape record.Shape

	// ProviderLabels are node labels that the provider of another site needs on these
	// nodes. It sets them in Prepare.
	ProviderLabels map[string]string

	MaxUnavailable int
	DrainTimeout   time.Duration
	AutoReplace    bool

	// Nodes are those that the spec describes, leaving ones included. A provider
	// composes these; the resources of any other node are held as they are.
	Nodes []*Node

	rules []Rule
}

// Role is controlplane or worker.
func (p *Pool) Role() string {
	if p.ControlPlane {
		return v1alpha1.RoleControlPlane
	}
	return v1alpha1.RoleWorker
}

// ZonesInUse lists the zones of the spec and of the pool's nodes, sorted.
func (p *Pool) ZonesInUse() []string {
	zones := slices.Clone(p.Spec.Zones)
	for _, n := range p.Nodes {
		if !slices.Contains(zones, n.Shape.Zone) {
			zones = append(zones, n.Shape.Zone)
		}
	}
	slices.Sort(zones)
	return zones
}

// HasUserData reports whether a config may be in the user data of one of the pool's servers.
func (p *Pool) HasUserData() bool {
	return p.Shape.Delivery == v1alpha1.UserData ||
		slices.ContainsFunc(p.Nodes, func(n *Node) bool {
			return n.Shape.Delivery == v1alpha1.UserData || (n.Stored.Rebuilt && !p.ControlPlane)
		})
}

// CloudLabels returns the site's labels, with the pool's over them. It is never nil.
func (p *Pool) CloudLabels() map[string]string {
	labels := make(map[string]string, len(p.Site.Spec.CloudLabels)+len(p.Spec.CloudLabels))
	maps.Copy(labels, p.Site.Spec.CloudLabels)
	maps.Copy(labels, p.Spec.CloudLabels)
	return labels
}

// Tolerations let a pod run on the pool's nodes despite the spec's taints. They leave
// the value out, so that an edit of it evicts nothing.
func (p *Pool) Tolerations() []map[string]any {
	var out []map[string]any
	for _, t := range p.Spec.Taints {
		out = append(out, map[string]any{"key": t.Key, "operator": "Exists", "effect": t.Effect})
	}
	return out
}

// Differences names the fields in which a node of this shape differs from the pool.
func (p *Pool) Differences(s record.Shape) []string {
	var names []string
	note := func(differs bool, name string) {
		if differs {
			names = append(names, name)
		}
	}
	want := p.Shape
	note(s.Zone != "" && !slices.Contains(p.Spec.Zones, s.Zone), "zones")
	note(s.MachineType != want.MachineType, "machineType")
	note(s.Architecture != want.Architecture, "architecture")
	note(s.DiskGB != want.DiskGB || s.DiskType != want.DiskType, "disk")
	note(s.Encryption != want.Encryption, "diskEncryption")
	note(s.IPv4 != want.IPv4 || s.IPv6 != want.IPv6, "publicIP")
	if maps.Equal(s.Options, want.Options) {
		return names
	}
	keys := slices.AppendSeq(slices.Collect(maps.Keys(s.Options)), maps.Keys(want.Options))
	slices.Sort(keys)
	for _, key := range slices.Compact(keys) {
		note(s.Options[key] != want.Options[key], key)
	}
	return names
}
