package provider

import (
	"fmt"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/membership"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
)

// A DiskProvider is a ServerProvider with Traits.Disks. For each of a node's Shape.Volumes it composes
// a disk, with DiskResource. A server is created only after its disks.
type DiskProvider interface {
	// InspectDisk reads the resources of the disk with a composition name.
	InspectDisk(observed map[string]object.Value, resource string) Disk

	// DiskLink is the path in /dev/disk/by-id that only this disk has. Without a DiskID it is a placeholder.
	DiskLink(v record.Volume) string
}

// A Disk is what the resources of a disk show. It is the zero value unless the disk is available.
type Disk struct {
	// ID is new whenever the cloud creates the disk anew.
	ID     string
	SizeGB int64

	// Unattached means that the resource which attaches it is not ready.
	Unattached bool
}

// SizeToAsk is the size for a disk's resource. It is never less than the disk has, even if someone has grown it by hand.
func SizeToAsk(n *membership.Node, v record.Volume, shown Disk) int64 {
	wanted, _ := n.Pool.Shape.Volumes.Named(v.Name)
	return max(v.SizeGB, wanted.SizeGB, shown.SizeGB)
}

// DiskResource completes the resource of a disk, which has its Object and its Needs.
func DiskResource(r Resource, n *membership.Node, v record.Volume, observed object.Value, shown Disk) Resource {
	r.Name, r.Component, r.Node = n.DiskResource(v), v1alpha1.ComponentVolume, n
	annotations := map[string]any{v1alpha1.AnnotationVolume: v.Name}
	if v.Type != "" {
		annotations[v1alpha1.AnnotationVolumeType] = v.Type
	}
	if name := ExternalNameOf(r.Object); name != "" {
		annotations[AnnotationExternalName] = name
	}
	r.Object["metadata"] = map[string]any{"annotations": annotations}

	r.Irreplaceable = v.DiskID != "" && !n.NotCreated()
	r.Unusable = CreationFailed(observed) && observed.Is(ConditionReady) && shown.ID == ""
	switch asked := SizeToAsk(n, v, shown); {
	case shown.ID == "":
	case IsOtherDisk(v, shown):
		r.Problem = "the disk was deleted with its data, and this is a blank one; list " + n.Name + " in spec.rollout.retire"
	case shown.SizeGB < asked && Error(observed) == "":
		r.Problem = fmt.Sprintf("it has %d GB, and is yet to grow to %d", shown.SizeGB, asked)
	}
	r.Ready = shown.ID != "" && !IsOtherDisk(v, shown) && shown.SizeGB >= SizeToAsk(n, v, shown)
	return r
}

// IsOtherDisk reports whether the provider has created a disk anew, after somebody deleted the node's.
func IsOtherDisk(v record.Volume, shown Disk) bool {
	return v.DiskID != "" && shown.ID != "" && shown.ID != v.DiskID
}

// ExternalNameOf undoes ExternalName, for a whole object.
func ExternalNameOf(obj map[string]any) string {
	metadata, _ := obj["metadata"].(map[string]any)
	annotations, _ := metadata["annotations"].(map[string]any)
	name, _ := annotations[AnnotationExternalName].(string)
	return name
}

// DiskNeeds names the disks that a server waits for. That ends with its creation, so that no disk holds a running server.
func DiskNeeds(n *membership.Node) []string {
	if !n.NotCreated() {
		return nil
	}
	var names []string
	for _, v := range n.Shape.Volumes {
		names = append(names, n.DiskResource(v))
	}
	return names
}
