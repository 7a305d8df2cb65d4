package job

import (
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/observed"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
	"github.com/functiontaloscluster/function-talos-cluster/internal/rollout"
	"github.com/functiontaloscluster/function-talos-cluster/internal/stagetest"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// snapshot has objects of the cluster, as YAML by composition name.
func snapshot(t *testing.T, objects map[string]string) observed.Snapshot {
	t.Helper()
	obs := observed.Snapshot{Owner: stagetest.Identity, Objects: map[string]object.Value{}}
	for name, text := range objects {
		obs.Objects[name] = stagetest.Object(t, text).With(structpb.NewStringValue(obs.Owner.ID), "metadata", "labels", v1alpha1.LabelID)
	}
	return obs
}

func TestObserve(t *testing.T) {
	const name = "step-sync-1"
	step := record.Step{Name: name, Kind: task.Sync, Serial: 1}
	failed := func(message string) string {
		return `status: {conditions: [{type: Failed, status: "True", message: "` + message + `"}]}`
	}
	type args struct{ job, report string }
	cases := map[string]struct {
		reason string
		args   args
		want   rollout.Job
	}{
		"Running":   {"Its pod is ready.", args{job: `status: {ready: 1}`}, rollout.Job{Running: true}},
		"Complete":  {"It has succeeded.", args{job: `status: {conditions: [{type: Complete, status: "True"}]}`}, rollout.Job{Finished: true}},
		"ExitCode":  {"The pod failure policy puts the code in the message.", args{job: failed("failed with exit code 15 matching")}, rollout.Job{Finished: true, Code: task.DrainBlocked}},
		"Deadline":  {"A failure without a code is no success.", args{job: failed("Job was active too long")}, rollout.Job{Finished: true, Code: task.Transient}},
		"Suspended": {"It would never end.", args{job: `spec: {suspend: true}`}, rollout.Job{Finished: true, Code: task.Transient}},
		"Stopping":  {"Its pod may still be at work.", args{job: `{spec: {suspend: true}, status: {terminating: 1}}`}, rollout.Job{}},
		"Report": {
			"Its own report is read, and held to one line.",
			args{failed("exit code 15"), `{"step":"step-sync-1","code":15,"cause":"a\nb"}`},
			rollout.Job{Finished: true, Code: task.DrainBlocked, Report: task.Report{Step: name, Code: task.DrainBlocked, Cause: "a b"}},
		},
		"ReportOfAnotherStep":  {"It is stale.", args{failed("exit code 15"), `{"step":"step-sync-0","code":15,"cause":"a"}`}, rollout.Job{Finished: true, Code: task.DrainBlocked}},
		"ReportOfAnEarlierPod": {"So is one with another exit code.", args{failed("exit code 15"), `{"step":"step-sync-1","code":1,"cause":"a"}`}, rollout.Job{Finished: true, Code: task.DrainBlocked}},
		"UnreadableReport":     {"Only the detail is lost.", args{failed("exit code 15"), `{"step":`}, rollout.Job{Finished: true, Code: task.DrainBlocked}},
	}
	for caseName, tc := range cases {
		t.Run(caseName, func(t *testing.T) {
			obs := snapshot(t, map[string]string{name: tc.args.job, name + taskSuffix: "", reportSecret: fmt.Sprintf("stringData: {sync: %q}", tc.args.report)})
			obs.Objects[name] = obs.Objects[name].With(structpb.NewStringValue(record.Encode(step)), "metadata", "annotations", v1alpha1.AnnotationStep)
			tc.want.Step, tc.want.Exists, tc.want.HasTask = step, true, true
			if diff := cmp.Diff(map[string]rollout.Job{name: tc.want}, Observe(obs)); diff != "" {
				t.Errorf("%s\n-want, +got:\n%s", tc.reason, diff)
			}
		})
	}
}

func TestStepsReportOnceTheyMay(t *testing.T) {
	step := record.Step{Name: "step-update-1", Kind: task.Update, Serial: perNodeKeys + 3}
	objects := map[string]string{reportSecret: "", reportAccount: "", reportRole: ""}
	if got := reporting(snapshot(t, objects), step); got != (task.Reporting{}) {
		t.Errorf("without its RoleBinding, a step is told to report: %+v", got)
	}
	objects[reportBinding] = ""
	want := task.Reporting{Namespace: "team", Secret: stagetest.Identity.ID + "-step-reports", Key: "update-3", Step: step.Name}
	if diff := cmp.Diff(want, reporting(snapshot(t, objects), step)); diff != "" {
		t.Errorf("-want, +got:\n%s", diff)
	}
}

func TestOnlyAJobThatReportsHasAToken(t *testing.T) {
	in := Input{Plan: stagetest.Running(t).MustPlan(t)}
	for reporting, want := range map[task.Reporting][]any{{}: {nil, false}, {Key: "sync"}: {stagetest.Identity.ID + "-step-reports", true}} {
		fields, err := in.build(record.Step{Kind: task.Sync}, task.Task{Reporting: reporting})
		built, buildErr := object.Build(fields)
		if err != nil || buildErr != nil {
			t.Fatal(err, buildErr)
		}
		pod := object.Of(built).Map("spec", "template", "spec")
		if diff := cmp.Diff(want, []any{pod["serviceAccountName"], pod["automountServiceAccountToken"]}); diff != "" {
			t.Errorf("with %+v: -want, +got:\n%s", reporting, diff)
		}
	}
}
