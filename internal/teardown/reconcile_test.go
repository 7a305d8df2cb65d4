package teardown

import (
	gocmp "cmp"
	"encoding/json"
	"strings"
	"testing"
	"time"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"github.com/google/go-cmp/cmp"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"
	"sigs.k8s.io/yaml"

	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/observed"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

const (
	owner = "{apiVersion: talos.fn.crossplane.io/v1alpha1, kind: TalosCluster, name: demo, uid: cluster, controller: true}"

	idle    = "{phase: Idle}"
	armed   = "{phase: Armed, armedFor: self/cluster}"
	running = "{phase: Running, armedFor: self/cluster, deadline: '2027-01-01T00:10:00Z'}"

	server = "{metadata: {name: cp, ownerReferences: [" + owner + "]}}"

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

	// server is the second control plane's, if it is not like the first.
	server string

	// unserved is a kind that the API server lacks, and staleSchemas makes Crossplane wrong about that one, or else about the servers'.
	unserved     string
	staleSchemas bool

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
		"demo":                                 parse(t, s.cluster),
		"talosclusters.talos.fn.crossplane.io": parse(t, "{}"),
		"servers.cloud.test":                   parse(t, "{spec: {versions: [{name: v1, served: true}]}, status: {conditions: [{type: Established, status: 'True'}]}}"),
		"demo-1-step-reports":                  secret("demo-1-step-reports", "teardown", s.report),
		"task": secret("task", task.SecretKey, task.Task{
			Format: task.Format, Kind: task.Teardown, Timeout: time.Minute, Nodes: []task.Node{{Name: "metal-1"}}, Reporting: task.Reporting{Secret: "chosen-by-a-tenant"},
		}),
	}
	delete(stored, map[string]string{"TalosCluster": "talosclusters.talos.fn.crossplane.io", "Server": "servers.cloud.test"}[s.unserved])
	owners := owner
	if s.orphaned {
		owners = ""
	}
	in := Input{
		XR:       parse(t, "{metadata: {name: child, namespace: a, uid: self, creationTimestamp: then, labels: {talos.fn.crossplane.io/id: demo-1}, ownerReferences: ["+owners+"]}, spec: {taskSecret: task, serverKind: cloud.test/v1/Server}, status: "+s.status+"}"),
		Observed: map[string]object.Value{witnessResource: parse(t, s.witness), jobResource: parse(t, s.job)},
		Now:      time.Date(2027, 1, 1, 0, 0, 0, 0, time.UTC).Add(s.elapsed),
	}
	req := &fnv1.RunFunctionRequest{RequiredResources: map[string]*fnv1.Resources{}, Meta: &fnv1.RequestMeta{Capabilities: []fnv1.Capability{fnv1.Capability_CAPABILITY_REQUIRED_RESOURCES, fnv1.Capability_CAPABILITY_REQUIRED_SCHEMAS}}}
	req.Observed = &fnv1.State{Composite: &fnv1.Resource{Resource: in.XR.Struct()}}
	var asked *fnv1.Requirements
	for range 6 {
		in.Lookups = observed.NewLookups(req, IdentityOf(in.XR))
		result, err := Reconcile(in)
		if err != nil {
			t.Fatal(err)
		}
		if s.unanswered || proto.Equal(asked, in.Lookups.Requirements()) {
			return result
		}
		asked, req.RequiredResources, req.RequiredSchemas = in.Lookups.Requirements(), map[string]*fnv1.Resources{}, map[string]*fnv1.Schema{}
		for key, selector := range asked.GetSchemas() {
			isStale := s.staleSchemas && selector.GetKind() == gocmp.Or(s.unserved, "Server")
			if req.RequiredSchemas[key] = new(fnv1.Schema); (selector.GetKind() != s.unserved) != isStale {
				req.RequiredSchemas[key].OpenapiV3 = new(structpb.Struct)
			}
		}
		for key, selector := range asked.GetResources() {
			req.RequiredResources[key] = &fnv1.Resources{}
			switch v := stored[selector.GetMatchName()]; {
			case selector.GetKind() == s.unserved:
				t.Fatalf("Crossplane fails on the lookup %s", key)
			case selector.GetKind() == "Server":
				req.RequiredResources[key].Items = []*fnv1.Resource{{Resource: parse(t, server).Struct()}, {Resource: parse(t, gocmp.Or(s.server, server)).Struct()}}
			case v.Exists():
				req.RequiredResources[key].Items = []*fnv1.Resource{{Resource: v.Struct()}}
			}
		}
	}
	t.Fatal("Crossplane gives up, because the requirements do not settle")
	return Result{}
}

