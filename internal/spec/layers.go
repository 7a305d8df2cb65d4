package spec

import (
	"maps"
	"reflect"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
)

// A source is the value that one document gives a field, and its path in that document.
type source struct {
	path  *field.Path
	value any

	// platform is true if the document is the Input or the environment.
	platform bool
}

// A layered is one field of the spec, with the value that each document gives it. Merging,
// enforcing locks and attributing errors all walk the spec through this type, so they agree.
type layered struct {
	*platformRules

	// names is the field's path without list indexes, as in policy.locked.
	names []string

	// sources is in order of rising precedence: poolDefaults, the environment, defaults, the cluster's own spec.
	sources []source

	// replaced is set at and below a list item that replaces the platform's item of the same
	// name. It is the platform's value. Only its locked fields, patches and firewall rules are kept.
	replaced *source
}

// platformRules are the parts of the Input that apply throughout the spec.
type platformRules struct {
	poolDefaults map[string]any
	locks        locks
}

// newLayered returns the root of the spec.
func newLayered(own, defaults, poolDefaults map[string]any, locked locks) layered {
	return layered{
		platformRules: &platformRules{poolDefaults: poolDefaults, locks: locked},
		sources:       []source{{InputPath().Child("defaults"), defaults, true}, {field.NewPath("spec"), own, false}},
	}
}

func (s source) field(name string) (source, bool) {
	fields, _ := s.value.(map[string]any)
	if fields[name] == nil {
		return source{}, false
	}
	return source{s.path.Child(name), fields[name], s.platform}, true
}

func (s source) items() []source {
	values, _ := s.value.([]any)
	items := make([]source, len(values))
	for i, value := range values {
		items[i] = source{s.path.Index(i), value, s.platform}
	}
	return items
}

// key identifies a list item: a server's number, or else the item's name. It is nil if there is neither.
func (s source) key() any {
	fields, _ := s.value.(map[string]any)
	if number := fields["number"]; number != nil {
		return number
	}
	return fields["name"]
}

// isSet reports whether any document sets the field.
func (l layered) isSet() bool { return len(l.sources) > 0 }

// top returns the source with the highest precedence, or the zero value if the field is not set.
func (l layered) top() source {
	if !l.isSet() {
		return source{}
	}
	return l.sources[len(l.sources)-1]
}

// own returns the cluster's own value, if it has one.
func (l layered) own() (source, bool) { return l.top(), l.isSet() && !l.top().platform }

// platform returns the platform's value, if it has one.
func (l layered) platform() (source, bool) {
	for _, s := range slices.Backward(l.sources) {
		if s.platform {
			return s, true
		}
	}
	return source{}, false
}

// name returns the field's own name, or "" for the root.
func (l layered) name() string {
	if len(l.names) == 0 {
		return ""
	}
	return l.names[len(l.names)-1]
}

func (l layered) isList() bool {
	_, isList := l.top().value.([]any)
	return isList
}

// isPools reports whether the field is spec.pools or one of its items.
func (l layered) isPools() bool { return len(l.names) == 1 && l.names[0] == "pools" }

// isAdditive reports whether the field is a list in which the cluster's items are added to
// the platform's. In any other list they replace the platform's.
func (l layered) isAdditive() bool { return isAdditiveList(l.name(), l.top().value) }

func isAdditiveList(name string, value any) bool {
	_, isList := value.([]any)
	return isList && (name == "patches" || name == "firewallRules" || name == "charts" || name == "manifests")
}

// field returns a field of an object.
func (l layered) field(name string) layered {
	child := layered{platformRules: l.platformRules, names: append(slices.Clip(l.names), name)}
	for _, s := range l.sources {
		if below, ok := s.field(name); ok {
			child.sources = append(child.sources, below)
		}
	}
	if l.replaced == nil {
		return child
	}
	replaced, ok := l.replaced.field(name)
	if !ok {
		return child
	}
	if isKept := isAdditiveList(name, replaced.value) || l.locks.covering(child.names) != nil; !isKept {
		// A field further down may still be kept.
		child.replaced = &replaced
		return child
	}
	// The kept value ranks above poolDefaults, and below the cluster's own.
	at := len(child.sources)
	if _, isOwn := child.own(); isOwn {
		at--
	}
	child.sources = slices.Insert(child.sources, at, replaced)
	return child
}

// at follows a path that crosses no list.
func (l layered) at(names ...string) layered {
	for _, name := range names {
		l = l.field(name)
	}
	return l
}

