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
}

// Fallbacks starts with the one that has most of the present Input, so that a tenant
// whose spec stays refused holds up as little as possible of what the platform changes.
func (s Stored) Fallbacks(present spec.Documents) []Fallback {
	fallbacks := []Fallback{{Documents: s.documents.WithInput(present.Input)}}
	if !s.inputIsProven {
		return fallbacks
	}
	// These are the fields that can make a spec invalid. The others say how the management cluster reaches the nodes.
	mixed := present.Input
	for _, name := range []string{"defaults", "poolDefaults", "policy"} {
		mixed = mixed.With(s.documents.Input.Struct().GetFields()[name], name)
	}
	for _, input := range []object.Value{mixed, s.documents.Input} {
		if sum(input) != sum(fallbacks[len(fallbacks)-1].Input) {
			fallbacks = append(fallbacks, Fallback{Documents: s.documents.WithInput(input), UsesStoredInput: true})
		}
	}
	return fallbacks
}
