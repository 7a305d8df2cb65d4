package cases

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
	"github.com/functiontaloscluster/function-talos-cluster/test/world"
)

const (
	withToken = "sites: [{name: eu, provider: hcloud, credentialsRef: {name: hcloud}, images: [{id: 312345678}]}]"
	addons    = "addons: {cloudController: {enabled: true}, csi: {enabled: true}, charts: [{name: storage, repository: 'https://charts.example.org', version: 1.0.0}]}"
	anywhere  = `api: {allowedCIDRs: [203.0.113.0/24, 0.0.0.0/0, "::/0"]}`
)

func pool(name string, count int, machineType string) string {
	return fmt.Sprintf("{name: %s, count: %d, machineType: %s, zones: [fsn1]}", name, count, machineType)
}

func drop(w *world.World, path ...string) *world.World {
	w.XR = w.XR.With(nil, append([]string{"spec"}, path...)...)
	return w
}

func setDefaults(t *testing.T, w *world.World, yaml string, path ...string) {
	t.Helper()
	value := world.Parse(t, "value: "+yaml)[0].Struct().GetFields()["value"]
	w.Input = w.Input.With(value, path...)
}

func readyWorkers(w *world.World) (ready int) {
	for _, n := range w.Status().Nodes {
		if n.Role == "worker" && n.Phase == "Ready" {
			ready++
		}
	}
	return ready
}

func TestLeavingSomethingOutIsRefused(t *testing.T) {
	dropping := func(path ...string) func(*world.World) { return func(w *world.World) { drop(w, path...) } }
	editing := func(patch string) func(*world.World) { return func(w *world.World) { w.Edit(patch) } }
	small := "pools: [" + pool("general", 1, "cx33") + "]"
	cases := map[string]struct {
		example  string
		base     []string
		slip     func(*world.World)
		want     []string
		outright string
	}{
		"Pools":       {"hcloud", []string{small}, dropping("pools"), []string{"spec.pools", "general", "count: 0"}, "pools: [" + pool("general", 0, "cx33") + "]"},
		"RenamedPool": {"hcloud", []string{small}, editing("pools: [" + pool("workers", 1, "cx33") + "]"), []string{"general", "count: 0"}, "pools: [" + pool("general", 0, "cx33") + ", " + pool("workers", 1, "cx33") + "]"},
		"Servers":     {"hcloud-robot", nil, editing("pools: [{name: storage, site: dedicated}]"), []string{"spec.pools[0]", "servers: []"}, "pools: [{name: storage, site: dedicated, servers: []}]"},
		"Addons": {
			"hcloud",
			[]string{small, withToken, addons},
			dropping("addons"),
			[]string{"spec.addons.cloudController", "spec.addons.csi", "chart storage"},
			"addons: {cloudController: {enabled: false}, csi: {enabled: false}, charts: [{name: storage, enabled: false}]}",
		},
		"VIP":               {"vip", []string{small}, dropping("api", "vip"), []string{"spec.api.vip", "public address"}, "api: {vip: {enabled: false}}"},
		"NarrowedToPrivate": {"hcloud", []string{small, anywhere}, editing("api: {allowedCIDRs: [203.0.113.0/24]}"), []string{"spec.api.loadBalancer", "public to false"}, "api: {loadBalancer: {public: false}}"},
		"WidenedToPublic":   {"hcloud", []string{small}, editing(anywhere), []string{"spec.api.loadBalancer", "Floating IP"}, "api: {loadBalancer: {public: true}}"},
		"Redundancy": {
			"hcloud",
			[]string{small},
			editing("controlPlane: {count: 1}"),
			[]string{"spec.controlPlane.count", "single member", "spec.rollout.retire"},
			"rollout: {retire: [{node: " + cp1 + "}, {node: " + cp3 + "}]}",
		},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := world.Example(t, tc.example)
			for _, patch := range tc.base {
				w.Edit(patch)
			}
			before := w.Ready().XR
			tc.slip(w)
			refused(t, w, append(tc.want, "deletionProtection")...)

			slipped := w.XR
			w.XR, w.Talos.Log = before, nil
			same(t, "steps after the revert", nil, changes(w.Ready()))

			w.XR = slipped
			w.Edit(tc.outright).Ready()
			// Once it has been said, the line may go.
			w.XR = slipped
			w.Ready()
		})
	}
}

