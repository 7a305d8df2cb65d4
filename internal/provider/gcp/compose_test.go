package gcp_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/siderolabs/talos/pkg/machinery/config/types/network"
	"google.golang.org/protobuf/proto"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider/gcp"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider/providertest"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
	"github.com/functiontaloscluster/function-talos-cluster/internal/state"
)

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
			args:   edit{Site: `images: [{family: talos}]`, Pool: `{machineType: c4-standard-2, gcp: {spot: true, secureBoot: true}}`},
			want: `{scheduling: {automaticRestart: false, onHostMaintenance: TERMINATE, provisioningModel: SPOT, preemptible: true, instanceTerminationAction: STOP},
  disk: [30, hyperdisk-balanced, projects/example-project/global/images/family/talos],
  shielded: {enableSecureBoot: true, enableVtpm: true, enableIntegrityMonitoring: true}, desiredStatus: RUNNING}`,
		},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			spec := specOf(t, fixture.One(t, fixture.Input(t, tc.args), "server-general-1"))
			created := spec.Get("initProvider")
			disk := created.Map("bootDisk", "initializeParams")
			got := map[string]any{
				"scheduling": created.Map("scheduling"), "shielded": created.Map("shieldedInstanceConfig"),
				"disk": []any{disk["size"], disk["type"], disk["image"]}, "desiredStatus": spec.Text("forProvider", "desiredStatus"),
			}
			if diff := cmp.Diff(providertest.Parse(t, tc.want), got); diff != "" {
				t.Errorf("%s\n-want, +got:\n%s", tc.reason, diff)
			}
		})
	}
}

func TestLeavingSpotVMStaysDown(t *testing.T) {
	in := fixture.Input(t, edit{Pool: `gcp: {spot: true}`})
	in.Plan = in.Plan.Apply(state.RemovalStarted{Node: in.Plan.InPool(in.Cluster.Pools[1])[0].Name})
	if got := specOf(t, fixture.One(t, in, "server-general-1")).Text("forProvider", "desiredStatus"); got != "" {
		t.Errorf("desiredStatus is %s, which would start a node that its removal shut down", got)
	}
}

func TestReadiness(t *testing.T) {
	existing := edit{Site: `{network: {existing: shared, cidr: 10.64.8.0/24}, gcp: {subnetwork: nodes}}`}
	const subnetwork = `network: "https://www.googleapis.com/compute/v1/projects/example-project/global/networks/shared", ipCidrRange: 10.64.0.0/20`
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
		"EmptyAddress":   {reason: "Its placeholder must not be applied.", name: "api-public-address", reported: `{}`},
		"SmallMTU":       {reason: "Tunnels would lose packets.", edit: existing, name: "network-ew1", reported: `{mtu: 1400}`, problem: "MTU is 1400"},
		"Fits":           {reason: "The nodes take a part of it.", edit: existing, name: "subnetwork-ew1", reported: `{` + subnetwork + `, externalIpv6Prefix: "2001:db8:5::/64"}`, ready: true},
		"NoIPv6":         {reason: "The site asks for it.", edit: existing, name: "subnetwork-ew1", reported: `{` + subnetwork + `}`, problem: "IPv6"},
		"AnotherRange":   {reason: "No address could be had.", edit: existing, name: "subnetwork-ew1", reported: `{ipCidrRange: 10.65.0.0/20}`, problem: "does not hold"},
		"AnotherNetwork": {reason: "Our firewall would not cover it.", edit: existing, name: "subnetwork-ew1", reported: `{network: projects/example-project/global/networks/default}`, problem: "networks/default"},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			in := fixture.Input(t, tc.edit)
			in.Observed[tc.name] = providertest.Available(t, tc.reported)
			if r := fixture.One(t, in, tc.name); r.Ready != tc.ready || !strings.Contains(r.Problem, tc.problem) {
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
			in := fixture.Input(t)
			n := in.Plan.Nodes[0]
			if tc.leaving {
				in.Plan = in.Plan.Apply(state.RemovalStarted{Node: n.Name})
			}
			if tc.lost {
				servers := providertest.Created(n)
				servers[0].Record.Phase, servers[0].Record.ServerID = record.Joined, "an earlier id"
				plan, _ := fixture.Replan(t, in.Plan, servers)
				in = fixture.InputOf(plan)
			}
			url := "https://www.googleapis.com/compute/v1/projects/example-project/zones/europe-west1-b/instances/" + n.Name
			if tc.seen {
				in.Observed[server] = providertest.Available(t, `{instanceId: "1"}`)
			}
			if tc.listed {
				in.Observed[group] = providertest.Available(t, `{instances: ["`+url+`"]}`)
			}
			if got := specOf(t, fixture.One(t, in, group)).First("forProvider", "instances").Text() == url; got != tc.want {
				t.Errorf("%s\nIt is listed: %t", tc.reason, got)
			}
		})
	}
}

func TestAPINeedsNoNode(t *testing.T) {
	in := fixture.Input(t)
	needs := gcp.Provider{}.Facts(in).API.Needs
	if len(needs) == 0 {
		t.Fatal("the API needs nothing")
	}
	for ; len(needs) > 0; needs = needs[1:] {
		r := fixture.One(t, in, needs[0])
		if r.Node != nil {
			t.Errorf("the API needs %s, which dies with a node", r.Name)
		}
		needs = append(needs, r.Needs...)
	}
}

func TestSharedVPC(t *testing.T) {
	in := fixture.Input(t, edit{Site: `network: {existing: projects/host-project/global/networks/shared, cidr: 10.0.0.0/24}`})
	for _, r := range fixture.Composed(in, "") {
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
		"Private":        {reason: "There is no public side.", args: edit{Spec: `api: {loadBalancer: {public: false}}`}, want: []string{"10.0.15.253/32"}},
		"NoLoadBalancer": {reason: "There is nothing to accept.", args: edit{Spec: `api: {loadBalancer: {enabled: false}}`}},
		"Worker":         {reason: "It must send them on.", node: 3},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			in := fixture.Input(t, tc.args)
			in.Observed["api-public-address"] = providertest.Available(t, `{address: 198.19.0.9}`)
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
	jumbo := edit{Site: `gcp: {mtu: 8896}`}
	var got []int
	for _, edits := range [][]edit{nil, {jumbo}, {jumbo, providertest.GCPInTwoRegions}} {
		got = append(got, gcp.Provider{}.Facts(fixture.Input(t, edits...)).MTU)
	}
	if diff := cmp.Diff([]int{1460, 8896, 1500}, got); diff != "" {
		t.Errorf("KubeSpan crosses the internet.\n-want, +got:\n%s", diff)
	}
}

// A response is to stay under 3 MiB, and the function adds about 1 KiB to each server.
func TestSizeAtTheNodeLimit(t *testing.T) {
	size := 0
	for _, r := range fixture.Composed(fixture.Input(t, edit{Pool: `{count: 497, publicIP: {ipv4: true, ipv6: true}, gcp: {spot: true}}`}), "") {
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
