package steps

import (
	"fmt"
	"strings"
	"testing"

	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
	"github.com/functiontaloscluster/function-talos-cluster/test/faketalos"
	"github.com/functiontaloscluster/function-talos-cluster/test/standin"
)

const diskLink = "/dev/disk/by-id/scsi-0HC_Volume_7"

func volumeOf(gb int) string {
	return fmt.Sprintf(`{apiVersion: v1alpha1, kind: UserVolumeConfig, name: data, provisioning: {diskSelector: {match: "'%s' in disk.symlinks"}, grow: true, minSize: %dMB}}`, diskLink, gb*1000-100)
}

// attached gives the node a blank disk of the CSI driver, and after it its own unless that has no size.
func attached(gb uint64) change {
	return func(c *cluster, name string) {
		disks := []standin.Disk{{ID: "70", Bytes: 100e9, Link: diskLink + "0"}}
		if gb > 0 {
			disks = append(disks, standin.Disk{ID: "7", Bytes: gb * 1e9, Link: diskLink})
		}
		c.get(name).Volumes = []string{"data"}
		c.SetDisks(name, disks)
	}
}

// mounted gives the node its volume of 20 GB.
func mounted(c *cluster, name string) {
	c.mustRun(update(name, attached(20), patched(volumeOf(20)))(c))
}

// mountedGB rounds the size of the worker's volume, which is 0 if it is not open.
func mountedGB(c *cluster, _ task.Task) uint64 {
	return (c.Node("w1").Mounts["data"].Bytes + 5e8) / 1e9
}

func TestUpdateOfVolumes(t *testing.T) {
	t.Parallel()
	one := layout{controlPlanes: 1, workers: 1}
	applied, rebooted := []string{"w1 ApplyConfiguration"}, []string{"w1 ApplyConfiguration", "w1 Reboot"}
	runCases(t, map[string]testCase[uint64]{
		"Added": {
			reason: "A new volume needs no reboot.",
			args:   scenario{layout: one, arrange: update("w1", attached(20), patched(volumeOf(20)))},
			want:   result{Writes: applied}, after: 20,
		},
		"NeverMounted": {
			reason: "An update has not succeeded while a volume is missing, and another disk does not do.",
			args:   scenario{layout: one, timeoutAt: "is not mounted", arrange: update("w1", attached(0), patched(volumeOf(20)))},
			want:   result{Code: task.NotRecovered, Writes: applied},
		},
		"Grown": {
			reason: "Talos grows a volume only as it opens it.",
			args:   scenario{layout: one, arrange: update("w1", mounted, withPod, attached(40), patched(volumeOf(40)))},
			want:   result{Writes: rebooted}, after: 40, says: "the volume data",
		},
		"Dropped": {
			reason: "Only a reboot makes sure that no pod has the volume when its disk is deleted.",
			args:   scenario{layout: one, arrange: update("w1", mounted, withPod, patched())},
			want:   result{Writes: rebooted},
		},
		"OtherChange": {
			reason: "A volume that stays as it is causes no reboot.",
			args:   scenario{layout: one, arrange: update("w1", mounted, patched(volumeOf(20), livePatch))},
			want:   result{Writes: applied}, after: 20,
		},
		"OfAPatch": {
			reason: "A volume that is not the pool's is dropped as Talos sees fit.",
			args:   scenario{layout: one, arrange: update("w1", mounted, func(c *cluster, name string) { c.get(name).Volumes = nil }, patched())},
			want:   result{Writes: applied},
		},
	}, mountedGB)
}

func TestCheckOfVolumes(t *testing.T) {
	t.Parallel()
	on := func(l layout, changes ...change) scenario {
		l.controlPlanes, l.workers = 1, 1
		return scenario{layout: l, impatient: true, arrange: func(c *cluster) task.Task {
			for _, ch := range changes {
				ch(c, "w1")
			}
			return c.task(task.Check, "w1")
		}}
	}
	// A config that is applied by hand brings no reboot with it.
	withoutReboot := func(c *cluster, name string) {
		c.get(name).Volumes = nil
		c.mustRun(update(name, patched(volumeOf(40)))(c))
		attached(40)(c, name)
	}
	failed := result{Code: task.NodeFailed(0)}
	runCases(t, map[string]testCase[uint64]{
		"Mounted":     {reason: "The node has its volume.", args: on(layout{}, mounted), after: 20},
		"NotInConfig": {reason: "A disk that is attached and not yet in the config is no fault.", args: on(layout{}, attached(20))},
		"NoDisk": {
			reason: "Talos calls a node ready without its volumes.",
			args:   on(layout{patches: []string{volumeOf(20)}}, attached(0)),
			want:   failed, says: "the volume data of w1 is not mounted, but failed",
		},
		"ReadyOnly": {
			reason: "A volume that is ready may not be mounted.",
			args:   on(layout{}, mounted, func(c *cluster, name string) { c.Break(name, faketalos.Faults{UserMounts: true}) }),
			want:   failed, after: 20, says: "the volume data of w1 is not mounted",
		},
		"PulledOut": {reason: "Talos does not notice that a disk has gone.", args: on(layout{}, mounted, attached(0)), want: failed, after: 20, says: "has lost its disk"},
		"OnAnotherDisk": {
			reason: "Talos finds a partition of the volume's name on any disk, such as that of an earlier patch.",
			args: on(layout{}, func(c *cluster, name string) {
				attached(20)(c, name)
				c.get(name).Volumes = nil
				c.mustRun(update(name, patched(strings.Replace(volumeOf(20), diskLink, diskLink+"0", 1)))(c))
				c.mustRun(update(name, patched(volumeOf(20)))(c))
			}, attached(20)),
			want: failed, after: 100, says: "is on another disk than its own",
		},
		"NotGrown": {reason: "The volume is smaller than the config says.", args: on(layout{}, mounted, withoutReboot), want: failed, after: 20, says: "has not grown"},
	}, mountedGB)
}
