package record

// AcceptedFormat is the version of AcceptedSpec, and of the digests in Accepted.
const AcceptedFormat = 1

// Accepted identifies the last spec and Input that the function has accepted.
type Accepted struct {
	// Digest covers both, and Input the Input alone. They are keyed, so they also authenticate what is stored.
	Digest string `json:"digest"`
	Input  string `json:"input"`

	// TooLarge means that no Secret holds them.
	TooLarge bool `json:"tooLarge,omitempty"`
}

// AcceptedSpec is what the Secret of the last accepted spec holds, as gzipped JSON.
type AcceptedSpec struct {
	Format int `json:"format"`

	// Spec is the XR's own, without Crossplane's fields. Input is without its metadata, and has
	// the defaults from the environment under $environment if it names a key.
	Spec  map[string]any `json:"spec"`
	Input map[string]any `json:"input"`
}
