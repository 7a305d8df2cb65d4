package spec

import (
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
)

// Limits on any spec or Input, far above what 500 nodes need. Fields that are
// repeated for each node or pool have tighter limits, which are checked later.
const (
	maxValues    = 25000
	maxTextBytes = 1024
	maxMapKeys   = 256

	// maxDepth applies to patches and Helm values. Crossplane cannot read a response that is nested much deeper.
	maxDepth = 64

	// maxExactInt is the largest integer that survives the protocol, which carries numbers as float64.
	maxExactInt = 1<<53 - 1
)

var releaseType = reflect.TypeFor[v1alpha1.Release]()

// A typeChecker compares an unstructured value with an API type, and removes what does not fit.
//
// No library does this job. sigs.k8s.io/json reports only the first wrong type, without its
// list index, and then no unknown fields. The API server's OpenAPI validator reports every
// wrong type, but suggests no fix, removes nothing, and takes longer than all the rest of Load.
type typeChecker struct {
	*validator

	// values counts the values visited so far.
	values int

	// hasPlaceholders is true once one has been dropped.
	hasPlaceholders bool
}

// dropInvalid removes every field that a T cannot hold, and records an error for each, so that
// the rest can still be validated. It removes nulls silently, as the API server does. It
// returns false if the rest cannot be judged: there are too many values, or some are placeholders.
func dropInvalid[T any](v *validator, path *field.Path, fields map[string]any) bool {
	c := &typeChecker{validator: v}
	c.checkStruct(path, fields, reflect.TypeFor[T]())
	return c.values <= maxValues && !c.hasPlaceholders
}

// check reports whether a value can stay. The path is a function because most values never need theirs.
func (c *typeChecker) check(path func() *field.Path, value any, t reflect.Type) bool {
	c.values++
	if c.values == maxValues+1 {
		c.add(field.Forbidden(path(), fmt.Sprintf("%s has more than %d values; shorten its longest list", path().Root(), maxValues)))
	}
	if c.values > maxValues {
		return false
	}
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	switch value := value.(type) {
	case map[string]any:
		if t.Kind() == reflect.Map {
			return c.checkMap(path(), value, t.Elem())
		}
		if t.Kind() == reflect.Struct && !hasUnmarshaler(t) {
			c.checkStruct(path(), value, t)
			return true
		}
	case []any:
		if t.Kind() == reflect.Slice {
			c.checkList(path(), value, t.Elem())
			return true
		}
	}
	problem := placeholderError(value)
	if problem != "" {
		c.hasPlaceholders = true
	} else {
		problem = typeError(value, t)
	}
	if problem != "" {
		c.addDropped(path(), problem)
	}
	return problem == ""
}

func (c *typeChecker) checkStruct(path *field.Path, fields map[string]any, t reflect.Type) {
	types := fieldsOf(t)
	for _, name := range appendSortedKeys(make([]string, 0, 16), fields) {
		if types[name] == nil && c.values < maxValues {
			c.values++
			c.add(field.Forbidden(path.Child(name), "unknown field; "+suggestField(name, types)))
			delete(fields, name)
			continue
		}
		if fields[name] == nil || !c.check(func() *field.Path { return path.Child(name) }, fields[name], types[name]) {
			delete(fields, name)
		}
	}
}

// checkList sets an invalid item to nil, so that the other items keep their index.
func (c *typeChecker) checkList(path *field.Path, items []any, t reflect.Type) {
	for i, item := range items {
		if c.values > maxValues {
			return
		}
		if !c.check(func() *field.Path { return path.Index(i) }, item, t) {
			items[i] = nil
		}
	}
}

// checkMap reports whether the map can stay.
func (c *typeChecker) checkMap(path *field.Path, entries map[string]any, t reflect.Type) bool {
	if len(entries) > maxMapKeys {
		c.addDropped(path, fmt.Sprintf("%d keys are too many; use at most %d", len(entries), maxMapKeys))
		return false
	}
	for _, key := range appendSortedKeys(make([]string, 0, 16), entries) {
		// maxTextBytes does not apply here: annotations and instance metadata can be long.
		if _, isText := entries[key].(string); isText && t.Kind() == reflect.String {
			continue
		}
		if entries[key] == nil || !c.check(func() *field.Path { return path.Key(key) }, entries[key], t) {
			delete(entries, key)
		} else if t == releaseType {
			c.lowerCaseKey(path, entries, key)
		}
	}
	return true
}

// lowerCaseKey normalises a provider's name under an addon's providers. That must happen
// before defaults and locks are matched against it.
func (c *typeChecker) lowerCaseKey(path *field.Path, entries map[string]any, key string) {
	lower := strings.ToLower(key)
	if lower == key {
		return
	}
	if entries[lower] != nil {
		c.addDropped(path.Key(key), "it is also listed as "+lower+"; remove one")
	} else {
		entries[lower] = entries[key]
	}
	delete(entries, key)
}

// appendSortedKeys fills the caller's buffer, which can then stay on the stack.
func appendSortedKeys(buffer []string, m map[string]any) []string {
	for key := range m {
		buffer = append(buffer, key)
	}
	slices.Sort(buffer)
	return buffer
}

// suggestField returns the remedy for an unknown field: the right spelling, or else all known fields.
func suggestField(name string, types map[string]reflect.Type) string {
	known := slices.Sorted(maps.Keys(types))
	fold := func(s string) string { return strings.TrimSuffix(strings.ToLower(strings.ReplaceAll(s, "_", "")), "s") }
	if i := slices.IndexFunc(known, func(k string) bool { return fold(k) == fold(name) }); i >= 0 {
		return "write " + known[i]
	}
	return "remove it, or use one of " + strings.Join(known, ", ")
}

// typeError says why a type cannot hold a value, or returns "" if it can. It never quotes
// the value, which may be a password in the wrong field.
func typeError(value any, t reflect.Type) string {
	if t == freeFormType {
		if deeperThan(value, maxDepth) {
			return fmt.Sprintf("it is nested more than %d levels deep; flatten it", maxDepth)
		}
		return ""
	}
	wantsText := t.Kind() == reflect.String
	got, fits := "nothing", false
	switch value := value.(type) {
	case string:
		if len(value) > maxTextBytes {
			return fmt.Sprintf("it has %d bytes; use at most %d", len(value), maxTextBytes)
		}
		got, fits = "text", wantsText
	case float64:
		isInteger := value == math.Trunc(value) && math.Abs(value) <= maxExactInt
		if !isInteger && wantsText {
			return "got a number that may have lost digits; put it in quotes"
		}
		// Ids and ports are strings whose unmarshalers accept a number too.
		takesInteger := t.Kind() == reflect.Int64 || (wantsText && hasUnmarshaler(t))
		got, fits = "a number", isInteger && takesInteger
	case bool:
		got, fits = "a boolean", t.Kind() == reflect.Bool
	case []any:
		got = "a list"
	case map[string]any:
		got = "an object"
	}
	if t.Kind() == reflect.Struct && hasUnmarshaler(t) {
		return unmarshalerError(value, t)
	}
	if fits {
		return ""
	}
	return "got " + got + "; use " + describeType(t)
}

// unmarshalerError lets a type with its own syntax, such as a resource quantity, check a value.
func unmarshalerError(value any, t reflect.Type) string {
	data, err := json.Marshal(value)
	if err == nil {
		err = json.Unmarshal(data, reflect.New(t).Interface())
	}
	if err != nil {
		return "correct it: " + err.Error()
	}
	return ""
}

func describeType(t reflect.Type) string {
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
