package compose

import (
	"maps"
	"strings"

	xpv2 "github.com/crossplane/crossplane/apis/v2/core/v2"
	"github.com/crossplane/function-sdk-go/errors"
	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"github.com/functiontaloscluster/function-talos-cluster/internal/observed"
	"github.com/functiontaloscluster/function-talos-cluster/internal/resource"
	"github.com/functiontaloscluster/function-talos-cluster/internal/spec"
	"github.com/functiontaloscluster/function-talos-cluster/internal/status"
)

// An invalidSpecError refuses a spec. Any other error but a waitingError stops the call for a reason outside the spec.
type invalidSpecError struct{ errs field.ErrorList }

func (e invalidSpecError) Error() string { return status.Refusal(nil, e.errs) }

// A waitingError ends a call that lacks something. Everything is then held as it is.
type waitingError struct{ what string }

func (e waitingError) Error() string { return "waiting for " + e.what }

// answer makes the response of a call that has got through, or that waits. It passes any other error on.
func answer(req *fnv1.RunFunctionRequest, obs observed.Snapshot, out outcome, err error) (*fnv1.RunFunctionResponse, error) {
	var waiting waitingError
	var missing missingProviderError
	switch {
	case err == nil:
		return success(req, obs, out)
	case errors.As(err, &waiting):
		return holdAll(req, obs, waiting.what)
	case errors.As(err, &missing):
		return missing.answer(req, obs)
	}
	return nil, err
}

// Stop answers with a Fatal result.
func Stop(req *fnv1.RunFunctionRequest, err error) *fnv1.RunFunctionResponse {
	return fatal(req, nil, err)
}

// fatal also sets a condition, because a claim is shown nothing else of a Fatal result. The spec may be nil.
func fatal(req *fnv1.RunFunctionRequest, in *spec.Request, err error) *fnv1.RunFunctionResponse {
	rsp, stopped := newResponse(req), describeFailure(in, err)
	rsp.Conditions = conditions(stopped)
	addResult(rsp, fnv1.Severity_SEVERITY_FATAL, string(stopped.Reason), stopped.Message)
	return rsp
}

func describeFailure(in *spec.Request, err error) xpv2.Condition {
	var invalid invalidSpecError
	if errors.As(err, &invalid) {
		return status.Stopped(status.ReasonInvalidSpec, strings.ToValidUTF8(status.Refusal(in, invalid.errs), "?"))
	}
	return status.Stopped("Stopped", strings.ToValidUTF8(in.AttributeText(err.Error()), "?"))
}

// holdAll changes nothing. Crossplane calls again at once if there are new requirements, but a
// caller that does not must lose nothing either.
func holdAll(req *fnv1.RunFunctionRequest, obs observed.Snapshot, waitingFor string) (*fnv1.RunFunctionResponse, error) {
	held, err := resource.HoldAll(obs)
	if err != nil {
		return nil, err
	}
	rsp := newResponse(req)
	maps.Copy(rsp.Desired.Resources, held)
	rsp.Desired.Composite.Ready, rsp.Conditions = fnv1.Ready_READY_FALSE, conditions(status.Waiting(waitingFor))
	return rsp, nil
}

// turnsProtectionOff reports whether the spec has deletionProtection off while its Usages still exist.
func turnsProtectionOff(in *spec.Request, obs observed.Snapshot) bool {
	mustStay := sharesEtcd(obs) || in.Documents.AsksForRelease()
	return !ptr.Deref(in.Spec.DeletionProtection, true) && !mustStay && len(resource.ObservedProtections(obs)) > 0
}

// sharesEtcd is true during an adoption, when deleting the cluster would cost the old one its quorum.
func sharesEtcd(obs observed.Snapshot) bool {
	return obs.Record.HasJoinedOldCluster() && !obs.Record.Adoption.Finished
}

// dropProtection takes the place of a Fatal result, which would keep the Usages, so that a cluster
// whose spec is refused could never be deleted. It holds everything else as it is.
func dropProtection(req *fnv1.RunFunctionRequest, in *spec.Request, obs observed.Snapshot, failure error) (*fnv1.RunFunctionResponse, error) {
	rsp, err := holdAll(req, obs, "deletionProtection to end")
	if err != nil {
		return nil, err
	}
	for _, name := range resource.ObservedProtections(obs) {
		delete(rsp.Desired.Resources, name)
	}
	rsp.Conditions = append(rsp.Conditions, conditions(status.Stopped("Stopped", describeFailure(in, failure).Message))...)
	return rsp, nil
}
