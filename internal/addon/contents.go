package addon

import (
	"fmt"
	"regexp"

	"github.com/crossplane/function-sdk-go/errors"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/document"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// maxSecrets bounds what Crossplane fetches for the addons in each call.
const maxSecrets = 32

// Contents are the charts' values from Secrets, and the manifests' objects.
//
// What is wrong in a Secret never refuses the spec. The last accepted spec names the same Secret, and so the whole cluster would stop.
type Contents struct {
	// Errors are those of the spec itself.
	Errors field.ErrorList

	// Missing describes the keys of Secrets that do not exist, and Problems those that cannot be used. Neither quotes a value.
	Missing, Problems []string

	// These are by the name of the chart or the manifest.
	values    map[string]secretValues
	manifests map[string]manifestContent
}

// A contentReader gathers one Contents.
type contentReader struct {
	Contents

	secret func(name string) object.Value
	asked  sets.Set[string]

	valuesBytes, manifestBytes int

	// listedBy has the manifest of each object.
	listedBy map[task.ObjectRef]string
}

// Read takes a function that returns a Secret of the cluster's namespace. It is also called for a cluster that is invalid.
func Read(c *cluster.Cluster, secret func(name string) object.Value) Contents {
	r := &contentReader{
		Contents: Contents{values: map[string]secretValues{}, manifests: map[string]manifestContent{}},
		secret:   secret, asked: sets.New[string](), listedBy: map[task.ObjectRef]string{},
	}
	spec := c.Spec.Addons
	if len(spec.Charts) > maxCharts || len(spec.Manifests) > v1alpha1.MaxManifests {
		return r.Contents
	}
	for i, chart := range spec.Charts {
		if n := len(chart.ValuesFrom); ptr.Deref(chart.Enabled, true) && n > 0 && n <= v1alpha1.MaxValuesFrom {
			r.values[chart.Name] = r.readValues(cluster.SpecPath("addons", "charts").Index(i).Child("valuesFrom"), chart.ValuesFrom)
		}
	}
	r.readManifests(cluster.SpecPath("addons", "manifests"), spec.Manifests)
	return r.Contents
}

// fromSecret gives a key's data to use. If it is missing or cannot be used, it returns what to wait for.
func (r *contentReader) fromSecret(path *field.Path, ref v1alpha1.SecretKeyRef, use func(data []byte) error) (waitsFor string) {
	key := fmt.Sprintf("key %s of Secret %s (%s)", ref.Key, ref.Name, path)
	if !r.asked.Has(ref.Name) && r.asked.Len() == maxSecrets {
		r.Errors = append(r.Errors, field.Forbidden(path, fmt.Sprintf("the addons name more than %d Secrets; put several files in one, under different keys", maxSecrets)))
		return key
	}
	r.asked.Insert(ref.Name)
	var err error
	switch secret := r.secret(ref.Name); {
	case secret.Label(v1alpha1.LabelComponent) != "":
		err = errors.New("the function has written this Secret for a cluster, and gives it to no addon; name one of your own")
	case secret.Data(ref.Key) == nil:
		r.Missing = append(r.Missing, key)
		return key
	default:
		err = use(secret.Data(ref.Key))
	}
	if err == nil {
		return ""
	}
	r.Problems = append(r.Problems, key+": "+err.Error())
	return "a correction of " + key
}

// position finds where the parser's error is, which is all that may be told of it.
var position = regexp.MustCompile(`^object \d+(: yaml: line \d+)?`)

// decodeSecret is document.Decode with errors that quote nothing.
func decodeSecret(data []byte) ([]map[string]any, error) {
	docs, err := document.Decode(data)
	if err == nil || errors.Is(err, document.ErrEncoding) {
		return docs, err
	}
	return nil, errors.Errorf("it is not YAML or JSON objects with unique keys (%s); correct it, and check that it is not in base64 twice", position.FindString(err.Error()))
}

// expandedSize is no more than a value's size as JSON. It is found without the memory that YAML's aliases could make that take.
func expandedSize(value any) int {
	size := 1
	switch value := value.(type) {
	case string:
		size += len(value)
	case []any:
		for _, item := range value {
			size += expandedSize(item)
		}
	case map[string]any:
		for key, item := range value {
			size += len(key) + expandedSize(item)
		}
	}
	return size
}
