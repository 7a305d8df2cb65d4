package hetzner_test

import (
	"fmt"
	"net/netip"
	"strings"
	"testing"

	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider/providertest"
	"github.com/functiontaloscluster/function-talos-cluster/test/providers"
	"github.com/functiontaloscluster/function-talos-cluster/test/standin"
	fake "github.com/functiontaloscluster/function-talos-cluster/test/standin/hetzner"
)

func TestFirewalls(t *testing.T) {
	w := providers.New(t, cloudOnly, change{Pool: `{firewallRules: [{name: web, ports: [80, 443], cidrs: [0.0.0.0/0]}]}`}).Up()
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
			providertest.Equal(t, tc.reason, tc.want, reached(w, tc.args.from, w.Machine(tc.args.node).PublicIPv4, tc.args.port))
		})
	}
}

func TestNoServerIsEverOpen(t *testing.T) {
	w := providers.New(t, cloudOnly)
	for range 12 {
		w.Round()
		for _, m := range w.Hetzner.Machines() {
			if m.Platform == "hcloud" {
				providertest.Equal(t, "a stranger reaches "+m.Name, 0, reached(w, stranger, m.PublicIPv4, 50000))
			}
		}
	}
	providertest.Equal(t, "the servers came up meanwhile", nil, w.Resources.Unready())
}

func TestLoadBalancer(t *testing.T) {
	w := providers.New(t, cloudOnly, change{Spec: `{api: {allowedCIDRs: [203.0.113.0/24, 0.0.0.0/0, "::/0"]}}`}).Up()
	api := w.Facts("eu").API
	providertest.Equal(t, "its addresses are the real ones", cluster.Strings(w.Hetzner.Balancers()[0].Addresses), cluster.Strings(append([]netip.Addr{api.LoadBalancer.Private}, api.LoadBalancer.Public...)))
	providertest.Equal(t, "it leads to the control planes", 3, reached(w, operator, api.LoadBalancer.Public[0], 6443))
	providertest.Equal(t, "there is nothing to warn of", nil, warnings(w))

	serverless := w.ComposeWith(func(name string, v object.Value) object.Value {
		if strings.HasPrefix(name, "server-") {
			return object.Value{}
		}
		return v
	})
	for _, need := range api.Needs {
		providertest.Equal(t, need+" is ready without any server", true, serverless[need].Ready && !serverless.Waiting(serverless[need].Needs))
	}
}

func TestPrivateLoadBalancerNeverListensInPublic(t *testing.T) {
	w := providers.New(t, cloudOnly)
	for range 12 {
		w.Round()
		if addr, err := netip.ParseAddr(w.Object("api-load-balancer").Text("status", "atProvider", "ipv4")); err == nil {
			providertest.Equal(t, "a stranger gets through", 0, reached(w, stranger, addr, 6443))
		}
	}
	providertest.Equal(t, "it has three targets", 3, len(w.Hetzner.Balancers()[0].Healthy))
	providertest.Equal(t, "there is nothing to warn of", nil, warnings(w))
}

func TestVIPMoves(t *testing.T) {
	w := providers.New(t, withVIP).Up()
	want, vip := w.Desired(), w.Facts("eu").API.VIP
	for _, key := range []string{"control-plane-2", "control-plane-3"} {
		name := w.Node(key).Name
		for _, addr := range []netip.Addr{vip.Private, vip.Public[0]} {
			if err := w.Hetzner.MoveVIP(addr, name); err != nil {
				t.Fatal(err)
			}
		}
		got := w.Up().Desired()
		link := got["server-"+key]["spec"].(fields)["forProvider"].(fields)["network"].([]any)[0].(fields)
		providertest.Equal(t, "the holder's spec has the alias", any([]any{vip.Private.String()}), link["aliasIps"])
		delete(link, "aliasIps")
		providertest.Equal(t, "all else, while "+key+" holds the VIP", want, got)
		providertest.Equal(t, "it still does", []string{name}, w.Hetzner.Deliver("", standin.Packet{From: netip.MustParseAddr(operator), To: vip.Public[0], Protocol: "tcp", Port: 6443}))
		providertest.Equal(t, "the firewall holds for it", 0, reached(w, stranger, vip.Public[0], 6443))
	}
}

