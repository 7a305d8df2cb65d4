package spec

import (
	"maps"
	"reflect"
	"slices"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/functiontaloscluster/function-talos-cluster/apis/v1alpha1"
	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
)

// A source is one document's value for a field, and where that document has it.
type source struct {
	path     *field.Path
	value    any
	platform bool
}

// A layered value is one field of the merged spec. Merging, checking locks and
// tracing an error to its document all walk the spec through this type, so they agree.
type layered struct {
	*layering

	// names lead to the field, without list indexes, as in policy.locked.
	names []string

	// sources are in rising precedence: poolDefaults, defaults, the cluster's own spec.
	sources []source

	// replaced is the platform's entry of the same name, in a list that the cluster has
	// replaced. Only its locked fields, patches and firewall rules carry over.
	replaced *source
}

// layering is what all fields of one spec share.
type layering struct {
	poolDefaults map[string]any
	locks        locks
}

// newLayered returns the whole spec.
func newLayered(own, defaults, poolDefaults map[string]any, locked locks) layered {
	return layered{
		layering: &layering{poolDefaults: poolDefaults, locks: locked},
		sources:  []source{{InputPath().Child("defaults"), defaults, true}, {field.NewPath("spec"), own, false}},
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

// key is the name of a list's entry, or the number of a server. It is nil for any other entry.
func (s source) key() any {
	fields, _ := s.value.(map[string]any)
	if number := fields["number"]; number != nil {
		return number
	}
	return fields["name"]
}

// top is the source that wins. It is the zero value for a field that nobody sets.
func (l layered) top() source {
	if len(l.sources) == 0 {
		return source{}
	}
	return l.sources[len(l.sources)-1]
}

// own is the cluster's own value, if it has one.
func (l layered) own() (source, bool) { return l.top(), len(l.sources) > 0 && !l.top().platform }

// platform is the platform's value, if it has one.
func (l layered) platform() (source, bool) {
	for _, s := range slices.Backward(l.sources) {
		if s.platform {
			return s, true
		}
	}
	return source{}, false
}

// adds reports whether the field is a list whose entries are added to the platform's.
func (l layered) adds() bool {
	return len(l.names) > 0 && additive(l.names[len(l.names)-1], l.top().value)
}

func additive(name string, value any) bool {
	_, isList := value.([]any)
	return isList && (name == "patches" || name == "firewallRules" || name == "charts")
}

func (l layered) field(name string) layered {
	child := layered{layering: l.layering, names: append(slices.Clip(l.names), name)}
	for _, s := range l.sources {
		if below, ok := s.field(name); ok {
			child.sources = append(child.sources, below)
		}
	}
	if l.replaced == nil {
		return child
	}
	kept, ok := l.replaced.field(name)
	switch {
	case !ok:
	case additive(name, kept.value) || l.locks.on(child.names) != nil:
		at := len(child.sources)
		if _, isOwn := child.own(); isOwn {
			at--
		}
		child.sources = slices.Insert(child.sources, at, kept)
	default:
		child.replaced = &kept
	}
	return child
}

func (l layered) at(names ...string) layered {
	for _, name := range names {
		l = l.field(name)
	}
	return l
}

// displaced lists the platform's entries of a list that the cluster has replaced.
func (l layered) displaced() []source {
	if _, isOwn := l.own(); !isOwn || l.adds() {
		return nil
	}
	if l.replaced != nil {
		return l.replaced.items()
	}
	list, _ := l.platform()
	return list.items()
}

func (l layered) items() []layered {
	if l.adds() {
		return l.addedItems()
	}
	namesakes := map[any]*source{}
	for _, entry := range l.displaced() {
		if key := entry.key(); key != nil {
			namesakes[key] = &entry
		}
	}
	entries := l.top().items()
	items := make([]layered, len(entries))
	for i, entry := range entries {
		items[i] = layered{layering: l.layering, names: l.names, sources: []source{entry}, replaced: namesakes[entry.key()]}
		delete(namesakes, entry.key())
		// More pools than the limit are refused, and not worth a copy of the defaults each.
		if entry.value != nil && slices.Equal(l.names, []string{"pools"}) && i < v1alpha1.MaxPools && len(items[i].field("servers").sources) == 0 {
			items[i].sources = []source{{InputPath().Child("poolDefaults"), l.poolDefaults, true}, entry}
		}
	}
	return items
}

// addedItems has the platform's entries, then the cluster's. An exact copy of one of the
// platform's counts once, at the place of the copy, so that a patch is not applied twice.
func (l layered) addedItems() []layered {
	list, _ := l.platform()
	given := list.items()
	var added []layered
	if own, ok := l.own(); ok {
		for _, entry := range own.items() {
			sources := []source{entry}
			if i := slices.IndexFunc(given, func(s source) bool { return reflect.DeepEqual(s.value, entry.value) }); i >= 0 {
				sources = []source{given[i], entry}
				given = slices.Delete(given, i, i+1)
			}
			added = append(added, layered{layering: l.layering, names: l.names, sources: sources})
		}
	}
	items := make([]layered, 0, len(given)+len(added))
	for _, entry := range given {
		items = append(items, layered{layering: l.layering, names: l.names, sources: []source{entry}})
	}
	return append(items, added...)
}

// fieldNames lists the fields that any source has, sorted.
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

// merge returns the merged value, or nil. It refuses a cluster's entry that would take
// the place of one of the platform's.
func (v *validator) merge(l layered) any {
	top := l.top().value
	if _, isList := top.([]any); isList {
		return v.mergeList(l)
	}
	if _, isObject := top.(map[string]any); !isObject && l.replaced == nil {
		return top
	}
	// Helm values are free-form: a null in them counts, and none of their lists is added to.
	if len(l.names) > 0 && (l.names[len(l.names)-1] == "values" || l.names[len(l.names)-1] == "inline") {
		return l.mergeRaw()
	}
	fields := map[string]any{}
	for _, name := range l.fieldNames() {
		if value := v.merge(l.field(name)); value != nil {
			fields[name] = value
		}
	}
	if len(fields) == 0 {
		return top
	}
	return fields
}

func (l layered) mergeRaw() any {
	var merged any
	for _, s := range l.sources {
		below, belowIsObject := merged.(map[string]any)
		merged = s.value
		if above, ok := s.value.(map[string]any); ok && belowIsObject {
			merged = object.Merge(below, above)
		}
	}
	return merged
}

func (v *validator) mergeList(l layered) []any {
	items := l.items()
	values, given := make([]any, len(items)), map[any]*field.Path{}
	for i, item := range items {
		values[i] = v.merge(item)
		entry := item.top()
		switch key := entry.key(); {
		case key == nil || !l.adds():
		case entry.platform:
			given[key] = entry.path
		case given[key] != nil:
			// TypeInvalid hides the later error that the name is taken.
			v.add(field.TypeInvalid(entry.path.Child("name"), key, "the platform has an entry of this name ("+given[key].String()+"), which a cluster cannot change or turn off; remove yours, or give it another name"))
		}
	}
	return values
}
