package v1alpha1

// Limits of one cluster.
const (
	MaxNodes      = 500
	MaxOldNodes   = 250
	MaxPools      = 64
	MaxSites      = 16
	MaxPatchBytes = 256 << 10
)
