package hetzner_test

import (
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider/hetzner"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider/providertest"
	"github.com/functiontaloscluster/function-talos-cluster/internal/stagetest"
)

type change = providertest.Edit

// The examples.
const (
	cloudOnly = "hcloud"
	withRobot = "hcloud-robot"
	withVIP   = "vip"
)

// fixture is the site eu of an example. The provider gcp in it accepts anything.
func fixture(example string) providertest.Fixture {
	return providertest.Fixture{Example: example, Site: "eu", Providers: provider.Set{hetzner.Cloud{}, hetzner.Robot{}, stagetest.Cloud("gcp")}}
}
