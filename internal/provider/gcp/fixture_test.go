package gcp_test

import (
	"testing"

	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider/gcp"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider/providertest"
	"github.com/functiontaloscluster/function-talos-cluster/internal/stagetest"
)

type edit = providertest.Edit

var fixture = providertest.Fixture{Example: "gcp", Site: "ew1", Providers: provider.Set{stagetest.Cloud("hcloud"), gcp.Provider{}}}

// atHetzner adds a site at Hetzner, which has the control planes.
var atHetzner = edit{
	AddSite:      `{name: eu, provider: hcloud, images: [{id: "1"}]}`,
	ControlPlane: `{site: eu, machineType: cx23, zones: [fsn1]}`, Pool: `site: ew1`,
}

func specOf(t *testing.T, r provider.Resource) object.Value {
	t.Helper()
	return providertest.Value(t, r.Object).Get("spec")
}
