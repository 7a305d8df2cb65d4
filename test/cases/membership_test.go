package cases

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/proto"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
	"github.com/functiontaloscluster/function-talos-cluster/test/world"
)

func retire(name string, force bool) string {
	return fmt.Sprintf("rollout: {retire: [{node: %s, force: %t}]}", name, force)
}

func TestCreationOnlyFieldsReplaceNothingUnasked(t *testing.T) {
	cases := map[string]struct{ example, pool, edit, want string }{
		"MachineType":  {"hcloud", "general", "machineType: cx43", "replace (machineType changed)"},
		"Architecture": {"hcloud", "general", "machineType: cax21", "replace (machineType, architecture changed)"},
		"Disk":         {"scaleway", "general", "disk: {sizeGB: 80}", "replace (disk changed)"},
		"PublicIP":     {"gcp", "general", "publicIP: {ipv4: true}", "replace (publicIP changed)"},
		"Zone":         {"gcp", "general", "zones: [europe-west1-d]", "replace (zones changed)"},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := world.Running(t, tc.example)
			servers, old := w.Objects(v1alpha1.ComponentServer), w.Nodes(tc.pool)
			w.Talos.Log = nil
			w.EditPool(tc.pool, tc.edit).Settle()
			same(t, "changed servers", nil, changed(servers, w.Objects(v1alpha1.ComponentServer)))
			same(t, "steps", nil, changes(w))
			same(t, "pending", tc.want, node(t, w, old[0]).Pending)
			same(t, "reason", "ReplacementNeeded", w.Condition("ClusterUpToDate").Reason)

			w.EditPool(tc.pool, "rollout: {replacePolicy: Auto}").Until(func() bool {
				ready := slices.DeleteFunc(w.Status().Nodes, func(n v1alpha1.NodeStatus) bool { return n.Pool != tc.pool || n.Phase != "Ready" })
				if all := len(w.Nodes(tc.pool)); len(ready) < len(old) || all > len(old)+1 {
					t.Fatalf("%d of %d nodes are ready while %d are replaced", len(ready), all, len(old))
				}
				return false
			})
			same(t, "removals", each("remove", old...), w.Ready().Talos.Ran("remove"))
		})
	}
}

func TestNewImageReplacesNothing(t *testing.T) {
	w := running(t)
	before := w.Objects("")
	w.Edit("sites: [{name: eu, provider: hcloud, images: [{id: 999}]}]").Ready()
	same(t, "changed, for the record of the image's version", []string{"pki", "talosconfig"}, changed(before, w.Objects("")))
}

func TestCorrectedSpecReachesAServerThatWasNeverCreated(t *testing.T) {
	t.Parallel()
	w := world.Example(t, "hcloud").Edit("{sites: [{name: eu, provider: hcloud, images: [{id: 999}]}], pools: []}").Settle()
	same(t, "reason", "ProviderError", w.Condition("InfrastructureReady").Reason)
	same(t, "nodes", []string{cp1, cp2, cp3}, w.Edit("sites: [{name: eu, provider: hcloud, images: [{id: 312345678}]}]").Ready().Nodes(""))
}

func TestIdentityIsByName(t *testing.T) {
	t.Parallel()
	w := world.Running(t, "hcloud", unprotected)
	before := w.Objects("")
	w.Edit(`
controlPlane: {zones: [hel1, fsn1, nbg1]}
pools: [{name: arm, count: 2, machineType: cax21, zones: [nbg1]}, {name: general, count: 2, machineType: cx33, zones: [fsn1]}]`).Ready()
	// The load balancer's location is for its creation only.
	same(t, "changed by reordering", nil, slices.DeleteFunc(changed(before, w.Objects("")), func(name string) bool { return name == "api-load-balancer" }))

	before = w.Objects("")
	w.Edit(`pools: [{name: aaa, count: 1, machineType: cx33, zones: [fsn1]}, {name: general, count: 2, machineType: cx33, zones: [nbg1, fsn1]}]`).Ready()
	for _, name := range changed(before, w.Objects("")) {
		if !strings.Contains(name, "aaa") && !strings.Contains(name, "arm") && name != "pki" && name != "talosconfig" {
			t.Errorf("%s is changed by an edit of other pools", name)
		}
	}
}

