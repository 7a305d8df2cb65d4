package input_test

import (
	"regexp"
	"strings"
	"testing"
)

// Each spec has its enumerated values between angle brackets.
func TestEnumeratedValuesAreReadInAnyCase(t *testing.T) {
	const shared = `architecture: <amd64>, configDelivery: <Push>, rollout: {replacePolicy: <Auto>}, taints: [{key: a, effect: <NoSchedule>}],
		firewallRules: [{name: a, direction: <Egress>, protocol: <UDP>, ports: [1], cidrs: [0.0.0.0/0]}]`
	for example, spec := range map[string]string{
		"hcloud": `{addons: {cni: {type: <Cilium>}, csi: {enabled: true, providers: {<hcloud>: {version: 2.22.0}}}},
			sites: [{name: eu, provider: <hcloud>, providerConfigRef: {kind: <ProviderConfig>}, credentialsRef: {name: hcloud}, network: {ipFamilies: [<IPv4>, <IPv6>]},
				hcloud: {networkZone: <eu-central>, loadBalancer: {type: <lb21>, location: <nbg1>}}, images: [{id: 1, architecture: <amd64>}]}],
			pools: [{name: a, count: 1, machineType: <cx33>, zones: [<fsn1>], hcloud: {primaryIPs: [{zone: <fsn1>, ipv4: 1}]}, ` + shared + `}]}`,
		"scaleway": `{sites: [{name: par, provider: <scaleway>, scaleway: {zone: <fr-par-1>, loadBalancerType: <LB-GP-M>}, images: [{zone: <fr-par-1>, id: 11111111-1111-1111-1111-111111111111}]}],
			pools: [{name: a, count: 1, machineType: <PRO2-XS>, zones: [<fr-par-1>], disk: {type: <sbs_volume>}, scaleway: {placement: <Optional>}, ` + shared + `}]}`,
		"gcp": `{sites: [{name: ew1, provider: <gcp>, gcp: {project: example-project, networkTier: <STANDARD>}, images: [{family: talos}]}],
			pools: [{name: a, count: 1, machineType: <n2-standard-4>, zones: [<europe-west1-b>], disk: {type: <pd-ssd>}, gcp: {onHostMaintenance: <TERMINATE>}, ` + shared + `}]}`,
	} {
		typed := func(write func(string) string) string {
			text := enumerated.ReplaceAllStringFunc(spec, func(value string) string { return write(strings.Trim(value, "<>")) })
			return request{example: example, spec: text}.preview(t).accepted(t).effect()
		}
		clean := typed(strings.Clone)
		if typed(strings.ToUpper) != clean || typed(strings.ToLower) != clean {
			t.Errorf("%s: another letter case gives other resources", example)
		}
	}
}

var enumerated = regexp.MustCompile(`<[^>]+>`)
