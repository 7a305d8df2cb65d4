package cluster

import (
	"maps"

	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
)

// reinstalls reports whether a server that was installed before has come back under a
// new name. Only a name in the spec counts: the default one changes with the pool's.
func (c *Cluster) reinstalls(n *Node) bool {
	was := c.Record.InstalledAs[n.Number]
	return n.Phase < record.Installed && n.Server.Name != "" && was != "" && was != n.Name
}

// recordUsedConsent counts the disk of a node that runs Talos as written. An install block that
// is added or edited then does nothing, and must not wipe the server when it later changes pools.
func (c *Cluster) recordUsedConsent() {
	for _, n := range c.Nodes {
		if disk := n.InstallDisk(); disk != "" && n.Phase >= record.Configured {
			set(&c.Record.Installed, n.Number, disk)
		}
	}
}

// recordInstalledNames keeps the names that reinstalls compares with. A default name does
// not displace one from the spec, so that a name that is dropped and put back wipes nothing.
func (c *Cluster) recordInstalledNames() {
	names := map[int64]string{}
	maps.Copy(names, c.Record.InstalledAs)
	for _, n := range c.Nodes {
		if n.Server != nil && c.Record.Installed[n.Number] != "" && n.Phase >= record.Installed && (n.Server.Name != "" || names[n.Number] == "") {
			names[n.Number] = n.Name
		}
	}
	c.Record.InstalledAs = names
}
