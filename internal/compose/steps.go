package compose

import (
	"encoding/json"
	"regexp"
	"strconv"
	"strings"

	"github.com/crossplane/function-sdk-go/errors"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/addon"
	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
	"github.com/functiontaloscluster/function-talos-cluster/internal/rollout"
	"github.com/functiontaloscluster/function-talos-cluster/internal/talos"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// taskSuffix makes the composition name of a step's Secret from its Job's.
const taskSuffix = "-task"

func stepOf(name string) string { return strings.TrimSuffix(name, taskSuffix) }

// exitCode is in the condition that a pod failure policy gives a Job.
var exitCode = regexp.MustCompile(`exit code (\d+)`)

// jobs reads the steps' Jobs and Secrets.
func (r *call) jobs() map[string]rollout.Job {
	jobs := map[string]rollout.Job{}
	for name, v := range r.objects {
		if !strings.HasPrefix(name, "step-") || !r.ours(v) {
			continue
		}
		job := jobs[stepOf(name)]
		if name != stepOf(name) {
			job.HasTask = !v.Deleting()
			jobs[stepOf(name)] = job
			continue
		}
		// A Job that cannot say what it does still holds the others up while it runs.
		if json.Unmarshal([]byte(v.Annotation(v1alpha1.AnnotationStep)), &job.Step) != nil {
			job.Step = record.Step{Kind: "unknown"}
		}
		// A suspended Job would never end.
		failed := v.Is("Failed") || (v.Bool("spec", "suspend") && !v.Is("Complete") && v.Int("status", "active")+v.Int("status", "terminating") == 0)
		job.Step.Name, job.Started, job.Finished = name, true, v.Is("Complete") || failed
		job.Running = v.Int("status", "ready") > 0
		if failed {
			job.Code = task.Transient
			if m := exitCode.FindStringSubmatch(v.Condition("Failed").Text("message")); m != nil {
				code, _ := strconv.Atoi(m[1])
				job.Code = max(task.Code(code), task.Transient)
			}
		}
		jobs[name] = job
	}
	return jobs
}

// world is what the planner needs to know of the resources.
func (r *call) world(addons addon.Result, credentials map[string]map[string]string) rollout.World {
	down := map[*cluster.Node]bool{}
	for _, o := range r.gate.offers {
		if o.Node != nil && !r.gate.ready(o.Name) {
			down[o.Node] = true
		}
	}
	w := rollout.World{Machines: make(map[*cluster.Node]rollout.Machine, len(r.c.Nodes)), Objects: addons.Objects, ObjectsWait: r.gate.unmet(addons.Needs)}
	for _, n := range r.c.Nodes {
		m := r.facts[n.Pool.Site].Machines[n.Name]
		w.Machines[n] = rollout.Machine{Up: !down[n] && n.ServerID != "" && r.gate.unmet(m.Needs) == "", Endpoint: r.endpoint(n), Config: r.knownConfig(n)}
	}
	if addons.CNI != "" {
		w.CNIWait = r.gate.unmet([]string{addons.CNI})
	}
	w.Installation = func(n *cluster.Node) (task.Installation, bool) {
		site, install := n.Pool.Site, n.Server.Install
		return task.Installation{
			RobotURL: r.facts[site].APIURL, User: credentials[site.Name]["user"], Password: credentials[site.Name]["password"], Number: n.Number,
			ImageURL: talos.DiskImage(r.c, n), WipeOtherDisks: install.WipeOtherDisks,
			Disk: task.Disk{Serial: string(install.Disk.Serial), WWID: install.Disk.WWID, Model: install.Disk.Model},
		}, r.gate.ready(provider.CredentialsOf(site))
	}
	return w
}

// steps offers the Secrets of new steps, and the Jobs of those whose intent is
// observed. What exists of a step is held from then on: it is immutable.
func (r *call) steps() error {
	for _, d := range r.plan.Decisions {
		// The keys are added only now, so that renewing them makes no new step.
		if d.Task.Access = r.access.task(r.c); d.Task.Kind == task.Install {
			d.Task.Installation.SSHKey = r.pki.SSHKey()
			d.Task.Access = task.Access{Talos: task.Credentials{CA: r.access.talos.CA}}
		}
		data, err := json.Marshal(d.Task)
		if err != nil {
			return errors.Wrap(err, "cannot encode a task")
		}
		if name := d.Step.Name + taskSuffix; !r.has(name) {
			o := r.gate.offer(secret(name, v1alpha1.ComponentStep, map[string]any{task.SecretKey: data}))
			o.objectName, o.Object["immutable"], o.transient = r.ledger.JobName(d.Step), true, len(data)*4/3
		}
	}
	for _, s := range r.c.Record.Progress.Steps {
		if r.has(s.Name) || !r.ledger.MayStart(s) {
			continue
		}
		// The step itself refuses a task that cannot be read.
		t, _ := task.Decode(r.objects[s.Name+taskSuffix].Data(task.SecretKey))
		job, err := r.job(s, t.Timeout)
		if err != nil {
			return err
		}
		o := r.gate.offer(provider.Resource{Name: s.Name, Component: v1alpha1.ComponentStep, Object: job})
		o.objectName, o.labels = r.ledger.JobName(s), r.stepLabels(s)
		o.annotate(v1alpha1.AnnotationStep, record.Encode(s))
	}
	return nil
}

func (r *call) stepLabels(s record.Step) map[string]string {
	labels := map[string]string{v1alpha1.LabelCluster: r.id.Name, v1alpha1.LabelComponent: v1alpha1.ComponentStep, v1alpha1.LabelStep: string(s.Kind)}
	for _, n := range r.c.Nodes {
		if len(s.Targets) == 1 && n.Name == s.Targets[0].Node {
			labels[v1alpha1.LabelNode], labels[v1alpha1.LabelPool], labels[v1alpha1.LabelRole] = n.Name, n.Pool.Name, n.Pool.Role()
		}
	}
	return labels
}
