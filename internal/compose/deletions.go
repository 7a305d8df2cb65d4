package compose

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
)

// slowDeletion is how long a deletion may take before it is reported without an error.
const slowDeletion = 10 * time.Minute

func isManaged(v object.Value) bool { return v.Get("spec", "forProvider").Exists() }

// findDeleting looks for the resources that earlier responses left out. Crossplane
// stops observing one as soon as it has asked for its deletion.
func (r *call) findDeleting() []object.Value {
	var out []object.Value
	for _, key := range r.was.Progress.Deleting {
		if kind, ok := parseKindKey(key); ok {
			out = append(out, slices.DeleteFunc(r.labelled(kind), func(v object.Value) bool { return !v.Deleting() })...)
		}
	}
	return out
}

// recordDeletions notes the kinds that the next call must look for.
func (r *call) recordDeletions(passed []*offer) {
	kept, kinds := make(map[string]bool, len(passed)), map[string]bool{}
	for _, o := range passed {
		kept[o.Name] = true
	}
	for name, v := range r.objects {
		if !kept[name] && isManaged(v) && r.ours(v) {
			kinds[kindKey(kindOf(v))] = true
		}
	}
	for _, v := range r.deleting {
		kinds[kindKey(kindOf(v))] = true
	}
	r.c.Record.Progress.Deleting = slices.Sorted(maps.Keys(kinds))
}

// blockedDeletions says which resources cannot finish their deletion, and why.
func (r *call) blockedDeletions() []string {
	var out []string
	report := func(v object.Value, why string) {
		if why != "" {
			out = append(out, v.Text("kind")+" "+v.Name()+": "+printable(v, why))
		}
	}
	for _, v := range r.deleting {
		why := provider.DeletionError(v)
		if since, err := time.Parse(time.RFC3339, v.Text("metadata", "deletionTimestamp")); err == nil && record.Elapsed(since, r.now, slowDeletion) {
			why = cmp.Or(why, "it is not gone after ten minutes; see its events, and whether its provider runs")
		}
		report(v, why)
	}
	for _, v := range r.gate.detaching {
		report(v, provider.Error(v))
	}
	slices.Sort(out)
	return out
}