func TestADefaultThatTakesOverSaysNothing(t *testing.T) {
	t.Parallel()
	w := world.Example(t, "claim").Edit("pools: [{name: general, count: 1}]")
	setDefaults(t, w, "0", "poolDefaults", "count")
	refused(t, w.Ready().Edit("pools: [{name: general}]"), "general", "count: 0")

	setDefaults(t, w, "[{name: eu, provider: hcloud, credentialsRef: {name: hcloud}, images: [{id: 312345678}]}]", "defaults", "sites")
	setDefaults(t, w, "false", "defaults", "addons", "csi", "enabled")
	w.Edit("{pools: [{name: general, count: 1}], addons: {csi: {enabled: true}}}").Ready()
	refused(t, drop(w, "addons"), "spec.addons.csi", "enabled to false")
}

func TestAClaimsFirstPoolKeepsThePlatformsNodes(t *testing.T) {
	t.Parallel()
	w := drop(world.Example(t, "claim"), "pools")
	setDefaults(t, w, "[{name: general, count: 1}]", "defaults", "pools")
	refused(t, w.Ready().Edit("pools: [{name: batch, count: 0}]"), "general", "count: 0")

	setDefaults(t, drop(w, "pools"), "[{name: general, count: 0}]", "defaults", "pools")
	same(t, "workers once the platform says so", 0, readyWorkers(w.Ready()))
	if warnings := fmt.Sprint(w.Status().Warnings); !strings.Contains(warnings, "raise a count in spec.pools") {
		t.Errorf("the remedy must name a field that the tenant can set: %s", warnings)
	}
}

func TestWhatNeverCameToBeMayBeLeftOut(t *testing.T) {
	w := running(t)
	before := w.XR
	w.Edit("pools: [" + pool("general", 3, "cx33") + ", " + pool("batch", 2, "cx99") + "]").Settle().Edit(withToken).Edit(addons).Reconcile()
	w.XR = before
	same(t, "servers", 6, len(w.Ready().Objects("server")))
}

func TestAPoolIsProtectedFromTheFirstCallOfThisRelease(t *testing.T) {
	w := running(t)
	pki := w.Object("pki")
	const annotation = "talos.fn.crossplane.io/cluster-record"
	w.Put(pki.With(structpb.NewStringValue(strings.Replace(pki.Annotation(annotation), `"assets":`, `"ignored":`, 1)), "metadata", "annotations", annotation))
	before := w.Objects("")
	drop(w, "pools").Reconcile()
	contains(t, "the refusal", w.Refusal(), "general")
	same(t, "changed, for the record's list of assets", []string{"pki"}, changed(before, w.Objects("")))
}

func TestNewNodesJoinBeforeOldOnesGo(t *testing.T) {
	w := running(t).Edit(unprotected)
	// No cloud has the type cx99.
	w.Edit("pools: [" + pool("workers", 3, "cx99") + "]").Settle()
	same(t, "removed while the new servers cannot be made", nil, w.Talos.Removed)
	contains(t, "UpToDate", w.Condition("ClusterUpToDate").Message, "the new nodes of pool workers")

	w.Edit("pools: [" + pool("third", 3, "cx33") + "]").Until(func() bool {
		if ready := readyWorkers(w); ready < 3 {
			t.Fatalf("only %d workers are ready: %s", ready, w.Summary())
		}
		return false
	})
	same(t, "nodes of the old pool", nil, w.Ready().Nodes("general"))
}

