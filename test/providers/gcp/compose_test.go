package gcp_test

import (
	"net/netip"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"github.com/siderolabs/talos/pkg/machinery/config/types/network"
	"google.golang.org/protobuf/proto"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider/gcp"
	"github.com/functiontaloscluster/function-talos-cluster/internal/state"
	fake "github.com/functiontaloscluster/function-talos-cluster/test/standin/gcp"
)

// variants between them use every option.
var variants = map[string][]edit{
	"Example":    nil,
	"IPv4Only":   {{site: `network: {ipFamilies: [IPv4]}`, spec: `api: {loadBalancer: {enabled: false}}`}},
	"Private":    {{controlPlane: noPublicIP, site: `network: {reachable: true}`, spec: `api: {allowedCIDRs: [10.128.0.0/16], loadBalancer: {public: false}}`}},
	"PushForAll": {{pool: `{configDelivery: Push, publicIP: {ipv4: true}}`}},
	"Options": {{
		site:         `{gcp: {mtu: 8896, networkTier: STANDARD}, cloudLabels: {team: a}, images: [{id: talos-v1-13-9}, {architecture: arm64, family: talos-arm64}]}`,
		controlPlane: `{machineType: n2-standard-2, gcp: {secureBoot: true, automaticRestart: false, onHostMaintenance: terminate, integrityMonitoring: false}}`,
		pool:         `{machineType: c4a-standard-4, publicIP: {ipv4: true}, gcp: {spot: true, vTPM: false, networkTier: PREMIUM, tags: [web, web], metadata: {a: b}, serviceAccount: ` + fake.ExistingAccount + `}}`,
		otherPool:    `{name: gpu, count: 1, machineType: g2-standard-4, zones: [europe-west1-b], disk: {sizeGB: 100, type: pd-balanced}}`,
		spec:         bothAddons,
	}},
	"Rules": {{
		spec: `{api: {allowedCIDRs: [203.0.113.0/24, "2001:db8:1::/48"]}, firewallRules: [{name: ping, protocol: ICMP, cidrs: [0.0.0.0/0, "::/0"]}]}`,
		site: `network: {routes: [{destination: 192.168.0.0/24}]}`,
		pool: `firewallRules: [{name: web, ports: [443, 30000-32767], cidrs: [0.0.0.0/0]}, {name: mail, direction: Egress, ports: [587], cidrs: [198.51.100.0/24]}]`,
	}},
	"ExistingNetwork":    {{site: `network: {existing: "https://www.googleapis.com/compute/v1/` + fake.ExistingNetwork + `", cidr: 10.1.0.0/28}`}},
	"ExistingSubnetwork": {{site: `{network: {existing: shared, cidr: 10.64.8.0/24}, gcp: {subnetwork: ` + fake.ExistingSubnetwork + `}}`}},
	"TwoRegions":         {twoRegions, {spec: bothAddons}},
	"LongNames": {{
		site: `{name: ` + strings.Repeat("s", 24) + `, firewallRules: [{name: ` + strings.Repeat("r", 40) + `, ports: [80], cidrs: [0.0.0.0/0, "::/0"]}]}`,
		pool: `{name: ` + strings.Repeat("s", 24) + `, firewallRules: [{name: ` + strings.Repeat("r", 40) + `, ports: [81], cidrs: [0.0.0.0/0]}]}`,
		spec: bothAddons,
	}},
	"AtTheLimits": {{pool: "{cloudLabels: {" + many(60, "l%d: a") + "}, gcp: {tags: [" + many(62, "t%d") + "]}}"}},
}

func TestInspectGivesTheShapeBack(t *testing.T) {
	for name, edits := range variants {
		t.Run(name, func(t *testing.T) {
			plan := input(t, edits...).Plan
			for _, n := range plan.Nodes {
				r := one(t, provider.Input{Cluster: plan.Cluster, Plan: plan, Site: n.Pool.Site}, n.ServerResource())
				server := object.Merge(r.Object, map[string]any{"metadata": map[string]any{"labels": map[string]any{v1alpha1.LabelRole: n.Pool.Role()}}})
				want := provider.Server{Address: n.Address, Shape: n.Shape}
				want.Shape.Delivery = ""
				if diff := cmp.Diff(want, gcp.Provider{}.Inspect(value(t, server)), cmpopts.EquateComparable(netip.Addr{})); diff != "" {
					t.Errorf("An erased record must not outdate %s.\n-want, +got:\n%s", n.Name, diff)
				}
			}
		})
	}
}

