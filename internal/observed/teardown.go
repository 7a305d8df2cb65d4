package observed

import (
	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"

	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
)

// ServesKind reports whether the API server serves a kind. Unless known is true, the result means nothing.
func (l *Lookups) ServesKind(kind provider.Kind) (serves, known bool) {
	lacks, answered := l.lacksKind(kind)
	return !lacks, answered && l.SeesAPIServer()
}

// Composite reads one by its name. The namespace is empty for that of a claim. Unless answered is true, the result means nothing.
func (l *Lookups) Composite(kind provider.Kind, namespace, name string) (composite object.Value, answered bool) {
	selector := &fnv1.ResourceSelector{Match: &fnv1.ResourceSelector_MatchName{MatchName: name}}
	if namespace != "" {
		selector.Namespace = &namespace
	}
	items, answered := l.require("composite/"+name, kind, selector)
	if l.unanswered = l.unanswered || !answered; len(items) > 0 {
		composite = items[0]
	}
	return composite, answered
}
