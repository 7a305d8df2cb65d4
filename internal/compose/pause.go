package compose

import (
	"slices"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/addon"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
)

// A pause takes nothing away. It keeps every managed resource that the spec has dropped,
// and every change that would take something out of one. What only adds goes on.

// outlastsPause reports whether a resource is one that a pause protects. Lookups and
// credentials change nothing in a cloud, and must keep working.
func outlastsPause(component string, v object.Value) bool {
	return isManaged(v) && !v.Deleting() && component != v1alpha1.ComponentLookup && component != v1alpha1.ComponentCredentials
}

// pauseKeeps reports whether a resource that nothing offers stays for now.
func (g *gate) pauseKeeps(o *offer, v object.Value) bool {
	// A node whose remove step has finished is gone already, and takes its resources along.
	ofRemovedNode := o.Node == nil && v.Label(v1alpha1.LabelNode) != ""
	if !g.c.Spec.Rollout.Paused || ofRemovedNode || !outlastsPause(o.Component, v) {
		return false
	}
	g.deferred = append(g.deferred, o.Name)
	return true
}

// defers reports whether a resource stays as it is observed, though its change is known.
func (g *gate) defers(o *offer) bool {
	v := g.objects[o.Name]
	paused := g.c.Spec.Rollout.Paused && !o.Failover && (o.Node == nil || !o.Node.Fresh || o.Node.Pool.Site.Dedicated)
	moving := o.AfterMove && (!g.frontsWork() || g.kubeconfigPending())
	// The clouds' own charts name the credentials that sync delivers, and must follow their rotation.
	if (!paused && !moving) || !outlastsPause(o.Component, v) || slices.Contains(o.Needs, addon.NeedSync) {
		return false
	}
	built, err := object.Build(specOf(o))
	if err != nil {
		return false
	}
	had, wants := v.Map("spec", "forProvider"), object.Of(built).Map("forProvider")
	// Any new value of a chart may remove one of its objects.
	if keepsAll(had, wants) && (o.Component != v1alpha1.ComponentAddon || keepsAll(wants, had)) {
		return false
	}
	if paused {
		g.deferred = append(g.deferred, o.Name)
	}
	return true
}

// keepsAll reports whether every field and list item of one unstructured value is still in another.
func keepsAll(had, wants any) bool {
	switch had := had.(type) {
	case map[string]any:
		fields, _ := wants.(map[string]any)
		for name, value := range had {
			if !keepsAll(value, fields[name]) {
				return false
			}
		}
		return true
	case []any:
		items, _ := wants.([]any)
		for i, old := range had {
			// Most items are where they were, and a list may have thousands.
			inPlace := i < len(items) && keepsAll(old, items[i])
			if !inPlace && !slices.ContainsFunc(items, func(item any) bool { return keepsAll(old, item) }) {
				return false
			}
		}
		return true
	}
	return had == nil || had == wants
}
