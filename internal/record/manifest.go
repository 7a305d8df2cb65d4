package record

// A Manifest is what sync has done with one manifest.
type Manifest struct {
	// Digest covers the content that was last applied in full. It is empty until the first success.
	Digest string `json:"digest,omitempty"`

	// Unfinished means that a step has begun since, and may have changed the objects.
	Unfinished bool `json:"unfinished,omitempty"`

	// Refs covers the names of the objects that a step was last given. Unpruned means that an earlier one had others.
	Refs     string `json:"refs,omitempty"`
	Unpruned bool   `json:"unpruned,omitempty"`

	// DependsOn lists the charts and manifests that must outlast it, separated by spaces.
	DependsOn string `json:"dependsOn,omitempty"`
}

// Has reports whether the workload cluster has the content of a digest.
func (m Manifest) Has(digest string) bool { return m.Digest == digest && !m.Unfinished }

// A ManifestStep says what a sync step does with a manifest.
type ManifestStep struct {
	Name   string         `json:"name,omitempty"`
	Action ManifestAction `json:"action,omitempty"`

	// Digest, Refs and DependsOn become those of the Manifest. The Digest of a step that deletes covers what it spares.
	Digest    string `json:"digest,omitempty"`
	Refs      string `json:"refs,omitempty"`
	DependsOn string `json:"dependsOn,omitempty"`
}

// A ManifestAction is a kind of ManifestStep.
type ManifestAction string

// PruneManifest deletes the objects that a manifest has dropped, and RemoveManifest all that it had.
const (
	ApplyManifest  ManifestAction = "apply"
	PruneManifest  ManifestAction = "prune"
	RemoveManifest ManifestAction = "remove"
)

// HasManifest reports whether the step is a sync of one manifest.
func (s Step) HasManifest() bool { return s.Manifest.Name != "" }
