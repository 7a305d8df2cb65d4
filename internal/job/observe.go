package job

import (
	"encoding/json"
	"regexp"
	"strconv"
	"strings"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/naming"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/observed"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
	"github.com/functiontaloscluster/function-talos-cluster/internal/rollout"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// taskSuffix makes the composition name of a step's Secret from its Job's.
const taskSuffix = "-task"

// exitCode is in the condition that a pod failure policy gives a Job.
var exitCode = regexp.MustCompile(`exit code (\d+)`)

// Observe reads the steps' Jobs and Secrets, by the Job's composition name.
func Observe(obs observed.Snapshot) map[string]rollout.Job {
	jobs := map[string]rollout.Job{}
	for name, v := range obs.Objects {
		if !strings.HasPrefix(name, naming.StepPrefix) || !obs.IsOurs(v) {
			continue
		}
		step, isTask := strings.CutSuffix(name, taskSuffix)
		job := jobs[step]
		if isTask {
			job.HasTask = !v.Deleting()
		} else {
			job = read(name, v, job.HasTask)
			if job.Finished {
				job.Report = readReport(obs.Objects[reportSecret], job)
			}
		}
		jobs[step] = job
	}
	return jobs
}

func read(name string, v object.Value, hasTask bool) rollout.Job {
	job := rollout.Job{Exists: true, HasTask: hasTask, Running: v.Int("status", "ready") > 0}
	// A Job that cannot say what it does still holds the others up while it runs.
	if json.Unmarshal([]byte(v.Annotation(v1alpha1.AnnotationStep)), &job.Step) != nil {
		job.Step = record.Step{Kind: "unknown"}
	}
	job.Step.Name = name

	// A suspended Job would never end, so it counts as failed once its pods are gone.
	hasPods := v.Int("status", "active")+v.Int("status", "terminating") > 0
	stopped := v.Bool("spec", "suspend") && !v.Is("Complete") && !hasPods
	failed := v.Is("Failed") || stopped
	if job.Finished = failed || v.Is("Complete"); failed {
		job.Code = task.Transient
		if m := exitCode.FindStringSubmatch(v.Condition("Failed").Text("message")); m != nil {
			code, _ := strconv.Atoi(m[1])
			job.Code = max(task.Code(code), task.Transient)
		}
	}
	return job
}
