package world

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"google.golang.org/protobuf/types/known/structpb"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// Addons are what manifests and charts have put in the workload cluster.
type Addons struct {
	// Objects are those of manifests, by kind and name, such as "ConfigMap default/a" or "Namespace a".
	Objects map[string]object.Value

	// Values are what each release was last deployed with, merged as provider-helm merges them.
	Values map[string]object.Value

	// GatewayAPI is the URL of the first CRD that was last fetched.
	GatewayAPI string

	// HelmError, if it has a release's name, fails every install and upgrade of that release.
	HelmError map[string]string

	// SlowUninstall has the releases whose uninstall does not end.
	SlowUninstall map[string]bool

	// Log has what has changed, in order: "apply a", "delete ConfigMap default/a", "deploy b" and "uninstall b".
	Log []string

	inventories map[string][]task.ObjectRef

	// labels has each manifest's share of each Namespace's labels.
	labels map[string]map[string]map[string]string
}

func newAddons() *Addons {
	return &Addons{
		Objects: map[string]object.Value{}, Values: map[string]object.Value{}, HelmError: map[string]string{}, SlowUninstall: map[string]bool{},
		inventories: map[string][]task.ObjectRef{}, labels: map[string]map[string]map[string]string{},
	}
}

// NamespaceLabels returns the labels that manifests and charts have given a Namespace.
func (a *Addons) NamespaceLabels(namespace string) map[string]string {
	all := map[string]string{}
	for _, share := range a.labels[namespace] {
		maps.Copy(all, share)
	}
	return all
}

func objectKey(r task.ObjectRef) string {
	if r.Namespace == "" && (r.Kind == "ConfigMap" || r.Kind == "Secret") {
		r.Namespace = "default"
	}
	return r.String()
}

// serves knows the kinds that the tests and the examples use. A kind of the group <release>.example.org comes with that release.
func (a *Addons) serves(group string) bool {
	release, fromChart := strings.CutSuffix(group, ".example.org")
	switch group {
	case "gateway.networking.k8s.io":
		return a.GatewayAPI != ""
	case "cert-manager.io":
		return a.Values["cert-manager"].Exists()
	}
	return !fromChart || a.Values[release].Exists()
}

// syncManifest is the sync step for one manifest.
func (w *World) syncManifest(m *task.Manifest) task.Code {
	a := w.Addons
	if m.Prune {
		w.pruneManifest(m)
		return task.Done
	}
	if len(m.Downloads) > 0 {
		a.GatewayAPI = m.Downloads[0].URL
	}
	code := task.Done
	for _, data := range m.Objects {
		var o unstructured.Unstructured
		if err := json.Unmarshal(data, &o.Object); err != nil {
			w.t.Fatalf("the manifest %s has an object that is not JSON", m.Name)
		}
		r := task.ObjectRef{Group: o.GroupVersionKind().Group, Kind: o.GetKind(), Namespace: strings.TrimSuffix(o.GetNamespace(), "default"), Name: o.GetName()}
		if !slices.Contains(a.inventories[m.Name], r) {
			a.inventories[m.Name] = append(a.inventories[m.Name], r)
		}
		if !a.serves(r.Group) {
			code = task.ObjectRejected
			continue
		}
		if r.IsNamespace() {
			if a.labels[r.Name] == nil {
				a.labels[r.Name] = map[string]map[string]string{}
			}
			a.labels[r.Name][m.Name] = o.GetLabels()
		}
		a.Objects[objectKey(r)] = object.Of(w.value(o.Object).GetStructValue())
	}
	if code == task.Done {
		a.Log = append(a.Log, "apply "+m.Name)
	}
	return code
}

func (w *World) pruneManifest(m *task.Manifest) {
	a := w.Addons
	a.inventories[m.Name] = slices.DeleteFunc(a.inventories[m.Name], func(r task.ObjectRef) bool {
		switch {
		case slices.Contains(m.Listed, r):
			return false
		case r.IsNamespace():
			delete(a.labels[r.Name], m.Name)
			a.Log = append(a.Log, "unlabel "+r.Name)
		case !slices.Contains(m.Moved, r) && !r.HoldsData() && a.Objects[objectKey(r)].Exists():
			w.checkObjectDeletion(m.Name, r)
			delete(a.Objects, objectKey(r))
			a.Log = append(a.Log, "delete "+objectKey(r))
		}
		return true
	})
}

// hasHadItsSay reports whether the function has answered the present spec, and Crossplane has made every write for that.
func (w *World) hasHadItsSay() bool {
	return w.slips.applied && equal(w.slips.answered.Struct(), w.XR.Get("spec").Struct())
}

// checkObjectDeletion finds an object that goes during a pause, or that an inline manifest still has.
func (w *World) checkObjectDeletion(manifest string, r task.ObjectRef) {
	w.t.Helper()
	if !w.hasHadItsSay() {
		return
	}
	if w.isPaused() {
		w.t.Fatalf("%s of the manifest %s is deleted while the rollout is paused", r, manifest)
	}
	for _, m := range w.slips.accepted.List("addons", "manifests") {
		if inline := m.Get("inline"); m.Get("enabled").Any() != false && inline.Text("kind") == r.Kind && inline.Name() == r.Name {
			w.t.Fatalf("%s is deleted, though the manifest %s has it", r, m.Text("name"))
		}
	}
}

// deploy is provider-helm's install or upgrade. It returns the Release's status.
func (w *World) deploy(v object.Value) *structpb.Value {
	w.t.Helper()
	a, name := w.Addons, v.Annotation(externalName)
	values, failure := map[string]any{}, a.HelmError[name]
	for _, from := range v.List("spec", "forProvider", "valuesFrom") {
		secret, part := w.objects[key{schema.GroupKind{Kind: "Secret"}, w.Namespace(), from.Text("secretKeyRef", "name")}], map[string]any{}
		if json.Unmarshal(secret.Data(from.Text("secretKeyRef", "key")), &part) != nil {
			failure = "failed to compose values"
		}
		values = object.Merge(values, part)
	}
	values = object.Merge(values, v.Map("spec", "forProvider", "values"))
	values["chartVersion"] = v.Text("spec", "forProvider", "chart", "version")

	status, state := "False", "failed"
	if deployed := object.Of(w.value(values).GetStructValue()); failure == "" {
		if name == "cilium" && deployed.Bool("gatewayAPI", "enabled") && a.GatewayAPI == "" {
			w.t.Fatalf("Cilium starts before the Gateway API's CRDs exist")
		}
		if !equal(a.Values[name].Struct(), deployed.Struct()) {
			a.Values[name], a.Log = deployed, append(a.Log, "deploy "+name)
		}
		status, state = "True", "deployed"
	}
	return w.value(map[string]any{
		"atProvider": map[string]any{"state": state, "releaseDescription": failure},
		"conditions": []any{
			map[string]any{"type": "Ready", "status": status},
			map[string]any{"type": "Synced", "status": status, "message": failure, "observedGeneration": v.Int("metadata", "generation")},
		},
	})
}

func (a *Addons) uninstall(v object.Value) {
	if name := v.Annotation(externalName); a.Values[name].Exists() {
		delete(a.Values, name)
		a.Log = append(a.Log, "uninstall "+name)
	}
}
