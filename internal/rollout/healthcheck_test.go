package rollout_test

import (
	"slices"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/functiontaloscluster/function-talos-cluster/internal/stagetest"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// A configure step runs beside a check, so etcd may gain a member after the check's task was written.
func TestCheckKnowsControlPlanesThatMayJoinMeanwhile(t *testing.T) {
	d := settled(t, `{controlPlane: {count: 1}}`)
	d.cluster, d.now = d.cluster.Edit(t, `{controlPlane: {count: 3}}`), d.now.Add(time.Hour)

	var got []string
	for _, step := range d.call().Steps {
		if step.Step.Kind != task.Check {
			continue
		}
		for _, n := range slices.Concat(step.Task.ControlPlanes, step.Task.Newcomers) {
			got = append(got, stagetest.Key(n.Name))
		}
	}
	if diff := cmp.Diff([]string{"control-plane-1", "control-plane-2", "control-plane-3"}, got); diff != "" {
		t.Errorf("the members that the check accepts: -want, +got:\n%s", diff)
	}
}
