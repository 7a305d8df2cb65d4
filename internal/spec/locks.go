package spec

import (
	"fmt"
	"net/netip"
	"reflect"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
)

// A lock keeps a field, and all below it, for the platform.
type lock struct {
	// name is the entry of policy.locked.
	name string
	path []string

	// route is set if path is another way to what the entry names.
	route *route
}

type locks []lock

// readLocks returns the locks of the policy, and those that follow from them.
func (v *validator) readLocks(names []string) locks {
	var named, implied locks
	for i, name := range names {
		name = strings.TrimPrefix(name, "spec.")
		path, ok := resolve(reflect.TypeFor[v1alpha1.Spec](), name)
		// A misspelt lock would lock nothing.
		if !ok {
			v.add(field.Invalid(InputPath().Child("policy", "locked").Index(i), name, "the spec has no such field; use a path such as sites or pools.machineType"))
			continue
		}
		named = append(named, lock{name: name, path: path})
		for j := range routes {
			if via, ok := routes[j].from(path); ok {
				implied = append(implied, lock{name: name, path: via, route: &routes[j]})
			}
		}
	}
	// Of two locks on a field, the one that refuses every value has the right remedy.
	slices.SortStableFunc(implied, func(a, b lock) int { return falseFirst(b.whole(), a.whole()) })
	return append(named, implied...)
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

// on returns the lock that keeps a cluster from setting a field to any value, or nil.
func (ls locks) on(path []string) *lock {
	for i, l := range ls {
		if l.whole() && len(l.path) <= len(path) && overlap(l.path, path) {
			return &ls[i]
		}
	}
	return nil
}

func (l lock) whole() bool { return l.route == nil || l.route.when == nil }

// Lock returns the entry of policy.locked that covers a field, or nothing.
func (r *Request) Lock(path ...string) string {
	if l := r.layers.locks.on(path); l != nil {
		return l.name
	}
	return ""
}

// enforceLocks refuses whatever in the cluster's own spec would decide a locked field.
func (v *validator) enforceLocks(spec layered) {
	refused := map[string]bool{}
	refuse := func(path *field.Path, why string) {
		if !refused[path.String()] {
			refused[path.String()] = true
			v.add(field.Forbidden(path, why))
		}
	}
	for _, l := range spec.locks {
		why := "the platform's policy locks this field; remove it"
		if l.route != nil {
			why = fmt.Sprintf("the platform's policy locks %s, and this %s", l.name, l.route.effect)
		}
		for _, at := range spec.find(l.path) {
			if own, ok := at.own(); ok && (l.whole() || l.route.when(spec, l.route, own)) {
				refuse(own.path, why)
			}
		}
		for depth := 1; l.whole() && depth < len(l.path); depth++ {
			for _, list := range spec.find(l.path[:depth]) {
				l.guardList(list, l.path[depth:], refuse)
			}
		}
	}
}

// guardList refuses a list that replaces the platform's and so sheds a locked value.
func (l lock) guardList(list layered, below []string, refuse func(*field.Path, string)) {
	displaced := list.displaced()
	carriers := slices.DeleteFunc(slices.Clone(displaced), func(entry source) bool {
		return !layered{layering: list.layering, sources: []source{entry}}.has(below)
	})
	if len(carriers) == 0 {
		return
	}
	kept := map[any]bool{}
	for _, item := range list.items() {
		if item.replaced != nil {
			kept[item.replaced.key()] = true
		} else if len(carriers) == len(displaced) && !item.has(below) {
			refuse(item.top().path, fmt.Sprintf("the platform's policy locks %s, and sets it only for its own entries, such as %s; use the name of one of those, or remove this entry", l.name, carriers[0].describe()))
		}
	}
	defaults := layered{layering: list.layering, sources: []source{{InputPath(), list.poolDefaults, true}}}
	if slices.Equal(list.names, []string{"pools"}) && defaults.has(below) {
		return
	}
	for _, entry := range carriers {
		if !kept[entry.key()] {
			refuse(list.top().path, fmt.Sprintf("the platform's policy locks %s, and this list leaves out %s, which sets it; list an entry of that name too, or remove the list", l.name, entry.describe()))
		}
	}
}

func (s source) describe() string {
	if name, ok := s.key().(string); ok {
		return fmt.Sprintf("%s (%s)", name, s.path)
	}
	return s.path.String()
}

// find returns the field at a path, once for each entry of the lists on the way. It may be unset.
func (l layered) find(path []string) []layered {
	if len(path) == 0 {
		return []layered{l}
	}
	var found []layered
	switch _, isList := l.top().value.([]any); {
	case isList:
		items := l.items()
		// Some routes compare each pool with each site. More than these are refused anyway.
		if limit, ok := map[string]int{"pools": v1alpha1.MaxPools, "sites": v1alpha1.MaxSites}[strings.Join(l.names, ".")]; ok {
			items = items[:min(len(items), limit)]
		}
		for _, item := range items {
			found = append(found, item.find(path)...)
		}
	case path[0] == anyCloud:
		for _, name := range l.fieldNames() {
			if sameName(anyCloud, name) {
				found = append(found, l.field(name).find(path[1:])...)
			}
		}
	default:
		found = l.field(path[0]).find(path[1:])
	}
	return found
}

func (l layered) has(path []string) bool {
	return slices.ContainsFunc(l.find(path), func(at layered) bool { return len(at.sources) > 0 })
}

// pinTalosSources keeps a locked talos.allowedCIDRs from following the cluster's own
// api.allowedCIDRs. It follows the platform's instead.
func (r *Request) pinTalosSources() {
	api := r.layers.at("api", "allowedCIDRs")
	if _, isOwn := api.own(); !isOwn || r.Spec.Talos.AllowedCIDRs != nil || r.Lock("talos", "allowedCIDRs") == "" {
		return
	}
	given, _ := api.platform()
	r.Spec.Talos.AllowedCIDRs = []string{}
	for _, item := range given.items() {
		text, _ := item.value.(string)
		if p, err := netip.ParsePrefix(strings.TrimSpace(text)); err == nil && !SpansInternet(p) {
			r.Spec.Talos.AllowedCIDRs = append(r.Spec.Talos.AllowedCIDRs, text)
		}
	}
}

// SpansInternet is true of halves and quarters too, which are the usual ways to spell the whole internet.
func SpansInternet(p netip.Prefix) bool { return p.Bits() < 8 }

// falseFirst orders booleans.
func falseFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return 1
	}
	return -1
}
