package spec

import (
	"sigs.k8s.io/yaml"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
)

// Manifest is the TalosCluster or its claim as its owner would apply it, without the Input's defaults.
func (r *Request) Manifest() ([]byte, error) {
	return yaml.Marshal(map[string]any{
		"apiVersion": v1alpha1.APIVersion, "kind": r.Kind,
		"metadata": map[string]any{"name": r.Name, "namespace": r.Namespace},
		"spec":     r.layers.sources[len(r.layers.sources)-1].value,
	})
}
