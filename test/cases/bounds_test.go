package cases

import (
	"strings"
	"testing"
	"time"

	"github.com/functiontaloscluster/function-talos-cluster/test/world"
)

func warnings(w *world.World) string { return strings.Join(w.Status().Warnings, "\n") }

func TestTighterBoundStopsNoBackupAndCanBeMet(t *testing.T) {
	t.Parallel()
	cases := map[string]struct{ policy, want, correction string }{
		"ControlPlanes": {"minControlPlanes: 5", "spec.controlPlane.count", "controlPlane: {count: 5}"},
		"Ranges":        {"allowedCIDRs: [203.0.113.0/25]", "spec.api.allowedCIDRs[0]", "api: {allowedCIDRs: [203.0.113.0/25]}"},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			w := running(t)
			putBackupSecret(t, w)
			inForce(t, editInput(t, w.Edit(teamBackup).Ready(), "policy: {"+tc.policy+"}"), tc.want)
			same(t, "backups a day later", 2, len(w.Wait(24*time.Hour).SettleRefused().Talos.Etcd.Bucket))
			w.Edit(tc.correction).Ready()
		})
	}
}

func TestClusterClimbsToAnAllowedVersion(t *testing.T) {
	t.Parallel()
	kubernetes := func(version string) string { return "kubernetes: {version: " + version + "}" }
	w := world.Example(t, "hcloud").Edit(kubernetes("v1.32.5")).Ready()
	editInput(t, w, "policy: {kubernetesVersions: '>=1.34.4 <1.35'}").EditPool("general", "count: 2").Ready()
	contains(t, "the warnings", warnings(w), "spec.kubernetes.version is v1.32.5", "kubernetesVersions")

	inForce(t, w.Edit(kubernetes("v1.32.4")), "kubernetesVersions")
	inForce(t, w.Edit(kubernetes("v1.33.0-rc.1")), "kubernetesVersions")
	inForce(t, w.Edit(kubernetes("v1.34.10")), "cannot be skipped")
	// A hop that has not begun can be taken back.
	w.Edit(kubernetes("v1.33.4")).Reconcile()
	w.Edit(kubernetes("v1.32.5")).Ready()

	w.Edit(kubernetes("v1.33.4")).Ready()
	inForce(t, w.Edit(kubernetes("v1.34.3")), "kubernetesVersions")
	same(t, "the warnings at the end", "", warnings(w.Edit(kubernetes("v1.34.10")).Ready()))
	inForce(t, w.Edit(kubernetes("v1.35.0")), "kubernetesVersions")
}

func TestUpgradeThatHasBegunIsFinishedUnderALowerBound(t *testing.T) {
	t.Parallel()
	w := world.Example(t, "hcloud").Edit("talos: {version: v1.12.6}").Ready()
	w.Edit("talos: {version: v1.13.8}").Until(func() bool { return len(w.Talos.Ran("update")) > 1 })
	editInput(t, w, "policy: {talosVersions: '<1.13'}").Ready()
	contains(t, "the warnings", warnings(w), "spec.talos.version is v1.13.8")
	inForce(t, w.Edit("talos: {version: v1.13.9}"), "talosVersions")
}
