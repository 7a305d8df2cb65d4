package protection

import (
	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/membership"
)

// externalController is the nodes' settings for the user's own cloud controller. Without them nothing shows
// at first: only the nodes that come later lack a provider id, and so get no traffic from load balancers.
func (a Assets) externalController(nodes membership.Nodes) asset {
	given := a.cluster.Spec.Addons.CloudController
	off, own := a.cluster.Request.Toggle("addons", "cloudController", "external")
	if given.Enabled {
		// The function's controller takes the same settings.
		off, own = true, true
	}
	return asset{
		key: "addons.cloudController.external", wanted: given.External, dismissed: off, own: own,
		exists: func(Progress) bool { return nodes.Any((*membership.Node).HasConfig) },
		path:   cluster.SpecPath("addons", "cloudController", "external"), loss: "hide new nodes from your cloud controller and its load balancers", remedy: "set it to false",
	}
}
