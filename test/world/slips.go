package world

import (
	"slices"
	"strings"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// slipRules are what the checks of omissions, pauses and reverts remember. They go by
// the XR's own spec, and so say nothing of a pool that only the Input lists.
type slipRules struct {
	// accepted is the last spec that the function took, and applied says that Crossplane
	// saw the present state and made every write for it.
	accepted object.Value
	applied  bool

	// answered is the XR's spec at the last response that was not Fatal. refused means that the response came from accepted instead.
	answered object.Value
	refused  bool

	// bySecret has each accepted spec, by the composition name of the Secret that keeps it.
	bySecret map[string]object.Value

	// served are the nodes that the status has shown as Ready.
	served map[string]bool

	// kept are the pools that the last spec asked for, and that had a node in service.
	kept map[string]bool

	// successors are the pools that the last edit grew, by each pool that it shrank.
	successors map[string][]string
}

func protected(spec object.Value) bool { return spec.Get("deletionProtection").Any() != false }

func paused(spec object.Value) bool { return spec.Bool("rollout", "paused") }

// isPaused counts the pause of a refused edit too.
func (w *World) isPaused() bool {
	return paused(w.XR.Get("spec")) || (w.slips.refused && (paused(w.slips.accepted) || paused(w.slips.answered)))
}

// sizes has the number of nodes that a spec asks of each pool, or for an autoscaled one allows.
func sizes(spec object.Value) map[string]int {
	out := map[string]int{}
	for _, pool := range spec.List("pools") {
		if pool.Get("count").Exists() || pool.Get("servers").Exists() {
			out[pool.Text("name")] = int(pool.Int("count")) + len(pool.List("servers"))
		}
		if most := pool.Get("autoscaling", "max"); most.Exists() {
			out[pool.Text("name")] = int(most.Int())
		}
	}
	if count := spec.Get("controlPlane", "count"); count.Exists() {
		out["control-plane"] = int(count.Int())
	}
	return out
}

func retired(spec object.Value, node string) bool {
	return slices.ContainsFunc(spec.List("rollout", "retire"), func(r object.Value) bool { return r.Text("node") == node })
}

// checkAccepted is for a response that is no refusal.
func (w *World) checkAccepted() {
	w.t.Helper()
	s, spec := &w.slips, w.XR.Get("spec")
	if s.served == nil {
		s.served, s.kept = map[string]bool{}, map[string]bool{}
	}
	nodes := object.Of(w.Response.GetDesired().GetComposite().GetResource()).List("status", "nodes")
	if len(nodes) == 0 {
		return
	}
	was, is := sizes(s.accepted), sizes(spec)
	if !equal(s.accepted.Struct(), spec.Struct()) {
		s.successors = w.handovers(was, is)
	}
	s.accepted = spec
	w.noteVolumes(spec)

	inService := map[string]bool{}
	for _, n := range nodes {
		s.served[n.Text("name")] = s.served[n.Text("name")] || n.Text("phase") == "Ready"
		inService[n.Text("pool")] = inService[n.Text("pool")] || n.Text("phase") == "Ready"
	}
	for pool := range s.kept {
		if _, listed := is[pool]; !listed && inService[pool] && protected(spec) && !w.Input.Exists() {
			w.t.Fatalf("a spec that leaves out the pool %s is accepted under deletionProtection", pool)
		}
	}
	clear(s.kept)
	for pool, size := range is {
		if size > 0 && inService[pool] {
			s.kept[pool] = true
		}
	}
	for shrunk, grown := range s.successors {
		s.successors[shrunk] = slices.DeleteFunc(grown, func(pool string) bool { return w.configured(pool) >= is[pool] })
	}
}

// handovers compares two specs. It leaves out what was under way before, and pools that pass a server between them.
func (w *World) handovers(was, is map[string]int) map[string][]string {
	out := map[string][]string{}
	for shrunk, size := range was {
		for grown := range is {
			settled := w.servers(shrunk) == size && w.servers(grown) == was[grown] && w.configured(grown) == was[grown] && len(w.running()) == 0
			_, growsOnDemand := autoscaledPool(w.XR.Get("spec"), grown)
			if !growsOnDemand && is[shrunk] < size && is[grown] > was[grown] && settled && w.slips.applied && size > 0 {
				out[shrunk] = append(out[shrunk], grown)
			}
		}
	}
	return out
}

// servers counts a pool's cloud servers whose nodes have not been removed, and configured those of them that have a config.
func (w *World) servers(pool string) int {
	return w.countServers(pool, func(string) bool { return true })
}

func (w *World) configured(pool string) int {
	return w.countServers(pool, func(node string) bool { return w.Talos.Node(node) != nil })
}

func (w *World) countServers(pool string, match func(node string) bool) int {
	count := 0
	for _, v := range w.objects {
		if component(v) == v1alpha1.ComponentServer && v.Label(v1alpha1.LabelPool) == pool && !w.Talos.Removed[v.Name()] && match(v.Name()) {
			count++
		}
	}
	return count
}

// checkWanted is for a step that is about to act, once the function has had its say on the present spec.
func (w *World) checkWanted(job object.Value, t task.Task) {
	w.t.Helper()
	s := &w.slips
	if !s.applied || !equal(s.answered.Struct(), w.XR.Get("spec").Struct()) {
		return
	}
	if w.isPaused() && (t.Kind == task.Remove || t.Kind == task.Update || t.Kind == task.Install || t.Kind == task.Reboot || t.Restoration.Stage == task.Wipe) {
		w.t.Fatalf("the step %s %s acts while the rollout is paused", t.Kind, t.Nodes[0].Name)
	}
	if t.Restoration.Stage == task.Wipe && !s.accepted.Get("etcd", "restore").Exists() {
		w.t.Fatalf("etcd is wiped, though the spec no longer asks for a restore")
	}
	if t.Kind != task.Remove || t.Removal.Force || t.Removal.Reset || t.Removal.Repair {
		return
	}
	node, pool := t.Nodes[0].Name, job.Label(v1alpha1.LabelPool)
	if !s.served[node] || w.Talos.Removed[node] || !w.Server(node).Exists() || retired(s.accepted, node) || w.Autoscaler.Chosen[node] {
		return
	}
	if s.accepted.Text("adopt", "stage") == v1alpha1.StageUndo {
		return
	}
	if entry, ok := autoscaledPool(s.accepted, pool); ok {
		w.checkChosen(node, entry)
	} else if size, listed := sizes(s.accepted)[pool]; listed && w.servers(pool) <= size {
		w.t.Fatalf("%s is removed, though the spec no longer asks for that: %s", node, w.Summary())
	}
	if waiting := s.successors[pool]; len(waiting) > 0 {
		w.t.Fatalf("%s is removed before the new nodes of the same edit have joined in %v: %s", node, waiting, w.Summary())
	}
}

// checkPausedDeletion finds a cloud resource or a release that goes while the rollout is paused.
func (w *World) checkPausedDeletion(v object.Value) {
	w.t.Helper()
	node := v.Label(v1alpha1.LabelNode)
	gone := node != "" && (w.Talos.mayGo(node) || !w.rules.sent[node])
	if w.isPaused() && v.Get("spec", "forProvider").Exists() && !gone && component(v) != v1alpha1.ComponentLookup && !strings.HasSuffix(v.Text("kind"), "DisposableRequest") {
		w.t.Fatalf("%s %s is deleted while the rollout is paused", v.Text("kind"), v.Name())
	}
}
