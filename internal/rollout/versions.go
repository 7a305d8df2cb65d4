package rollout

import (
	"slices"

	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/membership"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
	"github.com/functiontaloscluster/function-talos-cluster/internal/state"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// maxLeftAhead is how many workers with newer versions a rollout passes over. Each keeps a failed Job.
const maxLeftAhead = 3

// isLeftAhead reports whether a worker's update has changed nothing, because the worker runs a newer
// minor version than the spec. That harms nothing, so the rollout of other nodes goes on.
func (v View) isLeftAhead(n *membership.Node) bool {
	last, _ := v.failedOn(task.Update, n)
	if _, removalFailed := v.failedOn(task.Remove, n); removalFailed || n.IsControlPlane() || !last.Code.Newer() {
		return false
	}
	ahead := 0
	for _, step := range v.Record.Progress.Steps {
		if step.Code.Newer() {
			ahead++
		}
	}
	return ahead <= maxLeftAhead
}

// newestMinors has the latest minor version of each component, from the first that has it, and no other field.
func newestMinors(all ...record.Applied) record.Applied {
	later := func(a, b string) string {
		va, _ := cluster.ParseVersion(a)
		if vb, _ := cluster.ParseVersion(b); vb.Minor > va.Minor {
			return b
		}
		return a
	}
	var out record.Applied
	for _, a := range all {
		out.Talos, out.Kubelet = later(out.Talos, a.Talos), later(out.Kubelet, a.Kubelet)
		out.ControlPlaneVersion = later(out.ControlPlaneVersion, a.ControlPlaneVersion)
	}
	return out
}

// attemptedVersions remembers the new minor versions that an update may have installed, so that the spec can take them back.
func attemptedVersions(s state.State, step record.Step) []state.Event {
	var events []state.Event
	for _, t := range onSameServer(s, step.Targets) {
		runs := s.Target(t).Applied
		if attempted := newestMinors(runs, s.Record.Progress.Attempted[t.Node], t.Applied); attempted != newestMinors(runs) {
			events = append(events, state.VersionsAttempted{Node: t.Node, Versions: attempted})
		}
	}
	return events
}

// chooseKubeletVersion holds the kubelets back until every API server and the manifests have the spec's version.
func chooseKubeletVersion(s state.State) state.Event {
	want, current := s.Cluster.Kubernetes, s.Record.Kubelet
	if current == "" {
		if oldest := state.RunningVersions(s.Nodes).OldestKubelet; oldest.Major > 0 {
			current = oldest.String()
		}
	}
	currentVersion, known := cluster.ParseVersion(current)
	apiServerBehind := slices.ContainsFunc(s.Nodes, func(n *state.Node) bool {
		return n.IsControlPlane() && n.MayHaveConfig() && n.Phase < record.Gone && n.Applied.ControlPlaneVersion != want.String()
	})
	// Between an undo and another try, the old cluster may have been upgraded.
	onlyOldNodes := s.Cluster.IsAdopting() && !slices.ContainsFunc(s.Nodes, (*state.Node).MayHaveConfig)
	manifestsBehind := s.Record.Bootstrapped && !onlyOldNodes && s.Record.Progress.Synced.ControlPlaneVersion != want.String()
	reverted := known && want.Less(currentVersion)
	if holdBack := known && (apiServerBehind || manifestsBehind); holdBack && !reverted && !kubeletsWentAhead(s) {
		return state.KubeletVersionChosen{Version: current}
	}
	return state.KubeletVersionChosen{Version: want.String()}
}

// kubeletsWentAhead reports whether an update has found the kubelet and the API servers at the spec's minor
// version already, as after talosctl upgrade-k8s. Holding the kubelets back would then downgrade them.
func kubeletsWentAhead(s state.State) bool {
	return slices.ContainsFunc(s.Record.Progress.Steps, func(step record.Step) bool {
		if step.Code != task.NewerKubelet || len(step.Targets) == 0 {
			return false
		}
		sent, ok := cluster.ParseVersion(step.Targets[0].Applied.Kubelet)
		return ok && sent.Minor+1 == s.Cluster.Kubernetes.Minor
	})
}
