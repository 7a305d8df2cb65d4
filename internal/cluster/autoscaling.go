package cluster

import (
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
)

// Autoscaling has the bounds of a pool that cluster-autoscaler sizes. The upper one is the pool's Count.
type Autoscaling struct {
	// Start is the size of a new pool.
	Min, Start int

	// Capacity is that of one server, from the spec or the provider. DiskGB is 0 if it is unknown.
	Capacity v1alpha1.Capacity
	DiskGB   int64
}

// IsAutoscaled reports whether cluster-autoscaler has a pool to size.
func (c *Cluster) IsAutoscaled() bool {
	return slices.ContainsFunc(c.Pools, func(p *Pool) bool { return p.Autoscaling != nil })
}

// autoscaling reads the bounds, and puts max in the place of the pool's count.
func (b *builder) autoscaling(p *Pool) {
	given, path := p.Spec.Autoscaling, p.Path.Child("autoscaling")
	if given == nil {
		return
	}
	count := p.Count
	p.Count, p.Autoscaling = 0, &Autoscaling{}
	switch {
	case given.Max == nil:
		b.Refuse(field.Required(path.Child("max"), "give the most nodes that the pool may have"))
	case *given.Max < 0 || *given.Max > v1alpha1.MaxNodes:
		b.Refuse(field.Invalid(path.Child("max"), *given.Max, fmt.Sprintf("use a number from 0 to %d", v1alpha1.MaxNodes)))
	case given.Min < 0 || given.Min > *given.Max:
		b.Refuse(field.Invalid(path.Child("min"), given.Min, fmt.Sprintf("use a number from 0 to max, which is %d", *given.Max)))
	default:
		p.Count = int(*given.Max)
		p.Autoscaling = &Autoscaling{Min: int(given.Min), Start: min(max(count, int(given.Min)), p.Count)}
	}
	if !b.cluster.HasCloudController() {
		b.Refuse(field.Forbidden(path, "the autoscaler finds a node by the provider ID that a cloud controller gives it; set spec.addons.cloudController.enabled to true, or its external if you run one yourself"))
	}
}
