package observed

import (
	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
)

// ServesKind reports whether the API server serves a kind. Unless known is true, the result means nothing.
func (l *Lookups) ServesKind(kind provider.Kind) (serves, known bool) {
	lacks, answered := l.lacksKind(kind)
	return !lacks, answered && l.SeesAPIServer()
}

var xrdKind = provider.Kind{APIVersion: "apiextensions.crossplane.io/v2", Kind: "CompositeResourceDefinition"}

// Composite reads one by its name. The namespace is empty for that of a claim. Unless answered is true, the result means nothing.
func (l *Lookups) Composite(kind provider.Kind, namespace, name string) (composite object.Value, answered bool) {
	// Looking up a kind that is not served would fail the reconcile. The XRD goes just after its kind, whose schema Crossplane may go on remembering.
	xrd := kind.DefinitionName()
	xrds, answered := l.require("xrd/"+xrd, xrdKind, &fnv1.ResourceSelector{Match: &fnv1.ResourceSelector_MatchName{MatchName: xrd}})
	if l.unanswered = l.unanswered || !answered; len(xrds) == 0 {
		return composite, answered
	}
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

// ControlPlanes finds the servers of the cluster's control planes. Unless known is true, the result means nothing.
func (l *Lookups) ControlPlanes(kind provider.Kind) (servers []object.Value, isServed, known bool) {
	if isServed, known = l.ServesKind(kind); !isServed || !known {
		return nil, isServed, known
	}
	selector := byLabel(v1alpha1.LabelID, l.owner.ID)
	selector.Namespace, selector.GetMatchLabels().Labels[v1alpha1.LabelRole] = &l.owner.Namespace, v1alpha1.RoleControlPlane
	servers, known = l.require("control-planes", kind, selector)
	l.unanswered = l.unanswered || !known
	return servers, true, known
}
