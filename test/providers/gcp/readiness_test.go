package gcp_test

import (
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider/gcp"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider/providertest"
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
	w := up(t, edit{Pool: `gcp: {spot: true}`})
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			observed := providertest.Value(t, object.Merge(w.Object(tc.resource).Map(), providertest.Parse(t, `status: {atProvider: {`+tc.atProvider+`}}`)))
			in := w.SiteInput("ew1")
			in.Observed[tc.resource] = observed
			r := providertest.Fixture{Providers: provider.Set{gcp.Provider{}}}.One(t, in, tc.resource)
			got := want{r.Ready, gcp.Provider{}.Inspect(observed).Unusable, r.Problem}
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
