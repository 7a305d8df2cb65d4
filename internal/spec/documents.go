package spec

import (
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
)

// Documents are the two that a Request is made from, as they were written.
type Documents struct {
	// Spec is the XR's own, without Crossplane's fields. Input is without its metadata, and has its part of the environment.
	Spec, Input object.Value
}

// DocumentsOf takes them from an XR and an Input, which need not be valid.
func DocumentsOf(xr, input object.Value) Documents {
	return Documents{Spec: withoutCrossplaneFields(xr.Get("spec")), Input: input.With(nil, "metadata")}
}

func withoutCrossplaneFields(spec object.Value) object.Value {
	for _, name := range crossplaneFields {
		if spec.Get(name).Exists() {
			spec = spec.With(nil, name)
		}
	}
	return spec
}

// InXR returns an XR with this spec in the place of its own. Crossplane's fields stay as the XR has them.
func (d Documents) InXR(xr object.Value) object.Value {
	fields := map[string]*structpb.Value{}
	for name, value := range d.Spec.Struct().GetFields() {
		fields[name] = value
	}
	for _, name := range crossplaneFields {
		if delete(fields, name); xr.Get("spec", name).Exists() {
			fields[name] = xr.Get("spec").Struct().GetFields()[name]
		}
	}
	return xr.With(structpb.NewStructValue(&structpb.Struct{Fields: fields}), "spec")
}

// WithInput returns the same spec with another Input.
func (d Documents) WithInput(input object.Value) Documents {
	d.Input = input
	return d
}
