package job

import (
	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/input/v1beta1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/naming"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/observed"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
	"github.com/functiontaloscluster/function-talos-cluster/internal/resource"
	"github.com/functiontaloscluster/function-talos-cluster/internal/rollout"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// teardownStep is in no step log, so its name needs no hash.
var teardownStep = record.Step{Name: string(task.Teardown), Kind: task.Teardown}

// TeardownSecret has the task of the last step. Unlike other tasks, it follows the cluster's nodes and keys.
func (in Input) TeardownSecret(t task.Task) (*resource.Resource, error) {
	secret, err := in.taskSecret(rollout.NewStep{Step: teardownStep, Task: t})
	if err != nil {
		return nil, err
	}
	secret.Component = v1alpha1.ComponentTeardown
	delete(secret.Object, "immutable")
	return secret, nil
}

// Teardown makes the last step's Job for the Secret with its task. The Job has the Secret's name.
// A tenant may write that Secret, so the task decides only whether the pod gets the cluster's account.
// It lacks the label with the cluster's id, because it is not the cluster that composes it.
func Teardown(cluster naming.Identity, secret string, t task.Task, options v1beta1.Steps, image string) (map[string]any, error) {
	labels := map[string]string{v1alpha1.LabelCluster: cluster.Name, v1alpha1.LabelComponent: v1alpha1.ComponentStep, v1alpha1.LabelStep: string(task.Teardown)}
	job, err := template{options: options, image: image, secret: secret, account: reportObjectName(cluster), labels: labels, deadline: task.TeardownDeadline}.build(teardownStep, t)
	if err != nil {
		return nil, err
	}
	job["metadata"] = map[string]any{"name": secret, "labels": labels}
	return job, nil
}

// TeardownResult reads that Job, and the report in the Secret that steps patch.
func TeardownResult(v object.Value, cluster naming.Identity, lookups *observed.Lookups) rollout.Job {
	job, reports := read(teardownStep.Name, v, true), lookups.Secret(reportObjectName(cluster))
	job.Step, job.Exists = teardownStep, v.Exists()
	if job.Finished {
		job.Report = readReport(reports, job)
	}
	return job
}
