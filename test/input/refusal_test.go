package input_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// remedy matches a message that says what to do.
var remedy = regexp.MustCompile(`(?:[:;,] |^)(?:or |and )?(?:use|remove|set|give|list|name|write|choose|correct|put|add|lower|merge|move|flatten|shorten|stay|turn|create|finish) |supported values: |allows only |must have the tag`)

func checkRefusal(t *testing.T, reason string, got outcome, want []string, says string) {
	t.Helper()
	slices.Sort(want)
	if diff := cmp.Diff(want, got.refused()); diff != "" || !strings.Contains(got.refusal(), says) {
		t.Fatalf("%s\nwant a refusal that says %q; its fields (-want +got):\n%s\n%.3000s", reason, says, diff, got.refusal())
	}
	for _, line := range strings.Split(got.refusal(), "\n")[1:] {
		if !remedy.MatchString(line) {
			t.Errorf("this error has no remedy: %s", line)
		}
	}
	// A cluster that exists goes on from its accepted spec, and the world checks that response.
	if n := len(got.GetDesired().GetResources()); n > 0 && got.fatal() != "" {
		t.Errorf("a refusal desires %d resources", n)
	}
}

func pool(fields string) string {
	return `{pools: [{name: a, count: 1, machineType: cx33, zones: [fsn1], ` + fields + `}]}`
}

func inline(patches ...string) string {
	return `{patches: [{inline: ` + strings.Join(patches, `}, {inline: `) + `}]}`
}

