package spec

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"
)

// A validator collects errors, so that one refusal can list them all.
type validator struct{ errs field.ErrorList }

func (v *validator) add(err *field.Error) { v.errs = append(v.errs, err) }

// addDropped records an error for a value that is left out of the spec. Causes hides any
// later error about that value.
func (v *validator) addDropped(path *field.Path, problem string) {
	v.add(field.TypeInvalid(path, field.OmitValueType{}, problem))
}

func isDropped(err *field.Error) bool { return err.Type == field.ErrorTypeTypeInvalid }

// Causes removes the errors that only follow from a dropped value. For example, a count
// in quotes is dropped as the wrong type, and should not also be reported as missing.
func Causes(errs field.ErrorList) field.ErrorList {
	dropped := map[string]bool{}
	for _, err := range errs {
		if isDropped(err) {
			dropped[err.Field] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(errs), func(err *field.Error) bool {
		if isDropped(err) {
			return false
		}
		for path := err.Field; path != ""; path = parentPath(path) {
			if dropped[path] {
				return true
			}
		}
		return false
	})
}

// parentPath removes the last field name or index from a path.
func parentPath(path string) string { return path[:max(0, strings.LastIndexAny(path, ".["))] }
