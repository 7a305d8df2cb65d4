package spec

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"
)

var (
	// pathInText matches a path of the merged spec in a message.
	pathInText = regexp.MustCompile(`\bspec(\.\w+|\[[^\]\s]*\])+`)

	// firstSegment matches a leading .name or [key], and captures the name or the key.
	firstSegment = regexp.MustCompile(`^(?:\.([^.\[]+)|\[([^\]]*)\])`)
)

// Attribute rewrites errors about the merged spec, so that each names the field in the
// document that it came from: the cluster's spec, the Input or the environment. The request may be nil.
func (r *Request) Attribute(errs field.ErrorList) field.ErrorList {
	if r == nil || !r.hasPlatform {
		return errs
	}
	out := make(field.ErrorList, len(errs))
	for i, err := range errs {
		out[i] = err
		if !r.attributed[err] {
			moved := *err
			moved.Field, _ = r.origin(err.Field)
			moved.Detail = r.AttributeText(err.Detail)
			out[i] = &moved
		}
	}
	return out
}

// BlameSpec stops Attribute from moving an error to the Input. Use it when the cluster's spec
// caused the error by removing a value, so that the Input's default now applies.
func (r *Request) BlameSpec(err *field.Error) { r.attributed[err] = true }

// AttributeText rewrites the paths in a message, as Attribute does.
func (r *Request) AttributeText(text string) string {
	if r == nil || !r.hasPlatform {
		return text
	}
	return pathInText.ReplaceAllStringFunc(text, func(path string) string {
		path, _ = r.origin(path)
		return path
	})
}

// FromPlatform reports whether the Input sets the field at a path of the merged spec.
func (r *Request) FromPlatform(path *field.Path) bool {
	_, fromPlatform := r.origin(path.String())
	return fromPlatform
}

// PlatformPath returns where the platform sets a field that is in no list, or nil if it does not.
func (r *Request) PlatformPath(path ...string) *field.Path {
	s, _ := r.layers.at(path...).platform()
	return s.path
}

// Toggle looks up a boolean field, such as addons.csi.enabled. It reports whether the field is
// explicitly false, and whether the cluster's own spec sets it.
func (r *Request) Toggle(path ...string) (off, own bool) {
	at := r.layers.at(path...)
	_, own = at.own()
	return at.top().value == false, own
}

// origin translates a path of the merged spec into the path where the value was written, or
// where a missing value should be written. It also reports whether the Input sets the field.
func (r *Request) origin(path string) (written string, fromPlatform bool) {
	rest, ok := strings.CutPrefix(path, "spec")
	if !ok || !r.hasPlatform {
		return path, false
	}
	// item is the innermost list item on the path, or else the root. inItem is the path from there on.
	// The result is built from these two, because a source's path shows a map key as .key, not [key].
	at, item, inItem := r.layers, r.layers, rest
	for segment := firstSegment.FindStringSubmatch(rest); segment != nil; segment = firstSegment.FindStringSubmatch(rest) {
		rest = rest[len(segment[0]):]
		name, key := segment[1], segment[2]
		if !at.isList() {
			at = at.field(name + key) // one of the two is empty
			continue
		}
		items := r.cachedItems(at)
		i, err := strconv.Atoi(key)
		if err != nil || i < 0 || i >= len(items) {
			return path, false
		}
		at, item, inItem = items[i], items[i], rest
	}
	_, isOwn := at.own()
	_, fromPlatform = at.platform()
	isLocked := r.layers.locks.covering(at.names) != nil
	if !isOwn && (fromPlatform || isLocked) {
		return item.platformPath(at) + inItem, fromPlatform
	}
	// The value is the cluster's own, or it is missing and belongs in the document that has the item.
	return item.top().path.String() + inItem, fromPlatform
}

// cachedItems avoids merging a long list again for each error in it.
func (r *Request) cachedItems(list layered) []layered {
	key := list.top().path.String()
	if _, ok := r.itemsByList[key]; !ok {
		r.itemsByList[key] = list.items()
	}
	return r.itemsByList[key]
}

// platformPath returns the path of this item in the Input. A pool can be in both poolDefaults and
// defaults.pools: the path is the one that has the value, or the last one if the value is missing.
func (l layered) platformPath(value layered) string {
	candidates := slices.Clone(l.sources)
	if l.replaced != nil {
		candidates = append(candidates, *l.replaced)
	}
	best := l.top().path.String()
	for _, s := range candidates {
		if !s.platform {
			continue
		}
		best = s.path.String()
		if value.isSet() && strings.HasPrefix(value.top().path.String(), best) {
			break
		}
	}
	return best
}
