package state_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
	"github.com/functiontaloscluster/function-talos-cluster/internal/stagetest"
	"github.com/functiontaloscluster/function-talos-cluster/internal/state"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

var worker = stagetest.Name("a-1")

func TestRestore(t *testing.T) {
	type want struct {
		Presence state.Presence
		Phase    record.Phase
		Removal  state.Removal
	}
	// server edits what is observed of the worker.
	server := func(edit func(*state.ObservedNode)) func(*stagetest.Cluster) {
		return func(c *stagetest.Cluster) {
			edit(&c.Observed[slices.IndexFunc(c.Observed, func(o state.ObservedNode) bool { return o.Name == worker })])
		}
	}
	cases := map[string]struct {
		reason string
		args   func(*stagetest.Cluster)
		want   want
	}{
		"Settled":     {"Both records agree.", func(*stagetest.Cluster) {}, want{Presence: state.Present, Phase: record.Joined}},
		"StaleServer": {"The higher of two phases wins.", server(func(o *state.ObservedNode) { o.Record.Phase = record.Configuring }), want{Presence: state.Present, Phase: record.Joined}},
		"Unobserved":  {"A node in the cluster record is not lost with its server.", func(c *stagetest.Cluster) { *c = c.WithoutServer("a-1") }, want{Presence: state.Missing, Phase: record.Joined}},
		"Deleting":    {"A server that is being deleted is as good as gone.", server(func(o *state.ObservedNode) { o.Deleting = true }), want{Presence: state.Missing, Phase: record.Joined}},
		"AnotherID":   {"Progress belongs to one server.", server(func(o *state.ObservedNode) { o.ID = "other" }), want{Presence: state.Missing, Phase: record.Joined}},
		"Recreated": {
			"A new server with the same user data passes for the node.",
			server(func(o *state.ObservedNode) {
				o.ID, o.AtAddress, o.Record.Shape.Delivery = "other", true, v1alpha1.UserData
			}),
			want{Presence: state.Recreated, Phase: record.Joined},
		},
		"BackupRecord": {"The backup lists no nodes, and so says nothing of their removal.", func(c *stagetest.Cluster) { c.Previous = c.Previous.Backup() }, want{Presence: state.Present, Phase: record.Joined}},
		"RemovedEarlier": {
			"A server that the record no longer lists must not displace its replacement.",
			func(c *stagetest.Cluster) {
				pool := c.Previous.Pools["a"]
				pool.Nodes = pool.Nodes[1:]
				c.Previous.Pools["a"] = pool
			},
			want{Presence: state.Present, Phase: record.Joined, Removal: state.Removal{Started: true, Irreversible: true}},
		},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			c := stagetest.Running(t)
			tc.args(&c)
			s, found := c.Restore(t)
			n := s.Node(worker)
			if diff := cmp.Diff(tc.want, want{n.Presence, n.Phase, n.Removal}); diff != "" || len(found.Errors) > 0 {
				t.Errorf("%s\nerrors: %v\n-want, +got:\n%s", tc.reason, found.Errors, diff)
			}
		})
	}
}

func TestRestoreRefusesToLoseASite(t *testing.T) {
	_, found := stagetest.Running(t).Edit(t, `sites: [{name: other, provider: hcloud}]`).Restore(t)
	if got := found.Errors; len(got) != 1 || got[0].Field != "spec.sites" {
		t.Errorf("want one error for the site and all its nodes, got %v", got)
	}
}

// stored is all that the next call would see of a state.
func stored(s state.State) []string {
	out := []string{record.Encode(s.ClusterRecord())}
	for _, n := range s.Nodes {
		out = append(out, record.Encode(n.Record()), fmt.Sprint(n.HasActiveStep, n.Removal))
	}
	return out
}

func TestApplyLeavesTheOldStateAlone(t *testing.T) {
	other, target := stagetest.Name("a-2"), record.Target{Node: worker}
	// Every map and list has something in it, so that a change in place would show.
	s := stagetest.Running(t).MustPlan(t).State.Apply(
		state.StepLogged{Step: record.Step{Name: "first"}}, state.StepLogged{Step: record.Step{Name: "second"}}, state.JoinFailed{Node: worker},
		state.NodeUnhealthy{Node: worker}, state.NodeUnhealthy{Node: "gone"}, state.NodeExamined{Node: worker, Finding: record.Finding{Reason: "down"}},
		state.VersionsAttempted{Node: worker}, state.DiskInstalled{Server: 1, Disk: "d"}, state.RetriesScheduled{Retries: record.Retries{Rounds: map[string]int{"a": 1}}})
	before := stored(s)
	for _, event := range []state.Event{
		state.NodesPlanned{Nodes: []state.Node{{Name: "new", Pool: s.Nodes[0].Pool, Number: 9}}},
		state.NodesForgotten{Nodes: []string{worker}},
		state.PhaseReached{Node: worker, Phase: record.Gone},
		state.UpdateStarted{Node: worker},
		state.DriftFound{Node: worker},
		state.RemovalStarted{Node: worker},
		state.StepLogged{Step: record.Step{Name: "third", Targets: []record.Target{target}}, ReservesTargets: true},
		state.StepDropped{Name: "first"},
		state.StepWithdrawn{Name: "first"},
		state.NodeSucceeded{Target: target},
		state.RemovedNodesCleared{},
		state.JoinFailed{Node: worker},
		state.NodeUnhealthy{Node: other},
		state.NodeExamined{Node: worker},
		state.VersionsAttempted{Node: other},
		state.VersionsConfirmed{Node: worker},
		state.DiskInstalled{Server: 2, Disk: "d"},
		state.RetriesScheduled{Retries: record.Retries{Rounds: map[string]int{"b": 1}}},
		state.ProviderConfigsKnown{Site: "eu", Configs: []string{"c"}},
	} {
		if slices.Equal(before, stored(s.Apply(event))) {
			t.Errorf("%T changes nothing", event)
		}
		if diff := cmp.Diff(before, stored(s)); diff != "" {
			t.Fatalf("%T changes the state that it is applied to:\n%s", event, diff)
		}
	}
}

func TestPhaseNeverFalls(t *testing.T) {
	s := stagetest.Running(t).MustPlan(t).State.Apply(state.PhaseReached{Node: worker, Phase: record.Configuring})
	if got := s.Node(worker).Phase; got != record.Joined {
		t.Errorf("a step that runs again takes the node back to phase %d", got)
	}
}

func TestReportsOfADeadFleetFitTheRecord(t *testing.T) {
	var s state.State
	for i := range v1alpha1.MaxNodes {
		name := fmt.Sprintf("%063d", i)
		finding := record.Finding{Talos: "v1.13.9", Kubelet: "v1.34.10"}
		if i%2 == 0 {
			finding.Reason = strings.Repeat("<", task.MaxReasonBytes)
		}
		s = s.Apply(state.NodeUnhealthy{Node: name}, state.NodeExamined{Node: name, Finding: finding})
	}
	if size := len(record.Encode(s.Record)); size > 100<<10 {
		t.Errorf("the checks' findings take %d KiB of the 256 that an object's annotations may have", size>>10)
	}
}
