package teardown

import (
	"encoding/json"
	"strings"
	"testing"
	"time"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"github.com/google/go-cmp/cmp"
	"sigs.k8s.io/yaml"

	"github.com/functiontaloscluster/function-talos-cluster/internal/naming"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/observed"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

const (
	owner = "{apiVersion: talos.fn.crossplane.io/v1alpha1, kind: TalosCluster, name: demo, uid: cluster, controller: true}"

	idle    = "{phase: Idle}"
	armed   = "{phase: Armed, armedFor: self/cluster}"
	running = "{phase: Running, armedFor: self/cluster, deadline: '2027-01-01T00:10:00Z'}"

	liveCluster = "{metadata: {uid: cluster}}"
	foreground  = "metadata: {uid: cluster, deletionTimestamp: now, finalizers: [foregroundDeletion]}"

	// The witness, before and after the garbage collector has learned of the deletion.
	owned, disowned = "{metadata: {ownerReferences: [{uid: self}, {uid: cluster}]}}", "{metadata: {ownerReferences: [{uid: self}]}}"

	complete = "{status: {conditions: [{type: Complete, status: 'True', lastTransitionTime: '2027-01-01T00:00:00Z'}]}}"
)

func failedWith(message string) string {
	return "{status: {conditions: [{type: Failed, status: 'True', message: " + message + ", lastTransitionTime: '2027-01-01T00:00:00Z'}]}}"
}

// A scene has its objects as YAML. One that is empty does not exist.
type scene struct {
	status, cluster, witness, job string

	orphaned, unanswered bool

	// taskOwner is the UID of the task's controller, if it is not the cluster's.
	taskOwner string

	report  *task.Report
	elapsed time.Duration
}

func parse(t *testing.T, text string) object.Value {
	t.Helper()
	if text == "" {
		return object.Value{}
	}
	var fields map[string]any
	if err := yaml.Unmarshal([]byte(text), &fields); err != nil {
		t.Fatal(err)
	}
	built, err := object.Build(fields)
	if err != nil {
		t.Fatal(err)
	}
	return object.Of(built)
}

// play answers the lookups as Crossplane does.
func (s scene) play(t *testing.T) Result {
	t.Helper()
	secret := func(name, key string, content any) object.Value {
		data, _ := json.Marshal(content)
		return parse(t, "{metadata: {name: "+name+", namespace: a, ownerReferences: ["+strings.Replace(owner, "uid: cluster", "uid: cluster"+s.taskOwner, 1)+"]}, stringData: {"+key+": '"+string(data)+"'}}")
	}
	stored := map[string]object.Value{
		"demo":    parse(t, s.cluster),
		"reports": secret("reports", "teardown", s.report),
		"task": secret("task", task.SecretKey, task.Task{
			Format: task.Format, Kind: task.Teardown, Timeout: time.Minute, Nodes: []task.Node{{Name: "metal-1"}}, Reporting: task.Reporting{Secret: "reports"},
		}),
	}
	owners := owner
	if s.orphaned {
		owners = ""
	}
	in := Input{
		XR:       parse(t, "{metadata: {name: child, namespace: a, uid: self, ownerReferences: ["+owners+"]}, spec: {taskSecret: task}, status: "+s.status+"}"),
		Observed: map[string]object.Value{witnessResource: parse(t, s.witness), jobResource: parse(t, s.job)},
		Now:      time.Date(2027, 1, 1, 0, 0, 0, 0, time.UTC).Add(s.elapsed),
	}
	req := &fnv1.RunFunctionRequest{RequiredResources: map[string]*fnv1.Resources{}, Meta: &fnv1.RequestMeta{Capabilities: []fnv1.Capability{fnv1.Capability_CAPABILITY_REQUIRED_RESOURCES}}}
	for {
		in.Lookups = observed.NewLookups(req, naming.Identity{Namespace: "a"})
		result, err := Reconcile(in)
		if err != nil {
			t.Fatal(err)
		}
		if s.unanswered || !in.Lookups.Unanswered() {
			return result
		}
		for key, selector := range in.Lookups.Requirements().GetResources() {
			req.RequiredResources[key] = &fnv1.Resources{}
			if v := stored[selector.GetMatchName()]; v.Exists() {
				req.RequiredResources[key].Items = []*fnv1.Resource{{Resource: v.Struct()}}
			}
		}
	}
}

func TestReconcile(t *testing.T) {
	type want struct {
		Phase   Phase
		Job     bool
		Reasons []string
	}
	left := task.Leftovers{Volumes: []string{"disk"}, LoadBalancers: []string{"ingress"}, Servers: []string{"metal-1"}}
	gaveUp := []string{ReasonFailed, ReasonServersNotReset}
	cases := map[string]struct {
		reason string
		args   scene
		want   want
	}{
		"New":        {"It holds nothing until it has its witness.", scene{status: "{}", cluster: liveCluster}, want{Phase: Idle}},
		"Arms":       {"It has seen the cluster alive.", scene{status: idle, cluster: liveCluster, witness: owned}, want{Phase: Armed}},
		"NeverArmed": {"A cluster that it has never seen is not known to be deleted.", scene{status: idle, witness: disowned}, want{Phase: Idle}},
		"Restored":   {"A status from a backup is another object's.", scene{status: strings.Replace(running, "self/", "old/", 1), witness: disowned}, want{Phase: Idle}},
		"Unanswered": {"No answer is not an empty one.", scene{status: armed, witness: disowned, unanswered: true}, want{Phase: Armed}},
		"StaleLookup": {
			"The garbage collector knows of no deletion.",
			scene{status: running, witness: owned},
			want{Phase: Running},
		},
		"NoWitness": {"A missing witness confirms nothing.", scene{status: running}, want{Phase: Running}},
		"SeenAgain": {"The cluster was there all along.", scene{status: running, cluster: liveCluster, witness: disowned}, want{Phase: Armed}},
		"Orphaning": {"The resources are to stay.", scene{status: armed, cluster: "{metadata: {uid: cluster, deletionTimestamp: now, finalizers: [orphan]}}", witness: disowned}, want{Phase: Idle}},
		"Orphaned":  {"The copy that is read back shows it.", scene{status: running, orphaned: true, witness: disowned}, want{Phase: Idle}},
		"Finalizer": {
			"A deletion that waits for a finalizer can still become an orphaning.",
			scene{status: armed, cluster: "{metadata: {uid: cluster, deletionTimestamp: now, finalizers: [other]}}", witness: owned},
			want{Phase: Armed},
		},
		"Paused":   {"A paused cluster may be moving elsewhere.", scene{status: armed, cluster: "{metadata: {uid: cluster, annotations: {crossplane.io/paused: 'true'}}}", witness: owned}, want{Phase: Idle}},
		"Released": {"The function has not seen the release.", scene{status: running, cluster: "{" + foreground + ", spec: {release: true}}", witness: disowned}, want{Phase: Idle}},
		"Adopting": {"The old nodes run on.", scene{status: running, cluster: "{" + foreground + ", spec: {adopt: {stage: Workers}}}", witness: disowned}, want{Phase: Idle}},
		"Undoing": {
			"The function has not seen the Undo.",
			scene{status: running, cluster: "{" + foreground + ", spec: {adopt: {stage: undo}}, status: {conditions: [{type: Adopted, status: 'True'}]}}", witness: disowned},
			want{Phase: Idle},
		},
		"Adopted": {
			"An adopted cluster is one like any other.",
			scene{status: running, cluster: "{" + foreground + ", spec: {adopt: {stage: ControlPlanes}}, status: {conditions: [{type: Adopted, status: 'True'}]}}", witness: disowned},
			want{Phase: Running, Job: true},
		},
		"TaskTakenOver": {"Another cluster has the resources now.", scene{status: running, witness: disowned, taskOwner: "-2"}, want{Phase: Finished, Reasons: gaveUp}},

		"JustDeleted": {"The Job waits until the phase is read back.", scene{status: armed, witness: disowned}, want{Phase: Running}},
		"Deleted":     {"Both the lookup and the garbage collector say so.", scene{status: running, witness: disowned}, want{Phase: Running, Job: true}},
		"Foreground":  {"The cluster itself shows it. The garbage collector may never look at the witness again.", scene{status: running, cluster: "{" + foreground + "}", witness: owned}, want{Phase: Running, Job: true}},
		"Namesake":    {"A new cluster of the name is not the deleted one.", scene{status: running, cluster: "{metadata: {uid: new}}", witness: disowned}, want{Phase: Running, Job: true}},
		"Done": {
			"The events list the volumes.",
			scene{status: running, witness: disowned, job: complete, report: &task.Report{Step: "teardown", Leftovers: task.Leftovers{Volumes: left.Volumes}}},
			want{Phase: Finished, Job: true, Reasons: []string{ReasonFinished, ReasonVolumesKept}},
		},
		"LeftBehind": {
			"A failure lets the deletion go on.",
			scene{status: running, witness: disowned, job: failedWith("exit code 243"), report: &task.Report{Step: "teardown", Code: task.LeftBehind, Leftovers: left}},
			want{Phase: Finished, Job: true, Reasons: []string{ReasonVolumesKept, ReasonLoadBalancersLeft, ReasonServersNotReset}},
		},
		"ReportLags": {"The report may be on its way.", scene{status: running, witness: disowned, job: complete}, want{Phase: Running, Job: true}},
		"ReportLost": {"It is not awaited for long.", scene{status: running, witness: disowned, job: complete, elapsed: time.Minute}, want{Phase: Finished, Job: true, Reasons: []string{ReasonFinished}}},
		"Crashed":    {"Without a report, every server is in doubt.", scene{status: running, witness: disowned, job: failedWith("backoff"), elapsed: time.Minute}, want{Phase: Finished, Job: true, Reasons: gaveUp}},
		"Deadline":   {"It holds even if the Job cannot be created.", scene{status: running, witness: disowned, elapsed: task.TeardownDeadline}, want{Phase: Finished, Reasons: gaveUp}},
		"Finished":   {"Nothing runs or is said twice.", scene{status: strings.Replace(running, "Running", "Finished", 1), witness: disowned, job: complete}, want{Phase: Finished}},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			result := tc.args.play(t)
			got := want{Phase: result.Status.Phase, Job: result.Resources[jobResource] != nil}
			for _, e := range result.Events {
				got.Reasons = append(got.Reasons, e.Reason)
			}
			if diff := cmp.Diff(tc.want, got); diff != "" {
				t.Errorf("%s\n-want, +got:\n%s", tc.reason, diff)
			}
		})
	}
}

// If the function itself took the cluster off the witness, an empty lookup would confirm itself.
func TestOnlyTheGarbageCollectorDisownsTheWitness(t *testing.T) {
	for _, status := range []string{idle, armed, running} {
		for _, s := range []scene{{witness: owned}, {}, {witness: owned, unanswered: true}, {witness: disowned, cluster: liveCluster}} {
			s.status = status
			built, err := object.Build(s.play(t).Resources[witnessResource])
			if err != nil {
				t.Fatal(err)
			}
			if got := object.Of(built).First("metadata", "ownerReferences").Text("uid"); got != "cluster" {
				t.Errorf("the cluster must own the witness in %+v, got the owner %q", s, got)
			}
		}
	}
}