func TestRunningServersStayAsCreated(t *testing.T) {
	w := providers.New(t, cloudOnly).Up()
	want := w.Desired()["server-general-1"]
	w.Change(change{
		Site: `{images: [{architecture: arm64, id: 312345679}, {id: 5}]}`,
		Pool: `{machineType: cax31, zones: [hel1], publicIP: {ipv6: true}, hcloud: {placementGroup: false}}`,
	})
	providertest.Equal(t, "the server", want, w.Up().Desired()["server-general-1"])
	n := w.Node("general-1")
	providertest.Equal(t, "what a replacement would change", []string{"zones", "machineType", "architecture", "publicIP", "hcloud.placementGroup"}, n.Pool.Differences(n.Shape))
}

func TestServerDeletedAtTheConsole(t *testing.T) {
	w := providers.New(t, cloudOnly, change{Pool: `{configDelivery: UserData}`}).WithSteps().Up()
	was := w.Machine("general-1").ID
	providertest.Equal(t, "there was such a server", true, w.Hetzner.Destroy(w.Node("general-1").Name))
	w.Poll()
	w.Reconcile()
	providertest.Equal(t, "its new id shows that it is lost", true, w.Node("general-1").ServerMissing() && w.Machine("general-1").ID != was)
}

func TestImageLookup(t *testing.T) {
	bySelector := func(selector string, count int) change {
		return change{
			Site: fmt.Sprintf(`{credentialsRef: {name: hcloud}, images: [{selector: %q}, {architecture: arm64, selector: os=talos}]}`, selector),
			Pool: fmt.Sprintf(`{count: %d}`, count),
		}
	}
	image := func(w *providers.World, key string) string {
		return w.Object("server-"+key).Text("spec", "forProvider", "image")
	}

	t.Run("Newest", func(t *testing.T) {
		w := providers.New(t, cloudOnly, bySelector("os=talos", 2)).Up()
		w.Hetzner.AddImage(fake.Image{ID: 77, Architecture: "x86", Labels: map[string]string{"os": "talos"}})
		w.Hetzner.AddImage(fake.Image{ID: 78, Architecture: "x86"})
		w.Up().Change(bySelector("os=talos", 3))
		w.Up()
		providertest.Equal(t, "only a new server gets the newer snapshot", []string{"312345678", "77", "312345679"}, []string{image(w, "general-1"), image(w, "general-3"), image(w, "arm-1")})
	})
	t.Run("NoMatch", func(t *testing.T) {
		w := providers.New(t, cloudOnly, bySelector("os=other", 2)).Provision()
		providertest.Contains(t, "the lookup says so", w.One("image-eu-amd64").Problem, `no x86 snapshot matches "os=other"`)
		providertest.Equal(t, "no placeholder is bought", "", image(w, "general-1"))
	})
	t.Run("WrongToken", func(t *testing.T) {
		w := providers.New(t, cloudOnly, bySelector("os=talos", 2))
		w.ReplaceCredential(fake.Token, "wrong")
		providertest.Contains(t, "the lookup names the Secret", w.Provision().One("image-eu-amd64").Problem, "token in Secret hcloud")
	})
	t.Run("Outage", func(t *testing.T) {
		w := providers.New(t, cloudOnly, bySelector("os!=null", 2)).Up()
		want := w.Desired()
		w.Hetzner.Token = "revoked"
		providertest.Equal(t, "the last good answer stands, even with a word that provider-http distrusts", want, w.Up().Desired())
	})
}

