package compose

import (
	"github.com/crossplane/function-sdk-go/errors"
	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"

	"github.com/functiontaloscluster/function-talos-cluster/internal/accepted"
	"github.com/functiontaloscluster/function-talos-cluster/internal/cluster"
	"github.com/functiontaloscluster/function-talos-cluster/internal/observed"
	"github.com/functiontaloscluster/function-talos-cluster/internal/spec"
	"github.com/functiontaloscluster/function-talos-cluster/internal/status"
)

// fallBack answers from the last accepted spec, so that a refusal stops no check, backup, repair or renewal.
// It returns nil if there is no such spec, or if the call cannot run from that either.
func (c *Composer) fallBack(req *fnv1.RunFunctionRequest, obs observed.Snapshot, lookups *observed.Lookups, refusal status.RefusedEdit) *fnv1.RunFunctionResponse {
	stored, ok := accepted.Open(obs, c.Providers)
	if !ok {
		return nil
	}
	refused := spec.DocumentsOf(obs.XR, inputOf(req))
	var held *fnv1.RunFunctionResponse
	for _, fallback := range stored.Fallbacks(refused) {
		asAccepted := obs
		asAccepted.XR = fallback.InXR(obs.XR)
		in, errs := spec.LoadInPlaceOf(refused, asAccepted.XR, fallback.Input)
		if in == nil {
			continue
		}
		out, err := c.compose(in, asAccepted, asAccepted.Nodes, lookups, cluster.Refusal(errs))
		refusal.OldInputInForce, refusal.OldEnvironmentInForce = fallback.UsesStoredInput, fallback.UsesStoredEnvironment
		out.report = refusal.AddTo(out.report)
		rsp, err := answer(req, obs, out, err)
		switch {
		case errors.As(err, &invalidSpecError{}):
		case err != nil:
			return nil
		case lookups.Unanswered():
			// The other fallbacks add their lookups now. One after another, they could use up Crossplane's rounds.
			held = rsp
		default:
			if !refusal.IsShownOn(obs.XR) {
				addResult(rsp, fnv1.Severity_SEVERITY_WARNING, status.ReasonInvalidSpec, refusal.Message())
			}
			return rsp
		}
	}
	return held
}
