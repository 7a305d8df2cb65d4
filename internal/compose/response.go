package compose

import (
	"maps"
	"slices"
	"time"

	xpv2 "github.com/crossplane/crossplane/apis/v2/core/v2"
	"github.com/crossplane/function-sdk-go/errors"
	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/durationpb"
	"google.golang.org/protobuf/types/known/structpb"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/observed"
	"github.com/functiontaloscluster/function-talos-cluster/internal/resource"
)

const (
	// A cluster of many objects opens Crossplane's circuit breaker, which then drops
	// watch events, so work under way must not rest on those.
	busyTTL = 10 * time.Second
	idleTTL = time.Minute

	// writeTTL is for a step that waits only for the next call, which each does twice.
	writeTTL = 2 * time.Second
)

// ReasonPreview marks the result that says that a response is a preview.
const ReasonPreview = "Preview"

// newResponse passes on what earlier pipeline steps desire, and changes none of it in place.
func newResponse(req *fnv1.RunFunctionRequest) *fnv1.RunFunctionResponse {
	resources := make(map[string]*fnv1.Resource, len(req.GetDesired().GetResources())+len(req.GetObserved().GetResources()))
	maps.Copy(resources, req.GetDesired().GetResources())
	composite := req.GetDesired().GetComposite()
	return &fnv1.RunFunctionResponse{
		Meta:    &fnv1.ResponseMeta{Tag: req.GetMeta().GetTag(), Ttl: durationpb.New(busyTTL)},
		Context: req.GetContext(),
		Desired: &fnv1.State{
			Composite: &fnv1.Resource{Resource: composite.GetResource(), ConnectionDetails: composite.GetConnectionDetails(), Ready: composite.GetReady()},
			Resources: resources,
		},
	}
}

func success(req *fnv1.RunFunctionRequest, obs observed.Snapshot, out outcome) (*fnv1.RunFunctionResponse, error) {
	rsp, earlier := newResponse(req), req.GetDesired()
	switch {
	case out.awaitsWrite:
		rsp.Meta.Ttl = durationpb.New(writeTTL)
	case out.settled:
		rsp.Meta.Ttl = durationpb.New(idleTTL)
	}
	rsp.Conditions = conditions(out.report.Conditions...)
	if obs.Preview {
		addResult(rsp, fnv1.Severity_SEVERITY_NORMAL, ReasonPreview, "This is a preview: resources with the annotation "+v1alpha1.AnnotationWaitingFor+" would wait, and have placeholder values")
	}
	for _, warning := range out.report.NewWarnings {
		addResult(rsp, fnv1.Severity_SEVERITY_WARNING, "Warning", warning)
	}

	composite := rsp.Desired.Composite
	composite.Ready = resource.Readiness(out.report.Ready && !holdsBackReadiness(earlier))
	composite.ConnectionDetails = withConnectionDetails(composite.GetConnectionDetails(), obs)
	var err error
	if composite.Resource, err = withStatus(composite.GetResource(), out.report.Status); err != nil {
		return nil, err
	}

	for _, name := range slices.Sorted(maps.Keys(earlier.GetResources())) {
		if out.desired.Resources[name] != nil {
			return nil, invalidSpecError{field.ErrorList{field.Forbidden(field.NewPath("pipeline"), "an earlier step composes a resource named "+name+"; rename it, and patch this function's resources in a later step")}}
		}
	}
	maps.Copy(rsp.Desired.Resources, out.desired.Resources)
	// The exact size takes as long as encoding the response, so it is found only where it could matter.
	mayBeTooLarge := out.desired.Bytes > resource.MaxSettledBytes || len(earlier.GetResources()) > 0
	if !mayBeTooLarge || proto.Size(rsp) <= resource.MaxResponseBytes {
		return rsp, nil
	}
	// The copy of the spec must not be the reason why that spec is refused.
	for name, r := range out.desired.Resources {
		if object.Of(r.GetResource()).Label(v1alpha1.LabelComponent) == v1alpha1.ComponentSpec {
			delete(rsp.Desired.Resources, name)
		}
	}
	if size := proto.Size(rsp); size > resource.MaxResponseBytes {
		return nil, invalidSpecError{field.ErrorList{resource.TooLarge(size)}}
	}
	return rsp, nil
}

// holdsBackReadiness reports whether an earlier pipeline step has marked anything as not ready.
func holdsBackReadiness(earlier *fnv1.State) bool {
	for _, r := range earlier.GetResources() {
		if r.GetReady() == fnv1.Ready_READY_FALSE {
			return true
		}
	}
	return earlier.GetComposite().GetReady() == fnv1.Ready_READY_FALSE
}

func addResult(rsp *fnv1.RunFunctionResponse, severity fnv1.Severity, reason, message string) {
	rsp.Results = append(rsp.Results, &fnv1.Result{Severity: severity, Reason: &reason, Message: message, Target: fnv1.Target_TARGET_COMPOSITE_AND_CLAIM.Enum()})
}

var conditionStatuses = map[corev1.ConditionStatus]fnv1.Status{
	corev1.ConditionTrue:    fnv1.Status_STATUS_CONDITION_TRUE,
	corev1.ConditionFalse:   fnv1.Status_STATUS_CONDITION_FALSE,
	corev1.ConditionUnknown: fnv1.Status_STATUS_CONDITION_UNKNOWN,
}

func conditions(all ...xpv2.Condition) []*fnv1.Condition {
	out := make([]*fnv1.Condition, len(all))
	for i, c := range all {
		out[i] = &fnv1.Condition{Type: string(c.Type), Status: conditionStatuses[c.Status], Reason: string(c.Reason), Target: fnv1.Target_TARGET_COMPOSITE_AND_CLAIM.Enum()}
		if c.Message != "" {
			out[i].Message = &c.Message
		}
	}
	return out
}

// withStatus lays the status over whatever earlier pipeline steps have put there.
func withStatus(composite *structpb.Struct, s v1alpha1.Status) (*structpb.Struct, error) {
	nodes := make([]map[string]string, len(s.Nodes))
	for i, n := range s.Nodes {
		// Going through JSON would cost more than the rest of a node.
		nodes[i] = map[string]string{
			"name": n.Name, "pool": n.Pool, "role": n.Role, "zone": n.Zone, "privateIP": n.PrivateIP, "publicIP": n.PublicIP,
			"phase": n.Phase, "reason": n.Reason, "talosVersion": n.TalosVersion, "kubeletVersion": n.KubeletVersion, "pending": n.Pending,
		}
		maps.DeleteFunc(nodes[i], func(_, value string) bool { return value == "" })
	}
	s.Nodes = nil
	fields, err := object.From(s)
	if err != nil {
		return nil, err
	}
	fields["nodes"] = nodes
	earlier := object.Of(composite)
	built, err := object.Build(object.Merge(earlier.Map("status"), fields))
	if err != nil {
		return nil, errors.Wrap(err, "cannot build the status")
	}
	return earlier.With(structpb.NewStructValue(built), "status").Struct(), nil
}
