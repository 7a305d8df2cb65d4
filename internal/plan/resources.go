package plan

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"google.golang.org/protobuf/proto"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/forecast"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
	"github.com/functiontaloscluster/function-talos-cluster/internal/provider"
)

// ownComponents are the function's own bookkeeping, or are told of with the nodes.
var ownComponents = []string{v1alpha1.ComponentMachineConfig, v1alpha1.ComponentStep, v1alpha1.ComponentReport, v1alpha1.ComponentSpec, v1alpha1.ComponentPKI}

// declared returns the resources that a call asks for, by composition name.
func declared(call forecast.Call) map[string]object.Value {
	out := make(map[string]object.Value, len(call.Declared))
	for _, r := range call.Declared {
		if slices.Contains(ownComponents, r.Component) || r.Kind().Kind == v1alpha1.KindMachine {
			continue
		}
		out[r.Name] = call.Response[r.Name]
		// The response has one that waits as it is observed. The same object was built before it had to wait.
		if r.Held || !r.Included {
			built, _ := object.Build(r.Object)
			out[r.Name] = object.Of(built)
		}
	}
	return out
}

// compareResources takes the zero Call for a cluster that does not exist.
func compareResources(before, after forecast.Call) (resources []Resource, releases []Release) {
	had, has := declared(before), declared(after)
	for _, name := range keysOfBoth(had, has) {
		old, next := had[name], has[name]
		r := Resource{Name: name, Kind: cmp.Or(next.Text("kind"), old.Text("kind"))}
		switch {
		case !old.Exists():
			r.Action = Create
		case !next.Exists():
			r.Action = Remove
		default:
			if r.Action, r.Paths = Update, changedSpec(old, next); len(r.Paths) == 0 {
				continue
			}
		}
		if r.Kind == "Release" {
			releases = append(releases, releaseOf(r, old, next))
		} else {
			resources = append(resources, r)
		}
	}
	ofManifests, _ := compareManifests(before, after)
	return slices.Concat(resources, compareSynced(before.Synced, after.Synced), ofManifests), releases
}

// changedSpec leaves out what only counts when a resource is created.
func changedSpec(old, next object.Value) []string {
	if next.Text("kind") == v1alpha1.KindMachineSet {
		return changedForAutoscaler(old, next)
	}
	var paths []string
	for _, name := range []string{"forProvider", "providerConfigRef"} {
		if a, b := old.Get("spec", name), next.Get("spec", name); !proto.Equal(a.Struct(), b.Struct()) {
			paths = append(paths, changedPaths(strings.TrimPrefix(name, "forProvider"), a.Any(), b.Any())...)
		}
	}
	return paths
}

func releaseOf(r Resource, old, next object.Value) Release {
	version := func(v object.Value) string { return v.Text("spec", "forProvider", "chart", "version") }
	shown := next
	if !next.Exists() {
		shown = old
	}
	release := Release{
		Action: r.Action, Name: shown.Annotation(provider.AnnotationExternalName), Namespace: shown.Text("spec", "forProvider", "namespace"), Version: version(shown),
		Paths: slices.DeleteFunc(r.Paths, func(path string) bool { return path == "chart.version" }),
	}
	if r.Action == Update && version(old) != version(next) {
		release.Action, release.FromVersion = Upgrade, version(old)
	}
	return release
}

// compareSynced compares the objects that the sync step puts in the workload cluster.
func compareSynced(before, after []json.RawMessage) []Resource {
	index := func(objects []json.RawMessage) map[string]map[string]any {
		out := map[string]map[string]any{}
		for _, data := range objects {
			var fields map[string]any
			_ = json.Unmarshal(data, &fields) // the function has just encoded it
			metadata, _ := fields["metadata"].(map[string]any)
			kind, _ := fields["kind"].(string)
			namespace, _ := metadata["namespace"].(string)
			out[kind+" "+strings.TrimPrefix(namespace+"/"+nameOf(metadata), "/")] = fields
		}
		return out
	}
	var resources []Resource
	had, has := index(before), index(after)
	for _, key := range keysOfBoth(had, has) {
		r := Resource{Action: Update, InWorkload: true}
		switch r.Kind, r.Name, _ = strings.Cut(key, " "); {
		case had[key] == nil:
			r.Action = Create
		case has[key] == nil:
			r.Action = Remove
		default:
			if r.Paths = changedPaths("", had[key], has[key]); len(r.Paths) == 0 {
				continue
			}
		}
		resources = append(resources, r)
	}
	return resources
}