func TestInstance(t *testing.T) {
	cases := map[string]struct {
		reason string
		args   edit
		want   string
	}{
		"Defaults": {
			reason: "A shielded VM on 30 GB of SSD, which restarts and migrates.",
			want: `{scheduling: {automaticRestart: true, onHostMaintenance: MIGRATE}, disk: [30, pd-ssd, projects/example-project/global/images/talos-v1-13-9],
  shielded: {enableSecureBoot: false, enableVtpm: true, enableIntegrityMonitoring: true}, desiredStatus: ""}`,
		},
		"SpotOnHyperdisk": {
			reason: "It is stopped, not deleted, and started again. A family is a whole path.",
			args:   edit{site: `images: [{family: talos}]`, pool: `{machineType: c4-standard-2, gcp: {spot: true, secureBoot: true}}`},
			want: `{scheduling: {automaticRestart: false, onHostMaintenance: TERMINATE, provisioningModel: SPOT, preemptible: true, instanceTerminationAction: STOP},
  disk: [30, hyperdisk-balanced, projects/example-project/global/images/family/talos],
  shielded: {enableSecureBoot: true, enableVtpm: true, enableIntegrityMonitoring: true}, desiredStatus: RUNNING}`,
		},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			spec := specOf(t, one(t, input(t, tc.args), "server-general-1"))
			created := spec.Get("initProvider")
			disk := created.Map("bootDisk", "initializeParams")
			got := map[string]any{
				"scheduling": created.Map("scheduling"), "shielded": created.Map("shieldedInstanceConfig"),
				"disk": []any{disk["size"], disk["type"], disk["image"]}, "desiredStatus": spec.Text("forProvider", "desiredStatus"),
			}
			if diff := cmp.Diff(parse(t, tc.want), got); diff != "" {
				t.Errorf("%s\n-want, +got:\n%s", tc.reason, diff)
			}
		})
	}
}

func TestLeavingSpotVMStaysDown(t *testing.T) {
	in := input(t, edit{pool: `gcp: {spot: true}`})
	in.Plan.InPool(in.Cluster.Pools[1])[0].Removal.Started = true
	if got := specOf(t, one(t, in, "server-general-1")).Text("forProvider", "desiredStatus"); got != "" {
		t.Errorf("desiredStatus is %s, which would start a node that its removal shut down", got)
	}
}

func TestReadiness(t *testing.T) {
	existing := edit{site: `{network: {existing: shared, cidr: 10.64.8.0/24}, gcp: {subnetwork: nodes}}`}
	const subnetwork = `network: "https://www.googleapis.com/compute/v1/` + fake.ExistingNetwork + `", ipCidrRange: 10.64.0.0/20`
	cases := map[string]struct {
		reason         string
		edit           edit
		name, reported string
		ready          bool
		problem        string
	}{
		"Running":        {reason: "A private worker needs no public address.", name: "server-general-1", reported: `{instanceId: "1", currentStatus: RUNNING, networkInterface: [{networkIp: 10.0.0.5}]}`, ready: true},
		"NoID":           {reason: "Progress is bound to it.", name: "server-general-1", reported: `{currentStatus: RUNNING}`},
		"NoAddress":      {reason: "A step would dial it.", name: "server-control-plane-1", reported: `{instanceId: "1", currentStatus: RUNNING, networkInterface: [{networkIp: 10.0.0.2}]}`, problem: "public address"},
		"Stopped":        {reason: "The provider calls it available.", name: "server-general-1", reported: `{instanceId: "1", currentStatus: TERMINATED}`, problem: "start it"},
		"EmptyAddress":   {reason: "Its stand-in must not be applied.", name: "api-public-address", reported: `{}`},
		"SmallMTU":       {reason: "Tunnels would lose packets.", edit: existing, name: "network-ew1", reported: `{mtu: 1400}`, problem: "MTU is 1400"},
		"Fits":           {reason: "The nodes take a part of it.", edit: existing, name: "subnetwork-ew1", reported: `{` + subnetwork + `, externalIpv6Prefix: "2001:db8:5::/64"}`, ready: true},
		"NoIPv6":         {reason: "The site asks for it.", edit: existing, name: "subnetwork-ew1", reported: `{` + subnetwork + `}`, problem: "IPv6"},
		"AnotherRange":   {reason: "No address could be had.", edit: existing, name: "subnetwork-ew1", reported: `{ipCidrRange: 10.65.0.0/20}`, problem: "does not hold"},
		"AnotherNetwork": {reason: "Our firewall would not cover it.", edit: existing, name: "subnetwork-ew1", reported: `{network: projects/example-project/global/networks/default}`, problem: "networks/default"},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			in := input(t, tc.edit)
			in.Observed[tc.name] = available(t, tc.reported)
			if r := one(t, in, tc.name); r.Ready != tc.ready || !strings.Contains(r.Problem, tc.problem) {
				t.Errorf("%s\nReady is %t, with the problem %q; want %t and %q", tc.reason, r.Ready, r.Problem, tc.ready, tc.problem)
			}
		})
	}
}