// fieldNames returns the sorted names of the fields that any source has.
func (l layered) fieldNames() []string {
	var names []string
	add := func(s source) {
		fields, _ := s.value.(map[string]any)
		names = slices.AppendSeq(names, maps.Keys(fields))
	}
	for _, s := range l.sources {
		add(s)
	}
	if l.replaced != nil {
		add(*l.replaced)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// items returns the items of the merged list.
func (l layered) items() []layered {
	if l.isAdditive() {
		return l.additiveItems()
	}
	replaced := map[any]*source{}
	for _, s := range l.replacedItems() {
		if key := s.key(); key != nil {
			replaced[key] = &s
		}
	}
	sources := l.top().items()
	items := make([]layered, len(sources))
	for i, s := range sources {
		items[i] = l.item(s)
		items[i].replaced = replaced[s.key()]
		delete(replaced, s.key())
		// Pools beyond the limit are refused later, so do not spend a copy of the defaults on each.
		isValidPool := l.isPools() && s.value != nil && i < v1alpha1.MaxPools
		if isValidPool && !items[i].field("servers").isSet() {
			items[i].sources = []source{l.poolDefaultsFor(items[i]), s}
		}
	}
	return items
}

// item returns an item of this list that has the given sources.
func (l layered) item(sources ...source) layered {
	return layered{platformRules: l.platformRules, names: l.names, sources: sources}
}

func (r *platformRules) poolDefaultsSource() source {
	return source{InputPath().Child("poolDefaults"), r.poolDefaults, true}
}

// poolDefaultsFor leaves out the default size of a pool that states its size in the other way. So count: 0
// always empties a pool, and a default count is a starting size only beside a default for autoscaling.
func (r *platformRules) poolDefaultsFor(pool layered) source {
	defaults := r.poolDefaultsSource()
	without := func(name string) source {
		fields := maps.Clone(r.poolDefaults)
		delete(fields, name)
		return source{defaults.path, fields, true}
	}
	switch isAutoscaled := pool.field("autoscaling").isSet(); {
	case !isAutoscaled && pool.field("count").isSet():
		return without("autoscaling")
	case isAutoscaled && r.poolDefaults["autoscaling"] == nil:
		return without("count")
	}
	return defaults
}

// replacedItems returns the platform's items, if the cluster's own list replaces them.
func (l layered) replacedItems() []source {
	if _, isOwn := l.own(); !isOwn || l.isAdditive() {
		return nil
	}
	if l.replaced != nil {
		return l.replaced.items()
	}
	list, _ := l.platform()
	return list.items()
}

// additiveItems returns the platform's items, then the cluster's. If the cluster has an exact
// copy of a platform item, only the copy is returned, so that a patch is not applied twice.
func (l layered) additiveItems() []layered {
	platformItems := l.platformItems()
	var ownItems []layered
	if own, ok := l.own(); ok {
		for _, s := range own.items() {
			original := slices.IndexFunc(platformItems, func(p source) bool { return reflect.DeepEqual(p.value, s.value) })
			if original < 0 {
				ownItems = append(ownItems, l.item(s))
				continue
			}
			ownItems = append(ownItems, l.item(platformItems[original], s))
			platformItems = slices.Delete(platformItems, original, original+1)
		}
	}
	items := make([]layered, 0, len(platformItems)+len(ownItems))
	for _, s := range platformItems {
		items = append(items, l.item(s))
	}
	return append(items, ownItems...)
}

// maxItems bounds the work of find, because some bypasses compare each pool with each site.
// Longer lists are refused later.
var maxItems = map[string]int{"pools": v1alpha1.MaxPools, "sites": v1alpha1.MaxSites}

// find returns the field at a path, once for each item of the lists on the way. The results may be unset.
func (l layered) find(path []string) []layered {
	if len(path) == 0 {
		return []layered{l}
	}
	var found []layered
	switch {
	case l.isList():
		items := l.items()
		if limit, ok := maxItems[strings.Join(l.names, ".")]; ok {
			items = items[:min(len(items), limit)]
		}
		for _, item := range items {
			found = append(found, item.find(path)...)
		}
	case path[0] == anyCloud:
		for _, name := range l.fieldNames() {
			if namesMatch(anyCloud, name) {
				found = append(found, l.field(name).find(path[1:])...)
			}
		}
	default:
		found = l.field(path[0]).find(path[1:])
	}
	return found
}

// has reports whether the field at a path is set anywhere.
func (l layered) has(path []string) bool { return slices.ContainsFunc(l.find(path), layered.isSet) }
