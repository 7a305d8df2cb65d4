package state

import (
	"maps"

	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
)

// startRecord lays what the model fixes over the observed record.
func startRecord(c *cluster.Cluster, previous record.Cluster) record.Cluster {
	next := previous
	next.Format, next.Contract, next.Immutables = record.Format, c.Contract.Series(), c.Immutables
	next.Sites = make(map[string]record.Site, len(c.Sites))
	for _, s := range c.Sites {
		next.Sites[s.Name] = record.Site{CIDR: s.CIDR, Immutables: s.Immutables, Images: s.ImageVersions, ProviderConfigs: previous.Sites[s.Name].ProviderConfigs}
	}
	if c.Adoption != nil {
		next.Adoption.Adopted, next.Adoption.Finished = true, !c.IsAdopting()
	}
	if !c.IsAdopting() {
		next.Adoption.Inspections = record.Inspections{}
	}
	// Each call schedules the retries anew.
	next.Progress.Retries = record.Retries{}
	return next
}

// ClusterRecord returns the record to store. Each node has its own as well: see Node.Record.
func (s State) ClusterRecord() record.Cluster {
	out := s.Record
	out.Pools = s.poolRecords()
	out.Installed, out.InstalledAs = s.installations()
	return out
}

func (s State) poolRecords() map[string]record.Pool {
	pools := make(map[string]record.Pool, len(s.Previous.Pools))
	for name, p := range s.Previous.Pools {
		if p.Last > 0 {
			pools[name] = record.Pool{Last: p.Last}
		}
	}
	for _, n := range s.Nodes {
		p := pools[n.Pool.Name]
		p.Site, p.Nodes = n.Pool.Site.Name, append(p.Nodes, s.poolNode(n))
		if n.Presence != Preexisting {
			p.Last = max(p.Last, n.Number)
		}
		pools[n.Pool.Name] = p
	}
	return pools
}

func (s State) poolNode(n *Node) record.PoolNode {
	listed := record.PoolNode{
		Number: n.Number, Zone: n.Shape.Zone, Address: n.Address, Slot: n.Slot, Phase: n.Phase, Encryption: n.Shape.Encryption, UncheckedSinceUpdate: n.UncheckedSinceUpdate,
		RemovalStarted: n.Removal.Started, RemovalIrreversible: n.Removal.Irreversible, RemovedWithoutStep: n.Removal.WithoutStep, Rebooted: n.Rebooted,
		Unneeded: n.Removal.Unneeded, DisksStranded: n.DisksStranded,
	}
	if n.Presence == Preexisting && n.Name != s.Cluster.NodeName(n.Pool.Name, n.Number) {
		listed.Name = n.Name
	}
	// The server is at most in this response, which may never be applied.
	if n.NotCreated() && !n.RecordObserved {
		listed.Phase = record.Planned
	}
	return listed
}

// installations returns the disk and the name under which each dedicated server was installed.
func (s State) installations() (disks, names map[int64]string) {
	disks, names = map[int64]string{}, map[int64]string{}
	maps.Copy(disks, s.Record.Installed)
	maps.Copy(names, s.Record.InstalledAs)
	for _, n := range s.Nodes {
		if n.Server == nil || n.IsRemoved() {
			continue
		}
		// The disk of a node that runs Talos counts as written. An install block that is added or
		// edited then does nothing, and must not wipe the server when it later changes pools.
		if disk := n.InstallDisk(); disk != "" && n.HasConfig() {
			disks[n.Number] = disk
		}
		installed := disks[n.Number] != "" && n.Phase >= record.Installed
		// A default name does not displace one from the spec, so that a name that is dropped and put back wipes nothing.
		if installed && (n.Server.Name != "" || names[n.Number] == "") {
			names[n.Number] = n.Name
		}
	}
	return disks, names
}
