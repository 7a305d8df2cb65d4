// Package record has the formats in which a cluster remembers things between calls, and
// their codecs. Every JSON name and number here is stored, and must be read by all later releases.
package record

import (
	"net/netip"
	"slices"
)

// The versions of the cluster record and the node record. A field may be added without a new version if its
// zero value means what its absence did, and if no harm follows when an earlier release drops it.
const (
	Format     = 2
	NodeFormat = 1
)

// Cluster is the cluster record. It is an annotation of the PKI Secret.
type Cluster struct {
	Format   int    `json:"format"`
	Contract string `json:"contract"`

	// Keys is the fingerprint of the PKI.
	Keys string `json:"keys,omitempty"`

	// KeysFrom is the talos.secretsRef that was seen to hold those keys, as <name>/<key>.
	KeysFrom string `json:"keysFrom,omitempty"`

	// Immutables are the values that are fixed at creation, by their path in the spec.
	Immutables map[string]string `json:"fixed,omitempty"`

	Sites map[string]Site `json:"sites,omitempty"`

	// Pools keeps a pool after the spec has dropped it, so that no node number is used twice.
	Pools map[string]Pool `json:"pools,omitempty"`

	// Installed has a digest of the disk that Talos was written to, by dedicated server.
	Installed map[int64]string `json:"installed,omitempty"`

	// InstalledAs has the name under which each of those servers was last installed or ran.
	InstalledAs map[int64]string `json:"installedAs,omitempty"`

	// BootstrapNode is the one node that the bootstrap may be sent to.
	BootstrapNode string `json:"founder,omitempty"`

	// Bootstrapped and Ready never turn false again.
	Bootstrapped bool `json:"bootstrapped,omitempty"`
	Ready        bool `json:"ready,omitempty"`

	// Kubelet is the version in the machine configs. It is raised after the API servers' version.
	Kubelet string `json:"kubelet,omitempty"`

	// Full names the limits that leave no room for a replacement node. Only a cluster that was
	// created before such specs were refused has any.
	Full []string `json:"full,omitempty"`

	// Assets are what the cluster has and the spec may not lose by leaving it out. A value
	// is true if the cluster's own spec asked for it, and not the Input's defaults. It is
	// nil in a record from before they were listed.
	Assets map[string]bool `json:"assets,omitzero"`

	// Kinds are those composed, as <apiVersion>/<kind>, to look for when nothing is observed.
	Kinds []string `json:"kinds,omitempty"`

	// Instance is task.Origin's.
	Instance string `json:"instance,omitempty"`

	// Incarnation tells a cluster that was created with given keys from any other that had them. It is empty for all others.
	Incarnation string `json:"incarnation,omitempty"`

	// Restores have finished, the oldest first.
	Restore  Restore       `json:"restore,omitzero"`
	Restores []PastRestore `json:"restores,omitempty"`

	// RebootSerial is the highest that a Reboot has had.
	Reboots      []Reboot `json:"reboots,omitempty"`
	RebootSerial int      `json:"rebootSerial,omitempty"`

	Access Access `json:"access,omitzero"`

	Adoption Adoption `json:"adoption,omitzero"`

	// Accepted is the zero value in a record from before specs were kept.
	Accepted Accepted `json:"accepted,omitzero"`

	Progress Progress `json:"progress,omitzero"`
}

// Backup returns the part of the record that changes seldom and cannot be found out
// again. The talosconfig Secret has a copy of it.
func (c Cluster) Backup() Cluster {
	pools := make(map[string]Pool, len(c.Pools))
	for name, p := range c.Pools {
		pools[name] = Pool{Site: p.Site, Last: p.Last}
	}
	// How far a restore has come depends on the nodes. It starts again from its first stage, unless it was refused.
	if !c.Restore.Refused {
		c.Restore = Restore{}
	}
	c.Pools, c.Accepted, c.Progress, c.Adoption.Inspections = pools, Accepted{}, Progress{}, Inspections{}
	return c
}

// WithBootstrapOf returns the record as bootstrapped if another copy of it is.
func (c Cluster) WithBootstrapOf(other Cluster) Cluster {
	c.Bootstrapped = c.Bootstrapped || other.Bootstrapped
	return c
}

// Site is what the cluster record keeps of a site.
type Site struct {
	CIDR netip.Prefix `json:"cidr"`

	// Immutables are the values that are fixed at creation, by their path within the site.
	Immutables map[string]string `json:"fixed,omitempty"`

	// ProviderConfigs are those known to be for the site's project, as <kind>/<name>.
	ProviderConfigs []string `json:"providerConfigs,omitempty"`

	// Images starts with those that the spec no longer lists, oldest first.
	Images []Image `json:"images,omitempty"`
}

// An Image says which minor version of Talos a cloud image boots.
type Image struct {
	// Source is a digest of what names the image.
	Source string `json:"source"`
	Talos  string `json:"talos"`
}

// Pool lists the nodes of a pool. A node is listed before its server is created.
type Pool struct {
	Site string `json:"site,omitempty"`

	// Last is the highest number given out.
	Last  int64      `json:"last,omitempty"`
	Nodes []PoolNode `json:"nodes,omitempty"`
}

// Node finds a node by its number.
func (p Pool) Node(number int64) (PoolNode, bool) {
	if i := slices.IndexFunc(p.Nodes, func(n PoolNode) bool { return n.Number == number }); i >= 0 {
		return p.Nodes[i], true
	}
	return PoolNode{}, false
}

// A PoolNode is what the cluster record keeps of a node.
type PoolNode struct {
	Number int64 `json:"n"`

	// Name is set where it is not the default.
	Name    string     `json:"name,omitempty"`
	Zone    string     `json:"zone,omitempty"`
	Address netip.Addr `json:"ip,omitzero"`
	Slot    int        `json:"slot,omitempty"`
	Phase   Phase      `json:"phase,omitempty"`

	// RemovalStarted means that a remove step may have begun, and RemovalIrreversible that it
	// has gone too far to be undone.
	RemovalStarted      bool `json:"leaving,omitempty"`
	RemovalIrreversible bool `json:"halfRemoved,omitempty"`

	// Unneeded means that the autoscaler has chosen the node to go.
	Unneeded bool `json:"unneeded,omitempty"`

	// UncheckedSinceUpdate means that an update has changed the node, and no check has found it healthy since.
	UncheckedSinceUpdate bool `json:"unproven,omitempty"`

	// Rebooted is the last Reboot.Serial that the node has been rebooted for, or was configured after.
	Rebooted int `json:"rebooted,omitempty"`

	// Encryption is kept here too, because no server shows it if the node record is erased.
	Encryption Encryption `json:"encryption,omitempty"`

	// DisksStranded means that the server was deleted behind the function's back, and that the node has data volumes.
	DisksStranded bool `json:"stranded,omitempty"`

	// RemovedWithoutStep means that the node was removed before any config was sent to it. It
	// does not count if another record shows that a config was on its way after all.
	RemovedWithoutStep bool `json:"dropped,omitempty"`
}
