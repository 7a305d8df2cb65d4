package gcp

import (
	"fmt"
	"regexp"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/membership"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
)

var _ provider.DiskProvider = Provider{}

// scsiSeries attach disks by SCSI, which shows a node each one's device name. Over NVMe that takes a udev rule which Talos lacks.
var scsiSeries = regexp.MustCompile(`^(?:e2|n1|n2|n2d|t2d|c2|c2d|m1|m2|custom)-`)

// disks are attached only with a new instance, whose list of them would detach those of
// the CSI driver. The provider detaches a disk by itself when it deletes it.
func disks() cluster.Disks {
	return cluster.Disks{MinGB: minDiskGB, MaxGB: maxDiskGB, Types: []string{"pd-balanced", "pd-ssd", "pd-standard"}, DetachesLater: true}
}

func checkVolumes(p *cluster.Pool, machineType string) field.ErrorList {
	if len(p.Shape.Volumes) == 0 || machineType == "" || scsiSeries.MatchString(machineType) {
		return nil
	}
	return field.ErrorList{field.Forbidden(p.Path.Child("volumes"), fmt.Sprintf(
		"%s may attach disks by NVMe, where Talos cannot tell one from another; use a machineType of the series E2, N1, N2, N2D, T2D, C2, C2D, M1 or M2, or the CSI driver's volumes", machineType))}
}

// InspectDisk implements provider.DiskProvider.
func (Provider) InspectDisk(observed map[string]object.Value, resource string) provider.Disk {
	at := provider.AtProvider(observed[resource])
	if !provider.Available(observed[resource]) {
		return provider.Disk{}
	}
	return provider.Disk{ID: at.Text("diskId"), SizeGB: at.Int("size")}
}

// deviceName is unique within an instance. The CSI driver uses the disk's own name.
func deviceName(v record.Volume) string { return "talos-volume-" + v.Name }

// DiskLink implements provider.DiskProvider.
func (Provider) DiskLink(v record.Volume) string {
	return "/dev/disk/by-id/scsi-0Google_PersistentDisk_" + deviceName(v)
}

func (f poolComposer) volumes(n *membership.Node) []provider.Resource {
	var out []provider.Resource
	for _, v := range n.Shape.Volumes {
		resource := n.DiskResource(v)
		shown := Provider{}.InspectDisk(f.observed, resource)
		disk := f.compose(managed{
			kind: "Disk", cloudName: f.cloudName(resource), needs: []string{f.resource("subnetwork")},
			forProvider: map[string]any{"zone": n.Shape.Zone, "type": v.Type, "size": provider.SizeToAsk(n, v, shown), "labels": f.labels},
		})
		out = append(out, provider.DiskResource(disk, n, v, f.observed[resource], shown))
	}
	return out
}

// attachedDisks are those that an instance is created with.
func (f poolComposer) attachedDisks(n *membership.Node) []any {
	var attached []any
	for _, v := range n.Shape.Volumes {
		attached = append(attached, map[string]any{"source": f.zonal(n.Shape.Zone, "disks", f.cloudName(n.DiskResource(v))), "deviceName": deviceName(v)})
	}
	return attached
}
