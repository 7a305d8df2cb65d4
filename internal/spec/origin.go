package spec

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"
)

var (
	// pathInText is a path of the merged spec in a message.
	pathInText = regexp.MustCompile(`\bspec(\.\w+|\[[^\]\s]*\])+`)

	firstStep = regexp.MustCompile(`^(?:\.([^.\[]+)|\[([^\]]*)\])`)
)

// Attribute rewrites errors about the merged spec, so that each names the field in the
// document that it came from: the cluster's spec, or the Input. The request may be nil.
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

// BlameSpec keeps Attribute from moving an error to the Input. It is for a value that the
// cluster's spec has dropped, so that a default shows through.
func (r *Request) BlameSpec(err *field.Error) { r.attributed[err] = true }

// AttributeText does the same as Attribute for the paths in a message.
func (r *Request) AttributeText(text string) string {
	if r == nil || !r.hasPlatform {
		return text
	}
	return pathInText.ReplaceAllStringFunc(text, func(path string) string {
		path, _ = r.origin(path)
		return path
	})
}

// FromPlatform reports whether the Input has the value at a path of the merged spec.
func (r *Request) FromPlatform(path *field.Path) bool {
	_, fromPlatform := r.origin(path.String())
	return fromPlatform
}

// origin follows a path of the merged spec as far as it leads to a value.
func (r *Request) origin(path string) (written string, fromPlatform bool) {
	rest, ok := strings.CutPrefix(path, "spec")
	if !ok || !r.hasPlatform {
		return path, false
	}
	// entry is the innermost list entry on the way, or the whole spec. below leads on from it.
	at, entry, below := r.layers, r.layers, rest
	for step := firstStep.FindStringSubmatch(rest); step != nil; step = firstStep.FindStringSubmatch(rest) {
		rest = rest[len(step[0]):]
		if _, isList := at.top().value.([]any); !isList {
			at = at.field(step[1] + step[2])
			continue
		}
		items := r.itemsOf(at)
		i, err := strconv.Atoi(step[2])
		if err != nil || i < 0 || i >= len(items) {
			return path, false
		}
		at, entry, below = items[i], items[i], rest
	}
	_, fromPlatform = at.platform()
	// The value's own path would show a map's key as a field.
	if _, isOwn := at.own(); !isOwn && (fromPlatform || r.layers.locks.on(at.names) != nil) {
		return entry.platformPath(at) + below, fromPlatform
	}
	// A missing field is the cluster's to add, unless the entry that lacks it is the platform's.
	return entry.top().path.String() + below, fromPlatform
}

// itemsOf saves a pass over a long list for each error in it.
func (r *Request) itemsOf(list layered) []layered {
	key := list.top().path.String()
	if _, ok := r.lists[key]; !ok {
		r.lists[key] = list.items()
	}
	return r.lists[key]
}

// platformPath is where the Input has the entry that holds a value, or else where it
// could set that value.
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
		if len(value.sources) > 0 && strings.HasPrefix(value.top().path.String(), best) {
			break
		}
	}
	return best
}

// Toggle reads a boolean, such as addons.csi.enabled, as it was written: whether it is an
// explicit false, and whether the cluster's own spec sets it.
func (r *Request) Toggle(path ...string) (off, own bool) {
	at := r.layers.at(path...)
	_, own = at.own()
	return at.top().value == false, own
}
