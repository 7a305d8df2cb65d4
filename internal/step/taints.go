package step

import (
	"cmp"
	"context"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/functiontaloscluster/function-talos-cluster/internal/step/failure"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// annotationTaints lists on a Node, with commas, the taints that the last sync kept there.
const annotationTaints = "talos.fn.crossplane.io/taints"

// syncTaints is needed because a kubelet may set taints only when it registers.
func (r *run) syncTaints(ctx context.Context, api *apiServer) error {
	list, err := api.CoreV1().Nodes().List(ctx, metav1.ListOptions{})
	if err != nil {
		return failure.New(task.ClusterDown, "cannot list the Nodes: %w", err)
	}
	var firstErr error
	for _, n := range r.task.Nodes {
		i := slices.IndexFunc(list.Items, func(node corev1.Node) bool { return node.Name == n.Name })
		if i < 0 || n.Old || !patchTaints(n, &list.Items[i], &nodePatch{}) {
			continue
		}
		err := api.editNode(ctx, n.Name, func(node *corev1.Node, patch *nodePatch) bool { return patchTaints(n, node, patch) })
		if err == nil {
			r.log.Printf("set the taints of %s", n.Name)
		}
		firstErr = cmp.Or(firstErr, err)
	}
	return firstErr
}

// patchTaints fills in the patch, and says whether it would change anything.
func patchTaints(n task.Node, node *corev1.Node, patch *nodePatch) bool {
	owned := node.Annotations[annotationTaints]
	taints, ids := retaint(node.Spec.Taints, dueTaints(n, node), strings.Split(owned, ","))
	if !slices.Equal(taints, node.Spec.Taints) {
		patch.Spec.Taints = &taints
	}
	switch list := strings.Join(ids, ","); list {
	case owned:
		return patch.Spec.Taints != nil
	case "":
		patch.Metadata.Annotations = map[string]*string{annotationTaints: nil}
	default:
		patch.Metadata.Annotations = map[string]*string{annotationTaints: &list}
	}
	return true
}

// dueTaints are the taints that the Node is to have now. While eviction is deferred, it
// keeps the NoExecute taints that it has, with their values, and gets no new one.
func dueTaints(n task.Node, node *corev1.Node) []task.Taint {
	var due []task.Taint
	for _, t := range n.Taints {
		if n.DeferEviction && t.Effect == string(corev1.TaintEffectNoExecute) {
			i := slices.IndexFunc(node.Spec.Taints, func(has corev1.Taint) bool { return has.Key == t.Key && string(has.Effect) == t.Effect })
			if i < 0 {
				continue
			}
			t.Value = node.Spec.Taints[i].Value
		}
		due = append(due, t)
	}
	return due
}

// retaint returns the Node's taints, and the ids of those that are now owned.
func retaint(have []corev1.Taint, want []task.Taint, owned []string) (taints []corev1.Taint, ids []string) {
	id := func(t corev1.Taint) string { return t.Key + ":" + string(t.Effect) }
	taints = append([]corev1.Taint{}, have...)
	for _, w := range want {
		t := corev1.Taint{Key: w.Key, Value: w.Value, Effect: corev1.TaintEffect(w.Effect)}
		ids = append(ids, id(t))
		if i := slices.IndexFunc(taints, func(o corev1.Taint) bool { return id(o) == id(t) }); i >= 0 {
			taints[i].Value = t.Value
			continue
		}
		taints = append(taints, t)
	}
	slices.Sort(ids)
	return slices.DeleteFunc(taints, func(t corev1.Taint) bool { return slices.Contains(owned, id(t)) && !slices.Contains(ids, id(t)) }), ids
}
