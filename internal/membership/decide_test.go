package membership_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/functiontaloscluster/function-talos-cluster/internal/membership"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
	"github.com/functiontaloscluster/function-talos-cluster/internal/stagetest"
	"github.com/functiontaloscluster/function-talos-cluster/internal/state"
)

func pool(fields string) string {
	return `pools: [{name: a, machineType: small, zones: [x], ` + fields + `}]`
}

func retire(key, more string) string {
	return `rollout: {retire: [{node: ` + stagetest.Name(key) + more + `}]}`
}

func joined(key string) state.Event {
	return state.PhaseReached{Node: stagetest.Name(key), Phase: record.Joined}
}

func TestDecide(t *testing.T) {
	type args struct {
		// before is merged into the spec of the running cluster, and edit after that. then happens in a later call.
		before, edit, missing string
		then                  []state.Event
	}
	type want struct {
		Intents        map[string]membership.Intent
		Added, Removed []string
	}
	type intents = map[string]membership.Intent
	remove := func(reason membership.Reason) membership.Intent {
		return membership.Intent{Action: membership.Remove, Reason: reason}
	}
	replace := func(reason membership.Reason) membership.Intent {
		return membership.Intent{Action: membership.Replace, Reason: reason}
	}
	const larger = `pools: [{name: a, count: 2, machineType: large, zones: [x]`
	cases := map[string]struct {
		reason string
		args   args
		want   want
	}{
		"Settled":   {reason: "Nothing comes or goes."},
		"ScaleUp":   {"New nodes get the next numbers.", args{edit: pool("count: 4")}, want{Added: []string{"a-3", "a-4"}}},
		"ScaleDown": {"The highest number goes.", args{edit: pool("count: 1")}, want{Intents: intents{"a-2": remove(membership.ScaledDown)}}},
		"ScaleDownUnhealthy": {
			"An unhealthy node goes before a healthy one.",
			args{edit: pool("count: 1"), then: []state.Event{state.NodeUnhealthy{Node: stagetest.Name("a-1")}}},
			want{Intents: intents{"a-1": remove(membership.ScaledDown)}},
		},
		"ScaleDownEvenly": {
			"The fullest zone loses a node.",
			args{before: `pools: [{name: a, count: 3, machineType: small, zones: [x, z]}]`, edit: `pools: [{name: a, count: 2, machineType: small, zones: [x, z]}]`},
			want{Intents: intents{"a-3": remove(membership.ScaledDown)}},
		},
		"PoolDropped":   {"Its nodes stay until they are removed.", args{edit: `pools: []`}, want{Intents: intents{"a-1": remove(membership.ScaledDown), "a-2": remove(membership.ScaledDown)}}},
		"ShapeChanged":  {reason: "Nothing is replaced unasked.", args: args{edit: larger + `}]`}},
		"AutoReplace":   {"One replacement comes at a time, and first.", args{edit: larger + `, rollout: {replacePolicy: Auto}}]`}, want{Intents: intents{"a-1": replace(membership.ShapeChanged), "a-2": replace(membership.ShapeChanged)}, Added: []string{"a-3"}}},
		"Retired":       {"A retired node waits for its replacement.", args{edit: retire("a-1", "")}, want{Intents: intents{"a-1": replace(membership.Retired)}, Added: []string{"a-3"}}},
		"Released":      {"It goes once that has joined.", args{edit: retire("a-1", ""), then: []state.Event{joined("a-3")}}, want{Intents: intents{"a-1": remove(membership.Retired)}}},
		"Forced":        {"With force it goes first.", args{edit: retire("a-1", ", force: true")}, want{Intents: intents{"a-1": {Action: membership.Remove, Reason: membership.Retired, Force: true}}, Added: []string{"a-3"}}},
		"RetiredPaused": {"A pause buys no replacement.", args{edit: `rollout: {paused: true, retire: [{node: ` + stagetest.Name("a-1") + `}]}`}, want{Intents: intents{"a-1": replace(membership.Retired)}}},
		"ServerMissing": {"It is replaced only once it is known to be dead.", args{missing: "a-1"}, want{Intents: intents{"a-1": remove(membership.ServerMissing)}}},
		"LastControlPlane": {
			"Even by force, the last control plane only hands over.",
			args{before: `controlPlane: {count: 1}`, edit: retire("control-plane-1", ", force: true")},
			want{Intents: intents{"control-plane-1": {Action: membership.Replace, Reason: membership.Retired, Force: true}}, Added: []string{"control-plane-2"}},
		},
		"HalfRemoved": {
			"A removal that cannot be undone goes on, whatever the spec says.",
			args{then: []state.Event{state.RemovalIrreversible{Node: stagetest.Name("a-1")}}},
			want{Intents: intents{"a-1": remove(membership.RemovalUnderWay)}, Added: []string{"a-3"}},
		},
		"NumberNotReused": {
			"A removed node keeps its name until its server is gone.",
			args{then: []state.Event{state.PhaseReached{Node: stagetest.Name("a-2"), Phase: record.Gone}}},
			want{Added: []string{"a-3"}, Removed: []string{"a-2"}},
		},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			c := stagetest.Running(t, tc.args.before).Edit(t, tc.args.edit).WithoutServer(tc.args.missing)
			if tc.args.then != nil {
				c = c.After(t, tc.args.then...)
			}
			plan, got := c.MustPlan(t), want{Intents: intents{}}
			for _, n := range plan.Nodes {
				if n.Intent != (membership.Intent{}) {
					got.Intents[n.Key()] = n.Intent
				}
				if n.NotCreated() {
					got.Added = append(got.Added, n.Key())
				}
			}
			for _, n := range plan.Removed {
				got.Removed = append(got.Removed, n.Key())
			}
			if diff := cmp.Diff(tc.want, got, cmpopts.EquateEmpty()); diff != "" {
				t.Errorf("%s\n-want, +got:\n%s", tc.reason, diff)
			}
		})
	}
}

