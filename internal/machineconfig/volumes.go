package machineconfig

import (
	"slices"

	"github.com/siderolabs/talos/pkg/machinery/config/config"
	"github.com/siderolabs/talos/pkg/machinery/config/configloader"
	"github.com/siderolabs/talos/pkg/machinery/config/types/block"
)

// HasDataVolumes reports whether the config gives its node a volume or a disk for workloads' data. It parses the config, so call it seldom.
func (cfg *NodeConfig) HasDataVolumes() bool {
	parsed, err := configloader.NewFromBytes(cfg.Data)
	if err != nil {
		return true
	}
	return len(parsed.Machine().Disks()) > 0 || slices.ContainsFunc(parsed.Documents(), func(doc config.Document) bool {
		return slices.Contains([]string{block.UserVolumeConfigKind, block.RawVolumeConfigKind, block.ExistingVolumeConfigKind}, doc.Kind())
	})
}
