package rollout

import (
	"maps"
	"slices"

	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// maxLeftAhead is how many workers with newer versions a rollout passes over. Each keeps a failed Job.
const maxLeftAhead = 3

// leftAhead reports whether a worker's update has changed nothing, because the worker runs a newer
// minor version than the spec. That harms nothing, so the rollout of other nodes goes on.
func (l *Ledger) leftAhead(n *cluster.Node) bool {
	last, _ := l.failure("update " + n.Name)
	if _, removing := l.failure("remove " + n.Name); removing || n.Pool.ControlPlane || !last.Code.Newer() {
		return false
	}
	ahead := 0
	for _, s := range l.p.Steps {
		if s.Code.Newer() {
			ahead++
		}
	}
	return ahead <= maxLeftAhead
}

// newest has the latest minor version of each component, from the first that has it, and no other field.
func newest(all ...record.Applied) record.Applied {
	later := func(a, b string) string {
		va, _ := cluster.ParseVersion(a)
		if vb, _ := cluster.ParseVersion(b); vb.Minor > va.Minor {
			return b
		}
		return a
	}
	var out record.Applied
	for _, a := range all {
		out.Talos, out.Kubelet, out.ControlPlaneVersion = later(out.Talos, a.Talos), later(out.Kubelet, a.Kubelet), later(out.ControlPlaneVersion, a.ControlPlaneVersion)
	}
	return out
}

// noteAttempts remembers the new minor versions that updates in the ledger may have installed, so that
// the spec can take them back. A node's entry goes when an update of it has succeeded.
func (l *Ledger) noteAttempts(s record.Step) {
	for _, t := range s.Targets {
		n := l.target(t)
		if n == nil || s.Kind != task.Update {
			continue
		}
		if attempted := newest(n.Applied, l.p.Attempted[n.Name], t.Applied); attempted != newest(n.Applied) {
			if l.p.Attempted == nil {
				l.p.Attempted = map[string]record.Applied{}
			}
			l.p.Attempted[n.Name] = attempted
		}
	}
}

// forgetAttempts drops the entries of nodes that are gone.
func (l *Ledger) forgetAttempts() {
	maps.DeleteFunc(l.p.Attempted, func(name string, _ record.Applied) bool { return l.nodes[name] == nil })
}

// ours are the newest versions that the function has installed on a node, tried to, or is about to.
func (l *Ledger) ours(n *cluster.Node, next record.Applied) task.State {
	a := newest(n.Applied, next, l.p.Attempted[n.Name])
	return task.State{Talos: a.Talos, Kubelet: a.Kubelet, APIServer: a.ControlPlaneVersion}
}

// kubeletsWentAhead reports whether an update has found the kubelet and the API servers at the spec's minor
// version already, as after talosctl upgrade-k8s. Holding the kubelets back would then downgrade them.
func (l *Ledger) kubeletsWentAhead() bool {
	return slices.ContainsFunc(l.p.Steps, func(s record.Step) bool {
		if s.Code != task.NewerKubelet || len(s.Targets) == 0 {
			return false
		}
		sent, ok := cluster.ParseVersion(s.Targets[0].Applied.Kubelet)
		return ok && sent.Minor+1 == l.c.Kubernetes.Minor
	})
}
