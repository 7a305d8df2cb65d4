package task

import (
	"encoding/json"
	"strings"
)

// A Manifest is a set of objects that sync applies or prunes, apart from all others.
type Manifest struct {
	// Name is a DNS subdomain. The workload cluster lists the manifest's objects under it.
	Name string `json:"name"`

	// Objects are applied, and so are those in the Downloads.
	Objects   []json.RawMessage `json:"objects,omitempty"`
	Downloads []Download        `json:"downloads,omitempty"`

	// Prune applies nothing. It deletes what was applied under the Name, except what is in
	// Listed, the objects that the manifest still has, or in Moved, those of all other manifests.
	Prune  bool        `json:"prune,omitempty"`
	Listed []ObjectRef `json:"listed,omitempty"`
	Moved  []ObjectRef `json:"moved,omitempty"`
}

// A Download is a file of the Gateway API's CRDs.
type Download struct {
	URL    string `json:"url"`
	SHA256 string `json:"sha256"`
}

// An ObjectRef names an object in any version. The namespace default is left empty.
type ObjectRef struct {
	Group     string `json:"group,omitempty"`
	Kind      string `json:"kind"`
	Namespace string `json:"namespace,omitempty"`
	Name      string `json:"name"`
}

func (r ObjectRef) String() string {
	return r.Kind + " " + strings.TrimPrefix(r.Namespace+"/"+r.Name, "/")
}

// IsNamespace reports whether the object is one.
func (r ObjectRef) IsNamespace() bool { return r.Group == "" && r.Kind == "Namespace" }

// IsCRD reports whether the object is a CustomResourceDefinition.
func (r ObjectRef) IsCRD() bool {
	return r.Group == "apiextensions.k8s.io" && r.Kind == "CustomResourceDefinition"
}

// HoldsData reports whether deleting the object would delete other objects or a volume. Sync never deletes one of those.
func (r ObjectRef) HoldsData() bool {
	return r.IsNamespace() || r.IsCRD() || (r.Group == "" && (r.Kind == "PersistentVolumeClaim" || r.Kind == "PersistentVolume"))
}

// AnnotationPrune is "true" on an object that sync has created for a manifest, and it deletes no
// other. A manifest may set it itself.
const AnnotationPrune = "talos.fn.crossplane.io/prune"

// The annotations by which Helm, and Talos and talosctl, know their own objects.
const (
	AnnotationHelmRelease    = "meta.helm.sh/release-name"
	AnnotationTalosInventory = "config.k8s.io/owning-inventory"
)
