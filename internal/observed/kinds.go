package observed

import (
	"path"
	"slices"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"

	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
)

// The lookups in this file do not count towards Unanswered: a call can go on without their answers.
// Crossplane does not remember which schemas a function asked for, so any of them costs a second call.

// crossplaneKind is served wherever Crossplane runs.
var crossplaneKind = provider.Kind{APIVersion: "protection.crossplane.io/v1beta1", Kind: "Usage"}

var definitionKind = provider.Kind{APIVersion: "apiextensions.k8s.io/v1", Kind: "CustomResourceDefinition"}

// CanAskForKinds reports whether the caller answers requirements for schemas, and the XR is a stored one.
func (l *Lookups) CanAskForKinds() bool { return l.answersSchemas }

// SeesAPIServer reports whether the caller is known to answer from an API server.
// `crossplane render` does not: it answers that no kind exists.
func (l *Lookups) SeesAPIServer() bool {
	served, _ := l.schema(crossplaneKind)
	return served
}

// LacksKind reports whether the API server is known not to serve a kind.
func (l *Lookups) LacksKind(kind provider.Kind) bool {
	lacks, _ := l.lacksKind(kind)
	return lacks
}

// lacksKind believes a missing schema only if the CRD is missing too. Crossplane keeps the schemas until any CRD changes, and the
// API server publishes them a moment after that, so it can go on missing the last kinds that were installed.
// The schema comes first, because the lookup of one CRD makes Crossplane keep a second copy of them all.
func (l *Lookups) lacksKind(kind provider.Kind) (lacks, answered bool) {
	hasSchema, answered := l.schema(kind)
	if !l.SeesAPIServer() || !answered || hasSchema {
		return false, answered
	}
	name := kind.DefinitionName()
	definitions, answered := l.require("definition/"+name, definitionKind, &fnv1.ResourceSelector{Match: &fnv1.ResourceSelector_MatchName{MatchName: name}})
	return answered && !slices.ContainsFunc(definitions, func(crd object.Value) bool { return serves(crd, kind) }), answered
}

func serves(crd object.Value, kind provider.Kind) bool {
	return crd.Is("Established") && slices.ContainsFunc(crd.List("spec", "versions"), func(version object.Value) bool {
		return version.Bool("served") && version.Text("name") == path.Base(kind.APIVersion)
	})
}

// ProviderConfig reads one, or a ClusterProviderConfig if the namespace is empty. Unless known is true, the result means nothing.
func (l *Lookups) ProviderConfig(kind provider.Kind, namespace, name string) (config object.Value, known bool) {
	// Looking up a kind that is not served would fail the reconcile.
	if served, _ := l.schema(kind); !l.SeesAPIServer() || !served {
		return config, false
	}
	selector := &fnv1.ResourceSelector{Match: &fnv1.ResourceSelector_MatchName{MatchName: name}}
	if namespace != "" {
		selector.Namespace = &namespace
	}
	items, answered := l.require("config/"+kind.String()+"/"+name, kind, selector)
	if len(items) > 0 {
		config = items[0]
	}
	return config, answered
}

func (l *Lookups) schema(kind provider.Kind) (served, answered bool) {
	if !l.answersSchemas {
		return false, false
	}
	key := requirementPrefix + kind.String()
	l.schemaRequirements[key] = &fnv1.SchemaSelector{ApiVersion: kind.APIVersion, Kind: kind.Kind}
	answer, answered := l.schemas[key]
	return answer.GetOpenapiV3() != nil, answered
}

// missingKinds returns those of some kinds that the API server lacks. Looking one of them up would fail
// the reconcile, so the call must wait for the answer.
func (l *Lookups) missingKinds(kinds []provider.Kind) (missing []provider.Kind, answered bool) {
	if !l.answersSchemas {
		return nil, true
	}
	answered = true
	for _, kind := range kinds {
		lacks, ok := l.lacksKind(kind)
		if !ok {
			answered, l.unanswered = false, true
		}
		if lacks {
			missing = append(missing, kind)
		}
	}
	return missing, answered
}
