// Package render calls the function in process, as Crossplane would, and prints the outcome.
package render

import (
	"fmt"
	"io"
	"slices"

	fncontext "github.com/crossplane/function-sdk-go/context"
	"github.com/crossplane/function-sdk-go/errors"
	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functiontaloscluster/function-talos-cluster/internal/compose"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/observed"
)

// Options are the render command's arguments. Each string is a path or Stdin, and all but Cluster may be empty.
type Options struct {
	Cluster, Input, Environment, Observed, Required, Configs string
	Redact                                                   bool
}

// Files renders the cluster that the options name. It fails if the function refuses the
// spec, or if a file cannot be read or written.
func Files(co *compose.Composer, o Options, stdout, stderr io.Writer) error {
	if err := CheckStdin(o.Cluster, o.Input, o.Environment, o.Observed, o.Required); err != nil {
		return err
	}
	xr, beside, err := readCluster(o.Cluster)
	if err != nil {
		return err
	}
	req, err := request(xr, o, stderr)
	if err != nil {
		return err
	}
	required, err := ReadFile(o.Required)
	if err != nil {
		return err
	}
	rsp, err := Call(co.Run, req, func(s *fnv1.ResourceSelector) []object.Value {
		if found := Select(s, required); len(found) > 0 {
			return found
		}
		return Select(s, beside)
	})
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
	objects := maskAddonSecrets(Output(req, rsp))
	if o.Redact {
		objects = Redact(objects, slices.Concat(required, beside), req.GetObserved().GetResources(), co.Providers)
	}
	if o.Configs != "" {
		if err := writeConfigs(o.Configs, objects); err != nil {
			return errors.Wrap(err, "cannot write the machine configs")
		}
	}
	return Print(stdout, objects)
}

// request builds the function's request from the files.
func request(xr object.Value, o Options, stderr io.Writer) (*fnv1.RunFunctionRequest, error) {
	input, err := ReadInput(o.Input)
	if err != nil {
		return nil, err
	}
	context, err := readContext(o.Environment, xr, input)
	if err != nil {
		return nil, err
	}
	existing, err := ReadFile(o.Observed)
	if err != nil {
		return nil, err
	}
	resources := map[string]*fnv1.Resource{}
	for _, v := range existing {
		switch name := v.Annotation(observed.AnnotationResourceName); {
		case isCluster(v):
			// An earlier output starts with the cluster itself, which is not a composed resource.
		case name == "":
			fmt.Fprintf(stderr, "Warning: %s %s in %s has no annotation %s, so it is ignored\n", v.Text("kind"), v.Name(), describeFile(o.Observed), observed.AnnotationResourceName)
		case resources[name] != nil:
			return nil, errors.Errorf("cannot use %s: it has the resource %s twice; give it the resources of one cluster", describeFile(o.Observed), name)
		default:
			resources[name] = &fnv1.Resource{Resource: v.Struct()}
		}
	}
	// The function renders a preview if the cluster has no creation time.
	var created *structpb.Value
	if o.Observed != "" {
		created = structpb.NewStringValue(epoch)
	}
	xr = xr.With(created, "metadata", "creationTimestamp")
	return &fnv1.RunFunctionRequest{Input: input.Struct(), Context: context, Observed: &fnv1.State{Composite: &fnv1.Resource{Resource: xr.Struct()}, Resources: resources}}, nil
}

// readContext returns what function-environment-configs would have put in the pipeline's context.
func readContext(file string, xr, input object.Value) (*structpb.Struct, error) {
	configs, err := ReadEnvironmentConfigs(file, input)
	if err != nil {
		return nil, err
	}
	environment, err := configs.For(xr, input)
	if environment.Struct() == nil {
		return nil, err
	}
	return &structpb.Struct{Fields: map[string]*structpb.Value{fncontext.KeyEnvironment: structpb.NewStructValue(environment.Struct())}}, nil
}
