package hetzner_test

import (
	"fmt"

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

const (
	noPublicIP = `{publicIP: {ipv4: false, ipv6: false}}`
	bothAddons = `{addons: {cloudController: {enabled: true}, csi: {enabled: true}}}`
)

// fixture is the site eu of an example. The provider gcp in it accepts anything.
func fixture(example string) providertest.Fixture {
	return providertest.Fixture{Example: example, Site: "eu", Providers: provider.Set{hetzner.Cloud{}, hetzner.Robot{}, stagetest.Cloud("gcp")}}
}

func ranges(n int) string {
	return providertest.Repeat(n, func(i int) string { return fmt.Sprintf("198.18.%d.%d/32", i/256, i%256) })
}
