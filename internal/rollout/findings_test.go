package rollout_test

import (
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/functiontaloscluster/function-talos-cluster/internal/rollout"
	"github.com/functiontaloscluster/function-talos-cluster/internal/stagetest"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

func TestCheckReport(t *testing.T) {
	// A check has its nodes in this order.
	keys := []string{"a-1", "a-2", "control-plane-1"}
	const ok, down, drifted = task.Healthy, task.Unhealthy, task.Drifted
	type args struct {
		code     task.Code
		outcomes []task.Outcome
	}
	type want struct {
		Unhealthy, Drifted, WithReason []string

		// Next is the check that follows at once, if any.
		Next []string
	}
	cases := map[string]struct {
		reason string
		args   args
		want   want
	}{
		"Missing":  {"The exit code names the first unhealthy node, and another check takes the rest.", args{code: task.NodeFailed(0)}, want{Unhealthy: []string{"a-1"}, Next: []string{"check a-2 control-plane-1"}}},
		"Whole":    {"One check tells of all.", args{task.NodeFailed(0), []task.Outcome{down, ok, down}}, want{Unhealthy: []string{"a-1", "control-plane-1"}, WithReason: []string{"a-1", "control-plane-1"}}},
		"CutShort": {"Another check takes what the report leaves out.", args{task.NodeFailed(0), []task.Outcome{down, ok}}, want{Unhealthy: []string{"a-1"}, WithReason: []string{"a-1"}, Next: []string{"check control-plane-1"}}},
		"AfterDrift": {
			"A node after one that has drifted is seen to be unhealthy. The drift makes a rollout due, and so a new round.",
			args{task.NodeDrifted(0), []task.Outcome{drifted, down, ok}},
			want{Drifted: []string{"a-1"}, Unhealthy: []string{"a-2"}, WithReason: []string{"a-2"}, Next: []string{"check a-1 a-2 control-plane-1"}},
		},
		"DeniesFailure": {
			"A report cannot make a node healthy that the exit code blames.",
			args{task.NodeFailed(1), []task.Outcome{ok, ok, ok}},
			want{Unhealthy: []string{"a-2"}, Next: []string{"check control-plane-1"}},
		},
		"DeniesSuccess":  {reason: "Nor can it blame one in a check that has passed.", args: args{task.Done, []task.Outcome{ok, down, ok}}},
		"ClusterDown":    {reason: "If the cluster is down, nothing is known of any node.", args: args{task.ClusterDown, []task.Outcome{down, down, down}}},
		"UnknownOutcome": {"A later release's outcome is not guessed at.", args{task.NodeFailed(0), []task.Outcome{down, "Later", ok}}, want{Unhealthy: []string{"a-1"}, Next: []string{"check a-2 control-plane-1"}}},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			// The pause keeps a repair from coming before the next check.
			d := settled(t, `{controlPlane: {count: 1}, rollout: {paused: true}}`)
			d.now = d.now.Add(time.Hour)
			check := d.call().Steps[0].Step
			job := rollout.Job{Step: check, HasTask: true, Exists: true, Finished: true, Code: tc.args.code}
			for i, outcome := range tc.args.outcomes {
				job.Report.Nodes = append(job.Report.Nodes, task.NodeReport{Name: stagetest.Name(keys[i]), Outcome: outcome, Reason: "a reason"})
			}
			d.jobs[check.Name] = job

			got := want{Next: describe(append(d.call().Steps, d.call().Steps...))}
			for _, key := range keys {
				n := d.view.Node(stagetest.Name(key))
				for list, applies := range map[*[]string]bool{&got.Unhealthy: n.FailedCheck, &got.Drifted: !n.AppliedIsKnown(), &got.WithReason: d.view.Finding(n).Reason != ""} {
					if applies {
						*list = append(*list, key)
					}
				}
			}
			if diff := cmp.Diff(tc.want, got); diff != "" {
				t.Errorf("%s\n-want, +got:\n%s", tc.reason, diff)
			}
		})
	}
}

func TestCauseOutlastsItsReport(t *testing.T) {
	d := settled(t)
	d.now = d.now.Add(time.Hour)
	check := d.call().Steps[0].Step
	job := rollout.Job{Step: check, HasTask: true, Exists: true, Finished: true, Code: task.ClusterDown, Report: task.Report{Cause: "etcd has no leader"}}
	d.jobs[check.Name] = job
	d.call()

	// The next try has written its own report under the same key, and its Job has not ended yet.
	job.Report = task.Report{}
	d.jobs[check.Name] = job
	if d.call(); d.view.CheckCause() != "etcd has no leader" {
		t.Errorf("the condition would lose its cause for a while: got %q", d.view.CheckCause())
	}
}
