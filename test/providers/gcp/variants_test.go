package gcp_test

import (
	"strings"

	"github.com/functiontaloscluster/function-talos-cluster/internal/provider/providertest"
	fake "github.com/functiontaloscluster/function-talos-cluster/test/standin/gcp"
)

type edit = providertest.Edit

// variants between them use every option.
var variants = map[string][]edit{
	"Example":    nil,
	"IPv4Only":   {{Site: `network: {ipFamilies: [IPv4]}`, Spec: `api: {loadBalancer: {enabled: false}}`}},
	"Private":    {{ControlPlane: providertest.NoPublicIP, Site: `network: {reachable: true}`, Spec: `api: {allowedCIDRs: [10.128.0.0/16], loadBalancer: {public: false}}`}},
	"PushForAll": {{Pool: `{configDelivery: Push, publicIP: {ipv4: true}}`}},
	"Options": {{
		Site:         `{gcp: {mtu: 8896, networkTier: STANDARD}, cloudLabels: {team: a}, images: [{id: talos-v1-13-9}, {architecture: arm64, family: talos-arm64}]}`,
		ControlPlane: `{machineType: n2-standard-2, gcp: {secureBoot: true, automaticRestart: false, onHostMaintenance: terminate, integrityMonitoring: false}}`,
		Pool:         `{machineType: c4a-standard-4, publicIP: {ipv4: true}, gcp: {spot: true, vTPM: false, networkTier: PREMIUM, tags: [web, web], metadata: {a: b}, serviceAccount: ` + fake.ExistingAccount + `}}`,
		AddPool:      `{name: gpu, count: 1, machineType: g2-standard-4, zones: [europe-west1-b], disk: {sizeGB: 100, type: pd-balanced}}`,
		Spec:         providertest.BothAddons,
	}},
	"Rules": {{
		Spec: `{api: {allowedCIDRs: [203.0.113.0/24, "2001:db8:1::/48"]}, firewallRules: [{name: ping, protocol: ICMP, cidrs: [0.0.0.0/0, "::/0"]}]}`,
		Site: `network: {routes: [{destination: 192.168.0.0/24}]}`,
		Pool: `firewallRules: [{name: web, ports: [443, 30000-32767], cidrs: [0.0.0.0/0]}, {name: mail, direction: Egress, ports: [587], cidrs: [198.51.100.0/24]}]`,
	}},
	"ExistingNetwork":    {{Site: `network: {existing: "https://www.googleapis.com/compute/v1/` + fake.ExistingNetwork + `", cidr: 10.1.0.0/28}`}},
	"ExistingSubnetwork": {{Site: `{network: {existing: shared, cidr: 10.64.8.0/24}, gcp: {subnetwork: ` + fake.ExistingSubnetwork + `}}`}},
	"TwoRegions":         {providertest.GCPInTwoRegions, {Spec: providertest.BothAddons}},
	"LongNames": {{
		Site: `{name: ` + strings.Repeat("s", 24) + `, firewallRules: [{name: ` + strings.Repeat("r", 40) + `, ports: [80], cidrs: [0.0.0.0/0, "::/0"]}]}`,
		Pool: `{name: ` + strings.Repeat("s", 24) + `, firewallRules: [{name: ` + strings.Repeat("r", 40) + `, ports: [81], cidrs: [0.0.0.0/0]}]}`,
		Spec: providertest.BothAddons,
	}},
	"AtTheLimits": {{Pool: "{cloudLabels: {" + providertest.Numbered(60, "l%d: a") + "}, gcp: {tags: [" + providertest.Numbered(62, "t%d") + "]}}"}},
}
