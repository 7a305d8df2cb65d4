package rollout_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/functiontaloscluster/function-talos-cluster/internal/rollout"
	"github.com/functiontaloscluster/function-talos-cluster/internal/stagetest"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

func pool(name string, count int, more string) string {
	return fmt.Sprintf(`{name: %s, count: %d, machineType: small, zones: [x]%s}`, name, count, more)
}

func pools(pools ...string) string { return "pools: [" + strings.Join(pools, ", ") + "]" }

func TestNext(t *testing.T) {
	type args struct {
		before, edit, missing string
		revisions             map[string]string
		unhealthy             []string

		// codes end the steps that start first, a round of them each.
		codes []task.Code
		wait  time.Duration
	}
	type want struct {
		Steps   []string
		Waiting rollout.Wait
	}
	steps := func(lines ...string) want { return want{Steps: lines} }
	waits := func(reason rollout.WaitReason, subject string) want {
		return want{Waiting: rollout.Wait{Reason: reason, Subject: subject}}
	}
	all, workers := map[string]string{"": "second"}, map[string]string{"a-": "second", "b-": "second"}
	done := task.Done
	cases := map[string]struct {
		reason string
		args   args
		want   want
	}{
		"Settled":                               {reason: "Nothing is due."},
		"ControlPlanesFirst":                    {"They are updated one at a time, before any worker.", args{revisions: all}, steps("update control-plane-1")},
		"ThenWorkers":                           {"The workers follow the last control plane.", args{revisions: all, codes: []task.Code{done, done, done}}, steps("update a-1")},
		"Wave":                                  {"As many workers go at once as may be unavailable.", args{before: pools(pool("a", 3, ", rollout: {maxUnavailable: 2}")), revisions: workers}, steps("update a-1", "update a-2")},
		"RemoveBeforeUpdate":                    {"A worker that is to go is not worth updating first.", args{edit: pools(pool("a", 1, "")), revisions: workers}, steps("remove a-2")},
		"ControlPlaneUpdateBeforeWorkerRemoval": {"Control planes come first in everything.", args{edit: pools(pool("a", 1, "")), revisions: all}, steps("update control-plane-1")},
		"NewNodesFirst": {
			"The new nodes of an edit join before its old ones go.",
			args{edit: pools(pool("a", 0, ""), pool("b", 1, ""))},
			want{Steps: []string{"configure b-1"}, Waiting: rollout.Wait{Reason: rollout.NewNodesJoining, Subject: "b"}},
		},
		"Join":                  {"A check sees a configured node join.", args{edit: pools(pool("a", 3, "")), codes: []task.Code{done}}, steps("check a-3")},
		"Paused":                {"A pause stops every disruption.", args{edit: `rollout: {paused: true}`, revisions: all, missing: "a-1"}, waits(rollout.Paused, "")},
		"ServerMissing":         {"A dead node does not wait for a healthy cluster.", args{missing: "a-1", unhealthy: []string{"control-plane-1"}}, steps("remove a-1")},
		"UnhealthyControlPlane": {"It halts the rollout.", args{revisions: workers, unhealthy: []string{"control-plane-2"}}, waits(rollout.Halted, "")},
		"UnhealthyWorker": {
			"It stops only its own pool.",
			args{before: pools(pool("a", 2, ""), pool("b", 1, "")), revisions: map[string]string{"a-2": "second", "b-": "second"}, unhealthy: []string{"a-1"}},
			steps("update b-1"),
		},
		"MaxUnavailable": {"An unhealthy worker uses up its pool's allowance.", args{revisions: map[string]string{"a-2": "second"}, unhealthy: []string{"a-1"}}, waits(rollout.MaxUnavailable, "a")},
		"Repair":         {"A corrected config reaches the unhealthy node first.", args{revisions: all, unhealthy: []string{"a-2"}}, steps("update a-2")},
		"FailedUpdate":   {"A failed update halts the rollout, and waits for its retry.", args{revisions: workers, codes: []task.Code{task.NotRecovered}, wait: 59 * time.Second}, waits(rollout.Halted, "")},
		"Retry":          {"The same node is tried again after a minute.", args{revisions: workers, codes: []task.Code{task.NotRecovered}, wait: time.Minute}, steps("update a-1")},
		"BlockedDrain":   {"No other node is drained meanwhile.", args{edit: pools(pool("a", 0, "")), codes: []task.Code{task.DrainBlocked}}, want{}},
		"SecondControlPlane": {
			"A config that has broken one control plane is kept from another that is only unhealthy.",
			args{revisions: all, unhealthy: []string{"control-plane-1", "control-plane-2"}, codes: []task.Code{task.NotRecovered}},
			waits(rollout.Halted, ""),
		},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			d := settled(t, tc.args.before)
			d.unhealthy, d.now = tc.args.unhealthy, d.now.Add(time.Hour)
			d.next()
			d.cluster, d.revisions = d.cluster.Edit(t, tc.args.edit).WithoutServer(tc.args.missing), tc.args.revisions
			decision := d.next()
			for _, code := range tc.args.codes {
				d.end(decision.Steps, code)
				decision = d.next()
			}
			if d.now = d.now.Add(tc.args.wait); tc.args.wait > 0 {
				decision = d.next()
			}
			if diff := cmp.Diff(tc.want, want{describe(decision.Steps), decision.Waiting}); diff != "" {
				t.Errorf("%s\n-want, +got:\n%s", tc.reason, diff)
			}
		})
	}
}

