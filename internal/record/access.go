package record

// Access is what the cluster record keeps of revocations and of the rotation of the authorities.
type Access struct{}
