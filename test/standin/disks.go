package standin

import (
	"slices"

	"github.com/siderolabs/talos/pkg/machinery/api/resource/definitions/block"
	"github.com/siderolabs/talos/pkg/machinery/cel/celenv"
	"github.com/siderolabs/talos/pkg/machinery/config/config"
)

// A Disk is one that a cloud sells apart from a server.
type Disk struct {
	// Name is the cloud's, and ID is new whenever the disk is created anew.
	Name, ID string

	Bytes uint64

	// Server names the machine that it is attached to, and Link is its path there. Both are empty if there is none.
	Server, Link string
}

// Disks is what a Cloud knows of them.
type Disks interface {
	// Disks lists all, in an order that does not change.
	Disks() []Disk

	// DestroyDisk detaches and deletes a disk as someone at the console would, and reports whether there was one.
	DestroyDisk(name string) bool

	// LimitDisks makes the cloud refuse to create or grow a disk beyond a size, as a quota does. 0 is no limit.
	LimitDisks(gb int)
}

// DisksOf picks those of one server.
func DisksOf(server string, all []Disk) []Disk {
	return slices.DeleteFunc(slices.Clone(all), func(d Disk) bool { return d.Server != server })
}

// Select evaluates a user volume's selector as Talos does, and returns the first disk that matches and has room.
func Select(volume config.UserVolumeConfig, disks []Disk) (Disk, bool) {
	selector, ok := volume.Provisioning().DiskSelector().Get()
	if !ok {
		return Disk{}, false
	}
	for _, d := range disks {
		spec := &block.DiskSpec{Size: d.Bytes, Symlinks: []string{d.Link}}
		matches, err := selector.EvalBool(celenv.DiskLocator(), map[string]any{"disk": spec, "system_disk": false})
		if err == nil && matches && d.PartitionBytes() >= volume.Provisioning().MinSize().ValueOrZero() {
			return d, true
		}
	}
	return Disk{}, false
}

// PartitionBytes is the size of a partition that fills the disk: the table and its copy take a mebibyte each.
func (d Disk) PartitionBytes() uint64 { return d.Bytes - 2<<20 }
