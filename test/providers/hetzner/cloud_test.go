package hetzner_test

import (
	"compress/gzip"
	"encoding/base64"
	"fmt"
	"io"
	"net/netip"
	"slices"
	"strings"
	"testing"

	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/membership"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider/hetzner"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
	"github.com/functiontaloscluster/function-talos-cluster/test/standin"
	fake "github.com/functiontaloscluster/function-talos-cluster/test/standin/hetzner"
)

func TestFirewalls(t *testing.T) {
	r := newRig(t, cloudOnly, change{pool: `{firewallRules: [{name: web, ports: [80, 443], cidrs: [0.0.0.0/0]}]}`}).up()
	type args struct {
		from, node string
		port       int
	}
	cases := map[string]struct {
		reason string
		args   args
		want   int
	}{
		"API":            {"an allowed range reaches the API server", args{operator, "control-plane-1", 6443}, 1},
		"Talos":          {"and the Talos API", args{operator, "control-plane-1", 50000}, 1},
		"StrangerAPI":    {"nobody else does", args{stranger, "control-plane-1", 6443}, 0},
		"StrangerTalos":  {"nobody else does", args{stranger, "control-plane-1", 50000}, 0},
		"Etcd":           {"etcd is private", args{operator, "control-plane-1", 2379}, 0},
		"Worker":         {"a worker gets its first config pushed", args{operator, "arm-1", 50000}, 1},
		"StrangerWorker": {"and by nobody else", args{stranger, "arm-1", 50000}, 0},
		"OwnRule":        {"a pool's rule holds for each of its ports", args{stranger, "general-1", 443}, 1},
		"OtherPool":      {"and for no other pool", args{stranger, "arm-1", 443}, 0},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			equal(t, tc.reason, tc.want, r.reached(tc.args.from, r.machine(tc.args.node).PublicIPv4, tc.args.port))
		})
	}
}

func TestNoServerIsEverOpen(t *testing.T) {
	r := newRig(t, cloudOnly)
	for range 6 {
		r.round()
		for _, m := range r.cloud.Machines() {
			if m.Platform == "hcloud" {
				equal(t, "a stranger reaches "+m.Name, 0, r.reached(stranger, m.PublicIPv4, 50000))
			}
		}
	}
	equal(t, "the servers came up meanwhile", nil, r.unready())
}

func TestLoadBalancer(t *testing.T) {
	r := newRig(t, cloudOnly, change{spec: `{api: {allowedCIDRs: [203.0.113.0/24, 0.0.0.0/0, "::/0"]}}`}).up()
	api := r.facts("eu").API
	equal(t, "its addresses are the real ones", cluster.Strings(r.cloud.Balancers()[0].Addresses), cluster.Strings(append([]netip.Addr{api.LoadBalancer.Private}, api.LoadBalancer.Public...)))
	equal(t, "it leads to the control planes", 3, r.reached(operator, api.LoadBalancer.Public[0], 6443))
	equal(t, "there is nothing to warn of", nil, r.warnings)

	for _, n := range r.plan.Nodes {
		delete(r.objects, n.ServerResource())
	}
	r.compose()
	for _, need := range api.Needs {
		equal(t, need+" is ready without any server", true, r.resources[need].Ready && !r.waits(r.resources[need]))
	}
}

func TestPrivateLoadBalancerNeverListensInPublic(t *testing.T) {
	r := newRig(t, cloudOnly)
	for range 6 {
		r.round()
		if addr, err := netip.ParseAddr(r.observed("api-load-balancer").Text("status", "atProvider", "ipv4")); err == nil {
			equal(t, "a stranger gets through", 0, r.reached(stranger, addr, 6443))
		}
	}
	equal(t, "it has three targets", 3, len(r.cloud.Balancers()[0].Healthy))
	equal(t, "there is nothing to warn of", nil, r.warnings)
}

func TestVIPMoves(t *testing.T) {
	r := newRig(t, withVIP).up()
	want, vip := r.desired(), r.facts("eu").API.VIP
	for _, key := range []string{"control-plane-2", "control-plane-3"} {
		name := r.node(key).Name
		for _, addr := range []netip.Addr{vip.Private, vip.Public[0]} {
			if err := r.cloud.MoveVIP(addr, name); err != nil {
				t.Fatal(err)
			}
		}
		got := r.up().desired()
		link := got["server-"+key]["spec"].(fields)["forProvider"].(fields)["network"].([]any)[0].(fields)
		equal(t, "the holder's spec has the alias", any([]any{vip.Private.String()}), link["aliasIps"])
		delete(link, "aliasIps")
		equal(t, "all else, while "+key+" holds the VIP", want, got)
		equal(t, "it still does", []string{name}, r.cloud.Deliver("", standin.Packet{From: netip.MustParseAddr(operator), To: vip.Public[0], Protocol: "tcp", Port: 6443}))
		equal(t, "the firewall holds for it", 0, r.reached(stranger, vip.Public[0], 6443))
	}
}

