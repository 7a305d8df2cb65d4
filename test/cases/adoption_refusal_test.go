package cases

import (
	"strings"
	"testing"
	"time"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/test/world"
)

func TestAdoptionBuysNothingUntilTheClusterFits(t *testing.T) {
	t.Parallel()
	otherKeys := strings.Replace(string(world.Bundle), "bootstraptoken: ", "bootstraptoken: abcdef.0123456789abcdef #", 1)
	cases := map[string]struct {
		spoil, correct func(*world.World, *world.OldCluster)
		want           string
	}{
		"UnlistedNode": {
			spoil:   func(w *world.World, old *world.OldCluster) { w.ListOldNodes(old.Nodes[:5]) },
			correct: func(w *world.World, old *world.OldCluster) { w.ListOldNodes(old.Nodes) },
			want:    "old-worker-3 is not listed",
		},
		"WrongKeys": {
			spoil:   func(w *world.World, _ *world.OldCluster) { w.PutOldKeys([]byte(otherKeys)) },
			correct: func(w *world.World, _ *world.OldCluster) { w.PutOldKeys(world.Bundle) },
			want:    "the keys differ",
		},
		"SickNode": {
			spoil:   func(w *world.World, _ *world.OldCluster) { w.Talos.Sick["old-control-2"] = true },
			correct: func(w *world.World, _ *world.OldCluster) { clear(w.Talos.Sick); w.Wait(2 * time.Minute) },
			want:    "old-control-2 is not healthy",
		},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w, old := world.Adopting(t, "hcloud")
			tc.spoil(w, old)
			for range 8 {
				w.Settle().Wait(2 * time.Minute)
			}
			wantAdoption(t, w.Settle(), "DoesNotFit", tc.want)
			same(t, "misfits", []string{tc.want}, w.Status().Adoption.Misfits)
			if servers := w.Objects(v1alpha1.ComponentServer); len(servers) > 0 {
				t.Fatalf("no server must be created, got %d", len(servers))
			}

			tc.correct(w, old)
			wantAdoption(t, w.Ready(), "Joined")
			if len(w.Status().Adoption.Misfits) > 0 || !w.Object("pki").Bool("immutable") {
				t.Errorf("the misfits must be gone, and the keys fixed: %s", w.Summary())
			}
		})
	}
}

func TestMisfitsCanBeCorrectedInFixedFields(t *testing.T) {
	t.Parallel()
	w, old := world.Adopting(t, "hcloud")
	old.Misfit = "another issuer, other ranges and other versions"
	wantAdoption(t, w.Edit("kubernetes: {serviceAccountIssuer: wrong}").Settle(), "DoesNotFit")

	old.Misfit = ""
	w.Edit(`{talos: {version: v1.12.6}, addons: {cni: {type: None}}, api: {internalHostname: kube.cluster.local},
kubernetes: {version: v1.33.1, serviceAccountIssuer: right, podCIDRs: [10.200.0.0/16], serviceCIDRs: [10.201.0.0/16], dnsDomain: other.local}}`)
	w.Edit(`sites: [{name: s, provider: hcloud, images: [{id: "312345678", talosVersion: v1.12}], network: {existing: 4711, cidr: 10.0.2.0/24}, hcloud: {existingRange: 10.0.0.0/16}}]`)
	wantAdoption(t, w.Ready(), "Joined")
	contains(t, "the config", string(w.Config(w.Nodes("control-plane")[0])), "service-account-issuer: right", "10.200.0.0/16", "kubelet:v1.33.1")

	contains(t, "the refusal once nodes have joined", w.Edit("kubernetes: {serviceAccountIssuer: other}").SettleRefused().Refusal(), "fixed at creation")
}

func TestNoNewNodeIsUpgradedAheadOfTheOldOnes(t *testing.T) {
	t.Parallel()
	w, old := world.Adopting(t, "hcloud")
	w.Ready().Talos.Sick[w.Nodes("control-plane")[0]] = true
	old.Misfit = "another version"
	w.Wait(time.Hour).Settle().Edit("kubernetes: {version: v1.35.1}")
	wantAdoption(t, w.Settle(), "DoesNotFit")
	same(t, "updates", []string{}, w.Talos.Ran("update"))
}

