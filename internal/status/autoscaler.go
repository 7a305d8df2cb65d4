package status

import (
	"cmp"
	"fmt"
	"time"

	"github.com/functiontaloscluster/function-talos-cluster/internal/naming"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// autoscalerStartup covers pulling the image, and the restarts until the sync step has given the autoscaler its rights.
const autoscalerStartup = 10 * time.Minute

// autoscalerIsAwaited reports whether the cluster is to have an autoscaler, and none runs.
func (r reporter) autoscalerIsAwaited() bool {
	return r.Resources.Resource(naming.AutoscalerResource) != nil && !r.Resources.IsReady(naming.AutoscalerResource)
}

func (r reporter) describeAutoscalerWait() string {
	res := r.Resources.Resolved(naming.AutoscalerResource)
	if res.WaitingFor != "" && !res.Observed.Exists() {
		return res.WaitingFor + " before starting the autoscaler"
	}
	return "the pod of Deployment " + res.ObjectName
}

// autoscalerProblem is empty while the autoscaler may just be starting.
func (r reporter) autoscalerProblem() string {
	if !r.autoscalerIsAwaited() {
		return ""
	}
	v := r.Observed.Objects[naming.AutoscalerResource]
	available := v.Condition("Available")
	since, err := time.Parse(time.RFC3339, cmp.Or(available.Text("lastTransitionTime"), v.Text("metadata", "creationTimestamp")))
	var why string
	switch {
	case v.Get("spec", "replicas").Exists() && v.Int("spec", "replicas") == 0:
		why = "is scaled to 0. Scale it to 1"
	case v.Is("ReplicaFailure"):
		why = "cannot create its pod: " + task.OneLine(v.Condition("ReplicaFailure").Text("message"), 300)
	case err == nil && !v.Is("Available") && record.Elapsed(since, r.Observed.Now, autoscalerStartup):
		why = fmt.Sprintf("has had no available pod for %.0f minutes. See the pod's events and log", autoscalerStartup.Minutes())
	default:
		return ""
	}
	return "The autoscaled pools keep their size, because Deployment " + v.Name() + " " + why
}

// autoscalerWarnings keep the problem in sight while a rollout has the condition.
func (r reporter) autoscalerWarnings() []string {
	if problem := r.autoscalerProblem(); problem != "" {
		return []string{problem}
	}
	return nil
}