func TestRefusal(t *testing.T) {
	const (
		pods, services = "spec.kubernetes.podCIDRs", "spec.kubernetes.serviceCIDRs"
		count, patch   = "spec.controlPlane.count", "spec.patches[0]"
		badDomain      = `{machine: {kubelet: {nodeIP: {validSubnets: [nowhere]}}}}`
	)
	cases := map[string]struct {
		reason, args, says string
		want               []string
	}{
		"NoControlPlanes":   {reason: "There is no cluster without one.", args: `{controlPlane: {count: 0}}`, want: []string{count}, says: "odd"},
		"TwoControlPlanes":  {reason: "Two bear no more failures than one.", args: `{controlPlane: {count: 2}}`, want: []string{count}, says: "odd"},
		"FourControlPlanes": {reason: "Four bear no more failures than three.", args: `{controlPlane: {count: 4}}`, want: []string{count}, says: "odd"},

		"OnlyIPv6Sources":     {reason: "Steps dial these nodes over IPv4.", args: `{api: {allowedCIDRs: ["2001:db8::/32"]}}`, want: []string{"spec.api.allowedCIDRs"}, says: "public IPv4 range"},
		"OnlyPrivateSources":  {reason: "No step comes from these over the internet.", args: `{api: {allowedCIDRs: [10.0.0.0/8, 100.64.0.0/10]}}`, want: []string{"spec.api.allowedCIDRs"}, says: "network.reachable"},
		"PrivateTalosSources": {reason: "Steps dial the Talos API too.", args: `{talos: {allowedCIDRs: [192.168.0.0/16]}}`, want: []string{"spec.talos.allowedCIDRs"}, says: "public IPv4 range"},
		"OpenBalancer":        {reason: "Hetzner's has no firewall.", args: `{api: {allowedCIDRs: [0.0.0.0/0, 203.0.113.0/24], loadBalancer: {public: true}}}`, want: []string{"spec.api.loadBalancer.public"}, says: "both 0.0.0.0/0 and ::/0"},

		"WrongTypes": {
			reason: "Each wrong type is named with its index, hides no other error, and causes none.",
			args:   `{controlPlane: {count: 2}, talos: {version: 1.13}, pools: [{name: a, count: 1, machineType: cx33, zones: [fsn1], nodeLabels: {ssd: true}}, {name: b, count: "2", machineType: cx33, zones: fsn1}]}`,
			want:   []string{count, "spec.talos.version", "spec.pools[0].nodeLabels[ssd]", "spec.pools[1].count", "spec.pools[1].zones"}, says: "got text; use a whole number",
		},
		"EmptyItem":      {reason: "A dash with nothing after it is no pool.", args: `{pools: [null]}`, want: []string{"spec.pools[0]"}, says: "got nothing; use an object"},
		"Fraction":       {reason: "A count is whole.", args: `{controlPlane: {count: 2.5}}`, want: []string{count}, says: "whole number"},
		"LongNumericID":  {reason: "It would be rounded to another image's.", args: `{sites: [{name: eu, provider: hcloud, images: [{id: 12345678901234567891}, {architecture: arm64, id: 1}]}]}`, want: []string{"spec.sites[0].images[0]", "spec.sites[0].images[0].id"}, says: "put it in quotes"},
		"Misspelt":       {reason: "The right spelling is offered.", args: `{api: {allowedCidrs: []}}`, want: []string{"spec.api.allowedCidrs"}, says: "write allowedCIDRs"},
		"Unknown":        {reason: "The fields that there are are listed.", args: pool(`disk: {size: 40}`), want: []string{"spec.pools[0].disk.size"}, says: "sizeGB, type"},
		"OtherProviders": {reason: "A block of another provider would be ignored.", args: pool(`gcp: {spot: true}`), want: []string{"spec.pools[0].gcp"}},
		"ShortVersion":   {reason: "A patch release is never guessed.", args: `{talos: {version: "1.13"}}`, want: []string{"spec.talos.version"}, says: "in full"},
		"VersionPair":    {reason: "Talos supports some versions of Kubernetes.", args: `{kubernetes: {version: v1.25.0}}`, want: []string{"spec.kubernetes.version"}, says: "v1.34"},
		"SecretKey":      {reason: "No Secret can have such a key.", args: `{talos: {secretsRef: {name: keys, key: ../secrets.yaml}}}`, want: []string{"spec.talos.secretsRef.key"}},

		"IPv6Sizes": {
			reason: "Kubernetes would not start with these.", says: "from /108 to /123",
			args: `{addons: {cni: {type: Cilium}}, kubernetes: {podCIDRs: [10.244.0.0/16, "fd00:10::/16"], serviceCIDRs: [10.96.0.0/12, "fd00:20::/12"]}}`,
			want: []string{pods + "[1]", services + "[1]"},
		},
		"HostBits":     {reason: "The range that was meant is offered.", args: `{kubernetes: {podCIDRs: [10.244.1.0/16]}}`, want: []string{pods + "[0]"}, says: "use 10.244.0.0/16"},
		"HalfDual":     {reason: "Pods and services have the same families.", args: `{addons: {cni: {type: Cilium}}, kubernetes: {podCIDRs: [10.244.0.0/16, "fd00:10::/56"]}}`, want: []string{services}},
		"IPv6Only":     {reason: "Private networks are IPv4.", args: `{kubernetes: {podCIDRs: ["fd00:10::/56"]}}`, want: []string{pods}},
		"Overlap":      {reason: "Both ranges are named.", args: `{kubernetes: {podCIDRs: [10.96.0.0/16]}}`, want: []string{services}, says: "overlaps " + pods},
		"FewPodRanges": {reason: "Each node takes a /24.", args: `{kubernetes: {podCIDRs: [10.244.0.0/22]}}`, want: []string{pods}, says: "room for 4 nodes"},
		"NoAccess":     {reason: "No step could reach the cluster.", args: `{api: {allowedCIDRs: []}}`, want: []string{"spec.api.allowedCIDRs"}},

		"RestrictedLabel": {
			reason: "The kubelet would lose its other labels too.", args: pool(`nodeLabels: {node-role.kubernetes.io/worker: "", team: a}`),
			want: []string{"spec.pools[0].nodeLabels[node-role.kubernetes.io/worker]"},
		},
		"RestrictedLabelByPatch": {reason: "A patch is no way round it.", args: inline(`{machine: {nodeLabels: {node-role.kubernetes.io/worker: ""}}}`), want: []string{patch}, says: "cannot give itself"},
		"RestrictedLabelByFlag":  {reason: "The kubelet would not start.", args: inline(`{machine: {kubelet: {extraArgs: {node-labels: "a=b,node-role.kubernetes.io/worker="}}}}`), want: []string{patch}, says: "cannot give itself"},

		"PatchNamesFile":    {reason: "talosctl would read the file.", args: inline(`"@patch.yaml"`), want: []string{patch}, says: "cannot name a file"},
		"PatchIsPath":       {reason: "So would newer ones without the @.", args: inline(`patches/all.yaml`), want: []string{patch}, says: "cannot name a file"},
		"JSONPatch":         {reason: "Talos refuses these for our configs.", args: inline(`[{op: add, path: /debug, value: true}]`), want: []string{patch}, says: "strategic merge"},
		"PatchUnknownField": {reason: "Machinery's words are passed on.", args: inline(`{machine: {sysctl: {}}}`), want: []string{patch}, says: "sysctl"},
		"PatchKeyTwice":     {reason: "Two files were joined without ---.", args: inline(`"machine: {}\nmachine: {}"`), want: []string{patch}, says: "line 2"},
		"PatchTemplate":     {reason: "A template was not filled in.", args: inline(`"machine:\n  env:\n    A: {{ .value }}"`), want: []string{patch}, says: "line 3"},
		"PatchBoth":         {reason: "Which comes first would be a guess.", args: `{patches: [{inline: {}, secretKeyRef: {name: registry}}]}`, want: []string{patch}},
		"PatchDeletesAll":   {reason: "Machinery panics on such a config.", args: inline(`{cluster: {$patch: delete}}`), want: []string{patch}},
		"PatchChangesKeys":  {reason: "Steps would be locked out.", args: inline(`{machine: {token: abcdef.0123456789abcdef}}`), want: []string{patch}, says: "talos.secretsRef"},
		"PatchRenamesNode":  {reason: "The Node would not be found.", args: inline(`{machine: {kubelet: {extraArgs: {hostname-override: a}}}}`), want: []string{patch}, says: "hostname-override"},
		"TwoBadPatches": {
			reason: "Each is blamed for its own fault, and the one between them for none.",
			args:   inline(badDomain, `{machine: {env: {A: b}}}`, `{cluster: {network: {dnsDomain: other.local}}}`), want: []string{patch, "spec.patches[2]"},
		},
		"PatchBesideOtherErrors": {
			reason: "A patch that parses is judged in the same refusal.", args: `{controlPlane: {count: 2}, patches: [{inline: ` + badDomain + `}]}`,
			want: []string{count, patch}, says: "nowhere",
		},
		"GoodPatchBesideOtherErrors": {
			reason: "A patch is not blamed for what is wrong elsewhere, nor for building on the provider's documents.",
			args:   `{talos: {version: ""}, kubernetes: {version: ""}, patches: [{inline: {machine: {install: {image: "example.org/installer:v1.13.9"}}}}, {inline: {apiVersion: v1alpha1, kind: VLANConfig, name: vlan0, mtu: 1300}}]}`,
			want:   []string{"spec.talos.version", "spec.kubernetes.version"},
		},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			checkRefusal(t, tc.reason, request{spec: tc.args}.preview(t), tc.want, tc.says)
		})
	}
}
