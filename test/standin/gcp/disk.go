package gcp

import (
	"slices"

	"github.com/crossplane/function-sdk-go/errors"

	"github.com/functiontaloscluster/function-talos-cluster/test/standin"
)

type diskParams struct {
	Size int    `json:"size"`
	Type string `json:"type"`
}

// applyDisk refuses a smaller size, for which Terraform would replace the disk.
func (c *Cloud) applyDisk(t, was *thing) error {
	had := 0
	if was != nil {
		had = was.Size
	}
	switch {
	case !slices.Contains([]string{"pd-balanced", "pd-ssd", "pd-standard"}, t.Type) || t.Size < 10 || t.Size > 65536:
		return errors.Errorf("there is no %q disk of %d GB", t.Type, t.Size)
	case t.Size < had:
		return errors.New("a smaller size requires replacing the external resource")
	case c.diskLimit > 0 && t.Size > max(had, c.diskLimit):
		return errors.New("quota 'SSD_TOTAL_GB' exceeded")
	case was == nil:
		t.id = c.newID()
		t.computed["diskId"] = t.id
	}
	return nil
}

// attachments calls a function for each disk of each instance.
func (c *Cloud) attachments(visit func(instance *thing, source, deviceName string)) {
	for _, t := range c.all("Instance") {
		attached, _ := t.fields["attachedDisk"].([]any)
		for _, item := range attached {
			fields, _ := item.(map[string]any)
			source, _ := fields["source"].(string)
			deviceName, _ := fields["deviceName"].(string)
			visit(t, source, deviceName)
		}
	}
}

func (c *Cloud) checkAttachedDisks(t *thing) error {
	for _, attached := range t.AttachedDisk {
		disk, err := c.find("Disk", attached.Source)
		if err != nil {
			return err
		}
		if disk.Zone != t.Zone {
			return errors.Errorf("%s is in another zone", disk.path)
		}
		c.attachments(func(user *thing, source, _ string) {
			if source == disk.path {
				err = errors.Errorf("%s is already being used by %s", disk.path, user.path)
			}
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// diskRemoved detaches it, as Terraform does before it deletes a disk.
func (c *Cloud) diskRemoved(disk *thing) {
	for _, t := range c.all("Instance") {
		if attached, ok := t.fields["attachedDisk"].([]any); ok {
			t.fields["attachedDisk"] = slices.DeleteFunc(slices.Clone(attached), func(item any) bool {
				fields, _ := item.(map[string]any)
				return fields["source"] == disk.path
			})
		}
	}
}

// Disks implements standin.Disks. Talos has no rule that would name a disk on a series with NVMe.
func (c *Cloud) Disks() []standin.Disk {
	var out []standin.Disk
	for _, t := range c.all("Disk") {
		d := standin.Disk{Name: t.name(), ID: t.id, Bytes: uint64(t.Size) << 30}
		c.attachments(func(instance *thing, source, deviceName string) {
			if source != t.path {
				return
			}
			if d.Server, d.Link = instance.name(), "/dev/disk/by-id/scsi-0Google_PersistentDisk_"+deviceName; instance.series("t2a", "c3", "c3d", "c4", "c4a", "n4") {
				d.Link = "/dev/disk/by-id/nvme-nvme_card-pd_nvme_card-pd"
			}
		})
		out = append(out, d)
	}
	return out
}

// DestroyDisk implements standin.Disks.
func (c *Cloud) DestroyDisk(name string) bool {
	for _, t := range c.all("Disk") {
		if t.name() == name {
			c.remove(t)
			return true
		}
	}
	return false
}

// LimitDisks implements standin.Disks.
func (c *Cloud) LimitDisks(gb int) { c.diskLimit = gb }
