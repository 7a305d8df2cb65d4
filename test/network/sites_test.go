package network_test

import (
	"fmt"
	"net/netip"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
	"github.com/functiontaloscluster/function-talos-cluster/test/world"
)

const robotSite = `{name: metal, provider: robot, credentialsRef: {name: robot}, robot: {vSwitch: {site: home, vlan: 4050}}}`

func site(name, provider string, more ...string) string {
	return "{" + strings.Join(append([]string{"name: " + name, sites[provider]}, more...), ", ") + "}"
}

func pool(site, provider string) string {
	return fmt.Sprintf("{name: %s, site: %[1]s, count: 1, %s}", site, machines[provider])
}

func list(field string, items ...string) string {
	return field + ": [" + strings.Join(items, ", ") + "]\n"
}

// at is a cluster of one site, called home.
func at(t *testing.T, provider string) *world.World {
	t.Helper()
	return world.New(t, header+"api: {allowedCIDRs: [203.0.113.0/24]}").Edit(`
talos: {version: v1.13.9}
kubernetes: {version: v1.34.10}
controlPlane: {site: home, count: 3, ` + machines[provider] + "}\n" + list("sites", site("home", provider)) + list("pools", pool("home", provider)))
}

// roll settles after an edit. All along, the nodes that stay must reach each other, and a
// step fails for a node that it could not reach through a control plane.
func roll(t *testing.T, w *world.World, staying []string) *fabric {
	t.Helper()
	w.Talos.Fail = func(step task.Task) task.Code {
		f := survey(t, w)
		f.checkStep(step)
		for i, n := range step.Nodes {
			to := f.where(func(h *host) bool { return h.node == n.Name })
			if step.Kind != task.Sync && len(to) == 1 && len(f.send(f.controlPlanes()[0], to[0].PrivateIP, tcp, talosPort)) == 0 {
				t.Errorf("the %s step starts for %s, which no control plane reaches", step.Kind, n.Name)
				return task.NodeFailed(i)
			}
		}
		f.hosts = f.where(func(h *host) bool { return slices.Contains(staying, h.node) })
		f.checkFlows()
		report(t, f.faults)
		return task.Done
	}
	f := survey(t, w.Ready())
	report(t, f.audit())
	return f
}

func inventory(w *world.World) []string {
	var all []string
	for _, cloud := range w.Clouds() {
		all = append(all, cloud.Inventory()...)
	}
	return all
}

func TestASiteComesAndGoes(t *testing.T) {
	cases := map[string]struct{ home, away string }{
		"ScalewayToHetzner": {"hcloud", "scaleway"},
		"GoogleToScaleway":  {"scaleway", "gcp"},
		"HetznerToGoogle":   {"gcp", "hcloud"},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := at(t, tc.home).Ready()
			nodes := w.Nodes("")
			state := func() []string {
				all := inventory(w)
				for _, n := range nodes {
					m, _ := machine(w, n)
					all = append(all, m.ID, task.Revision(w.Config(n)))
				}
				return all
			}
			before, endpoint := state(), survey(t, w).hosts[0].config.Cluster().Endpoint().String()

			w.Edit(list("sites", site("away", tc.away), site("home", tc.home)) + list("pools", pool("away", tc.away), pool("home", tc.home)))
			f := roll(t, w, nodes)
			if len(f.hosts) != len(nodes)+1 {
				t.Errorf("want one more node than %v, got %v", nodes, f.hosts)
			}
			for _, h := range f.hosts {
				if got := h.config.Cluster().Endpoint().String(); got != endpoint {
					t.Errorf("the endpoint of %s, and so the issuer of tokens, went from %s to %s", h, endpoint, got)
				}
			}

			w.EditPool("away", "count: 0").Reconcile()
			roll(t, w.Edit(list("pools", pool("home", tc.home))), nodes)
			roll(t, w.Edit(list("sites", site("home", tc.home))), nodes)
			if diff := cmp.Diff(before, state()); diff != "" {
				t.Errorf("resources, servers and configs: -before, +after:\n%s", diff)
			}
		})
	}
}

func TestMTUsFollowTheSites(t *testing.T) {
	t.Parallel()
	type mtus struct{ Link, KubeSpan, Cilium int }
	w := at(t, "hcloud").Edit(`addons: {cni: {type: Cilium}}`)
	var got []mtus
	for _, next := range []string{
		list("sites", site("home", "hcloud")),
		list("sites", site("home", "hcloud"), robotSite) + list("pools", pool("home", "hcloud"), `{name: metal, site: metal, robot: {firewall: true}, servers: [{number: 1234567}]}`),
		list("sites", site("home", "hcloud"), robotSite, site("away", "scaleway")),
	} {
		for _, h := range up(t, w.Edit(next)).hosts {
			got = append(got, mtus{h.mtu, h.kubeSpan(), int(w.Object("release-cilium.kube-system").Int("spec", "forProvider", "values", "MTU"))})
		}
	}
	if diff := cmp.Diff([]mtus{{1450, 0, 1450}, {1400, 0, 1400}, {1400, 1320, 1320}}, slices.Compact(got)); diff != "" {
		t.Errorf("of every node with cloud only, then Robot, then KubeSpan: -want, +got:\n%s", diff)
	}
}

