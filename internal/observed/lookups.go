package observed

import (
	"slices"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/naming"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
)

// requirementPrefix keeps our requirements apart from what a pipeline step is given.
const requirementPrefix = "talos-cluster/"

// SecretKind is the kind of a Secret.
var SecretKind = provider.Kind{APIVersion: "v1", Kind: "Secret"}

// TeardownKind is the kind of a TalosTeardown.
var TeardownKind = provider.Kind{APIVersion: v1alpha1.APIVersion, Kind: v1alpha1.KindTeardown}

// Lookups reads objects that are not composed resources. Each lookup becomes a requirement in the
// response, and finds nothing until Crossplane calls again with the answer. It is the one thing that
// several stages add to, because what to look up only shows as the spec is read.
type Lookups struct {
	owner        naming.Identity
	answers      map[string]*fnv1.Resources
	requirements map[string]*fnv1.ResourceSelector
	unanswered   bool

	// callerIgnoresRequirements is true of a caller that wants a preview and does not say that it answers them.
	callerIgnoresRequirements bool

	// answersSchemas is false in a preview, and of a Crossplane that does not say that it answers them.
	answersSchemas     bool
	schemas            map[string]*fnv1.Schema
	schemaRequirements map[string]*fnv1.SchemaSelector
}

// NewLookups has the answers of a request.
func NewLookups(req *fnv1.RunFunctionRequest, owner naming.Identity) *Lookups {
	can := func(c fnv1.Capability) bool { return slices.Contains(req.GetMeta().GetCapabilities(), c) }
	return &Lookups{
		owner: owner, answers: req.GetRequiredResources(), requirements: map[string]*fnv1.ResourceSelector{},
		callerIgnoresRequirements: isPreview(req) && !can(fnv1.Capability_CAPABILITY_REQUIRED_RESOURCES),
		answersSchemas:            !isPreview(req) && can(fnv1.Capability_CAPABILITY_REQUIRED_SCHEMAS),
		schemas:                   req.GetRequiredSchemas(), schemaRequirements: map[string]*fnv1.SchemaSelector{},
	}
}

// Unanswered reports whether Crossplane will call again, with more.
func (l *Lookups) Unanswered() bool { return l.unanswered }

// Requirements is for the response. It is nil if nothing was looked up.
func (l *Lookups) Requirements() *fnv1.Requirements {
	if len(l.requirements)+len(l.schemaRequirements) == 0 {
		return nil
	}
	return &fnv1.Requirements{Resources: l.requirements, Schemas: l.schemaRequirements}
}

// SecretKey reads a key of a Secret in the cluster's namespace, or returns nil.
func (l *Lookups) SecretKey(ref v1alpha1.SecretKeyRef) []byte {
	return l.secret(ref.Name).Data(ref.Key)
}

// SecretsWithKeys finds the PKI Secrets of a fingerprint. It is the only lookup of Secrets in other namespaces,
// and can find only keys that this cluster has anyway.
func (l *Lookups) SecretsWithKeys(fingerprint string) []object.Value {
	return l.inAnyNamespace("same-keys", SecretKind, byLabel(v1alpha1.LabelKeys, fingerprint))
}

func (l *Lookups) secret(name string) object.Value {
	if name == "" {
		return object.Value{}
	}
	for _, v := range l.inNamespace("secret/"+name, SecretKind, &fnv1.ResourceSelector{Match: &fnv1.ResourceSelector_MatchName{MatchName: name}}) {
		return v
	}
	return object.Value{}
}

// allOfKind finds the cluster's own objects of a kind.
func (l *Lookups) allOfKind(kind provider.Kind) []object.Value {
	return l.inNamespace("all/"+kind.String(), kind, byLabel(v1alpha1.LabelID, l.owner.ID))
}

func byLabel(key, value string) *fnv1.ResourceSelector {
	return &fnv1.ResourceSelector{Match: &fnv1.ResourceSelector_MatchLabels{MatchLabels: &fnv1.MatchLabels{Labels: map[string]string{key: value}}}}
}

func (l *Lookups) inNamespace(key string, kind provider.Kind, selector *fnv1.ResourceSelector) []object.Value {
	selector.Namespace = &l.owner.Namespace
	return slices.DeleteFunc(l.inAnyNamespace(key, kind, selector), func(v object.Value) bool { return v.Text("metadata", "namespace") != l.owner.Namespace })
}

func (l *Lookups) inAnyNamespace(key string, kind provider.Kind, selector *fnv1.ResourceSelector) []object.Value {
	items, answered := l.require(key, kind, selector)
	l.unanswered = l.unanswered || (!answered && !l.callerIgnoresRequirements)
	return items
}

func (l *Lookups) require(key string, kind provider.Kind, selector *fnv1.ResourceSelector) (items []object.Value, answered bool) {
	key = requirementPrefix + key
	selector.ApiVersion, selector.Kind = kind.APIVersion, kind.Kind
	l.requirements[key] = selector
	answer, answered := l.answers[key]
	for _, item := range answer.GetItems() {
		items = append(items, object.Of(item.GetResource()))
	}
	return items, answered
}
