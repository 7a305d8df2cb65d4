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

// A lock stops a cluster from setting a field, or anything below it.
type lock struct {
	// name is the entry of policy.locked that the lock comes from.
	name string
	path []string

	// bypass is set if the entry does not name path itself, but a field that path could override.
	bypass *bypass
}

type locks []lock

// isUnconditional reports whether the lock refuses every value.
func (l lock) isUnconditional() bool { return l.bypass == nil || l.bypass.when == nil }

// readLocks returns a lock for each entry of policy.locked, and one for each bypass of those.
func (v *validator) readLocks(names []string) locks {
	var named, unconditional, conditional locks
	for i, name := range names {
		name = strings.TrimPrefix(name, "spec.")
		path, ok := splitPath(reflect.TypeFor[v1alpha1.Spec](), name)
		if !ok {
			v.add(field.Invalid(InputPath().Child("policy", "locked").Index(i), name, "the spec has no such field; use a path such as sites or pools.machineType"))
			continue
		}
		named = append(named, lock{name: name, path: path})
		for j := range bypasses {
			via, ok := bypasses[j].pathToLock(path)
			if !ok {
				continue
			}
			if implied := (lock{name: name, path: via, bypass: &bypasses[j]}); implied.isUnconditional() {
				unconditional = append(unconditional, implied)
			} else {
				conditional = append(conditional, implied)
			}
		}
	}
	// Only the first lock that refuses a field is reported. Conditional locks come last,
	// because their remedy, another value, would not satisfy an unconditional lock.
	return slices.Concat(named, unconditional, conditional)
}

// covering returns an unconditional lock on a field or on one of its parents, or nil.
func (ls locks) covering(path []string) *lock {
	for i, l := range ls {
		if l.isUnconditional() && len(l.path) <= len(path) && overlap(l.path, path) {
			return &ls[i]
		}
	}
	return nil
}

// Lock returns the entry of policy.locked that covers a field, or "" if the field is not locked.
func (r *Request) Lock(path ...string) string {
	if l := r.layers.locks.covering(path); l != nil {
		return l.name
	}
	return ""
}

// enforceLocks refuses everything in the cluster's own spec that would change a locked field.
func (v *validator) enforceLocks(spec layered) {
	refused := map[string]bool{}
	refuse := func(path *field.Path, why string) {
		if !refused[path.String()] {
			refused[path.String()] = true
			v.add(field.Forbidden(path, why))
		}
	}
	for _, l := range spec.locks {
		for _, at := range spec.find(l.path) {
			if own, isOwn := at.own(); isOwn && l.refuses(spec, own) {
				refuse(own.path, l.message())
			}
		}
		if !l.isUnconditional() {
			continue
		}
		for depth := 1; depth < len(l.path); depth++ {
			for _, parent := range spec.find(l.path[:depth]) {
				l.checkReplacedList(parent, l.path[depth:], refuse)
			}
		}
	}
}

func (l lock) refuses(spec layered, own source) bool {
	return l.isUnconditional() || l.bypass.when(spec, l.bypass, own)
}

func (l lock) message() string {
	if l.bypass == nil {
		return "the platform's policy locks this field; remove it"
	}
	return fmt.Sprintf("the platform's policy locks %s, and this %s", l.name, l.bypass.effect)
}

// checkReplacedList stops a cluster from escaping a lock by replacing the platform's list,
// for example by renaming a site. The locked field is at the path inItem in each item.
func (l lock) checkReplacedList(list layered, inItem []string, refuse func(*field.Path, string)) {
	setsField := func(s source) bool {
		return layered{platformRules: list.platformRules, sources: []source{s}}.has(inItem)
	}
	platformItems := list.replacedItems()
	lockedItems := slices.DeleteFunc(slices.Clone(platformItems), func(s source) bool { return !setsField(s) })
	if len(lockedItems) == 0 {
		return
	}

	// If the platform sets the field in all of its items, a new item must get a value too.
	allLocked := len(lockedItems) == len(platformItems)
	listed := map[any]bool{}
	for _, item := range list.items() {
		if item.replaced != nil {
			listed[item.replaced.key()] = true
		} else if allLocked && !item.has(inItem) {
			refuse(item.top().path, fmt.Sprintf("the platform's policy locks %s, and sets it only for its own entries, such as %s; use the name of one of those, or remove this entry", l.name, describeItem(lockedItems[0])))
		}
	}

	// The platform's locked items must stay, unless poolDefaults gives every pool a value.
	if list.isPools() && setsField(list.poolDefaultsSource()) {
		return
	}
	for _, s := range lockedItems {
		if !listed[s.key()] {
			refuse(list.top().path, fmt.Sprintf("the platform's policy locks %s, and this list leaves out %s, which sets it; list an entry of that name too, or remove the list", l.name, describeItem(s)))
		}
	}
}

func describeItem(s source) string {
	if name, ok := s.key().(string); ok {
		return fmt.Sprintf("%s (%s)", name, s.path)
	}
	return s.path.String()
}

// defaultLockedTalosCIDRs closes a gap in a lock on talos.allowedCIDRs. That field defaults to
// api.allowedCIDRs, which the cluster may set. Under the lock it defaults to the platform's value.
func (r *Request) defaultLockedTalosCIDRs() {
	api := r.layers.at("api", "allowedCIDRs")
	_, clusterSetsAPI := api.own()
	lockedAndUnset := r.Spec.Talos.AllowedCIDRs == nil && r.Lock("talos", "allowedCIDRs") != ""
	if !clusterSetsAPI || !lockedAndUnset {
		return
	}
	platformAPI, _ := api.platform()
	r.Spec.Talos.AllowedCIDRs = []string{}
	for _, item := range platformAPI.items() {
		text, _ := item.value.(string)
		if p, err := netip.ParsePrefix(strings.TrimSpace(text)); err == nil && !SpansInternet(p) {
			r.Spec.Talos.AllowedCIDRs = append(r.Spec.Talos.AllowedCIDRs, text)
		}
	}
}

// SpansInternet reports whether a range is wider than a /8. That covers 0.0.0.0/0, and the
// halves and quarters that people list to mean the same.
func SpansInternet(p netip.Prefix) bool { return p.Bits() < 8 }