func TestRunningServersStayAsCreated(t *testing.T) {
	r := newRig(t, cloudOnly).up()
	want := r.desired()["server-general-1"]
	r.xr = example(t, cloudOnly, change{
		site: `{images: [{architecture: arm64, id: 312345679}, {id: 5}]}`,
		pool: `{machineType: cax31, zones: [hel1], publicIP: {ipv6: true}, hcloud: {placementGroup: false}}`,
	})
	equal(t, "the server", want, r.up().desired()["server-general-1"])
	n := r.node("general-1")
	equal(t, "what a replacement would change", []string{"zones", "machineType", "architecture", "publicIP", "hcloud.placementGroup"}, n.Pool.Differences(n.Shape))
}

func TestInspectRecoversTheShape(t *testing.T) {
	for name, tc := range scenarios() {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, tc.example, tc.change).up()
			for _, n := range slices.DeleteFunc(slices.Clone(r.plan.Nodes), func(n *membership.Node) bool { return n.Pool.Site.Dedicated }) {
				got := hetzner.Cloud{}.Inspect(r.observed(n.ServerResource()))
				got.Shape.Delivery = n.Shape.Delivery
				equal(t, tc.reason, n.Shape, got.Shape)
				equal(t, tc.reason, n.Address.String(), got.Address.String())
			}
		})
	}
}

func TestServerDeletedAtTheConsole(t *testing.T) {
	r := newRig(t, cloudOnly, change{pool: `{configDelivery: UserData}`}).up()
	was := r.machine("general-1").ID
	equal(t, "there was such a server", true, r.cloud.Destroy(r.node("general-1").Name))
	r.round()
	equal(t, "its new id shows that it is lost", true, r.compose().node("general-1").ServerMissing() && r.machine("general-1").ID != was)
}

func TestPlacementGroups(t *testing.T) {
	r := newRig(t, cloudOnly, change{pool: `{count: 21}`}).up()
	equal(t, "one for every ten", []string{"placement-general-1", "placement-general-2", "placement-general-3"}, r.named("placement-general"))
}

func TestImageLookup(t *testing.T) {
	bySelector := func(selector string, count int) change {
		return change{
			site: fmt.Sprintf(`{credentialsRef: {name: hcloud}, images: [{selector: %q}, {architecture: arm64, selector: os=talos}]}`, selector),
			pool: fmt.Sprintf(`{count: %d}`, count),
		}
	}
	image := func(r *rig, key string) string {
		return r.observed("server-"+key).Text("spec", "forProvider", "image")
	}

	t.Run("Newest", func(t *testing.T) {
		r := newRig(t, cloudOnly, bySelector("os=talos", 2)).up()
		r.cloud.AddImage(fake.Image{ID: 77, Architecture: "x86", Labels: map[string]string{"os": "talos"}})
		r.cloud.AddImage(fake.Image{ID: 78, Architecture: "x86"})
		r.up().xr = example(t, cloudOnly, bySelector("os=talos", 3))
		r.up()
		equal(t, "only a new server gets the newer snapshot", []string{"312345678", "77", "312345679"}, []string{image(r, "general-1"), image(r, "general-3"), image(r, "arm-1")})
	})
	t.Run("NoMatch", func(t *testing.T) {
		r := newRig(t, cloudOnly, bySelector("os=other", 2)).settle()
		contains(t, "the lookup says so", r.one("image-eu-amd64").Problem, `no x86 snapshot matches "os=other"`)
		equal(t, "no stand-in is bought", "", image(r, "general-1"))
	})
	t.Run("WrongToken", func(t *testing.T) {
		r := newRig(t, cloudOnly, bySelector("os=talos", 2))
		r.credentials["token"] = "wrong"
		contains(t, "the lookup names the Secret", r.settle().one("image-eu-amd64").Problem, "token in Secret hcloud")
	})
	t.Run("Outage", func(t *testing.T) {
		r := newRig(t, cloudOnly, bySelector("os!=null", 2)).up()
		want := r.desired()
		r.cloud.Token = "revoked"
		equal(t, "the last good answer stands, even with a word that provider-http distrusts", want, r.up().desired())
	})
}

