//go:build e2e

package harness

import (
	"errors"
	"io"
	"strings"
	"testing"

	jsonpatch "gopkg.in/evanphx/json-patch.v4"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/json"
	"k8s.io/apimachinery/pkg/util/yaml"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
)

// Parse reads the documents of a YAML stream.
func Parse(t testing.TB, text string) []*Object {
	t.Helper()
	var objects []*Object
	for decoder := yaml.NewYAMLToJSONDecoder(strings.NewReader(text)); ; {
		var o *Object
		err := decoder.Decode(&o)
		if errors.Is(err, io.EOF) {
			return objects
		}
		must(t, "parse a manifest", err)
		if o != nil {
			objects = append(objects, o)
		}
	}
}

// Field is the string at a dotted path, or empty.
func Field(o *Object, path string) string {
	if o == nil {
		return ""
	}
	value, _, _ := unstructured.NestedString(o.Object, strings.Split(path, ".")...)
	return value
}

// Conditions are those of the object's status.
func Conditions(o *Object) []metav1.Condition {
	if o == nil {
		return nil
	}
	var conditions []metav1.Condition
	field, _, _ := unstructured.NestedFieldNoCopy(o.Object, "status", "conditions")
	_ = convert(field, &conditions)
	return conditions
}

func convert(from, into any) error {
	data, err := json.Marshal(from)
	if err != nil {
		return err
	}
	return json.Unmarshal(data, into)
}

func holds(o *Object, kind string) bool { return meta.IsStatusConditionTrue(Conditions(o), kind) }

func findCondition(o *Object, kind string) metav1.Condition {
	if c := meta.FindStatusCondition(Conditions(o), kind); c != nil {
		return *c
	}
	return metav1.Condition{}
}

func ownKind(kind string) schema.GroupKind {
	return schema.GroupKind{Group: v1alpha1.Group, Kind: kind}
}

func toJSON(t testing.TB, value any) string {
	t.Helper()
	data, err := json.Marshal(value)
	must(t, "encode JSON", err)
	return string(data)
}

func fromYAML(t testing.TB, text string) map[string]any {
	t.Helper()
	fields := map[string]any{}
	must(t, "parse YAML", yaml.Unmarshal([]byte(text), &fields))
	return fields
}

func mergePatch(t testing.TB, o *Object, patch string) {
	t.Helper()
	merged, err := jsonpatch.MergePatch([]byte(toJSON(t, o)), []byte(toJSON(t, fromYAML(t, patch))))
	must(t, "apply a patch", err)
	o.Object = fromYAML(t, string(merged))
}
