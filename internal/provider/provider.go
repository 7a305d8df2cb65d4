// Package provider is what a cloud must offer to run a site.
package provider

import (
	"net/netip"
	"time"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/digest"
	"github.com/functiontaloscluster/function-talos-cluster/internal/membership"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// A Provider is pure, and safe for concurrent use. It is also a ServerProvider or an Installer.
type Provider interface {
	Traits() Traits

	// Defaults returns what the provider decides for a site and its pools, and refuses what
	// the cloud cannot do, down to each option that it would otherwise ignore. It changes
	// nothing. Of the other sites, only one whose network it joins is sure to have its defaults.
	// So that a refusal names every error, it is also called when some fields are invalid;
	// those are zero values.
	Defaults(c *cluster.Cluster, s *cluster.Site) (cluster.SiteDefaults, field.ErrorList)

	// Validate refuses what only the whole cluster shows, nodes included: the cloud's
	// limits, and a node without a way out. It too is called with invalid fields.
	Validate(plan membership.Plan, s *cluster.Site) cluster.Findings

	// Facts says what follows from the observed resources.
	Facts(in Input) Facts

	// Compose returns all of the site's resources, whatever is observed. For a value that is
	// not observed yet it uses a placeholder that passes the schema, and names the source
	// in Needs. The resource is then not applied before that source is ready.
	Compose(in Input) []Resource
}

// A ServerProvider creates its servers. One managed resource stands for each node.
type ServerProvider interface {
	Provider

	// ServerKind is the kind of that resource, and Inspect reads one.
	ServerKind() Kind
	Inspect(server object.Value) Server

	UserData() UserData

	// Imaging names the site's cloud project for an image step. zone is the record.ImagePlace's, and image
	// is nil for a step that only cleans up. The caller adds the rest.
	Imaging(in Input, zone string, image *cluster.BuiltImage) task.Imaging
}

// An Installer puts Talos on dedicated servers, which exist already and which pools list by number.
type Installer interface {
	Provider

	// Installation tells the install step how to reach a node's server, and what to write where.
	// The caller adds the SSH key.
	Installation(in Input, n *membership.Node) task.Installation
}

// Traits are what does not depend on a cluster.
type Traits struct {
	// Name is the value of sites[].provider, and the name of the provider's blocks.
	Name string

	// Platform is Talos's name for it.
	Platform string

	// JoinsNetworkOf names the provider whose private network its sites are a part of, if any.
	JoinsNetworkOf string

	// RangeOrder is for a provider with networks of its own. Sites that name no range get
	// the first free one, in rising order of this number. A new provider takes the next.
	RangeOrder int

	// Disks is set by a DiskProvider.
	Disks cluster.Disks
}

// UserData says how a server takes its first config. A provider leaves it out of
// the servers that it composes, and the caller puts it in.
type UserData struct {
	// Path leads from the block of the spec to the string.
	Path []string

	// Permanent means that the provider ignores initProvider, and cannot change user
	// data. It is then in forProvider, and the provider keeps it as it was created.
	Permanent bool

	// Encode gives the string. It is also given the stub: a config that leaves the
	// node in maintenance mode.
	Encode func(config []byte) string

	// Limit is the most bytes that Encode may return.
	Limit int
}

// Block names the field of a server's spec that has the user data.
func (u UserData) Block() string {
	if u.Permanent {
		return "forProvider"
	}
	return "initProvider"
}

// A Server is what a server resource shows. What it does not show is a zero value.
type Server struct {
	// ID is from its status, and new whenever the cloud creates the server anew.
	ID string

	// Address is the private address that it has, or else that its spec asks for.
	Address netip.Addr

	// Shape has what the spec shows. It is used in place of a node record that was erased.
	Shape record.Shape

	// Unusable means that the server exists, but that its creation failed half-way and
	// the provider will not finish it. One that never joined is then replaced.
	Unusable bool

	// AtAddress means that it is observed at Address, in the network that it was created
	// for. If its ID is new, that proves that the old server is gone.
	AtAddress bool
}

// A Detacher is a Provider with resources that the cloud will not delete while they are in use.
type Detacher interface {
	// Detach is given an observed resource of any provider that is about to be deleted.
	// Unless done is true, the result is applied instead.
	Detach(mr object.Value) (detached object.Value, done bool)
}

// Input is what a provider works from.
type Input struct {
	Cluster *cluster.Cluster
	Site    *cluster.Site
	Plan    membership.Plan
	Now     time.Time

	// DigestKey is for names and annotations that must change with a credential. A preview has none.
	DigestKey digest.Key

	// Observed has every resource of the cluster, by composition name.
	Observed map[string]object.Value

	// Credentials has the CredentialKeys of every site, by site name, without
	// surrounding white space. While a site's are missing they are placeholders, so
	// whatever uses them needs CredentialsOf that site.
	Credentials Credentials
}

// Credentials are by site name, and then by the key in the site's Secret.
type Credentials map[string]map[string]string

// CredentialsOf is the need that is met when a site's credentials are at hand.
func CredentialsOf(s *cluster.Site) string { return "credentials of site " + s.Name }
