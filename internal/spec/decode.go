package spec

import (
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"
	"strings"
	"sync"

	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
)

// Bounds on any spec or Input, far above what 500 nodes need. Fields that are
// repeated for each node or pool have tighter ones.
const (
	maxValues = 25000
	maxText   = 1024
	maxKeys   = 256

	// maxDepth is for patches and Helm values. Crossplane could not read a response with much more.
	maxDepth = 64

	// maxExact is the largest whole number that the protocol carries unchanged.
	maxExact = 1<<53 - 1
)

var (
	rawType         = reflect.TypeFor[runtime.RawExtension]()
	releaseType     = reflect.TypeFor[v1alpha1.Release]()
	unmarshalerType = reflect.TypeFor[json.Unmarshaler]()

	// fieldTypes caches fieldsOf.
	fieldTypes sync.Map
)

// fieldsOf has the types of a struct's fields, by their names in a manifest.
func fieldsOf(t reflect.Type) map[string]reflect.Type {
	cached, _ := fieldTypes.Load(t)
	if fields, ok := cached.(map[string]reflect.Type); ok {
		return fields
	}
	fields := map[string]reflect.Type{}
	for f := range t.Fields() {
		if name := jsonName(f); name != "" {
			fields[name] = f.Type
		} else if f.Anonymous {
			maps.Copy(fields, fieldsOf(f.Type))
		}
	}
	fieldTypes.Store(t, fields)
	return fields
}

func jsonName(f reflect.StructField) string {
	name, _, _ := strings.Cut(f.Tag.Get("json"), ",")
	return name
}

// A sieve fits an unstructured value to a type. A JSON decoder would stop at the
// first wrong type, and would not say in which item of a list it is.
type sieve struct {
	*validator

	values int
}

// sift takes out what a T cannot hold, and refuses it. Nulls go too, as they do at
// the API server. It reports whether the rest is worth reading.
func sift[T any](v *validator, path *field.Path, fields map[string]any) bool {
	s := &sieve{validator: v}
	s.object(path, fields, reflect.TypeFor[T]())
	return s.values <= maxValues
}

func decode(fields map[string]any, into any) error {
	data, err := json.Marshal(fields)
	if err != nil {
		return err
	}
	return json.Unmarshal(data, into)
}

// fits reports whether a value can stay.
func (s *sieve) fits(path *field.Path, value any, t reflect.Type) bool {
	if s.values++; s.values == maxValues+1 {
		s.add(field.Forbidden(path, fmt.Sprintf("up to here %s has more than %d values; shorten its longest list", path.Root(), maxValues)))
	}
	if s.values > maxValues {
		return false
	}
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	switch value := value.(type) {
	case map[string]any:
		if t.Kind() == reflect.Map {
			return s.entries(path, value, t.Elem())
		}
		if t.Kind() == reflect.Struct && !decodesItself(t) {
			s.object(path, value, t)
			return true
		}
	case []any:
		if t.Kind() == reflect.Slice {
			s.list(path, value, t.Elem())
			return true
		}
	}
	problem := misfit(value, t)
	if problem != "" {
		s.drop(path, problem)
	}
	return problem == ""
}

func (s *sieve) drop(path *field.Path, problem string) {
	s.add(field.TypeInvalid(path, field.OmitValueType{}, problem))
}

func (s *sieve) object(path *field.Path, fields map[string]any, t reflect.Type) {
	types := fieldsOf(t)
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		if types[name] == nil && s.values < maxValues {
			s.values++
			s.add(field.Forbidden(path.Child(name), "unknown field; "+suggest(name, types)))
			delete(fields, name)
		} else if fields[name] == nil || !s.fits(path.Child(name), fields[name], types[name]) {
			delete(fields, name)
		}
	}
}

func suggest(name string, types map[string]reflect.Type) string {
	known := slices.Sorted(maps.Keys(types))
	fold := func(s string) string { return strings.TrimSuffix(strings.ToLower(strings.ReplaceAll(s, "_", "")), "s") }
	if i := slices.IndexFunc(known, func(k string) bool { return fold(k) == fold(name) }); i >= 0 {
		return "write " + known[i]
	}
	return "remove it, or use one of " + strings.Join(known, ", ")
}

