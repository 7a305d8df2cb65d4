package step

import (
	"context"
	"regexp"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/selection"

	"github.com/functiontaloscluster/function-talos-cluster/internal/step/failure"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

const volumesPerPage = 500

// perNodeKey matches labels such as kubernetes.io/hostname, topology.topolvm.io/node and openebs.io/nodeid.
var perNodeKey = regexp.MustCompile(`(?i)(^|[/.])(host|node)[-_]?(name|id)?$`)

// A volumeNeed reports whether a volume cannot do without the node.
type volumeNeed func(pv *corev1.PersistentVolume, node *corev1.Node, others map[string]*corev1.Node) bool

// checkHoldsNoData fails if a PersistentVolume needs the node, or if that cannot be ruled out.
func (r *run) checkHoldsNoData(ctx context.Context, name string, needs volumeNeed) error {
	others, err := r.listNodes(ctx)
	if err != nil {
		return err
	}
	node := others[name]
	delete(others, name)
	if node == nil {
		// The disks outlive a Node that somebody has deleted.
		node = &corev1.Node{ObjectMeta: metav1.ObjectMeta{Name: name, Labels: map[string]string{corev1.LabelHostname: name}}}
	}
	tied, err := r.findVolumes(ctx, func(pv *corev1.PersistentVolume) bool { return needs(pv, node, others) })
	if err != nil || len(tied) == 0 {
		return failure.Wrapf(err, "cannot tell whether %s holds data", name)
	}
	return failure.Final(failure.New(task.HoldsData, "%s holds the data of PersistentVolume %s", name, firstFew(tied)))
}

// findVolumes describes the PersistentVolumes that match, sorted.
func (r *run) findVolumes(ctx context.Context, match func(*corev1.PersistentVolume) bool) ([]string, error) {
	api, err := r.kube.readyServer(ctx)
	if err != nil {
		return nil, err
	}
	var found []string
	for page := (metav1.ListOptions{Limit: volumesPerPage}); ; {
		list, err := api.CoreV1().PersistentVolumes().List(ctx, page)
		if err != nil {
			return nil, failure.New(task.ClusterDown, "cannot list the PersistentVolumes: %w", err)
		}
		for i := range list.Items {
			if match(&list.Items[i]) {
				found = append(found, describeVolume(&list.Items[i]))
			}
		}
		if page.Continue = list.Continue; page.Continue == "" {
			slices.Sort(found)
			return found, nil
		}
	}
}

func describeVolume(pv *corev1.PersistentVolume) string {
	if claim := pv.Spec.ClaimRef; claim != nil {
		return pv.Name + " (claim " + claim.Namespace + "/" + claim.Name + ")"
	}
	return pv.Name
}

// isTiedTo reports whether the volume's data would be lost with the node. That
// of a cloud volume is not, even if the node is the only one in the volume's zone.
func isTiedTo(pv *corev1.PersistentVolume, node *corev1.Node, others map[string]*corev1.Node) bool {
	terms := affinityOf(pv)
	if pv.Spec.Local != nil || pv.Spec.HostPath != nil {
		return namesNode(terms, node) || selects(terms, node)
	}
	if !namesNode(terms, node) {
		return false
	}
	// A volume that is replicated names several nodes. One that is down may never bring its copy back.
	for _, other := range others {
		if selects(terms, other) && kubeletReports(other) {
			return false
		}
	}
	return true
}

// isStrandedWithout is isTiedTo for an adoption, in which no node takes the place of one that leaves. So it
// also holds for a cloud volume in a zone where no node stays. The old nodes all leave, or in an undo the new ones.
func (rm *remover) isStrandedWithout(pv *corev1.PersistentVolume, node *corev1.Node, others map[string]*corev1.Node) bool {
	var staying []*corev1.Node
	for name, other := range others {
		if isOld(rm.task, name) != rm.target.Old {
			staying = append(staying, other)
		}
	}
	return isStranded(pv, node, staying)
}

// isStranded reports whether the volume may hold data that the leaving node can use, and none of those that stay.
func isStranded(pv *corev1.PersistentVolume, leaving *corev1.Node, staying []*corev1.Node) bool {
	terms := affinityOf(pv)
	neverClaimed := pv.Status.Phase == corev1.VolumeAvailable && pv.Spec.ClaimRef == nil
	if neverClaimed || (!namesNode(terms, leaving) && !selects(terms, leaving)) {
		return false
	}
	onItsDisks := pv.Spec.Local != nil || pv.Spec.HostPath != nil
	return onItsDisks || !slices.ContainsFunc(staying, func(n *corev1.Node) bool { return kubeletReports(n) && selects(terms, n) })
}

// affinityOf returns no terms for a volume that any node can use, or that is about to be deleted.
func affinityOf(pv *corev1.PersistentVolume) []corev1.NodeSelectorTerm {
	affinity := pv.Spec.NodeAffinity
	unclaimed := pv.Status.Phase == corev1.VolumeReleased || pv.Status.Phase == corev1.VolumeFailed
	awaitsDeletion := unclaimed && pv.Spec.PersistentVolumeReclaimPolicy == corev1.PersistentVolumeReclaimDelete
	if awaitsDeletion || affinity == nil || affinity.Required == nil {
		return nil
	}
	return affinity.Required.NodeSelectorTerms
}

// namesNode reports whether a term asks for the node by its name, or by a label that no other node shares.
func namesNode(terms []corev1.NodeSelectorTerm, node *corev1.Node) bool {
	return slices.ContainsFunc(terms, func(term corev1.NodeSelectorTerm) bool {
		return slices.ContainsFunc(slices.Concat(term.MatchExpressions, term.MatchFields), func(r corev1.NodeSelectorRequirement) bool {
			value, labelled := node.Labels[r.Key]
			byLabel := labelled && perNodeKey.MatchString(r.Key) && slices.Contains(r.Values, value)
			return r.Operator == corev1.NodeSelectorOpIn && (byLabel || slices.Contains(r.Values, node.Name))
		})
	})
}

// selects matches as the scheduler does: every requirement of any term that has one.
func selects(terms []corev1.NodeSelectorTerm, node *corev1.Node) bool {
	return slices.ContainsFunc(terms, func(term corev1.NodeSelectorTerm) bool {
		return len(term.MatchExpressions)+len(term.MatchFields) > 0 &&
			meetsAll(node.Labels, term.MatchExpressions) && meetsAll(labels.Set{metav1.ObjectNameField: node.Name}, term.MatchFields)
	})
}

var selectorOperators = map[corev1.NodeSelectorOperator]selection.Operator{
	corev1.NodeSelectorOpIn: selection.In, corev1.NodeSelectorOpNotIn: selection.NotIn,
	corev1.NodeSelectorOpExists: selection.Exists, corev1.NodeSelectorOpDoesNotExist: selection.DoesNotExist,
	corev1.NodeSelectorOpGt: selection.GreaterThan, corev1.NodeSelectorOpLt: selection.LessThan,
}

func meetsAll(set labels.Set, requirements []corev1.NodeSelectorRequirement) bool {
	for _, r := range requirements {
		if parsed, err := labels.NewRequirement(r.Key, selectorOperators[r.Operator], r.Values); err != nil || !parsed.Matches(set) {
			return false
		}
	}
	return true
}
