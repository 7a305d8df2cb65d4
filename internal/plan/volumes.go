package plan

import (
	"fmt"
	"slices"
	"strings"

	"github.com/functiontaloscluster/function-talos-cluster/internal/membership"
	"github.com/functiontaloscluster/function-talos-cluster/internal/volume"
)

// addVolumeRisks names each data volume that a node loses.
func (e edit) addVolumeRisks(risks *notices) {
	for _, n := range e.Going {
		if n.NotCreated() || (n.ServerMissing() && e.First.ProtectsDisksOf(n.Name)) {
			continue
		}
		names := n.Shape.Volumes.Names()
		if n.ServerMissing() {
			names = n.Pool.Shape.Volumes.Names()
		}
		if len(names) > 0 {
			risks.add(DeleteVolume, "The data volumes ("+strings.Join(names, ", ")+") of these nodes are deleted with them, and a replacement starts with empty ones:", n.Name)
		}
	}
	for _, node := range volume.KeptIn(e.before.Status.Warnings) {
		if !e.First.ProtectsDisksOf(node) {
			risks.add(DeleteVolume, "The data volumes that were kept of these lost nodes are deleted:", node)
		}
	}
	for _, n := range e.before.Nodes {
		now := e.First.Node(n.Name)
		if now == nil || now.Intent.Action != membership.Keep || n.NotCreated() {
			continue
		}
		for _, v := range n.Shape.Volumes {
			switch {
			case now.Pool.Shape.Volumes.Has(v.Name):
			case now.Pool.Site.Disks.DetachesLater:
				risks.add(DeleteVolume, "The volume "+v.Name+" is unmounted, and its disk is deleted with its data, on:", n.Name)
			default:
				risks.add(DeleteVolume, "The volume "+v.Name+" is unmounted, and its disk is deleted with its data when the node goes, on:", n.Name)
			}
		}
	}
}

// addVolumeReboots tells of the volumes that grow or go on a node that stays. The update step reboots it for those.
func (e edit) addVolumeReboots(node *Node) {
	before, after := e.before.Machines[node.Name].Config, e.Last.Machines[node.Name].Config
	if before == nil || after == nil {
		return
	}
	var details []string
	for _, was := range before.Applied.Volumes.Volumes() {
		if v, stays := after.Applied.Volumes.Volumes().Named(was.Name); !stays {
			details = append(details, "the volume "+was.Name+" is unmounted")
		} else if v.SizeGB > was.SizeGB {
			details = append(details, fmt.Sprintf("the volume %s grows from %d to %d GB", v.Name, was.SizeGB, v.SizeGB))
		}
	}
	if node.Details = append(node.Details, details...); len(details) > 0 && !slices.Contains(node.RebootsFor, ForConfig) {
		node.RebootsFor = append(node.RebootsFor, ForConfig)
	}
}
