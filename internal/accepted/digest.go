package accepted

import (
	"bufio"
	"crypto/sha256"
	"maps"
	"slices"
	"strconv"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functiontaloscluster/function-talos-cluster/internal/digest"
	"github.com/functiontaloscluster/function-talos-cluster/internal/naming"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
	"github.com/functiontaloscluster/function-talos-cluster/internal/spec"
)

const digestDigits = 32

// identify makes the digests of a cluster's documents. They are part of the stored format.
func identify(key digest.Key, owner naming.Identity, d spec.Documents) record.Accepted {
	input := key.Hash(digestDigits, "accepted input", owner.ID, sum(d.Input))
	return record.Accepted{Digest: key.Hash(digestDigits, "accepted spec", input, sum(d.Spec)), Input: input}
}

// sum hashes an object in a form of our own. That of JSON or protobuf may change with their libraries, and takes longer.
func sum(v object.Value) string {
	hash := sha256.New()
	w := canonicalWriter{bufio.NewWriterSize(hash, 1024)}
	w.object(v.Struct())
	_ = w.out.Flush() // a hash takes every write
	return string(hash.Sum(nil))
}

// A canonicalWriter writes each value after its type and its length, and an object's fields in order.
type canonicalWriter struct{ out *bufio.Writer }

func (w canonicalWriter) write(kind byte, length int, text string) {
	_, _ = w.out.Write(append(strconv.AppendInt(append(w.out.AvailableBuffer(), kind), int64(length), 10), ':'))
	_, _ = w.out.WriteString(text)
}

func (w canonicalWriter) text(kind byte, text string) { w.write(kind, len(text), text) }

func (w canonicalWriter) object(s *structpb.Struct) {
	fields := s.GetFields()
	w.write('o', len(fields), "")
	names := slices.AppendSeq(make([]string, 0, 16), maps.Keys(fields))
	slices.Sort(names)
	for _, name := range names {
		w.text('s', name)
		w.value(fields[name])
	}
}

func (w canonicalWriter) value(v *structpb.Value) {
	switch kind := v.GetKind().(type) {
	case *structpb.Value_StructValue:
		w.object(kind.StructValue)
	case *structpb.Value_ListValue:
		w.write('l', len(kind.ListValue.GetValues()), "")
		for _, item := range kind.ListValue.GetValues() {
			w.value(item)
		}
	case *structpb.Value_StringValue:
		w.text('s', kind.StringValue)
	case *structpb.Value_NumberValue:
		w.text('n', strconv.FormatFloat(kind.NumberValue, 'g', -1, 64))
	case *structpb.Value_BoolValue:
		w.text('b', strconv.FormatBool(kind.BoolValue))
	default:
		w.text('0', "")
	}
}
