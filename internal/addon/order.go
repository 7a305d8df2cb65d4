package addon

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
)

// An id names what can be depended on, in the record, in annotations and in the status.
const (
	chartID    = "chart/"
	manifestID = "manifest/"

	// objectsID stands for the built-in addons that have no chart.
	objectsID = "step/sync"
)

// The names that dependsOn has for the built-in addons.
const (
	cniName             = "addons.cni"
	cloudControllerName = "addons.cloudController"
	csiName             = "addons.csi"
)

// dependencyIDs resolves a dependsOn that has passed Check. The result does not depend on its order.
func dependencyIDs(spec v1alpha1.Addons, names []string, builtInIDs map[string][]string) []string {
	ids := sets.New[string]()
	for _, name := range names {
		switch {
		case builtInIDs[name] != nil:
			ids.Insert(builtInIDs[name]...)
		case slices.ContainsFunc(spec.Manifests, func(m v1alpha1.Manifest) bool { return m.Name == name }):
			ids.Insert(manifestID + name)
		default:
			ids.Insert(chartID + name)
		}
	}
	return sets.List(ids)
}

// builtInIDsOf has the ids of each built-in addon, by its name in dependsOn.
func builtInIDsOf(releases []release) map[string][]string {
	ids := map[string][]string{cniName: nil, cloudControllerName: {objectsID}, csiName: {objectsID}}
	for _, r := range releases {
		ids[r.addon] = append(ids[r.addon], r.id())
	}
	// Flannel is among Talos's manifests.
	if ids[cniName] == nil {
		ids[cniName] = []string{objectsID}
	}
	return ids
}

// An order knows what depends on what, and what the workload cluster has as the spec asks for it now.
type order struct {
	dependsOn map[string][]string
	current   map[string]bool

	// settled caches isSettled.
	settled map[string]bool
}

// isSettled also asks that of all that an id depends on. So changes go in order too, and what is
// recorded of the dependencies has no cycle, however often the spec has turned them round.
func (o order) isSettled(id string) bool {
	settled, known := o.settled[id]
	if !known {
		settled = o.current[id] && o.firstUnsettled(o.dependsOn[id]) == ""
		o.settled[id] = settled
	}
	return settled
}

func (o order) firstUnsettled(ids []string) string {
	for _, id := range ids {
		if !o.isSettled(id) {
			return id
		}
	}
	return ""
}

// isDeployedAs reports whether Helm has deployed a revision. Ready alone may be about an earlier one.
func isDeployedAs(mr object.Value, revision string) bool {
	seen := mr.Condition(provider.ConditionSynced).Int("observedGeneration") >= mr.Int("metadata", "generation")
	return seen && provider.Available(mr) && provider.Error(mr) == "" && mr.Annotation(v1alpha1.AnnotationRevision) == revision
}

// inUse lists what the releases and the manifests in the workload cluster depend on, whether or not the spec still has them.
func inUse(in Input, observed map[string]object.Value) (releases sets.Set[string], manifests []string) {
	ids := sets.New[string]()
	for _, v := range observed {
		ids.Insert(strings.Fields(v.Annotation(v1alpha1.AnnotationDependsOn))...)
	}
	for _, v := range in.Deleting {
		ids.Insert(strings.Fields(v.Annotation(v1alpha1.AnnotationDependsOn))...)
	}
	for _, m := range in.Record.Progress.Manifests {
		ids.Insert(strings.Fields(m.DependsOn)...)
	}
	if ids.Len() == 0 {
		return nil, nil
	}
	releases = sets.New[string]()
	for name, v := range observed {
		if v.Label(v1alpha1.LabelComponent) == v1alpha1.ComponentAddon && ids.Has(chartID+v.Annotation(provider.AnnotationExternalName)) {
			releases.Insert(name)
		}
	}
	for _, id := range sets.List(ids) {
		if name, ok := strings.CutPrefix(id, manifestID); ok {
			manifests = append(manifests, name)
		}
	}
	return releases, manifests
}
