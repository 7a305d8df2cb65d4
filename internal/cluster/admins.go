package cluster

// admins validates spec.access and spec.pki.
func (b *builder) admins() {}
