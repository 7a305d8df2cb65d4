package cases

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
	"github.com/functiontaloscluster/function-talos-cluster/test/world"
)

func TestPatchRollsOneNodeAtATime(t *testing.T) {
	w := running(t)
	ids := serverIDs(w)
	w.EditPool("general", sysctl).Until(func() bool {
		if !w.Condition("Ready").Ok {
			t.Errorf("the cluster is not Ready during a rollout")
		}
		return false
	})
	same(t, "steps", each("update", w1, w2, w3), changes(w))
	same(t, "servers", ids, serverIDs(w))
	same(t, "sysctl", "1", load(t, w.Config(w3)).Machine().Sysctls()["vm.swappiness"])
	contains(t, "the first step", w.Talos.Log[0], "check")
	contains(t, "the last step", w.Talos.Log[len(w.Talos.Log)-1], "check")
}

func TestMaxUnavailableWorkersGoAtOnce(t *testing.T) {
	w := running(t)
	w.EditPool("general", "{rollout: {maxUnavailable: 2}, "+sysctl+"}").Until(func() bool { return strings.HasPrefix(w.Status().Step, "update") })
	same(t, "step", "update "+w1+", update "+w2, w.Status().Step)
	w.Ready()
}

func TestReferencedPatchAndTokenReachTheCluster(t *testing.T) {
	t.Parallel()
	w := world.Example(t, "hcloud-robot").Edit("{addons: {cloudController: {enabled: true}}, patches: [{secretKeyRef: {name: extra}}]}")
	putSecret(t, w, "extra", "patch.yaml", "machine: {env: {A: one}}")
	w.Ready()

	token := strings.Repeat("n", 64)
	w.Hetzner.Token = token
	putSecret(t, w, "extra", "patch.yaml", "machine: {env: {A: two}}")
	putSecret(t, w, "hcloud", "token", token+"\n")
	for _, name := range w.Ready().Nodes("") {
		contains(t, name, string(w.Config(name)), "A: two")
	}
	if objects := fmt.Sprintf("%s", w.Talos.Objects); !strings.Contains(objects, `"`+token+`"`) && !strings.Contains(objects, `"`+base64.StdEncoding.EncodeToString([]byte(token))+`"`) {
		t.Errorf("the workload cluster lacks the new token")
	}
}

func TestTalosUpgrade(t *testing.T) {
	iscsi := strings.Repeat("c", 64)
	cases := map[string]struct {
		reason, pool, edit string
		wantInstaller      string
	}{
		"Schematic": {
			reason:        "A new schematic alone is an upgrade in place.",
			edit:          "talos: {schematic: " + iscsi + "}",
			wantInstaller: "factory.talos.dev/hcloud-installer/" + iscsi + ":v1.13.9",
		},
		"KeepsExtensions": {
			reason:        "A new version keeps the pool's schematic and platform.",
			pool:          "schematic: " + iscsi,
			edit:          "talos: {version: 1.13.10}",
			wantInstaller: "factory.talos.dev/hcloud-installer/" + iscsi + ":v1.13.10",
		},
		"UnknownMinor": {
			reason:        "Talos 1.14 has no plain installer, and the contract stays at 1.13.",
			edit:          "talos: {version: v1.14.0}",
			wantInstaller: "factory.talos.dev/hcloud-installer/" + task.EmptySchematic + ":v1.14.0",
		},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			w := running(t)
			if tc.pool != "" {
				w.EditPool("general", tc.pool).Ready().Talos.Log = nil
			}
			ids, before := serverIDs(w), w.Config(w1)
			w.Edit(tc.edit).Ready()
			same(t, tc.reason, tc.wantInstaller, w.Talos.Node(w1).State.Installer)
			same(t, "steps", each("update", cp1, cp2, cp3, w1, w2, w3), w.Talos.Ran("update"))
			same(t, "servers", ids, serverIDs(w))
			old := load(t, before).Machine().Install().Image()
			same(t, "the config, but for its installer", strings.ReplaceAll(string(before), old, tc.wantInstaller), string(w.Config(w1)))
		})
	}
}

func TestContractIsKept(t *testing.T) {
	t.Parallel()
	w := world.Running(t, "multi-cloud", "talos: {version: 1.12.6}")
	name := w.Nodes("control-plane")[0]
	before := w.Config(name)
	w.Edit("talos: {version: 1.13.9}").Ready()
	same(t, "the config", strings.ReplaceAll(string(before), ":v1.12.6", ":v1.13.9"), string(w.Config(name)))
	contains(t, "the config of a raised contract", string(w.Edit("talos: {configContract: v1.13}").Ready().Config(name)), "kind: KubeSpanConfig")
}

func TestKubernetesUpgradeIsComponentsThenSyncThenKubelets(t *testing.T) {
	w := running(t)
	w.Edit("kubernetes: {version: 1.35.2}").Until(func() bool { return len(w.Talos.Ran("sync")) > 0 })
	same(t, "the state before the kubelets", [2]string{"v1.35.2", "v1.34.10"}, [2]string{w.Talos.Node(cp3).State.APIServer, w.Talos.Node(cp3).State.Kubelet})
	w.Ready()
	same(t, "steps", slices.Concat(each("update", cp1, cp2, cp3), []string{"sync"}, each("update", cp1, cp2, cp3), []string{"sync"}, each("update", w1, w2, w3)), changes(w))
	same(t, "version", "v1.35.2", w.Status().KubernetesVersion)
}

