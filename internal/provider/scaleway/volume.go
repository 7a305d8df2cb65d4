package scaleway

import (
	"cmp"

	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/membership"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
)

// Scaleway's names for the kinds of block volume.
const (
	defaultVolumeType = "sbs_5k"
	fastVolumeType    = "sbs_15k"
)

var _ provider.DiskProvider = Provider{}

// disks are attached only with a new server, and go only with it: the one way to change
// a server's volumes is a list that would detach those of the CSI driver.
func disks() cluster.Disks {
	return cluster.Disks{MinGB: 5, MaxGB: 15000, Types: []string{defaultVolumeType, fastVolumeType}, NamedByID: true}
}

// InspectDisk implements provider.DiskProvider.
func (Provider) InspectDisk(observed map[string]object.Value, resource string) provider.Disk {
	at := provider.AtProvider(observed[resource])
	if !provider.Available(observed[resource]) {
		return provider.Disk{}
	}
	_, id := splitID(at.Text("id"))
	return provider.Disk{ID: id, SizeGB: at.Int("sizeInGb")}
}

// DiskLink implements provider.DiskProvider.
func (Provider) DiskLink(v record.Volume) string {
	return "/dev/disk/by-id/scsi-0SCW_sbs_volume-" + cmp.Or(v.DiskID, placeholderID)
}

func (p pool) volumes(n *membership.Node) []provider.Resource {
	var out []provider.Resource
	for _, v := range n.Shape.Volumes {
		resource, iops := n.DiskResource(v), defaultIOPS
		if v.Type == fastVolumeType {
			iops = fastIOPS
		}
		shown := Provider{}.InspectDisk(p.Observed, resource)
		disk := provider.Resource{Needs: []string{networkName(p.Site)}, Object: provider.Managed(p.Site, kind("block", "Volume"), map[string]any{
			"name": p.cloudName(resource), "zone": n.Shape.Zone, "tags": p.serverTags, "iops": iops, "sizeInGb": provider.SizeToAsk(n, v, shown),
		}, nil)}
		out = append(out, provider.DiskResource(disk, n, v, p.Observed[resource], shown))
	}
	return out
}

// volumeIDs are those that a server is created with.
func volumeIDs(n *membership.Node) []any {
	var ids []any
	for _, v := range n.Shape.Volumes {
		ids = append(ids, n.Shape.Zone+"/"+cmp.Or(v.DiskID, placeholderID))
	}
	return ids
}
