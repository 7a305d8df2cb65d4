package install

import (
	"github.com/crossplane/function-sdk-go/errors"

	"github.com/functiontaloscluster/function-talos-cluster/internal/task"
)

// A codedError ends the step with its code: at once if it is final, and
// otherwise when time runs out.
type codedError struct {
	error

	code  task.Code
	final bool
}

func (e codedError) Unwrap() error { return e.error }

func stop(code task.Code, format string, args ...any) error {
	return codedError{errors.Errorf(format, args...), code, true}
}

func retry(code task.Code, format string, args ...any) error {
	return codedError{errors.Errorf(format, args...), code, false}
}

// failureOf takes an error without a code for a passing one.
func failureOf(err error) codedError {
	f := codedError{error: err, code: task.Transient}
	errors.As(err, &f)
	return f
}