func TestScalingDownTakesTheHighestOfTheFullestZone(t *testing.T) {
	w := running(t)
	w.EditPool("general", "{count: 4, zones: [fsn1, nbg1]}").Ready().EditPool("general", "count: 3").Ready()
	same(t, "nodes", []string{w1, w2, id + "general-4"}, w.Nodes("general"))
	w.Edit(unprotected).Edit("pools: []").Ready().Edit("pools: [{name: general, count: 1, machineType: cx33, zones: [fsn1]}]").Ready()
	same(t, "a number is never reused", []string{id + "general-5"}, w.Nodes("general"))
}

func TestObservedAddressesStayAndAreNotGivenOut(t *testing.T) {
	w := running(t)
	server := w.Server(w1)
	network := server.First("status", "atProvider", "network").With(text("10.0.0.8"), "ip")
	list := map[string]any{"network": []any{network.Map()}}
	w.Put(server.With(structOf(t, list).GetFields()["network"], "status", "atProvider", "network"))
	w.EditPool("general", "count: 4").Reconcile()
	same(t, "the observed address", "10.0.0.8", node(t, w, w1).PrivateIP)
	if got := node(t, w, id+"general-4").PrivateIP; got == "10.0.0.8" {
		t.Errorf("the new node has the observed address of %s", w1)
	}
}

func TestADeletingServerKeepsItsAddress(t *testing.T) {
	w := running(t)
	address := node(t, w, w3).PrivateIP
	w.EditPool("general", "count: 2")
	// No provider takes a turn, so the server's finalizer stays.
	for range 30 {
		w.Reconcile()
		w.RunJobs()
	}
	same(t, "deleting", true, w.Server(w3).Deleting())
	w.EditPool("general", "count: 3").Reconcile()
	if node(t, w, id+"general-4").PrivateIP == address {
		t.Errorf("the new node has the address of a server that still exists")
	}
}

// withoutAliases leaves out the alias addresses that Hetzner's servers mirror from their status.
func withoutAliases(rsp *fnv1.RunFunctionResponse) *fnv1.RunFunctionResponse {
	rsp = proto.CloneOf(rsp)
	for _, resource := range rsp.GetDesired().GetResources() {
		delete(object.Of(resource.GetResource()).First("spec", "forProvider", "network").Struct().GetFields(), "aliasIps")
	}
	return rsp
}

func TestWhoHoldsTheVIPChangesOnlyTheAliases(t *testing.T) {
	t.Parallel()
	w := world.Running(t, "vip")
	before := withoutAliases(w.Response)
	cfg := load(t, w.Config(w.Nodes("control-plane")[0]))
	same(t, "VIPs", 2, len(cfg.NetworkVirtualIPConfigs()))
	for _, holder := range w.Nodes("control-plane")[1:] {
		for _, vip := range cfg.NetworkVirtualIPConfigs() {
			if err := w.Hetzner.MoveVIP(vip.VIP(), holder); err != nil {
				t.Fatal(err)
			}
		}
		if w.Poll(); !proto.Equal(before, withoutAliases(w.Reconcile())) {
			t.Errorf("the response differs when %s holds the VIPs", holder)
		}
	}
}

func TestRetiringTheFirstControlPlane(t *testing.T) {
	w := running(t)
	kubeconfig, gone := w.Object("kubeconfig"), node(t, w, cp1).PublicIP
	w.Edit(retire(cp1, false)).Ready()
	same(t, "steps", []string{"configure " + id + "control-plane-4", "remove " + cp1}, slices.DeleteFunc(changes(w), func(line string) bool { return line == "sync" }))
	same(t, "bootstraps", 1, w.Talos.Bootstraps)
	same(t, "the kubeconfig is the same", true, proto.Equal(kubeconfig.Struct(), w.Object("kubeconfig").Struct()))
	talosconfig := string(w.Object("talosconfig").Data("talosconfig"))
	for _, name := range w.Nodes("control-plane") {
		contains(t, "the talosconfig", talosconfig, node(t, w, name).PublicIP+"\n")
	}
	if strings.Contains(talosconfig, gone+"\n") {
		t.Errorf("the talosconfig still has the retired node")
	}
}

