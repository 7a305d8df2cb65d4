package resource

import (
	"slices"
	"strings"

	"github.com/crossplane/function-sdk-go/errors"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/backoff"
	"github.com/functiontaloscluster/function-talos-cluster/internal/membership"
	"github.com/functiontaloscluster/function-talos-cluster/internal/naming"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
	"github.com/functiontaloscluster/function-talos-cluster/internal/state"
)

// Holds are the reasons, known to other stages, for keeping a resource as it is.
type Holds struct {
	// Steps has the composition names of the steps' Jobs and Secrets that must stay, and
	// SuspendedJobs those of the Jobs that must not go on.
	Steps, SuspendedJobs sets.Set[string]

	// OldEndpointInUse means that a node or the kubeconfig may still use an address of the API that the
	// spec has dropped. NewEndpointUnready means that the kubeconfig cannot use the new one yet.
	OldEndpointInUse, NewEndpointUnready bool

	// Releases has the composition names of those that a chart or a manifest still depends on.
	Releases sets.Set[string]
}

// A Resolved is a resource with what the response does about it.
type Resolved struct {
	*Resource

	// Observed is the zero value if it does not exist.
	Observed object.Value

	// WaitingFor names what keeps it from being created or changed, if anything.
	WaitingFor string

	// Held means that the response has it as it is observed, and not as it is declared.
	Held bool

	// Included means that the response has it.
	Included bool
}

// A Resolution says what a response has.
type Resolution struct {
	Graph

	// Declared has one entry for each resource of the graph.
	Declared []Resolved

	// Retained are observed resources that the spec no longer asks for, but that cannot go yet.
	Retained []Resolved

	// Deferred names the resources whose change or deletion waits for the end of a pause.
	Deferred []string

	// Detaching are the resources that are deleted once their provider has detached them.
	Detaching []object.Value

	// Events are for the cluster record.
	Events []state.Event

	plan membership.Plan
}

// A resolver gathers one Resolution.
type resolver struct {
	Resolution

	holds     Holds
	providers provider.Set
	retries   *backoff.Schedule
	paused    bool
}

// Resolve passes every resource through the gate.
func (g Graph) Resolve(plan membership.Plan, holds Holds, providers provider.Set) (Resolution, error) {
	if g.duplicate != "" {
		return Resolution{}, errors.Errorf("cannot compose %s: two resources would have this name. Rename one of the pools, sites or rules that it is made of", g.duplicate)
	}
	r := &resolver{
		Resolution: Resolution{Graph: g, Declared: make([]Resolved, len(g.resources)), plan: plan},
		holds:      holds, providers: providers, paused: plan.Cluster.Spec.Rollout.Paused,
		retries: backoff.New(plan.Previous.Progress.Retries, g.observed.Now),
	}
	for i, declared := range g.resources {
		r.Declared[i] = r.resolve(declared)
	}
	r.retain()
	r.Events = []state.Event{state.RetriesScheduled{Retries: r.retries.Retries()}, state.KindsListed{Composed: r.composedKinds(), Deleting: r.deletingKinds()}}
	return r.Resolution, nil
}

func (r *resolver) resolve(declared *Resource) Resolved {
	out := Resolved{Resource: declared, Observed: r.observed.Objects[declared.Name], WaitingFor: r.WaitingFor(declared)}
	switch {
	case r.recreates(out):
	case out.WaitingFor == "" && r.defersChange(out):
		out.Included, out.Held = true, true
	case out.WaitingFor == "" || r.observed.Preview:
		out.Included = true
	case out.Observed.Exists():
		// What is declared has placeholders, which must never be applied.
		out.Included, out.Held = true, true
	}
	return out
}

// recreates reports whether a half-created resource is left out now, so that Crossplane
// deletes it and a later call creates it again. Servers are replaced by membership instead.
func (r *resolver) recreates(res Resolved) bool {
	if res.Component == v1alpha1.ComponentServer || res.Irreplaceable || r.IsReady(res.Name) {
		return false
	}
	halfCreated := res.Unusable || provider.Tainted(res.Observed)
	if !halfCreated || res.Observed.Deleting() || !provider.Allows(res.Observed, "Delete") {
		r.retries.Continue(res.Name)
		return false
	}
	for _, other := range r.observed.Objects {
		if slices.Contains(strings.Fields(other.Annotation(v1alpha1.AnnotationNeeds)), res.Name) {
			return false
		}
	}
	return r.retries.Due(res.Name, res.Name) && !r.paused && r.observed.Has(naming.PKIResource)
}

// Resolved returns the entry of Declared for a name that is declared.
func (r Resolution) Resolved(name string) Resolved { return r.Declared[r.index[name]] }

// IsComplete reports whether the response has every declared resource, and no other but the kept disks of lost nodes.
func (r Resolution) IsComplete() bool {
	isTransient := func(res Resolved) bool { return res.Component != v1alpha1.ComponentVolume || res.Node != nil }
	return !slices.ContainsFunc(r.Retained, isTransient) && !slices.ContainsFunc(r.Declared, func(res Resolved) bool { return !res.Included })
}
