package accepted

import (
	"slices"
	"strings"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/naming"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/observed"
	"github.com/functiontaloscluster/function-talos-cluster/internal/pki"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
	"github.com/functiontaloscluster/function-talos-cluster/internal/spec"
)

// Stored is the last accepted spec, with its Input.
type Stored struct {
	documents spec.Documents

	// inputIsProven means that a server has the Input's digest.
	inputIsProven bool
}

// Open reports false unless the Secret is intact, and holds the last spec of which anything may have been applied.
func Open(obs observed.Snapshot, providers provider.Set) (Stored, bool) {
	id := obs.Record.Accepted
	// Without the XR's references, an older record and its Secret cannot be told from the newest.
	if id.Digest == "" || obs.Recovering || referencesAnother(obs, resourceName(id)) {
		return Stored{}, false
	}
	keys, err := pki.Parse(obs.Objects[naming.PKIResource].Data(v1alpha1.KeyPKI))
	if err != nil {
		return Stored{}, false
	}
	documents, err := decode(obs.Objects[resourceName(id)].Data(keySpec))
	if err != nil || identify(keys.SnapshotKey(), obs.Owner, documents) != id {
		return Stored{}, false
	}
	return Stored{documents: documents, inputIsProven: serverHasInput(obs, providers, id.Input)}, true
}

// referencesAnother reports whether the XR lists the Secret of a second spec, which need not exist yet.
// That is so after a call that has accepted an edit, and has taken back an older Secret that Crossplane had lost.
func referencesAnother(obs observed.Snapshot, name string) bool {
	own, prefix := obs.Owner.ObjectName(name), obs.Owner.ObjectName(resourcePrefix)
	refs := slices.Concat(obs.XR.List("spec", "crossplane", "resourceRefs"), obs.XR.List("spec", "resourceRefs"))
	return slices.ContainsFunc(refs, func(ref object.Value) bool {
		other := ref.Text("name")
		return provider.KindOf(ref) == observed.SecretKind && strings.HasPrefix(other, prefix) && len(other) == len(own) && other != own
	})
}

// serverHasInput looks for proof that a tenant cannot make. One who can read the keys and write Secrets can
// forge a Secret and a record. One who can also write a server resource is not bound by any policy anyway.
func serverHasInput(obs observed.Snapshot, providers provider.Set, digest string) bool {
	for _, v := range obs.Objects {
		isItsServer := func(p provider.Provider) bool {
			servers, ok := p.(provider.ServerProvider)
			return ok && servers.ServerKind() == provider.KindOf(v)
		}
		if v.Annotation(v1alpha1.AnnotationAcceptedInput) == digest && slices.ContainsFunc(providers, isItsServer) {
			return true
		}
	}
	return false
}

// A Fallback is the stored spec with an Input to try it with.
type Fallback struct {
	spec.Documents

	// UsesStoredInput means that a part of the present Input is not in force either.
	UsesStoredInput bool

	// UsesStoredEnvironment means that the present Input is in force, but the present environment is not.
	UsesStoredEnvironment bool
}

// Fallbacks starts with the one that has most of the present Input, so that a tenant
// whose spec stays refused holds up as little as possible of what the platform changes.
func (s Stored) Fallbacks(present spec.Documents) []Fallback {
	fallbacks := []Fallback{{Documents: s.documents.WithInput(present.Input)}}
	if !s.inputIsProven {
		return fallbacks
	}
	add := func(f Fallback) {
		if !slices.ContainsFunc(fallbacks, func(other Fallback) bool { return sum(other.Input) == sum(f.Input) }) {
			fallbacks = append(fallbacks, f)
		}
	}
	// The stored values are of no use to an Input that names another key, or none.
	if key := s.documents.Input.Text(spec.EnvironmentKeyField); key != "" && key == present.Input.Text(spec.EnvironmentKeyField) {
		add(Fallback{Documents: s.withStoredFields(present.Input, spec.EnvironmentField), UsesStoredEnvironment: true})
	}
	// These are the fields that can make a spec invalid. The others say what runs in the management cluster, and how that reaches the nodes.
	add(Fallback{Documents: s.withStoredFields(present.Input, "defaults", "poolDefaults", "policy", spec.EnvironmentKeyField, spec.EnvironmentField), UsesStoredInput: true})
	add(Fallback{Documents: s.documents, UsesStoredInput: true})
	return fallbacks
}

// withStoredFields returns the stored spec with an Input in which some fields are as they were stored.
func (s Stored) withStoredFields(input object.Value, names ...string) spec.Documents {
	for _, name := range names {
		input = input.With(s.documents.Input.Struct().GetFields()[name], name)
	}
	return s.documents.WithInput(input)
}
