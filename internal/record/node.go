package record

import (
	"maps"
	"net/netip"
)

// Node is the node record. It is an annotation of a node's server, or of a dedicated server's config Secret.
type Node struct {
	Format   int        `json:"format"`
	Pool     string     `json:"pool"`
	Site     string     `json:"site"`
	Number   int64      `json:"n"`
	Address  netip.Addr `json:"ip,omitzero"`
	Slot     int        `json:"slot,omitempty"`
	Shape    Shape      `json:"shape"`
	ServerID string     `json:"server,omitempty"`
	Phase    Phase      `json:"phase"`
	Applied  Applied    `json:"applied,omitzero"`

	// Unverified means that an update began, and has not been seen to finish.
	Unverified bool `json:"dirty,omitempty"`

	// Rebuilt means that the record was erased and pieced together again. Its Shape is then
	// no ground for replacing the node unasked.
	Rebuilt bool `json:"guessed,omitempty"`
}

// A Phase is how far a node has come. It never goes back, so of two records the one with
// the higher phase is the newer.
type Phase int

// The phases.
const (
	// Planned has a name and an address, and no server yet.
	Planned Phase = 0

	// Provisioning has been seen to have a server, or for a dedicated one a config Secret.
	Provisioning Phase = 10

	// Installing is recorded before a dedicated server's disk is first touched.
	Installing Phase = 20
	Installed  Phase = 30

	// Configuring is recorded before a config may first reach the node.
	Configuring Phase = 40
	Configured  Phase = 50

	// Joined has been seen healthy in the cluster.
	Joined Phase = 60

	// Gone has been removed, and only waits for its server to disappear.
	Gone Phase = 70
)

// A Shape is what is fixed when a server is created.
type Shape struct {
	Zone         string `json:"zone,omitempty"`
	MachineType  string `json:"type,omitempty"`
	Architecture string `json:"arch,omitempty"`
	DiskGB       int64  `json:"diskGB,omitempty"`
	DiskType     string `json:"diskType,omitempty"`
	IPv4         bool   `json:"ipv4,omitempty"`
	IPv6         bool   `json:"ipv6,omitempty"`

	// Encryption is fixed by the first config, which may come after the server.
	Encryption Encryption `json:"encryption,omitempty"`

	// Delivery is how the first config arrives. Changing it replaces nothing.
	Delivery string `json:"delivery,omitempty"`

	// Volumes are the node's cloud disks. They can grow, and some clouds add and remove them, while the server runs.
	Volumes Volumes `json:"volumes,omitempty"`

	// Options are the provider's own, by their path within a pool, such as gcp.spot.
	// One that has its default is left out, so that a new option outdates no node.
	Options map[string]string `json:"options,omitempty"`
}

// Equal compares all but the delivery and the disks' ids.
func (s Shape) Equal(o Shape) bool {
	sameMachine := s.Zone == o.Zone && s.MachineType == o.MachineType && s.Architecture == o.Architecture
	sameDisk := s.DiskGB == o.DiskGB && s.DiskType == o.DiskType && s.Encryption == o.Encryption && s.Volumes.Alike(o.Volumes)
	return sameMachine && sameDisk && s.IPv4 == o.IPv4 && s.IPv6 == o.IPv6 && maps.Equal(s.Options, o.Options)
}

// Encryption says how a node differs from talos.diskEncryption, which is fixed at
// creation. It is empty if it does not.
type Encryption string

// The ways to differ.
const (
	EncryptionOn  Encryption = "on"
	EncryptionOff Encryption = "off"
)

// CustomSchematic stands for an installer that a patch names.
const CustomSchematic = "custom"

// Applied is the software and config of a node.
type Applied struct {
	Revision string `json:"config,omitempty"`
	Talos    string `json:"talos,omitempty"`

	// Schematic is empty for Talos without extensions.
	Schematic string `json:"schematic,omitempty"`
	Kubelet   string `json:"kubelet,omitempty"`

	// ControlPlaneVersion is that of the API server, controller manager and scheduler.
	ControlPlaneVersion string `json:"components,omitempty"`

	KubeSpan bool `json:"mesh,omitempty"`

	Encryption Encryption `json:"encryption,omitempty"`

	Volumes Mounts `json:"volumes,omitempty"`

	// Immutables has digests of the config's settings that a running node cannot change.
	Immutables string `json:"fixed,omitempty"`

	Authorities Authorities `json:"authorities,omitzero"`

	// EndpointDigest covers the addresses at which the node expects the Kubernetes API.
	EndpointDigest string `json:"front,omitempty"`
}
