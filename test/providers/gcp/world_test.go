package gcp_test

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"sigs.k8s.io/yaml"

	"github.com/functiontaloscluster/function-talos-cluster/internal/provider/providertest"
	"github.com/functiontaloscluster/function-talos-cluster/test/providers"
	"github.com/functiontaloscluster/function-talos-cluster/test/standin"
	"github.com/functiontaloscluster/function-talos-cluster/test/world"
)

func running(t *testing.T, edits ...edit) *world.World {
	t.Helper()
	return providers.New(t, "gcp", edits...).Ready()
}

// change replaces the spec, and waits until all is well. What it leaves out is meant to go.
func change(t *testing.T, w *world.World, edits ...edit) {
	t.Helper()
	spec, err := yaml.Marshal(providertest.Example(t, "gcp", edits...).Map("spec"))
	if err != nil {
		t.Fatal(err)
	}
	w.XR = w.XR.With(nil, "spec")
	w.Edit(string(spec)).Edit("deletionProtection: false").Ready()
}

func machine(w *world.World, name string) standin.Machine {
	machines := w.GCP.Machines()
	if i := slices.IndexFunc(machines, func(m standin.Machine) bool { return m.Name == name }); i >= 0 {
		return machines[i]
	}
	return standin.Machine{}
}

func ids(w *world.World) []string {
	var out []string
	for _, m := range w.GCP.Machines() {
		out = append(out, m.ID)
	}
	return out
}

func checkBalancers(t *testing.T, w *world.World, count int) {
	t.Helper()
	balancers := w.GCP.Balancers()
	if len(balancers) != count {
		t.Errorf("there are %d load balancers, not %d", len(balancers), count)
	}
	for _, lb := range balancers {
		if diff := cmp.Diff(w.Nodes("control-plane"), lb.Healthy); diff != "" {
			t.Errorf("%v must serve from every control plane.\n-want, +got:\n%s", lb.Addresses, diff)
		}
	}
}

func TestPrivateExample(t *testing.T) {
	w := world.Example(t, "private").Ready()
	checkBalancers(t, w, 1)
	for _, m := range w.GCP.Machines() {
		if m.PublicIPv4.IsValid() || m.PublicIPv6.IsValid() || !w.GCP.Egress(m.Name) {
			t.Errorf("%s has a public address, or no way out", m.Name)
		}
	}
}

func TestUserData(t *testing.T) {
	const text = "${upper(x)} %{if y}"
	w := running(t, edit{ControlPlane: `configDelivery: UserData`, Pool: `nodeAnnotations: {example.org/text: "` + text + `"}`})
	checkBalancers(t, w, 2)
	for _, m := range w.GCP.Machines() {
		if !bytes.Equal(m.UserData, w.Config(m.Name)) {
			t.Errorf("%s did not boot with its config, byte for byte", m.Name)
		}
	}
	if !bytes.Contains(machine(w, w.Nodes("general")[0]).UserData, []byte(text)) {
		t.Error("a user's text did not arrive as it was typed")
	}
	if m := machine(running(t), w.Nodes("control-plane")[0]); len(m.UserData) > 0 {
		t.Errorf("%s has user data, though its config is pushed", m.Name)
	}
}

// Each edit is made to a running cluster, and then taken back.
func TestEditsKeepTheInstances(t *testing.T) {
	ipv4 := edit{Site: `network: {ipFamilies: [IPv4]}`}
	cases := map[string]struct {
		reason     string
		base, args edit
	}{
		"InPlace":      {reason: "These change on a running instance.", args: edit{Site: `cloudLabels: {a: b}`, Pool: `gcp: {tags: [web], metadata: {a: b}}`}},
		"CreationOnly": {reason: "These are only pending.", args: edit{Site: `images: [{family: talos}]`, ControlPlane: `{machineType: n2-standard-2, disk: {sizeGB: 50}, gcp: {networkTier: STANDARD}}`, Pool: `{publicIP: {ipv4: true}, gcp: {spot: true}}`}},
		"Addons":       {reason: "The custom role's id cannot be used twice.", args: edit{Spec: providertest.BothAddons}},
		"Rules":        {reason: "Egress rules come and go in order.", args: variants["Rules"][0]},
		"TurnedRound": {
			reason: "A rule's direction is fixed.",
			base:   edit{Pool: `firewallRules: [{name: a, ports: [80], cidrs: [198.51.100.0/24]}]`},
			args:   edit{Pool: `firewallRules: [{name: a, direction: Egress, ports: [80], cidrs: [198.51.100.0/24]}]`},
		},
		"PrivateAPI":  {reason: "The public side goes, and comes with another address.", args: edit{Spec: `api: {loadBalancer: {public: false}}`}},
		"NoBalancer":  {reason: "The groups are filled again.", args: edit{Spec: `api: {loadBalancer: {enabled: false}}`}},
		"AddIPv6":     {reason: "The subnetwork keeps its range.", base: ipv4, args: edit{Site: `network: {ipFamilies: [IPv4, IPv6]}`}},
		"WithoutIPv6": {reason: "The nodes keep theirs.", args: ipv4},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			w := running(t, tc.base)
			want := ids(w)
			for range 2 {
				spec, _ := yaml.Marshal(providertest.Example(t, "gcp", tc.base, tc.args).Map("spec"))
				w.Edit(string(spec)).Settle()
				if !w.Condition("InfrastructureReady").Ok {
					t.Fatalf("%s\n%s", tc.reason, w.Summary())
				}
				change(t, w, tc.base)
			}
			checkBalancers(t, w, 2)
			if diff := cmp.Diff(want, ids(w)); diff != "" {
				t.Errorf("%s\n-want, +got:\n%s", tc.reason, diff)
			}
		})
	}
}

