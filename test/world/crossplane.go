package world

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"time"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/render"
	"github.com/functiontaloscluster/function-talos-cluster/internal/status"
)

const (
	externalName = "crossplane.io/external-name"
	resourceName = "crossplane.io/composition-resource-name"
)

// Faults are what can go wrong in one reconcile.
type Faults struct {
	// Seed decides the order of the writes, and the rest.
	Seed uint64

	// Stale lets the cache lag, for each object by a different amount.
	Stale bool

	// Crash stops it somewhere among its writes.
	Crash bool
}

// Reconcile is one reconcile of the XR.
func (w *World) Reconcile() *fnv1.RunFunctionResponse {
	w.t.Helper()
	return w.ReconcileWith(Faults{Seed: uint64(w.version)})
}

// Forget drops the XR's resource references, as `kubectl replace` does.
func (w *World) Forget() { clear(w.refs) }

// ReconcileWith calls the function, deletes what its response leaves out, writes
// the references, and applies the rest in random order.
func (w *World) ReconcileWith(f Faults) *fnv1.RunFunctionResponse {
	w.t.Helper()
	rng := rand.New(rand.NewPCG(f.Seed, 0))
	w.catchUp(func(n int) int {
		if f.Stale {
			return rng.IntN(n)
		}
		return n - 1
	})
	observed := w.call()
	if w.Fatal() != "" {
		w.slips.applied, w.shownRefusal = false, w.Refusal()
		return w.Response
	}
	if w.answersRelease() {
		w.slips.refused = false
	} else if w.followSpecInForce(); w.slips.refused {
		// The rules read the XR.
		defer func(xr object.Value) { w.XR = xr }(w.XR)
		w.XR = w.XR.With(structpb.NewStructValue(w.slips.accepted.Struct()), "spec")
	}
	w.slips.applied = false
	desired := w.Response.GetDesired().GetResources()
	w.checkResponse(desired)
	budget := -1
	if f.Crash {
		budget = rng.IntN(len(desired) + 2)
	}
	alive := func() bool { budget--; return budget != -1 }
	shuffled := func(names []string) []string {
		rng.Shuffle(len(names), func(i, j int) { names[i], names[j] = names[j], names[i] })
		return names
	}
	for _, name := range shuffled(slices.Sorted(maps.Keys(observed))) {
		if desired[name] == nil && (!alive() || !w.collect(w.refs[name])) {
			return w.Response
		}
	}
	if !alive() {
		return w.Response
	}
	clear(w.refs)
	for name, resource := range desired {
		w.refs[name] = keyOf(object.Of(resource.GetResource()))
	}
	for _, name := range shuffled(slices.Sorted(maps.Keys(desired))) {
		v := object.Of(desired[name].GetResource())
		if !alive() || w.conflicts(v) {
			return w.Response
		}
		w.applyUnlessRepeated(name, v)
	}
	w.slips.applied, w.shownRefusal = !f.Stale && !f.Crash, w.Refusal()
	w.showStatus()
	return w.Response
}

func (w *World) call() map[string]*fnv1.Resource {
	w.t.Helper()
	observed := map[string]*fnv1.Resource{}
	for name, k := range w.refs {
		// Crossplane asks the API server for what its cache lacks.
		v := w.cached(k)
		if !v.Exists() {
			v = w.objects[k]
		}
		if !v.Exists() {
			continue
		}
		if v.Annotation(resourceName) == "" {
			w.t.Fatalf("%s lacks the annotation %s, so Crossplane calls no function", name, resourceName)
		}
		observed[name] = &fnv1.Resource{Resource: v.Struct()}
	}
	w.Request = &fnv1.RunFunctionRequest{Input: w.Input.Struct(), Context: w.Context.Struct(), Observed: &fnv1.State{Composite: &fnv1.Resource{Resource: w.observedXR().Struct()}, Resources: observed}}
	var all []object.Value
	var err error
	w.Response, err = render.Call(w.Run, w.Request, func(s *fnv1.ResourceSelector) []object.Value {
		if s.GetNamespace() != w.Namespace() && s.GetMatchLabels().GetLabels()[v1alpha1.LabelKeys] == "" {
			w.t.Fatalf("the function asks for %v, outside its namespace", s)
		}
		if all == nil {
			for _, k := range slices.CompactFunc(slices.SortedFunc(slices.Values(slices.AppendSeq(w.keys(), maps.Keys(w.unseen))), compareKeys), func(a, b key) bool { return a == b }) {
				if v := w.cached(k); v.Exists() && k.namespace != "" {
					all = append(all, v)
				}
			}
		}
		return render.Select(s, all)
	})
	if err != nil {
		w.t.Fatalf("%v", err)
	}
	return observed
}

// observedXR adds those of Crossplane's own writes that the function reads while it refuses a spec: the
// condition of an earlier refusal, and the references to the Secrets of accepted specs if there are several.
func (w *World) observedXR() object.Value {
	xr := w.withShownStatus(w.XR)
	if w.shownRefusal != "" && !xr.Get("status").Exists() {
		condition := map[string]any{"type": v1alpha1.ConditionUpToDate, "status": "False", "reason": status.ReasonInvalidSpec, "message": w.shownRefusal}
		xr = xr.With(w.value(map[string]any{"conditions": []any{condition}}), "status")
	}
	var refs []*structpb.Value
	for name, k := range w.refs {
		if isSpecSecret(name) {
			refs = append(refs, w.value(map[string]any{"apiVersion": "v1", "kind": k.kind.Kind, "name": k.name}))
		}
	}
	if len(refs) < 2 {
		return xr
	}
	path := []string{"spec", "crossplane", "resourceRefs"}
	if xr.Get("spec", "claimRef").Exists() {
		path = []string{"spec", "resourceRefs"}
	}
	return xr.With(structpb.NewListValue(&structpb.ListValue{Values: refs}), path...)
}

