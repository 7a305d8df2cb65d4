package state

import (
	"slices"

	"github.com/functiontaloscluster/function-talos-cluster/internal/naming"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
)

// VolumesChosen says which disks a node has, or is to get.
type VolumesChosen struct {
	Node    string
	Volumes record.Volumes
}

func (e VolumesChosen) apply(s *State) { s.edit(e.Node).Shape.Volumes = e.Volumes }

// VolumeSizesAccepted says what the spec asks of each volume.
type VolumeSizesAccepted struct{ Sizes map[string]int64 }

func (e VolumeSizesAccepted) apply(s *State) { s.Record.Progress.VolumeSizes = e.Sizes }

// DisksStranded says whether a node's disks have outlived its server.
type DisksStranded struct {
	Node     string
	Stranded bool
}

func (e DisksStranded) apply(s *State) { s.edit(e.Node).DisksStranded = e.Stranded }

// HasOnlyDisksLeft reports whether a node is removed and its server gone, so that it is listed only for its disks.
func (n *Node) HasOnlyDisksLeft() bool {
	return n.DisksStranded && n.Removal.Recorded && !n.RecordObserved
}

// DiskResource is the composition name of the disk for one of the node's volumes.
func (n *Node) DiskResource(v record.Volume) string {
	return naming.DiskResource(n.Key(), v.Name, v.Type)
}

// VolumesToMount are those of the node's volumes that its config is to have. A disk that is
// being added to a running node is left out until it is attached, so that no other change waits for it.
func (n *Node) VolumesToMount() record.Volumes {
	return slices.DeleteFunc(slices.Clone(n.Shape.Volumes), func(v record.Volume) bool {
		beingAdded := v.DiskID == "" && n.Pool.Site.Disks.AttachesLater && n.MayHaveConfig() && !n.NotCreated() && !n.Stored.Rebuilt
		return beingAdded || !n.Pool.Shape.Volumes.Has(v.Name)
	})
}

// HasOwnConfig reports whether no other node has the node's config: it has the node's name, or the ids of its disks.
// A node without a name only stands for an autoscaled pool's next one.
func (n *Node) HasOwnConfig() bool {
	return !n.SharesConfig() || (n.Name != "" && n.Pool.Site.Disks.NamedByID && len(n.Shape.Volumes) > 0)
}