func TestOldNodesWaitForTheReplacementOfALostNewOne(t *testing.T) {
	w := running(t)
	w.Edit("pools: [" + pool("general", 2, "cx33") + ", " + pool("third", 1, "cx33") + "]")
	const successor = id + "third-1"
	w.Until(func() bool { return w.Talos.Node(successor) != nil })
	w.Talos.Dead[successor] = true
	w.Delete(w.Server(successor))
	// Its removal takes a while.
	w.Talos.Fail = func(t task.Task) task.Code {
		return map[bool]task.Code{true: task.Transient}[t.Kind == task.Remove && t.Nodes[0].Name == successor]
	}
	same(t, "removed meanwhile", nil, w.Settle().Wait(time.Hour).Settle().Talos.Removed)
	w.Talos.Fail = nil
	same(t, "nodes", []string{w1, w2}, w.Wait(time.Hour).Ready().Nodes("general"))
}

func TestAStuckPoolHoldsNoLaterScaleDown(t *testing.T) {
	w := running(t)
	w.Edit("pools: ["+pool("general", 3, "cx33")+", "+pool("batch", 2, "cx99")+"]").Settle().EditPool("general", "count: 2").Settle()
	same(t, "nodes", []string{w1, w2}, w.Nodes("general"))
}

func TestDedicatedServersChangePoolsOneByOne(t *testing.T) {
	t.Parallel()
	w := world.Running(t, "hcloud-robot", unprotected)
	w.EditPool("storage", "name: ceph").Until(func() bool {
		if readyWorkers(w) == 0 {
			t.Fatalf("every server is out at once: %s", w.Summary())
		}
		return false
	})
	same(t, "nodes", 2, len(w.Ready().Nodes("ceph")))
}

func TestAnotherProviderConfigIsRefused(t *testing.T) {
	t.Parallel()
	site := func(ref string) string {
		return "sites: [{name: eu, provider: hcloud, " + ref + " images: [{selector: os=talos}], credentialsRef: {name: hcloud}}]"
	}
	w := world.Example(t, "hcloud").Edit("pools: []").Edit(site("providerConfigRef: {name: typo},"))
	// No provider acts on a config that does not exist.
	for range 4 {
		w.Reconcile()
	}
	w.Edit(site("providerConfigRef: {name: prod},")).Ready()

	for _, ref := range []string{"", "providerConfigRef: {name: staging},", "providerConfigRef: {kind: ProviderConfig, name: prod},", "providerConfigRef: {name: new, sameProjectAs: typo},"} {
		refused(t, w.Edit(site(ref)), "spec.sites[0].providerConfigRef", "ClusterProviderConfig prod", "sameProjectAs: prod")
	}
	w.Edit(site("providerConfigRef: {name: new, sameProjectAs: prod},")).Ready()
	same(t, "the server's", "new", w.Server(cp1).Text("spec", "providerConfigRef", "name"))
	w.Edit(site("providerConfigRef: {name: prod},")).Ready()
}

func TestThePolicyCountsTheNodesThatExist(t *testing.T) {
	t.Parallel()
	w := world.Example(t, "claim").Edit(unprotected).Edit("pools: [{name: a, count: 2}]")
	setDefaults(t, w, "6", "policy", "maxNodes")
	w.Ready().Edit("rollout: {paused: true}")
	for _, name := range []string{"b", "c", "d"} {
		w.Edit("pools: [{name: " + name + ", count: 3}]").Settle()
		same(t, "servers while paused", 6, len(w.Objects("server")))
	}
	w.Edit("rollout: {paused: false}").Until(func() bool {
		if servers := len(w.Objects("server")); servers > 7 {
			t.Fatalf("%d servers are more than the limit and one replacement", servers)
		}
		return false
	})
	same(t, "nodes", 3, len(w.Ready().Nodes("d")))
}

func TestAClusterWhoseSpecIsRefusedCanBeUnprotected(t *testing.T) {
	w := running(t)
	before := w.Objects("")
	refused(t, w.Edit("controlPlane: {count: 2}"), "spec.controlPlane.count")
	w.Edit(unprotected).Reconcile()
	for _, name := range changed(before, w.Objects("")) {
		// The record on these two lists the kinds that are composed.
		if name == "pki" || name == "talosconfig" {
			same(t, "the data of "+name, before[name].Map("data"), w.Object(name).Map("data"))
			continue
		}
		contains(t, "what is changed", name, "protect-")
	}
	same(t, "Usages", 0, len(w.Objects("usage")))
	refused(t, w, "spec.controlPlane.count")
}
