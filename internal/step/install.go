package step

import (
	"context"

	"github.com/functiontaloscluster/function-talos-cluster/internal/step/robotinstall"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// installStep puts Talos on a dedicated server. It talks to Robot and SSH, and to none of the cluster's APIs.
type installStep struct{}

func (installStep) run(ctx context.Context, t task.Task, env Env) (task.Report, error) {
	return task.Report{}, robotinstall.Run(ctx, t, env)
}
