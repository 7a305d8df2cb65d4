package gcp_test

import (
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider/gcp"
)

func TestReadyMeansThatWhatIsNeededIsObserved(t *testing.T) {
	type want struct {
		Ready, Unusable bool
		Problem         string
	}
	const controlPlane, spot = "server-control-plane-1", "server-general-1"
	cases := map[string]struct {
		reason   string
		resource string

		// atProvider is laid over what a whole resource reports.
		atProvider string
		want       want
	}{
		"Whole":     {"An instance that runs is ready.", controlPlane, ``, want{Ready: true}},
		"Stopped":   {"The provider calls an instance available that never started.", controlPlane, `currentStatus: TERMINATED`, want{Unusable: true, Problem: "start it"}},
		"Preempted": {"The provider starts a Spot VM again.", spot, `currentStatus: TERMINATED`, want{Problem: "preempted"}},
		"Starting":  {"There is nothing to do but wait.", spot, `currentStatus: STAGING`, want{Problem: "staging"}},
		"NoState":   {"It must be seen to run.", controlPlane, `currentStatus: ""`, want{}},
		"NoLink":    {"It must be seen to have its private address.", spot, `networkInterface: []`, want{Problem: "address"}},
		"NoAddress": {"So must a reservation.", "api-private-address", `address: ""`, want{}},
	}
	b := build(t, 0, edit{pool: `gcp: {spot: true}`})
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			whole := b.observed[tc.resource]
			defer func() { b.observed[tc.resource] = whole }()
			b.observed[tc.resource] = value(t, object.Merge(whole.Map(), parse(t, `status: {atProvider: {`+tc.atProvider+`}}`)))

			got := want{Problem: "it is not composed"}
			for _, r := range b.resources() {
				if r.Name == tc.resource {
					got = want{r.Ready, gcp.Provider{}.Inspect(b.observed[r.Name]).Unusable, r.Problem}
				}
			}
			if tc.want.Problem != "" && strings.Contains(got.Problem, tc.want.Problem) {
				got.Problem = tc.want.Problem
			}
			if diff := cmp.Diff(tc.want, got); diff != "" {
				t.Errorf("%s\n-want, +got:\n%s", tc.reason, diff)
			}
		})
	}
}

func TestAnInstanceThatNeverStartedIsReplaced(t *testing.T) {
	w := running(t)
	w.GCP.FailNextStart()
	if c := w.EditPool("general", `count: 4`).Settle().Condition("InfrastructureReady"); c.Ok || !strings.Contains(c.Message, "terminated") {
		t.Errorf("the condition is %+v", c)
	}
	for range 4 {
		w.Wait(time.Hour).Settle()
	}
	if nodes := w.Ready().Nodes("general"); len(w.GCP.Machines()) != 7 || !strings.HasSuffix(nodes[3], "-5") {
		t.Errorf("%d instances run, and the workers are %v", len(w.GCP.Machines()), nodes)
	}
}

func TestAWorkerDeletedBeforeItHasJoinedIsReplaced(t *testing.T) {
	w := running(t)
	w.EditPool("general", `count: 4`)
	for range 8 {
		w.Reconcile()
		w.Provide()
	}
	w.Destroy(w.Nodes("general")[3])
	w.Poll()
	for range 4 {
		w.Settle().Wait(time.Hour)
	}
	if nodes := w.Ready().Nodes("general"); len(w.GCP.Machines()) != 7 || len(nodes) != 4 {
		t.Errorf("%d instances run, and the workers are %v", len(w.GCP.Machines()), nodes)
	}
}
