package workload

import (
	"encoding/json"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
)

// Encode gives an object's JSON with sorted keys, and without the empty structs that its Go type
// cannot leave out. The JSON is hashed, so any other bytes make every cluster run the sync step.
func Encode(o runtime.Object) (json.RawMessage, error) {
	fields, err := runtime.DefaultUnstructuredConverter.ToUnstructured(o)
	if err != nil {
		return nil, err
	}
	delete(fields, "status")
	spec, _ := fields["spec"].(map[string]any)
	for _, name := range []string{"strategy", "updateStrategy"} {
		if strategy, _ := spec[name].(map[string]any); len(strategy) == 0 {
			delete(spec, name)
		}
	}
	return json.Marshal(fields)
}

// TolerationValues gives tolerations as a chart's values have them. It writes no value and no time limit.
func TolerationValues(tolerations []corev1.Toleration) []map[string]any {
	out := make([]map[string]any, len(tolerations))
	for i, t := range tolerations {
		out[i] = map[string]any{"operator": string(t.Operator)}
		if t.Key != "" {
			out[i]["key"] = t.Key
		}
		if t.Effect != "" {
			out[i]["effect"] = string(t.Effect)
		}
	}
	return out
}
