package compose

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/crossplane/function-sdk-go/errors"
	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/durationpb"
	"google.golang.org/protobuf/types/known/structpb"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/digest"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/record"
	"github.com/functiontaloscluster/function-talos-cluster/internal/spec"
)

const (
	// A cluster of many objects opens Crossplane's circuit breaker, which then drops
	// watch events, so work under way must not rest on those.
	busyTTL = 10 * time.Second
	idleTTL = time.Minute

	// writeTTL is for a step that waits only for the next call, which each does twice.
	writeTTL = 2 * time.Second

	maxErrors = 100
)

// ReasonPreview marks the result that says that a response is a preview.
const ReasonPreview = "Preview"

type response struct {
	*fnv1.RunFunctionResponse

	// asked traces the paths in messages to the spec or the Input. It is nil until those are read.
	asked *spec.Request
}

// newResponse passes on what earlier pipeline steps desire, and changes none of it in place.
func newResponse(req *fnv1.RunFunctionRequest) response {
	resources := make(map[string]*fnv1.Resource, len(req.GetDesired().GetResources())+len(req.GetObserved().GetResources()))
	maps.Copy(resources, req.GetDesired().GetResources())
	composite := req.GetDesired().GetComposite()
	return response{RunFunctionResponse: &fnv1.RunFunctionResponse{
		Meta:    &fnv1.ResponseMeta{Tag: req.GetMeta().GetTag(), Ttl: durationpb.New(busyTTL)},
		Context: req.GetContext(),
		Desired: &fnv1.State{
			Composite: &fnv1.Resource{Resource: composite.GetResource(), ConnectionDetails: composite.GetConnectionDetails(), Ready: composite.GetReady()},
			Resources: resources,
		},
	}}
}

func (out response) result(severity fnv1.Severity, reason, message string) {
	out.Results = append(out.Results, &fnv1.Result{Severity: severity, Reason: &reason, Message: message, Target: fnv1.Target_TARGET_COMPOSITE_AND_CLAIM.Enum()})
}

// fatal also sets a condition: a claim is shown nothing else of a Fatal result.
func (out response) fatal(reason, message string) *fnv1.RunFunctionResponse {
	message = strings.ToValidUTF8(message, "?")
	out.Conditions = bothNames(condition(v1alpha1.ConditionUpToDate, false, reason, message))
	out.result(fnv1.Severity_SEVERITY_FATAL, reason, message)
	return out.RunFunctionResponse
}

func (out response) stop(err error) *fnv1.RunFunctionResponse {
	return out.fatal("Stopped", out.asked.AttributeText(err.Error()))
}

// Stop answers with a Fatal result.
func Stop(req *fnv1.RunFunctionRequest, err error) *fnv1.RunFunctionResponse {
	return newResponse(req).stop(err)
}

// refuse lists each error once, a line each.
func (out response) refuse(errs field.ErrorList) *fnv1.RunFunctionResponse {
	errs = spec.Causes(out.asked.Attribute(errs))
	lines, seen := []string{"cannot compose the cluster, so nothing is changed:"}, map[string]bool{}
	for i, err := range errs {
		if len(lines) > maxErrors {
			lines = append(lines, fmt.Sprintf("and up to %d more", len(errs)-i))
			break
		}
		line := err.Error()
		// The remedy is at the end.
		if len(line) > 1000 {
			line = line[:500] + " … " + line[len(line)-400:]
		}
		if !seen[line] {
			seen[line], lines = true, append(lines, line)
		}
	}
	return out.fatal("InvalidSpec", strings.Join(lines, "\n"))
}

// ask holds everything as it is until the requirements are answered. Crossplane then
// calls again at once, but a caller that does not must lose nothing either.
func (out response) ask(r *call) *fnv1.RunFunctionResponse {
	return out.await(r, "Crossplane to fetch the required resources")
}

func (out response) await(r *call, what string) *fnv1.RunFunctionResponse {
	out.Requirements = &fnv1.Requirements{Resources: r.requirements}
	g := &gate{call: r}
	names := g.unclaimed()
	if r.has(pkiResource) {
		names = append(names, pkiResource)
	}
	for _, name := range names {
		o := &offer{held: true}
		o.Name, o.Component = name, r.objects[name].Label(v1alpha1.LabelComponent)
		s, err := g.emit(o)
		if err != nil {
			return out.stop(err)
		}
		out.Desired.Resources[name] = &fnv1.Resource{Resource: s}
	}
	out.Desired.Composite.Ready = fnv1.Ready_READY_FALSE
	out.Conditions = []*fnv1.Condition{condition(v1alpha1.ConditionInfrastructureReady, false, "Waiting", "Waiting for "+what)}
	return out.RunFunctionResponse
}

