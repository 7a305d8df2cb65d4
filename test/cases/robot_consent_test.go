package cases

import (
	"net/netip"
	"slices"
	"strings"
	"testing"
	"time"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
	"github.com/functiontaloscluster/function-talos-cluster/test/fakerobot"
	"github.com/functiontaloscluster/function-talos-cluster/test/world"
)

// billing is a server of the account that is no part of the cluster.
const billing = 42

func robotWithoutServers(t *testing.T) *world.World {
	t.Helper()
	w := world.Example(t, "hcloud-robot").Edit("controlPlane: {count: 1}").EditPool("storage", "servers: []")
	w.Hetzner.AddServer(fakerobot.Server{
		Number: billing, Name: "billing", IPv4: netip.MustParsePrefix("198.51.100.90/26"),
		Gateway: netip.MustParseAddr("198.51.100.65"), IPv6Net: netip.MustParsePrefix("2001:db8:10:90::/64"),
	})
	return w
}

// doneToBilling lists what the cluster has done to that server.
func doneToBilling(w *world.World) string {
	var done []string
	w.Hetzner.Robot.Settle()
	if len(w.Hetzner.Robot.Firewall(billing).Input) > 0 {
		done = append(done, "firewall")
	}
	if s, _ := w.Hetzner.Robot.Server(billing); s.Name != "billing" {
		done = append(done, "name")
	}
	if w.Object("robot-member-storage-42").Exists() {
		done = append(done, "vSwitch")
	}
	if slices.ContainsFunc(w.Talos.Log, func(step string) bool { return strings.Contains(step, "storage-42") }) {
		done = append(done, "steps")
	}
	return strings.Join(done, " ")
}

func TestANumberAloneTakesNoServerOver(t *testing.T) {
	const all = "firewall name vSwitch steps"
	cases := map[string]struct{ pool, want, says string }{
		"Number":           {pool: "servers: [{number: 42}]", says: `server 42 ("billing", 198.51.100.90) is left alone`},
		"FirewallOff":      {pool: "{robot: {firewall: false}, servers: [{number: 42}]}", says: "give its addresses, or set its install.wipe to true"},
		"OtherIPv6":        {pool: "servers: [{number: 42, addresses: {ipv6: '2001:db8:10:20::/64'}}]", says: "left alone"},
		"DiskWithoutWipe":  {pool: "servers: [{number: 42, install: {disk: {serial: a}}}]", says: "left alone"},
		"ItsIPv4":          {pool: "servers: [{number: 42, addresses: {ipv4: 198.51.100.90/26, gateway: 198.51.100.65}}]", want: all},
		"ItsIPv6":          {pool: "servers: [{number: 42, addresses: {ipv6: '2001:db8:10:90::/64'}}]", want: all},
		"Wipe":             {pool: "servers: [{number: 42, install: {wipe: true}}]", want: all},
		"FirewallOutright": {pool: "{robot: {firewall: true}, servers: [{number: 42}]}", want: all},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			w := robotWithoutServers(t).Edit("addons: {cloudController: {enabled: true}}").EditPool("storage", tc.pool).Settle()
			same(t, "what is done to the server", tc.want, doneToBilling(w))
			contains(t, "the condition", w.Condition("InfrastructureReady").Message, tc.says)
		})
	}
}

func TestUnconfirmedServerHoldsUpNoOther(t *testing.T) {
	w := robotWithoutServers(t).EditPool("storage", "servers: [{number: 42}, {number: 1234568, install: {wipe: true}}]").Settle()
	same(t, "ready nodes", "2/3", w.Status().ReadyNodes)
	contains(t, "the warnings", strings.Join(w.Status().Warnings, " "), "number alone")
}

func TestRunningServerNeedsNoConfirmation(t *testing.T) {
	w := robotWithoutServers(t).EditPool("storage", "servers: [{number: 42, install: {wipe: true}}]").Ready()
	w.EditPool("storage", "{servers: [{number: 42}], firewallRules: [{name: web, ports: [443], cidrs: [0.0.0.0/0]}]}").Ready()
	w.Hetzner.Robot.Settle()
	same(t, "its firewall follows the spec", true, slices.ContainsFunc(w.Hetzner.Robot.Firewall(billing).Input, func(r fakerobot.Rule) bool { return r.DstPort == "443" }))
	same(t, "a warning about it", false, strings.Contains(strings.Join(w.Status().Warnings, " "), "number alone"))
}