func TestAdoptionRefusals(t *testing.T) {
	t.Parallel()
	second := func(fields string) string {
		return "adopt: {nodes: [{name: a, address: 10.0.64.2, endpoint: 198.51.100.1, controlPlane: true}, {" + fields + "}]}"
	}
	cases := map[string]struct{ edit, want string }{
		"NoKeys":            {"talos: {secretsRef: null}", "spec.talos.secretsRef: Required"},
		"AdoptLeftOut":      {"adopt: null", "spec.talos.secretsRef: Invalid value: \"old-keys\": it holds the keys of a running cluster"},
		"NewNetwork":        {"sites: [{name: s, provider: hcloud, images: [{id: 1}]}]", "spec.sites[0].network.existing: Required"},
		"LastStageAtOnce":   {"adopt: {stage: ControlPlanes}", "spec.adopt.stage: Forbidden"},
		"UnknownStage":      {"adopt: {stage: Finish}", "spec.adopt.stage: Unsupported"},
		"NoNodes":           {"adopt: {nodes: []}", "spec.adopt.nodes: Required"},
		"NoAddress":         {second("name: b"), "spec.adopt.nodes[1].address: Required"},
		"SameName":          {second("name: A, address: 10.0.64.3"), "spec.adopt.nodes[1].name: Invalid"},
		"SameAddress":       {second("name: b, address: 10.0.64.2"), "spec.adopt.nodes[1].address: Invalid"},
		"NoEndpoint":        {second("name: b, address: 10.0.64.3, controlPlane: true"), "spec.adopt.nodes[1].endpoint: Required"},
		"SameEndpoint":      {second("name: b, address: 10.0.64.3, controlPlane: true, endpoint: 198.51.100.1"), "spec.adopt.nodes[1].endpoint: Invalid"},
		"EndpointWithPort":  {second("name: b, address: 10.0.64.3, controlPlane: true, endpoint: '198.51.100.2:50000'"), "spec.adopt.nodes[1].endpoint: Invalid"},
		"Cilium":            {"addons: {cni: {type: Cilium}}", "spec.addons.cni.type: Forbidden"},
		"CloudController":   {"addons: {cloudController: {enabled: true}}", "spec.addons.cloudController.enabled: Forbidden"},
		"CSI":               {"addons: {csi: {enabled: true}}", "spec.addons.csi.enabled: Forbidden"},
		"Rotation":          {"pki: {generation: 1}", "spec.pki.generation: Forbidden"},
		"Autoscaling":       {"pools: [{name: p, autoscaling: {max: 2}, machineType: cx33, zones: [fsn1]}]", "spec.pools[0].autoscaling: Forbidden"},
		"OneControlPlane":   {"controlPlane: {count: 1}", "spec.controlPlane.count: Invalid"},
		"NoRoomForPods":     {"{adopt: {stage: Workers}, pools: [{name: p, count: 0, machineType: cx33, zones: [fsn1]}]}", "spec.adopt.stage: Forbidden"},
		"RetiredWithoutUse": {"rollout: {retire: [{node: old-worker-1}]}", "spec.rollout.retire[0].node: Invalid"},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w, _ := world.Adopting(t, "hcloud")
			if w.Edit(tc.edit).Reconcile(); !strings.Contains(w.Fatal(), tc.want) || w.Writes > 0 {
				t.Errorf("want %q and no write, got %d writes and %q", tc.want, w.Writes, w.Fatal())
			}
		})
	}
}

func TestAdoptCannotComeOrGoHalfWay(t *testing.T) {
	t.Parallel()
	for name, misfit := range map[string]string{"BeforeAnyNode": "another issuer", "AfterJoin": ""} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w, old := world.Adopting(t, "hcloud")
			old.Misfit = misfit
			w.Settle().Edit("{adopt: null, deletionProtection: false}").SettleRefused()
			if !strings.Contains(w.Refusal(), "spec.adopt: Required") || w.Object("protect-pki").Exists() != (misfit == "") {
				t.Errorf("want a refusal, and protection only for a cluster that has new nodes: %s", w.Summary())
			}
			// Now there is no accepted spec to run from either.
			for _, secret := range w.Objects(v1alpha1.ComponentSpec) {
				w.Vanish(secret)
			}
			for range 3 {
				w.Turn()
			}
			if w.Object("protect-pki").Exists() != (misfit == "") || len(w.Talos.Ran("bootstrap")) > 0 {
				t.Errorf("want no bootstrap, and the same protection: %s", w.Summary())
			}
		})
	}
	t.Run("AddedLater", func(t *testing.T) {
		t.Parallel()
		w := world.Running(t, "hcloud").Edit("adopt: {nodes: [{name: a, address: 10.0.64.2, controlPlane: true}]}").SettleRefused()
		if !strings.Contains(w.Refusal(), "spec.adopt: Forbidden: it can be set only at creation") {
			t.Error(w.Refusal())
		}
	})
}
