package rollout

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/digest"
	"github.com/functiontaloscluster/function-talos-cluster/internal/membership"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
	"github.com/functiontaloscluster/function-talos-cluster/internal/state"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// syncObjects keeps the administrators, the addons' objects, the nodes' taints and Talos's own manifests current in the workload cluster.
type syncObjects struct{ defaults }

func (syncObjects) Traits() Traits { return Traits{Kind: task.Sync} }

func (syncObjects) Propose(v View, _ membership.Nodes) Proposal {
	if !v.maySync() {
		return Proposal{}
	}
	// Half-way through an upgrade, kube-proxy could get ahead of an API server.
	due := v.syncDue() && v.apiServersAgree()
	// Without all the objects, those that are left out would be deleted.
	complete := v.ObjectsWaitFor == ""
	last, failed := v.lastFailure(retryID{kind: task.Sync})
	var step NewStep
	switch {
	case !AdminsAreBound(v.State) && (!due || !complete || failed):
		// Neither a revocation nor the first kubeconfig waits for the rest, or fails with it.
		step = v.adminsStep()
	case !due:
		return Proposal{}
	case !complete:
		return Proposal{Waiting: Wait{Reason: NeedUnmet, Subject: v.ObjectsWaitFor}}
	default:
		step = v.syncStep()
	}
	// Other content than what failed does not wait for the back-off.
	if failed && (last.Synced != step.Step.Synced || last.StateDigest != step.Step.StateDigest) {
		return Proposal{Steps: []NewStep{step}}
	}
	return Proposal{Steps: v.ifDue(step)}
}

func (v View) apiServersAgree() bool {
	versions := sets.New[string]()
	for _, n := range v.ControlPlanes() {
		if n.HasConfig() && !n.ServerMissing() {
			versions.Insert(n.Applied.ControlPlaneVersion)
		}
	}
	return versions.Len() == 1
}

func (v View) syncStep() NewStep {
	step := v.adminsStep()
	step.Step.Synced, step.Task.OnlyAdmins = v.wantSynced, false
	step.Task.Objects, step.Task.NoPrune, step.Task.FlannelMTU = v.Objects, v.paused(), v.FlannelMTU
	// The manifests must not come from a control plane that has drifted, nor from one
	// that is to go and gets no more updates.
	for i, listed := range step.Task.ControlPlanes {
		if n := v.Node(listed.Name); !listed.Old && !n.IsToBeRemoved() {
			step.Task.ControlPlanes[i].State.Revision = n.Applied.Revision
		}
	}
	if v.syncsOnlyObjects() {
		return step
	}
	for _, n := range v.Nodes.Filter(hasTaintsSynced) {
		node := task.Node{Name: n.Name, ControlPlane: n.IsControlPlane(), DeferEviction: v.defersEviction(n)}
		for _, t := range n.Pool.Spec.Taints {
			node.Taints = append(node.Taints, task.Taint(t))
		}
		step.Task.Nodes = append(step.Task.Nodes, node)
	}
	return step
}

// syncsOnlyObjects is true during a pause, except for a cluster's first sync.
func (v View) syncsOnlyObjects() bool { return v.paused() && v.Record.Progress.Synced.Manifests != "" }

// wantedSync says what a sync step would establish now. What is not known yet stays as it was.
func wantedSync(v View) record.Synced {
	last := v.Record.Progress.Synced
	if !v.maySync() {
		return last
	}
	want := last
	if v.ObjectsWaitFor == "" {
		want.Objects = DigestObjects(v.DigestKey, v.Objects)
		want.Unpruned = v.paused() && (last.Unpruned || want.Objects != last.Objects)
	}
	if v.syncsOnlyObjects() {
		return want
	}
	want.Taints = v.digestTaints()

	// Talos renders its manifests from a control plane's config, and never updates them.
	controlPlanes := v.ControlPlanes().Filter(func(n *membership.Node) bool { return n.HasConfig() && !n.IsToBeRemoved() })
	if controlPlanes.Any(v.isOutdated) {
		return want
	}
	var sources []string
	want.ControlPlaneVersion = ""
	for _, n := range controlPlanes {
		sources, want.ControlPlaneVersion = append(sources, n.Applied.Revision), n.Applied.ControlPlaneVersion
	}
	if v.FlannelMTU > 0 {
		sources = append(sources, strconv.Itoa(v.FlannelMTU))
	}
	// A sync leaves most of them alone until the adoption has finished.
	if v.Cluster.IsAdopting() {
		sources = append(sources, "adopting")
	}
	want.Manifests = digest.Hash(12, sources...)
	return want
}

// DigestObjects is what the record has once sync has delivered these objects.
func DigestObjects(key digest.Key, objects []json.RawMessage) string {
	parts := make([]string, len(objects))
	for i, o := range objects {
		parts[i] = string(o)
	}
	return key.Hash(12, parts...)
}

func (v View) digestTaints() string {
	var parts []string
	byPool := map[*cluster.Pool]string{}
	for _, n := range v.Nodes {
		if !hasTaintsSynced(n) || len(n.Pool.Spec.Taints) == 0 {
			continue
		}
		if byPool[n.Pool] == "" {
			byPool[n.Pool] = fmt.Sprint(n.Pool.Spec.Taints)
		}
		if parts = append(parts, n.Name, byPool[n.Pool]); v.defersEviction(n) {
			parts = append(parts, "deferred")
		}
	}
	return digest.Hash(12, parts...)
}

func hasTaintsSynced(n *membership.Node) bool { return n.HasJoined() && n.InSpec() }

// defersEviction makes a new NoExecute taint, which empties a node, follow the rollout of the
// config that has it. So it reaches no more than maxUnavailable nodes at a time.
func (v View) defersEviction(n *membership.Node) bool {
	evicts := slices.ContainsFunc(n.Pool.Spec.Taints, func(t v1alpha1.Taint) bool { return t.Effect == string(corev1.TaintEffectNoExecute) })
	config := v.config(n)
	return evicts && (config == nil || n.Applied.Revision != config.Applied.Revision)
}

// Started forgets the bindings if the step is for others. One that fails may have changed them all the same.
func (syncObjects) Started(s state.State, step record.Step) []state.Event {
	if bound := s.Record.Access.Bound; bound == "" || bound == step.StateDigest {
		return nil
	}
	return []state.Event{state.AdminsBound{}}
}

func (syncObjects) Finished(_ state.State, step record.Step, result Result) Ending {
	bound := state.AdminsBound{Digest: step.StateDigest}
	switch {
	case !result.succeeded():
		return result.ending()
	case bindsOnlyAdmins(step):
		return result.ending(bound)
	}
	return result.ending(bound, state.Synced{Content: step.Synced})
}

func (syncObjects) StillNeeded(v View, step record.Step) bool {
	return v.maySync() && (!AdminsAreBound(v.State) || (v.syncDue() && !bindsOnlyAdmins(step)))
}

// Overtaken lets a running sync finish. The next one undoes it.
func (syncObjects) Overtaken(v View, step record.Step, running bool) bool {
	otherAdmins := step.StateDigest != "" && step.StateDigest != digestAdmins(v.State)
	return !running && (otherAdmins || !v.maySync() || (!bindsOnlyAdmins(step) && v.wantSynced != step.Synced))
}
