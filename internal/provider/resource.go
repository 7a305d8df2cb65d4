package provider

import (
	"net/netip"
	"slices"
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

// ParseKind undoes String.
func ParseKind(text string) (Kind, bool) {
	i := strings.LastIndex(text, "/")
	return Kind{APIVersion: text[:max(i, 0)], Kind: text[i+1:]}, i > 0
}

// IsManaged reports whether an object is a managed resource.
func IsManaged(v object.Value) bool { return v.Get("spec", "forProvider").Exists() }

// Managed builds a managed resource of a site. Late initialisation is off: it
// would copy what is only meant for creation into forProvider. initProvider may be nil.
func Managed(s *cluster.Site, kind Kind, forProvider, initProvider map[string]any) map[string]any {
	ref := s.Spec.ProviderConfigRef
	spec := map[string]any{
		"managementPolicies": []string{"Observe", "Create", "Update", "Delete"},
		"providerConfigRef":  map[string]any{"kind": ref.Kind, "name": ref.Name},
		"forProvider":        forProvider,
	}
	if initProvider != nil {
		spec["initProvider"] = initProvider
	}
	return map[string]any{"apiVersion": kind.APIVersion, "kind": kind.Kind, "spec": spec}
}

// AnnotationExternalName holds the cloud's name or id of a managed resource.
const AnnotationExternalName = "crossplane.io/external-name"

// AnnotationCreateSucceeded is set once a cloud has accepted a resource's creation.
const AnnotationCreateSucceeded = "crossplane.io/external-create-succeeded"

// ExternalName is the metadata of a managed resource whose name in the cloud is known.
func ExternalName(name string) map[string]any {
	return map[string]any{"annotations": map[string]any{AnnotationExternalName: name}}
}

// ObserveOnly makes what Managed has built a resource that is someone else's, and only observed.
func ObserveOnly(mr map[string]any) { SetPolicies(mr, "Observe") }

// SetPolicies replaces the management policies of what Managed has built.
func SetPolicies(mr map[string]any, policies ...string) {
	if spec, ok := mr["spec"].(map[string]any); ok {
		spec["managementPolicies"] = policies
	}
}

// Allows reports whether a managed resource's policies have an action, such as Delete.
func Allows(mr object.Value, action string) bool {
	policies := mr.List("spec", "managementPolicies")
	return len(policies) == 0 || slices.ContainsFunc(policies, func(p object.Value) bool { return p.Text() == action || p.Text() == "*" })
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

// AtProvider returns what a provider reports of a managed resource.
func AtProvider(mr object.Value) object.Value { return mr.Get("status", "atProvider") }

// Available reports whether a managed resource is ready, whole, and not being deleted.
func Available(mr object.Value) bool { return mr.Is("Ready") && !mr.Deleting() && !Tainted(mr) }

var templates = strings.NewReplacer("${", "$${", "%{", "%%{")

// EscapeTerraform keeps text from being read as a template by the providers that
// run the Terraform CLI.
func EscapeTerraform(text string) string { return templates.Replace(text) }
