// Package step is what the Jobs run, and the only code that dials anything.
package step

import (
	"context"

	"github.com/crossplane/function-sdk-go/errors"

	"github.com/functiontaloscluster/function-talos-cluster/internal/step/failure"
	"github.com/functiontaloscluster/function-talos-cluster/internal/step/stepenv"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// Env is a step's surroundings.
type Env = stepenv.Env

// A step carries out the tasks of one kind. The task is valid, and env has its defaults.
type step interface {
	run(ctx context.Context, t task.Task, env Env) error
}

// steps has every kind of step. Each is defined in the file of its name.
var steps = map[task.Kind]step{
	task.Install:   installStep{},
	task.Configure: configureStep,
	task.Bootstrap: bootstrapStep,
	task.Update:    updateStep,
	task.Sync:      syncStep,
	task.Remove:    removeStep,
	task.Keep:      keepStep,
	task.Check:     checkStep,
}

// Run carries out a task, and returns the exit code.
func Run(ctx context.Context, t task.Task, env Env) task.Code {
	env = env.WithDefaults()
	err := failure.WithCode(task.BadTask, t.Validate())
	if err == nil {
		err = steps[t.Kind].run(ctx, t, env)
	}
	switch logger := env.Logger(); {
	case err == nil:
		logger.Printf("%s is done", t.Kind)
	case errors.Is(err, failure.ErrInterrupted):
		logger.Printf("%s was interrupted, and will continue when it runs again", t.Kind)
	default:
		logger.Printf("%s failed: %v", t.Kind, err)
	}
	return failure.Code(err)
}