// collect deletes a composed resource, unless a Usage forbids it.
func (w *World) collect(k key) bool {
	w.t.Helper()
	v := w.objects[k]
	if !v.Exists() || v.Deleting() {
		return true
	}
	if w.InUse(v) {
		return false
	}
	w.checkDeletion(v)
	w.checkPausedDeletion(v)
	w.Writes++
	w.Delete(v)
	return true
}

// InUse reports whether Crossplane's webhook would refuse to delete an object.
func (w *World) InUse(v object.Value) bool {
	for k, usage := range w.objects {
		if of := usage.Get("spec", "of"); strings.HasSuffix(k.kind.Kind, "Usage") && of.Text("kind") == v.Text("kind") &&
			of.Text("apiVersion") == v.Text("apiVersion") && of.Text("resourceRef", "name") == v.Name() {
			return true
		}
	}
	return false
}

// Delete deletes an object, which stays for a while if it has a finalizer.
func (w *World) Delete(v object.Value) {
	if v = w.objects[keyOf(v)]; v.Get("spec", "forProvider").Exists() || v.Get("spec", "by").Exists() {
		w.Put(v.With(text(w.Now.Format(time.RFC3339)), "metadata", "deletionTimestamp"))
	} else if v.Exists() {
		w.Vanish(v)
	}
}

// An application is what Crossplane applied under a name, for an XR, and what was stored as a result.
type application struct {
	desired, stored object.Value
	xrUID           string
}

// applyUnlessRepeated leaves out an apply that cannot change anything: the same one was the last write to its object.
func (w *World) applyUnlessRepeated(name string, v object.Value) {
	w.t.Helper()
	k, last, xrUID := w.refs[name], w.applications[name], w.XR.Text("metadata", "uid")
	isUntouched := last.stored.Exists() && last.stored == w.objects[k] && last.xrUID == xrUID
	if isUntouched && equal(last.desired.Struct(), v.Struct()) {
		return
	}
	w.apply(name, v)
	w.applications[name] = application{desired: v, stored: w.objects[k], xrUID: xrUID}
}

// apply is a server-side apply: what others have written stays.
func (w *World) apply(name string, v object.Value) {
	w.t.Helper()
	if isSharedWithAutoscaler(v) {
		w.applyShared(name, v)
		return
	}
	old := w.objects[keyOf(v)]
	uid := old.Text("metadata", "uid")
	if !old.Exists() {
		uid = "uid-" + strconv.Itoa(w.version)
		w.checkCreation(v)
	}
	for _, owner := range old.List("metadata", "ownerReferences") {
		if owner.Bool("controller") && owner.Text("uid") != w.XR.Text("metadata", "uid") {
			w.t.Fatalf("%s is applied over an object that another XR controls", name)
		}
	}
	owners := &structpb.ListValue{Values: []*structpb.Value{w.value(w.controllerReference())}}
	owners.Values = append(owners.Values, listOf(v.List("metadata", "ownerReferences")).GetListValue().GetValues()...)
	v = v.With(text(name), "metadata", "annotations", resourceName).With(text(uid), "metadata", "uid").
		With(text("1"), "metadata", "resourceVersion").With(structpb.NewListValue(owners), "metadata", "ownerReferences")
	if old.Annotation(externalName) != "" && v.Annotation(externalName) == "" {
		v = v.With(text(old.Annotation(externalName)), "metadata", "annotations", externalName)
	}
	if old.Deleting() {
		v = v.With(text(old.Text("metadata", "deletionTimestamp")), "metadata", "deletionTimestamp")
	}
	if component(v) == v1alpha1.ComponentReport {
		v = w.keepReports(name, old, v)
	}
	if old.Get("status").Exists() {
		v = v.With(structpb.NewStructValue(old.Get("status").Struct()), "status")
	}
	if v.Get("spec", "forProvider").Exists() {
		generation := old.Int("metadata", "generation")
		if !equal(old.Get("spec").Struct(), v.Get("spec").Struct()) {
			generation++
		}
		v = v.With(structpb.NewNumberValue(float64(generation)), "metadata", "generation")
	}
	if v.Text("kind") == "Job" {
		v = v.With(text(uid), "spec", "selector", "matchLabels", "batch.kubernetes.io/controller-uid").
			With(text(uid), "spec", "template", "metadata", "labels", "batch.kubernetes.io/controller-uid")
		if old.Exists() && !equal(old.Get("spec").With(nil, "suspend").Struct(), v.Get("spec").With(nil, "suspend").Struct()) {
			w.t.Fatalf("the Job %s is changed, which the API server refuses", name)
		}
	}
	if old.Bool("immutable") && !equal(old.Get("data").Struct(), v.Get("data").Struct()) {
		w.t.Fatalf("the immutable Secret %s is changed, which the API server refuses", name)
	}
	if w.write(keyOf(v), v) {
		w.Writes++
	}
}

func (w *World) controllerReference() map[string]any {
	return map[string]any{"apiVersion": w.XR.Text("apiVersion"), "kind": w.XR.Text("kind"), "name": w.XR.Name(), "uid": w.XR.Text("metadata", "uid"), "controller": true}
}
