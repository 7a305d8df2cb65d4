package scaleway_test

import (
	"net/netip"

	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider/providertest"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider/scaleway"
	"github.com/functiontaloscluster/function-talos-cluster/internal/stagetest"
)

type change = providertest.Edit

var fixture = providertest.Fixture{Example: "scaleway", Site: "par", Providers: provider.Set{stagetest.Cloud("hcloud"), scaleway.Provider{}}}

const (
	existing = `{network: {existing: 44444444-4444-4444-4444-444444444444, cidr: 172.20.0.0/22}}`
	byName   = `{images: [{name: talos}]}`
	gateway  = `{scaleway: {publicGateway: {enabled: true}}}`
)

var addresses = cmpopts.EquateComparable(netip.Addr{})

// everything turns on each option that the example leaves off.
var everything = change{
	Spec: `
api: {vip: {enabled: true}}
firewallRules:
- {name: ping, protocol: ICMP, cidrs: [0.0.0.0/0]}
- {name: ports, protocol: UDP, ports: [53, 30000-32767], cidrs: [192.0.2.0/24, "2001:db8::/32"]}
- {name: db, direction: Egress, ports: [5432], cidrs: [192.0.2.0/24]}
`,
	Site:         `{images: [{name: talos}, {name: talos, architecture: arm64}], cloudLabels: {team: "${a} %{b} $${c}"}, network: {routes: [{destination: 192.168.0.0/24}]}, scaleway: {publicGateway: {enabled: true}}}`,
	ControlPlane: `{zones: [fr-par-1, fr-par-2], disk: {type: l_ssd}, scaleway: {placement: None}}`,
	Pool:         `{machineType: COPARM1-4C-16G, scaleway: {iops: 15000, placement: Optional}}`,
}

var variants = map[string]change{
	"Example":    {},
	"Everything": everything,
	"Existing":   {Site: existing, Spec: `{api: {loadBalancer: {public: false}}}`},
}
