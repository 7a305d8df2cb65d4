package faketalos

import (
	"slices"
	"strings"

	"github.com/cosi-project/runtime/pkg/resource"
	"github.com/siderolabs/talos/pkg/machinery/config/config"
	"github.com/siderolabs/talos/pkg/machinery/constants"
	"github.com/siderolabs/talos/pkg/machinery/resources/block"
)

// bootImages are the two Talos images on a disk.
type bootImages struct {
	images [2]Image

	// booted is the image that runs, and next the boot loader's default.
	booted, next int
}

// install writes the image that is not the default, and makes it the default. The installer does not
// look at what runs, so a second install in one boot overwrites the running image (v1.13.9,
// bootloader/grub/upgrade.go and bootloader/sdboot/sdboot.go, Upgrade).
func (n *node) install(image Image) {
	s := &n.bootImages
	if s.next = 1 - s.next; s.next == s.booted {
		n.fleet.violate(LostRollback, n, "installed twice in one boot")
	}
	s.images[s.next] = image
}

// loadImage is the boot loader.
func (n *node) loadImage() {
	s := &n.bootImages
	if n.faults.RollBack {
		s.next = s.booted
	}
	s.booted, n.running = s.next, s.images[s.next]
}

// mount formats the system volumes that are blank, and reports whether all of them open. A volume stays
// as it was formatted, whatever a later config says (v1.13.9, controllers/block/internal/volumes/encrypt.go).
func (n *node) mount(cfg config.Config) bool {
	for _, label := range []string{constants.StatePartitionLabel, constants.EphemeralPartitionLabel} {
		volume, _ := cfg.Volumes().ByName(label)
		encryption := volume.Encryption()
		if encryption == nil {
			encryption = cfg.Machine().SystemDiskEncryption().Get(label)
		}
		if encryption != nil && slices.ContainsFunc(encryption.Keys(), func(k config.EncryptionKey) bool { return k.NodeID() != nil }) && !n.uuidMakesKey() {
			return false
		}
		if was, formatted := n.encrypted[label]; formatted && was != (encryption != nil) {
			return false
		}
		n.encrypted[label] = encryption != nil
	}
	return true
}

func (n *node) volumeStatuses() []resource.Resource {
	var all []resource.Resource
	for label, encrypted := range n.encrypted {
		r := block.NewVolumeStatus(block.NamespaceName, label)
		switch {
		case n.locked:
			r.TypedSpec().Phase = block.VolumePhaseFailed
		case encrypted:
			r.TypedSpec().Phase, r.TypedSpec().EncryptionProvider = block.VolumePhaseReady, block.EncryptionProviderLUKS2
		default:
			r.TypedSpec().Phase = block.VolumePhaseReady
		}
		all = append(all, r)
	}
	if n.controlPlane() {
		// As a directory, the volume has no location.
		r := block.NewVolumeStatus(block.NamespaceName, constants.EtcdDataVolumeID)
		if n.etcdPartition {
			r.TypedSpec().Location = "/dev/sda5"
		}
		all = append(all, r)
	}
	return all
}

// etcdVolume is the partition that holds etcd's data.
func (n *node) etcdVolume() string {
	if n.etcdPartition {
		return constants.EtcdDataVolumeID
	}
	return constants.EphemeralPartitionLabel
}

// uuidMakesKey is the entropy check of v1.13.9, internal/pkg/encryption/keys/nodeid.go.
func (n *node) uuidMakesKey() bool {
	uuid := n.hardware.UUID
	return uuid != "" && !strings.ContainsFunc(uuid, func(r rune) bool { return strings.Count(uuid, string(r)) > len(uuid)/2 })
}
