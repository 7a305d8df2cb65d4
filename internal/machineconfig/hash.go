package machineconfig

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"math"
	"reflect"
	"slices"

	"github.com/siderolabs/talos/pkg/machinery/cel"
)

// maxHashDepth is deeper than any input, but for a cycle of pointers or absurd Helm values.
const maxHashDepth = 100

// A hasher digests Go values whole, unexported fields included, so that a new field cannot be forgotten.
// Encoding them as YAML would cost as much as generating a config. The digests are no stored format:
// they need only be the same within one build.
type hasher struct {
	buf []byte

	// failed means that the value has a part which cannot be hashed, such as a func.
	failed bool

	// expressions caches the text of CEL expressions. Every dedicated server's config has the same one.
	expressions map[cel.Expression][]byte
}

// digest returns false if the value cannot be hashed.
func (h *hasher) digest(value any) (string, bool) {
	h.buf, h.failed = h.buf[:0], false
	h.write(reflect.ValueOf(value), 0)
	sum := sha256.Sum256(h.buf)
	return string(sum[:]), !h.failed
}

// digestOf is for values that are only strings, bytes and numbers, which can always be hashed.
func digestOf(value any) string {
	sum, ok := new(hasher).digest(value)
	if !ok {
		panic("cannot hash a " + reflect.TypeOf(value).String())
	}
	return sum
}

func (h *hasher) writeNumber(n uint64) { h.buf = binary.AppendUvarint(h.buf, n) }

func (h *hasher) writeText(text string) {
	h.writeNumber(uint64(len(text)))
	h.buf = append(h.buf, text...)
}

// writeFlag returns the flag.
func (h *hasher) writeFlag(flag bool) bool {
	if h.buf = append(h.buf, 0); flag {
		h.buf[len(h.buf)-1] = 1
	}
	return flag
}

// write gives every part a fixed size or a length, so that no two values of one type have the same bytes.
func (h *hasher) write(v reflect.Value, depth int) {
	if h.failed = h.failed || depth > maxHashDepth; h.failed {
		return
	}
	switch kind := v.Kind(); {
	case kind == reflect.String:
		h.writeText(v.String())
	case kind == reflect.Bool:
		h.writeFlag(v.Bool())
	case v.CanInt():
		h.writeNumber(uint64(v.Int()))
	case v.CanUint():
		h.writeNumber(v.Uint())
	case v.CanFloat():
		h.writeNumber(math.Float64bits(v.Float()))
	case kind == reflect.Struct:
		h.writeStruct(v, depth)
	case kind == reflect.Array:
		h.writeItems(v, depth)
	case kind != reflect.Pointer && kind != reflect.Interface && kind != reflect.Slice && kind != reflect.Map:
		h.failed = true
	case h.writeFlag(v.IsNil()):
	case kind == reflect.Pointer:
		h.write(v.Elem(), depth+1)
	case kind == reflect.Interface:
		h.writeText(v.Elem().Type().String())
		h.write(v.Elem(), depth+1)
	case kind == reflect.Map:
		h.writeMap(v, depth)
	default:
		h.writeItems(v, depth)
	}
}

func (h *hasher) writeItems(v reflect.Value, depth int) {
	h.writeNumber(uint64(v.Len()))
	if v.Kind() == reflect.Slice && v.Type().Elem().Kind() == reflect.Uint8 {
		h.buf = append(h.buf, v.Bytes()...)
		return
	}
	for i := range v.Len() {
		h.write(v.Index(i), depth+1)
	}
}

// writeMap sorts the entries by their bytes.
func (h *hasher) writeMap(v reflect.Value, depth int) {
	h.writeNumber(uint64(v.Len()))
	start, entries := len(h.buf), make([][]byte, 0, v.Len())
	for entry := v.MapRange(); entry.Next(); {
		h.write(entry.Key(), depth+1)
		h.write(entry.Value(), depth+1)
		entries, h.buf = append(entries, bytes.Clone(h.buf[start:])), h.buf[:start]
	}
	slices.SortFunc(entries, bytes.Compare)
	for _, entry := range entries {
		h.buf = append(h.buf, entry...)
	}
}

// writeStruct skips only a func with the tag digest:"-". See onDemand.
func (h *hasher) writeStruct(v reflect.Value, depth int) {
	if v.Type() == reflect.TypeFor[cel.Expression]() && v.CanInterface() {
		expression, _ := reflect.TypeAssert[cel.Expression](v)
		h.writeExpression(expression)
		return
	}
	for i := range v.NumField() {
		if f := v.Field(i); f.Kind() != reflect.Func || v.Type().Field(i).Tag.Get("digest") != "-" {
			h.write(f, depth+1)
		}
	}
}

// writeExpression writes the text, which is what a config has, and not the syntax tree.
func (h *hasher) writeExpression(e cel.Expression) {
	text, isCached := h.expressions[e]
	if !isCached {
		var err error
		if text, err = e.MarshalText(); err != nil {
			h.failed = true
			return
		}
		if h.expressions == nil {
			h.expressions = map[cel.Expression][]byte{}
		}
		h.expressions[e] = text
	}
	h.writeText(string(text))
}
