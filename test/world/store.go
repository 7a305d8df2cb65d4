package world

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
)

type key struct {
	kind            schema.GroupKind
	namespace, name string
}

func keyOf(v object.Value) key {
	return key{schema.FromAPIVersionAndKind(v.Text("apiVersion"), v.Text("kind")).GroupKind(), v.Text("metadata", "namespace"), v.Name()}
}

// A store is the API server, and Crossplane's cache of it. Objects are never changed in place.
type store struct {
	objects map[key]object.Value
	version int

	// unseen has, for each object, the version that the cache has and those that it has yet to see.
	unseen map[key][]object.Value

	// reconciled has what a provider last saw and left unchanged.
	reconciled map[key]object.Value
}

func newStore() store {
	return store{objects: map[key]object.Value{}, unseen: map[key][]object.Value{}, reconciled: map[key]object.Value{}}
}

// write stores an object, or deletes it if there is none, and reports whether that is a change.
func (s *store) write(k key, v object.Value) bool {
	old := s.objects[k]
	if old.Exists() == v.Exists() && equal(old.Struct(), v.Struct()) {
		return false
	}
	if s.unseen[k] == nil {
		s.unseen[k] = []object.Value{old}
	}
	s.unseen[k] = append(s.unseen[k], v)
	if s.objects[k] = v; !v.Exists() {
		delete(s.objects, k)
	}
	s.version++
	return true
}

func (s *store) keys() []key {
	return slices.SortedFunc(maps.Keys(s.objects), compareKeys)
}

func compareKeys(a, b key) int {
	return cmp.Or(strings.Compare(a.name, b.name), strings.Compare(a.kind.Kind, b.kind.Kind), strings.Compare(a.kind.Group, b.kind.Group), strings.Compare(a.namespace, b.namespace))
}

// Put stores an object as it is, as someone with kubectl would.
func (s *store) Put(v object.Value) { s.write(keyOf(v), v) }

// Vanish takes an object away, finalizers and all.
func (s *store) Vanish(v object.Value) { s.write(keyOf(v), object.Value{}) }

// Get serves the stand-ins.
func (s *store) Get(kind schema.GroupKind, namespace, name string) *unstructured.Unstructured {
	v := s.objects[key{kind, namespace, name}]
	if !v.Exists() {
		return nil
	}
	return Unstructured(v)
}

// Unstructured copies an object as a client would read it.
func Unstructured(v object.Value) *unstructured.Unstructured {
	fields, _ := integers(v.Map()).(map[string]any)
	return &unstructured.Unstructured{Object: fields}
}

func integers(v any) any {
	switch v := v.(type) {
	case map[string]any:
		for name, field := range v {
			v[name] = integers(field)
		}
	case []any:
		for i, item := range v {
			v[i] = integers(item)
		}
	case float64:
		if v == float64(int64(v)) {
			return int64(v)
		}
	}
	return v
}

// catchUp lets the cache see changes: of each object's unseen ones, as many as pick says.
func (s *store) catchUp(pick func(n int) int) {
	for _, k := range slices.SortedFunc(maps.Keys(s.unseen), compareKeys) {
		if s.unseen[k] = s.unseen[k][pick(len(s.unseen[k])):]; len(s.unseen[k]) == 1 {
			delete(s.unseen, k)
		}
	}
}

func (s *store) cached(k key) object.Value {
	if versions := s.unseen[k]; versions != nil {
		return versions[0]
	}
	return s.objects[k]
}
