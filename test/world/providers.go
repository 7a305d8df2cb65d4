package world

import (
	"maps"
	"slices"
	"strings"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/test/standin"
)

// Provide gives the providers a turn at whatever has changed, or is not ready.
func (w *World) Provide() {
	w.t.Helper()
	w.provideInOrder(w.keys())
}

func (w *World) provideInOrder(keys []key) {
	w.t.Helper()
	clouds := map[schema.GroupKind]standin.Cloud{}
	for _, cloud := range w.Clouds() {
		for _, kind := range cloud.Kinds() {
			clouds[kind.GroupKind()] = cloud
		}
	}
	for _, k := range keys {
		v := w.objects[k]
		ready := w.Response.GetDesired().GetResources()[v.Annotation(resourceName)].GetReady() == fnv1.Ready_READY_TRUE
		switch cloud := clouds[k.kind]; {
		case k.kind.Kind == "Deployment":
			w.runDeployment(k, v)
		case w.reconciled[k] == v && ready, isPausedResource(v):
		case cloud != nil:
			w.provide(cloud, k, v)
		case k.kind.Kind == "Release" || strings.HasSuffix(k.kind.Kind, "Usage"):
			w.control(k, v)
		}
	}
}

// Poll makes the providers look at everything again, as they do at intervals.
func (w *World) Poll() {
	w.t.Helper()
	clear(w.reconciled)
	w.Provide()
}

// PollBackwards is Poll in the opposite order.
func (w *World) PollBackwards() {
	w.t.Helper()
	clear(w.reconciled)
	keys := w.keys()
	slices.Reverse(keys)
	w.provideInOrder(keys)
}

func deletes(v object.Value) bool {
	return slices.ContainsFunc(v.List("spec", "managementPolicies"), func(p object.Value) bool { return p.Text() == "Delete" || p.Text() == "*" })
}

func (w *World) provide(cloud standin.Cloud, k key, v object.Value) {
	w.t.Helper()
	if v.Deleting() {
		var err error
		if deletes(v) {
			err = cloud.Delete(Unstructured(v), &w.store)
		}
		if err == nil {
			w.Vanish(v)
			return
		}
		deleting := metav1.Condition{Type: "Ready", Status: metav1.ConditionFalse, Reason: "Deleting"}
		w.write(k, w.withStatus(v, nil, append(standin.Status{}.Conditions(err), deleting)))
		return
	}
	result, err := cloud.Apply(Unstructured(v), &w.store)
	if result.ExternalName != "" {
		v = v.With(text(result.ExternalName), "metadata", "annotations", externalName)
	}
	if !w.write(k, w.withStatus(v, result.Fields, result.Conditions(err))) && err == nil {
		w.reconciled[k] = w.objects[k]
	}
}

// withStatus sets fields of the status and its conditions. Ready keeps its value unless it is among them.
func (w *World) withStatus(v object.Value, fields map[string]any, changes []metav1.Condition) object.Value {
	var conditions []any
	if !slices.ContainsFunc(changes, func(c metav1.Condition) bool { return c.Type == "Ready" }) && v.Condition("Ready").Exists() {
		conditions = append(conditions, v.Condition("Ready"))
	}
	for _, c := range changes {
		conditions = append(conditions, map[string]any{
			"type": c.Type, "status": string(c.Status), "reason": c.Reason, "message": c.Message, "observedGeneration": v.Int("metadata", "generation"),
		})
	}
	status := v.Map("status")
	maps.Copy(status, fields)
	status["conditions"] = conditions
	return v.With(w.value(status), "status")
}

// control plays provider-helm and Crossplane's controller of Usages.
func (w *World) control(k key, v object.Value) {
	by := v.Get("spec", "by")
	switch {
	case !v.Deleting() && k.kind.Kind == "Release" && !slices.Contains(Policies(v), "Create"):
		// It is only observed.
	case !v.Deleting():
		if k.kind.Kind == "Release" {
			if w.Talos.Bootstraps == 0 {
				w.t.Fatalf("the Release %s exists before there is an API to install it in", k.name)
			}
			w.Talos.Charts[k.name] = true
			w.write(k, v.With(w.deploy(v), "status"))
			return
		}
		w.write(k, v.With(w.value(map[string]any{"conditions": []any{map[string]any{"type": "Ready", "status": "True"}}}), "status"))
	case w.objects[key{schema.FromAPIVersionAndKind(by.Text("apiVersion"), by.Text("kind")).GroupKind(), k.namespace, by.Text("resourceRef", "name")}].Exists():
	case w.Addons.SlowUninstall[v.Annotation(externalName)]:
	default:
		if deletes(v) {
			w.Addons.uninstall(v)
			delete(w.Talos.Charts, k.name)
		}
		w.Vanish(v)
	}
}

// Machines lists the servers that run, at every cloud.
func (w *World) Machines() []standin.Machine {
	var all []standin.Machine
	for _, cloud := range w.Clouds() {
		all = append(all, cloud.Machines()...)
	}
	return all
}

// Destroy deletes a server at its cloud's console.
func (w *World) Destroy(name string) {
	w.t.Helper()
	if !slices.ContainsFunc(w.Clouds(), func(c standin.Cloud) bool { return c.Destroy(name) }) {
		w.t.Fatalf("cannot find the server %s", name)
	}
	w.noteDestroyed(name)
}
