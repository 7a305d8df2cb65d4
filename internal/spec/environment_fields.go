package spec

import (
	"reflect"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
)

// removedFields is the field of the environment that lists what it has dropped on purpose. The function cannot
// see which EnvironmentConfigs were selected, so nothing else tells an edit from the loss of one among several.
const removedFields = "removedFields"

func (v *validator) readRemovedFields(env source) [][]string {
	var paths [][]string
	list, _ := env.field(removedFields)
	for _, item := range list.items() {
		name, _ := item.value.(string)
		path, ok := splitPath(reflect.TypeFor[v1alpha1.Spec](), strings.TrimPrefix(name, "spec."))
		switch {
		case !ok:
			v.add(field.Invalid(item.path, name, "the spec has no such field; use a path such as patches or etcd.backup"))
		case env.depthOf(path) == len(path):
			v.add(field.Invalid(item.path, name, "the environment still sets this field; remove the field, or this entry"))
		default:
			paths = append(paths, path)
		}
	}
	return paths
}

// depthOf returns how many names at the start of a path the source has.
func (s source) depthOf(path []string) int {
	for i, name := range path {
		var ok bool
		if s, ok = s.field(name); !ok {
			return i
		}
	}
	return len(path)
}

// EnvironmentFields lists the fields whose value in the spec comes from the environment, such as
// etcd.backup.keep. A list or a map is one field.
func (r *Request) EnvironmentFields() []string {
	if r.environment == nil {
		return nil
	}
	return r.layers.appendEnvironmentFields(nil, reflect.TypeFor[v1alpha1.Spec]())
}

func (l layered) appendEnvironmentFields(paths []string, t reflect.Type) []string {
	if !l.isSet() || !l.sources[0].isEnvironment() {
		return paths
	}
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	if t.Kind() == reflect.Struct && !hasUnmarshaler(t) {
		for _, name := range l.fieldNames() {
			paths = l.field(name).appendEnvironmentFields(paths, fieldsOf(t)[name])
		}
		return paths
	}
	if len(l.sources) == 1 || l.isMergedFromAll() {
		paths = append(paths, strings.Join(l.names, "."))
	}
	return paths
}

// isMergedFromAll reports whether a higher document adds to the field's value, and so does not take its place.
func (l layered) isMergedFromAll() bool {
	_, isObject := l.top().value.(map[string]any)
	return isObject || l.isAdditive()
}

// An EnvironmentLoss is a part of the environment that is gone, without a word.
type EnvironmentLoss struct {
	// Name is its dotted path in the spec, and Path where it was.
	Name string
	Path *field.Path

	// Removed is the list in which to say that it is to go.
	Removed *field.Path
}

// LostFromEnvironment takes a field that EnvironmentFields listed for an earlier spec. It returns nil if the
// environment still has it or has removed it, if another document has taken over, or if the Input names no key any more.
func (r *Request) LostFromEnvironment(name string) *EnvironmentLoss {
	env, path := r.environment, strings.Split(name, ".")
	if env == nil {
		return nil
	}
	at, depth := r.layers.at(path...), env.depthOf(path)
	isRemoved := slices.ContainsFunc(env.removed, func(removed []string) bool { return len(removed) <= len(path) && overlap(removed, path) })
	if depth == len(path) || isRemoved || (at.isSet() && !at.isMergedFromAll()) {
		return nil
	}
	gone := path[:depth+1]
	return &EnvironmentLoss{Name: strings.Join(gone, "."), Path: env.path.Child(gone[0], gone[1:]...), Removed: env.path.Child(removedFields)}
}
