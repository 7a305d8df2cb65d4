package cluster

import (
	"fmt"

	"k8s.io/apimachinery/pkg/util/validation/field"
)

// Findings are what a stage has to say about the spec. Errors are gathered, so that one refusal names them all.
type Findings struct {
	Errors field.ErrorList

	// Warnings go to the status, and stop nothing.
	Warnings []string
}

// Refuse adds errors.
func (f *Findings) Refuse(errs ...*field.Error) { f.Errors = append(f.Errors, errs...) }

// Warn adds a warning.
func (f *Findings) Warn(format string, args ...any) {
	f.Warnings = append(f.Warnings, fmt.Sprintf(format, args...))
}

// Add adds those of other stages.
func (f *Findings) Add(others ...Findings) {
	for _, other := range others {
		f.Errors, f.Warnings = append(f.Errors, other.Errors...), append(f.Warnings, other.Warnings...)
	}
}

// Refusal makes Findings of errors.
func Refusal(errs field.ErrorList) Findings { return Findings{Errors: errs} }

// FixedAtCreation refuses a new value for a field that cannot change. The alternative is what to do instead of setting it back.
func FixedAtCreation(path *field.Path, value, recorded, alternative string) *field.Error {
	return field.Invalid(path, value, fmt.Sprintf("it is fixed at creation; set it back to %q, or %s", recorded, alternative))
}

// TooMany refuses a list or a size that is past its limit.
func TooMany(path *field.Path, count, limit int, what string) *field.Error {
	return field.Forbidden(path, fmt.Sprintf("%d %s are too many; use at most %d", count, what, limit))
}
