package record

// Access is what the cluster record keeps of revocations and of the rotation of the authorities.
type Access struct {
	Kubeconfigs Kubeconfigs `json:"kubeconfigs,omitzero"`

	// Bound is a digest of the administrators' bindings that sync last put in the workload cluster.
	Bound string `json:"bound,omitempty"`

	Rotation Rotation `json:"rotation,omitzero"`
}

// Kubeconfigs says which generations of kubeconfig are to work. Neither number ever falls.
type Kubeconfigs struct {
	// Newest is the highest spec.access.generation so far.
	Newest int64 `json:"newest,omitempty"`

	// InUse is that of the kubeconfig Secret. It works beside the Newest until the Secret is seen to have that one.
	InUse int64 `json:"inUse,omitempty"`
}

// Max has the higher of each number.
func (k Kubeconfigs) Max(other Kubeconfigs) Kubeconfigs {
	return Kubeconfigs{Newest: max(k.Newest, other.Newest), InUse: max(k.InUse, other.InUse)}
}

// Latest takes from another copy what is further on there, so that a record which is put back from a backup undoes nothing.
func (a Access) Latest(other Access) Access {
	a.Kubeconfigs = a.Kubeconfigs.Max(other.Kubeconfigs)
	if other.Rotation.Reached().Compare(a.Rotation.Reached()) > 0 {
		return a.WithRotation(other.Rotation)
	}
	return a
}

// WithRotation makes a sync due when a rotation ends, because extension API servers accept the dropped authority until then.
func (a Access) WithRotation(r Rotation) Access {
	if r.LastEnded() > a.Rotation.LastEnded() {
		a.Bound = ""
	}
	a.Rotation = r
	return a
}
