package compose

import (
	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/types/known/durationpb"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functiontaloscluster/function-talos-cluster/internal/job"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/observed"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
	"github.com/functiontaloscluster/function-talos-cluster/internal/resource"
	"github.com/functiontaloscluster/function-talos-cluster/internal/rollout"
	"github.com/functiontaloscluster/function-talos-cluster/internal/teardown"
)

// declareTeardown returns what runs the cluster's last step, and warnings if that could not run.
func (d declarations) declareTeardown(view rollout.View, providers provider.Set, lookups *observed.Lookups) ([]*resource.Resource, []string, error) {
	return teardown.Declare(view, providers, job.Input{Plan: view.Plan, Observed: d.observed, Keys: d.keys, Access: d.access}, lookups)
}

// runTeardown answers a request for a TalosTeardown.
func (c *Composer) runTeardown(req *fnv1.RunFunctionRequest, xr object.Value) *fnv1.RunFunctionResponse {
	in := teardown.Input{
		XR: xr, Observed: map[string]object.Value{}, Now: c.Now(), Image: c.StepImage,
		Lookups: observed.NewLookups(req, teardown.IdentityOf(xr)),
	}
	for name, r := range req.GetObserved().GetResources() {
		in.Observed[name] = object.Of(r.GetResource())
	}
	result, err := teardown.Reconcile(in)
	if err != nil {
		return Stop(req, err)
	}
	rsp, err := teardownResponse(req, result)
	if err != nil {
		return Stop(req, err)
	}
	rsp.Requirements = in.Lookups.Requirements()
	return rsp
}

func teardownResponse(req *fnv1.RunFunctionRequest, result teardown.Result) (*fnv1.RunFunctionResponse, error) {
	rsp := newResponse(req)
	if result.Status.Phase != teardown.Running {
		rsp.Meta.Ttl = durationpb.New(idleTTL)
	}
	for name, fields := range result.Resources {
		built, err := object.Build(fields)
		if err != nil {
			return nil, err
		}
		// Crossplane sends an event at each reconcile for what is not ready, and Kubernetes would then drop ours as spam.
		rsp.Desired.Resources[name] = &fnv1.Resource{Resource: built, Ready: fnv1.Ready_READY_TRUE}
	}
	for _, e := range result.Events {
		severity := fnv1.Severity_SEVERITY_NORMAL
		if e.Warning {
			severity = fnv1.Severity_SEVERITY_WARNING
		}
		addResult(rsp, severity, e.Reason, e.Message)
	}
	fields, err := object.From(result.Status)
	if err != nil {
		return nil, err
	}
	status, err := object.Build(fields)
	if err != nil {
		return nil, err
	}
	composite := rsp.Desired.Composite
	composite.Resource = object.Of(composite.GetResource()).With(structpb.NewStructValue(status), "status").Struct()
	return rsp, nil
}
