package addon

import (
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
)

const maxDependencies = 16

// An entry is a chart or a manifest, as far as its dependencies go.
type entry struct {
	name      string
	path      *field.Path
	enabled   bool
	dependsOn []string
}

// dependencies refuses every dependsOn that could never be met.
func (k *checker) dependencies(path *field.Path, spec v1alpha1.Addons) {
	if len(spec.Charts) > maxCharts || len(spec.Manifests) > v1alpha1.MaxManifests {
		return
	}
	var entries []entry
	for i, c := range spec.Charts {
		entries = append(entries, entry{c.Name, path.Child("charts").Index(i), ptr.Deref(c.Enabled, true), c.DependsOn})
	}
	for i, m := range spec.Manifests {
		entries = append(entries, entry{m.Name, path.Child("manifests").Index(i), ptr.Deref(m.Enabled, true), m.DependsOn})
	}
	enabled := map[string]bool{cniName: k.c.CNI != v1alpha1.None, cloudControllerName: spec.CloudController.Enabled, csiName: spec.CSI.Enabled}
	edges := map[string][]string{}
	for _, e := range entries {
		if enabled[e.name] = e.enabled; e.enabled && len(e.dependsOn) <= maxDependencies {
			edges[e.name] = e.dependsOn
		}
	}
	for _, e := range entries {
		at := e.path.Child("dependsOn")
		k.limit(at, len(e.dependsOn), maxDependencies, "dependencies")
		if !e.enabled || len(e.dependsOn) > maxDependencies {
			continue
		}
		for i, name := range e.dependsOn {
			switch on, exists := enabled[name]; {
			case !exists:
				k.add(field.Invalid(at.Index(i), name, fmt.Sprintf("no chart or manifest has this name; use one of theirs, or %s, %s or %s", cniName, cloudControllerName, csiName)))
			case !on:
				k.add(field.Invalid(at.Index(i), name, "it is not enabled; enable it, or remove this dependency"))
			default:
				if way := route(edges, name, e.name, map[string]bool{}); way != nil {
					k.add(field.Invalid(at.Index(i), name, "this makes a cycle ("+strings.Join(slices.Insert(way, 0, e.name), " > ")+"); remove one of its dependencies"))
				}
			}
		}
	}
}

// route returns the names on a way from one entry to another, or nil.
func route(edges map[string][]string, from, to string, seen map[string]bool) []string {
	if from == to {
		return []string{to}
	}
	if seen[from] {
		return nil
	}
	seen[from] = true
	for _, next := range edges[from] {
		if rest := route(edges, next, to, seen); rest != nil {
			return slices.Insert(rest, 0, from)
		}
	}
	return nil
}
