package render

import (
	"bufio"
	"io"
	"maps"
	"math"
	"os"
	"slices"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"go.yaml.in/yaml/v2"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/observed"
)

// epoch is the fixed timestamp that `crossplane render` uses, so that two outputs can be compared.
const epoch = "2024-01-01T00:00:00Z"

// Output returns the XR with its status and conditions, then the composed resources sorted by composition name.
func Output(req *fnv1.RunFunctionRequest, rsp *fnv1.RunFunctionResponse) []object.Value {
	text := structpb.NewStringValue
	xr, composite := object.Of(req.GetObserved().GetComposite().GetResource()), rsp.GetDesired().GetComposite()
	ready := &fnv1.Condition{Type: "Ready", Reason: "Creating"}
	if composite.GetReady() == fnv1.Ready_READY_TRUE {
		ready.Status, ready.Reason = fnv1.Status_STATUS_CONDITION_TRUE, "Available"
	}
	conditions := &structpb.ListValue{}
	for _, c := range append([]*fnv1.Condition{ready}, rsp.GetConditions()...) {
		fields := map[string]*structpb.Value{"type": text(c.GetType()), "status": text("False"), "reason": text(c.GetReason()), "lastTransitionTime": text(epoch)}
		if c.GetStatus() == fnv1.Status_STATUS_CONDITION_TRUE {
			fields["status"] = text("True")
		}
		if c.Message != nil {
			fields["message"] = text(c.GetMessage())
		}
		conditions.Values = append(conditions.Values, structpb.NewStructValue(&structpb.Struct{Fields: fields}))
	}
	head := object.Of(composite.GetResource()).With(structpb.NewListValue(conditions), "status", "conditions")
	for _, path := range [][]string{{"apiVersion"}, {"kind"}, {"metadata", "name"}, {"metadata", "namespace"}} {
		if value := xr.Text(path...); value != "" {
			head = head.With(text(value), path...)
		}
	}
	out := []object.Value{head}
	resources := rsp.GetDesired().GetResources()
	for _, name := range slices.Sorted(maps.Keys(resources)) {
		out = append(out, object.Of(resources[name].GetResource()).
			With(text(name), "metadata", "annotations", observed.AnnotationResourceName).
			With(text(xr.Name()), "metadata", "labels", "crossplane.io/composite"))
	}
	return out
}

// Turn line wrapping off: in a diff, it makes one changed word look like many changed lines.
func init() { yaml.FutureLineWrap() } //nolint:gochecknoinits // It sets a global of the library, which races with any encoding.

// Print writes YAML documents, in the dialect that kubectl reads.
func Print(w io.Writer, objects []object.Value) error {
	buffered := bufio.NewWriter(w)
	for _, v := range objects {
		data, err := yaml.Marshal(printable(structpb.NewStructValue(v.Struct())))
		if err != nil {
			return err
		}
		// Flush returns any error from these writes.
		_, _ = buffered.WriteString("---\n")
		_, _ = buffered.Write(data)
	}
	return buffered.Flush()
}

// printable sorts keys, and turns whole numbers into integers so that an id is not printed with an exponent.
func printable(v *structpb.Value) any {
	switch kind := v.GetKind().(type) {
	case *structpb.Value_StructValue:
		fields := kind.StructValue.GetFields()
		out := make(yaml.MapSlice, 0, len(fields))
		for _, key := range slices.Sorted(maps.Keys(fields)) {
			out = append(out, yaml.MapItem{Key: key, Value: printable(fields[key])})
		}
		return out
	case *structpb.Value_ListValue:
		out := make([]any, len(kind.ListValue.GetValues()))
		for i, item := range kind.ListValue.GetValues() {
			out[i] = printable(item)
		}
		return out
	case *structpb.Value_NumberValue:
		if n := kind.NumberValue; n == math.Trunc(n) && math.Abs(n) < 1<<63 {
			return int64(n)
		}
	}
	return v.AsInterface()
}

// writeConfigs writes each machine config to a file that only its owner can read.
func writeConfigs(dir string, objects []object.Value) error {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close()
	for _, v := range objects {
		if v.Label(v1alpha1.LabelComponent) != v1alpha1.ComponentMachineConfig {
			continue
		}
		// Remove an existing file first, because WriteFile would keep its permissions.
		name := v.Name() + ".yaml"
		if err := root.Remove(name); err != nil && !os.IsNotExist(err) {
			return err
		}
		if err := root.WriteFile(name, v.Data(v1alpha1.KeyConfig), 0o600); err != nil {
			return err
		}
	}
	return nil
}
