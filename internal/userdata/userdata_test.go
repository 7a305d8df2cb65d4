package userdata

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/functiontaloscluster/function-talos-cluster/internal/membership"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/observed"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
	"github.com/functiontaloscluster/function-talos-cluster/internal/resource"
	"github.com/functiontaloscluster/function-talos-cluster/internal/stagetest"
	"github.com/functiontaloscluster/function-talos-cluster/internal/state"
)

func TestKeepExisting(t *testing.T) {
	type want struct {
		InitProvider, ForProvider string
		Spent                     int
	}
	cases := map[string]struct {
		reason, created string
		phase           record.Phase
		want            want
	}{
		"Joining": {"It keeps the config that it was created with, which counts against the budget.", "config", record.Configured, want{InitProvider: "config", Spent: len("config")}},
		"Joined":  {"The join tokens are then overwritten, in the cloud too.", "config", record.Joined, want{InitProvider: stub, ForProvider: stub}},
		"Pushed":  {"A server that had no user data gets none.", "", record.Joined, want{}},
	}
	userData := provider.UserData{Path: []string{"metadata", "user-data"}, Encode: func(config []byte) string { return string(config) }}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			c := stagetest.New(t).MustPlan(t).Cluster
			n := &membership.Node{Node: &state.Node{Pool: c.Pools[1], Phase: tc.phase}}
			a := &assigner{budget: newBudget(c)}
			a.Observed = observed.Snapshot{Objects: map[string]object.Value{"server": stagetest.Object(t, `spec: {initProvider: {metadata: {user-data: "`+tc.created+`"}}}`)}}
			const declaredYAML = `spec: {forProvider: {metadata: {shared: a}}}`
			declared := &resource.Resource{Resource: provider.Resource{Name: "server", Object: stagetest.Object(t, declaredYAML).Map()}}

			s := newServer(declared, userData)
			a.keepExisting(s, n)
			built, err := object.Build(s.Object)
			if err != nil {
				t.Fatal(err)
			}
			in := func(block string) string { return object.Of(built).Get("spec", block).Text(userData.Path...) }
			if diff := cmp.Diff(tc.want, want{in("initProvider"), in("forProvider"), a.budget.spent[n.Pool]}); diff != "" {
				t.Errorf("%s\n-want, +got:\n%s", tc.reason, diff)
			}
			if diff := cmp.Diff(stagetest.Object(t, declaredYAML).Map(), declared.Object); diff != "" {
				t.Errorf("what the provider has declared, and may share between servers, is changed:\n%s", diff)
			}
		})
	}
}

func TestOnePoolCannotStarveAnother(t *testing.T) {
	const pool = `count: 1, machineType: small, zones: [x], configDelivery: UserData}`
	c := stagetest.New(t, `pools: [{name: a, `+pool+`, {name: b, `+pool+`]`).MustPlan(t).Cluster
	b := newBudget(c)
	b.spend(c.Pools[1], maxBytes/2)
	if diff := cmp.Diff([]bool{true, false}, []bool{b.exhausted(c.Pools[1]), b.exhausted(c.Pools[2])}); diff != "" {
		t.Errorf("whether each pool's share is used up: -want, +got:\n%s", diff)
	}
}
