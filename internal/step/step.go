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
	// run returns what the step has found, if anything, for its report.
	run(ctx context.Context, t task.Task, env Env) (task.Report, error)
}

// steps has every kind of step. Each is defined in the file of its name.
var steps = map[task.Kind]step{
	task.Teardown: teardownStep,

	task.Install:   installStep{},
	task.Configure: configureStep,
	task.Bootstrap: bootstrapStep,
	task.Update:    updateStep,
	task.Sync:      syncStep,
	task.Remove:    removeStep,
	task.Keep:      keepStep,
	task.Check:     checkStep,

	task.Reboot:     rebootStep,
	task.Backup:     backupStep,
	task.Restore:    restoreStep,
	task.Defragment: defragmentStep,
	task.Image:      imageStep{},

	task.Inspect: inspectStep,
	task.Disown:  disownStep,
}

// Run carries out a task, writes its report, and returns the exit code.
func Run(ctx context.Context, t task.Task, env Env) task.Code {
	env = env.WithDefaults()
	found, err := runStep(ctx, t, env)
	switch logger := env.Logger(); {
	case err == nil:
		logger.Printf("%s is done", t.Kind)
	case errors.Is(err, failure.ErrInterrupted):
		logger.Printf("%s was interrupted, and will continue when it runs again", t.Kind)
	default:
		logger.Printf("%s failed: %v", t.Kind, err)
	}
	report(ctx, t, env, found, err)
	return failure.Code(err)
}

func runStep(ctx context.Context, t task.Task, env Env) (task.Report, error) {
	if err := t.Validate(); err != nil {
		// As a string the text reaches the report. It names only the kind and the nodes.
		return task.Report{}, failure.New(task.BadTask, "%s", err.Error())
	}
	if err := refuseHarmToOldNodes(t); err != nil {
		return task.Report{}, err
	}
	// An adopted cluster has been in service from the start, so no step may skip a drain or a quorum check.
	t.Bootstrapped = t.Bootstrapped || t.Adoption != nil
	return steps[t.Kind].run(ctx, t, env)
}
