package cluster

import (
	"maps"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
	"github.com/functiontaloscluster/function-talos-cluster/internal/schematic"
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

	// Count is the number of nodes. With Autoscaling it is the most that the pool may have.
	Count int

	// Autoscaling is nil for a pool of a fixed size.
	Autoscaling *Autoscaling

	// Schematic is an Image Factory id. Customization is what it is computed from, or empty if the spec names the id.
	Schematic     string
	Customization schematic.Schematic

	// Shape is what a new node gets, but for its zone. The provider completes it.
	Shape record.Shape

	// ProviderLabels are node labels that the provider of another site needs on these nodes.
	ProviderLabels map[string]string

	MaxUnavailable int
	DrainTimeout   time.Duration
	AutoReplace    bool

	// RepairAfter is 0 if unhealthy nodes are left alone.
	RepairAfter time.Duration

	rules []Rule
}

// RemovedPool stands for a pool that has left the spec and still has nodes.
func RemovedPool(name string, site *Site) *Pool {
	return &Pool{Name: name, Site: site, Spec: &v1alpha1.Pool{}, MaxUnavailable: 1, DrainTimeout: defaultDrainTimeout}
}

// InSpec is false for a RemovedPool.
func (p *Pool) InSpec() bool { return p.Path != nil }

// CloudAssignsAddresses reports whether the cloud picks the private addresses of the pool's nodes.
func (p *Pool) CloudAssignsAddresses() bool { return p.Site.CloudAssignsAddresses && !p.ControlPlane }

// Peak is the most servers that a pool has at once. A cloud server's replacement is
// created before the server goes, so limits must leave room for it.
func (p *Pool) Peak() int {
	if p.Site.Dedicated {
		return p.Count
	}
	return p.Count + min(p.Count, p.MaxUnavailable)
}

// Role is controlplane or worker.
func (p *Pool) Role() string {
	if p.ControlPlane {
		return v1alpha1.RoleControlPlane
	}
	return v1alpha1.RoleWorker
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
func (p *Pool) Tolerations() []corev1.Toleration {
	var out []corev1.Toleration
	for _, t := range p.Spec.Taints {
		out = append(out, corev1.Toleration{Key: t.Key, Operator: corev1.TolerationOpExists, Effect: corev1.TaintEffect(t.Effect)})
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
	note(p.volumesDiffer(s.Volumes), VolumesField)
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
