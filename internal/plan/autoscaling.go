package plan

import (
	"fmt"
	"slices"
	"strings"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
)

func (b Bounds) String() string { return fmt.Sprintf("from %d to %d", b.Min, b.Max) }

// boundsOf is nil for a pool of a fixed size.
func boundsOf(pool *cluster.Pool) *Bounds {
	if pool.Autoscaling == nil {
		return nil
	}
	return &Bounds{Min: pool.Autoscaling.Min, Max: pool.Count}
}

// changedForAutoscaler names what an edit changes on a MachineSet, other than its size, which the nodes show.
func changedForAutoscaler(old, next object.Value) []string {
	var paths []string
	for _, key := range next.Keys("metadata", "annotations") {
		switch {
		case old.Annotation(key) == next.Annotation(key):
		case key == v1alpha1.AnnotationMinSize:
			paths = append(paths, "min")
		case key == v1alpha1.AnnotationMaxSize:
			paths = append(paths, "max")
		default:
			if name, ok := strings.CutPrefix(key, v1alpha1.CapacityPrefix+"/"); ok {
				paths = append(paths, "capacity."+name)
			}
		}
	}
	slices.Sort(paths)
	return paths
}
