package rollout

import (
	"github.com/functiontaloscluster/function-talos-cluster/internal/membership"
	"github.com/functiontaloscluster/function-talos-cluster/internal/state"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// Teardown is the step that would run if the cluster were deleted now, and whether it could find anything to do.
// It is no Operation, because the function is not called for a deleted cluster.
func (v View) Teardown() (step NewStep, hasWork bool) {
	dedicated := v.Nodes.Filter(func(n *membership.Node) bool {
		return n.Presence == state.Preexisting && n.MayHaveConfig() && !n.IsRemoved()
	})
	step = v.newStep(task.Teardown, task.TeardownTimeout, dedicated...)
	step.Task.Incarnation = v.Record.Incarnation
	for i, n := range dedicated {
		// Only a server that is dialed directly can show that it is in maintenance mode already.
		if endpoint := v.machine(n).Endpoint; endpoint.IsValid() {
			step.Task.Nodes[i].Endpoint = endpoint.String()
		}
	}
	return step, v.Record.Bootstrapped || len(dedicated) > 0
}
