package scaleway

import (
	"slices"

	"github.com/crossplane/function-sdk-go/errors"

	"github.com/functiontaloscluster/function-talos-cluster/test/standin"
)

const (
	kindVolume = "block/Volume"

	// maxAdditionalVolumes leaves one of a server's 16 for its root volume.
	maxAdditionalVolumes = 15
)

// applyVolume follows terraform-provider-scaleway, block/volume.go, where a smaller size forces a replacement.
func (c *Cloud) applyVolume(t *thing, was *params) error {
	had := 0
	if was != nil {
		had = was.SizeInGB
	}
	switch {
	case t.IOPS != 5000 && t.IOPS != 15000, t.SizeInGB < 1:
		return errors.Errorf("a volume cannot have %d GB and %d IOPS", t.SizeInGB, t.IOPS)
	case t.SizeInGB < had:
		return errors.New("a smaller size needs a replacement, and the resource has lifecycle.prevent_destroy set")
	case c.diskLimit > 0 && t.SizeInGB > max(had, c.diskLimit):
		return errors.New("quota exceeded: the size of block volumes")
	}
	return nil
}

// usersOf lists the servers that a volume is attached to. A server that is deleted lets go of it.
func (c *Cloud) usersOf(volume *thing) []*thing {
	return c.all(kindServer, func(s *thing) bool {
		return slices.ContainsFunc(s.AdditionalVolumeIDs, func(id string) bool { return bare(id) == volume.id })
	})
}

// removeVolume detaches nothing: Terraform only waits for the volume to be free.
func (c *Cloud) removeVolume(t *thing) error { return inUse(c.usersOf(t)) }

func (c *Cloud) checkAdditionalVolumes(server *thing) error {
	if len(server.AdditionalVolumeIDs) > maxAdditionalVolumes {
		return errors.New("too many volumes")
	}
	for _, id := range server.AdditionalVolumeIDs {
		volume, err := c.find(kindVolume, id, server.locality)
		if err == nil {
			err = inUse(c.usersOf(volume))
		}
		if err != nil {
			return errors.Wrap(err, "failed to get additional volume")
		}
	}
	return nil
}

// Disks implements standin.Disks.
func (c *Cloud) Disks() []standin.Disk {
	var out []standin.Disk
	for _, t := range c.all(kindVolume, func(*thing) bool { return true }) {
		d := standin.Disk{Name: t.Name, ID: t.id, Bytes: uint64(t.SizeInGB) * 1e9}
		for _, server := range c.usersOf(t) {
			d.Server, d.Link = server.Name, "/dev/disk/by-id/scsi-0SCW_sbs_volume-"+t.id
		}
		out = append(out, d)
	}
	return out
}

// DestroyDisk implements standin.Disks.
func (c *Cloud) DestroyDisk(name string) bool {
	found := c.all(kindVolume, func(t *thing) bool { return t.Name == name })
	for _, t := range found {
		delete(c.things, t.id)
	}
	return len(found) > 0
}

// LimitDisks implements standin.Disks.
func (c *Cloud) LimitDisks(gb int) { c.diskLimit = gb }
