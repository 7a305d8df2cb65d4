package compose

import (
	"time"

	fncontext "github.com/crossplane/function-sdk-go/context"
	"github.com/crossplane/function-sdk-go/errors"
	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/observed"
	"github.com/functiontaloscluster/function-talos-cluster/internal/pki"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
	"github.com/functiontaloscluster/function-talos-cluster/internal/spec"
	"github.com/functiontaloscluster/function-talos-cluster/internal/status"
)

// A Composer holds nothing that a call changes.
type Composer struct {
	Providers provider.Set

	// StepImage is what the Jobs run, unless the Input names another.
	StepImage string

	// Build is different for any two builds of the function. If it is empty, no machine config is reused.
	Build string

	Now            func() time.Time
	GenerateBundle pki.Generator
}

// Run answers a request. While the spec is refused, it runs from the last accepted one.
// Any other error is a Fatal result, which changes nothing.
func (c *Composer) Run(req *fnv1.RunFunctionRequest) *fnv1.RunFunctionResponse {
	xr := object.Of(req.GetObserved().GetComposite().GetResource())
	if xr.Text("kind") == v1alpha1.KindTeardown {
		return c.runTeardown(req, xr)
	}
	in, errs := spec.Load(xr, inputOf(req))
	// What exists can be read even if the spec cannot.
	readable := in
	if in == nil {
		readable = spec.Empty(xr)
	}
	lookups := observed.NewLookups(req, readable.Identity)
	obs, err := observed.Read(req, readable, c.Providers, lookups, c.Now())
	if rsp := c.answerRelease(releaseCall{req: req, lookups: lookups, observed: obs, readErr: err, loads: len(errs) == 0}); rsp != nil {
		return rsp
	}
	if err != nil && in == nil {
		return fatal(req, nil, invalidSpecError{errs})
	}

	var out outcome
	if in == nil {
		err = invalidSpecError{errs}
	} else if err == nil {
		out, err = c.compose(in, obs, obs.Nodes, lookups, cluster.Refusal(errs))
	}
	rsp, err := answer(req, obs, out, err)
	if invalid := (invalidSpecError{}); errors.As(err, &invalid) {
		rsp = c.fallBack(req, obs, lookups, status.NewRefusedEdit(in, invalid.errs))
	}
	if rsp == nil && turnsProtectionOff(readable, obs) {
		rsp, err = dropProtection(req, in, obs, err)
	}
	if rsp == nil {
		return fatal(req, in, err)
	}
	endRelease(rsp, xr)
	rsp.Requirements = lookups.Requirements()
	return rsp
}

// inputOf returns the Input with its part of the pipeline's environment.
func inputOf(req *fnv1.RunFunctionRequest) object.Value {
	return spec.WithEnvironment(object.Of(req.GetInput()), object.Of(req.GetContext()).Get(fncontext.KeyEnvironment))
}
