package step

import (
	"maps"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

func TestEveryKindHasAStep(t *testing.T) {
	if diff := cmp.Diff(task.Kinds(), slices.Sorted(maps.Keys(steps))); diff != "" {
		t.Errorf("-kinds of task, +steps:\n%s", diff)
	}
}