// deliver passes the resources through the gate, and reports.
func (out response) deliver(r *call) *fnv1.RunFunctionResponse {
	if len(r.gate.twice) > 0 {
		return out.stop(errors.Errorf("cannot compose %s: two resources would have this name. Rename one of the pools, sites or rules that it is made of", r.gate.twice[0]))
	}
	passed := r.gate.pass()
	status, ready := r.status(), r.ready()
	out.Conditions = r.conditions(status)
	for _, c := range out.Conditions {
		if c.Message != nil {
			c.Message = new(out.asked.AttributeText(c.GetMessage()))
		}
	}
	out.setConnectionDetails(r)
	out.warn(r, status.Warnings)
	out.setReady(ready)
	if err := out.setStatus(status); err != nil {
		return out.stop(err)
	}
	if len(r.requirements) > 0 {
		out.Requirements = &fnv1.Requirements{Resources: r.requirements}
	}
	if status.Step == "" && len(r.c.Departed) == 0 && len(passed) == len(r.gate.offers) &&
		!slices.ContainsFunc(out.Conditions, func(c *fnv1.Condition) bool { return c.GetStatus() != fnv1.Status_STATUS_CONDITION_TRUE }) {
		out.Meta.Ttl = durationpb.New(idleTTL)
	}
	if r.ledger.AwaitsWrite() {
		out.Meta.Ttl = durationpb.New(writeTTL)
	}
	r.seal(passed)
	if errs := out.setResources(r, append(passed, r.pkiSecret())); len(errs) > 0 {
		out.Results, out.Desired = nil, nil
		return out.refuse(errs)
	}
	return out.RunFunctionResponse
}

// seal finishes the cluster record and its copy.
func (r *call) seal(passed []*offer) {
	r.c.Seal()
	r.recordDeletions(passed)
	r.c.Record.Keys = r.pki.Fingerprint()
	// A kind is recorded before its first object is made. Jobs come and go, so theirs always is.
	kinds := map[string]bool{"batch/v1/Job": true}
	for _, o := range r.gate.offers {
		kinds[kindKey(o.kind())] = kinds[kindKey(o.kind())] || !o.clusterScoped
	}
	for _, o := range passed {
		if v := r.objects[o.Name]; o.Object == nil && v.Text("metadata", "namespace") != "" {
			kinds[kindKey(kindOf(v))] = true
		}
	}
	maps.DeleteFunc(kinds, func(_ string, namespaced bool) bool { return !namespaced })
	r.c.Record.Kinds = slices.Sorted(maps.Keys(kinds))
	r.gate.byName[talosconfigResource].annotate(v1alpha1.AnnotationClusterRecord, record.Encode(r.c.Record.Backup()))
}

// warn sends warnings as events when they change, and not in a steady state.
func (out response) warn(r *call, warnings []string) {
	if r.preview {
		out.result(fnv1.Severity_SEVERITY_NORMAL, ReasonPreview, "This is a preview: resources with the annotation "+v1alpha1.AnnotationWaitingFor+" would wait, and have stand-in values")
	}
	warned, current := &r.c.Record.Progress.Warned, ""
	if len(warnings) > 0 {
		current = digest.Hash(8, warnings...)
	}
	if *warned != current {
		for _, warning := range warnings {
			out.result(fnv1.Severity_SEVERITY_WARNING, "Warning", warning)
		}
	}
	*warned = current
}

// setReady comes before our resources are added. Other steps' may hold the cluster back.
func (out response) setReady(ready bool) {
	composite := out.Desired.Composite
	for _, resource := range out.Desired.Resources {
		ready = ready && resource.GetReady() != fnv1.Ready_READY_FALSE
	}
	composite.Ready = readiness(ready && composite.GetReady() != fnv1.Ready_READY_FALSE)
}

func readiness(ready bool) fnv1.Ready {
	if ready {
		return fnv1.Ready_READY_TRUE
	}
	return fnv1.Ready_READY_FALSE
}

func (out response) setStatus(status v1alpha1.Status) error {
	nodes := make([]map[string]string, len(status.Nodes))
	for i, n := range status.Nodes {
		// Going through JSON would cost more than the rest of a node.
		nodes[i] = map[string]string{"name": n.Name, "pool": n.Pool, "role": n.Role, "zone": n.Zone, "privateIP": n.PrivateIP, "publicIP": n.PublicIP, "phase": n.Phase, "pending": n.Pending}
		maps.DeleteFunc(nodes[i], func(_, value string) bool { return value == "" })
	}
	status.Nodes = nil
	fields, err := object.From(status)
	if err != nil {
		return err
	}
	fields["nodes"] = nodes
	earlier := object.Of(out.Desired.Composite.GetResource())
	built, err := object.Build(object.Merge(earlier.Map("status"), fields))
	if err != nil {
		return errors.Wrap(err, "cannot build the status")
	}
	out.Desired.Composite.Resource = earlier.With(structpb.NewStructValue(built), "status").Struct()
	return nil
}

// setResources refuses a cluster that would outgrow a response before it has.
func (out response) setResources(r *call, passed []*offer) field.ErrorList {
	size := newSizer(r)
	for _, o := range passed {
		if out.Desired.Resources[o.Name] != nil {
			return field.ErrorList{field.Forbidden(field.NewPath("pipeline"), "an earlier step composes a resource named "+o.Name+"; rename it, and patch this function's resources in a later step")}
		}
		s, err := r.gate.emit(o)
		if err != nil {
			return field.ErrorList{field.InternalError(field.NewPath("spec"), err)}
		}
		out.Desired.Resources[o.Name] = &fnv1.Resource{Resource: s, Ready: readiness(o.Ready && r.has(o.Name) && !r.objects[o.Name].Deleting())}
		size.now += size.add(o, s)
	}
	for _, o := range r.gate.offers {
		if o.waitingFor == "" || o.held || r.preview {
			continue
		}
		if s, err := r.gate.emit(o); err == nil {
			size.add(o, s)
		}
	}
	if size.settled > size.limit {
		return field.ErrorList{tooLarge(size.settled)}
	}
	if size.now > maxSteadyBytes || len(out.Desired.Resources) > len(passed) {
		if size := proto.Size(out.RunFunctionResponse); size > maxResponseBytes {
			return field.ErrorList{tooLarge(size)}
		}
	}
	return nil
}
