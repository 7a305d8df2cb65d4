package spec

import (
	"encoding/json"
	"maps"
	"reflect"
	"strings"
	"sync"

	"k8s.io/apimachinery/pkg/runtime"
)

var (
	// freeFormType is the type of patches and Helm values, which have no schema.
	freeFormType = reflect.TypeFor[runtime.RawExtension]()

	unmarshalerType = reflect.TypeFor[json.Unmarshaler]()

	// fieldsByType caches the results of fieldsOf.
	fieldsByType sync.Map
)

// decode converts an unstructured object that dropInvalid has checked into an API type.
func decode(fields map[string]any, into any) error {
	return runtime.DefaultUnstructuredConverter.FromUnstructured(fields, into)
}

// fieldsOf returns the types of a struct's fields by JSON name, including embedded fields.
func fieldsOf(t reflect.Type) map[string]reflect.Type {
	cached, _ := fieldsByType.Load(t)
	if fields, ok := cached.(map[string]reflect.Type); ok {
		return fields
	}
	fields := map[string]reflect.Type{}
	for f := range t.Fields() {
		if name, _, _ := strings.Cut(f.Tag.Get("json"), ","); name != "" {
			fields[name] = f.Type
		} else if f.Anonymous {
			maps.Copy(fields, fieldsOf(f.Type))
		}
	}
	fieldsByType.Store(t, fields)
	return fields
}

func hasUnmarshaler(t reflect.Type) bool { return reflect.PointerTo(t).Implements(unmarshalerType) }

// splitPath splits a dotted path into field names, and reports whether the type has that
// field. The key of a label or an annotation stays in one piece, dots included.
func splitPath(t reflect.Type, path string) ([]string, bool) {
	for t.Kind() == reflect.Pointer || t.Kind() == reflect.Slice {
		t = t.Elem()
	}
	name, rest, more := strings.Cut(path, ".")
	var next reflect.Type
	switch {
	case t.Kind() == reflect.Map && t.Elem().Kind() == reflect.String:
		return []string{path}, path != ""
	case t.Kind() == reflect.Map:
		next = t.Elem()
	case t.Kind() == reflect.Struct && t != freeFormType:
		next = fieldsOf(t)[name]
	}
	if next == nil || !more {
		return []string{name}, next != nil
	}
	below, ok := splitPath(next, rest)
	return append([]string{name}, below...), ok
}
