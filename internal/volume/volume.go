// Package volume decides which cloud disks each node has. It never takes a disk from a node that may have it mounted.
package volume

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/membership"
	"github.com/functiontaloscluster/function-talos-cluster/internal/observed"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
	"github.com/functiontaloscluster/function-talos-cluster/internal/state"
)

// assumedID is that of a disk which a preview takes to exist. Every cloud's schema accepts it.
const assumedID = "1"

// Decide brings the nodes' volumes into line with the spec and with the observed disks. It refuses a spec that would shrink one.
func Decide(plan membership.Plan, obs observed.Snapshot, providers provider.Set) (membership.Plan, cluster.Findings) {
	d := &decider{observed: obs, paused: plan.Cluster.Spec.Rollout.Paused, refused: map[string]bool{}}
	for _, n := range plan.Nodes {
		d.noteStranded(n)
		if len(n.Shape.Volumes)+len(n.Pool.Shape.Volumes) == 0 || !n.InSpec() || n.ServerMissing() {
			continue
		}
		if p, ok := providers.Named(n.Pool.Site.Provider).(provider.DiskProvider); ok {
			if volumes := d.volumesOf(n, p); !slices.Equal(volumes, n.Shape.Volumes) {
				d.events = append(d.events, state.VolumesChosen{Node: n.Name, Volumes: volumes})
			}
		}
	}
	for _, n := range plan.Removed {
		if plan.KeepsDisksOf(n) {
			d.found.Warn(keptBefore+"%s"+keptAfter, n.Name)
		}
	}
	if sizes := sizesIn(plan.Cluster); !maps.Equal(sizes, plan.Record.Progress.VolumeSizes) {
		d.events = append(d.events, state.VolumeSizesAccepted{Sizes: sizes})
	}
	return plan.Apply(d.events...), d.found
}

// These go round a node's name, in the warning about its disks.
const (
	keptBefore = "the server of "
	keptAfter  = " was deleted, and its data volumes are kept; once you have saved what you need, list it in spec.rollout.retire to delete them"
)

// KeptIn names the removed nodes whose disks are kept, from status.warnings. Nothing else in a status shows them.
func KeptIn(warnings []string) []string {
	var nodes []string
	for _, text := range warnings {
		if start, ok := strings.CutSuffix(text, keptAfter); ok {
			nodes = append(nodes, strings.TrimPrefix(start, keptBefore))
		}
	}
	return nodes
}

func sizeKey(p *cluster.Pool, v record.Volume) string { return p.Name + "/" + v.Name }

func sizesIn(c *cluster.Cluster) map[string]int64 {
	sizes := map[string]int64{}
	for _, p := range c.Pools {
		for _, v := range p.Shape.Volumes {
			sizes[sizeKey(p, v)] = v.SizeGB
		}
	}
	return sizes
}

// A decider gathers the results of one Decide.
type decider struct {
	observed observed.Snapshot
	paused   bool

	// refused has the paths of the sizes that have an error already.
	refused map[string]bool

	events []state.Event
	found  cluster.Findings
}

// noteStranded remembers that a node's server went behind the function's back. Once the node is removed, nothing else tells.
func (d *decider) noteStranded(n *membership.Node) {
	stranded := n.ServerMissing() && n.HasJoined() && (n.DisksStranded || len(n.Shape.Volumes) > 0 || len(d.observed.VolumesOf(n.Name)) > 0)
	if stranded != n.DisksStranded {
		d.events = append(d.events, state.DisksStranded{Node: n.Name, Stranded: stranded})
	}
}

func (d *decider) volumesOf(n *membership.Node, p provider.DiskProvider) record.Volumes {
	wanted, volumes := n.Pool.Shape.Volumes, slices.Clone(n.Shape.Volumes)
	for _, v := range wanted {
		// A record that was rebuilt may have missed a disk.
		canHave := n.Pool.Site.Disks.AttachesLater || (n.Stored.Rebuilt && d.observed.Has(n.DiskResource(v)))
		if !volumes.Has(v.Name) && canHave && n.Intent.Action == membership.Keep {
			volumes = append(volumes, v)
		}
	}
	volumes = slices.DeleteFunc(volumes, func(v record.Volume) bool { return !wanted.Has(v.Name) && d.canRelease(n, v) })
	for i, v := range volumes {
		volumes[i] = d.follow(n, v, p.InspectDisk(d.observed.Objects, n.DiskResource(v)))
	}
	return volumes.Sorted()
}

// canRelease reports whether a disk can be deleted from under a server: the node is known not to have it mounted.
func (d *decider) canRelease(n *membership.Node, v record.Volume) bool {
	if d.paused || !n.Pool.Site.Disks.DetachesLater || n.HasActiveStep {
		return false
	}
	if !n.MayHaveConfig() {
		// A server that is still being created may name the disk.
		return n.ServerID != "" || n.Pool.Site.Disks.AttachesLater
	}
	neverAttached := v.DiskID == "" && !n.Stored.Rebuilt && !d.observed.Preview
	return neverAttached || (n.HasConfig() && n.AppliedIsKnown() && !n.Applied.Volumes.Volumes().Has(v.Name))
}

// follow takes in a disk's id and its growth.
func (d *decider) follow(n *membership.Node, v record.Volume, shown provider.Disk) record.Volume {
	wanted, _ := n.Pool.Shape.Volumes.Named(v.Name)
	if d.observed.Preview && shown.ID == "" && !n.NotCreated() {
		// No cloud is asked, so it is taken to do at once what the spec says.
		if v.DiskID == "" {
			v.DiskID = assumedID
		}
		shown = provider.Disk{ID: v.DiskID, SizeGB: wanted.SizeGB}
	}
	switch {
	case n.NotCreated():
		v.DiskID = shown.ID
	case v.DiskID == "" && shown.ID != "" && !shown.Unattached:
		v.DiskID, v.SizeGB = shown.ID, min(wanted.SizeGB, shown.SizeGB)
	case v.DiskID == "":
		v.SizeGB = wanted.SizeGB
	case wanted.SizeGB == 0:
		// The volume is to go, or its size has an error.
	case wanted.SizeGB < v.SizeGB:
		d.refuseShrinking(n, v, wanted)
	case shown.ID == v.DiskID && shown.SizeGB >= wanted.SizeGB && n.HasConfig():
		// A node that has not booted since may not see the new size, and could then not format the disk. So its first config has the old one.
		v.SizeGB = wanted.SizeGB
	}
	return v
}

// refuseShrinking passes over a node that the spec itself removes, so that the pool can start again with smaller disks.
// A size that was accepted stays so, whatever turns up later: the last accepted spec must keep working.
func (d *decider) refuseShrinking(n *membership.Node, v, wanted record.Volume) {
	path := n.Pool.VolumePath(v.Name).Child("sizeGB")
	accepted := d.observed.Record.Progress.VolumeSizes[sizeKey(n.Pool, v)] == wanted.SizeGB
	if accepted || n.IsRetired() || n.Pool.Count == 0 || d.refused[path.String()] {
		return
	}
	d.refused[path.String()] = true
	d.found.Refuse(field.Invalid(path, wanted.SizeGB, fmt.Sprintf(
		"the disk of %s has %d GB, and cannot shrink; use at least that, or list each node that has such a disk in spec.rollout.retire, which deletes it", n.Name, v.SizeGB)))
}
