package faketalos

import (
	"context"
	"encoding/json"
	"maps"
	"slices"
	"time"

	"github.com/siderolabs/talos/pkg/machinery/config"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// A report is what Kubernetes should come to know about a node.
type report struct {
	node *node
	name string

	// config is nil when the kubelet is silent.
	config  config.Provider
	info    corev1.NodeSystemInfo
	address string
	ready   corev1.ConditionStatus
	run     kubeletRun
}

// A kubeletRun lasts from one start of a node's kubelet to the next.
type kubeletRun struct{ boot, startedAt int }

// resync is how soon the Fleet notices a write to the backend that did not go through a node's port.
const resync = 100 * time.Millisecond

// playKubernetes does the kubelets' and the node controller's work, if there is any:
// after a change to a machine, after a write to the backend, and at each resync.
func (f *Fleet) playKubernetes(ctx context.Context) {
	reports, cfg := f.reports()
	if cfg == nil {
		return
	}
	written := f.written.Swap(false)
	if !written && slices.Equal(reports, f.posted) && time.Since(f.postedAt) < resync {
		return
	}
	f.posted, f.postedAt = reports, time.Now()
	f.manifested = f.manifested || f.createManifests(ctx, cfg)
	if !f.postAll(ctx, reports) {
		// Try again at the next tick.
		f.posted = nil
	}
}

// postAll reports whether it succeeded.
func (f *Fleet) postAll(ctx context.Context, reports []report) bool {
	list, err := f.backend.CoreV1().Nodes().List(ctx, metav1.ListOptions{})
	if err != nil {
		return false
	}
	ok := true
	objects := map[string]*corev1.Node{}
	for i := range list.Items {
		objects[list.Items[i].Name] = &list.Items[i]
	}
	running := map[string]bool{}
	for _, r := range reports {
		running[r.name] = running[r.name] || r.config != nil
	}
	for _, r := range reports {
		object := objects[r.name]
		if object == nil && r.config != nil && f.mayRegister(r) {
			if object, err = f.backend.CoreV1().Nodes().Create(ctx, r.object(), metav1.CreateOptions{}); err != nil {
				object, ok = nil, false
			}
		}
		// A machine that took over the name speaks for it.
		superseded := r.config == nil && running[r.name]
		if object != nil && r.ready != "" && !superseded && !f.post(ctx, object, r) {
			ok = false
			continue
		}
		f.mu.Lock()
		if r.node.registered = object != nil; object != nil && r.config != nil {
			r.node.registeredBy = r.run
		}
		f.mu.Unlock()
	}
	f.finishPods(ctx, running)
	return ok
}

// mayRegister assumes the worst. A real kubelet registers only when it starts. It may do that at any
// time, which undoes a removal, or not for months, which leaves it without a Node after a recovery.
func (f *Fleet) mayRegister(r report) bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	return r.node.kubelet() != "" && (f.recoveries == 0 || r.node.registeredBy != r.run)
}

// reports also returns the config of a control plane that serves, if there is one.
func (f *Fleet) reports() ([]report, config.Provider) {
	f.mu.Lock()
	defer f.mu.Unlock()
	api := f.first((*node).apiReady)
	if api == nil {
		return nil, nil
	}
	ready := corev1.ConditionFalse
	if f.hasCNI() {
		ready = corev1.ConditionTrue
	}
	var all []report
	for _, n := range slices.Concat(f.removed, f.nodes) {
		r := report{node: n}
		if n.kubelet() != "" && api.trusts(n) {
			n.nodeName, n.worker, n.silentFor = n.hostname(), !n.controlPlane(), 0
			r.config, r.ready, r.address = n.active, ready, n.addressIn(n.active.Machine().Kubelet().NodeIP().ValidSubnets()).String()
			r.run = kubeletRun{boot: n.boots, startedAt: n.kubeletAt}
			r.info = corev1.NodeSystemInfo{BootID: n.bootID, SystemUUID: n.hardware.UUID, KubeletVersion: n.kubelet(), OSImage: "Talos (" + n.running.Talos + ")"}
		} else if n.silentFor++; n.silentFor > ticksToNotice {
			r.ready = corev1.ConditionUnknown
		}
		if n.faults.StaleNode {
			r.ready = ""
		}
		if r.name = n.nodeName; r.name != "" {
			all = append(all, r)
		}
	}
	return all, api.active
}

// object has the config's labels and taints. Later edits of the taints do nothing.
func (r report) object() *corev1.Node {
	object := &corev1.Node{ObjectMeta: metav1.ObjectMeta{Name: r.name, Labels: map[string]string{corev1.LabelHostname: r.name}}}
	maps.Copy(object.Labels, r.config.Machine().NodeLabels())
	if r.config.Machine().Type().IsControlPlane() {
		object.Labels["node-role.kubernetes.io/control-plane"] = ""
	}
	if taints, err := json.Marshal(r.config.Machine().Kubelet().ExtraConfig()["registerWithTaints"]); err == nil {
		_ = json.Unmarshal(taints, &object.Spec.Taints) // What is no list of taints registers none.
	}
	r.identify(object)
	return object
}

func (f *Fleet) post(ctx context.Context, object *corev1.Node, r report) bool {
	nodes, status := f.backend.CoreV1().Nodes(), &object.Status
	if r.config == nil {
		r.info = status.NodeInfo
	}
	if len(status.Conditions) == 0 || status.Conditions[0].Status != r.ready || status.NodeInfo.BootID != r.info.BootID || status.NodeInfo.KubeletVersion != r.info.KubeletVersion {
		status.NodeInfo = r.info
		status.Conditions = []corev1.NodeCondition{{Type: corev1.NodeReady, Status: r.ready, LastHeartbeatTime: metav1.Now(), LastTransitionTime: metav1.Now()}}
		if r.address != "" {
			status.Addresses = []corev1.NodeAddress{{Type: corev1.NodeInternalIP, Address: r.address}}
		}
		var err error
		if object, err = nodes.UpdateStatus(ctx, object, metav1.UpdateOptions{}); err != nil {
			return false
		}
	}
	notReady := func(t corev1.Taint) bool { return t.Key == corev1.TaintNodeNotReady }
	if r.ready == corev1.ConditionTrue && slices.ContainsFunc(object.Spec.Taints, notReady) {
		object.Spec.Taints = slices.DeleteFunc(object.Spec.Taints, notReady)
		_, err := nodes.Update(ctx, object, metav1.UpdateOptions{})
		return err == nil
	}
	return true
}

// finishPods ends the evicted pods of the nodes whose kubelet runs.
func (f *Fleet) finishPods(ctx context.Context, running map[string]bool) {
	pods, err := f.backend.CoreV1().Pods("").List(ctx, metav1.ListOptions{})
	if err != nil {
		return
	}
	for _, p := range pods.Items {
		if p.DeletionTimestamp != nil && running[p.Spec.NodeName] {
			_ = f.backend.CoreV1().Pods(p.Namespace).Delete(ctx, p.Name, *metav1.NewDeleteOptions(0))
		}
	}
}
