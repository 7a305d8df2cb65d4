package object

import (
	"encoding/json"
	"fmt"
	"maps"

	"github.com/crossplane/function-sdk-go/errors"
	"google.golang.org/protobuf/types/known/structpb"
)

// Build converts an unstructured object. Besides what structpb takes, it may
// hold []string, []map[string]any, map[string]string, a fmt.Stringer such as an
// address, and a Value, which is shared and not copied. Bytes become base64.
func Build(fields map[string]any) (*structpb.Struct, error) { return buildMap(fields) }

// From turns a typed object into an unstructured one.
func From(typed any) (map[string]any, error) {
	data, err := json.Marshal(typed)
	if err != nil {
		return nil, errors.Wrapf(err, "cannot encode %T", typed)
	}
	var fields map[string]any
	return fields, errors.Wrapf(json.Unmarshal(data, &fields), "cannot decode %T", typed)
}

func build(v any) (*structpb.Value, error) {
	switch v := v.(type) {
	case string:
		return structpb.NewValue(v)
	case Value:
		if !v.Exists() {
			return structpb.NewNullValue(), nil
		}
		return v.v, nil
	case map[string]any:
		s, err := buildMap(v)
		return structpb.NewStructValue(s), err
	case map[string]string:
		s, err := buildMap(v)
		return structpb.NewStructValue(s), err
	case []any:
		return buildList(v)
	case []string:
		return buildList(v)
	case []map[string]any:
		return buildList(v)
	case []map[string]string:
		return buildList(v)
	case json.Number:
		return structpb.NewValue(v)
	case fmt.Stringer:
		return structpb.NewValue(v.String())
	}
	return structpb.NewValue(v)
}

func buildMap[T any](fields map[string]T) (*structpb.Struct, error) {
	s := &structpb.Struct{Fields: make(map[string]*structpb.Value, len(fields))}
	for key, field := range fields {
		v, err := build(field)
		if err != nil {
			return nil, errors.Wrap(err, key)
		}
		s.Fields[key] = v
	}
	return s, nil
}

func buildList[T any](items []T) (*structpb.Value, error) {
	list := &structpb.ListValue{Values: make([]*structpb.Value, len(items))}
	for i, item := range items {
		v, err := build(item)
		if err != nil {
			return nil, err
		}
		list.Values[i] = v
	}
	return structpb.NewListValue(list), nil
}

// With returns a copy of an object in which a path leads to another value, or to
// none if that is nil. What is off the path is shared.
func (v Value) With(value *structpb.Value, path ...string) Value {
	if len(path) == 0 {
		return Value{value}
	}
	fields := make(map[string]*structpb.Value, len(v.v.GetStructValue().GetFields())+1)
	maps.Copy(fields, v.v.GetStructValue().GetFields())
	if fields[path[0]] = v.Get(path[0]).With(value, path[1:]...).v; fields[path[0]] == nil {
		delete(fields, path[0])
	}
	return Value{structpb.NewStructValue(&structpb.Struct{Fields: fields})}
}

// Size is close to an object's size on the wire, and quicker than the real thing.
func Size(s *structpb.Struct) int {
	size := 0
	for key, v := range s.GetFields() {
		size += len(key) + 6 + valueSize(v)
	}
	return size
}

func valueSize(v *structpb.Value) int {
	switch kind := v.GetKind().(type) {
	case *structpb.Value_StringValue:
		return len(kind.StringValue) + 3
	case *structpb.Value_StructValue:
		return Size(kind.StructValue) + 4
	case *structpb.Value_ListValue:
		size := 4
		for _, item := range kind.ListValue.GetValues() {
			size += valueSize(item) + 2
		}
		return size
	}
	return 9
}

// Merge lays one object over another, field by field and lists whole. It changes neither.
func Merge(base, over map[string]any) map[string]any {
	out := make(map[string]any, len(base)+len(over))
	maps.Copy(out, base)
	for key, value := range over {
		below, belowIsObject := out[key].(map[string]any)
		if above, ok := value.(map[string]any); ok && belowIsObject {
			value = Merge(below, above)
		}
		out[key] = value
	}
	return out
}
