package cluster

import (
	"slices"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
)

func (c *Cluster) encryptionOf(spec *v1alpha1.Pool) record.Encryption {
	switch or(spec.DiskEncryption, c.DiskEncryption) {
	case c.DiskEncryption:
		return ""
	case true:
		return record.EncryptionOn
	}
	return record.EncryptionOff
}

// Encrypts reports whether a node's STATE and EPHEMERAL volumes are encrypted.
func (c *Cluster) Encrypts(n *Node) bool {
	if n.Shape.Encryption == "" {
		return c.DiskEncryption
	}
	return n.Shape.Encryption == record.EncryptionOn
}

// keepEncryption gives each node the encryption of its first config. Talos would accept
// another, and then fail to mount its volumes at the next boot. It needs the steps'
// results, because the spec may have changed while that config was being sent.
func (c *Cluster) keepEncryption() {
	for _, n := range c.Nodes {
		roster := c.Record.Pools[n.Pool.Name].Nodes
		if n.Phase < record.Configured && (n.Fresh || n.Shape.Delivery == v1alpha1.Push) {
			n.Shape.Encryption = n.Pool.Shape.Encryption
		} else if n.Applied.Talos != "" {
			n.Shape.Encryption = n.Applied.Encryption
		} else if i := slices.IndexFunc(roster, func(e record.PoolNode) bool { return e.Number == n.Number }); i >= 0 {
			n.Shape.Encryption = roster[i].Encryption
		} else {
			// Both records are lost, and the spec is the best guess.
			n.Shape.Encryption = n.Pool.Shape.Encryption
		}
	}
}
