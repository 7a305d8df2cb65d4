package cases

import (
	"fmt"
	"strings"
	"testing"

	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
	"github.com/functiontaloscluster/function-talos-cluster/test/standin/hetzner"
	"github.com/functiontaloscluster/function-talos-cluster/test/world"
)

func withImage(image string) string {
	return "sites: [{name: eu, provider: hcloud, images: [" + image + "]}]"
}

// upgraded is a cluster that was created on Talos 1.12, from an image that it still lists.
func upgraded(t *testing.T) *world.World {
	t.Helper()
	w := world.Example(t, "hcloud").Edit(withImage("{id: 312345678}")).
		Edit("{talos: {version: v1.12.6}, kubernetes: {version: v1.35.0}, controlPlane: {count: 1}, pools: [{name: general, count: 1, machineType: cx33, zones: [fsn1]}]}")
	w.Hetzner.AddImage(hetzner.Image{ID: 77, Architecture: "x86"})
	return w.Ready().Edit("talos: {version: v1.13.9}").Ready()
}

func TestNoServerIsBoughtFromAnUnsuitableImage(t *testing.T) {
	patch := func(text string) string { return "patches: [{inline: " + text + "}]" }
	cases := map[string]struct{ edit, want string }{
		"Kubernetes": {"kubernetes: {version: v1.36.0}", "does not support Kubernetes v1.36"},
		"Contract":   {"talos: {configContract: v1.13}", "cannot read a config of the contract v1.13"},
		"Document":   {patch("{apiVersion: v1alpha1, kind: EnvironmentConfig, variables: {A: b}}"), "cannot read the document EnvironmentConfig"},
		"Field":      {patch("{apiVersion: v1alpha1, kind: VolumeConfig, name: EPHEMERAL, mount: {secure: false}}"), "cannot read the field VolumeConfig.mount"},
		"List":       {patch("{machine: {kubelet: {extraArgs: {node-labels: [a=b, c=d]}}}}"), "cannot read a list of values in machine.kubelet.extraArgs"},
		"TooOld":     {"talos: {version: v1.14.0}", "cannot be upgraded to talos.version in one step"},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			w := upgraded(t).Edit(tc.edit).Ready()
			contains(t, "the warnings", strings.Join(w.Status().Warnings, "\n"), "spec.sites[0].images[0]: no server can be created from it", "Talos v1.12", tc.want)

			servers := len(w.Machines())
			c := w.EditPool("general", "count: 2").Settle().Condition("InfrastructureReady")
			same(t, "servers", servers, len(w.Machines()))
			same(t, "the reason", "UnsuitableImage", c.Reason)
			contains(t, "the condition", c.Message, tc.want, "list an image of Talos")

			same(t, "the warnings with a new image", 0, len(w.Edit(withImage("{id: 77}")).Ready().Status().Warnings))
			w.Edit(withImage("{id: 312345678}")).EditPool("general", "count: 3").Settle()
			same(t, "the reason once the edit is reverted", "UnsuitableImage", w.Condition("InfrastructureReady").Reason)
		})
	}
}

func TestOldImageThatTakesTheConfig(t *testing.T) {
	w := upgraded(t).EditPool("general", "count: 2").Ready()
	same(t, "nodes", 3, len(w.Nodes("")))
}

func TestImageVersionIsCorrected(t *testing.T) {
	for _, version := range []string{"v1.13.9", "1.13.9", "'1.13'"} {
		t.Run(version, func(t *testing.T) {
			w := upgraded(t).Edit("kubernetes: {version: v1.36.0}").Ready().EditPool("general", "count: 2")
			w.Edit(withImage("{id: 312345678, talosVersion: " + version + "}")).Ready()
			// The correction outlasts the field.
			w.Edit(withImage("{id: 312345678}")).EditPool("general", "count: 3").Ready()
		})
	}
}

func TestImageOfAStoredClusterIsTakenToBeOld(t *testing.T) {
	w := upgraded(t)
	editRecord(t, w, func(r *record.Cluster) {
		r.Sites["eu"] = record.Site{CIDR: r.Sites["eu"].CIDR, Immutables: r.Sites["eu"].Immutables}
	})
	w.Edit("kubernetes: {version: v1.36.0}").Ready().EditPool("general", "count: 2").Settle()
	same(t, "the reason", "UnsuitableImage", w.Condition("InfrastructureReady").Reason)
}

func TestNewClusterWithAnUnsuitableImage(t *testing.T) {
	cases := map[string]string{
		"v1.12.6": "boots Talos v1.12, which cannot read a config of the contract v1.13",
		"v1.14.0": "boots Talos v1.14, which cannot go back to talos.version",
		"latest":  `spec.sites[0].images[0].talosVersion: Invalid value: "latest": name the version`,
	}
	for version, want := range cases {
		t.Run(version, func(t *testing.T) {
			refused(t, world.Example(t, "hcloud").Edit("pools: []").Edit(withImage(fmt.Sprintf("{id: 312345678, talosVersion: %s}", version))), want)
		})
	}
}
