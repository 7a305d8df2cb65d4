package status

import (
	"slices"
	"strings"
	"testing"

	xpv2 "github.com/crossplane/crossplane/apis/v2/core/v2"
	"github.com/google/go-cmp/cmp"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
	"github.com/functiontaloscluster/function-talos-cluster/internal/rollout"
	"github.com/functiontaloscluster/function-talos-cluster/internal/stagetest"
	"github.com/functiontaloscluster/function-talos-cluster/internal/state"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

func TestEveryDecisionHasWords(t *testing.T) {
	for reason := rollout.NotWaiting + 1; reason <= rollout.NeedUnmet; reason++ {
		if DescribeWait(rollout.Wait{Reason: reason, Subject: "a"}) == "" {
			t.Errorf("the WaitReason %d has no text", reason)
		}
	}
	for kind := rollout.ReplaceMissing; kind <= rollout.UpdateConfig; kind++ {
		if describeChanges([]rollout.Change{{Kind: kind}}) == "" {
			t.Errorf("the ChangeKind %d has no text", kind)
		}
	}
	for code := task.BadTask; code <= task.UnsuitableBackup; code++ {
		if code > task.BadSnapshot && code < task.StoreFailed {
			continue
		}
		if Advice(task.Update, code) == Advice(task.Update, task.Transient) {
			t.Errorf("the exit code %d has no advice", code)
		}
	}
}

func TestHealthAndNodes(t *testing.T) {
	worker := stagetest.Name("a-1")
	unhealthy := []state.Event{state.NodeUnhealthy{Node: worker}, state.NodeExamined{Node: worker, Finding: record.Finding{Talos: "v1.13.1", Reason: "its disk is full"}}}
	checkFailed := func(code task.Code) []state.Event {
		return append(slices.Clone(unhealthy), state.HealthChecked{ClusterCode: code})
	}
	type want struct {
		Status               corev1.ConditionStatus
		Reason               xpv2.ConditionReason
		ReadyNodes           string
		Phase, Why, Versions string
	}
	cases := map[string]struct {
		reason string
		args   []state.Event
		want   want
	}{
		"Healthy":     {"A healthy node runs what its record says.", nil, want{corev1.ConditionTrue, "Healthy", "5/5", "Ready", "", "v1.13.9 v1.34.10"}},
		"Unhealthy":   {"What a check has found comes before the record.", unhealthy, want{corev1.ConditionFalse, "Unhealthy", "4/5", "Unhealthy", "its disk is full", "v1.13.1 v1.34.10"}},
		"Drifted":     {"Without a report, a drifted node's versions are not known.", []state.Event{state.DriftFound{Node: worker}}, want{corev1.ConditionTrue, "Healthy", "5/5", "Ready", "", " "}},
		"ClusterDown": {"Nothing is known of the nodes of a cluster that is down.", checkFailed(task.ClusterDown), want{corev1.ConditionFalse, "Unhealthy", "?/5", "Unknown", "", " "}},
		"NotChecked":  {"A check that did not run says nothing of the cluster either.", checkFailed(task.Transient), want{corev1.ConditionUnknown, "NotChecked", "?/5", "Unknown", "", " "}},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			plan := stagetest.Running(t).MustPlan(t).Apply(tc.args...)
			r := reporter{Input: Input{View: rollout.View{Plan: plan}}, changes: make([][]rollout.Change, len(plan.Nodes))}
			nodes, ready := r.nodes()
			healthy, n := r.healthy(), nodes[3]
			if diff := cmp.Diff(tc.want, want{healthy.Status, healthy.Reason, ready, n.Phase, n.Reason, n.TalosVersion + " " + n.KubeletVersion}); diff != "" {
				t.Errorf("%s\n-want, +got:\n%s", tc.reason, diff)
			}
		})
	}
}

func TestUpToDate(t *testing.T) {
	replace, update := rollout.Change{Kind: rollout.Replace}, rollout.Change{Kind: rollout.UpdateConfig}
	cases := map[string]struct {
		reason, edit string
		changes      []rollout.Change
		want         xpv2.ConditionReason
	}{
		"UpToDate":    {reason: "No node has a change.", want: "UpToDate"},
		"RollingOut":  {reason: "A rollout gets to an update by itself.", changes: []rollout.Change{update}, want: "RollingOut"},
		"Paused":      {reason: "Unless it is paused.", edit: `rollout: {paused: true}`, changes: []rollout.Change{update}, want: "Paused"},
		"Replacement": {reason: "A replacement waits for a person.", changes: []rollout.Change{replace}, want: "ReplacementNeeded"},
		"Both":        {reason: "That is said once the rest is done.", changes: []rollout.Change{replace, update}, want: "RollingOut"},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			plan := stagetest.Running(t).Edit(t, tc.edit).MustPlan(t)
			r := reporter{Input: Input{View: rollout.View{Plan: plan}}, changes: make([][]rollout.Change, len(plan.Nodes))}
			r.changes[3] = tc.changes
			if got := r.upToDate().Reason; got != tc.want {
				t.Errorf("%s\nwant %s, got %s", tc.reason, tc.want, got)
			}
		})
	}
}

func TestRefusalIsBounded(t *testing.T) {
	errs := field.ErrorList{field.Invalid(field.NewPath("spec", "long"), strings.Repeat("x", 5000), "the remedy")}
	for i := range 3 * maxErrors {
		errs = append(errs, field.Required(field.NewPath("spec").Index(i/2), ""))
	}
	lines := strings.Split(Refusal(nil, errs), "\n")
	first := lines[1]
	if len(first) > maxErrorBytes || !strings.HasPrefix(first, "spec.long") || !strings.HasSuffix(first, "the remedy") {
		t.Errorf("a long error must keep its field and its remedy: %s", first)
	}
	if got := len(slices.Compact(lines)); got != maxErrors+2 || len(lines) != got {
		t.Errorf("want a heading, %d different errors and a count of the rest; got %d lines, %d of them different", maxErrors, len(lines), got)
	}
}