func TestOneBootstrapEvenWhenEveryControlPlaneIsLost(t *testing.T) {
	w := running(t)
	for _, name := range []string{cp1, cp2, cp3} {
		w.Destroy(name)
	}
	w.Poll()
	w.Settle().Wait(time.Hour).Settle()
	same(t, "bootstrap steps", nil, w.Talos.Ran("bootstrap"))
	same(t, "Ready", false, w.Condition("Ready").Ok)
	same(t, "servers", 6, len(w.Objects(v1alpha1.ComponentServer)))
}

func TestControlPlanesScaleBothWays(t *testing.T) {
	w := running(t)
	same(t, "members", 5, len(w.Edit("controlPlane: {count: 5}").Ready().Talos.Members))
	same(t, "nodes", []string{cp1, cp2, cp3}, w.Edit("controlPlane: {count: 3}").Ready().Nodes("control-plane"))
	same(t, "members", 1, len(w.Edit(unprotected).Edit("controlPlane: {count: 1}").Ready().Talos.Members))
	// The last one can only hand over.
	same(t, "nodes", []string{id + "control-plane-6"}, w.Edit(retire(cp1, true)).Ready().Nodes("control-plane"))
}

func TestBlockedDrainKeepsTheServer(t *testing.T) {
	for name, wayOn := range map[string]struct {
		edit string
		want []string
	}{
		"Forced":    {retire(w3, true), []string{w1, w2}},
		"TakenBack": {"pools: [{name: general, count: 3, machineType: cx33, zones: [fsn1]}]", []string{w1, w2, w3}},
	} {
		t.Run(name, func(t *testing.T) {
			w := running(t)
			w.Talos.Pinned[w3] = true
			w.EditPool("general", "count: 2").Settle().Wait(time.Hour).Settle()
			same(t, "the server stays", true, w.Server(w3).Exists() && !w.Server(w3).Deleting())
			contains(t, "UpToDate", w.Condition("ClusterUpToDate").Message, "remove "+w3, "PodDisruptionBudget")
			same(t, "nodes", wayOn.want, w.Edit(wayOn.edit).Ready().Nodes("general"))
		})
	}
}

func TestAPoolThatLeftTheSpecKeepsWhatItStandsOn(t *testing.T) {
	for _, example := range []string{"hcloud", "scaleway", "gcp"} {
		t.Run(example, func(t *testing.T) {
			t.Parallel()
			w := world.Running(t, example)
			var before []string
			for name, v := range w.Objects("") {
				if v.Label(v1alpha1.LabelPool) == "general" {
					before = append(before, name)
				}
			}
			for _, name := range w.Nodes("general") {
				w.Talos.Pinned[name] = true
			}
			w.Edit(unprotected).Edit("pools: []").Settle()
			for _, name := range before {
				if v := w.Object(name); !v.Exists() || v.Deleting() {
					t.Errorf("%s is gone while its nodes are not", name)
				}
			}
			clear(w.Talos.Pinned)
			w.Wait(time.Hour).Ready()
			for _, name := range before {
				same(t, name+" is left", false, w.Object(name).Exists())
			}
		})
	}
}

func TestASiteWithNodesCannotBeRemoved(t *testing.T) {
	t.Parallel()
	w := world.Running(t, "multi-cloud")
	refused(t, w.Edit("{sites: [{name: eu, provider: hcloud, images: [{id: 312345678}]}], pools: []}"), "spec.sites", "site par still has nodes", "site dedicated still has nodes")
}

