package cases

import (
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/functiontaloscluster/function-talos-cluster/test/world"
)

// A cloud controller sets each topology label and its deprecated twin once, and from then
// on copies the twin over the label (k8s.io/cloud-provider, reconcileNodeLabels). Talos
// restores the labels of its config. The two stop only if Talos restores the twin as well.
func TestTalosAndTheCloudControllerAgreeOnLabels(t *testing.T) {
	t.Parallel()
	const controller = "addons: {cloudController: {enabled: true}}"
	const mesh = `{controlPlane: {site: a}, pools: [], sites: [
		{name: a, provider: hcloud, credentialsRef: {name: hcloud}, images: [{id: 312345678}]}, {name: b, provider: hcloud, images: [{id: 312345678}]}]}`
	for name, tc := range map[string]struct {
		example, pool string
		edits         []string

		// controllerZone is what the controller sets, if anything.
		controllerZone, want string
	}{
		"NoController": {example: "hcloud", pool: "general", want: "fsn1"},
		"NewChart":     {example: "vip", pool: "control-plane", edits: []string{controller}, want: "fsn1"},
		"OldChart":     {example: "vip", pool: "control-plane", edits: []string{controller, "kubernetes: {version: 1.32.5}"}, controllerZone: "fsn1-dc14", want: "fsn1"},
		"PinnedChart":  {example: "vip", pool: "control-plane", edits: []string{controller, "addons: {cloudController: {version: 1.34.0}}"}, controllerZone: "fsn1-dc14", want: "fsn1"},
		"Mesh":         {example: "hcloud", pool: "control-plane", edits: []string{controller, mesh}, controllerZone: "fsn1-dc14", want: "fsn1"},
		"PatchedZone": {
			example: "hcloud", pool: "control-plane", edits: []string{controller, mesh, "patches: [{inline: {machine: {nodeLabels: {topology.kubernetes.io/zone: rack-1}}}}]"},
			controllerZone: "fsn1-dc14", want: "rack-1",
		},
		"OwnZone": {
			example: "gcp", pool: "control-plane", edits: []string{controller, "controlPlane: {nodeLabels: {topology.kubernetes.io/zone: rack-1}}"},
			controllerZone: "europe-west1-b", want: "rack-1",
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := world.Example(t, tc.example)
			for _, edit := range tc.edits {
				w.Edit(edit)
			}
			labels := load(t, w.Ready().Config(w.Nodes(tc.pool)[0])).Machine().NodeLabels()
			same(t, "the zone", tc.want, labels[corev1.LabelTopologyZone])
			wantTwin := ""
			if tc.controllerZone != "" {
				wantTwin = tc.want
			}
			same(t, "the deprecated zone", wantTwin, labels[corev1.LabelFailureDomainBetaZone])
		})
	}
}
