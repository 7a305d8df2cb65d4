package world

import (
	"slices"
	"strings"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
)

// supportedPolicies are those of the sets in crossplane-runtime v2.0.0's managed/policies.go that the function has a use for.
// A provider does nothing with a resource that has an unknown one, not even let it go.
var supportedPolicies = []string{
	"Observe", "Create Observe", "Observe Update", "Delete Observe", "Create Observe Update", "Create Delete Observe", "Create Delete Observe Update",
	"Create LateInitialize Observe Update", "Create Delete LateInitialize Observe Update",
}

func (w *World) checkPolicies(name string, v object.Value) {
	w.t.Helper()
	if !v.Get("spec", "forProvider").Exists() {
		return
	}
	if set := strings.Join(slices.Sorted(slices.Values(Policies(v))), " "); !slices.Contains(supportedPolicies, set) {
		w.t.Fatalf("%s is desired with the management policies %q, which no provider supports", name, set)
	}
}

// Policies lists a managed resource's management policies.
func Policies(v object.Value) []string {
	var policies []string
	for _, p := range v.List("spec", "managementPolicies") {
		policies = append(policies, p.Text())
	}
	return policies
}

// isPausedResource is true of a managed resource that its provider neither reconciles nor lets go.
func isPausedResource(v object.Value) bool {
	return v.Get("spec", "forProvider").Exists() && v.Annotation("crossplane.io/paused") == "true"
}

// showStatus stores a response's status and conditions on the XR, as Crossplane does after its last apply.
func (w *World) showStatus() {
	status := object.Of(w.Response.GetDesired().GetComposite().GetResource()).Get("status")
	conditions := w.shown.List("conditions")
	for _, c := range w.Response.GetConditions() {
		conditions = slices.DeleteFunc(conditions, func(old object.Value) bool { return old.Text("type") == c.GetType() })
		value := "False"
		if w.Condition(c.GetType()).Ok {
			value = "True"
		}
		conditions = append(conditions, object.Of(w.value(map[string]any{"type": c.GetType(), "status": value, "reason": c.GetReason(), "message": c.GetMessage()}).GetStructValue()))
	}
	w.shown = status.With(listOf(conditions), "conditions")
}

// withShownStatus gives the XR its stored status once a release is involved, since nothing else reads all of it.
func (w *World) withShownStatus(xr object.Value) object.Value {
	with := xr.With(structpb.NewStructValue(w.shown.Struct()), "status")
	if w.shown.Exists() && (xr.Bool("spec", "release") || with.Condition(v1alpha1.ConditionReleased).Exists()) {
		return with
	}
	return xr
}

// answersRelease reports whether the last response has released the cluster or takes that back, and so comes from no spec.
func (w *World) answersRelease() bool {
	reason := w.Condition(v1alpha1.ConditionReleased).Reason
	return reason != "" && reason != "NotRequested"
}

func listOf(items []object.Value) *structpb.Value {
	list := &structpb.ListValue{}
	for _, item := range items {
		list.Values = append(list.Values, structpb.NewStructValue(item.Struct()))
	}
	return structpb.NewListValue(list)
}

// StartPods makes every Job that has not ended show a running container.
func (w *World) StartPods() {
	for _, job := range w.running() {
		w.Put(job.With(w.value(map[string]any{"active": 1, "ready": 1}), "status"))
	}
}

// DeleteXR deletes the XR unless a Usage forbids it, and plays the garbage collector and the providers until nothing
// changes. The world then has a new XR of the same name and spec, which has not been reconciled.
func (w *World) DeleteXR() bool {
	w.t.Helper()
	if w.InUse(w.XR) {
		return false
	}
	uid := w.XR.Text("metadata", "uid")
	for before := -1; before != w.version; {
		before = w.version
		for _, v := range w.Stored() {
			owners := v.List("metadata", "ownerReferences")
			others := slices.DeleteFunc(slices.Clone(owners), func(o object.Value) bool { return o.Text("uid") == uid })
			switch {
			case len(others) > 0 && slices.ContainsFunc(others, w.exists):
				w.Put(v.With(listOf(others), "metadata", "ownerReferences"))
			case len(owners) > 0 && !v.Deleting() && !w.InUse(v):
				w.Delete(v)
			}
		}
		w.Poll()
	}
	w.Forget()
	w.XR, w.shown = w.XR.With(text(uid+"-again"), "metadata", "uid"), object.Value{}
	return true
}

func (w *World) exists(owner object.Value) bool {
	return slices.ContainsFunc(w.Stored(), func(v object.Value) bool { return v.Text("metadata", "uid") == owner.Text("uid") })
}

// ForgetOne drops one of the XR's resource references, as a reconcile does that reads the XR from before that was written.
func (w *World) ForgetOne(name string) { delete(w.refs, name) }
