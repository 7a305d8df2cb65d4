package compose

import (
	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"

	"github.com/functiontaloscluster/function-talos-cluster/internal/observed"
	"github.com/functiontaloscluster/function-talos-cluster/internal/prerequisite"
	"github.com/functiontaloscluster/function-talos-cluster/internal/status"
)

// A missingProviderError ends a call that has no keys and could not look for servers. It must not
// make keys: if Crossplane's view of the kinds is only out of date, servers with other keys may exist.
type missingProviderError struct{ problems prerequisite.Problems }

func (e missingProviderError) Error() string { return status.ProvidersUnusable(e.problems).Message }

// answer lets a new cluster wait. For any other it returns the error, so that the result is Fatal:
// taking back only a part of its resources would end the search for the rest.
func (e missingProviderError) answer(req *fnv1.RunFunctionRequest, obs observed.Snapshot) (*fnv1.RunFunctionResponse, error) {
	if len(obs.Objects) > 0 {
		return nil, e
	}
	rsp := newResponse(req)
	rsp.Desired.Composite.Ready, rsp.Conditions = fnv1.Ready_READY_FALSE, conditions(status.ProvidersUnusable(e.problems))
	return rsp, nil
}
