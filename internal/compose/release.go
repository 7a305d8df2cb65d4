package compose

import (
	"slices"

	"github.com/crossplane/function-sdk-go/errors"
	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/accepted"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/observed"
	"github.com/functiontaloscluster/function-talos-cluster/internal/release"
	"github.com/functiontaloscluster/function-talos-cluster/internal/resource"
	"github.com/functiontaloscluster/function-talos-cluster/internal/spec"
	"github.com/functiontaloscluster/function-talos-cluster/internal/status"
)

// A releaseCall is what a call knows before the first stage, none of which a release runs.
type releaseCall struct {
	req     *fnv1.RunFunctionRequest
	lookups *observed.Lookups

	// readErr is the error that came with the snapshot.
	observed observed.Snapshot
	readErr  error

	// loads means that the spec and the Input can be decoded and merged without errors.
	loads bool
}

// answerRelease answers for a cluster that is released, or whose release is being taken back. It returns nil for any other.
func (c *Composer) answerRelease(call releaseCall) *fnv1.RunFunctionResponse {
	obs := call.observed
	present := spec.DocumentsOf(obs.XR, inputOf(call.req))
	resumes := call.readErr == nil && release.IsInForce(obs)
	if !present.AsksForRelease() && !resumes {
		return nil
	}
	// An Input with errors may have lost a lock by mistake.
	inputs := []spec.Documents{present}
	if stored, ok := accepted.Open(obs, c.Providers); ok && !call.loads {
		for _, fallback := range stored.Fallbacks(present) {
			inputs = append(inputs, present.WithInput(fallback.Input))
		}
	}
	// A lock that comes after a release does not take it back: somebody else may manage the cluster by now.
	releases := present.AsksForRelease() && (release.HasBegun(obs) || !slices.ContainsFunc(inputs, spec.Documents.LocksRelease))
	if !releases && !resumes {
		return nil
	}
	rsp, err := call.answer(releases, slices.ContainsFunc(inputs, spec.Documents.AsksForProtection))
	if err != nil {
		return fatal(call.req, nil, err)
	}
	rsp.Requirements = call.lookups.Requirements()
	return rsp
}

func (call releaseCall) answer(releases, protect bool) (*fnv1.RunFunctionResponse, error) {
	obs := call.observed
	switch {
	case errors.As(call.readErr, &observed.ReleasedBeforeError{}) && len(call.req.GetObserved().GetResources()) == 0:
		// The manifest of a released cluster has been applied again. Its Secrets are left alone.
		obs.Objects = map[string]object.Value{}
	case call.readErr != nil:
		return nil, call.readErr
	case len(obs.MissingServerKinds) > 0 && len(obs.Objects) > 0:
		return nil, errors.Errorf("cannot look for the cluster's servers: the API server lacks the kind %s. Nothing is changed; install its provider", obs.MissingServerKinds[0])
	}

	var out outcome
	var resources map[string]resource.Resolved
	cluster := release.Read(obs, call.lookups)
	if releases {
		result := cluster.Freeze(protect, status.ReleaseNotes(cluster))
		resources, out.report = result.Resources, status.Released(cluster, result)
		out.settled = result.IsReleased() && (protect || len(resource.ObservedProtections(obs)) == 0)
	} else {
		resources, out.report = cluster.Resume(protect || sharesEtcd(obs)), status.Resuming(cluster)
	}
	var err error
	if out.desired.Resources, err = resource.BuildEach(cluster.Observed, resources); err != nil {
		return nil, err
	}
	return success(call.req, cluster.Observed, out)
}

// endRelease takes the condition Released back, on a cluster that has had it.
func endRelease(rsp *fnv1.RunFunctionResponse, xr object.Value) {
	if xr.Condition(v1alpha1.ConditionReleased).Exists() {
		rsp.Conditions = append(rsp.Conditions, conditions(status.NotReleased())...)
	}
}