func TestDeadControlPlaneGoesAndAHealthyOneWaits(t *testing.T) {
	w := running(t)
	w.Talos.Dead[cp2] = true
	w.Edit(retire(cp1, true)).Settle()
	same(t, "removed", nil, w.Talos.Removed)
	contains(t, "UpToDate", w.Condition("ClusterUpToDate").Message, "remove "+cp1, "quorum")

	w.Edit(retire(cp2, true)).Ready()
	same(t, "removed", map[string]bool{cp2: true}, w.Talos.Removed)
	same(t, "members", 3, len(w.Talos.Members))
}

func TestALostServerLeavesBeforeItIsReplaced(t *testing.T) {
	for name, lose := range map[string]func(*world.World){
		"AtTheConsole": func(w *world.World) { w.Destroy(cp2); w.Poll() },
		"WithKubectl":  func(w *world.World) { w.Delete(w.Server(cp2)); w.Provide() },
	} {
		t.Run(name, func(t *testing.T) {
			w := running(t)
			lose(w)
			same(t, "steps", []string{"remove " + cp2, "configure " + id + "control-plane-4"}, slices.DeleteFunc(changes(w.Ready()), func(line string) bool { return line == "sync" }))
		})
	}
}

func TestANodeThatOnlySeemsLostIsLeftAlone(t *testing.T) {
	w := running(t)
	server := w.Server(w1)
	w.Vanish(server)
	w.Settle()
	same(t, "removed", nil, w.Talos.Removed)
	same(t, "nodes", []string{w1, w2, w3}, w.Nodes("general"))
	contains(t, "UpToDate", w.Condition("ClusterUpToDate").Message, w1, "restore")
	w.Put(server.With(nil, "metadata", "ownerReferences"))
	same(t, "nodes once restored", []string{w1, w2, w3}, w.Ready().Nodes("general"))
}

func TestAnInterruptedRemovalResumesWithTheSameNode(t *testing.T) {
	w := running(t)
	w.Edit(unprotected).Edit("controlPlane: {count: 1}").Until(func() bool { return w.Talos.Removed[cp3] })
	// The member has left, and the Job is lost before anyone has seen it finish.
	for _, v := range w.Objects(v1alpha1.ComponentStep) {
		w.Vanish(v)
	}
	w.Edit("controlPlane: {count: 3}").Ready()
	same(t, "removals", each("remove", cp3, cp3), w.Talos.Ran("remove"))
	same(t, "nodes", []string{cp1, cp2, id + "control-plane-4"}, w.Nodes("control-plane"))
}

func TestANodeThatCannotJoinHoldsUpNoOther(t *testing.T) {
	w := running(t)
	w.Talos.Dead[id+"general-4"] = true
	w.EditPool("general", "count: 5").Settle().Edit(sysctl).Settle()
	same(t, "phase", "Ready", node(t, w, id+"general-5").Phase)
	contains(t, "config", string(w.Config(w3)), "vm.swappiness")
	contains(t, "Healthy", w.Condition("ClusterHealthy").Message, id+"general-4")
}

func TestADiskIsWrittenOnce(t *testing.T) {
	t.Parallel()
	w := world.Example(t, "hcloud-robot")
	var disk task.Disk
	w.Talos.Fail = func(t task.Task) task.Code {
		if t.Kind == task.Install {
			disk = t.Installation.Disk
		}
		return task.Done
	}
	all := w.Ready().XR
	same(t, "selector", task.Disk{Serial: "S64GNE0R123456"}, disk)
	w.Edit(sysctl).Ready().Forget()
	w.Vanish(w.Ready().Object("config-storage-1234568"))
	w.Ready().Edit(unprotected).Edit("pools: []").Ready().XR = all
	same(t, "installs", map[int64]int{1234568: 1}, w.Ready().Talos.Installs)
}

func TestNoMatchingDiskStopsTheInstall(t *testing.T) {
	t.Parallel()
	w := world.Example(t, "hcloud-robot")
	w.Talos.Fail = func(t task.Task) task.Code { return map[task.Kind]task.Code{task.Install: task.NoDisk}[t.Kind] }
	w.Settle()
	contains(t, "UpToDate", w.Condition("ClusterUpToDate").Message, "1234568", "install.disk")
	same(t, "it has no config", true, w.Talos.Node(w.Nodes("storage")[1]) == nil)
}
