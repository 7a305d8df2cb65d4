package object

import (
	"encoding/json"
	"fmt"
	"maps"
	"unicode/utf8"

	"github.com/crossplane/function-sdk-go/errors"
	"google.golang.org/protobuf/types/known/structpb"
)

// Build converts an unstructured object. Besides what structpb takes, it may
// hold []string, []map[string]any, map[string]string, a fmt.Stringer such as an
// address, and a Value, which is shared and not copied. Bytes become base64.
func Build(fields map[string]any) (*structpb.Struct, error) { return new(Builder).Build(fields) }

// A Builder is Build for many objects. A value of structpb is two or three small allocations, and a
// large cluster has a hundred thousand. A Builder allocates them in blocks. Its zero value is ready for use.
type Builder struct {
	texts   blocks[textValue]
	objects blocks[objectValue]
}

type textValue struct {
	value structpb.Value
	kind  structpb.Value_StringValue
}

type objectValue struct {
	value  structpb.Value
	kind   structpb.Value_StructValue
	object structpb.Struct
}

// blocks hands out zero values from blocks that double in size, so that a small object wastes little.
type blocks[T any] struct {
	free []T
	size int
}

func (b *blocks[T]) next() *T {
	const largest = 128
	if len(b.free) == 0 {
		b.size = min(max(2*b.size, 2), largest)
		b.free = make([]T, b.size)
	}
	item := &b.free[0]
	b.free = b.free[1:]
	return item
}

// Build is as the function of that name.
func (b *Builder) Build(fields map[string]any) (*structpb.Struct, error) {
	v, err := buildMap(b, fields, (*Builder).Value)
	return v.GetStructValue(), err
}

// From turns a typed object into an unstructured one.
func From(typed any) (map[string]any, error) {
	data, err := json.Marshal(typed)
	if err != nil {
		return nil, errors.Wrapf(err, "cannot encode %T", typed)
	}
	var fields map[string]any
	return fields, errors.Wrapf(json.Unmarshal(data, &fields), "cannot decode %T", typed)
}

// Value converts anything that may be a field of an object.
func (b *Builder) Value(v any) (*structpb.Value, error) {
	switch v := v.(type) {
	case string:
		return b.text(v)
	case Value:
		if !v.Exists() {
			return structpb.NewNullValue(), nil
		}
		return v.v, nil
	case map[string]any:
		return buildMap(b, v, (*Builder).Value)
	case map[string]string:
		return b.textMap(v)
	case []any:
		return buildList(b, v, (*Builder).Value)
	case []string:
		return buildList(b, v, (*Builder).text)
	case []map[string]any:
		return buildList(b, v, func(b *Builder, item map[string]any) (*structpb.Value, error) { return b.Value(item) })
	case []map[string]string:
		return buildList(b, v, (*Builder).textMap)
	case json.Number:
		return structpb.NewValue(v)
	case fmt.Stringer:
		return b.text(v.String())
	}
	return structpb.NewValue(v)
}

func (b *Builder) text(text string) (*structpb.Value, error) {
	if !utf8.ValidString(text) {
		return structpb.NewValue(text) // for its error
	}
	t := b.texts.next()
	t.kind.StringValue, t.value.Kind = text, &t.kind
	return &t.value, nil
}

func (b *Builder) textMap(fields map[string]string) (*structpb.Value, error) {
	return buildMap(b, fields, (*Builder).text)
}

func buildMap[T any](b *Builder, fields map[string]T, build func(*Builder, T) (*structpb.Value, error)) (*structpb.Value, error) {
	o := b.objects.next()
	o.object.Fields = make(map[string]*structpb.Value, len(fields))
	o.kind.StructValue, o.value.Kind = &o.object, &o.kind
	for key, field := range fields {
		v, err := build(b, field)
		if err != nil {
			return nil, errors.Wrap(err, key)
		}
		o.object.Fields[key] = v
	}
	return &o.value, nil
}

func buildList[T any](b *Builder, items []T, build func(*Builder, T) (*structpb.Value, error)) (*structpb.Value, error) {
	list := &structpb.ListValue{Values: make([]*structpb.Value, len(items))}
	for i, item := range items {
		v, err := build(b, item)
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
