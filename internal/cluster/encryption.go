package cluster

import (
	"slices"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
)

// Encryption says how a node differs from talos.diskEncryption, which is fixed at
// creation. It is empty if it does not. It is part of the stored format.
type Encryption string

const (
	encryptionOn  Encryption = "on"
	encryptionOff Encryption = "off"
)

func (c *Cluster) encryptionOf(spec *v1alpha1.Pool) Encryption {
	switch or(spec.DiskEncryption, c.DiskEncryption) {
	case c.DiskEncryption:
		return ""
	case true:
		return encryptionOn
	}
	return encryptionOff
}

// Encrypts reports whether a node's STATE and EPHEMERAL volumes are encrypted.
func (c *Cluster) Encrypts(n *Node) bool {
	if n.Shape.Encryption == "" {
		return c.DiskEncryption
	}
	return n.Shape.Encryption == encryptionOn
}

// keepEncryption gives each node the encryption of its first config. Talos would accept
// another, and then fail to mount its volumes at the next boot. It needs the steps'
// results, because the spec may have changed while that config was being sent.
func (c *Cluster) keepEncryption() {
	for _, n := range c.Nodes {
		roster := c.Record.Pools[n.Pool.Name].Nodes
		if n.Phase < Configured && (n.Fresh || n.Shape.Delivery == v1alpha1.Push) {
			n.Shape.Encryption = n.Pool.Shape.Encryption
		} else if n.Applied.Talos != "" {
			n.Shape.Encryption = n.Applied.Encryption
		} else if i := slices.IndexFunc(roster, func(e Entry) bool { return e.Number == n.Number }); i >= 0 {
			n.Shape.Encryption = roster[i].Encryption
		} else {
			// Both records are lost, and the spec is the best guess.
			n.Shape.Encryption = n.Pool.Shape.Encryption
		}
	}
}
