package steps

import (
	"testing"

	"github.com/siderolabs/talos/pkg/machinery/api/machine"

	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// byHand applies a config as talosctl upgrade-k8s does, and waits until its versions run.
func byHand(kubelet, apiServer string) change {
	return func(c *cluster, name string) {
		data := ours().render(name, apiServer, `{machine: {kubelet: {image: "ghcr.io/siderolabs/kubelet:v`+kubelet+`"}}}`)
		must(c.talosctl(name, ours().access.Talos).ApplyConfiguration(c.t.Context(), &machine.ApplyConfigurationRequest{Data: data, Mode: machine.ApplyConfigurationRequest_NO_REBOOT}))
		c.until(name+" runs the new versions", func() bool {
			s := c.Node(name)
			return s.Ready && s.Kubelet == "v"+kubelet && (!s.ControlPlane || s.APIServer == "v"+apiServer)
		})
	}
}

func TestUpdateDowngradesNoMinorVersion(t *testing.T) {
	t.Parallel()
	next := layout{controlPlanes: 1, workers: 1, talos: nextTalos}
	installedByUs := func(s task.State) change { return func(c *cluster, name string) { c.get(name).Ours = s } }
	installed := []string{"w1 Pull", "w1 Upgrade", "w1 Reboot"}
	untouched := updated{}
	runCases(t, map[string]testCase[updated]{
		"Talos": {
			reason: "A node that somebody has upgraded stays as it is, config and all.",
			args:   scenario{layout: next, arrange: update("w1", upgraded, patched(livePatch), installedByUs(task.State{Talos: newTalos}))},
			want:   result{Code: task.NewerTalos},
			after:  untouched,
			says:   "runs Talos " + nextTalos,
		},
		"TalosPatch": {
			reason: "A patch version is ordinary drift.",
			args:   scenario{layout: layout{controlPlanes: 1, workers: 1, talos: newTalos}, arrange: update("w1", func(c *cluster, name string) { c.wantTalos(name, oldTalos, task.EmptySchematic) })},
			want:   result{Writes: installed},
			after:  updated{InState: true, Reboots: 1},
		},
		"TalosReverted": {
			reason: "The spec can take back an upgrade of its own.",
			args:   scenario{layout: next, arrange: update("w1", upgraded, installedByUs(task.State{Talos: nextTalos}))},
			want:   result{Writes: installed},
			after:  updated{InState: true, Reboots: 1},
		},
		"APIServer": {
			reason: "An API server may have stored objects that an older one cannot read.",
			args:   scenario{layout: single, arrange: update("cp1", byHand(oldKube, newKube))},
			want:   result{Code: task.NewerKubernetes},
			after:  untouched,
			says:   "v" + newKube,
		},
		"APIServerPatch": {
			reason: "A patch version is ordinary drift.",
			args:   scenario{layout: single, arrange: update("cp1", byHand("1.34.9", "1.34.9"))},
			want:   result{Writes: []string{"cp1 ApplyConfiguration"}},
			after:  updated{InState: true},
		},
		"KubernetesReverted": {
			reason: "The spec can take back an update of its own that failed.",
			args:   scenario{layout: single, arrange: update("cp1", byHand(oldKube, newKube), installedByUs(task.State{APIServer: "v" + newKube}))},
			want:   result{Writes: []string{"cp1 ApplyConfiguration"}},
			after:  updated{InState: true},
		},
		"Kubelet": {
			reason: "A kubelet that has followed the API servers stays.",
			args:   scenario{layout: workers, arrange: update("w1", other("cp1", byHand(newKube, newKube)), byHand(newKube, newKube))},
			want:   result{Code: task.NewerKubelet},
			after:  untouched,
		},
		"KubeletAheadOfAnAPIServer": {
			reason: "Kubernetes does not allow that, so going back is the repair.",
			args:   scenario{layout: workers, arrange: update("w1", byHand(newKube, newKube))},
			want:   result{Writes: []string{"w1 ApplyConfiguration"}},
			after:  updated{InState: true},
		},
	}, observeUpdate)
}
