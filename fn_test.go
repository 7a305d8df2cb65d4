package main

import (
	"strings"
	"testing"
	"time"

	"github.com/crossplane/function-sdk-go/logging"
	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"github.com/google/go-cmp/cmp"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/testing/protocmp"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/render"
)

func parse(text string) *structpb.Struct {
	return must(render.Read(strings.NewReader(text)))[0].Struct()
}

// request is for the hcloud example, after another pipeline step.
func request(t *testing.T) *fnv1.RunFunctionRequest {
	t.Helper()
	objects, err := render.ReadFile("example/hcloud.yaml")
	if err != nil {
		t.Fatal(err)
	}
	return &fnv1.RunFunctionRequest{
		Meta:     &fnv1.RequestMeta{Tag: "tag"},
		Context:  parse(`{"example.org/key": "value"}`),
		Observed: &fnv1.State{Composite: &fnv1.Resource{Resource: objects[0].Struct()}},
		Desired: &fnv1.State{
			Composite: &fnv1.Resource{Resource: parse(`{"status": {"theirs": "kept"}}`), ConnectionDetails: map[string][]byte{"theirs": []byte("kept")}},
			Resources: map[string]*fnv1.Resource{"theirs": {Resource: parse(`{"apiVersion": "v1", "kind": "ConfigMap"}`), Ready: fnv1.Ready_READY_TRUE}},
		},
	}
}

func TestRunFunction(t *testing.T) {
	type args struct {
		edit   func(object.Value) object.Value
		panics bool
	}
	cases := map[string]struct {
		reason string
		args   args
		// want is in the Fatal result, if there is to be one.
		want string
	}{
		"Preview": {reason: "Our resources join those of earlier steps."},
		"Waiting": {reason: "So they do while Crossplane fetches what is required.", args: args{edit: func(xr object.Value) object.Value {
			return xr.With(structpb.NewStringValue("2027-01-01T00:00:00Z"), "metadata", "creationTimestamp")
		}}},
		"Refusal":     {reason: "Bad input is a result and no error.", args: args{edit: func(xr object.Value) object.Value { return xr.With(nil, "spec", "talos") }}, want: "spec.talos.version"},
		"NoComposite": {reason: "So is no input at all.", args: args{edit: func(object.Value) object.Value { return object.Value{} }}, want: "spec.sites"},
		"Panic":       {reason: "One process serves every tenant.", args: args{panics: true}, want: "a fault in the function"},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			f, req := &Function{composer: composer(), log: logging.NewNopLogger()}, request(t)
			f.composer.GenerateBundle = func(time.Time) ([]byte, error) {
				if tc.args.panics {
					panic("a key")
				}
				return bundle()
			}
			if xr := req.GetObserved().GetComposite(); tc.args.edit != nil {
				xr.Resource = tc.args.edit(object.Of(xr.GetResource())).Struct()
			}
			sent := proto.CloneOf(req)
			rsp, err := f.RunFunction(t.Context(), req)
			fatal := ""
			for _, result := range rsp.GetResults() {
				if result.GetSeverity() == fnv1.Severity_SEVERITY_FATAL {
					fatal = result.GetMessage()
				}
			}
			if err != nil || (fatal == "") != (tc.want == "") || !strings.Contains(fatal, tc.want) || strings.Contains(fatal, "a key") {
				t.Errorf("%s\nwant the Fatal result %q, got %q and the error %v", tc.reason, tc.want, fatal, err)
			}
			theirs := func(tag string, context *structpb.Struct, desired *fnv1.State) []any {
				composite := desired.GetComposite()
				return []any{tag, context, desired.GetResources()["theirs"], composite.GetConnectionDetails(), object.Of(composite.GetResource()).Text("status", "theirs")}
			}
			if diff := cmp.Diff(theirs("tag", sent.GetContext(), sent.GetDesired()), theirs(rsp.GetMeta().GetTag(), rsp.GetContext(), rsp.GetDesired()), protocmp.Transform()); diff != "" {
				t.Errorf("%s\nwhat earlier steps made is not passed on (-want +got):\n%s", tc.reason, diff)
			}
			if !proto.Equal(sent, req) {
				t.Error("the request is changed")
			}
		})
	}
}
