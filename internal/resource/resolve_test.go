package resource_test

import (
	"fmt"
	"testing"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"github.com/google/go-cmp/cmp"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/membership"
	"github.com/functiontaloscluster/function-talos-cluster/internal/naming"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/observed"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
	"github.com/functiontaloscluster/function-talos-cluster/internal/resource"
	"github.com/functiontaloscluster/function-talos-cluster/internal/stagetest"
)

func managed(size int, more string) string {
	return fmt.Sprintf(`{apiVersion: example.org/v1, kind: Thing, spec: {forProvider: {size: %d}}%s}`, size, more)
}

func TestResolve(t *testing.T) {
	type args struct {
		edit string

		// The resource thing is declared with size 2 unless it is dropped, and needs the network.
		dropped, networkReady, noPKI, preview bool
		observed                              map[string]string
		holds                                 resource.Holds
	}
	exists := map[string]string{"thing": managed(1, "")}
	withMetadata := func(metadata string) map[string]string {
		return map[string]string{"thing": managed(1, ", metadata: "+metadata)}
	}
	const paused = `rollout: {paused: true}`
	const absent, asObserved, asDeclared = 0, 1, 2
	cases := map[string]struct {
		reason string
		args   args
		want   int64
	}{
		"Waits":        {"It is left out until what it needs is ready.", args{}, absent},
		"Ready":        {"Then it is created.", args{networkReady: true}, asDeclared},
		"Changed":      {"A change reaches it.", args{networkReady: true, observed: exists}, asDeclared},
		"Held":         {"Once it exists it is never left out for a need, and no placeholder is applied.", args{observed: exists}, asObserved},
		"BeforeKeys":   {"Nothing is made before the keys are stored.", args{networkReady: true, noPKI: true}, absent},
		"Preview":      {"A preview shows what would wait.", args{preview: true}, asDeclared},
		"PausedChange": {"A pause defers a change that takes a value away.", args{edit: paused, networkReady: true, observed: exists}, asObserved},
		"PausedNew":    {"What only adds goes on.", args{edit: paused, networkReady: true}, asDeclared},
		"Dropped":      {"What the spec has dropped is deleted.", args{dropped: true, observed: exists}, absent},
		"PausedDrop":   {"Not during a pause.", args{edit: paused, dropped: true, observed: exists}, asObserved},
		"DropNoKeys":   {"Nor while the keys are not observed.", args{dropped: true, noPKI: true, observed: exists}, asObserved},
		"StillNeeded": {
			"Nor before what stands on it has gone.",
			args{dropped: true, observed: map[string]string{"thing": managed(1, ""), "user": managed(1, ", metadata: {annotations: {"+v1alpha1.AnnotationNeeds+": thing}}")}},
			asObserved,
		},
		"OldEndpoint": {"An address of the API stays while it is in use.", args{dropped: true, observed: withMetadata("{labels: {" + v1alpha1.LabelComponent + ": api}}"), holds: resource.Holds{OldEndpointInUse: true}}, asObserved},
		"Server": {
			"A server stays until its node's removal is recorded.",
			args{dropped: true, observed: withMetadata("{labels: {" + v1alpha1.LabelComponent + ": server, " + v1alpha1.LabelNode + ": " + stagetest.Name("a-1") + "}}")},
			asObserved,
		},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			plan := stagetest.Running(t).Edit(t, tc.args.edit).MustPlan(t)
			obs := snapshot(t, plan, tc.args.observed)
			obs.Objects["network"], obs.Preview = stagetest.Object(t, managed(1, "")), tc.args.preview
			if tc.args.noPKI {
				delete(obs.Objects, naming.PKIResource)
			}
			declared := []provider.Resource{{Name: "network", Ready: tc.args.networkReady, Object: stagetest.Object(t, managed(1, "")).Map()}}
			if !tc.args.dropped {
				declared = append(declared, provider.Resource{Name: "thing", Needs: []string{"network"}, Object: stagetest.Object(t, managed(2, "")).Map()})
			}
			desired := build(t, plan, obs, tc.args.holds, declared)
			if got := object.Of(desired["thing"].GetResource()).Int("spec", "forProvider", "size"); got != tc.want {
				t.Errorf("%s\nwant size %d, got %d (0 is absent, 1 as observed, 2 as declared)", tc.reason, tc.want, got)
			}
		})
	}
}

// snapshot has the PKI Secret and other objects of the cluster, as YAML by composition name.
func snapshot(t *testing.T, plan membership.Plan, objects map[string]string) observed.Snapshot {
	t.Helper()
	obs := observed.Snapshot{Owner: stagetest.Identity, Record: plan.Previous, Now: stagetest.Now, Objects: map[string]object.Value{naming.PKIResource: stagetest.Object(t, "")}}
	for name, text := range objects {
		obs.Objects[name] = stagetest.Object(t, text).With(structpb.NewStringValue(obs.Owner.ID), "metadata", "labels", v1alpha1.LabelID)
	}
	return obs
}

func build(t *testing.T, plan membership.Plan, obs observed.Snapshot, holds resource.Holds, declared []provider.Resource) map[string]*fnv1.Resource {
	t.Helper()
	graph := resource.NewGraph(obs, plan.Cluster, provider.Infrastructure{}, observed.Credentials{}).With(resource.Of(nil, declared)...)
	resolved, err := graph.Resolve(plan, holds, nil)
	if err != nil {
		t.Fatal(err)
	}
	desired, errs := resolved.Build(&resource.Resource{Resource: resource.Secret(naming.PKIResource, v1alpha1.ComponentPKI, nil)}, plan.ClusterRecord())
	if len(errs) > 0 {
		t.Fatal(errs)
	}
	return desired.Resources
}

func TestTwoResourcesOfOneNameAreRefused(t *testing.T) {
	plan := stagetest.Running(t).MustPlan(t)
	graph := resource.NewGraph(snapshot(t, plan, nil), plan.Cluster, provider.Infrastructure{}, observed.Credentials{})
	if _, err := graph.With(resource.Of(nil, []provider.Resource{{Name: "a"}, {Name: "a"}})...).Resolve(plan, resource.Holds{}, nil); err == nil {
		t.Error("one of them would silently take the other's place")
	}
}

func TestHoldAll(t *testing.T) {
	cases := map[string]struct{ reason, args, want string }{
		"Secret":  {"A Secret keeps its data.", `{kind: Secret, data: {a: Yg==}}`, `{kind: Secret, data: {a: Yg==}}`},
		"Reports": {"Steps own the reports, and an old one must not overwrite a new one.", `{kind: Secret, data: {a: Yg==}, metadata: {labels: {` + v1alpha1.LabelComponent + `: report}}}`, `{kind: Secret}`},
		"EndedJob": {
			"If Crossplane creates it again, it is accepted and does not run.",
			`{kind: Job, spec: {selector: {}, template: {metadata: {labels: {job-name: a, own: b}}}}, status: {conditions: [{type: Complete, status: "True"}]}}`,
			`{kind: Job, spec: {suspend: true, template: {metadata: {labels: {own: b}}}}}`,
		},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			held, err := resource.HoldAll(snapshot(t, membership.Plan{}, map[string]string{"thing": tc.args}))
			if diff := cmp.Diff(stagetest.Object(t, tc.want).Map(), object.Of(held["thing"].GetResource()).With(nil, "metadata").Map()); diff != "" || err != nil {
				t.Errorf("%s\nerror: %v\n-want, +got:\n%s", tc.reason, err, diff)
			}
		})
	}
}
