package world

import (
	"bytes"
	"cmp"
	"slices"

	"github.com/siderolabs/talos/pkg/machinery/config/config"
	"github.com/siderolabs/talos/pkg/machinery/config/configloader"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
	"github.com/functiontaloscluster/function-talos-cluster/test/standin"
)

// volumeRules remember what the rule about disks needs.
type volumeRules struct {
	// data has the disks that a node has mounted, by their id.
	data map[string]diskUse

	// dismissed has each <pool>/<volume> that an accepted spec has let go since it was last mounted.
	dismissed map[string]bool

	// destroyed are the nodes whose servers were deleted at the console, and retired those that a spec has listed since.
	destroyed, retired map[string]bool

	// parsed has the user volumes of each config, by its revision.
	parsed map[string][]config.UserVolumeConfig
}

type diskUse struct{ node, pool, volume string }

func newVolumeRules() volumeRules {
	return volumeRules{data: map[string]diskUse{}, dismissed: map[string]bool{}, destroyed: map[string]bool{}, retired: map[string]bool{}, parsed: map[string][]config.UserVolumeConfig{}}
}

// Disks lists the data disks of every cloud.
func (w *World) Disks() []standin.Disk {
	var all []standin.Disk
	for _, cloud := range w.Clouds() {
		all = append(all, cloud.Disks()...)
	}
	return all
}

// DestroyDisk deletes a disk at its cloud's console.
func (w *World) DestroyDisk(name string) {
	w.t.Helper()
	if !slices.ContainsFunc(w.Clouds(), func(c standin.Cloud) bool { return c.DestroyDisk(name) }) {
		w.t.Fatalf("cannot find the disk %s", name)
	}
}

func (w *World) userVolumes(n *Node) []config.UserVolumeConfig {
	if n == nil || !bytes.Contains(n.Config, []byte("in disk.symlinks")) {
		return nil
	}
	revision := task.Revision(n.Config)
	if _, ok := w.volumes.parsed[revision]; !ok {
		cfg, err := configloader.NewFromBytes(n.Config)
		if err != nil {
			w.t.Fatalf("cannot read the config of %s: %v", n.Name, err)
		}
		w.volumes.parsed[revision] = cfg.UserVolumeConfigs()
	}
	return w.volumes.parsed[revision]
}

// Mounts has the disk of each volume that a node's config selects one for.
func (w *World) Mounts(node string) map[string]standin.Disk {
	mounts := map[string]standin.Disk{}
	for _, v := range w.userVolumes(w.Talos.Node(node)) {
		if disk, ok := standin.Select(v, standin.DisksOf(node, w.Disks())); ok {
			mounts[v.Name()] = disk
		}
	}
	return mounts
}

// mountsAll is a part of a node's health. It takes a disk to have data from the first time that a step sees it mounted.
func (w *World) mountsAll(node string) bool {
	volumes := w.userVolumes(w.Talos.Node(node))
	if len(volumes) == 0 {
		return true
	}
	mounts := w.Mounts(node)
	for name, disk := range mounts {
		w.volumes.data[disk.ID] = diskUse{node: node, pool: w.Server(node).Label(v1alpha1.LabelPool), volume: name}
	}
	return len(mounts) == len(volumes)
}

// noteVolumes is for an accepted spec. It fails if that leaves out a volume with data under deletionProtection.
func (w *World) noteVolumes(spec object.Value) {
	w.t.Helper()
	for node := range w.volumes.destroyed {
		w.volumes.retired[node] = w.volumes.retired[node] || retired(spec, node) || !protected(spec)
	}
	for _, use := range w.volumes.data {
		i := slices.IndexFunc(spec.List("pools"), func(p object.Value) bool { return p.Text("name") == use.pool })
		if i < 0 || w.Talos.mayGo(use.node) {
			continue
		}
		volumes, key := spec.List("pools")[i].List("volumes"), use.pool+"/"+use.volume
		switch at := slices.IndexFunc(volumes, func(v object.Value) bool { return v.Text("name") == use.volume }); {
		case at >= 0:
			w.volumes.dismissed[key] = w.volumes.dismissed[key] || volumes[at].Get("enabled").Any() == false
		case !protected(spec):
			w.volumes.dismissed[key] = true
		case !w.volumes.dismissed[key] && !w.Input.Exists():
			w.t.Fatalf("a spec that leaves out the volume %s is accepted under deletionProtection", key)
		}
	}
}

// checkDiskDeletion holds the rule that no disk with data is deleted unasked, nor from under a node.
func (w *World) checkDiskDeletion(v object.Value) {
	w.t.Helper()
	name, attached := cmp.Or(v.Text("spec", "forProvider", "name"), v.Annotation(externalName)), v.Text("kind") == "VolumeAttachment"
	for _, disk := range w.Disks() {
		if disk.Name != name && disk.ID != name {
			continue
		}
		for volume, mounted := range w.Mounts(disk.Server) {
			if mounted.ID == disk.ID && !w.Talos.mayGo(disk.Server) {
				w.t.Fatalf("the %s %s is deleted while %s has the volume %s mounted", v.Text("kind"), v.Name(), disk.Server, volume)
			}
		}
		use, hasData := w.volumes.data[disk.ID]
		goesWithNode := w.Talos.mayGo(use.node) && (!w.volumes.destroyed[use.node] || w.volumes.retired[use.node])
		if hasData && !attached && !goesWithNode && !w.volumes.dismissed[use.pool+"/"+use.volume] {
			w.t.Fatalf("the disk %s is deleted unasked, with the data of %s", disk.Name, use.node)
		}
	}
}

// noteDestroyed is for a server that is deleted at the console. Its disks must then stay, unless its node was on its way out.
func (w *World) noteDestroyed(node string) {
	if slices.ContainsFunc(w.Status().Nodes, func(n v1alpha1.NodeStatus) bool { return n.Name == node && n.Phase == "Ready" && n.Pending == "" }) {
		w.volumes.destroyed[node] = true
	}
}
