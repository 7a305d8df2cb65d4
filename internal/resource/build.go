package resource

import (
	"maps"

	"github.com/crossplane/function-sdk-go/errors"
	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/types/known/structpb"
	batchv1 "k8s.io/api/batch/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/membership"
	"github.com/functiontaloscluster/function-talos-cluster/internal/naming"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/observed"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
	"github.com/functiontaloscluster/function-talos-cluster/internal/state"
)

// Desired is the function's own part of a response.
type Desired struct {
	// Resources are by composition name.
	Resources map[string]*fnv1.Resource

	// Bytes is close to their size on the wire.
	Bytes int
}

// Build makes the objects of the response, with the records on them. It refuses a cluster
// that would outgrow a response, before it has.
func (r Resolution) Build(pki *Resource, stored record.Cluster) (Desired, field.ErrorList) {
	b := newBuilder(r.Graph)
	b.plan, b.clusterRecords = r.plan, map[string]string{naming.PKIResource: record.Encode(stored), naming.TalosconfigResource: record.Encode(stored.Backup())}
	b.acceptedInput, b.poolWithInput = stored.Accepted.Input, firstCloudPool(r.plan.Cluster)
	desired, settled := Desired{Resources: make(map[string]*fnv1.Resource, len(r.Declared)+len(r.Retained)+1)}, newSettledSize(r.plan)
	keys := Resolved{Resource: pki, Observed: r.observed.Objects[pki.Name], Included: true}
	for _, list := range [][]Resolved{r.Declared, r.Retained, {keys}} {
		for _, res := range list {
			// One that still waits is not sent, and yet counts towards the size.
			if !res.Included && res.WaitingFor == "" {
				continue
			}
			built, err := b.build(res)
			if err != nil {
				return Desired{}, field.ErrorList{field.InternalError(field.NewPath("spec"), err)}
			}
			size := len(res.Name) + object.Size(built)
			settled.add(res, object.Of(built), size)
			if res.Included {
				desired.Bytes += size
				desired.Resources[res.Name] = &fnv1.Resource{Resource: built, Ready: Readiness(res.Ready && res.Observed.Exists() && !res.Observed.Deleting())}
			}
		}
	}
	if settled.bytes > settled.limit {
		return Desired{}, field.ErrorList{TooLarge(settled.bytes)}
	}
	return desired, nil
}

// firstCloudPool names the first pool that asks for cloud servers, if any.
func firstCloudPool(c *cluster.Cluster) string {
	for _, p := range c.Pools {
		if p.Count > 0 && !p.Site.Dedicated {
			return p.Name
		}
	}
	return ""
}

// HoldAll gives back every observed resource of the cluster as it is.
func HoldAll(obs observed.Snapshot) (map[string]*fnv1.Resource, error) {
	b := newBuilder(Graph{observed: obs})
	names := b.undeclared()
	if obs.Has(naming.PKIResource) {
		names = append(names, naming.PKIResource)
	}
	desired := make(map[string]*fnv1.Resource, len(names))
	for _, name := range names {
		built, err := b.build(asObserved(name, obs.Objects[name]))
		if err != nil {
			return nil, err
		}
		desired[name] = &fnv1.Resource{Resource: built}
	}
	return desired, nil
}

// Readiness is the protocol's value for a boolean.
func Readiness(ready bool) fnv1.Ready {
	if ready {
		return fnv1.Ready_READY_TRUE
	}
	return fnv1.Ready_READY_FALSE
}

type builder struct {
	Graph

	// plan has the nodes' final progress. A resource's own Node is from before the steps were decided.
	plan membership.Plan

	// clusterRecords are by the composition name of the Secret that carries each.
	clusterRecords map[string]string

	// acceptedInput is for AnnotationAcceptedInput, on the servers of poolWithInput.
	acceptedInput, poolWithInput string

	objects object.Builder

	// These are filled anew for each resource, and copied into its object.
	labelsBuffer, annotationsBuffer map[string]string
	metadataBuffer                  map[string]any
}

func newBuilder(g Graph) *builder {
	return &builder{Graph: g, labelsBuffer: map[string]string{}, annotationsBuffer: map[string]string{}, metadataBuffer: map[string]any{}}
}

func (b *builder) build(res Resolved) (*structpb.Struct, error) {
	owner, fields := b.observed.Owner, res.Object
	if res.Held {
		fields = heldFields(res.Observed)
	}
	built, err := b.objects.Build(fields)
	if err != nil {
		return nil, errors.Wrapf(err, "cannot build %s", res.Name)
	}

	name := res.Observed.Name()
	if name == "" {
		name = res.objectName(owner)
	}
	metadata := b.metadataBuffer
	clear(metadata)
	metadata["name"], metadata["labels"] = name, b.labels(res)
	if clusterScoped := res.ClusterScoped || (res.Held && res.Observed.Text("metadata", "namespace") == ""); !clusterScoped {
		metadata["namespace"] = owner.Namespace
	}
	if annotations := b.annotations(res); len(annotations) > 0 {
		metadata["annotations"] = annotations
	}
	if res.Component == v1alpha1.ComponentScale {
		b.shareWithAutoscaler(res, object.Of(built).Text("kind"), metadata)
	} else if len(res.FurtherOwners) > 0 {
		metadata["ownerReferences"] = res.FurtherOwners
	}
	if built.Fields["metadata"], err = b.objects.Value(metadata); err != nil {
		return nil, errors.Wrapf(err, "cannot build %s", res.Name)
	}
	return built, nil
}

