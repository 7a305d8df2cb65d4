package addon

import (
	"encoding/json"
	"regexp"

	"github.com/crossplane/function-sdk-go/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/document"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// Limits of all manifests together. A step's task is in every request and response until the step has succeeded.
const (
	maxManifestBytes = 256 << 10
	maxObjects       = 500
)

var errManifestsTooLarge = errors.Errorf("the manifests come to more than %d KiB or %d objects; move the large ones to charts", maxManifestBytes>>10, maxObjects)

// manifestContent has objects, or else says what they wait for.
type manifestContent struct {
	objects  []json.RawMessage
	refs     []task.ObjectRef
	waitsFor string
}

// readManifests takes the inline ones first, so that no Secret decides whether the spec is refused.
func (r *contentReader) readManifests(path *field.Path, manifests []v1alpha1.Manifest) {
	for i, m := range manifests {
		if !ptr.Deref(m.Enabled, true) || m.Inline == nil {
			continue
		}
		data := m.Inline.Raw
		if text := ""; json.Unmarshal(data, &text) == nil {
			data = []byte(text)
		}
		if err := r.parseManifest(m.Name, data, document.Decode); err != nil {
			r.Errors = append(r.Errors, field.Invalid(path.Index(i).Child("inline"), field.OmitValueType{}, err.Error()))
		}
	}
	for i, m := range manifests {
		if !ptr.Deref(m.Enabled, true) || m.Inline != nil || m.SecretKeyRef == nil {
			continue
		}
		if waitsFor := r.fromSecret(path.Index(i).Child("secretKeyRef"), *m.SecretKeyRef, func(data []byte) error { return r.parseManifest(m.Name, data, decodeSecret) }); waitsFor != "" {
			r.manifests[m.Name] = manifestContent{waitsFor: waitsFor}
		}
	}
}

// parseManifest names objects by their position, because they may be from a Secret.
func (r *contentReader) parseManifest(name string, data []byte, decode func([]byte) ([]map[string]any, error)) error {
	room := maxManifestBytes - r.manifestBytes
	if len(data) > room {
		return errManifestsTooLarge
	}
	docs, err := decode(data)
	if err != nil {
		return err
	}
	objects := document.Objects(docs)
	switch {
	case len(objects) == 0:
		return errors.New("it has no object; to delete those that it had, set enabled to false")
	case len(r.listedBy)+len(objects) > maxObjects:
		return errManifestsTooLarge
	}
	var content manifestContent
	positions, size := map[task.ObjectRef]int{}, 0
	for i, fields := range objects {
		if size+expandedSize(fields) > room {
			return errManifestsTooLarge
		}
		ref, encoded, err := encodeObject(fields)
		switch {
		case err != nil:
			return errors.Wrapf(err, "object %d", i+1)
		case positions[ref] > 0:
			return errors.Errorf("object %d has the kind and the name of object %d; remove one of them", i+1, positions[ref])
		case r.listedBy[ref] != "" && !ref.IsNamespace():
			return errors.Errorf("object %d is in the manifest %s too; remove it from one of them", i+1, r.listedBy[ref])
		case ref.IsNamespace() && !r.claimLabels(ref.Name, (&unstructured.Unstructured{Object: fields}).GetLabels()):
			return errors.Errorf("object %d gives a label another value than a chart's namespaceLabels or another manifest does; use one value", i+1)
		}
		positions[ref], size = i+1, size+len(encoded)
		content.objects, content.refs = append(content.objects, encoded), append(content.refs, ref)
	}
	if size > room {
		return errManifestsTooLarge
	}
	for _, ref := range content.refs {
		r.listedBy[ref] = name
	}
	r.manifests[name], r.manifestBytes = content, r.manifestBytes+max(size, len(data))
	return nil
}

// What is put into the URL of a request.
var (
	apiVersionPattern = regexp.MustCompile(`^([a-z0-9][-.a-z0-9]{0,252}/)?[a-z][-a-z0-9]{0,62}$`)
	kindPattern       = regexp.MustCompile(`^[A-Za-z][-A-Za-z0-9]{0,62}$`)
	objectNamePattern = regexp.MustCompile(`^[^/%\s]{1,253}$`)
)

// serverFields are what kubectl get prints, and an apply refuses or takes for a precondition. Kubernetes would delete an object for its owner from another cluster.
var serverFields = []string{"uid", "resourceVersion", "generation", "creationTimestamp", "managedFields", "selfLink", "ownerReferences"}

// keeperAnnotations would make a copy of an object pass for Helm's or Talos's, which no manifest may change or prune.
var keeperAnnotations = []string{task.AnnotationHelmRelease, "meta.helm.sh/release-namespace", task.AnnotationTalosInventory}

func encodeObject(fields map[string]any) (task.ObjectRef, json.RawMessage, error) {
	o := unstructured.Unstructured{Object: fields}
	metadata, _ := fields["metadata"].(map[string]any)
	_, namespaceIsText := metadata["namespace"].(string)
	var problem string
	switch name := o.GetName(); {
	case !apiVersionPattern.MatchString(o.GetAPIVersion()):
		problem = "give it an apiVersion, such as v1 or apps/v1"
	case !kindPattern.MatchString(o.GetKind()):
		problem = "give it a kind, such as ConfigMap"
	case !objectNamePattern.MatchString(name) || name == "." || name == "..":
		problem = "give it a metadata.name, as a string without spaces, / or %"
	case (metadata["namespace"] != nil && !namespaceIsText) || (o.GetNamespace() != "" && len(validation.IsDNS1123Label(o.GetNamespace())) > 0):
		problem = "write its metadata.namespace as a string of lower-case letters, digits and inner dashes"
	case !hasOnlyStrings(metadata["labels"]) || !hasOnlyStrings(metadata["annotations"]):
		problem = "put the values of its labels and annotations in quotes"
	}
	if problem != "" {
		return task.ObjectRef{}, nil, errors.New(problem)
	}
	delete(fields, "status")
	for _, name := range serverFields {
		delete(metadata, name)
	}
	ref := task.ObjectRef{Group: o.GroupVersionKind().Group, Kind: o.GetKind(), Namespace: o.GetNamespace(), Name: o.GetName()}
	if annotations, ok := metadata["annotations"].(map[string]any); ok && !ref.IsNamespace() {
		for _, name := range keeperAnnotations {
			delete(annotations, name)
		}
	}
	if ref.Namespace == metav1.NamespaceDefault {
		ref.Namespace = ""
	}
	encoded, err := json.Marshal(fields)
	if err != nil {
		return ref, nil, errors.New("it has a value that JSON cannot hold; put it in quotes")
	}
	return ref, encoded, nil
}

func hasOnlyStrings(value any) bool {
	fields, isObject := value.(map[string]any)
	for _, item := range fields {
		if _, ok := item.(string); !ok {
			return false
		}
	}
	return isObject || value == nil
}
