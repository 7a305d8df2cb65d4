package v1alpha1

// A Volume is a cloud disk that each node of a pool has.
type Volume struct {
	// Name identifies the volume, which is mounted at /var/mnt/<name>.
	// +required
	// +kubebuilder:validation:MaxLength=24
	// +kubebuilder:validation:Format=dns-label
	Name string `json:"name"`

	// Enabled set to false deletes the disks and their data, and then only the name is needed. Default: true.
	Enabled *bool `json:"enabled,omitempty"`

	// SizeGB is each disk's size. It can grow, and never shrink. Required.
	// +kubebuilder:validation:Minimum=0
	SizeGB int64 `json:"sizeGB,omitempty"`

	// Type is the kind of disk: sbs_5k (default) or sbs_15k on Scaleway, and pd-balanced (default), pd-ssd or pd-standard on Google Cloud. Only a new node gets another.
	// +kubebuilder:validation:Format=cloud-name
	Type string `json:"type,omitempty"`
}
