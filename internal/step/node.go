package step

import (
	"context"
	"encoding/json"

	corev1 "k8s.io/api/core/v1"
	kerrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/util/retry"

	"github.com/functiontaloscluster/function-talos-cluster/internal/step/failure"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// node returns nil if there is no such Node.
func (r *run) node(ctx context.Context, name string) (*corev1.Node, error) {
	api, err := r.kube.readyServer(ctx)
	if err != nil {
		return nil, err
	}
	return api.getNode(ctx, name)
}

// listNodes returns the Nodes by name.
func (r *run) listNodes(ctx context.Context) (map[string]*corev1.Node, error) {
	api, err := r.kube.readyServer(ctx)
	if err != nil {
		return nil, err
	}
	list, err := api.CoreV1().Nodes().List(ctx, metav1.ListOptions{})
	if err != nil {
		return nil, failure.New(task.ClusterDown, "cannot list the Nodes: %w", err)
	}
	nodes := map[string]*corev1.Node{}
	for i := range list.Items {
		nodes[list.Items[i].Name] = &list.Items[i]
	}
	return nodes, nil
}

func (s *apiServer) getNode(ctx context.Context, name string) (*corev1.Node, error) {
	node, err := s.CoreV1().Nodes().Get(ctx, name, metav1.GetOptions{})
	if kerrors.IsNotFound(err) {
		return nil, nil
	}
	if err != nil {
		return nil, failure.New(task.ClusterDown, "cannot get Node %s: %w", name, err)
	}
	return node, nil
}

// A nodePatch is a JSON merge patch, in which null takes a key away. Unlike an
// update it keeps the fields that a newer Kubernetes has.
type nodePatch struct {
	Metadata struct {
		ResourceVersion string             `json:"resourceVersion"`
		Annotations     map[string]*string `json:"annotations,omitempty"`
	} `json:"metadata"`
	Spec struct {
		Unschedulable *bool           `json:"unschedulable,omitempty"`
		Taints        *[]corev1.Taint `json:"taints,omitempty"`
	} `json:"spec"`
}

// editNode patches the Node if it exists and edit returns true.
func (s *apiServer) editNode(ctx context.Context, name string, edit func(*corev1.Node, *nodePatch) bool) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		node, err := s.getNode(ctx, name)
		var patch nodePatch
		if node == nil || !edit(node, &patch) {
			return err
		}
		patch.Metadata.ResourceVersion = node.ResourceVersion
		body, err := json.Marshal(patch)
		if err == nil {
			_, err = s.CoreV1().Nodes().Patch(ctx, name, types.MergePatchType, body, metav1.PatchOptions{FieldManager: fieldManager})
		}
		if kerrors.IsInvalid(err) || kerrors.IsForbidden(err) {
			return failure.New(task.ObjectRejected, "cannot change Node %s: %w", name, err)
		}
		return failure.WithCode(task.ClusterDown, failure.Wrapf(err, "cannot change Node %s", name))
	})
}

func readiness(node *corev1.Node) corev1.ConditionStatus {
	if node != nil {
		for _, c := range node.Status.Conditions {
			if c.Type == corev1.NodeReady {
				return c.Status
			}
		}
	}
	return corev1.ConditionUnknown
}

// kubeletReports is true if Kubernetes has recently heard from the kubelet.
func kubeletReports(node *corev1.Node) bool { return readiness(node) != corev1.ConditionUnknown }

// isUp is true for a Ready Node. Without a CNI no Node is Ready, so a kubelet that reports is enough.
func (r *run) isUp(node *corev1.Node) bool {
	return readiness(node) == corev1.ConditionTrue || (r.task.NoCNI && kubeletReports(node))
}

func (r *run) editNode(ctx context.Context, name string, edit func(*corev1.Node, *nodePatch) bool) error {
	return r.await(ctx, r.grace, func(ctx context.Context) error {
		api, err := r.kube.readyServer(ctx)
		if err != nil {
			return err
		}
		return api.editNode(ctx, name, edit)
	})
}