func TestGroupMembers(t *testing.T) {
	const group, server = "api-group-europe-west1-b", "server-control-plane-1"
	cases := map[string]struct {
		reason                      string
		seen, listed, leaving, lost bool
		want                        bool
	}{
		"NotYetThere": {reason: "Adding it would fail."},
		"There":       {reason: "It serves once it is healthy.", seen: true, want: true},
		"MissedOnce":  {reason: "A stale view takes nothing out.", listed: true, want: true},
		"Leaving":     {reason: "It is about to be reset.", seen: true, listed: true, leaving: true},
		"Lost":        {reason: "It is a stranger with the same name.", seen: true, lost: true},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			in := input(t)
			n := in.Plan.Nodes[0]
			if n.Removal.Started = tc.leaving; tc.lost {
				n.Presence = state.Missing
			}
			url := "https://www.googleapis.com/compute/v1/projects/example-project/zones/europe-west1-b/instances/" + n.Name
			if tc.seen {
				in.Observed[server] = available(t, `{instanceId: "1"}`)
			}
			if tc.listed {
				in.Observed[group] = available(t, `{instances: ["`+url+`"]}`)
			}
			if got := specOf(t, one(t, in, group)).First("forProvider", "instances").Text() == url; got != tc.want {
				t.Errorf("%s\nIt is listed: %t", tc.reason, got)
			}
		})
	}
}

func TestAPINeedsNoNode(t *testing.T) {
	in := input(t)
	needs := gcp.Provider{}.Facts(in).API.Needs
	if len(needs) == 0 {
		t.Fatal("the API needs nothing")
	}
	for ; len(needs) > 0; needs = needs[1:] {
		r := one(t, in, needs[0])
		if r.Node != nil {
			t.Errorf("the API needs %s, which dies with a node", r.Name)
		}
		needs = append(needs, r.Needs...)
	}
}

func TestSharedVPC(t *testing.T) {
	in := input(t, edit{site: `network: {existing: projects/host-project/global/networks/shared, cidr: 10.0.0.0/24}`})
	for _, r := range composed(in, "") {
		want := "example-project"
		if slices.Contains([]any{"Network", "Subnetwork", "Firewall", "Router", "RouterNAT"}, r.Object["kind"]) {
			want = "host-project"
		}
		if got := specOf(t, r).Text("forProvider", "project"); got != want {
			t.Errorf("%s is in %s, not %s", r.Name, got, want)
		}
	}
}

func TestLoopbackAddresses(t *testing.T) {
	cases := map[string]struct {
		reason string
		args   edit
		node   int
		want   []string
	}{
		"ControlPlane":   {reason: "It accepts both load balancers' packets.", want: []string{"10.0.15.253/32", "198.19.0.9/32"}},
		"Private":        {reason: "There is no public side.", args: edit{spec: `api: {loadBalancer: {public: false}}`}, want: []string{"10.0.15.253/32"}},
		"NoLoadBalancer": {reason: "There is nothing to accept.", args: edit{spec: `api: {loadBalancer: {enabled: false}}`}},
		"Worker":         {reason: "It must send them on.", node: 3},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			in := input(t, tc.args)
			in.Observed["api-public-address"] = available(t, `{address: 198.19.0.9}`)
			var got []string
			for _, doc := range (gcp.Provider{}).Facts(in).Config(in.Plan.Nodes[tc.node]).Documents {
				if link, ok := doc.(*network.LinkConfigV1Alpha1); ok && link.MetaName == "lo" {
					for _, a := range link.LinkAddresses {
						got = append(got, a.AddressAddress.String())
					}
				}
			}
			if diff := cmp.Diff(tc.want, got); diff != "" {
				t.Errorf("%s\n-want, +got:\n%s", tc.reason, diff)
			}
		})
	}
}

func TestMTU(t *testing.T) {
	jumbo := edit{site: `gcp: {mtu: 8896}`}
	var got []int
	for _, edits := range [][]edit{nil, {jumbo}, {jumbo, twoRegions}} {
		got = append(got, gcp.Provider{}.Facts(input(t, edits...)).MTU)
	}
	if diff := cmp.Diff([]int{1460, 8896, 1500}, got); diff != "" {
		t.Errorf("A mesh crosses the internet.\n-want, +got:\n%s", diff)
	}
}

// A response is to stay under 3 MiB, and the function adds about 1 KiB to each server.
func TestSizeAtTheNodeLimit(t *testing.T) {
	size := 0
	for _, r := range composed(input(t, edit{pool: `{count: 497, publicIP: {ipv4: true, ipv6: true}, gcp: {spot: true}}`}), "") {
		s, err := object.Build(r.Object)
		if err != nil {
			t.Fatal(err)
		}
		size += proto.Size(s)
	}
	if t.Logf("%d bytes", size); size > 1<<20 {
		t.Errorf("%d nodes take %d bytes, more than 1 MiB", v1alpha1.MaxNodes, size)
	}
}