func TestBootstrapHappensOnce(t *testing.T) {
	d := &driver{t: t, cluster: stagetest.New(t, `controlPlane: {count: 1}`, pools()), now: stagetest.Now, jobs: map[string]rollout.Job{}}
	var ran []string
	for range 5 {
		decision := d.next()
		ran = append(ran, describe(decision.Steps)...)
		d.end(decision.Steps, task.Done)
	}
	want := []string{"configure control-plane-1", "bootstrap control-plane-1", "check control-plane-1"}
	if diff := cmp.Diff(want, slices.DeleteFunc(ran, func(line string) bool { return line == "sync" })); diff != "" {
		t.Errorf("-want, +got:\n%s", diff)
	}
}

func TestRevertStopsARemovalAndKeepsTheNode(t *testing.T) {
	d := settled(t)
	d.cluster = d.cluster.Edit(t, pools(pool("a", 1, "")))
	removal := d.next().Steps

	d.cluster = d.cluster.Edit(t, pools(pool("a", 2, "")))
	if d.call(); !d.view.Record.Progress.Steps[0].Withdrawn {
		t.Fatal("the removal is not withdrawn")
	}
	d.end(removal, task.Transient)
	if diff := cmp.Diff([]string{"keep a-2"}, describe(d.next().Steps)); diff != "" {
		t.Errorf("-want, +got:\n%s", diff)
	}
}

func TestChanges(t *testing.T) {
	cases := map[string]struct {
		reason, edit string
		revisions    map[string]string
		want         []rollout.Change
	}{
		"Settled": {reason: "Nothing is pending."},
		"Config":  {reason: "Another revision is an update.", revisions: map[string]string{"a-": "second"}, want: []rollout.Change{{Kind: rollout.UpdateConfig}}},
		"Shape":   {reason: "The fields are named.", edit: pools(`{name: a, count: 2, machineType: large, zones: [z]}`), want: []rollout.Change{{Kind: rollout.Replace, Fields: []string{"zones", "machineType"}}}},
		"Kubernetes": {
			reason: "A kubelet that is held back still has the upgrade ahead of it.", edit: `kubernetes: {version: v1.35.0}`,
			want: []rollout.Change{{Kind: rollout.UpgradeKubernetes, To: "v1.35.0"}},
		},
		"Removal": {reason: "A removal is the only change.", edit: pools(pool("a", 0, "")), revisions: map[string]string{"a-": "second"}, want: []rollout.Change{{Kind: rollout.Remove}}},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			d := settled(t)
			d.cluster, d.revisions = d.cluster.Edit(t, tc.edit), tc.revisions
			d.call()
			if diff := cmp.Diff(tc.want, d.view.Changes(d.view.Node(stagetest.Name("a-1")))); diff != "" {
				t.Errorf("%s\n-want, +got:\n%s", tc.reason, diff)
			}
		})
	}
}
