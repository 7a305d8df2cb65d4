package step

import (
	"context"

	"github.com/functiontaloscluster/function-talos-cluster/internal/step/failure"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

var backupStep = clusterStep{do: func(*run, context.Context) error { return failure.New(task.BadTask, "this build has no backup step") }}
