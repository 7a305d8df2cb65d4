package render

import (
	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// maskAddonSecrets masks the copies of charts' values and the tasks with a manifest, also without --redact. Nothing is done with a rendered one.
func maskAddonSecrets(objects []object.Value) []object.Value {
	out := make([]object.Value, len(objects))
	for i, v := range objects {
		out[i] = v
		if v.Text("kind") != "Secret" {
			continue
		}
		t, _ := task.Decode(v.Data(task.SecretKey)) // any other Secret gives the zero value
		if v.Label(v1alpha1.LabelComponent) == v1alpha1.ComponentAddon || t.Manifest != nil {
			out[i] = redactSecret(v, nil, false)
		}
	}
	return out
}
