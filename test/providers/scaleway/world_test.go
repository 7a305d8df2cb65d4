package scaleway_test

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"
	"testing"
	"time"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/proto"
	"sigs.k8s.io/yaml"

	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider/providertest"
	"github.com/functiontaloscluster/function-talos-cluster/test/providers"
	fake "github.com/functiontaloscluster/function-talos-cluster/test/standin/scaleway"
	"github.com/functiontaloscluster/function-talos-cluster/test/world"
)

func newWorld(t *testing.T, changes ...change) *world.World {
	t.Helper()
	return providers.New(t, "scaleway", changes...).World
}

func edit(t *testing.T, w *world.World, changes ...change) *world.World {
	t.Helper()
	spec, err := yaml.Marshal(providertest.Example(t, "scaleway", changes...).Map("spec"))
	if err != nil {
		t.Fatal(err)
	}
	return w.Edit(string(spec))
}

func count(w *world.World, kind string) int {
	return len(slices.DeleteFunc(w.Scaleway.Inventory(), func(line string) bool { return !strings.Contains(line, " "+kind+" ") }))
}

func TestClustersComeUpAndStayStill(t *testing.T) {
	cases := map[string]change{
		"Everything": everything,
		"Existing":   {Site: existing},
		"Pushed":     {Pool: `configDelivery: Push`},
		"Addons":     {Spec: providertest.BothAddons},
		"OnlyAVIP":   {Spec: `api: {loadBalancer: {enabled: false}, vip: {enabled: true}}`},
		"Private":    {Spec: `api: {loadBalancer: {public: false}}`, Site: `network: {reachable: true}`},
		"TwoRegions": {Spec: `
sites:
- {name: par, provider: scaleway, credentialsRef: {name: scaleway}, images: [{name: talos}]}
- {name: ams, provider: scaleway, credentialsRef: {name: scaleway}, images: [{name: talos}]}
controlPlane: {site: par}
pools: [{name: general, site: ams, count: 2, machineType: PRO2-XS, zones: [nl-ams-1, nl-ams-2]}]
`},
	}
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, c).Ready()
			// A control plane's private address shows on its server only at a poll.
			w.Poll()
			before := w.Ready().Writes
			if w.Poll(); w.Ready().Writes != before || len(w.Scaleway.Machines()) != 5 {
				t.Errorf("%d more writes, %d machines", w.Writes-before, len(w.Scaleway.Machines()))
			}
		})
	}
}

func TestControlPlanesGrowInANetworkFullOfLeases(t *testing.T) {
	full := change{Site: `network: {cidr: 172.16.0.0/27}`, Pool: `count: 15`}
	w := newWorld(t, full).Ready()
	edit(t, w, full, change{ControlPlane: `count: 7`}).Ready()
	edit(t, w, full, change{ControlPlane: `{count: 7, machineType: PRO2-S, rollout: {replacePolicy: Auto}}`}).Ready()
	if healthy := w.Scaleway.Balancers()[0].Healthy; len(healthy) != 7 || !strings.HasSuffix(healthy[len(healthy)-1], "-9") {
		t.Errorf("the load balancer reaches %v", healthy)
	}
}

func TestWhatIsNoLongerNeededGoes(t *testing.T) {
	w := newWorld(t, change{Site: byName}, change{Site: gateway}).Ready()
	edit(t, w, change{Site: byName, Spec: `{deletionProtection: false, pools: [], api: {loadBalancer: {public: false}}}`}).Ready()
	for kind, want := range map[string]int{"vpc/PublicGateway": 0, "vpc/PublicGatewayIP": 0, "lb/IP": 0, "lb/LB": 1, "instance/SecurityGroup": 1, "instance/PlacementGroup": 1} {
		if got := count(w, kind); got != want {
			t.Errorf("%s: want %d, got %d", kind, want, got)
		}
	}
}

func TestAServerDeletedAtTheConsoleIsReplaced(t *testing.T) {
	for _, pool := range []string{"control-plane", "general"} {
		t.Run(pool, func(t *testing.T) {
			w := newWorld(t).Ready()
			victim := w.Nodes(pool)[0]
			w.Destroy(victim)
			w.Poll()
			w.Settle().Wait(time.Hour).Ready()
			if slices.Contains(w.Nodes(pool), victim) || len(w.Scaleway.Machines()) != 5 || count(w, "instance/IP") != 10 {
				t.Errorf("the nodes are %v, and the cloud has %q", w.Nodes(""), w.Scaleway.Inventory())
			}
		})
	}
}

func TestAMissingImageIsExplainedAndCanBeAdded(t *testing.T) {
	w := newWorld(t, change{Site: `images: [{name: mine}]`}).Settle()
	if message := w.Condition("InfrastructureReady").Message; len(w.Scaleway.Machines()) > 0 || !strings.Contains(message, `image "mine"`) {
		t.Fatalf("%d machines run, and the condition says: %s", len(w.Scaleway.Machines()), message)
	}
	w.Scaleway.AddImage(fake.Image{Name: "mine", Zone: "fr-par-1"})
	for _, lookup := range w.Objects("lookup") {
		w.Delete(lookup)
	}
	w.Ready()
}

func TestAPatchReachesAWorkerAsWritten(t *testing.T) {
	const text = "${HOME} %{x} $${y}"
	w := newWorld(t, change{Pool: `{configDelivery: UserData, patches: [{inline: {machine: {env: {TEXT: "` + text + `"}}}}]}`}).Ready()
	if m := w.Scaleway.Machines()[4]; !bytes.Contains(m.UserData, []byte(text)) {
		t.Errorf("the user data of %s lacks %q", m.Name, text)
	}
}

func TestLargestClusterFitsAResponse(t *testing.T) {
	w, largest := newWorld(t, change{Pool: `count: 497`}), 0
	w.Run = func(req *fnv1.RunFunctionRequest) *fnv1.RunFunctionResponse {
		rsp := w.Composer.Run(req)
		largest = max(largest, proto.Size(rsp))
		return rsp
	}
	w.Ready()
	if t.Logf("largest %d bytes, settled %d", largest, proto.Size(w.Response)); largest > 3<<20 {
		t.Error("the limit is 3 MiB")
	}
}

// Scaleway's controller reports no IPv6 address, which leaves a dual-stack Node
// uninitialised (v0.36.2, scaleway/instances.go, instanceAddresses).
func TestOnlyTheTalosControllerInitializesNodes(t *testing.T) {
	w := newWorld(t, change{Spec: `
kubernetes: {podCIDRs: [10.244.0.0/14, "fd00:10:244::/56"], serviceCIDRs: [10.96.0.0/12, "fd00:10:96::/112"]}
addons: {cni: {type: Cilium}, cloudController: {enabled: true}}`}).Ready()
	talos := w.Object("release-talos-cloud-controller-manager.kube-system").List("spec", "forProvider", "values", "enabledControllers")
	if !slices.ContainsFunc(talos, func(v object.Value) bool { return v.Text() == "cloud-node" }) {
		t.Error("the Talos controller does not initialise Nodes")
	}
	if slices.ContainsFunc(w.Talos.Objects, func(o json.RawMessage) bool { return bytes.Contains(o, []byte("cloud-node-controller")) }) {
		t.Error("Scaleway's controller initialises Nodes")
	}
}
