package rollout_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/functiontaloscluster/function-talos-cluster/internal/digest"
	"github.com/functiontaloscluster/function-talos-cluster/internal/membership"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
	"github.com/functiontaloscluster/function-talos-cluster/internal/rollout"
	"github.com/functiontaloscluster/function-talos-cluster/internal/stagetest"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// A driver makes calls for a cluster whose infrastructure is up.
type driver struct {
	t       *testing.T
	cluster stagetest.Cluster
	now     time.Time
	jobs    map[string]rollout.Job

	// revisions has the config that nodes should have, by the start of their keys. The others keep stagetest.Applied.
	revisions map[string]string

	// unhealthy has the keys of the nodes that a check fails on.
	unhealthy []string

	// view is that of the last call, after its decision.
	view rollout.View
}

// settled has had its first sync and check.
func settled(t *testing.T, edits ...string) *driver {
	t.Helper()
	d := &driver{t: t, cluster: stagetest.Running(t, edits...), now: stagetest.Now, jobs: map[string]rollout.Job{}}
	d.next()
	return d
}

func (d *driver) call() rollout.Decision {
	d.t.Helper()
	s, found := d.cluster.Restore(d.t)
	s, jobs := rollout.Reconcile(s, d.jobs, d.now)
	plan, planned := membership.Decide(s, membership.Observed{}, d.now)
	if found.Add(planned); len(found.Errors) > 0 {
		d.t.Fatalf("the spec is refused: %v", found.Errors)
	}
	view := rollout.View{Plan: plan, Jobs: jobs, DigestKey: digest.Key("key"), Machines: map[string]rollout.Machine{}}
	for _, n := range plan.Nodes {
		config := &rollout.Config{Applied: stagetest.AppliedOn(n)}
		for prefix, revision := range d.revisions {
			if strings.HasPrefix(n.Key(), prefix) {
				config.Applied.Revision = revision
			}
		}
		view.Machines[n.Name] = rollout.Machine{Up: n.RecordObserved, Endpoint: n.Address, Config: config}
	}
	decision := rollout.Next(view)
	for _, step := range decision.Steps {
		d.jobs[step.Step.Name] = rollout.Job{Step: step.Step, HasTask: true, Exists: true}
	}
	d.view = view.With(decision.Events...)
	d.cluster = d.cluster.Storing(d.view.State)
	return decision
}

// end ends the Jobs of some steps.
func (d *driver) end(steps []rollout.NewStep, code task.Code) {
	for _, step := range steps {
		job := d.jobs[step.Step.Name]
		job.Finished, job.Code = true, code
		d.jobs[step.Step.Name] = job
	}
}

// next lets syncs and health checks run, and returns the first decision that has another step, or the last that has none.
func (d *driver) next() rollout.Decision {
	d.t.Helper()
	var decision rollout.Decision
	for quiet := 0; quiet < 3; quiet++ {
		decision = d.call()
		for _, step := range decision.Steps {
			if step.Step.Joining || (step.Step.Kind != task.Sync && step.Step.Kind != task.Check) {
				return decision
			}
			code := task.Done
			if i := slices.IndexFunc(step.Step.Targets, func(t record.Target) bool { return slices.Contains(d.unhealthy, stagetest.Key(t.Node)) }); i >= 0 {
				code = task.NodeFailed(i)
			}
			d.end([]rollout.NewStep{step}, code)
			quiet = 0
		}
	}
	return decision
}

// describe has a line such as "update a-1" for each step.
func describe(steps []rollout.NewStep) []string {
	var lines []string
	for _, step := range steps {
		line := string(step.Step.Kind)
		for _, t := range step.Step.Targets {
			line += " " + stagetest.Key(t.Node)
		}
		lines = append(lines, line)
	}
	return lines
}