func TestTheTaskDoesNotChooseTheAccount(t *testing.T) {
	built, err := object.Build(scene{status: running, witness: disowned}.play(t).Resources[jobResource])
	if err != nil {
		t.Fatal(err)
	}
	if got := object.Of(built).Text("spec", "template", "spec", "serviceAccountName"); got != "demo-1-step-reports" {
		t.Errorf("the Job must run as the cluster's own account, got %q", got)
	}
}

func TestReconcile(t *testing.T) {
	type want struct {
		Phase   Phase
		Job     bool
		Reasons []string
	}
	left := task.Leftovers{Volumes: []string{"disk"}, LoadBalancers: []string{"ingress"}, Servers: []string{"metal-1"}}
	skipped := want{Phase: Idle, Reasons: []string{ReasonSkipped}}
	pausedServer := strings.Replace(server, "name: cp", "annotations: {crossplane.io/paused: 'true'}", 1)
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

		"ServerPaused":     {"The cluster's own call has not dropped this.", scene{status: running, witness: disowned, server: pausedServer}, skipped},
		"ServerPausedLate": {"A Job that runs is stopped.", scene{status: running, witness: disowned, server: pausedServer, job: "{}"}, skipped},
		"ServerKept":       {"The provider will not delete it.", scene{status: running, witness: disowned, server: "{metadata: {ownerReferences: [" + owner + "]}, spec: {managementPolicies: [Observe]}}"}, skipped},
		"ServerRescued":    {"The garbage collector will not delete it.", scene{status: running, witness: disowned, server: "{metadata: {name: cp}}"}, skipped},
		"NoProvider":       {"Nothing deletes the servers.", scene{status: running, witness: disowned, unserved: "Server"}, skipped},
		"SchemaLags":       {"The longest chain of lookups fits into Crossplane's calls.", scene{status: running, witness: disowned, staleSchemas: true}, want{Phase: Running, Job: true}},
		"SchemaLingers": {
			"A lookup that Crossplane would fail on is not made past the deadline.",
			scene{status: running, witness: disowned, unserved: "Server", staleSchemas: true, elapsed: task.TeardownDeadline},
			want{Phase: Finished, Reasons: gaveUp},
		},
		"XRDDeleted":    {"Its clusters have gone with it.", scene{status: armed, witness: disowned, unserved: "TalosCluster", staleSchemas: true}, want{Phase: Running}},
		"XRDDeletedJob": {"The Job needs no XRD.", scene{status: running, witness: disowned, unserved: "TalosCluster"}, want{Phase: Running, Job: true}},
		"XRDDeletedDeadline": {
			"Nor does the deadline.",
			scene{status: running, witness: owned, unserved: "TalosCluster", elapsed: task.TeardownDeadline},
			want{Phase: Finished, Reasons: gaveUp},
		},
		"Successor": {
			"Nobody is told to wipe the servers of a live cluster.",
			scene{status: running, witness: disowned, job: failedWith("exit code 20"), elapsed: time.Minute},
			want{Phase: Finished, Job: true, Reasons: []string{ReasonSkipped}},
		},
		"NotKept": {
			"Neither is called a kept volume, or a server to wipe.",
			scene{status: running, witness: disowned, job: complete, report: &task.Report{Step: "teardown", Leftovers: task.Leftovers{OtherVolumes: []string{"longhorn"}, Reused: left.Servers}}},
			want{Phase: Finished, Job: true, Reasons: []string{ReasonFinished, ReasonOtherVolumes, ReasonServersReused}},
		},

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
