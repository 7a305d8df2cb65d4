// Package failure is the errors of a step, which carry its exit code and the cause for its report.
package failure

import (
	"github.com/crossplane/function-sdk-go/errors"

	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

type codedError struct {
	error
	code task.Code
}

func (e codedError) Unwrap() error { return e.error }

// New is Errorf for an error that ends the step with the code, unless a later try succeeds.
func New(code task.Code, format string, args ...any) error {
	return WithCode(code, Errorf(format, args...))
}

// WithCode gives err an exit code, in place of any that it has. It returns nil if err is nil.
func WithCode(code task.Code, err error) error {
	if err == nil {
		return nil
	}
	return codedError{error: err, code: code}
}

// Code returns the exit code of err: Done for nil, and Transient for an error without a code.
func Code(err error) task.Code {
	if err == nil {
		return task.Done
	}
	var coded codedError
	if errors.As(err, &coded) {
		return coded.code
	}
	return task.Transient
}

type finalError struct{ error }

func (e finalError) Unwrap() error { return e.error }

// Final marks err, which must not be nil, as one that another try cannot fix.
func Final(err error) error { return finalError{err} }

// IsFinal reports whether err is marked as Final.
func IsFinal(err error) bool { return errors.As(err, new(finalError)) }

// Unmarked returns the error that was passed to Final, or err if it is not marked.
func Unmarked(err error) error {
	var final finalError
	if errors.As(err, &final) {
		return final.error
	}
	return err
}

// ErrInterrupted ends a step that was told to stop. The Job runs it again.
var ErrInterrupted = Errorf("the step was interrupted")
