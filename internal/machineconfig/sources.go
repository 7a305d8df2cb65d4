package machineconfig

import "github.com/functiontaloscluster/function-talos-cluster/internal/membership"

// Digest covers the patches of a node.
func (p *Patches) Digest(n *membership.Node) string { return p.of(n).Digest }
