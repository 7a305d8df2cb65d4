package world

import (
	"maps"
	"slices"
	"strings"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
)

func isSpecSecret(name string) bool { return strings.HasPrefix(name, v1alpha1.ComponentSpec+"-") }

// followSpecInForce tells the rules which spec a response that is not Fatal has come from. During a refusal that is the
// last accepted one, or the one before if Crossplane stopped before it had applied anything of that.
func (w *World) followSpecInForce() {
	w.t.Helper()
	s := &w.slips
	s.answered, s.refused = w.XR.Get("spec"), w.Refusal() != ""
	for name := range w.Response.GetDesired().GetResources() {
		switch {
		case !isSpecSecret(name):
		case !s.refused:
			s.bySecret[name] = s.answered
		case s.bySecret[name].Exists() && !equal(s.bySecret[name].Struct(), s.accepted.Struct()):
			s.accepted, s.successors = s.bySecret[name], nil
		}
	}
	if s.refused {
		w.checkRefused()
	} else {
		w.checkAccepted()
	}
}

// checkRefused finds a part of a refused edit that has an effect. The response must be the same
// as for the accepted spec with an unknown field, and with the switches of the refused one.
func (w *World) checkRefused() {
	w.t.Helper()
	spec := w.slips.accepted.With(text("unknown"), "unknownField")
	for _, path := range [][]string{{"deletionProtection"}, {"rollout", "paused"}, {"release"}} {
		value, _ := structpb.NewValue(w.slips.answered.Get(path...).Any()) // it came from one
		spec = spec.With(value, path...)
	}
	xr := w.XR.With(structpb.NewStructValue(spec.Struct()), "spec")
	want := w.Composer.Run(&fnv1.RunFunctionRequest{
		Meta: w.Request.GetMeta(), Input: w.Request.GetInput(), Context: w.Request.GetContext(), RequiredResources: w.Request.GetRequiredResources(),
		Observed: &fnv1.State{Composite: &fnv1.Resource{Resource: xr.Struct()}, Resources: w.Request.GetObserved().GetResources()},
	}).GetDesired().GetResources()
	got := w.Response.GetDesired().GetResources()
	for _, name := range slices.Concat(slices.Sorted(maps.Keys(want)), slices.Sorted(maps.Keys(got))) {
		a, b := object.Of(want[name].GetResource()), object.Of(got[name].GetResource())
		// These can have a key that is new in each call.
		if c := component(a); a.Text("kind") == "Secret" && c != v1alpha1.ComponentMachineConfig && c != v1alpha1.ComponentSpec {
			a, b = a.With(nil, "data"), b.With(nil, "data")
		}
		if !equal(a.Struct(), b.Struct()) {
			w.t.Fatalf("a refused edit changes %s: %s", name, w.Summary())
		}
	}
}
