package step

import (
	"context"
	"slices"
	"strings"

	"github.com/cosi-project/runtime/pkg/safe"
	"github.com/cosi-project/runtime/pkg/state"
	"github.com/siderolabs/talos/pkg/machinery/config/config"
	"github.com/siderolabs/talos/pkg/machinery/constants"
	"github.com/siderolabs/talos/pkg/machinery/resources/block"
	"github.com/siderolabs/talos/pkg/machinery/resources/hardware"

	"github.com/functiontaloscluster/function-talos-cluster/internal/step/failure"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

var systemVolumes = []string{constants.StatePartitionLabel, constants.EphemeralPartitionLabel}

// encryptionOf returns nil for a system volume that the config does not encrypt.
func encryptionOf(cfg config.Config, label string) config.EncryptionConfig {
	if volume, _ := cfg.Volumes().ByName(label); volume.Encryption() != nil {
		return volume.Encryption()
	}
	return cfg.Machine().SystemDiskEncryption().Get(label)
}

// checkEncryptionIsKept refuses to turn encryption on or off for a volume that is in use. Talos
// would apply that without a reboot, and fail to mount the volume at the next boot.
func (m *machine) checkEncryptionIsKept(ctx context.Context, cfg config.Config) error {
	for _, label := range systemVolumes {
		volume, err := safe.StateGetByID[*block.VolumeStatus](ctx, m.client.COSI, label)
		if state.IsNotFoundError(err) {
			continue
		}
		if err != nil {
			return m.cannot("read the volumes of", err)
		}
		encrypted := volume.TypedSpec().EncryptionProvider != block.EncryptionProviderNone
		if volume.TypedSpec().Phase != block.VolumePhaseReady || encrypted == (encryptionOf(cfg, label) != nil) {
			continue
		}
		return failure.Final(failure.New(task.EncryptionChanged, "volume %s of %s has encryption %s, and would not mount with config %s; set diskEncryption and the patches back, or replace the node",
			label, m.Name, volume.TypedSpec().EncryptionProvider, m.State.Revision))
	}
	return nil
}

// checkUUID refuses a nodeID key on a machine whose UUID Talos would not derive a key from.
func (m *machine) checkUUID(ctx context.Context, cfg config.Config) error {
	if !usesNodeIDKey(cfg) {
		return nil
	}
	system, err := safe.StateGetByID[*hardware.SystemInformation](ctx, m.client.COSI, hardware.SystemInformationID)
	if err != nil {
		return m.cannot("read the UUID of", err)
	}
	// This is Talos's rule: no character may fill more than half of the UUID.
	uuid := system.TypedSpec().UUID
	if uuid != "" && !strings.ContainsFunc(uuid, func(r rune) bool { return 2*strings.Count(uuid, string(r)) > len(uuid) }) {
		return nil
	}
	// The UUID is the key's secret, but this one will never be used as one, so the log may show it.
	return failure.Final(failure.New(task.PoorUUID, "the mainboard of %s has a UUID%s that is not random enough for a nodeID encryption key; "+
		"set diskEncryption: false on its pool or on controlPlane, and use no nodeID key in patches", m.Name, failure.LogOnly(", %q,", uuid)))
}

func usesNodeIDKey(cfg config.Config) bool {
	var all []config.EncryptionConfig
	for _, label := range systemVolumes {
		all = append(all, encryptionOf(cfg, label))
	}
	for _, v := range cfg.UserVolumeConfigs() {
		all = append(all, v.Encryption())
	}
	for _, v := range cfg.RawVolumeConfigs() {
		all = append(all, v.Encryption())
	}
	for _, v := range cfg.SwapVolumeConfigs() {
		all = append(all, v.Encryption())
	}
	return slices.ContainsFunc(all, func(e config.EncryptionConfig) bool {
		return e != nil && slices.ContainsFunc(e.Keys(), func(k config.EncryptionKey) bool { return k.NodeID() != nil })
	})
}