func (b *builder) labels(res Resolved) map[string]string {
	labels := b.labelsBuffer
	clear(labels)
	labels[v1alpha1.LabelCluster], labels[v1alpha1.LabelID], labels[v1alpha1.LabelComponent] = b.observed.Owner.Name, b.observed.Owner.ID, res.Component
	if res.Node != nil {
		labels[v1alpha1.LabelNode] = res.Node.Name
	}
	if pool := res.Pool; pool != nil {
		labels[v1alpha1.LabelPool], labels[v1alpha1.LabelRole] = pool.Name, pool.Role()
	}
	maps.Copy(labels, res.Labels)
	copyDeclared(labels, res, "labels")
	if res.Held {
		copyOurs(labels, res.Observed, "labels")
	}
	return labels
}

func (b *builder) annotations(res Resolved) map[string]string {
	annotations := b.annotationsBuffer
	clear(annotations)
	copyDeclared(annotations, res, "annotations")
	if res.Held {
		// These describe a Release's spec, which stays as it is observed.
		delete(annotations, v1alpha1.AnnotationRevision)
		delete(annotations, v1alpha1.AnnotationDependsOn)
		copyOurs(annotations, res.Observed, "annotations")
		delete(annotations, v1alpha1.AnnotationWaitingFor)
		// Of a resource that no provider describes, the external name may be ours to keep.
		if name := res.Observed.Get("metadata", "annotations", provider.AnnotationExternalName); name.Exists() && !res.isDeclared() {
			annotations[provider.AnnotationExternalName] = name.Text()
		}
	} else if kept := b.keptFor(res.Resource); kept != "" {
		annotations[v1alpha1.AnnotationNeeds] = kept
	}
	maps.Copy(annotations, res.Annotations)
	if stored, ok := b.clusterRecords[res.Name]; ok {
		annotations[v1alpha1.AnnotationClusterRecord] = stored
	}
	if carriesNodeRecord(res) {
		annotations[v1alpha1.AnnotationNodeRecord] = record.Encode(b.plan.State.Node(res.Node.Name).Record())
	}
	if b.acceptedInput != "" {
		// A held server must not go on vouching for an earlier Input.
		delete(annotations, v1alpha1.AnnotationAcceptedInput)
		if res.Component == v1alpha1.ComponentServer && res.Node != nil && res.Node.Pool.Name == b.poolWithInput {
			annotations[v1alpha1.AnnotationAcceptedInput] = b.acceptedInput
		}
	}
	if b.observed.Preview && res.WaitingFor != "" {
		annotations[v1alpha1.AnnotationWaitingFor] = res.WaitingFor
	}
	return annotations
}

func carriesNodeRecord(res Resolved) bool {
	if res.Node == nil || res.Node.Phase >= record.Gone {
		return false
	}
	ofDedicatedServer := res.Component == v1alpha1.ComponentMachineConfig && res.Node.Presence == state.Preexisting
	return res.Component == v1alpha1.ComponentServer || ofDedicatedServer
}

// copyDeclared copies the labels or annotations that a provider has set.
func copyDeclared(into map[string]string, res Resolved, section string) {
	metadata, _ := res.Object["metadata"].(map[string]any)
	switch from := metadata[section].(type) {
	case map[string]string:
		maps.Copy(into, from)
	case map[string]any:
		for key, value := range from {
			into[key], _ = value.(string)
		}
	}
}

// copyOurs copies those observed labels or annotations that this function has set.
func copyOurs(into map[string]string, v object.Value, section string) {
	for _, key := range v.Keys("metadata", section) {
		if isOurKey(key) {
			into[key] = v.Text("metadata", section, key)
		}
	}
}

// heldFields gives an observed object back without what the API server and the controllers own.
func heldFields(v object.Value) map[string]any {
	if v.Text("kind") == "Job" {
		// These hold the Job's UID, and would be refused if it had to be created again.
		v = v.With(nil, "spec", "selector")
		for _, key := range []string{"controller-uid", "job-name", batchv1.ControllerUidLabel, batchv1.JobNameLabel} {
			v = v.With(nil, "spec", "template", "metadata", "labels", key)
		}
		// If it is deleted before this is applied, Crossplane creates it again, and it must not run out of turn.
		if v.Is("Complete") || v.Is("Failed") {
			v = suspended(v)
		}
	}
	// Steps write the data. Giving it back would overwrite a newer report, and the next response would delete it.
	if v.Label(v1alpha1.LabelComponent) == v1alpha1.ComponentReport {
		v = v.With(nil, "data")
	}
	// Its own reconciler writes these.
	if v.Text("kind") == v1alpha1.KindTeardown {
		v = v.With(nil, "spec", "crossplane")
	}
	fields, statusIsOurs := map[string]any{}, v.Label(v1alpha1.LabelComponent) == v1alpha1.ComponentScale
	for _, key := range v.Keys() {
		if key != "metadata" && (key != "status" || statusIsOurs) {
			fields[key] = v.Get(key)
		}
	}
	return fields
}

func suspended(job object.Value) object.Value {
	return job.With(structpb.NewBoolValue(true), "spec", "suspend")
}
