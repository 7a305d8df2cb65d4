package state

import (
	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
)

// RunningVersions sums up the versions that some nodes run.
func RunningVersions(nodes []*Node) cluster.RunningVersions {
	var running cluster.RunningVersions
	running.OldestTalos, _ = versionRange(nodes, func(n *Node) string { return n.Applied.Talos })
	running.OldestKubelet, _ = versionRange(nodes, func(n *Node) string { return n.Applied.Kubelet })
	_, running.NewestAPIServer = versionRange(nodes, func(n *Node) string { return n.Applied.ControlPlaneVersion })
	running.OldestControlPlaneTalos, running.NewestControlPlaneTalos = versionRange(nodes, func(n *Node) string {
		if !n.IsControlPlane() {
			return ""
		}
		return n.Applied.Talos
	})
	return running
}

func versionRange(nodes []*Node, versionOf func(*Node) string) (oldest, newest cluster.Version) {
	seen := map[string]bool{"": true}
	for _, n := range nodes {
		text := versionOf(n)
		if seen[text] || !n.HasConfig() {
			continue
		}
		seen[text] = true
		v, ok := cluster.ParseVersion(text)
		if ok && (oldest.Major == 0 || v.Less(oldest)) {
			oldest = v
		}
		if ok && newest.Less(v) {
			newest = v
		}
	}
	return oldest, newest
}

// APIServerVersion returns the Kubernetes version that every API server has reached. Addons
// follow it, so that none is upgraded ahead of the API that it needs.
func (s State) APIServerVersion() cluster.Version {
	if v, ok := cluster.ParseVersion(s.Record.Kubelet); ok {
		return v
	}
	return s.Cluster.Kubernetes
}

// CheckVersionBounds holds the spec's versions to the platform's policy, given those that the nodes have.
func (s State) CheckVersionBounds() cluster.Findings {
	return s.Cluster.CheckVersionBounds(s.Record.Bootstrapped, func(yield func(record.Applied) bool) {
		for _, n := range s.Nodes {
			if n.HasConfig() && !yield(n.Applied) {
				return
			}
		}
	})
}