// list leaves a zero value for an item that it drops, so that the others keep their index.
func (s *sieve) list(path *field.Path, items []any, t reflect.Type) {
	for i := 0; i < len(items) && s.values <= maxValues; i++ {
		if !s.fits(path.Index(i), items[i], t) {
			items[i] = nil
		}
	}
}

func (s *sieve) entries(path *field.Path, entries map[string]any, t reflect.Type) bool {
	if len(entries) > maxKeys {
		s.drop(path, fmt.Sprintf("%d keys are too many; use at most %d", len(entries), maxKeys))
		return false
	}
	for _, key := range slices.Sorted(maps.Keys(entries)) {
		// An annotation or a piece of metadata may be long.
		if _, isText := entries[key].(string); isText && t.Kind() == reflect.String {
			continue
		}
		if entries[key] == nil || !s.fits(path.Key(key), entries[key], t) {
			delete(entries, key)
		} else if t == releaseType {
			s.lowerKey(path, entries, key)
		}
	}
	return true
}

// lowerKey reads a provider's name in any letter case, before defaults and locks go by it.
func (s *sieve) lowerKey(path *field.Path, entries map[string]any, key string) {
	lower := strings.ToLower(key)
	if lower == key {
		return
	}
	if entries[lower] != nil {
		s.drop(path.Key(key), "it is also listed as "+lower+"; remove one")
	} else {
		entries[lower] = entries[key]
	}
	delete(entries, key)
}

func decodesItself(t reflect.Type) bool { return reflect.PointerTo(t).Implements(unmarshalerType) }

// misfit says what is wrong with a value that has no parts to look at one by one.
// It never quotes one, which may be a password in the wrong place.
func misfit(value any, t reflect.Type) string {
	if t == rawType {
		if deeperThan(value, maxDepth) {
			return fmt.Sprintf("it is nested more than %d levels deep; flatten it", maxDepth)
		}
		return ""
	}
	got, fits := "nothing", false
	switch value := value.(type) {
	case string:
		if len(value) > maxText {
			return fmt.Sprintf("it has %d bytes; use at most %d", len(value), maxText)
		}
		got, fits = "text", t.Kind() == reflect.String
	case float64:
		whole := value == math.Trunc(value) && math.Abs(value) <= maxExact
		if !whole && t.Kind() == reflect.String {
			return "got a number that may have lost digits; put it in quotes"
		}
		got, fits = "a number", whole && (t.Kind() == reflect.Int64 || (t.Kind() == reflect.String && decodesItself(t)))
	case bool:
		got, fits = "a boolean", t.Kind() == reflect.Bool
	case []any:
		got = "a list"
	case map[string]any:
		got = "an object"
	}
	if t.Kind() == reflect.Struct && decodesItself(t) {
		if err := decode(map[string]any{"": value}, reflect.New(reflect.MapOf(reflect.TypeFor[string](), t)).Interface()); err != nil {
			return "correct it: " + err.Error()
		}
		return ""
	}
	if fits {
		return ""
	}
	return "got " + got + "; use " + describe(t)
}

func describe(t reflect.Type) string {
	switch t.Kind() {
	case reflect.String:
		return "text, in quotes if it looks like a number or a boolean"
	case reflect.Bool:
		return "true or false, without quotes"
	case reflect.Slice:
		return "a list"
	case reflect.Map, reflect.Struct:
		return "an object"
	default:
		return "a whole number of at most 15 digits, without quotes"
	}
}

func deeperThan(value any, levels int) bool {
	if levels < 0 {
		return true
	}
	switch value := value.(type) {
	case []any:
		return slices.ContainsFunc(value, func(item any) bool { return deeperThan(item, levels-1) })
	case map[string]any:
		for _, item := range value {
			if deeperThan(item, levels-1) {
				return true
			}
		}
	}
	return false
}

// Causes leaves out the errors that only follow from a value having been dropped,
// such as that a count in quotes is missing.
func Causes(errs field.ErrorList) field.ErrorList {
	dropped := map[string]bool{}
	for _, err := range errs {
		if err.Type == field.ErrorTypeTypeInvalid {
			dropped[err.Field] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(errs), func(err *field.Error) bool {
		for path := err.Field; path != "" && err.Type != field.ErrorTypeTypeInvalid; path = path[:max(0, strings.LastIndexAny(path, ".["))] {
			if dropped[path] {
				return true
			}
		}
		return false
	})
}
