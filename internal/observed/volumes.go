package observed

import (
	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
)

// VolumesOf lists the names and types of the disks that are observed for a node.
func (s Snapshot) VolumesOf(node string) record.Volumes {
	var volumes record.Volumes
	for _, v := range s.Objects {
		if name := v.Annotation(v1alpha1.AnnotationVolume); name != "" && v.Label(v1alpha1.LabelNode) == node && s.IsOurs(v) && !v.Deleting() {
			volumes = append(volumes, record.Volume{Name: name, Type: v.Annotation(v1alpha1.AnnotationVolumeType)})
		}
	}
	return volumes.Sorted()
}
