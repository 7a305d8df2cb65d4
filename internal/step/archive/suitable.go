package archive

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/functiontaloscluster/function-talos-cluster/internal/step/failure"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// suits returns every reason why the cluster cannot run on the backup's data.
func suits(backup origin, cluster task.Origin) error {
	var reasons []string
	for _, field := range slices.Sorted(maps.Keys(backup.Settings)) {
		// A setting that only one side lists was added or dropped by another version of the function.
		if value, listed := cluster.Settings[field]; listed && value != backup.Settings[field] {
			reasons = append(reasons, fmt.Sprintf("set %s to %q", specPath(field), backup.Settings[field]))
		}
	}
	if was, is, known := minors(backup.Kubernetes, cluster.Kubernetes); known && (is < was || is > was+1) {
		reasons = append(reasons, fmt.Sprintf("it needs Kubernetes 1.%d or 1.%d, and the cluster has %s", was, was+1, cluster.Kubernetes))
	}
	if was, is, known := minors(backup.Talos, cluster.Talos); known && is < oldestTalosWithEtcdOf(was) {
		reasons = append(reasons, fmt.Sprintf("it needs the etcd of Talos 1.%d or later, and the cluster has %s", oldestTalosWithEtcdOf(was), cluster.Talos))
	}
	if len(reasons) == 0 {
		return nil
	}
	return failure.Errorf("%s", strings.Join(reasons, "; "))
}

func specPath(field string) string { return "spec." + strings.TrimPrefix(field, "spec.") }

// oldestTalosWithEtcdOf takes and returns a minor version. Talos 1.12 and 1.13 have
// etcd 3.6, and 1.14 has 3.7. Each later one is taken to have a newer etcd again.
func oldestTalosWithEtcdOf(talos int) int {
	if talos == 13 {
		return 12
	}
	return talos
}

// minors returns the minor versions of two versions such as v1.34.2.
func minors(backup, cluster string) (was, is int, known bool) {
	_, errWas := fmt.Sscanf(backup, "v1.%d", &was)
	_, errIs := fmt.Sscanf(cluster, "v1.%d", &is)
	return was, is, errWas == nil && errIs == nil
}
