package object

import "google.golang.org/protobuf/types/known/structpb"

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
