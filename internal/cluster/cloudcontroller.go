package cluster

import "k8s.io/apimachinery/pkg/util/validation/field"

// HasCloudController reports whether a cloud controller initialises the Nodes, be it the function's or the user's own.
func (c *Cluster) HasCloudController() bool {
	given := c.Spec.Addons.CloudController
	return given.Enabled || given.External
}

func (b *builder) cloudController() {
	if given := b.cluster.Spec.Addons.CloudController; given.Enabled && given.External {
		b.Refuse(field.Forbidden(SpecPath("addons", "cloudController", "external"),
			"enabled installs a cloud controller, which would fight with yours over Nodes and load balancers; set one of the two to false"))
	}
}
