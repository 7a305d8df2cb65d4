package cluster

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
)

const (
	// maxVolumes leaves half of the 16 disks that a server takes on Hetzner Cloud or Scaleway to the CSI driver.
	maxVolumes    = 8
	maxVolumeName = 24

	// VolumesField is what Pool.Differences calls a difference in the volumes.
	VolumesField = "volumes"
)

// Disks says what a cloud offers for pools[].volumes. It is the zero value where there are none.
type Disks struct {
	MinGB, MaxGB int64

	// Types starts with the default. It is empty if the cloud has only one kind of disk.
	Types []string

	// AttachesLater and DetachesLater mean that a disk can be given to, or taken from, a server that runs.
	AttachesLater, DetachesLater bool

	// NamedByID means that a node knows a disk only by the id that the cloud has given it.
	NamedByID bool
}

// volumes puts the enabled volumes in a pool's shape.
func (b *builder) volumes(p *Pool) {
	given, path, disks := p.Spec.Volumes, p.Path.Child("volumes"), p.Site.Disks
	if len(given) == 0 || !b.atMost(path, len(given), maxVolumes, "volumes") {
		return
	}
	var volumes record.Volumes
	names := map[string]bool{}
	for i, v := range given {
		b.name(path.Index(i).Child("name"), v.Name, maxVolumeName, names)
		switch {
		case !ptr.Deref(v.Enabled, true):
			b.token(path.Index(i).Child("type"), v.Type)
			if v.SizeGB < 0 {
				b.Refuse(field.Invalid(path.Index(i).Child("sizeGB"), v.SizeGB, "use a positive size, or remove it"))
			}
		case p.Site.Dedicated:
			b.Refuse(field.Forbidden(path.Index(i), "a dedicated server cannot have a cloud disk; remove the volume, and mount one of the server's own disks with a UserVolumeConfig in its patches"))
		case disks.MaxGB > 0:
			volumes = append(volumes, b.volume(path.Index(i), v, disks))
		}
	}
	p.Shape.Volumes = volumes.Sorted()
}

func (b *builder) volume(path *field.Path, v v1alpha1.Volume, disks Disks) record.Volume {
	out := record.Volume{Name: v.Name, Type: strings.ToLower(v.Type)}
	switch sizes := fmt.Sprintf("%d to %d", disks.MinGB, disks.MaxGB); {
	case v.SizeGB == 0:
		b.Refuse(field.Required(path.Child("sizeGB"), "give the size of each node's disk, from "+sizes))
	case v.SizeGB < disks.MinGB || v.SizeGB > disks.MaxGB:
		b.Refuse(field.Invalid(path.Child("sizeGB"), v.SizeGB, "use "+sizes))
	default:
		out.SizeGB = v.SizeGB
	}
	switch {
	case len(disks.Types) > 0:
		if out.Type = cmp.Or(out.Type, disks.Types[0]); !slices.Contains(disks.Types, out.Type) {
			b.Refuse(field.NotSupported(path.Child("type"), v.Type, disks.Types))
		}
	case out.Type != "":
		b.Refuse(field.Forbidden(path.Child("type"), "this cloud has only one kind of disk; remove it"))
	}
	return out
}

// VolumePath is where the spec lists a volume, or else where it would.
func (p *Pool) VolumePath(name string) *field.Path {
	if i := slices.IndexFunc(p.Spec.Volumes, func(v v1alpha1.Volume) bool { return v.Name == name }); i >= 0 {
		return p.Path.Child("volumes").Index(i)
	}
	return p.Path.Child("volumes")
}

// volumesDiffer reports whether only a new server could have the pool's volumes. Any disk can grow in place.
func (p *Pool) volumesDiffer(has record.Volumes) bool {
	disks, want := p.Site.Disks, p.Shape.Volumes
	unfit := func(v record.Volume) bool {
		own, ok := has.Named(v.Name)
		return (ok && own.Type != v.Type) || (!ok && !disks.AttachesLater)
	}
	stuck := func(v record.Volume) bool { return !want.Has(v.Name) && !disks.DetachesLater }
	return slices.ContainsFunc(want, unfit) || slices.ContainsFunc(has, stuck)
}

// IsOutdated reports whether a node of this shape differs from the pool, so that replacePolicy Auto replaces it.
// An edit of the volumes alone never costs a node a disk that the pool still asks for.
func (p *Pool) IsOutdated(s record.Shape) bool {
	fields := p.Differences(s)
	if slices.ContainsFunc(s.Volumes, func(v record.Volume) bool { return p.Shape.Volumes.Has(v.Name) }) {
		fields = slices.DeleteFunc(fields, func(name string) bool { return name == VolumesField })
	}
	return len(fields) > 0
}
