package cluster

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/input/v1beta1"
)

// locked refuses the fields of a cluster's own spec that the platform keeps for itself.
func (v *validator) locked(own map[string]any, locked []string) {
	for i, name := range locked {
		names := []string{strings.TrimPrefix(name, "spec.")}
		switch names[0] {
		case "patches":
			names = append(names, "controlPlane.patches", "pools.patches", "pools.servers.patches")
		case "talos", "talos.diskEncryption":
			names = append(names, "controlPlane.diskEncryption", "pools.diskEncryption")
		}
		for _, name := range names {
			path, ok := resolve(reflect.TypeFor[v1alpha1.Spec](), name)
			// A misspelt lock would lock nothing.
			if !ok {
				v.add(field.Invalid(InputPath().Child("policy", "locked").Index(i), name, "the spec has no such field; use a path such as sites or pools.machineType"))
				continue
			}
			v.refuseSet(field.NewPath("spec"), own, path)
		}
	}
}

func (v *validator) refuseSet(at *field.Path, value any, path []string) {
	if len(path) == 0 {
		v.add(field.Forbidden(at, "the platform's policy locks this field; remove it"))
		return
	}
	switch value := value.(type) {
	case []any:
		for i, item := range value {
			v.refuseSet(at.Index(i), item, path)
		}
	case map[string]any:
		if child := value[path[0]]; child != nil {
			v.refuseSet(at.Child(path[0]), child, path[1:])
		}
	}
}

// resolve splits a path into the names of fields. A label's key keeps its dots.
func resolve(t reflect.Type, path string) ([]string, bool) {
	for t.Kind() == reflect.Pointer || t.Kind() == reflect.Slice {
		t = t.Elem()
	}
	name, rest, more := strings.Cut(path, ".")
	var next reflect.Type
	switch {
	case t.Kind() == reflect.Map && t.Elem().Kind() == reflect.String:
		return []string{path}, path != ""
	case t.Kind() == reflect.Map:
		next = t.Elem()
	case t.Kind() == reflect.Struct && t != rawType:
		next = fieldsOf(t)[name]
	}
	if next == nil || !more {
		return []string{name}, next != nil
	}
	below, ok := resolve(next, rest)
	return append([]string{name}, below...), ok
}

// foreignBlocks refuses the blocks of a site or a pool that are named after
// another provider than its own.
func (b *builder) foreignBlocks(path *field.Path, spec any, own string) {
	value := reflect.ValueOf(spec)
	for i := range value.NumField() {
		name := jsonName(value.Type().Field(i))
		if b.cloud(name) != nil && b.cloud(own) != nil && name != own && !value.Field(i).IsZero() {
			b.add(field.Forbidden(path.Child(name), "the site's provider is "+own+"; remove this block"))
		}
	}
}

func (b *builder) policy(policy v1beta1.Policy) {
	total := 0
	for _, p := range b.c.Pools {
		total += p.Count
		if t := p.Spec.MachineType; t != "" && len(policy.MachineTypes) > 0 && !slices.Contains(policy.MachineTypes, t) {
			b.add(field.Invalid(p.Path.Child("machineType"), t, "the platform's policy (machineTypes) allows only "+strings.Join(policy.MachineTypes, ", ")))
		}
	}
	if limit := policy.MaxNodes; limit != nil && *limit < 1 {
		b.add(field.Invalid(InputPath().Child("policy", "maxNodes"), *limit, "it would allow no cluster; use 1 or more, or remove it for no limit"))
	} else if limit != nil && int64(total) > *limit {
		b.add(field.Forbidden(SpecPath("pools"), fmt.Sprintf("%d nodes are more than the platform's policy (maxNodes) allows; lower a count to have at most %d, control planes included", total, *limit)))
	}
	if total > MaxNodes {
		b.add(field.Forbidden(SpecPath("pools"), fmt.Sprintf("%d nodes are too many; lower a count to have at most %d, control planes included", total, MaxNodes)))
		b.c.oversized = true
	}
}