func TestImpossibleUpgradesAreRefused(t *testing.T) {
	w := running(t)
	good := w.XR
	for edit, want := range map[string]string{
		"kubernetes: {version: 1.36.0}": "cannot be skipped",
		"kubernetes: {version: 1.33.0}": "cannot go back",
		"kubernetes: {version: 1.37.0}": "does not support",
		"talos: {version: 1.15.0}":      "cannot be skipped",
		"talos: {version: 1.12.6}":      "cannot go back",
	} {
		w.XR = good
		product, _, _ := strings.Cut(edit, ":")
		refused(t, w.Edit(edit), "spec."+product+".version", want)
	}
}

func TestIllHealthHaltsAnUpgrade(t *testing.T) {
	w := running(t)
	w.Edit("talos: {version: 1.13.10}").Until(func() bool { return len(w.Talos.Ran("update")) == 1 })
	w.Talos.Sick[cp1] = true
	w.Settle().Wait(time.Hour).Settle()
	for _, name := range []string{cp2, cp3, w1} {
		if w.Talos.Node(name).State.Talos == "v1.13.10" {
			t.Errorf("%s is upgraded while %s is unhealthy", name, cp1)
		}
	}
	contains(t, "Healthy", w.Condition("ClusterHealthy").Message, cp1, "spec.rollout.retire")
	delete(w.Talos.Sick, cp1)
	same(t, "version", "v1.13.10", w.Wait(time.Hour).Ready().Status().TalosVersion)
}

func TestBadConfigStopsAtOneNodeAndACorrectionResumes(t *testing.T) {
	w := running(t)
	w.Edit("patches: [{inline: {machine: {nodeAnnotations: {" + world.Poison + ": x}}}}]").Settle().Wait(time.Hour).Settle()
	for _, name := range w.Nodes("")[1:] {
		if bytes.Contains(w.Config(name), []byte(world.Poison)) {
			t.Errorf("%s has the config that broke %s", name, cp1)
		}
	}
	contains(t, "UpToDate", w.Condition("ClusterUpToDate").Message, "update "+cp1, "correct the spec")
	same(t, "phase", "Unhealthy", node(t, w, cp1).Phase)
	if !slices.ContainsFunc(w.Stored(), func(v object.Value) bool { return v.Is("Failed") && v.Label("talos.fn.crossplane.io/step") == "update" }) {
		t.Errorf("the failed Job is not kept")
	}
	contains(t, "the config", string(w.Edit(sysctl).Ready().Config(w3)), "vm.swappiness")
}

func TestFailedStepIsRetriedLaterOrWhenDeleted(t *testing.T) {
	w := running(t)
	w.Talos.Fail = func(t task.Task) task.Code {
		return map[task.Kind]task.Code{task.Update: task.UpgradeFailed}[t.Kind]
	}
	tries := func() int { return len(w.Settle().Talos.Ran("update")) }
	w.EditPool("general", sysctl)
	same(t, "tries at first", 1, tries())
	w.Wait(time.Minute)
	same(t, "tries after a minute", 2, tries())
	w.Wait(time.Minute)
	same(t, "tries before the longer pause is over", 2, tries())
	for _, v := range w.Stored() {
		if v.Is("Failed") {
			w.Delete(v)
		}
	}
	same(t, "tries after the Job is deleted", 3, tries())
}

func TestDriftIsRepaired(t *testing.T) {
	w := running(t)
	want := w.Config(w2)
	w.Talos.Node(w2).Config, w.Talos.Node(w2).State.Revision = []byte("edited by hand"), "other"
	same(t, "steps before the check is due", nil, w.Wait(29*time.Minute).Ready().Talos.Log)
	w.Wait(time.Minute).Ready()
	same(t, "steps", each("update", w2), changes(w))
	same(t, "config", want, w.Config(w2))
}

func TestPausedShowsThePlan(t *testing.T) {
	w := running(t)
	ids := serverIDs(w)
	w.Edit("{rollout: {paused: true}, talos: {version: 1.13.10}, kubernetes: {version: 1.35.0}}").
		EditPool("general", "{count: 2, machineType: cx43, rollout: {replacePolicy: Auto}, taints: [{key: a, effect: NoExecute}]}").Settle()
	same(t, "steps", nil, changes(w))
	same(t, "servers", ids, serverIDs(w))
	same(t, "pending", "upgrade Talos to v1.13.10; upgrade Kubernetes to v1.35.0; update config", node(t, w, cp1).Pending)
	contains(t, "pending", node(t, w, w1).Pending, "replace (machineType changed)")
	same(t, "reason", "Paused", w.Condition("ClusterUpToDate").Reason)
	w.Edit("rollout: {paused: false}").Ready()
}

func TestTaintsReachExistingNodes(t *testing.T) {
	w := running(t)
	w.EditPool("general", "taints: [{key: a, value: b, effect: NoSchedule}]").Ready()
	same(t, "taints", []task.Taint{{Key: "a", Value: "b", Effect: "NoSchedule"}}, w.Talos.Taints[w2])
	same(t, "taints once removed", nil, w.EditPool("general", "taints: []").Ready().Talos.Taints[w2])
}

func TestRemovingAnAddonUninstallsIt(t *testing.T) {
	w := running(t)
	w.Edit("addons: {charts: [{name: metrics, repository: 'https://charts.example.org', version: 1.0.0}]}").Ready()
	same(t, "charts", 1, len(w.Talos.Charts))
	same(t, "charts once removed", 0, len(w.Edit(unprotected).Edit("addons: {charts: []}").Ready().Talos.Charts))
}