func TestPrimaryIPs(t *testing.T) {
	r := newRig(t, cloudOnly)
	entries := make([]string, 3)
	for i, zone := range []string{"fsn1", "nbg1", "fsn1"} {
		entries[i] = fmt.Sprintf("{zone: %s, ipv4: %d}", zone, r.cloud.AddPrimaryIP(zone, netip.AddrFrom4([4]byte{198, 51, 100, byte(i + 1)})))
	}
	pool := func(count int, order ...int) change {
		return change{pool: fmt.Sprintf(`{count: %d, zones: [fsn1, nbg1], hcloud: {primaryIPs: [%s]}}`, count, repeat(len(order), func(i int) string { return entries[order[i]] }))}
	}
	r.xr = example(t, cloudOnly, pool(2, 0, 1))
	r.up().xr = example(t, cloudOnly, pool(3, 1, 0, 2))
	r.up()
	for i := range entries {
		equal(t, "each takes a free one of its zone", fmt.Sprintf("198.51.100.%d", i+1), r.machine(fmt.Sprintf("general-%d", i+1)).PublicIPv4.String())
	}

	r.phase = record.Joined
	replace := pool(3, 1, 0, 2)
	replace.spec = fmt.Sprintf(`{rollout: {retire: [{node: %s}]}}`, r.node("general-1").Name)
	r.up().xr = example(t, cloudOnly, replace)
	contains(t, "without a spare the replacement waits, and says why", fmt.Sprint(r.settle().one("server-general-4").Needs), "a free entry for fsn1")
}

func TestPrivateNodesGetOut(t *testing.T) {
	private := func(gateway string) change {
		return change{site: `{network: {natGateway: ` + gateway + `}}`, pool: noPublicIP}
	}
	r := newRig(t, cloudOnly, private("10.0.0.2")).up()
	equal(t, "through the gateway", true, r.cloud.Egress(r.node("general-1").Name))
	equal(t, "whose address no node takes", "10.0.0.3", r.node("control-plane-1").Address.String())

	r.xr = example(t, cloudOnly, private("10.0.5.5"))
	equal(t, "no running server waits for a new route", false, r.compose().waits(r.one("server-general-1")))
	equal(t, "the route is replaced", nil, r.settle().unready())
	equal(t, "and they get out again", true, r.cloud.Egress(r.node("general-1").Name))
}

func TestUserData(t *testing.T) {
	userData := hetzner.Cloud{}.UserData()
	cases := map[string]struct {
		reason, config string
		plain          bool
	}{
		"Fits":       {"what just fits stays as it is", strings.Repeat("ä", 32768/2), true},
		"TooLong":    {"one byte more is gzipped", strings.Repeat("a", 32769), false},
		"Template":   {"Terraform would evaluate this", "a: ${b}", false},
		"Directive":  {"and this", "a: '%{if}'", false},
		"Decomposed": {"and would compose this accent", "a: e\u0301", false},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			got := userData.Encode([]byte(tc.config))
			if equal(t, tc.reason, tc.plain, got == tc.config); tc.plain {
				return
			}
			packed, err := gzip.NewReader(base64.NewDecoder(base64.StdEncoding, strings.NewReader(got)))
			if err != nil {
				t.Fatal(err)
			}
			unpacked, err := io.ReadAll(packed)
			equal(t, "Talos reads the same config", true, err == nil && string(unpacked) == tc.config)
		})
	}
}

func TestTextStaysText(t *testing.T) {
	const text = `${file("/etc/passwd")} %{if} {{a:b:c}} &x=1#" + env.HOME`
	r := newRig(t, cloudOnly, change{site: fmt.Sprintf(`{credentialsRef: {name: hcloud}, hcloud: {sshKeys: [%q]}, images: [{selector: %[1]q}, {architecture: arm64, id: 312345679}]}`, text)}).settle()
	contains(t, "the key's name reaches Hetzner as it was typed", fmt.Sprint(r.refusals), fmt.Sprintf("cannot find the SSH key %q", text))
	equal(t, "the selector is one parameter of the query",
		"https://api.hetzner.cloud/v1/images?architecture=x86&label_selector=%24%7Bfile%28%22%2Fetc%2Fpasswd%22%29%7D+%25%7Bif%7D+%7B%7Ba%3Ab%3Ac%7D%7D+%26x%3D1%23%22+%2B+env.HOME"+
			"&per_page=1&sort=created%3Adesc&status=available&type=snapshot",
		r.observed(r.one("image-eu").Name).Text("spec", "forProvider", "payload", "baseUrl"))
}
