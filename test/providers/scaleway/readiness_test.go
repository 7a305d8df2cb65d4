package scaleway_test

import (
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider/providertest"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider/scaleway"
	fake "github.com/functiontaloscluster/function-talos-cluster/test/standin/scaleway"
	"github.com/functiontaloscluster/function-talos-cluster/test/world"
)

// Conditions as upjet sets them, after a creation at world.Start.
const (
	isAvailable    = `{type: Ready, status: "True", lastTransitionTime: "2027-01-01T00:00:01Z"}`
	creationFailed = isAvailable + `, {type: LastAsyncOperation, status: "False", reason: ApplyFailure, lastTransitionTime: "2027-01-01T00:00:00Z"}`
	updateFailed   = isAvailable + `, {type: LastAsyncOperation, status: "False", reason: ApplyFailure, lastTransitionTime: "2027-01-01T00:00:30Z"}`
	tainted        = creationFailed + `, {type: Synced, status: "False", message: "the resource has lifecycle.prevent_destroy set"}`
)

func TestReadyMeansThatWhatIsNeededIsObserved(t *testing.T) {
	type args struct {
		resource, conditions string

		// atProvider is laid over what a whole resource reports.
		atProvider string
		later      time.Duration
	}
	type want struct {
		Ready, Unusable bool
		Problem         string
	}
	const server, group, frontend = "server-general-1", "securitygroup-general-fr-par-1", "lb-public-frontend"
	cases := map[string]struct {
		reason string
		args   args
		want   want
	}{
		"Whole":         {"A server that runs is ready.", args{resource: server, conditions: isAvailable}, want{Ready: true}},
		"Stopped":       {"The provider calls a server available that never started.", args{resource: server, conditions: isAvailable, atProvider: `state: stopped`}, want{Unusable: true, Problem: "stopped"}},
		"TaintedServer": {"The provider never finishes it.", args{resource: server, conditions: tainted}, want{Unusable: true}},
		"TaintedGroup":  {"The same holds for every kind.", args{resource: group, conditions: tainted}, want{Unusable: true}},
		"BeforeThePlan": {"The taint shows only in the plan that follows.", args{resource: group, conditions: creationFailed}, want{}},
		"TaintLost":     {"A provider that lost its state plans no change, and keeps the old error.", args{resource: group, conditions: creationFailed, later: time.Hour}, want{Ready: true}},
		"UpdateFailed":  {"What worked before a refused edit still works.", args{resource: group, conditions: updateFailed}, want{Ready: true}},
		"NoRules":       {"A frontend without rules admits everyone.", args{resource: frontend, conditions: isAvailable, atProvider: `acl: []`}, want{Problem: "denies"}},
		"NoDenial":      {"So does one that only allows.", args{resource: frontend, conditions: isAvailable, atProvider: `acl: [{action: [{type: allow}]}]`}, want{Problem: "denies"}},
		"Detached":      {"The load balancer needs the private network.", args{resource: "lb-public-network", conditions: isAvailable, atProvider: `status: error`}, want{Problem: "error"}},
		"OtherAddress":  {"A control plane's certificates name its booked address.", args{resource: "nic-control-plane-1", conditions: isAvailable, atProvider: `privateIps: [{address: 172.16.0.5}]`}, want{Problem: "172.16.3.242"}},
	}
	w := up(t)
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			in, whole := w.SiteInput("par"), w.Object(tc.args.resource)
			observed := providertest.Value(t, object.Merge(whole.Map(), providertest.Parse(t, `status: {conditions: [`+tc.args.conditions+`], atProvider: {`+tc.args.atProvider+`}}`)))
			in.Observed[tc.args.resource], in.Now = observed, world.Start.Add(time.Minute+tc.args.later)

			r := fixture.One(t, in, tc.args.resource)
			got := want{r.Ready, r.Unusable, r.Problem}
			if tc.args.resource == server {
				got.Unusable = scaleway.Provider{}.Inspect(observed).Unusable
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

func TestAStoppedServerThatHasJoinedIsReportedAndKept(t *testing.T) {
	w := newWorld(t).Ready()
	name := w.Nodes("general")[0]
	w.Scaleway.Stop(name)
	w.Poll()
	w.Settle().Wait(time.Hour).Settle()
	if c := w.Condition("InfrastructureReady"); c.Ok || !strings.Contains(c.Message, "start it") || !w.Server(name).Exists() {
		t.Errorf("the condition is %+v, and the nodes are %v", c, w.Nodes(""))
	}
}

// recovered lets the back-offs pass, and fails the test unless the cluster is then ready.
func recovered(w *world.World) *world.World {
	for range 4 {
		w.Settle().Wait(time.Hour)
	}
	return w.Ready()
}

func TestAHalfCreatedResourceIsShownAndReplaced(t *testing.T) {
	want := len(newWorld(t).Ready().Scaleway.Inventory())
	for _, kind := range []string{"instance/Server", "instance/PrivateNIC", "instance/SecurityGroup", "lb/LB", "lb/Backend", "lb/Frontend"} {
		t.Run(kind, func(t *testing.T) {
			w := newWorld(t)
			w.Scaleway.FailNextCreation(kind)
			if c := w.Settle().Condition("InfrastructureReady"); c.Ok || !strings.Contains(c.Message, fake.InjectedFailure) {
				t.Errorf("the condition lacks the provider's error: %+v", c)
			}
			if got := recovered(w).Scaleway.Inventory(); len(got) != want || len(w.Scaleway.Machines()) != 5 || admits(w, stranger) {
				t.Errorf("%d servers run, a stranger is admitted: %v, and the cloud has %q", len(w.Scaleway.Machines()), admits(w, stranger), got)
			}
		})
	}
}

func TestAWorkerThatNeverStartedIsReplacedThoughItsTaintIsLost(t *testing.T) {
	w := newWorld(t).Ready()
	w.Scaleway.FailNextCreation("instance/Server")
	w.EditPool("general", `count: 3`).Settle()
	w.Scaleway.LoseWorkspaces()
	if got := len(recovered(w).Scaleway.Machines()); got != 6 || count(w, "instance/Server") != 6 {
		t.Errorf("%d of %d servers run", got, count(w, "instance/Server"))
	}
}
