package compose

import (
	"time"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"

	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/observed"
	"github.com/functiontaloscluster/function-talos-cluster/internal/pki"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
	"github.com/functiontaloscluster/function-talos-cluster/internal/spec"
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

// Run answers a request. A refusal is a Fatal result, which changes nothing.
func (c *Composer) Run(req *fnv1.RunFunctionRequest) *fnv1.RunFunctionResponse {
	in, errs := spec.Load(object.Of(req.GetObserved().GetComposite().GetResource()), object.Of(req.GetInput()))
	if in == nil {
		return fatal(req, nil, invalidSpecError{errs})
	}
	lookups := observed.NewLookups(req, in.Identity)
	obs, err := observed.Read(req, in, c.Providers, lookups, c.Now())
	var out outcome
	if err == nil {
		out, err = c.compose(in, obs, lookups, cluster.Refusal(errs))
	}
	return respond(req, in, obs, lookups, out, err)
}
