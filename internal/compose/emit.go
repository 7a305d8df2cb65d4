package compose

import (
	"cmp"
	"maps"
	"strings"

	"github.com/crossplane/function-sdk-go/errors"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
)

// emit builds the desired object.
func (g *gate) emit(o *offer) (*structpb.Struct, error) {
	observed := g.objects[o.Name]
	labels, annotations := g.labels(o), map[string]string{}
	fields := o.Object
	if metadata, ok := fields["metadata"].(map[string]any); ok {
		copyText(labels, metadata["labels"])
		copyText(annotations, metadata["annotations"])
	}
	if o.held {
		fields = hold(observed, labels, annotations, o.Object == nil)
	} else if needs := g.needs(o); needs != "" {
		annotations[v1alpha1.AnnotationNeeds] = needs
	}
	maps.Copy(annotations, o.annotations)
	if n := o.Node; n != nil && n.Phase < record.Gone && (o.Component == v1alpha1.ComponentServer || (o.Component == v1alpha1.ComponentMachineConfig && n.Pool.Site.Dedicated)) {
		annotations[v1alpha1.AnnotationNodeRecord] = record.Encode(n.NodeRecord())
	}
	if g.preview && o.waitingFor != "" {
		annotations[v1alpha1.AnnotationWaitingFor] = o.waitingFor
	}
	metadata := map[string]any{"name": cmp.Or(observed.Name(), g.objectName(o)), "labels": labels}
	if !o.clusterScoped && (!o.held || observed.Text("metadata", "namespace") != "") {
		metadata["namespace"] = g.id.Namespace
	}
	if len(annotations) > 0 {
		metadata["annotations"] = annotations
	}
	fields["metadata"] = metadata
	s, err := object.Build(fields)
	return s, errors.Wrapf(err, "cannot build %s", o.Name)
}

func (g *gate) labels(o *offer) map[string]string {
	labels := make(map[string]string, 6)
	labels[v1alpha1.LabelCluster], labels[v1alpha1.LabelID], labels[v1alpha1.LabelComponent] = g.id.Name, g.id.ID, o.Component
	if o.Pool != nil {
		labels[v1alpha1.LabelPool], labels[v1alpha1.LabelRole] = o.Pool.Name, o.Pool.Role()
	}
	if o.Node != nil {
		labels[v1alpha1.LabelNode] = o.Node.Name
	}
	maps.Copy(labels, o.labels)
	return labels
}

func copyText(into map[string]string, from any) {
	switch from := from.(type) {
	case map[string]string:
		maps.Copy(into, from)
	case map[string]any:
		for key, value := range from {
			into[key], _ = value.(string)
		}
	}
}

// hold gives an observed object back without what the API server and the controllers
// own, and adds our own labels and annotations to those given.
func hold(v object.Value, labels, annotations map[string]string, unknown bool) map[string]any {
	for _, key := range v.Keys("metadata", "labels") {
		if strings.HasPrefix(key, v1alpha1.Group+"/") {
			labels[key] = v.Label(key)
		}
	}
	for _, key := range v.Keys("metadata", "annotations") {
		// Of a resource that no provider describes, the external name may be ours to keep.
		if (strings.HasPrefix(key, v1alpha1.Group+"/") && key != v1alpha1.AnnotationWaitingFor) || (unknown && key == provider.AnnotationExternalName) {
			annotations[key] = v.Annotation(key)
		}
	}
	if v.Text("kind") == "Job" {
		// These hold the Job's UID, and would be refused if it had to be created again.
		v = v.With(nil, "spec", "selector")
		for _, key := range []string{"controller-uid", "job-name", "batch.kubernetes.io/controller-uid", "batch.kubernetes.io/job-name"} {
			v = v.With(nil, "spec", "template", "metadata", "labels", key)
		}
		// If it is deleted before this is applied, Crossplane creates it again, and it must not run out of turn.
		if v.Is("Complete") || v.Is("Failed") {
			v = v.With(structpb.NewBoolValue(true), "spec", "suspend")
		}
	}
	fields := map[string]any{}
	for _, key := range v.Keys() {
		if key != "metadata" && key != "status" {
			fields[key] = v.Get(key)
		}
	}
	return fields
}
