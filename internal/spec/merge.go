package spec

import (
	"fmt"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/functiontaloscluster/function-talos-cluster/internal/object"
)

// merge returns a field's merged value, or nil if it is not set. The result shares memory with the sources.
func (v *validator) merge(l layered) any {
	top := l.top().value
	_, isObject := top.(map[string]any)
	// Even a list of pools that only one document sets still gets poolDefaults.
	nothingToMerge := len(l.sources) == 1 && l.replaced == nil && !l.isPools()
	switch {
	case nothingToMerge:
		return top
	case l.isList():
		return v.mergeList(l)
	case !isObject && l.replaced == nil:
		return top
	case l.name() == "values" || l.name() == "inline":
		return mergeFreeForm(l.sources)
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

// mergeFreeForm merges Helm values or a patch. Unlike in the rest of the spec, a null is
// kept, and a list always replaces the platform's, whatever its name.
func mergeFreeForm(sources []source) any {
	var merged any
	for _, s := range sources {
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
	values := make([]any, len(items))
	for i, item := range items {
		values[i] = v.merge(item)
	}
	if l.isAdditive() {
		v.refusePlatformNames(items)
	}
	return values
}

// refusePlatformNames refuses a cluster's chart, manifest or firewall rule that has the name of one of the platform's.
func (v *validator) refusePlatformNames(items []layered) {
	platformPaths := map[any]*field.Path{}
	for _, item := range items {
		s := item.top()
		switch name := s.key(); {
		case name == nil:
		case s.platform:
			platformPaths[name] = s.path
		case platformPaths[name] != nil:
			// With TypeInvalid, Causes hides the later error about a duplicate name.
			v.add(field.TypeInvalid(s.path.Child("name"), name, fmt.Sprintf(
				"the platform has an entry of this name (%s), which a cluster cannot change or turn off; remove yours, or give it another name", platformPaths[name])))
		}
	}
}
