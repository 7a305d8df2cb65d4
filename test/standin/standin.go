// Package standin is what a stand-in for a provider and its cloud offers to the
// simulated world and to the end-to-end tests.
package standin

import (
	"net/netip"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// A Cloud plays a provider's controllers and the API behind them. Callers make
// one call at a time.
type Cloud interface {
	// Kinds lists the managed resources that it reconciles.
	Kinds() []schema.GroupVersionKind

	// Apply creates or updates what a managed resource describes. It knows the
	// external resource by the external-name annotation, and creates it anew if
	// that is gone. An error becomes the condition Synced=False.
	Apply(mr *unstructured.Unstructured, objects Objects) (Status, error)

	// Delete removes the external resource, or says why the cloud would not yet.
	// It is not called when the management policies lack Delete.
	Delete(mr *unstructured.Unstructured, objects Objects) error

	// Machines lists the servers that run, sorted by name.
	Machines() []Machine

	// Destroy deletes the server of this name as someone at the cloud's console
	// would, and reports whether there was one.
	Destroy(name string) bool

	// Inventory names everything that exists, sorted.
	Inventory() []string

	Disks

	// Network answers from the firewalls, routes and load balancers that exist.
	Network
}

// Objects reads the management cluster. Get returns nil if there is no such object.
type Objects interface {
	Get(kind schema.GroupKind, namespace, name string) *unstructured.Unstructured
}

// Status is what a provider writes back. The same spec gives the same Status.
type Status struct {
	// ExternalName is set as the annotation, unless it is empty.
	ExternalName string

	// Fields are merged into status: atProvider, or provider-http's response.
	Fields map[string]any

	// Tainted comes with an error, for a resource whose creation failed half-way. Upjet
	// shows it as Ready and not Synced (v2.2.0, pkg/controller/external.go).
	Tainted bool

	// Absent comes with an error, for a resource that the cloud lacks and would not create.
	// It is shown as being created, beside whatever its status had before.
	Absent bool
}

// A Machine is a running server.
type Machine struct {
	// Name is the hostname that the platform gives, or a dedicated server's number.
	Name string

	// ID is new whenever the server is created anew.
	ID string

	// Platform is Talos's name for it: hcloud, metal, scaleway or gcp.
	Platform string

	// Network identifies the private network. Machines that share it reach each
	// other's PrivateIP.
	Network string

	// An address that the machine lacks is the zero value. A dedicated server
	// takes its PrivateIP from its config, so the cloud does not know it.
	PrivateIP, PublicIPv4, PublicIPv6 netip.Addr

	// UserData is what Talos would read at first boot, decoded.
	UserData []byte

	// Metadata is the user data that the cloud's metadata service hands out now.
	Metadata []byte
}

// A Packet opens a connection.
type Packet struct {
	From, To netip.Addr

	// Protocol is tcp or udp.
	Protocol string
	Port     int
}

// Network is a cloud's data plane.
type Network interface {
	// Deliver names the machines that a packet can arrive at, through a load
	// balancer or VIP if To is one. A private To is looked up in the given
	// network, which is empty for a packet from the internet.
	Deliver(network string, p Packet) []string

	// Egress reports whether the machine can open connections to the internet
	// over IPv4.
	Egress(name string) bool

	// LetsOut is Egress for any packet to a public IPv4 address. Its From is not read.
	LetsOut(name string, p Packet) bool

	// Balancers lists the load balancers.
	Balancers() []Balancer
}

// A Balancer is a load balancer.
type Balancer struct {
	Addresses []netip.Addr

	// Healthy names the machines that its health checks get through to.
	Healthy []string
}
