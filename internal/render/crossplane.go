package render

import (
	"cmp"
	"maps"
	"slices"

	"github.com/crossplane/function-sdk-go/errors"
	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
)

// maxCalls is how many times Crossplane calls a function whose requirements keep changing.
const maxCalls = 6

// Composite returns the composite resource that Crossplane would send for a cluster or a claim.
func Composite(v object.Value) object.Value {
	text := structpb.NewStringValue
	if v.Text("kind") != v1alpha1.KindComposite && v.Text("metadata", "namespace") == "" {
		v = v.With(text("default"), "metadata", "namespace")
	}
	if v.Text("kind") != v1alpha1.KindClaim {
		return v
	}
	ref := &structpb.Struct{Fields: map[string]*structpb.Value{
		"apiVersion": text(v1alpha1.APIVersion), "kind": text(v1alpha1.KindClaim), "name": text(v.Name()), "namespace": text(v.Text("metadata", "namespace")),
	}}
	return v.With(text(v1alpha1.KindComposite), "kind").With(nil, "metadata", "namespace").With(structpb.NewStructValue(ref), "spec", "claimRef")
}

// Call runs a function until its requirements stop changing, as Crossplane does. It leaves
// the resources that it fetched last in the request.
func Call(run func(*fnv1.RunFunctionRequest) *fnv1.RunFunctionResponse, req *fnv1.RunFunctionRequest, fetch func(*fnv1.ResourceSelector) []object.Value) (*fnv1.RunFunctionResponse, error) {
	req.Meta = &fnv1.RequestMeta{Capabilities: []fnv1.Capability{fnv1.Capability_CAPABILITY_CAPABILITIES, fnv1.Capability_CAPABILITY_REQUIRED_RESOURCES}}
	var asked *fnv1.Requirements
	for range maxCalls {
		rsp := run(req)
		fatal := slices.ContainsFunc(rsp.GetResults(), func(r *fnv1.Result) bool { return r.GetSeverity() == fnv1.Severity_SEVERITY_FATAL })
		if fatal || proto.Equal(rsp.GetRequirements(), asked) {
			return rsp, nil
		}
		asked, req.RequiredResources = rsp.GetRequirements(), map[string]*fnv1.Resources{}
		for _, key := range slices.Sorted(maps.Keys(asked.GetResources())) {
			answer := &fnv1.Resources{}
			for _, v := range fetch(asked.GetResources()[key]) {
				answer.Items = append(answer.Items, &fnv1.Resource{Resource: v.Struct()})
			}
			req.RequiredResources[key] = answer
		}
	}
	return nil, errors.New("cannot render: the function's requirements do not settle")
}

// Select returns the objects that a requirement asks for. An object without a namespace
// gets the selector's, as it would if it were applied there.
func Select(s *fnv1.ResourceSelector, objects []object.Value) []object.Value {
	var out []object.Value
	for _, v := range objects {
		namespace := cmp.Or(v.Text("metadata", "namespace"), s.GetNamespace())
		sameKind := v.Text("apiVersion") == s.GetApiVersion() && v.Text("kind") == s.GetKind()
		// A selector without a namespace matches every namespace.
		inNamespace := s.GetNamespace() == "" || s.GetNamespace() == namespace
		if sameKind && inNamespace && matchesNameOrLabels(s, v) {
			out = append(out, v.With(structpb.NewStringValue(namespace), "metadata", "namespace"))
		}
	}
	return out
}

func matchesNameOrLabels(s *fnv1.ResourceSelector, v object.Value) bool {
	if s.GetMatchLabels() == nil {
		return v.Name() == s.GetMatchName()
	}
	for key, value := range s.GetMatchLabels().GetLabels() {
		if v.Label(key) != value {
			return false
		}
	}
	return true
}
