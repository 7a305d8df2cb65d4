package hetzner

import (
	"cmp"
	"strconv"

	"github.com/crossplane/function-sdk-go/errors"
	"github.com/hetznercloud/hcloud-go/v2/hcloud/schema"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/functiontaloscluster/function-talos-cluster/test/standin"
)

const (
	kindVolume = "Volume"

	// kindVolumeAttachment is no thing. Terraform gives it its volume's id, and reads that volume's server.
	kindVolumeAttachment = "VolumeAttachment"

	maxServerVolumes = 16
)

func (c *Cloud) checkVolume(t *thing) error {
	was := cmp.Or(c.things[t.key], &thing{}).Size
	switch {
	case t.Size < 10 || t.Size > 10240 || zoneOf(t.Location) == "" || len(t.Name) > 64:
		return errors.Errorf("cannot make the volume %q of %d GB in %q (invalid_input)", t.Name, t.Size, t.Location)
	case t.Size < was:
		return errors.New("cannot make a volume smaller (invalid_input)")
	case c.diskLimit > 0 && t.Size > max(was, c.diskLimit):
		return errors.New("the limit for the size of volumes is reached (resource_limit_exceeded)")
	}
	return nil
}

func (c *Cloud) attachVolume(volume *thing, serverID int64) error {
	server, err := c.find(kindServer, serverID)
	switch {
	case err != nil:
		return err
	case volume.holder != nil:
		return errors.New("the volume is attached already (volume_already_attached)")
	case server.Location != volume.Location:
		return errors.New("cannot attach a volume in another location (invalid_input)")
	case len(c.all(kindVolume, func(o *thing) bool { return o.holder == server })) >= maxServerVolumes:
		return errors.New("the server has all the volumes that it can (resource_limit_exceeded)")
	}
	volume.holder = server
	return nil
}

// attachedVolume is nil where Terraform drops the attachment from its state (terraform-provider-hcloud v1.59.0, volume/resource_attachment.go).
func (c *Cloud) attachedVolume(mr *unstructured.Unstructured) *thing {
	if t := c.things[mr.GetAnnotations()[externalName]]; t != nil && t.kind == kindVolume && t.holder != nil {
		return t
	}
	return nil
}

func (c *Cloud) applyVolumeAttachment(mr *unstructured.Unstructured, p params) (standin.Status, error) {
	volume, serverID := c.attachedVolume(mr), valueOf(p.ServerID)
	var err error
	if volume == nil && !allows(mr, "Create") {
		return standin.Status{}, errors.New("external resource does not exist")
	}
	if volume == nil {
		if volume, err = c.find(kindVolume, p.VolumeID); err == nil {
			err = c.attachVolume(volume, serverID)
		}
		if err != nil {
			return standin.Status{Absent: true}, err
		}
	} else if volume.id != p.VolumeID || volume.holder.id != serverID {
		err = errors.New("cannot change volumeId or serverId: Instance cannot be destroyed (prevent_destroy)")
	}
	at := map[string]any{"id": volume.key, "volumeId": volume.id, "serverId": volume.holder.id}
	return standin.Status{ExternalName: volume.key, Fields: map[string]any{"atProvider": at}}, err
}

func volumeLink(t *thing) string {
	return "/dev/disk/by-id/scsi-0HC_Volume_" + strconv.FormatInt(t.id, 10)
}

// Disks implements standin.Disks.
func (c *Cloud) Disks() []standin.Disk {
	var out []standin.Disk
	for _, t := range c.all(kindVolume, nil) {
		d := standin.Disk{Name: t.Name, ID: t.key, Bytes: uint64(t.Size) << 30}
		if t.holder != nil {
			d.Server, d.Link = t.holder.Name, volumeLink(t)
		}
		out = append(out, d)
	}
	return out
}

// DestroyDisk implements standin.Disks.
func (c *Cloud) DestroyDisk(name string) bool {
	found := c.all(kindVolume, func(t *thing) bool { return t.Name == name })
	return len(found) > 0 && c.deleteTerraform(found[0]) == nil
}

// LimitDisks implements standin.Disks.
func (c *Cloud) LimitDisks(gb int) { c.diskLimit = gb }

// EditVolume resizes a volume, and detaches it if asked to, as someone at the console would.
func (c *Cloud) EditVolume(name string, gb int, detach bool) {
	t := c.all(kindVolume, func(t *thing) bool { return t.Name == name })[0]
	if t.Size, t.given["size"] = gb, int64(gb); detach {
		t.holder = nil
	}
}

func (a *api) serveVolumes() {
	collection(a, kindVolume, "volume", viewVolume)
	a.route("POST /volumes", "", withBody(func(_ call, body schema.VolumeCreateRequest) (any, error) {
		if body.Server != nil || body.Format != nil || body.Location == nil {
			return nil, errors.New("cannot play a volume that is created with a server or a file system")
		}
		t, err := a.create(kindVolume, params{Name: body.Name, Labels: valueOf(body.Labels), Size: body.Size, Location: body.Location.Name})
		if err != nil {
			return nil, err
		}
		return schema.VolumeCreateResponse{Volume: viewVolume(t), Action: new(a.start(a.finishCreation(kindVolume)))}, nil
	}))
	a.route("POST /volumes/{id}/actions/attach", kindVolume, withBody(func(c call, body schema.VolumeActionAttachVolumeRequest) (any, error) {
		return a.started(a.attachVolume(c.thing, body.Server))
	}))
	a.route("POST /volumes/{id}/actions/detach", kindVolume, func(c call) (any, error) {
		c.thing.holder = nil
		return a.started(nil)
	})
	a.route("POST /volumes/{id}/actions/resize", kindVolume, withBody(func(c call, body schema.VolumeActionResizeVolumeRequest) (any, error) {
		return a.started(a.change(c.thing, func(p *params) { p.Size = body.Size }))
	}))
}

func viewVolume(t *thing) schema.Volume {
	v := schema.Volume{ID: t.id, Name: t.Name, Labels: t.Labels, Size: t.Size, Status: "available", Location: location(t.Location), LinuxDevice: volumeLink(t)}
	if t.holder != nil {
		v.Server = &t.holder.id
	}
	return v
}
