package gcp_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider/gcp"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider/providertest"
	"github.com/functiontaloscluster/function-talos-cluster/internal/stagetest"
)

type edit = providertest.Edit

var fixture = providertest.Fixture{Example: "gcp", Site: "ew1", Providers: provider.Set{stagetest.Cloud("hcloud"), gcp.Provider{}}}

const (
	bothAddons = `addons: {cloudController: {enabled: true}, csi: {enabled: true}}`
)

// The first site of the example with a second one: at Hetzner, which has the control
// planes, or in another region.
var (
	atHetzner = edit{
		AddSite:      `{name: eu, provider: hcloud, images: [{id: "1"}]}`,
		ControlPlane: `{site: eu, machineType: cx23, zones: [fsn1]}`, Pool: `site: ew1`,
	}
	twoRegions = edit{
		AddSite:      `{name: ec2, provider: gcp, gcp: {project: example-project}, images: [{family: talos}]}`,
		AddPool:      `{name: far, site: ec2, count: 1, machineType: e2-medium, zones: [europe-central2-a]}`,
		ControlPlane: `site: ew1`, Pool: `site: ew1`,
	}
)

// besideHetzner has the control planes at Google, and a pool at Hetzner.
var besideHetzner = edit{
	AddSite:      `{name: eu, provider: hcloud, credentialsRef: {name: hcloud}, images: [{id: "312345678"}]}`,
	AddPool:      `{name: far, site: eu, count: 1, machineType: cx23, zones: [fsn1]}`,
	ControlPlane: `site: ew1`, Pool: `site: ew1`,
}

// many joins numbered items.
func many(n int, format string) string {
	items := make([]string, n)
	for i := range items {
		items[i] = fmt.Sprintf(format, i)
	}
	return strings.Join(items, ", ")
}

func specOf(t *testing.T, r provider.Resource) object.Value {
	t.Helper()
	return providertest.Value(t, r.Object).Get("spec")
}
