package render

import (
	"io"
	"os"
	"slices"

	"github.com/crossplane/function-sdk-go/errors"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/input/v1beta1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
)

// Stdin is the file name that stands for standard input.
const Stdin = "-"

// Open opens a file, or standard input.
func Open(name string) (io.ReadCloser, error) {
	if name == Stdin {
		return io.NopCloser(os.Stdin), nil
	}
	return os.Open(name)
}

// CheckStdin refuses a command's file names if more than one is standard input. The second would read as empty.
func CheckStdin(names ...string) error {
	if first := slices.Index(names, Stdin); first >= 0 && slices.Contains(names[first+1:], Stdin) {
		return errors.New("cannot read standard input twice; use - for only one of the files")
	}
	return nil
}

// describeFile is for messages.
func describeFile(name string) string {
	if name == Stdin {
		return "standard input"
	}
	return name
}

// ReadFile returns the objects in a manifest file. Like kubectl, it refuses an object
// without an apiVersion or a kind. An empty name gives no objects.
func ReadFile(name string) ([]object.Value, error) {
	if name == "" {
		return nil, nil
	}
	f, err := Open(name)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	objects, err := Read(f)
	if err != nil {
		return nil, errors.Wrapf(err, "cannot read %s", describeFile(name))
	}
	for i, v := range objects {
		for _, key := range []string{"apiVersion", "kind"} {
			if v.Text(key) == "" {
				return nil, errors.Errorf("cannot read %s: object %d has no value for %s; add one (its keys are %q)", describeFile(name), i+1, key, slices.Sorted(slices.Values(v.Keys())))
			}
		}
	}
	return objects, nil
}

// readCluster returns the composite resource for the one cluster or claim in a file, and the Secrets beside it.
func readCluster(file string) (xr object.Value, secrets []object.Value, err error) {
	objects, err := ReadFile(file)
	if err != nil {
		return object.Value{}, nil, err
	}
	v, err := FindCluster(file, objects)
	if err != nil {
		return object.Value{}, nil, err
	}
	return Composite(v), slices.DeleteFunc(objects, func(v object.Value) bool { return !isSecret(v) }), nil
}

func isSecret(v object.Value) bool { return v.Text("apiVersion") == "v1" && v.Text("kind") == "Secret" }

// FindCluster returns the one cluster or claim among the objects of a file, as it is written.
func FindCluster(file string, objects []object.Value) (object.Value, error) {
	return exactlyOne(file, "TalosCluster or TalosClusterClaim with apiVersion "+v1alpha1.APIVersion, objects, isCluster)
}

// ReadInput returns the one Input in a file, which may be inside a Composition's pipeline.
func ReadInput(file string) (object.Value, error) {
	objects, err := ReadFile(file)
	if err != nil || file == "" {
		return object.Value{}, err
	}
	for _, v := range objects {
		for _, step := range v.List("spec", "pipeline") {
			if input := step.Get("input"); input.Exists() {
				objects = append(objects, input)
			}
		}
	}
	return exactlyOne(file, "Input with apiVersion "+v1beta1.APIVersion, objects, isInput)
}

func isCluster(v object.Value) bool {
	kinds := []string{v1alpha1.KindCluster, v1alpha1.KindClaim, v1alpha1.KindComposite}
	return v.Text("apiVersion") == v1alpha1.APIVersion && slices.Contains(kinds, v.Text("kind"))
}

func isInput(v object.Value) bool {
	return v.Text("apiVersion") == v1beta1.APIVersion && v.Text("kind") == v1beta1.Kind
}

func exactlyOne(file, what string, objects []object.Value, match func(object.Value) bool) (object.Value, error) {
	var found []object.Value
	kinds := sets.New[string]()
	for _, v := range objects {
		kinds.Insert(v.Text("apiVersion") + " " + v.Text("kind"))
		if match(v) {
			found = append(found, v)
		}
	}
	if len(found) == 0 && len(objects) > 0 {
		return object.Value{}, errors.Errorf("cannot use %s: it must have exactly one %s, and has only %q", describeFile(file), what, sets.List(kinds))
	}
	if len(found) != 1 {
		return object.Value{}, errors.Errorf("cannot use %s: it must have exactly one %s, and has %d", describeFile(file), what, len(found))
	}
	return found[0], nil
}
