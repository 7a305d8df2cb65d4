package resource

import (
	"maps"
	"slices"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"

	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/observed"
)

// This file is for a response that is made without a spec or a plan, as that of a released cluster is.

const releaseReason = "spec.release is set; wait for the condition Released, set spec.deletionProtection to false, wait a moment, and delete again"

// Hold gives an object back as it is passed in, without the labels and annotations that others have set.
func Hold(name string, v object.Value) Resolved { return asObserved(name, v) }

// Declare puts a resource in the response without the gate.
func Declare(obs observed.Snapshot, r *Resource) Resolved {
	return Resolved{Resource: r, Observed: obs.Objects[r.Name], Included: true}
}

// Suspended returns a Job that starts no pod, and stops those that it has.
func Suspended(job object.Value) object.Value { return suspended(job) }

// ReleaseProtections are the Usages that keep the XR, its claim and its keys from being deleted.
func ReleaseProtections(obs observed.Snapshot) []*Resource {
	return Graph{observed: obs}.clusterProtections(releaseReason)
}

// BuildEach makes the objects of a response, by composition name.
func BuildEach(obs observed.Snapshot, all map[string]Resolved) (map[string]*fnv1.Resource, error) {
	b, desired := newBuilder(Graph{observed: obs}), make(map[string]*fnv1.Resource, len(all))
	for _, name := range slices.Sorted(maps.Keys(all)) {
		built, err := b.build(all[name])
		if err != nil {
			return nil, err
		}
		desired[name] = &fnv1.Resource{Resource: built, Ready: Readiness(all[name].Observed.Exists())}
	}
	return desired, nil
}
