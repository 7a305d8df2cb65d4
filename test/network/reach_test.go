package network_test

import (
	"bytes"
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
	"github.com/functiontaloscluster/function-talos-cluster/test/world"
)

var seeds = flag.Int("clusters", 24, "how many random clusters to try")

func report(t *testing.T, faults []string) {
	t.Helper()
	if len(faults) > 0 {
		t.Fatalf("%d faults:\n%s", len(faults), strings.Join(faults[:min(len(faults), 8)], "\n"))
	}
}

// up settles a cluster, checking each step's way in as it runs, and then every flow.
func up(t *testing.T, w *world.World) *fabric {
	t.Helper()
	w.Talos.Fail = func(step task.Task) task.Code {
		f := survey(t, w)
		f.checkStep(step)
		report(t, f.faults)
		return task.Done
	}
	f := survey(t, w.Ready())
	report(t, f.audit())
	return f
}

func TestExamples(t *testing.T) {
	for _, name := range world.Examples(t) {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			f := up(t, world.Example(t, name))
			// Whoever shares a private network cannot be filtered at every cloud.
			if warnings := f.w.Status().Warnings; len(warnings) > 0 && !slices.ContainsFunc(f.hosts, f.shared) {
				t.Errorf("an example must give no warning, got %q", warnings)
			}
		})
	}
}

func TestRandomClusters(t *testing.T) {
	for seed := range *seeds {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			manifest := clusters.Example(seed)
			t.Log(manifest)
			w := world.New(t, manifest)
			w.Input = world.Parse(t, input)[0]
			up(t, w)
		})
	}
}

// A harm is done to a settled cluster, behind the function's back.
type harm func(*testing.T, *world.World)

func rewrite(pool, old, replacement string) harm {
	return func(t *testing.T, w *world.World) {
		t.Helper()
		for _, name := range w.Nodes(pool) {
			n := w.Talos.Node(name)
			if !bytes.Contains(n.Config, []byte(old)) {
				t.Fatalf("the config of %s has no %q", name, old)
			}
			n.Config = bytes.ReplaceAll(n.Config, []byte(old), []byte(replacement))
		}
	}
}

func remove(prefixes ...string) harm {
	return func(_ *testing.T, w *world.World) {
		for name, v := range w.Objects("") {
			if slices.ContainsFunc(prefixes, func(p string) bool { return strings.HasPrefix(name, p) }) {
				w.Delete(v)
			}
		}
		w.Provide()
	}
}

func edit(patch string) harm { return func(_ *testing.T, w *world.World) { w.Edit(patch).Settle() } }

func TestTheAuditCanFail(t *testing.T) {
	type args struct {
		example string
		harm    harm
	}
	cases := map[string]struct {
		reason string
		args   args
		want   string
	}{
		"InternalRule": {"Google filters private traffic.", args{"gcp", remove("firewall-site.ew1.internal")}, "does not reach etcd's peers"},
		"HealthCheck":  {"Google's probers need a rule.", args{"gcp", remove("firewall-pool.control-plane.health-check")}, "the health checks"},
		"NAT":          {"The workers have no public address.", args{"gcp", remove("nat-")}, "has no way out"},
		"Loopback":     {"A passthrough load balancer's packets keep its address.", args{"gcp", rewrite("control-plane", "name: lo\n", "name: dummy0\n")}, "the cluster endpoint"},
		"OpenEtcd":     {"A user's rule can open anything.", args{"scaleway", edit(`firewallRules: [{name: oops, ports: [2379], cidrs: ["::/0"]}]`)}, "a stranger reaches etcd"},
		"KubeSpan":     {"Nothing else joins two networks.", args{"multi-cloud", rewrite("web", "kind: KubeSpanConfig\nenabled: true", "kind: KubeSpanConfig\nenabled: false")}, "does not reach trustd"},
		"KubeSpanMTU":  {"WireGuard needs room.", args{"multi-cloud", rewrite("web", "mtu: 1320", "mtu: 1321")}, "KubeSpan's MTU"},
		"LinkMTU":      {"A vSwitch carries less than a cloud network.", args{"hcloud-robot", rewrite("control-plane", "mtu: 1400", "mtu: 1450")}, "the path to"},
		"Route":        {"A dedicated server has no DHCP to learn it from.", args{"hcloud-robot", rewrite("storage", "destination: 10.0.0.0/16", "destination: 10.1.0.0/16")}, "does not reach the API server"},
		"HostEntry":    {"The name resolves nowhere else.", args{"hcloud", rewrite("general", "name: 10.0.0.126", "name: 10.0.0.2")}, "the cluster endpoint"},
		"LinkName":     {"DHCP runs only where it is told to.", args{"hcloud", rewrite("general", "name: eth1", "name: eth2")}, "does not reach the kubelet"},
		"VIPAsNode":    {"The leader has two addresses in the range.", args{"vip", rewrite("control-plane", "/32\n", "/24\n")}, "the kubelet of"},
		"FlannelMTU":   {"Its tunnel runs inside KubeSpan's.", args{"multi-cloud", func(_ *testing.T, w *world.World) { w.Talos.FlannelMTU = 0 }}, "Flannel's MTU"},
		"OpenBalancer": {"Hetzner's has no firewall.", args{"hcloud", edit(`api: {allowedCIDRs: [203.0.113.0/24, 0.0.0.0/0, "::/0"], loadBalancer: {public: true}}`)}, "a stranger reaches the API server"},
		"FloatingIP":   {"A server answers only for an address that it has.", args{"hcloud", rewrite("control-plane", "name: lo\n", "name: dummy0\n")}, "does not answer"},
		"JoinTokens": {"Hetzner's user data cannot be overwritten.", args{"hcloud", func(t *testing.T, w *world.World) {
			t.Helper()
			w.EditPool("general", "{configDelivery: UserData, count: 3}").Ready()
			rewrite("general", "action: prohibit", "action: unicast")(t, w)
		}}, "reads the join tokens"},
		"Flannel": {"It must not pick the public link.", args{"hcloud", rewrite("control-plane", "--iface-regex=^", "--iface-regex=.|^")}, "Flannel on"},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := world.Running(t, tc.args.example)
			tc.args.harm(t, w)
			if got := survey(t, w).audit(); !slices.ContainsFunc(got, func(fault string) bool { return strings.Contains(fault, tc.want) }) {
				t.Errorf("%s\nwant a fault with %q, got %q", tc.reason, tc.want, got)
			}
		})
	}
}