func TestControlPlanesMoveToAnotherZone(t *testing.T) {
	w := running(t)
	before := len(w.GCP.Inventory())
	change(t, w, edit{ControlPlane: `{zones: [europe-west1-c, europe-west1-d], rollout: {replacePolicy: Auto}}`})
	checkBalancers(t, w, 2)
	left := w.GCP.Inventory()
	if len(left) != before-1 || slices.ContainsFunc(left, func(name string) bool { return strings.Contains(name, "europe-west1-b/instanceGroups") }) {
		t.Errorf("the old zone's group, and nothing else, must have gone: %v", left)
	}
}

func TestControlPlaneDeletedAtTheConsole(t *testing.T) {
	w := running(t)
	dead, before := w.Nodes("control-plane")[0], len(w.GCP.Inventory())
	w.Destroy(dead)
	w.Poll()
	w.Ready()
	checkBalancers(t, w, 2)
	if nodes := w.Nodes("control-plane"); len(nodes) != 3 || slices.Contains(nodes, dead) || len(w.GCP.Inventory()) != before {
		t.Errorf("%s was not replaced, with its addresses: %v", dead, w.GCP.Inventory())
	}
}

func TestStoppedInstance(t *testing.T) {
	w := running(t, edit{Pool: `gcp: {spot: true}`})
	want, spot, other := ids(w), w.Nodes("general")[0], w.Nodes("control-plane")[0]

	w.GCP.Stop(spot)
	w.Poll()
	if diff := cmp.Diff(want, ids(w.Ready())); diff != "" {
		t.Errorf("A preempted node comes back as itself.\n-want, +got:\n%s", diff)
	}

	w.GCP.Stop(other)
	w.Poll()
	if c := w.Settle().Condition("InfrastructureReady"); c.Ok || !strings.Contains(c.Message, "start it") || machine(w, other).ID != "" {
		t.Errorf("Any other stays stopped, and a condition says so: %+v", c)
	}
	w.Edit(`rollout: {retire: [{node: ` + other + `, force: true}]}`).Ready()
	checkBalancers(t, w, 2)
}

func TestSiteComesAndGoes(t *testing.T) {
	w := running(t, edit{Spec: providertest.BothAddons})
	want := w.GCP.Inventory()
	change(t, w, edit{Spec: providertest.BothAddons}, providertest.GCPInTwoRegions)
	emptied := providertest.GCPInTwoRegions
	emptied.AddPool = ""
	change(t, w, edit{Spec: providertest.BothAddons}, emptied)
	change(t, w, edit{Spec: providertest.BothAddons})
	if diff := cmp.Diff(want, w.GCP.Inventory()); diff != "" {
		t.Errorf("-want, +got:\n%s", diff)
	}
}

func TestGrantsAreRevokedAfterAProviderRestart(t *testing.T) {
	w := running(t, edit{Spec: `addons: {cloudController: {enabled: true}}`})
	grants := func() []string {
		return slices.DeleteFunc(w.GCP.Inventory(), func(name string) bool { return !strings.Contains(name, "/roles/compute.") })
	}
	if len(grants()) == 0 {
		t.Fatal("nothing is granted")
	}
	w.GCP.Restart()
	w.Edit(`addons: {cloudController: {enabled: false}}`).Ready()
	if left := grants(); len(left) > 0 {
		t.Errorf("these are left: %q", left)
	}
}
