// Package render calls the function in process, as Crossplane would, and prints the outcome.
package render

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"

	"github.com/crossplane/function-sdk-go/errors"
	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functiontaloscluster/function-talos-cluster/internal/compose"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
)

// maxCalls is how often Crossplane calls a function for its requirements to settle.
const maxCalls = 6

// Options are the command's arguments: names of files, or empty.
type Options struct {
	Cluster, Input, Observed, Required, Configs string
	Redact                                      bool
}

// Files renders a cluster. Its error is a refusal, or is about a file.
func Files(co *compose.Composer, o Options, stdout, stderr io.Writer) error {
	req, err := request(o, stderr)
	if err != nil {
		return err
	}
	required, err := ReadFile(o.Required)
	if err != nil {
		return err
	}
	rsp, err := Call(co.Run, req, func(s *fnv1.ResourceSelector) []object.Value { return Select(s, required) })
	if err != nil {
		return err
	}
	for _, result := range rsp.GetResults() {
		if result.GetSeverity() == fnv1.Severity_SEVERITY_FATAL {
			return errors.New(result.GetMessage())
		}
		if result.GetReason() == compose.ReasonPreview {
			fmt.Fprintln(stderr, result.GetMessage())
		}
	}
	for _, warning := range object.Of(rsp.GetDesired().GetComposite().GetResource()).List("status", "warnings") {
		fmt.Fprintln(stderr, "Warning:", warning.Text())
	}
	objects := Output(req, rsp)
	if o.Redact {
		objects = Redact(objects, required, req.GetObserved().GetResources(), co.Providers)
	}
	if o.Configs != "" {
		if err := writeConfigs(o.Configs, objects); err != nil {
			return errors.Wrap(err, "cannot write the machine configs")
		}
	}
	return Print(stdout, objects)
}

func request(o Options, stderr io.Writer) (*fnv1.RunFunctionRequest, error) {
	xr, err := readCluster(o.Cluster)
	if err != nil {
		return nil, err
	}
	input, err := readInput(o.Input)
	if err != nil {
		return nil, err
	}
	observed, err := ReadFile(o.Observed)
	if err != nil {
		return nil, err
	}
	resources := map[string]*fnv1.Resource{}
	for _, v := range observed {
		switch name := v.Annotation(compose.AnnotationResourceName); {
		case isCluster(v):
		case name == "":
			fmt.Fprintf(stderr, "Warning: %s %s in %s has no annotation %s, and is not observed\n", v.Text("kind"), v.Name(), o.Observed, compose.AnnotationResourceName)
		case resources[name] != nil:
			return nil, errors.Errorf("cannot use %s: it has the resource %s twice; give it the resources of one cluster", o.Observed, name)
		default:
			resources[name] = &fnv1.Resource{Resource: v.Struct()}
		}
	}
	// The creation time is what tells the function a stored cluster from a preview.
	var created *structpb.Value
	if o.Observed != "" {
		created = structpb.NewStringValue(epoch)
	}
	xr = xr.With(created, "metadata", "creationTimestamp")
	return &fnv1.RunFunctionRequest{Input: input.Struct(), Observed: &fnv1.State{Composite: &fnv1.Resource{Resource: xr.Struct()}, Resources: resources}}, nil
}

// Call calls a function until it asks for nothing new, as Crossplane does. It leaves
// the last answers in the request.
func Call(run func(*fnv1.RunFunctionRequest) *fnv1.RunFunctionResponse, req *fnv1.RunFunctionRequest, fetch func(*fnv1.ResourceSelector) []object.Value) (*fnv1.RunFunctionResponse, error) {
	req.Meta = &fnv1.RequestMeta{Capabilities: []fnv1.Capability{fnv1.Capability_CAPABILITY_CAPABILITIES, fnv1.Capability_CAPABILITY_REQUIRED_RESOURCES}}
	var asked *fnv1.Requirements
	for range maxCalls {
		rsp := run(req)
		fatal := slices.ContainsFunc(rsp.GetResults(), func(r *fnv1.Result) bool { return r.GetSeverity() == fnv1.Severity_SEVERITY_FATAL })
		if fatal || proto.Equal(rsp.GetRequirements(), asked) {
			return rsp, nil
		}
		asked, req.RequiredResources = rsp.GetRequirements(), map[string]*fnv1.Resources{}
		for _, key := range slices.Sorted(maps.Keys(asked.GetResources())) {
			answer := &fnv1.Resources{}
			for _, v := range fetch(asked.GetResources()[key]) {
				answer.Items = append(answer.Items, &fnv1.Resource{Resource: v.Struct()})
			}
			req.RequiredResources[key] = answer
		}
	}
	return nil, errors.New("cannot render: the function's requirements do not settle")
}

// Select picks what a requirement asks for. An object without a namespace is taken
// to be in the cluster's, as it would be once applied there.
func Select(s *fnv1.ResourceSelector, objects []object.Value) []object.Value {
	var out []object.Value
	for _, v := range objects {
		// A selector without a namespace is for all of them.
		namespace := cmp.Or(v.Text("metadata", "namespace"), s.GetNamespace())
		match := v.Text("apiVersion") == s.GetApiVersion() && v.Text("kind") == s.GetKind() &&
			namespace == cmp.Or(s.GetNamespace(), namespace) && (s.GetMatchLabels() != nil || v.Name() == s.GetMatchName())
		for key, value := range s.GetMatchLabels().GetLabels() {
			match = match && v.Label(key) == value
		}
		if match {
			out = append(out, v.With(structpb.NewStringValue(namespace), "metadata", "namespace"))
		}
	}
	return out
}
