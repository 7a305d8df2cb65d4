// Package object reads and builds the protocol's unstructured objects directly.
// The SDK's helpers pass each one through JSON, which would cost more than all
// else that the function does.
package object

import (
	"encoding/base64"

	"google.golang.org/protobuf/types/known/structpb"
)

// A Value is an object, or a part of one. What is absent, or of another type
// than asked for, reads as a zero value.
type Value struct{ v *structpb.Value }

// Of wraps an object, which may be nil.
func Of(s *structpb.Struct) Value {
	if s == nil {
		return Value{}
	}
	return Value{structpb.NewStructValue(s)}
}

// Exists reports whether there is a value.
func (v Value) Exists() bool { return v.v != nil }

// Get follows field names.
func (v Value) Get(path ...string) Value {
	at := v.v
	for _, name := range path {
		at = at.GetStructValue().GetFields()[name]
	}
	return Value{at}
}

// Text returns the string at a path.
func (v Value) Text(path ...string) string { return v.Get(path...).v.GetStringValue() }

// Int returns the number at a path.
func (v Value) Int(path ...string) int64 { return int64(v.Get(path...).v.GetNumberValue()) }

// Bool returns the boolean at a path.
func (v Value) Bool(path ...string) bool { return v.Get(path...).v.GetBoolValue() }

// List returns the items at a path.
func (v Value) List(path ...string) []Value {
	items := v.Get(path...).v.GetListValue().GetValues()
	out := make([]Value, len(items))
	for i, item := range items {
		out[i] = Value{item}
	}
	return out
}

// First returns the first item at a path: Terraform's single blocks are lists.
func (v Value) First(path ...string) Value {
	if items := v.Get(path...).v.GetListValue().GetValues(); len(items) > 0 {
		return Value{items[0]}
	}
	return Value{}
}

// Map copies the object at a path. It is never nil.
func (v Value) Map(path ...string) map[string]any {
	return v.Get(path...).v.GetStructValue().AsMap()
}

// Struct returns the object itself.
func (v Value) Struct() *structpb.Struct { return v.v.GetStructValue() }

// Any copies the value.
func (v Value) Any() any { return v.v.AsInterface() }

// Keys lists the fields of the object at a path, in no order.
func (v Value) Keys(path ...string) []string {
	fields := v.Get(path...).v.GetStructValue().GetFields()
	out := make([]string, 0, len(fields))
	for key := range fields {
		out = append(out, key)
	}
	return out
}

// Name returns metadata.name.
func (v Value) Name() string { return v.Text("metadata", "name") }

// Label returns a label's value.
func (v Value) Label(key string) string { return v.Text("metadata", "labels", key) }

// Annotation returns an annotation's value.
func (v Value) Annotation(key string) string { return v.Text("metadata", "annotations", key) }

// Deleting reports whether the object is being deleted.
func (v Value) Deleting() bool { return v.Text("metadata", "deletionTimestamp") != "" }

// Condition returns the condition of a type.
func (v Value) Condition(conditionType string) Value {
	for _, c := range v.Get("status", "conditions").v.GetListValue().GetValues() {
		if (Value{c}).Text("type") == conditionType {
			return Value{c}
		}
	}
	return Value{}
}

// Is reports whether the condition of a type is true.
func (v Value) Is(conditionType string) bool {
	return v.Condition(conditionType).Text("status") == "True"
}

// Data returns a key of a Secret, or nil. It reads stringData too, because
// `crossplane render` passes Secrets on as they were typed.
func (v Value) Data(key string) []byte {
	if text := v.Get("stringData", key); text.Exists() {
		return []byte(text.Text())
	}
	data, err := base64.StdEncoding.DecodeString(v.Text("data", key))
	if err != nil || len(data) == 0 {
		return nil
	}
	return data
}
