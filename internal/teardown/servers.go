package teardown

import (
	xpv2 "github.com/crossplane/crossplane/apis/v2/core/v2"

	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
)

// isLeftAlone reports whether a person, or a later pipeline step, has told the provider not to delete a server.
func isLeftAlone(server object.Value) bool {
	return isPaused(server) || !provider.Allows(server, xpv2.ManagementActionDelete)
}

// whySpared says why a control plane may outlive the deletion, if one may. The cluster's own call cannot be
// relied on for that: it may fail, come too late, or have lost its reference to the TalosTeardown.
func (c call) whySpared() (why string, known bool) {
	kind, ok := provider.ParseKind(c.spec.ServerKind)
	if !ok {
		return "the TalosTeardown does not say which kind the control planes' servers have", true
	}
	servers, isServed, known := c.Lookups.ControlPlanes(kind)
	if known && !isServed {
		return "the API server has no kind " + kind.String() + ", so nothing deletes the control planes", true
	}
	for _, server := range servers {
		switch name := kind.Kind + " " + server.Name(); {
		case isLeftAlone(server):
			return name + " is paused, or its managementPolicies lack Delete", true
		case controllerOf(server).Text("uid") != c.owner.Text("uid"):
			return name + " no longer belongs to the deleted cluster", true
		}
	}
	return "", known
}
