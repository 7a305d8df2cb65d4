package resource

import (
	"cmp"
	"strings"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
)

// noVersion creates a missing object, and conflicts with any that exists.
const noVersion = "1"

// shareWithAutoscaler completes the metadata of a MachineSet or a Machine, on which cluster-autoscaler writes too.
func (b *builder) shareWithAutoscaler(res Resolved, kind string, metadata map[string]any) {
	// Without the version, replicas that are stale would overwrite the autoscaler's.
	if kind == v1alpha1.KindMachineSet && !b.observed.Preview {
		metadata["resourceVersion"] = cmp.Or(res.Observed.Text("metadata", "resourceVersion"), noVersion)
	}
	if !res.Held {
		if len(res.FurtherOwners) > 0 {
			metadata["ownerReferences"] = res.FurtherOwners
		}
		return
	}
	for _, owner := range res.Observed.List("metadata", "ownerReferences") {
		if owner.Text("kind") == v1alpha1.KindMachineSet {
			metadata["ownerReferences"] = []any{owner}
		}
	}
}

// isOurKey reports whether this function sets the labels and annotations of a key.
func isOurKey(key string) bool {
	prefix, _, _ := strings.Cut(key, "/")
	forAutoscaler := prefix == v1alpha1.AutoscalingGroup || prefix == v1alpha1.CapacityPrefix
	return prefix == v1alpha1.Group || (forAutoscaler && key != v1alpha1.AnnotationDeleteMachine)
}
