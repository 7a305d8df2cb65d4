package cluster

import (
	"k8s.io/utils/ptr"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
)

func (c *Cluster) encryptionOf(spec *v1alpha1.Pool) record.Encryption {
	switch ptr.Deref(spec.DiskEncryption, c.DiskEncryption) {
	case c.DiskEncryption:
		return ""
	case true:
		return record.EncryptionOn
	}
	return record.EncryptionOff
}

// Encrypts reports whether the STATE and EPHEMERAL volumes of a node of this shape are encrypted.
func (c *Cluster) Encrypts(shape record.Shape) bool {
	if shape.Encryption == "" {
		return c.DiskEncryption
	}
	return shape.Encryption == record.EncryptionOn
}