func TestNothingIsDoneToANewServerWhilePaused(t *testing.T) {
	w := robotWithoutServers(t).Edit("addons: {cloudController: {enabled: true}}").Ready()
	w.Edit("rollout: {paused: true}").EditPool("storage", "{robot: {firewall: true}, servers: [{number: 42}]}").Settle()
	same(t, "what is done to the server", "", doneToBilling(w))
	contains(t, "the condition", w.Condition("InfrastructureReady").Message, "spec.rollout.paused")

	// It now waits only for the controller to forget its old name.
	w.Edit("rollout: {paused: false}").Settle().Edit("rollout: {paused: true}").Wait(time.Hour).Settle()
	same(t, "a server that was prepared before the pause gets no config", "firewall name vSwitch", doneToBilling(w))
	w.Edit("rollout: {paused: false}").Ready()
}

func TestReinstallByName(t *testing.T) {
	w := robotWithoutServers(t)
	comeBack := func(pool, name string, want int) {
		t.Helper()
		w.Edit("pools: [{name: " + pool + ", site: dedicated, servers: [{number: 42, name: '" + name + "', install: {wipe: true}}]}]").Ready()
		same(t, "installations as "+pool+"/"+name, want, w.Talos.Installs[billing])
		w.EditPool(pool, "servers: []").Ready()
	}
	comeBack("storage", "", 1)
	comeBack("renamed", "", 1)
	comeBack("storage", "first", 2)
	comeBack("storage", "", 2)
	comeBack("renamed", "first", 2)
	comeBack("storage", "second", 3)
}

func TestReinstallOfAServerWhoseNameWasNotRecorded(t *testing.T) {
	entry := func(name string) string { return "servers: [{number: 42, name: " + name + ", install: {wipe: true}}]" }
	w := robotWithoutServers(t).EditPool("storage", entry("first")).Ready()
	stored, err := record.DecodeCluster(w.Object("pki").Annotation(v1alpha1.AnnotationClusterRecord))
	if err != nil {
		t.Fatal(err)
	}
	stored.InstalledAs = nil
	w.Put(w.Object("pki").With(structpb.NewStringValue(record.Encode(stored)), "metadata", "annotations", v1alpha1.AnnotationClusterRecord))
	w.Ready().EditPool("storage", "servers: []").Ready().EditPool("storage", entry("second")).Ready()
	same(t, "installations", 2, w.Talos.Installs[billing])
}

func TestServerWithAConfigIsResetOnlyOnce(t *testing.T) {
	const wipe = "servers: [{number: 42, install: {wipe: true}}]"
	w, tries := robotWithoutServers(t).EditPool("storage", wipe), 0
	w.Talos.Fail = func(t task.Task) task.Code {
		if t.Kind != task.Install {
			return task.Done
		}
		tries++
		return task.HoldsConfig
	}
	w.Settle().Wait(24*time.Hour).Settle().EditPool("storage", "nodeLabels: {a: b}").Settle()
	same(t, "tries", 1, tries)
	contains(t, "the condition", w.Condition("ClusterUpToDate").Message, "holds a Talos config", "add it again")

	w.Talos.Fail = nil
	w.EditPool("storage", "servers: []").Ready().EditPool("storage", wipe).Ready()
	same(t, "installations", 1, w.Talos.Installs[billing])
}

func TestAnInstallBlockOnARunningServerNeverWipesIt(t *testing.T) {
	t.Parallel()
	w := world.Example(t, "hcloud-robot").Edit(unprotected).EditPool("storage", "{robot: {firewall: true}, servers: [{number: 1234568}]}").Ready()
	w.EditPool("storage", "servers: [{number: 1234568, install: {wipe: true, wipeOtherDisks: true, disk: {serial: S64GNE0R123456}}}]").Ready()
	same(t, "installs", nil, w.EditPool("storage", "name: ceph").Ready().Talos.Installs)
}
