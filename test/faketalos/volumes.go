package faketalos

import (
	"slices"

	"github.com/cosi-project/runtime/pkg/resource"
	"github.com/siderolabs/talos/pkg/machinery/config/config"
	"github.com/siderolabs/talos/pkg/machinery/constants"
	"github.com/siderolabs/talos/pkg/machinery/resources/block"

	"github.com/functiontaloscluster/function-talos-cluster/test/standin"
)

// A Mount is a user volume that is open. Bytes is the size of its partition.
type Mount struct {
	DiskID    string
	Bytes     uint64
	Encrypted bool
}

// SetDisks says which disks a machine has besides its system disk.
func (f *Fleet) SetDisks(name string, disks []standin.Disk) {
	f.with(name, func(n *node) { n.disks = disks })
}

// openVolumes is the volume manager (v1.13.9, controllers/block/internal/volumes). It finds a volume by the label of its partition, and
// reads the selector only if no disk has that. It grows a partition only as it opens it, and notices nothing of a volume that is open.
func (n *node) openVolumes() {
	if !n.serving() {
		return
	}
	open := map[string]Mount{}
	for _, v := range n.active.UserVolumeConfigs() {
		if mount, ok := n.mounts[v.Name()]; ok {
			open[v.Name()] = mount
		} else if mount, ok := n.openVolume(v); ok {
			open[v.Name()] = mount
		}
	}
	n.mounts = open
}

func (n *node) openVolume(v config.UserVolumeConfig) (Mount, bool) {
	partition, formatted := n.partitions[v.Name()]
	if i := slices.IndexFunc(n.disks, func(d standin.Disk) bool { return d.ID == partition.DiskID }); formatted && i >= 0 {
		if v.Provisioning().Grow().ValueOrZero() {
			partition.Bytes = n.disks[i].PartitionBytes()
		}
	} else if disk, ok := standin.Select(v, n.disks); ok {
		partition = Mount{DiskID: disk.ID, Bytes: disk.PartitionBytes(), Encrypted: v.Encryption() != nil}
	} else {
		return Mount{}, false
	}
	n.partitions[v.Name()] = partition
	return partition, partition.Encrypted == (v.Encryption() != nil)
}

func devPath(diskID string) string { return "/dev/sd-" + diskID }

func (n *node) userVolumeStatuses() []resource.Resource {
	if n.active == nil {
		return nil
	}
	var all []resource.Resource
	for _, v := range n.active.UserVolumeConfigs() {
		r := block.NewVolumeStatus(block.NamespaceName, constants.UserVolumePrefix+v.Name())
		r.TypedSpec().Phase = block.VolumePhaseFailed
		if mount, ok := n.mounts[v.Name()]; ok {
			*r.TypedSpec() = block.VolumeStatusSpec{Phase: block.VolumePhaseReady, ParentLocation: devPath(mount.DiskID), Size: mount.Bytes}
		}
		all = append(all, r)
	}
	return all
}

func (n *node) mountStatuses() []resource.Resource {
	var all []resource.Resource
	for name := range n.mounts {
		if !n.faults.UserMounts {
			all = append(all, block.NewMountStatus(block.NamespaceName, constants.UserVolumePrefix+name))
		}
	}
	return all
}

func (n *node) diskResources() []resource.Resource {
	var all []resource.Resource
	for _, d := range n.disks {
		r := block.NewDisk(block.NamespaceName, "sd-"+d.ID)
		*r.TypedSpec() = block.DiskSpec{DevPath: devPath(d.ID), Size: d.Bytes, Symlinks: []string{d.Link}}
		all = append(all, r)
	}
	return all
}