func TestPrimaryIPs(t *testing.T) {
	w := providers.New(t, cloudOnly)
	entries := make([]string, 3)
	for i, zone := range []string{"fsn1", "nbg1", "fsn1"} {
		entries[i] = fmt.Sprintf("{zone: %s, ipv4: %d}", zone, w.Hetzner.AddPrimaryIP(zone, netip.AddrFrom4([4]byte{198, 51, 100, byte(i + 1)})))
	}
	pool := func(count int, order ...int) change {
		return change{Pool: fmt.Sprintf(`{count: %d, zones: [fsn1, nbg1], hcloud: {primaryIPs: [%s]}}`, count, providertest.Repeat(len(order), func(i int) string { return entries[order[i]] }))}
	}
	w.Change(pool(2, 0, 1))
	w.Up().Change(pool(3, 1, 0, 2))
	w.Up()
	for i := range entries {
		providertest.Equal(t, "each takes a free one of its zone", fmt.Sprintf("198.51.100.%d", i+1), w.Machine(fmt.Sprintf("general-%d", i+1)).PublicIPv4.String())
	}

	replace := pool(3, 1, 0, 2)
	replace.Spec = fmt.Sprintf(`{rollout: {retire: [{node: %s}]}}`, w.Node("general-1").Name)
	w.WithSteps().Up().Change(replace)
	providertest.Contains(t, "without a spare the replacement waits, and says why", fmt.Sprint(w.Provision().One("server-general-4").Needs), "a free entry for fsn1")
}

func TestPrivateNodesGetOut(t *testing.T) {
	private := func(gateway string) change {
		return change{Site: `{network: {natGateway: ` + gateway + `}}`, Pool: providertest.NoPublicIP}
	}
	w := providers.New(t, cloudOnly, private("10.0.0.2")).WithSteps().Up()
	providertest.Equal(t, "through the gateway", true, w.Hetzner.Egress(w.Node("general-1").Name))
	providertest.Equal(t, "whose address no node takes", "10.0.0.3", w.Node("control-plane-1").Address.String())

	w.Change(private("10.0.5.5"))
	w.Round()
	providertest.Equal(t, "no running server waits for a new route", false, w.Resources.Waiting(w.One("server-general-1").Needs))
	providertest.Equal(t, "the route is replaced", nil, w.Provision().Resources.Unready())
	providertest.Equal(t, "and they get out again", true, w.Hetzner.Egress(w.Node("general-1").Name))
}

func TestTextStaysText(t *testing.T) {
	const text = `${file("/etc/passwd")} %{if} {{a:b:c}} &x=1#" + env.HOME`
	w := providers.New(t, cloudOnly, change{Site: fmt.Sprintf(`{credentialsRef: {name: hcloud}, hcloud: {sshKeys: [%q]}, images: [{selector: %[1]q}, {architecture: arm64, id: 312345679}]}`, text)}).Provision()
	providertest.Contains(t, "the key's name reaches Hetzner as it was typed", fmt.Sprint(w.Refusals), fmt.Sprintf("cannot find the SSH key %q", text))
	providertest.Equal(t, "the selector is one parameter of the query",
		"https://api.hetzner.cloud/v1/images?architecture=x86&label_selector=%24%7Bfile%28%22%2Fetc%2Fpasswd%22%29%7D+%25%7Bif%7D+%7B%7Ba%3Ab%3Ac%7D%7D+%26x%3D1%23%22+%2B+env.HOME"+
			"&per_page=1&sort=created%3Adesc&status=available&type=snapshot",
		w.Object(w.One("image-eu").Name).Text("spec", "forProvider", "payload", "baseUrl"))
}

func TestLongRuleIsSplit(t *testing.T) {
	w := providers.New(t, cloudOnly, change{Spec: `{api: {allowedCIDRs: [` + providertest.HostRanges(150) + `]}}`}).Up()
	providertest.Equal(t, "the last range gets in", 1, reached(w, "198.18.0.149", w.Machine("control-plane-1").PublicIPv4, 6443))
}