func TestNodeWithoutAConfigGoesWithoutAStep(t *testing.T) {
	plan := stagetest.Running(t).Edit(t, pool("count: 3")).After(t).Edit(t, pool("count: 2")).MustPlan(t)
	if diff := cmp.Diff([]string{stagetest.Name("a-3")}, plan.Removed.Names()); diff != "" {
		t.Errorf("-want, +got:\n%s", diff)
	}
}

func TestAddressOfARemovedNodeIsNotReused(t *testing.T) {
	plan := stagetest.Running(t).After(t, state.PhaseReached{Node: stagetest.Name("a-1"), Phase: record.Gone}).MustPlan(t)
	if diff := cmp.Diff([]string{"10.0.0.5", "10.0.0.7"}, []string{plan.Removed[0].Address.String(), plan.Node(stagetest.Name("a-3")).Address.String()}); diff != "" {
		t.Errorf("the old node's address and the new one's: -want, +got:\n%s", diff)
	}
}

func TestShrunkPoolAwaitsTheGrownOne(t *testing.T) {
	c := stagetest.Running(t).Edit(t, `pools: [{name: a, count: 0, machineType: small, zones: [x]}, {name: b, count: 1, machineType: small, zones: [x]}]`)
	awaited := func(plan membership.Plan) string { return plan.AwaitedPool(plan.Cluster.Pools[1]) }
	got := []string{awaited(c.MustPlan(t)), awaited(c.After(t).MustPlan(t)), awaited(c.After(t, joined("b-1")).MustPlan(t))}
	if diff := cmp.Diff([]string{"b", "b", ""}, got); diff != "" {
		t.Errorf("at the edit, a call later, and once the new node has joined: -want, +got:\n%s", diff)
	}
}

func TestRoomForAReplacement(t *testing.T) {
	// A /29 has addresses for four nodes.
	const site = `{sites: [{name: eu, provider: hcloud, network: {cidr: 10.0.0.0/29}}], controlPlane: {count: 1}}`
	for workers, want := range map[int]string{2: "", 3: "one must stay free", 4: "room for 4 nodes, not 5"} {
		_, found := stagetest.New(t, site, pool(fmt.Sprint("count: ", workers))).Plan(t)
		if got := fmt.Sprint(found.Errors); (len(found.Errors) == 0) != (want == "") || !strings.Contains(got, want) {
			t.Errorf("with %d workers, want an error with %q, got %s", workers, want, got)
		}
	}
}
