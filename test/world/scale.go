package world

import (
	"slices"
	"strconv"
	"strings"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
)

// The API server's part for MachineSets and Machines, and the rules for them. They have two writers, and no status subresource.

func isSharedWithAutoscaler(v object.Value) bool { return keyOf(v).kind.Group == scaleGroup }

// writeVersioned stores a change under a new resource version, and one outside the metadata under a new generation too.
func (w *World) writeVersioned(old, v object.Value) bool {
	unversioned := func(v object.Value) *structpb.Struct {
		return v.With(nil, "metadata", "resourceVersion").With(nil, "metadata", "generation").Struct()
	}
	if old.Exists() && equal(unversioned(old), unversioned(v)) {
		return false
	}
	generation := old.Int("metadata", "generation")
	if !old.Exists() || !equal(old.With(nil, "metadata").Struct(), v.With(nil, "metadata").Struct()) {
		generation++
	}
	v = v.With(text(strconv.Itoa(w.version+2)), "metadata", "resourceVersion").With(structpb.NewNumberValue(float64(generation)), "metadata", "generation")
	return w.write(keyOf(v), v)
}

// conflicts reports whether the API server answers an apply with 409, which ends Crossplane's round.
func (w *World) conflicts(v object.Value) bool {
	version, old := v.Text("metadata", "resourceVersion"), w.objects[keyOf(v)]
	return version != "" && old.Exists() && version != old.Text("metadata", "resourceVersion")
}

// applyShared is apply for these two kinds. The mark on a Machine has another field manager, and so stays.
func (w *World) applyShared(name string, v object.Value) {
	old := w.objects[keyOf(v)]
	uid := old.Text("metadata", "uid")
	if !old.Exists() {
		uid = "uid-" + strconv.Itoa(w.version)
	}
	owners := []*structpb.Value{w.value(w.controllerReference())}
	for _, owner := range v.List("metadata", "ownerReferences") {
		owners = append(owners, structpb.NewStructValue(owner.Struct()))
	}
	v = v.With(text(name), "metadata", "annotations", resourceName).With(text(uid), "metadata", "uid").
		With(structpb.NewListValue(&structpb.ListValue{Values: owners}), "metadata", "ownerReferences")
	if mark := old.Annotation(deleteMachine); mark != "" {
		v = v.With(text(mark), "metadata", "annotations", deleteMachine)
	}
	if w.writeVersioned(old, v) {
		w.Writes++
	}
}

func (w *World) checkShared(name string, v object.Value) {
	w.t.Helper()
	if v.Text("kind") == "MachineSet" && v.Text("metadata", "resourceVersion") == "" {
		w.t.Fatalf("%s is desired without a resource version, and so may overwrite what the autoscaler has written", name)
	}
	if v.Annotation(deleteMachine) != "" {
		w.t.Fatalf("%s is desired with the autoscaler's mark, which the autoscaler could then not take off", name)
	}
}

// AutoscaledSize adds up the replicas of a pool's MachineSets.
func (w *World) AutoscaledSize(pool string) int {
	size := 0
	for name, v := range w.Objects(v1alpha1.ComponentScale) {
		if strings.HasPrefix(name, "machines-"+pool+"-") {
			size += int(v.Int("spec", "replicas"))
		}
	}
	return size
}

// autoscaledPool returns the entry of a pool in a spec, if that has autoscaling.
func autoscaledPool(spec object.Value, name string) (object.Value, bool) {
	pools := spec.List("pools")
	i := slices.IndexFunc(pools, func(p object.Value) bool { return p.Text("name") == name && p.Get("autoscaling").Exists() })
	if i < 0 {
		return object.Value{}, false
	}
	return pools[i], true
}

// checkChosen is for the removal of a node in service that nobody has retired. Only its
// replacement, or the pool's maximum, may take one that the autoscaler has not chosen.
func (w *World) checkChosen(node string, pool object.Value) {
	w.t.Helper()
	name := pool.Text("name")
	isReplaced := pool.Text("rollout", "replacePolicy") == v1alpha1.Auto && w.servers(name) > w.AutoscaledSize(name)
	if !isReplaced && w.servers(name) <= int(pool.Int("autoscaling", "max")) {
		w.t.Fatalf("%s is removed, though the autoscaler has not chosen it: %s", node, w.Summary())
	}
}

// EnableCloudController turns on what autoscaling needs, with the credentials that it takes at Hetzner and Scaleway.
func (w *World) EnableCloudController() *World {
	w.t.Helper()
	spec := w.XR.Map("spec")
	sites, _ := spec["sites"].([]any)
	for _, site := range sites {
		if fields, ok := site.(map[string]any); ok && (fields["provider"] == "hcloud" || fields["provider"] == "scaleway") {
			fields["credentialsRef"] = map[string]any{"name": fields["provider"]}
		}
	}
	w.XR = w.XR.With(w.value(spec), "spec")
	return w.Edit("addons: {cloudController: {enabled: true}}")
}
