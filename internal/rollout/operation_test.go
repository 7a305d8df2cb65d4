package rollout

import (
	"testing"

	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// A teardown is not run by the cluster.
func TestEveryKindOfStepHasAnOperation(t *testing.T) {
	for _, kind := range task.Kinds() {
		if op, _ := operationOf(record.Step{Kind: kind}); op.Traits().Kind != kind && kind != task.Teardown {
			t.Errorf("no operation in exclusive or concurrent has the kind %s", kind)
		}
	}
}
