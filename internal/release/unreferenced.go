package release

import (
	"maps"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/observed"
	"github.com/functiontaloscluster/function-talos-cluster/internal/prerequisite"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
	"github.com/functiontaloscluster/function-talos-cluster/internal/resource"
)

// withUnreferenced adds what Crossplane has lost track of, and a release must change, keep or delete.
// Nothing would declare it again, so it would stay as it is until it is deleted with the XR.
func withUnreferenced(obs observed.Snapshot, lookups *observed.Lookups) observed.Snapshot {
	if obs.Preview {
		return obs
	}
	var kinds []provider.Kind
	for _, text := range obs.Record.Kinds {
		kind, ok := provider.ParseKind(text)
		if ok && (kind == observed.SecretKind || kind.Kind == "Job" || kind.Kind == "Deployment" || prerequisite.ProviderOf(kind) != nil) {
			kinds = append(kinds, kind)
		}
	}
	// The record does not tell of a TalosTeardown. None is composed unless Crossplane can say that its kind is served.
	if lookups.CanAskForKinds() {
		kinds = append(kinds, observed.TeardownKind)
	}
	found := obs.Unreferenced(lookups, kinds)
	obs.Objects, obs.Recovered = maps.Clone(obs.Objects), obs.Recovered.Clone()
	for name, v := range found {
		if !v.Deleting() && !v.Is("Complete") && !v.Is("Failed") {
			obs.Objects[name] = v
			obs.Recovered.Insert(name)
		}
	}
	return obs
}

// remove has Crossplane delete an object, and waits for that. Crossplane deletes only what the XR references,
// so one that a lookup has found is held first, and left out by the next call.
func (f *freezer) remove(name string, v object.Value) {
	f.waitFor(StillExists, v.Text("kind")+" "+v.Name())
	if !f.Observed.Recovered.Has(name) {
		return
	}
	if v.Text("kind") == "Deployment" {
		// A stale lookup may show one that is deleted already. Holding that creates it again, and it must not run.
		v = v.With(structpb.NewNumberValue(0), "spec", "replicas")
	}
	f.Resources[name] = resource.Hold(name, v)
}
