package faketalos

import (
	"encoding/json"
	"maps"
	"slices"

	"github.com/cosi-project/runtime/pkg/resource"
	"github.com/siderolabs/talos/pkg/machinery/constants"
	"github.com/siderolabs/talos/pkg/machinery/resources/k8s"
	corev1 "k8s.io/api/core/v1"
)

// providerID is in the platform's metadata. Talos never puts it on the Node: only a cloud
// controller or the kubelet's flag does. Just Hetzner's has its real form here.
func (n *node) providerID() string {
	if n.machine.Platform == "metal" || n.machine.ID == "" || n.faults.Metadata {
		return ""
	}
	return n.machine.Platform + "://" + n.machine.ID
}

func (n *node) labelSpecs() []resource.Resource {
	if n.active == nil {
		return nil
	}
	var all []resource.Resource
	for key, value := range n.active.Machine().NodeLabels() {
		r := k8s.NewNodeLabelSpec(key)
		*r.TypedSpec() = k8s.NodeLabelSpecSpec{Key: key, Value: value}
		all = append(all, r)
	}
	return all
}

// identify gives a new Node the kubelet's provider id, and the list of the labels that
// Talos owns (v1.13.9, controllers/k8s/node_apply.go).
func (r report) identify(object *corev1.Node) {
	if id := r.config.Machine().Kubelet().ExtraArgs()["provider-id"]; len(id) > 0 {
		object.Spec.ProviderID = id[0]
	}
	if labels := r.config.Machine().NodeLabels(); len(labels) > 0 {
		owned, _ := json.Marshal(slices.Sorted(maps.Keys(labels))) // Strings cannot fail.
		object.Annotations = map[string]string{constants.AnnotationOwnedLabels: string(owned)}
	}
}
