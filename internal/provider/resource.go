package provider

import (
	"net/netip"
	"strings"

	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/membership"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
)

// A Resource is one composed object.
type Resource struct {
	// Name is the composition name: stable, lower-case, and made of the names of
	// sites, pools and zones, never of positions in a list. A server's is
	// Node.ServerResource. To replace an object, give it a new name.
	Name string

	// Component is the value of the component label.
	Component string

	// Node is set for a resource that comes and goes with one node, and Pool for one
	// that stays until the pool's last node has gone.
	Node *membership.Node
	Pool *cluster.Pool

	// Object lacks its name, namespace and our labels, which the caller adds; the name
	// is Cluster.ObjectName. A server's initProvider is kept as it was first applied.
	Object map[string]any

	// Needs name the resources that must be Ready before this one is created or
	// changed, and that stay as long as it does.
	Needs []string

	// DeletedAfterThis name the resources whose deletion must wait until this one is gone, even
	// when the whole cluster is deleted. Each costs a Usage.
	DeletedAfterThis []string

	// Ready is true only if every value that anything reads from it is observed.
	Ready bool

	// Problem says why it is not Ready, where its conditions do not.
	Problem string

	// Unusable is Server.Unusable for any other resource. Unless something stands on
	// it, it is deleted and created again, with a back-off.
	Unusable bool

	// Irreplaceable means that it may hold data, and is never deleted to be created again.
	Irreplaceable bool

	// Stale is for a server. It names the fields of the spec, such as cloudLabels, whose
	// edits cannot reach it while it runs. The node's status shows them.
	Stale []string

	// Failover means that its changes follow the nodes' health and not the spec, so that a pause does not hold them.
	Failover bool

	// AfterMove holds a change that closes a way in to the API, until the kubeconfig has another.
	AfterMove bool

	// Placeholders are for a server that exists. They are laid over the initProvider that it
	// was created with, to make its provider ignore those fields. A nil value removes one.
	Placeholders map[string]any
}

// A Kind is a type of object.
type Kind struct{ APIVersion, Kind string }

// KindOf returns an object's.
func KindOf(v object.Value) Kind { return Kind{APIVersion: v.Text("apiVersion"), Kind: v.Text("kind")} }

// String is <apiVersion>/<kind>, as the cluster record has it.
func (k Kind) String() string { return k.APIVersion + "/" + k.Kind }

// DefinitionName is the name of the kind's CRD. It holds for the kinds that the function composes or looks up.
func (k Kind) DefinitionName() string {
	group, _, _ := strings.Cut(k.APIVersion, "/")
	plural := strings.ToLower(k.Kind)
	if strings.HasSuffix(plural, "s") {
		plural += "e"
	}
	return plural + "s." + group
}

// ParseKind undoes String.
func ParseKind(text string) (Kind, bool) {
	i := strings.LastIndex(text, "/")
	return Kind{APIVersion: text[:max(i, 0)], Kind: text[i+1:]}, i > 0
}

// Address gives the zero value for what is none: Terraform reports "<nil>" for some.
func Address(text string) netip.Addr {
	// Parsing nothing would cost an error's allocation, for each private node.
	if text == "" {
		return netip.Addr{}
	}
	addr, _ := netip.ParseAddr(strings.TrimSpace(text))
	return addr
}

// Prefix is Address for a range.
func Prefix(text string) netip.Prefix {
	if text == "" {
		return netip.Prefix{}
	}
	p, _ := netip.ParsePrefix(strings.TrimSpace(text))
	return p
}
