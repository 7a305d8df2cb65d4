package naming

import "github.com/functiontaloscluster/function-talos-cluster/internal/digest"

// AttachmentSuffix follows a disk's composition name in that of its attachment, where the cloud has such a resource.
const AttachmentSuffix = "-attachment"

// DiskResource is the composition name of a node's disk. A disk cannot change its type, so another type gives another name.
func DiskResource(nodeKey, volume, diskType string) string {
	return "volume-" + nodeKey + "-" + volume + "-" + digest.Hash(4, nodeKey, volume, diskType)
}
