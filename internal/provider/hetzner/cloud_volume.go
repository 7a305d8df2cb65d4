package hetzner

import (
	"strconv"

	xpv2 "github.com/crossplane/crossplane/apis/v2/core/v2"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/membership"
	"github.com/functiontaloscluster/function-talos-cluster/internal/naming"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
)

var _ provider.DiskProvider = Cloud{}

func cloudDisks() cluster.Disks {
	return cluster.Disks{MinGB: 10, MaxGB: 10240, AttachesLater: true, DetachesLater: true, NamedByID: true}
}

// InspectDisk implements provider.DiskProvider.
func (Cloud) InspectDisk(observed map[string]object.Value, resource string) provider.Disk {
	mr, attachment := observed[resource], observed[resource+naming.AttachmentSuffix]
	at := provider.AtProvider(mr)
	id, known := parseID(at.Text("id"))
	if !known || !provider.Available(mr) {
		return provider.Disk{}
	}
	attached := provider.Available(attachment) && provider.AtProvider(attachment).Int("volumeId") == id
	return provider.Disk{ID: strconv.FormatInt(id, 10), SizeGB: at.Int("size"), Unattached: !attached}
}

// DiskLink implements provider.DiskProvider.
func (Cloud) DiskLink(v record.Volume) string {
	id, _ := parseID(v.DiskID)
	return "/dev/disk/by-id/scsi-0HC_Volume_" + strconv.FormatInt(id, 10)
}

// volumes are created without a server, because the config in a server's user data has their ids.
func (c *poolComposer) volumes(n *membership.Node) []provider.Resource {
	var out []provider.Resource
	for _, v := range n.Shape.Volumes {
		name := n.DiskResource(v)
		shown := Cloud{}.InspectDisk(c.Observed, name)
		disk := provider.Resource{Needs: []string{subnetResource(c.Site)}, Object: managed(c.Site, serverAPI, "Volume", fields{
			"name": c.name(name), "location": n.Shape.Zone, "size": provider.SizeToAsk(n, v, shown), "labels": c.labels,
		})}
		out = append(out, provider.DiskResource(disk, n, v, c.Observed[name], shown), c.attachment(n, name, shown))
	}
	return out
}

// attachment is created again if someone detaches the disk.
func (c *poolComposer) attachment(n *membership.Node, disk string, shown provider.Disk) provider.Resource {
	server := n.ServerResource()
	r := c.resource(disk+naming.AttachmentSuffix, v1alpha1.ComponentVolume, managed(c.Site, serverAPI, "VolumeAttachment", fields{
		"volumeId": observedID(c.Observed[disk]), "serverId": observedID(c.Observed[server]),
	}), disk, server)
	provider.SetPolicies(r.Object, xpv2.ManagementActionCreate, xpv2.ManagementActionDelete)
	r.Node, r.Ready = n, r.Ready && shown.ID != "" && !shown.Unattached
	return r
}
