package step

import (
	"context"
	"encoding/json"
	"slices"

	"github.com/cosi-project/runtime/pkg/safe"
	"github.com/cosi-project/runtime/pkg/state"
	"github.com/siderolabs/talos/pkg/machinery/constants"
	"github.com/siderolabs/talos/pkg/machinery/resources/k8s"
	"github.com/siderolabs/talos/pkg/machinery/resources/runtime"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// taintUninitialized is on a Node until a cloud controller has initialised it.
const taintUninitialized = "node.cloudprovider.kubernetes.io/uninitialized"

// A topologyPatch is a JSON merge patch. It has a UID in place of a resource version,
// because a Node with conflicting labels changes all the time.
type topologyPatch struct {
	Metadata struct {
		UID    types.UID         `json:"uid"`
		Labels map[string]string `json:"labels,omitempty"`
	} `json:"metadata"`
	Spec struct {
		ProviderID string `json:"providerID,omitempty"`
	} `json:"spec"`
}

// completeNode gives a healthy Node its provider id, and settles its topology labels. A
// failure says nothing about the node's health, so it is logged and left to the next check.
func (r *run) completeNode(ctx context.Context, d diagnosis) {
	if d.Old {
		return
	}
	// The cloud controller is about to set both.
	if slices.ContainsFunc(d.node.Spec.Taints, func(t corev1.Taint) bool { return t.Key == taintUninitialized }) {
		return
	}
	if err := r.patchTopology(ctx, d); err != nil {
		r.log.Printf("cannot set the provider id and topology labels of %s: %v", d.Name, err)
	}
}

func (r *run) patchTopology(ctx context.Context, d diagnosis) (err error) {
	var patch topologyPatch
	if d.node.Spec.ProviderID == "" {
		if patch.Spec.ProviderID, err = d.providerID(ctx); err != nil {
			return err
		}
	}
	if patch.Metadata.Labels, err = d.conflictingLabels(ctx); err != nil {
		return err
	}
	if patch.Spec.ProviderID == "" && len(patch.Metadata.Labels) == 0 {
		return nil
	}
	patch.Metadata.UID = d.node.UID
	body, err := json.Marshal(patch)
	if err != nil {
		return err
	}
	api, err := r.kube.readyServer(ctx)
	if err != nil {
		return err
	}
	if _, err := api.CoreV1().Nodes().Patch(ctx, d.Name, types.MergePatchType, body, metav1.PatchOptions{FieldManager: fieldManager}); err != nil {
		return err
	}
	r.log.Printf("patched Node %s with %s", d.Name, body)
	return nil
}

// providerID is the one that the cloud's controller would set. It is empty on a dedicated
// server, whose kubelet sets its own.
func (m *machine) providerID(ctx context.Context) (string, error) {
	ctx, cancel := m.call(ctx)
	defer cancel()
	platform, err := safe.StateGetByID[*runtime.PlatformMetadata](ctx, m.client.COSI, runtime.PlatformMetadataID)
	if err != nil {
		return "", m.cannot("read the platform metadata of", err)
	}
	return platform.TypedSpec().ProviderID, nil
}

// conflictingLabels finds the topology labels for which the machine config and a cloud controller
// have different values. It returns the config's value for each, and for its deprecated equivalent.
func (d diagnosis) conflictingLabels(ctx context.Context) (map[string]string, error) {
	var owned []string
	// Talos owns nothing on a Node without the annotation.
	_ = json.Unmarshal([]byte(d.node.Annotations[constants.AnnotationOwnedLabels]), &owned)
	labels := map[string]string{}
	for label, deprecated := range task.DeprecatedLabels {
		have, found := d.node.Labels[deprecated]
		// Talos leaves a label alone if the controller set it first. Workloads may since have
		// come to rely on that value, so only a new Node's is changed.
		mayChange := slices.Contains(owned, label) || d.Joining
		if !found || slices.Contains(owned, deprecated) || !mayChange {
			continue
		}
		want, err := d.configuredLabel(ctx, label)
		if err != nil {
			return nil, err
		}
		if want != "" && want != have {
			labels[label], labels[deprecated] = want, want
		}
	}
	return labels, nil
}

// configuredLabel is empty if the machine config does not set the label.
func (m *machine) configuredLabel(ctx context.Context, key string) (string, error) {
	ctx, cancel := m.call(ctx)
	defer cancel()
	spec, err := safe.StateGetByID[*k8s.NodeLabelSpec](ctx, m.client.COSI, key)
	if state.IsNotFoundError(err) {
		return "", nil
	}
	if err != nil {
		return "", m.cannot("read the node labels of", err)
	}
	return spec.TypedSpec().Value, nil
}
