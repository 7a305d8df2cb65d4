package step

import (
	"context"
	"regexp"
	"slices"

	"github.com/cosi-project/runtime/pkg/safe"
	"github.com/cosi-project/runtime/pkg/state"
	"github.com/siderolabs/talos/pkg/machinery/constants"
	"github.com/siderolabs/talos/pkg/machinery/resources/block"

	"github.com/functiontaloscluster/function-talos-cluster/internal/step/failure"
)

// checkVolumes fails unless each of the node's data volumes that its config has is mounted, at its size.
// Talos calls a node ready without them, and pods would then write to the system disk.
func (v machineState) checkVolumes(ctx context.Context, names []string) error {
	if len(names) == 0 {
		return nil
	}
	running, err := summarize(v.config)
	if err != nil {
		return failure.Wrapf(err, "cannot read the config of %s", v.Name)
	}
	for _, name := range names {
		want, configured := running.volumes[name]
		if !configured {
			continue
		}
		problem, err := v.volumeProblem(ctx, constants.UserVolumePrefix+name, want)
		if err != nil {
			return v.cannot("read the volumes of", err)
		}
		if problem != "" {
			return failure.Errorf("the volume %s of %s %s", name, v.Name, problem)
		}
	}
	return nil
}

// selectedLink finds the disk in the selector that the function writes.
var selectedLink = regexp.MustCompile(`^["'](.+)["'] in disk\.symlinks$`)

func (m *machine) volumeProblem(ctx context.Context, id string, want userVolume) (string, error) {
	ctx, cancel := m.call(ctx)
	defer cancel()
	unless := func(problem string, err error) (string, error) {
		if state.IsNotFoundError(err) {
			return problem, nil
		}
		return "", err
	}
	status, err := safe.StateGetByID[*block.VolumeStatus](ctx, m.client.COSI, id)
	if err != nil {
		return unless("is not mounted", err)
	}
	volume := status.TypedSpec()
	if volume.Phase != block.VolumePhaseReady {
		return "is not mounted, but " + volume.Phase.String() + "; see talosctl get volumestatus " + id, nil
	}
	if _, err := safe.StateGetByID[*block.MountStatus](ctx, m.client.COSI, id); err != nil {
		return unless("is not mounted", err)
	}
	// A volume stays ready and mounted when its disk is pulled out.
	disks, err := safe.StateListAll[*block.Disk](ctx, m.client.COSI)
	if err != nil {
		return "", err
	}
	disk, attached := disks.Find(func(d *block.Disk) bool { return d.TypedSpec().DevPath == volume.ParentLocation })
	if !attached {
		return "has lost its disk; if that is attached again, reboot the node", nil
	}
	// Talos takes a partition of the volume's name from any disk, and reads the selector only if it finds none.
	if link := selectedLink.FindStringSubmatch(want.selector); link != nil && !slices.Contains(disk.TypedSpec().Symlinks, link[1]) {
		return "is on another disk than its own, which has a partition of the same name; rename the volume, or detach that disk and reboot the node", nil
	}
	if volume.Size < want.minSize {
		return "has not grown to its size; reboot the node", nil
	}
	return "", nil
}

// changedVolume names a data volume that the next config grows or drops, or nothing. Talos grows a volume only when it
// opens it. And it cannot close one that a pod still has, so only a reboot makes sure that the disk may be deleted.
func (s summary) changedVolume(next summary, names []string) string {
	for _, name := range names {
		was, had := s.volumes[name]
		if is, has := next.volumes[name]; had && (!has || is.minSize > was.minSize) {
			return "the volume " + name
		}
	}
	return ""
}
