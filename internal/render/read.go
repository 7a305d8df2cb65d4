package render

import (
	"bytes"
	"io"
	"os"
	"strings"
	"unicode/utf8"

	"github.com/crossplane/function-sdk-go/errors"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"google.golang.org/protobuf/types/known/structpb"
	"k8s.io/apimachinery/pkg/util/yaml"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/input/v1beta1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
)

// ReadFile reads the objects of a manifest as kubectl would. No name gives none.
func ReadFile(name string) ([]object.Value, error) {
	if name == "" {
		return nil, nil
	}
	f, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	objects, err := Read(f)
	return objects, errors.Wrapf(err, "cannot read %s", name)
}

// Read reads YAML or JSON documents, and takes lists apart.
func Read(r io.Reader) ([]object.Value, error) {
	data, err := io.ReadAll(transform.NewReader(r, unicode.BOMOverride(transform.Nop)))
	if err != nil {
		return nil, err
	}
	if !utf8.Valid(data) || bytes.IndexByte(data, 0) >= 0 {
		return nil, errors.New("it is not UTF-8; save it in that encoding")
	}
	// YAML ends a line at a lone CR too, but the decoder would not see a --- there.
	data = []byte(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(data)))
	// Files that were joined each bring their own mark.
	data = bytes.ReplaceAll(data, []byte("\n\ufeff"), []byte("\n"))
	objects, err := decode(data)
	if err != nil {
		return nil, err
	}
	if err := checkWhole(data); err != nil {
		return nil, err
	}
	return objects, nil
}

func decode(data []byte) ([]object.Value, error) {
	var objects []object.Value
	for dec := yaml.NewYAMLOrJSONDecoder(bytes.NewReader(data), 4096); ; {
		var doc any
		if err := dec.Decode(&doc); errors.Is(err, io.EOF) {
			return objects, nil
		} else if err != nil {
			return nil, errors.Wrapf(err, "object %d", len(objects)+1)
		}
		fields, ok := doc.(map[string]any)
		if !ok && doc != nil {
			return nil, errors.New("it has a document that is no object; write Kubernetes manifests, with --- between them")
		}
		s, err := structpb.NewStruct(fields)
		if err != nil {
			return nil, err
		}
		if v := object.Of(s); strings.HasSuffix(v.Text("kind"), "List") {
			objects = append(objects, v.List("items")...)
		} else if len(fields) > 0 {
			objects = append(objects, v)
		}
	}
}

func isCluster(v object.Value) bool {
	kind := v.Text("kind")
	return v.Text("apiVersion") == v1alpha1.APIVersion && (kind == v1alpha1.KindCluster || kind == v1alpha1.KindClaim || kind == v1alpha1.KindComposite)
}

func only(file, what string, objects []object.Value, match func(object.Value) bool) (object.Value, error) {
	var found []object.Value
	for _, v := range objects {
		if match(v) {
			found = append(found, v)
		}
	}
	if len(found) != 1 {
		return object.Value{}, errors.Errorf("cannot use %s: it must have exactly one %s, and has %d", file, what, len(found))
	}
	return found[0], nil
}

func readCluster(file string) (object.Value, error) {
	objects, err := ReadFile(file)
	if err != nil {
		return object.Value{}, err
	}
	v, err := only(file, "TalosCluster or TalosClusterClaim with apiVersion "+v1alpha1.APIVersion, objects, isCluster)
	if err != nil {
		return object.Value{}, err
	}
	return Composite(v), nil
}

// Composite is what Crossplane would send for a cluster or a claim.
func Composite(v object.Value) object.Value {
	text := structpb.NewStringValue
	if v.Text("kind") != v1alpha1.KindComposite && v.Text("metadata", "namespace") == "" {
		v = v.With(text("default"), "metadata", "namespace")
	}
	if v.Text("kind") != v1alpha1.KindClaim {
		return v
	}
	ref := &structpb.Struct{Fields: map[string]*structpb.Value{
		"apiVersion": text(v1alpha1.APIVersion), "kind": text(v1alpha1.KindClaim), "name": text(v.Name()), "namespace": text(v.Text("metadata", "namespace")),
	}}
	return v.With(text(v1alpha1.KindComposite), "kind").With(nil, "metadata", "namespace").With(structpb.NewStructValue(ref), "spec", "claimRef")
}

func readInput(file string) (object.Value, error) {
	objects, err := ReadFile(file)
	if err != nil || file == "" {
		return object.Value{}, err
	}
	for _, v := range objects {
		for _, step := range v.List("spec", "pipeline") {
			objects = append(objects, step.Get("input"))
		}
	}
	return only(file, "Input with apiVersion "+v1beta1.APIVersion, objects, func(v object.Value) bool {
		return v.Text("apiVersion") == v1beta1.APIVersion && v.Text("kind") == v1beta1.Kind
	})
}
