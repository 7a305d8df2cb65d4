package network_test

import (
	"bytes"
	"fmt"
	"net/netip"
	"os/exec"
	"slices"
	"strings"
	"testing"

	talosconfig "github.com/siderolabs/talos/pkg/machinery/config/config"
	"github.com/siderolabs/talos/pkg/machinery/nethelpers"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/functiontaloscluster/function-talos-cluster/test/kube"
	"github.com/functiontaloscluster/function-talos-cluster/test/world"
)

// metadataServices are by platform. They are looked up in rules and routes, and never dialed.
var metadataServices = map[string]netip.Addr{
	"hcloud": netip.MustParseAddr("169.254.169.254"), "gcp": netip.MustParseAddr("169.254.169.254"), "scaleway": netip.MustParseAddr("169.254.42.42"),
}

// checkTokens finds a node on which an ordinary pod can read a secret that lets a machine join.
func (f *fabric) checkTokens(h *host) {
	cluster := h.config.Cluster()
	served := slices.ContainsFunc([]string{h.config.Machine().Security().Token(), cluster.Token().Secret(), cluster.Secret()}, func(token string) bool {
		return bytes.Contains(h.Metadata, []byte(token))
	})
	cutOff := h.cutsPodsOff(metadataServices[h.Platform])
	if served && !cutOff {
		f.fault("a pod on %s reads the join tokens", h)
	}
	driver := f.w.Object("release-hcloud-csi.kube-system")
	if cutOff && driver.Exists() && !driver.Bool("spec", "forProvider", "values", "node", "hostNetwork") {
		f.fault("the volume driver on %s does not reach the metadata service", h)
	}
}

func (h *host) cutsPodsOff(service netip.Addr) bool {
	pods := netip.MustParsePrefix(h.config.Cluster().Network().PodCIDRs()[0])
	return strings.Contains(strings.Join(h.staticCommand(), " "), fmt.Sprintf("from %s to %s prohibit", pods, service)) ||
		slices.ContainsFunc(h.config.NetworkRoutingRuleConfigs(), func(r talosconfig.NetworkRoutingRuleConfig) bool {
			return r.Src().ValueOrZero() == pods && r.Dst().ValueOrZero().Contains(service) && r.Action() == nethelpers.RoutingRuleActionProhibit
		})
}

// staticCommand is that of the node's first static pod, if it has one on the host's network.
func (h *host) staticCommand() []string {
	for _, pod := range h.config.Machine().Pods() {
		containers, _, _ := unstructured.NestedFieldNoCopy(pod, "spec", "containers")
		if onHost, _, _ := unstructured.NestedBool(pod, "spec", "hostNetwork"); onHost {
			command, _, _ := unstructured.NestedStringSlice(containers.([]any)[0].(map[string]any), "command")
			return command
		}
	}
	return nil
}

func withUserData(t *testing.T, example, talos string) *world.World {
	t.Helper()
	return world.Example(t, example).Edit("talos: {version: "+talos+"}").EditPool("general", "configDelivery: UserData")
}

func TestUserDataIsKeptFromPods(t *testing.T) {
	const volumes = `{sites: [{name: eu, provider: hcloud, credentialsRef: {name: hcloud}, images: [{id: 312345678}, {architecture: arm64, id: 312345679}]}], addons: {csi: {enabled: true}}}`
	for name, tc := range map[string]struct{ example, talos, spec, pool string }{
		"Hetzner":         {"hcloud", "v1.13.9", volumes, "count: 1"},
		"HetznerTalos112": {"hcloud", "v1.12.6", volumes, "count: 1"},
		"Scaleway":        {"scaleway", "v1.13.9", "addons: {}", "count: 1"},
		"Google":          {"gcp", "v1.12.6", "addons: {}", "{publicIP: {ipv4: true}, gcp: {metadata: {team: a}}}"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := withUserData(t, tc.example, tc.talos).Edit(tc.spec).EditPool("general", tc.pool)
			up(t, w)
			before := w.Machines()
			// Servers keep what they were created with when their pool goes over to Push.
			up(t, w.EditPool("general", "configDelivery: Push"))
			for i, m := range w.Machines() {
				if m.ID != before[i].ID {
					t.Errorf("%s was replaced", m.Name)
				}
			}
		})
	}
}

// TestTheStaticPodAddsTheRule runs the pod's command in a network namespace of its own, and asks
// the kernel where it would route. No packet is sent.
func TestTheStaticPodAddsTheRule(t *testing.T) {
	if out, err := exec.CommandContext(t.Context(), "unshare", "--user", "--map-root-user", "--net", "ip", "rule").CombinedOutput(); err != nil {
		kube.Missing(t, "cannot run ip in a network namespace: %v %s", err, out)
	}
	f := survey(t, withUserData(t, "hcloud", "v1.12.6").Ready())
	command := f.where(func(h *host) bool { return h.pool == "general" })[0].staticCommand()
	once := strings.Replace(command[len(command)-1], "exec sleep infinity", "true", 1)

	// The pod's container runs twice, as it does after a restart.
	script := `set -e; export LC_ALL=C
		ip link set lo up; ip link add uplink type veth peer name pods; ip link set uplink up; ip link set pods up
		ip address add 192.0.2.2/24 dev uplink; ip route add default via 192.0.2.1; ip address add 10.244.0.1/24 dev pods
		echo 1 > /proc/sys/net/ipv4/ip_forward
		sh -c "$1"; sh -c "$1"
		for question in "$2 from 10.244.0.7 iif pods" "198.51.100.1 from 10.244.0.7 iif pods" "$2"; do
			if ip route get $question > /dev/null 2>&1; then echo routed; else echo refused; fi
		done`
	out, err := exec.CommandContext(t.Context(), "unshare", "--user", "--map-root-user", "--net", "sh", "-c", script, "sh", once, metadataServices["hcloud"].String()).CombinedOutput()
	if want := "refused\nrouted\nrouted\n"; err != nil || string(out) != want {
		t.Errorf("from a pod to the service, from a pod elsewhere, and from the node to the service: want %q, got %q, %v", want, out, err)
	}
}