func TestDefaultRangesAreDisjoint(t *testing.T) {
	t.Parallel()
	w := at(t, "hcloud").Edit(list("sites", site("a", "scaleway"), site("b", "gcp"), site("c", "hcloud"), site("home", "hcloud")))
	taken := []netip.Prefix{netip.MustParsePrefix("10.244.0.0/14"), netip.MustParsePrefix("10.96.0.0/12")}
	for name, s := range clusterRecord(t, w.Until(func() bool { return w.Object("pki").Exists() })).Sites {
		if !s.CIDR.IsValid() || slices.ContainsFunc(taken, s.CIDR.Overlaps) {
			t.Errorf("site %s has %s, beside %v", name, s.CIDR, taken)
		}
		taken = append(taken, s.CIDR)
	}
	if len(taken) != 6 {
		t.Errorf("want the ranges of four sites, got %v", taken[2:])
	}
}

func TestRefusals(t *testing.T) {
	const cilium, same = "addons: {cni: {type: Cilium}}\n", "network: {cidr: 10.0.0.0/24}"
	const private = `, publicIP: {ipv4: false}}`
	hidden := func(site, provider string) string { return strings.TrimSuffix(pool(site, provider), "}") + private }
	cases := map[string]struct {
		reason, args string
		want         []string
	}{
		"SameRange":     {"Both fields are named.", list("sites", site("home", "hcloud", same), site("away", "scaleway", same)), []string{"spec.sites[0].network.cidr", "spec.sites[1].network.cidr"}},
		"PodRange":      {"A site's range is not the pods'.", list("sites", site("home", "hcloud", "network: {cidr: 10.244.0.0/16}")), []string{"spec.sites[0].network.cidr", "spec.kubernetes.podCIDRs"}},
		"IPv6Sizes":     {"The allowed sizes are named.", cilium + `kubernetes: {podCIDRs: [10.244.0.0/16, "fd00:10:244::/16"], serviceCIDRs: [10.96.0.0/12, "fd00:10:96::/12"]}`, []string{"/48 to /63", "/108 to /123", "host bits"}},
		"OneFamily":     {"Pods and Services have the same families.", cilium + `kubernetes: {podCIDRs: [10.244.0.0/16, "fd00:1::/56"]}`, []string{"spec.kubernetes.serviceCIDRs"}},
		"NoWayOut":      {"Hetzner has no NAT.", list("pools", hidden("home", "hcloud")), []string{"spec.pools[0].publicIP", "natGateway"}},
		"BothBehindNAT": {"Neither could dial the other.", list("sites", site("home", "hcloud"), site("a", "gcp"), site("b", "gcp")) + list("pools", hidden("a", "gcp"), hidden("b", "gcp")), []string{"spec.pools[0]", "spec.pools[1]", "KubeSpan"}},
		"NoAPISources":  {"The port is never open by default.", `api: {allowedCIDRs: []}`, []string{"spec.api.allowedCIDRs", "managementCIDRs"}},
		"OpenAPI":       {"An open Kubernetes API does not open Talos's.", `api: {allowedCIDRs: [0.0.0.0/0]}`, []string{"spec.talos.allowedCIDRs"}},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			w := at(t, "hcloud").Edit(tc.args)
			w.Reconcile()
			for _, text := range tc.want {
				if !strings.Contains(w.Fatal(), text) {
					t.Errorf("%s\nwant a refusal with %q, got %q", tc.reason, text, w.Fatal())
				}
			}
		})
	}
}

func TestSourcesThatOmitTheManagementCluster(t *testing.T) {
	t.Parallel()
	w := at(t, "hcloud")
	w.Talos.Fail = func(task.Task) task.Code { return task.Unreachable }
	if summary := w.Settle().Summary(); !strings.Contains(summary, "allowedCIDRs") {
		t.Errorf("want a condition that points to the lists, got %s", summary)
	}
}

func TestDualStackHasOneOrder(t *testing.T) {
	t.Parallel()
	w := at(t, "hcloud").Edit(list("sites", site("home", "hcloud", "network: {ipFamilies: [IPv6, IPv4]}")) + `addons: {cni: {type: Cilium}}
kubernetes: {podCIDRs: ["fd00:1::/56", 10.244.0.0/16], serviceCIDRs: [10.96.0.0/12, "fd00:2::/112"]}`)
	for _, h := range up(t, w).hosts {
		network := h.config.Cluster().Network()
		got := fmt.Sprint(network.PodCIDRs(), network.ServiceCIDRs(), h.pick(h.config.Machine().Kubelet().NodeIP().ValidSubnets()))
		if want := fmt.Sprintf("[10.244.0.0/16 fd00:1::/56] [10.96.0.0/12 fd00:2::/112] [%s %s]", h.PrivateIP, h.PublicIPv6); got != want {
			t.Errorf("the ranges and addresses of %s: want %s, got %s", h, want, got)
		}
	}
}

func TestPrivateControlPlanesBehindAName(t *testing.T) {
	t.Parallel()
	w := world.Example(t, "private").Edit(`api: {hostname: gateway.example.org}`)
	for _, h := range up(t, w).controlPlanes() {
		if !strings.Contains(string(w.Object("talosconfig").Data("talosconfig")), h.PrivateIP.String()) || !slices.Contains(h.config.Machine().Security().CertSANs(), "gateway.example.org") {
			t.Errorf("%s is not in the talosconfig by its private address, or its Talos certificate lacks the name", h)
		}
	}
	if !strings.Contains(string(w.Object("kubeconfig").Data("kubeconfig")), "https://gateway.example.org:6443") {
		t.Error("the kubeconfig does not use the name")
	}
}
